//! Luanti's textures and models: bytes in, plain data out.
//!
//! A [`Library`] holds one server's files and the user's texture packs. It turns a texture string
//! into pixels and a file into a [`Model`]. Every input is treated as untrusted: past a limit, the
//! result is an error. `docs/media.md` lists the formats, and `docs/limits.md` the limits.

mod cache;
mod library;
mod model;
mod packs;
mod raster;
mod texture;

use base64::engine::{DecodePaddingMode, GeneralPurpose, GeneralPurposeConfig};

pub use image::{Rgba, RgbaImage};
pub use library::Library;
pub use model::{Animation, Channel, Joint, Model, ModelError, Surface, Track, Transform};
pub use packs::{Override, PackError, Target};
pub use raster::RasterTriangle;
pub use texture::{Maps, TextureError, parse_color, placeholder};

/// Luanti leaves out the padding, and other encoders do not.
const BASE64: GeneralPurpose = GeneralPurpose::new(
    &base64::alphabet::STANDARD,
    GeneralPurposeConfig::new().with_decode_padding_mode(DecodePaddingMode::Indifferent),
);
