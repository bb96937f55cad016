//! The tiled extension of the channel. Records build an [`Atlas`], and layers are composed from it.

mod atlas;
mod compose;
mod reader;
mod tiled;

pub use atlas::Atlas;
pub(crate) use compose::{Commission, Composed};
pub(crate) use reader::{Chunk, News, Reader};
pub(crate) use tiled::Tiled;

/// As `ready` and `hello` give it.
pub(crate) const VERSION: u8 = 1;
/// Of a tile, in nodes.
pub(crate) const SIDE: i32 = 16;
