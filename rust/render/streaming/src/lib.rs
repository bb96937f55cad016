//! Feeds the mesher from the map: which block to mesh next, and the volume to mesh it from.

mod neighbourhood;
mod queue;

pub use neighbourhood::Neighbourhood;
pub use queue::{CameraPose, MeshQueue};
