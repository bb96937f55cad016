//! How loud a sound is, and from which side it comes.

use glam::{Vec2, Vec3};
use overseer_world::Body;

/// A sound at a place has its own gain at this distance, and falls off in proportion.
const FULL_GAIN_DISTANCE: f32 = 3.0;
/// It gets no louder inside this distance, and moves towards the middle.
const NEAREST: f32 = 1.0;

/// A pair of ears, in the server's coordinates.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Listener {
    /// In nodes.
    pub position: Vec3,
    /// A unit vector.
    pub ahead: Vec3,
    /// A unit vector.
    pub right: Vec3,
}

/// A sound as it arrives.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Loudness {
    /// From 0 to 1.
    pub gain: f32,
    /// A unit vector: x to the right and y ahead.
    pub direction: Vec2,
}

impl Listener {
    /// At a body's eyes.
    pub fn of(body: &Body) -> Self {
        let (sin, cos) = body.yaw.to_radians().sin_cos();
        Self {
            position: body.eye(),
            ahead: body.look_direction(),
            right: Vec3::new(cos, 0.0, sin),
        }
    }

    /// A sound with no position is in the listener's head.
    pub fn hear(&self, gain: f32, position: Option<Vec3>) -> Loudness {
        let Some(position) = position else {
            return Loudness {
                gain: gain.min(1.0),
                direction: Vec2::Y,
            };
        };
        let offset = position - self.position;
        let distance = offset.length().max(NEAREST);
        // What is overhead is in the middle, however little it lies to one side.
        let side = (offset.dot(self.right) / distance).clamp(-1.0, 1.0);
        let ahead = (1.0 - side * side).sqrt().copysign(offset.dot(self.ahead));
        Loudness {
            gain: (gain * FULL_GAIN_DISTANCE / distance).min(1.0),
            direction: Vec2::new(side, ahead).normalize_or(Vec2::Y),
        }
    }
}
