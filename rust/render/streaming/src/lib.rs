//! Work off the main thread: the workers, a cache that they fill, and which block of the map to mesh next.

mod async_cache;
mod neighbourhood;
mod queue;
mod workers;

pub use async_cache::{AsyncCache, MAX_CACHE_BYTES};
pub use neighbourhood::Neighbourhood;
pub use queue::{CameraPose, MeshQueue};
pub use workers::Workers;
