//! Feeds the crate files built on the spot, and checks pixels and positions.

#![cfg(test)]

mod b3d;
mod gltf;
mod images;
mod library;
mod models;
mod obj;
mod packs;
mod textures;
mod x;
