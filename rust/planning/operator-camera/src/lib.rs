//! The operator's camera, without Godot: an [`Orbit`] around a point, which may [`Follow`] someone.
//!
//! Everything is in Luanti's axes (x east, y up, z north), and angles are in whole turns.

mod follow;
mod orbit;

pub use follow::{Follow, Sighting};
pub use orbit::Orbit;

/// The share of a gap that closes in some seconds, at `rate` a second.
fn share(rate: f32, seconds: f32) -> f32 {
    (rate * seconds).min(1.0)
}
