//! What every node draws with in a frame. Nothing here knows of a node class.

pub mod assets;
pub mod canvas;
pub mod canvas_cache;
pub mod cavalier_viewport;
pub mod compatibility;
pub mod context;
pub mod geometry;
pub mod materials;
pub mod mesh_streamer;
pub mod render_target;
pub mod resources;
