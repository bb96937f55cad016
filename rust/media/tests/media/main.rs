//! Feeds the crate files built on the spot, and checks pixels and positions.

#![cfg(test)]

mod b3d;
mod textures;
