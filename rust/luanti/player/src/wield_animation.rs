//! How the wielded item moves before the camera.

use std::f32::consts::{PI, TAU};

use glam::{Affine3A, EulerRot, Quat, Vec3};

const SWINGS_A_SECOND: f32 = 3.5;
/// Seconds to bring up a new item.
const DRAW_SECONDS: f32 = 0.16;
/// Where Luanti holds an item, in nodes from the eye and in degrees. Games draw theirs to suit.
const REST: Vec3 = Vec3::new(5.5, -3.5, 6.5);
const REST_ANGLES: Vec3 = Vec3::new(-100.0, 120.0, -100.0);

/// The arm that holds the wielded item.
#[derive(Debug, Clone, Default)]
pub struct WieldAnimation {
    /// Each of these runs from 1 down to 0.
    swing_left: f32,
    draw_left: f32,
    tiredness: f32,
    recovery_seconds: f32,
}

impl WieldAnimation {
    /// Brings the item up from below, as when it is a new one.
    pub fn draw(&mut self) {
        self.draw_left = 1.0;
    }

    /// From the item's space to that of the eye, which looks along +z. `stride` is the walking
    /// cycle, from 0 to 1.
    pub fn pose(&self, stride: f32) -> Affine3A {
        // Quick on the way out and slower on the way back.
        let blow = ((1.0 - self.swing_left).powf(0.7) * PI).sin().max(0.0);
        let sway = Vec3::new(-(stride * TAU).sin(), (stride * TAU).sin().abs(), 0.0) * 0.25;
        let lowered =
            Vec3::NEG_Y * (4.0 * self.draw_left.powi(2) + 1.8 * self.tiredness * (1.0 - blow));
        let [x, y, z] = REST_ANGLES.to_array().map(f32::to_radians);
        let strike = Quat::from_rotation_y(-0.5 * blow) * Quat::from_rotation_x(1.1 * blow);
        Affine3A::from_rotation_translation(
            strike * Quat::from_euler(EulerRot::ZYX, z, y, x),
            REST + sway + lowered + Vec3::new(-3.4, 1.0, 1.8) * blow,
        )
    }

    pub(crate) fn step(&mut self, seconds: f32) {
        self.swing_left = (self.swing_left - seconds * SWINGS_A_SECOND).max(0.0);
        self.draw_left = (self.draw_left - seconds / DRAW_SECONDS).max(0.0);
        self.tiredness = (self.tiredness - seconds / self.recovery_seconds.max(0.01)).max(0.0);
    }

    /// Begins a swing, unless one is under way. Says whether it did.
    pub(crate) fn swing(&mut self) -> bool {
        let is_free = self.swing_left == 0.0;
        if is_free {
            self.swing_left = 1.0;
        }
        is_free
    }

    /// Lowers the item until a punch has its full strength again.
    pub(crate) fn tire(&mut self, seconds: f32) {
        (self.tiredness, self.recovery_seconds) = (1.0, seconds);
    }
}
