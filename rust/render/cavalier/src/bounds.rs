//! Which heights are drawn, and the point that the picture is centred on.

use glam::Vec3;
use overseer_world::{BLOCK_SIZE, DrawType, World, node_at};

/// The rendering bounds reach this far from the height that they were last set at, in nodes.
const ABOVE: i32 = 24;
const BELOW: i32 = 32;
/// They are set anew when the player is this far from that height, so a jump never moves them.
const SLACK: i32 = 8;
/// How quickly the picture follows the feet up and down, per second, and how far it may trail.
const FOLLOW_RATE: f32 = 10.0;
const MAX_LAG: f32 = 1.5;
/// A head that touches a ceiling is under it, though rounding may have put it just inside.
const TOUCH: f32 = 0.05;

/// Heights of cells. Those from `floor` up to, but not with, `top` are drawn.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Bounds {
    /// The lowest that is drawn.
    pub floor: i32,
    /// The lowest that is hidden.
    pub top: i32,
    /// What `top` is with nothing overhead.
    pub ceiling: i32,
}

/// Follows the player's body.
#[derive(Debug, Default)]
pub struct CameraFollower {
    height: Option<f32>,
    anchor: Option<i32>,
    /// The cell that the feet were in when they last had a hold.
    footing: Option<i32>,
}

impl CameraFollower {
    /// The feet, eased over steps and jumps. Fog and outlines count from here too.
    pub fn focus(&mut self, world: &World, seconds: f32) -> Vec3 {
        let feet = feet(world);
        let lag = (self.height.unwrap_or(feet.y) - feet.y) * (-FOLLOW_RATE * seconds).exp();
        let lag = if lag.abs() < 0.01 { 0.0 } else { lag };
        feet.with_y(*self.height.insert(feet.y + lag.clamp(-MAX_LAG, MAX_LAG)))
    }

    /// A low cut hides everything from the waist up, whatever is overhead.
    pub fn bounds(&mut self, world: &World, is_cut_low: bool) -> Bounds {
        let here = node_at(feet(world) + Vec3::Y * TOUCH).y;
        let anchor = self.anchor.filter(|old| (old - here).abs() <= SLACK);
        let anchor = *self.anchor.insert(anchor.unwrap_or(here));
        let is_jumping = |old: &i32| !world.body.on_ground && (0..=1).contains(&(here - old));
        let footing = *(self.footing).insert(self.footing.filter(is_jumping).unwrap_or(here));
        let ceiling = anchor + ABOVE;
        Bounds {
            floor: (anchor - BELOW).div_euclid(BLOCK_SIZE) * BLOCK_SIZE,
            top: match is_cut_low {
                true => footing + 1,
                false => overhead(world, ceiling),
            },
            ceiling,
        }
    }
}

/// The body's position is the server's word, and may be anywhere.
fn feet(world: &World) -> Vec3 {
    const EDGE: Vec3 = Vec3::splat(40_000.0);
    world.body.position.max(-EDGE).min(EDGE)
}

/// The height of the first block over the player's head, or else `ceiling`.
fn overhead(world: &World, ceiling: i32) -> i32 {
    let feet = feet(world);
    let head = feet.y + world.body.collision_box.max.y.max(0.5) - TOUCH;
    let start = node_at(feet.with_y(head));
    let is_roof = |height: &i32| {
        let cell = start.with_y(*height);
        world.map.node(cell).is_some_and(|node| {
            let def = world.defs.get(node.content);
            let boxes = def.collision_boxes(node.param2, Default::default());
            def.draw_type != DrawType::Airlike
                && boxes.iter().any(|part| *height as f32 + part.min.y >= head)
        })
    };
    (start.y..ceiling).find(is_roof).unwrap_or(ceiling)
}
