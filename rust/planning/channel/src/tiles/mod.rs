//! The tiled extension of the channel. Records build a [`TileStore`], and layers are composed from it.

mod beyond;
mod compose;
mod crew;
mod reader;
mod store;
mod sync;

use crate::geometry::TILE_SIDE as SIDE;
pub(crate) use compose::{ComposeJob, ComposedLayer};
pub use crew::{CrewMember, Pose, Sign};
pub(crate) use reader::{Chunk, Reader, TileUpdate};
pub use store::TileStore;
pub(crate) use sync::TileSync;

/// As `ready` and `hello` give it.
pub(crate) const VERSION: u8 = 1;
