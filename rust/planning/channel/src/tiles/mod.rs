//! The tiled extension of the channel. Records build an [`TileStore`], and layers are composed from it.

mod compose;
mod reader;
mod store;
mod sync;

pub(crate) use compose::{ComposeJob, ComposedLayer};
pub(crate) use reader::{Chunk, Reader, TileUpdate};
pub use store::TileStore;
pub(crate) use sync::TileSync;

/// As `ready` and `hello` give it.
pub(crate) const VERSION: u8 = 1;
/// Of a tile, in nodes.
pub(crate) const SIDE: i32 = 16;
