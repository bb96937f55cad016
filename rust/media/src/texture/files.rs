//! Image files: where they come from, decoding them, and keeping the result.

use std::collections::HashMap;
use std::io::Cursor;
use std::sync::{Arc, PoisonError, RwLock};

use image::{DynamicImage, ImageDecoder, ImageFormat, ImageReader, RgbaImage};

use super::{TextureError, check_size};

const MAX_CACHED_BYTES: usize = 256 << 20;
/// Games use this without sending it, because the stock client has its own copy.
const BLANK: &str = "blank.png";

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

type Decoded = Result<Arc<RgbaImage>, TextureError>;

pub(super) struct Files {
    source: Box<dyn Source>,
    cache: RwLock<Cache>,
}

#[derive(Default)]
struct Cache {
    files: HashMap<String, Decoded>,
    bytes: usize,
}

impl Files {
    pub fn new(source: Box<dyn Source>) -> Self {
        Self {
            source,
            cache: RwLock::default(),
        }
    }

    pub fn get(&self, name: &str) -> Decoded {
        if let Some(file) = self
            .cache
            .read()
            .unwrap_or_else(PoisonError::into_inner)
            .files
            .get(name)
        {
            return file.clone();
        }
        // No lock is held while decoding: two threads doing the same file is cheaper than waiting.
        let file = match self.source.read(name) {
            Some(bytes) => decode(name, &bytes).map(Arc::new),
            None if name == BLANK => return Ok(Arc::new(RgbaImage::new(1, 1))),
            None => return Err(TextureError::Missing(name.to_owned())),
        };
        self.cache
            .write()
            .unwrap_or_else(PoisonError::into_inner)
            .insert(name, file.clone());
        file
    }
}

impl Cache {
    fn insert(&mut self, name: &str, file: Decoded) {
        let bytes = name.len() + file.as_ref().map_or(0, |image| image.len());
        if self.bytes + bytes > MAX_CACHED_BYTES {
            *self = Self::default();
        }
        if self.files.insert(name.to_owned(), file).is_none() {
            self.bytes += bytes;
        }
    }
}

pub(super) fn decode(name: &str, bytes: &[u8]) -> Result<RgbaImage, TextureError> {
    let failed = |cause: image::ImageError| TextureError::Decode {
        name: name.to_owned(),
        cause: cause.to_string(),
    };
    // Games ship files with the wrong extension, and TGA is the one format with no signature.
    let format = image::guess_format(bytes).or_else(|_| ImageFormat::from_path(name));
    let reader = ImageReader::with_format(Cursor::new(bytes), format.map_err(failed)?);
    let decoder = reader.into_decoder().map_err(failed)?;
    check_size(decoder.dimensions())?;
    Ok(DynamicImage::from_decoder(decoder)
        .map_err(failed)?
        .into_rgba8())
}
