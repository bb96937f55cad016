//! The one mesher for every view: a padded voxel volume in, vertex arrays out.
//!
//! [`BakedDefinitions::bake`] prepares a game's nodes once. Any number of threads can then call
//! [`BakedDefinitions::mesh`]. Everything is in Luanti's axes, and a triangle's front is clockwise.

mod atlas;
mod baked_definitions;
mod baked_node;
mod clip;
mod light;
mod mesher;
mod shape;
mod shapes;
mod surface;
mod tile_layers;
mod volume;

pub use atlas::{Atlas, AtlasTile, Wrap};
pub use baked_definitions::{Baked, BakedDefinitions, shows_face};
pub use light::brightness;
pub use mesher::Style;
pub use surface::{Mesh, NeighbourMask, Surface, VertexAttributes};
pub use volume::{PADDED, SIZE, Volume};
