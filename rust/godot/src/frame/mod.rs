//! What every node draws with in a frame. Nothing here knows of a node class.

pub mod assets;
pub mod canvas;
pub mod compatibility;
pub mod geometry;
pub mod stretch;
