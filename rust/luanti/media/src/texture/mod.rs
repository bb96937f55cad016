//! Texture strings, such as `dirt.png^(grass.png^[multiply:green)`.

pub(crate) mod builtin;
mod color;
mod compose;
mod cost;
mod decode;
mod filter;
mod maps;
mod parse;
mod render;
mod reshape;
mod tga;

use image::{Rgba, RgbaImage};

use crate::Library;
pub use color::parse_color;
pub(crate) use decode::{decode, read, size};
pub use maps::Maps;
pub(crate) use maps::is_map;

/// The longest texture string that Luanti's protocol can carry.
const MAX_TEXT_BYTES: usize = 65_535;
const MAX_NESTING: usize = 16;
const MAX_SIDE: u32 = 16_384;
const MAX_PIXELS: u64 = 4096 * 4096;
/// Pixels read or written for one string. This bounds its memory as well as its time.
const MAX_WORK: u64 = 4 * MAX_PIXELS;

/// Why a texture string gave no image.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum TextureError {
    /// The string names no image.
    #[error("the texture string is empty")]
    Empty,
    /// There is no such file.
    #[error("there is no image file named {0:?}")]
    Missing(String),
    /// The file is damaged or in another format.
    #[error("cannot decode {name:?}: {cause}")]
    Decode {
        /// The file's name.
        name: String,
        /// What the decoder said.
        cause: String,
    },
    /// A parenthesis has no partner.
    #[error("the texture string has unbalanced parentheses")]
    Unbalanced,
    /// There is no modifier with this name.
    #[error("the modifier [{0} is not supported")]
    UnknownModifier(String),
    /// A modifier's argument is missing or unusable.
    #[error("the modifier [{modifier} needs {expected}")]
    Argument {
        /// The modifier's name.
        modifier: String,
        /// What should have been there.
        expected: &'static str,
    },
    /// A modifier that changes an image comes before any image.
    #[error("a modifier has no image before it to change")]
    NoBase,
    /// The string is too long.
    #[error("the texture string is longer than {MAX_TEXT_BYTES} bytes")]
    TooLong,
    /// Groups and texture arguments are nested too deeply.
    #[error("textures are nested more than {MAX_NESTING} deep")]
    TooDeep,
    /// An image would have this width and height.
    #[error(
        "a {0} by {1} image is outside the limits of 1 to {MAX_SIDE} a side and {MAX_PIXELS} pixels"
    )]
    Size(u32, u32),
    /// The steps together touch too many pixels.
    #[error("the texture string works on more than {MAX_WORK} pixels")]
    TooMuchWork,
}

pub(crate) fn render(library: &Library, texture: &str) -> Result<RgbaImage, TextureError> {
    render::render(library, &parse::parse(texture)?, None)
}

pub(crate) fn maps(library: &Library, texture: &str) -> Result<Option<Maps>, TextureError> {
    maps::render(library, &parse::parse(texture)?)
}

/// A 16 by 16 magenta and black chequer, to draw in place of a texture that failed.
pub fn placeholder() -> RgbaImage {
    RgbaImage::from_fn(16, 16, |x, y| {
        if (x < 8) == (y < 8) {
            Rgba([255, 0, 255, 255])
        } else {
            Rgba([0, 0, 0, 255])
        }
    })
}

type Size = (u32, u32);

fn area((width, height): Size) -> u64 {
    u64::from(width) * u64::from(height)
}

/// The size with more pixels. A tie goes to the base.
fn larger(base: Size, top: Size) -> Size {
    std::cmp::max_by_key(top, base, |&size| area(size))
}

fn check_size(size: Size) -> Result<Size, TextureError> {
    if size.0.max(size.1) <= MAX_SIDE && (1..=MAX_PIXELS).contains(&area(size)) {
        Ok(size)
    } else {
        Err(TextureError::Size(size.0, size.1))
    }
}
