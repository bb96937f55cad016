//! The ghosts of plans in first person and the cavalier view, without Godot.
//!
//! Give a [`GhostMap`] the marks whenever they change, and take its meshes until none is left. It
//! never reads the map. Everything is in Luanti's axes.

mod ghost;
mod ghost_map;
mod meshing;

pub use ghost::{Ghost, GhostState};
pub use ghost_map::GhostMap;
pub use meshing::MARKING;
