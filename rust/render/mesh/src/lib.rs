//! The one mesher for every view: a padded voxel volume in, vertex arrays out.
//!
//! [`Tables::bake`] prepares a game's nodes once. Any number of threads can then call
//! [`Tables::mesh`]. Everything is in Luanti's axes, and a triangle's front is clockwise.

mod atlas;
mod baked_node;
mod clip;
mod light;
mod mesher;
mod shape;
mod shapes;
mod surface;
mod tables;
mod tile_layers;
mod volume;

pub use atlas::{Atlas, AtlasTile, Wrap};
pub use light::brightness;
pub use mesher::Style;
pub use surface::{Mesh, NeighbourMask, Surface, VertexAttributes};
pub use tables::{Baked, Tables, shows_face};
pub use volume::{PADDED, SIZE, Volume};
