//! Turning and flipping: of places, of facings, and of each kind of `param2`.

use glam::{Mat3, Vec3};
use overseer_translation::{msgid, tr, translate};
use overseer_world::Facedir;
use serde::Deserialize;

/// A wall-mounted node's `param2`, by the facing of its wall.
const WALLS: [u8; 4] = [4, 2, 5, 3];
const ON_CEILING: u8 = 0;
const ON_FLOOR: u8 = 1;

/// A flip from east to west, if any, and then quarter turns clockwise.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Turn {
    pub(crate) is_flipped: bool,
    pub(crate) quarters: u8,
}

impl Turn {
    /// The flip comes first.
    pub const fn new(is_flipped: bool, quarters: u8) -> Self {
        Self {
            is_flipped,
            quarters: quarters % 4,
        }
    }

    /// This one, followed by `next`.
    pub fn then(self, next: Self) -> Self {
        Self::new(
            self.is_flipped != next.is_flipped,
            next.facing(self.quarters),
        )
    }

    /// Where an x and a z end up.
    pub fn apply(self, x: i32, z: i32) -> (i32, i32) {
        let x = if self.is_flipped { -x } else { x };
        [(x, z), (z, -x), (-x, -z), (-z, x)][usize::from(self.quarters)]
    }

    /// What a facing becomes.
    pub fn facing(self, facing: u8) -> u8 {
        let facing = if self.is_flipped {
            4 - facing % 4
        } else {
            facing % 4
        };
        (facing + self.quarters) % 4
    }
}

/// What a node's `param2` means: Luanti's `paramtype2`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Param2Type {
    /// One of the 24 rotations of a cube.
    Facedir,
    /// That, and one of 8 colours.
    ColorFacedir,
    /// A facing.
    #[serde(rename = "4dir")]
    FourDir,
    /// That, and one of 64 colours.
    #[serde(rename = "color4dir")]
    ColorFourDir,
    /// The side that it hangs on.
    Wallmounted,
    /// That, and one of 32 colours.
    ColorWallmounted,
    /// Steps of 1.5° anticlockwise.
    Degrotate,
    /// Steps of 15°, and one of 8 colours.
    ColorDegrotate,
    /// One of 256 colours.
    Color,
    /// Nothing that turns.
    #[default]
    #[serde(other)]
    Other,
}

impl Param2Type {
    /// The bits that say how it is turned, and how many ways there are.
    fn rotation(self) -> (u8, u8) {
        match self {
            Self::Facedir | Self::ColorFacedir | Self::ColorDegrotate => (31, 24),
            Self::FourDir | Self::ColorFourDir => (3, 4),
            Self::Wallmounted | Self::ColorWallmounted => (7, 8),
            Self::Degrotate => (255, 240),
            Self::Color | Self::Other => (0, 1),
        }
    }

    fn without_colour(self) -> Self {
        match self {
            Self::ColorFacedir => Self::Facedir,
            Self::ColorFourDir => Self::FourDir,
            Self::ColorWallmounted => Self::Wallmounted,
            Self::ColorDegrotate => Self::Degrotate,
            Self::Color => Self::Other,
            plain => plain,
        }
    }

    /// How many colours `param2` chooses from. They divide its 256 values evenly.
    pub fn colours(self) -> u16 {
        match self == self.without_colour() {
            true => 1,
            false => 256 / (u16::from(self.rotation().0) + 1),
        }
    }

    /// The `param2` of a node that stands upright and faces so, or hangs on the wall there.
    pub fn facing(self, facing: u8) -> u8 {
        let north = self.orientations().first().map_or(0, |first| first.0);
        self.turn(north, Turn::new(false, facing), 0)
    }

    /// The `param2` of a node that stands on the floor.
    pub fn upright(self) -> u8 {
        match self.without_colour() {
            Self::Wallmounted => ON_FLOOR,
            _ => 0,
        }
    }

    /// A `param2` and a title for each way that it can face north. Turns give the others.
    pub fn orientations(self) -> Vec<(u8, String)> {
        let named: &[(u8, &str)] = match self.without_colour() {
            Self::Facedir => &[
                (0, msgid!("Upright")),
                (20, msgid!("Upside down")),
                (4, msgid!("Lying")),
                (5, msgid!("Lying, rolled 90°")),
                (6, msgid!("Lying, rolled 180°")),
                (7, msgid!("Lying, rolled 270°")),
            ],
            Self::FourDir => &[(0, msgid!("Upright"))],
            Self::Wallmounted => &[
                (WALLS[0], msgid!("On a wall")),
                (ON_FLOOR, msgid!("On the floor")),
                (ON_CEILING, msgid!("On the ceiling")),
            ],
            Self::Degrotate => {
                let step = self.rotation().1 / 24;
                let angle = |steps: u8| (steps * step, tr!("{0}° to the left", steps * 15));
                return (0..6).map(angle).collect();
            }
            _ => &[],
        };
        (named
            .iter()
            .map(|&(param2, title)| (param2, translate(title))))
        .collect()
    }

    /// Keeps the colour. Flipped, the unturned node looks as if it had `mirror_turn` quarter turns.
    pub fn turn(self, param2: u8, turn: Turn, mirror_turn: u8) -> u8 {
        let (mask, ways) = self.rotation();
        let way = (param2 & mask) % ways;
        let own_turn = if turn.is_flipped { mirror_turn % 4 } else { 0 };
        let turned = match self.without_colour() {
            _ if turn == Turn::default() => return param2,
            Self::Facedir | Self::FourDir => turn_facedir(way, turn, own_turn),
            // As in the engine, what is on a floor or a ceiling stays as it is.
            Self::Wallmounted => match WALLS.iter().position(|wall| *wall == way) {
                Some(facing) => WALLS[usize::from(turn.facing(facing as u8))],
                None => way,
            },
            Self::Degrotate => {
                let (way, ways) = (i32::from(way), i32::from(ways));
                let way = if turn.is_flipped { -way } else { way };
                (way - i32::from(turn.quarters + own_turn) * ways / 4).rem_euclid(ways) as u8
            }
            _ => 0,
        };
        param2 & !mask | turned
    }

    /// The `param2` for a node of this type that stands in for one of the type `from`, if that is known.
    pub(crate) fn adopt(self, param2: u8, from: Option<Self>) -> u8 {
        let (mask, ways) = self.rotation();
        let Some(from) = from else {
            return (param2 & mask) % ways;
        };
        let way = (param2 & from.rotation().0) % from.rotation().1;
        match (from.without_colour(), self.without_colour()) {
            _ if from == self && self != Self::Other => param2,
            (Self::Facedir | Self::FourDir, Self::Facedir | Self::FourDir)
            | (Self::Wallmounted, Self::Wallmounted) => way % ways,
            _ => self.upright(),
        }
    }
}

fn turn_facedir(facedir: u8, turn: Turn, own_turn: u8) -> u8 {
    let matrix = |facedir| Facedir::new(facedir).matrix();
    let side = if turn.is_flipped { -1.0 } else { 1.0 };
    let flip = Mat3::from_diagonal(Vec3::new(side, 1.0, 1.0));
    let wanted = matrix(turn.quarters) * flip * matrix(facedir) * flip * matrix(own_turn);
    (0..24)
        .find(|&candidate| matrix(candidate) == wanted)
        .expect("the rotations of a cube are closed under these products")
}
