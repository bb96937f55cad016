//! From image files to pixels.

use std::io::Cursor;
use std::path::Path;

use image::{DynamicImage, ImageDecoder, ImageFormat, ImageReader, RgbaImage};

use super::{TextureError, check_size};
use crate::packs::read_at_most;

const MAX_FILE_BYTES: u64 = 64 << 20;

pub(crate) fn read(path: &Path) -> Result<RgbaImage, TextureError> {
    let name = path.to_string_lossy();
    let bytes = read_at_most(path, MAX_FILE_BYTES).map_err(|cause| failed(&name, cause))?;
    decode(&name, &bytes)
}

pub(crate) fn decode(name: &str, bytes: &[u8]) -> Result<RgbaImage, TextureError> {
    let failed = |cause| failed(name, cause);
    // Games ship files with the wrong extension, and TGA is the one format with no signature.
    let format = image::guess_format(bytes).or_else(|_| ImageFormat::from_path(name));
    let reader = ImageReader::with_format(Cursor::new(bytes), format.map_err(failed)?);
    let decoder = reader.into_decoder().map_err(failed)?;
    check_size(decoder.dimensions())?;
    Ok(DynamicImage::from_decoder(decoder)
        .map_err(failed)?
        .into_rgba8())
}

fn failed(name: &str, cause: impl ToString) -> TextureError {
    TextureError::Decode {
        name: name.to_owned(),
        cause: cause.to_string(),
    }
}
