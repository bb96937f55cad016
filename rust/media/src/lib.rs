//! Luanti's textures and models: bytes in, plain data out.
//!
//! [`Textures`] turns a texture string into pixels, and [`Model`] holds a skinned mesh with its
//! animation. Every input is treated as untrusted: past a limit, the result is an error.

mod model;
mod texture;

pub use image::{Rgba, RgbaImage};
pub use model::{Joint, Model, ModelError, Surface, Track, Transform};
pub use texture::{Source, TextureError, Textures, parse_color, placeholder};
