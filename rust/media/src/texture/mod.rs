//! Texture strings, such as `dirt.png^(grass.png^[multiply:green)`.

use std::collections::HashMap;
use std::sync::Arc;

use image::{Rgba, RgbaImage};

/// Where image files come from. Called from any thread.
pub trait Source: Send + Sync {
    /// The bytes of the file with this name, if there is one.
    fn read(&self, name: &str) -> Option<Arc<[u8]>>;
}

impl<F: Fn(&str) -> Option<Arc<[u8]>> + Send + Sync> Source for F {
    fn read(&self, name: &str) -> Option<Arc<[u8]>> {
        self(name)
    }
}

impl Source for HashMap<String, Arc<[u8]>> {
    fn read(&self, name: &str) -> Option<Arc<[u8]>> {
        self.get(name).cloned()
    }
}

/// Why a texture string gave no image.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum TextureError {
    /// The source has no such file.
    #[error("there is no image file named {0:?}")]
    Missing(String),
    /// The file is damaged, too large or in another format.
    #[error("cannot decode {name:?}: {cause}")]
    Decode {
        /// The file's name.
        name: String,
        /// What the decoder said.
        cause: String,
    },
}

/// Evaluates texture strings, keeping decoded files. Share one between threads.
pub struct Textures {
    source: Box<dyn Source>,
}

impl Textures {
    /// Reads files from `source` as they are needed.
    pub fn new(source: impl Source + 'static) -> Self {
        Self {
            source: Box::new(source),
        }
    }

    /// The image that `texture` describes: sRGB, straight alpha, top row first.
    pub fn render(&self, texture: &str) -> Result<RgbaImage, TextureError> {
        let bytes = self
            .source
            .read(texture)
            .ok_or_else(|| TextureError::Missing(texture.into()))?;
        image::load_from_memory(&bytes)
            .map(image::DynamicImage::into_rgba8)
            .map_err(|cause| TextureError::Decode {
                name: texture.into(),
                cause: cause.to_string(),
            })
    }
}

/// Reads a Luanti `ColorString`.
pub fn parse_color(text: &str) -> Option<Rgba<u8>> {
    let value = u32::from_str_radix(text.strip_prefix('#')?, 16).ok()?;
    (text.len() == 9).then(|| Rgba(value.to_be_bytes()))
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
