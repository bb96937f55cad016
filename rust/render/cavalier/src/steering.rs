//! Steering a body that is seen from outside, and asking the server for the land all around it.

use glam::{Vec2, Vec3, Vec3Swizzles};
use overseer_world::{Controls, World};

/// The widest cone that a position report can ask for, in degrees.
pub const FIELD_OF_VIEW: f32 = 180.0;
/// Out of step with the two seconds that a server rests after it has sent all of one cone.
const SURVEY_SECONDS: f64 = 0.8;
/// How quickly the body turns to where it walks, in degrees a second.
const TURN_RATE: f32 = 900.0;

/// Whether to ask for the half of the map behind the player, this long after opening.
pub fn looks_back(seconds: f64) -> bool {
    (seconds / SURVEY_SECONDS) % 2.0 >= 1.0
}

/// Turns the body towards `point` while it works, and else to where it walks. `pressed` walks
/// along the screen's axes, and the result does the same relative to the body.
pub fn steer(world: &mut World, pressed: Controls, point: Vec3, seconds: f32) -> Controls {
    // Boats and carts read the keys as forward and turn.
    let is_carried = world.is_carried();
    let body = &mut world.body;
    let yaw_of = |way: Vec2| (-way.x).atan2(way.y).to_degrees();
    let towards = point - body.eye();
    if (pressed.dig || pressed.place) && towards.is_finite() {
        let level = towards.xz();
        body.yaw = yaw_of(level).rem_euclid(360.0);
        body.pitch = ((-towards.y).atan2(level.length()).to_degrees()).clamp(-89.5, 89.5);
    } else if pressed.walk != Vec2::ZERO && !is_carried {
        let turn = (yaw_of(pressed.walk) - body.yaw + 180.0).rem_euclid(360.0) - 180.0;
        let most = TURN_RATE * seconds;
        body.yaw = (body.yaw + turn.clamp(-most, most)).rem_euclid(360.0);
        body.pitch = 0.0;
    }
    let turned = Vec2::from_angle(-body.yaw.to_radians()).rotate(pressed.walk);
    Controls {
        walk: if is_carried { pressed.walk } else { turned },
        ..pressed
    }
}
