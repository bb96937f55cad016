//! The playable cavalier view, without Godot.
//!
//! Each frame a [`CameraFollower`] gives the [`ViewFrame`] and the [`Bounds`], a [`MeshTracker`] says which clipped blocks
//! of the map to mesh and to show, and a [`Pointer`] says what the hands are at. Everything is in
//! Luanti's axes: x is east, y is up and z is north.

mod bounds;
mod clipped_block;
mod faces;
mod mesh_tracker;
mod model_edges;
mod occlusion;
mod pointer;
mod projection;
mod steering;

pub use bounds::{Bounds, CameraFollower};
pub use clipped_block::{ClippedBlock, MeshJob, MeshResult, lone_node};
pub use faces::mark;
pub use mesh_tracker::MeshTracker;
pub use occlusion::is_behind_blocks;
pub use pointer::{Pointer, PointerTarget};
pub use projection::{Region, ViewFrame, zoomed};
pub use steering::{FIELD_OF_VIEW, looks_back, steer};
