//! Where things are in the sky.

use std::f32::consts::TAU;

use glam::{Quat, Vec3};

/// The time of day at which the sun rises. Days are longer than nights.
const SUNRISE: f32 = 0.2075;

/// A rectangle in the sky, a unit away.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct SkyQuad {
    /// The way to its middle.
    pub centre: Vec3,
    /// From the middle to the right edge.
    pub right: Vec3,
    /// From the middle to the top edge.
    pub up: Vec3,
}

impl SkyQuad {
    pub(super) const EAST: Self = Self::new(Vec3::X, Vec3::NEG_Z, Vec3::Y);
    pub(super) const WEST: Self = Self::new(Vec3::NEG_X, Vec3::Z, Vec3::Y);
    /// The faces of a skybox, in the order of its textures.
    pub const BOX: [Self; 6] = [
        Self::new(Vec3::Y, Vec3::NEG_Z, Vec3::NEG_X),
        Self::new(Vec3::NEG_Y, Vec3::NEG_Z, Vec3::X),
        Self::EAST,
        Self::WEST,
        Self::new(Vec3::NEG_Z, Vec3::NEG_X, Vec3::Y),
        Self::new(Vec3::Z, Vec3::X, Vec3::Y),
    ];

    const fn new(centre: Vec3, right: Vec3, up: Vec3) -> Self {
        Self { centre, right, up }
    }

    pub(super) fn placed(self, turn: Quat, half_size: f32) -> Self {
        Self::new(
            turn * self.centre,
            turn * self.right * half_size,
            turn * self.up * half_size,
        )
    }
}

/// How far round its orbit the sun is: it rises at 0.25 and sets at 0.75.
pub(super) fn phase(time: f32) -> f32 {
    let from_midnight = time.min(1.0 - time);
    let phase = if from_midnight < SUNRISE {
        0.25 * from_midnight / SUNRISE
    } else {
        0.25 + 0.25 * (from_midnight - SUNRISE) / (0.5 - SUNRISE)
    };
    if time < 0.5 { phase } else { 1.0 - phase }
}

/// Takes the east to the sun and the west to the moon. A tilt above zero leans north.
pub(super) fn turn(phase: f32, tilt_degrees: f32) -> Quat {
    Quat::from_rotation_x(tilt_degrees.to_radians()) * Quat::from_rotation_z((phase - 0.25) * TAU)
}

/// The glow of sunrise or sunset, while there is one. It climbs out of the horizon.
pub(super) fn glow(phase: f32) -> Option<SkyQuad> {
    let nearness = 1.0 - (phase.min(1.0 - phase) - 0.25).abs() * 35.0;
    let side = if phase < 0.5 {
        SkyQuad::EAST
    } else {
        SkyQuad::WEST
    };
    let height = 0.075 - 0.22 * super::smoothstep(1.0, 0.0, nearness);
    (nearness > 0.0).then(|| SkyQuad::new(side.centre.with_y(height), side.right, side.up * 0.125))
}

/// The corners of `count` stars. The same seed gives the same sky.
pub fn stars(count: usize, scale: f32, seed: u64) -> Vec<[Vec3; 4]> {
    let mut random = fastrand::Rng::with_seed(seed);
    let star = |_| {
        let centre = crate::random::direction(&mut random);
        let (right, up) = centre.any_orthonormal_pair();
        [right + up, right - up, -right - up, up - right]
            .map(|corner| centre + corner * 0.003 * scale)
    };
    (0..count).map(star).collect()
}
