//! All that a guest can ask of its host. Fractions travel as thousandths.

use std::f32::consts::TAU;

/// What a guest may know of its entity.
#[derive(Clone, Copy, Debug, Default)]
pub struct GuestInput {
    /// Since the last frame.
    pub seconds: f32,
    /// The entity's id.
    pub seed: i32,
    /// Its state flags.
    pub flags: u8,
    /// In nodes a second, along the scene's axes.
    pub velocity: [f32; 3],
    /// Its owner's colour, from 0 to 1.
    pub colour: [f32; 3],
}

/// All that a guest can change. Each part is held within the range that is given here.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct GuestOutput {
    /// From the entity, up to 2 nodes each way.
    pub offset: [f32; 3],
    /// About x, y and z, in radians.
    pub turn: [f32; 3],
    /// From 0.01 to 4.
    pub scale: [f32; 3],
    /// From 0 to 1, once the guest has set it.
    pub colour: Option<[f32; 3]>,
    /// Two numbers for the shader: a glow from 0 to 4, and a phase in turns.
    pub shine: [f32; 2],
}

impl Default for GuestOutput {
    fn default() -> Self {
        Self {
            offset: [0.0; 3],
            turn: [0.0; 3],
            scale: [1.0; 3],
            colour: None,
            shine: [1.0, 0.0],
        }
    }
}

/// The call that ends a guest's frame.
pub const NEXT_FRAME: i32 = 1;

/// Carries out any other call, and gives its result. `None` if there is no such call.
pub fn answer(
    number: i32,
    arguments: [i32; 3],
    senses: &GuestInput,
    look: &mut GuestOutput,
) -> Option<i32> {
    let within = |low: f32, high: f32| arguments.map(|it| (it as f32 / 1000.0).clamp(low, high));
    let turns = arguments.map(|it| it.rem_euclid(1000) as f32 / 1000.0);
    match number {
        2 => return sense(senses, arguments[0]),
        3 => return Some(thousandths((turns[0] * TAU).sin())),
        4 => look.offset = within(-2.0, 2.0),
        5 => look.turn = turns.map(|turn| turn * TAU),
        6 => look.scale = within(0.01, 4.0),
        7 => look.colour = Some(within(0.0, 1.0)),
        8 => look.shine = [within(0.0, 4.0)[0], turns[1]],
        _ => return None,
    }
    Some(0)
}

fn sense(senses: &GuestInput, which: i32) -> Option<i32> {
    Some(match usize::try_from(which).ok()? {
        0 => thousandths(senses.seconds),
        1 => senses.seed,
        2 => senses.flags.into(),
        axis @ 3..=5 => thousandths(senses.velocity[axis - 3]),
        part @ 6..=8 => thousandths(senses.colour[part - 6]),
        _ => return None,
    })
}

fn thousandths(value: f32) -> i32 {
    (value * 1000.0).round() as i32
}
