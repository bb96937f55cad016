//! Lays out people as sprites from `figures.svg`. Pixels count from the picture's middle, with y upwards.

use std::f32::consts::FRAC_PI_2;

use glam::Vec2;
use overseer_channel::{Pose, Sign};

use crate::Figure;

/// A figure's side, in nodes: seen from above, and standing in relief.
const PLAN_NODES: f32 = 1.45;
const RELIEF_NODES: f32 = 2.0;
/// However far off, a figure and its sign have this many pixels at the usual size of text.
const LEAST_FIGURE: f32 = 22.0;
const LEAST_SIGN: f32 = 16.0;
const LARGEST_SIGN: f32 = 40.0;
/// Names would bury a map whose nodes have fewer pixels than this.
const LEAST_NAMED_NODE: f32 = 12.0;
/// In frames a second.
const WALK_RATE: f32 = 6.0;
const WORK_RATE: f32 = 3.5;
const PLAIN_CLOTHES: [u8; 3] = [200, 200, 200];
const BEARDS: u32 = 5;

/// The first row of the sheet. The signs follow in their own order, and then the player's mark.
#[derive(Clone, Copy)]
enum Frame {
    Stand,
    Walk,
    Work = 3,
    Lie = 5,
    Player,
    Sit,
}
const FIRST_SIGN: u8 = 8;
const PLAYER_MARK: u8 = FIRST_SIGN + Sign::Stuck as u8 + 1;

/// One square of the sheet, in the picture.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Sprite {
    /// Its number in the sheet, row after row.
    pub frame: u8,
    /// Its middle.
    pub middle: Vec2,
    /// Its side, in pixels.
    pub side: f32,
    /// Anticlockwise, in radians.
    pub turn: f32,
    /// Whether it faces left.
    pub is_flipped: bool,
    /// The colour of its clothes, in sRGB.
    pub clothes: [u8; 3],
    /// Which colour its beard has.
    pub beard: u8,
}

/// How the picture shows the place where someone stands.
#[derive(Clone, Copy, Debug)]
pub struct Framing {
    /// The pixel of their middle.
    pub middle: Vec2,
    /// The pixels that a node spans there.
    pub node: f32,
    /// The way that they face, in the picture.
    pub heading: Vec2,
    /// Whether the map is seen from anywhere but straight above.
    pub is_relief: bool,
    /// 1 at the usual size of text.
    pub text_scale: f32,
}

/// Someone's figure, and the sign beside it.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Person {
    /// It is not drawn if their model is, but still says where they are.
    pub body: Sprite,
    /// What they are doing, or the player's mark.
    pub sign: Sprite,
    /// Whether the picture is near enough for their name.
    pub is_named: bool,
}

impl Person {
    /// `time` is in seconds, and moves its arms and legs.
    pub fn worker(figure: &Figure, framing: Framing, time: f32) -> Self {
        let worker = figure.worker;
        let seed = (worker.id.bytes()).fold(0_u32, |sum, byte| {
            sum.wrapping_mul(31).wrapping_add(byte.into())
        });
        // Workers side by side must not move in step.
        let beat = |rate: f32| ((time * rate + (seed % 7) as f32 / 3.5) % 2.0) as u8;
        let is_lying = worker.pose == Pose::Lying && !figure.is_walking;
        let frame = match (worker.pose, worker.sign) {
            _ if figure.is_walking => Frame::Walk as u8 + beat(WALK_RATE),
            (Pose::Lying, _) => Frame::Lie as u8,
            (Pose::Working, _) => Frame::Work as u8 + beat(WORK_RATE),
            (Pose::Standing, Sign::Idle) => Frame::Sit as u8,
            (Pose::Standing, _) => Frame::Stand as u8,
        };
        let mut person = Self::new(frame, FIRST_SIGN + worker.sign as u8, framing);
        person.body.clothes = worker.colour.unwrap_or(PLAIN_CLOTHES);
        person.body.beard = (seed % BEARDS) as u8;
        if is_lying {
            // A sleeper faces the foot of the bed.
            person.body.turn = framing.heading.to_angle() + FRAC_PI_2;
            person.body.middle = framing.middle;
        }
        person
    }

    /// The player's own body, with a star for its sign.
    pub fn player(framing: Framing) -> Self {
        Self {
            is_named: true,
            ..Self::new(Frame::Player as u8, PLAYER_MARK, framing)
        }
    }

    fn new(frame: u8, sign: u8, framing: Framing) -> Self {
        let (nodes, lift) = match framing.is_relief {
            true => (RELIEF_NODES, 0.0),
            false => (PLAN_NODES, 0.12),
        };
        let side = (framing.node * nodes).max(LEAST_FIGURE * framing.text_scale);
        let sign_side = (side * 0.56 / framing.text_scale).clamp(LEAST_SIGN, LARGEST_SIGN);
        let sign_side = sign_side * framing.text_scale;
        let body = Sprite {
            frame,
            middle: framing.middle + Vec2::Y * side * lift,
            side,
            turn: 0.0,
            is_flipped: framing.heading.normalize_or_zero().x < -0.3,
            clothes: PLAIN_CLOTHES,
            beard: 0,
        };
        Self {
            body,
            sign: Sprite {
                frame: sign,
                middle: body.middle + Vec2::new(0.2, 0.3) * side + Vec2::new(0.35, 0.2) * sign_side,
                side: sign_side,
                is_flipped: false,
                ..body
            },
            is_named: framing.node >= LEAST_NAMED_NODE,
        }
    }
}
