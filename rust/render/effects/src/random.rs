//! Random vectors.

use std::f32::consts::TAU;

use fastrand::Rng;
use glam::{Vec2, Vec3};

/// A unit vector. Every direction is as likely as any other.
pub(crate) fn direction(random: &mut Rng) -> Vec3 {
    let height = random.f32() * 2.0 - 1.0;
    (Vec2::from_angle(random.f32() * TAU) * (1.0 - height * height).sqrt()).extend(height)
}
