//! From image files to pixels.

use std::io::Cursor;
use std::path::Path;

use image::codecs::jpeg::JpegDecoder;
use image::{DynamicImage, ImageDecoder, ImageFormat, RgbaImage};
use png::Transformations;

use super::tga::Tga;
use super::{Size, TextureError, check_size};
use crate::packs::read_at_most;

const MAX_FILE_BYTES: u64 = 64 << 20;
/// For what a PNG file holds besides its pixels, which can be compressed too.
const MAX_PNG_EXTRA_BYTES: usize = 16 << 20;
const SCREEN_GAMMA: f32 = 2.2;

pub(crate) fn read(path: &Path) -> Result<RgbaImage, TextureError> {
    let name = path.to_string_lossy();
    let bytes = read_at_most(path, MAX_FILE_BYTES).map_err(|cause| failed(&name, cause))?;
    decode(&name, &bytes)
}

pub(crate) fn decode(name: &str, bytes: &[u8]) -> Result<RgbaImage, TextureError> {
    // Games ship files with the wrong extension, and TGA is the one format with no signature.
    match image::guess_format(bytes) {
        Ok(ImageFormat::Png) => png(name, bytes),
        Ok(ImageFormat::Jpeg) => jpeg(name, bytes),
        _ if is_tga(name) => {
            let tga = Tga::new(bytes).map_err(|cause| failed(name, cause))?;
            check_size(tga.size())?;
            tga.pixels().map_err(|cause| failed(name, cause))
        }
        _ => Err(failed(name, "it is neither a PNG nor a JPEG")),
    }
}

/// The size that [`decode`] would give, from the header alone.
pub(crate) fn size(name: &str, bytes: &[u8]) -> Result<Size, TextureError> {
    let stated = match image::guess_format(bytes) {
        Ok(ImageFormat::Png) => {
            let mut decoder = png::Decoder::new(Cursor::new(bytes));
            decoder.read_header_info().ok().map(|info| info.size())
        }
        Ok(ImageFormat::Jpeg) => {
            let decoder = JpegDecoder::new(Cursor::new(bytes));
            decoder.ok().map(|decoder| decoder.dimensions())
        }
        _ if is_tga(name) => Tga::new(bytes).ok().map(|tga| tga.size()),
        _ => None,
    };
    // Decoding stops at the same fault, and names it.
    stated.map_or_else(|| Ok(decode(name, bytes)?.dimensions()), check_size)
}

fn is_tga(name: &str) -> bool {
    name.to_ascii_lowercase().ends_with(".tga")
}

fn png(name: &str, bytes: &[u8]) -> Result<RgbaImage, TextureError> {
    let limits = png::Limits {
        bytes: MAX_PNG_EXTRA_BYTES,
    };
    let mut decoder = png::Decoder::new_with_limits(Cursor::new(bytes), limits);
    decoder.set_transformations(Transformations::normalize_to_color8() | Transformations::ALPHA);
    decoder.set_ignore_text_chunk(true);
    decoder.set_ignore_iccp_chunk(true);
    let mut reader = decoder.read_info().map_err(|cause| failed(name, cause))?;
    let (width, height) = check_size(reader.info().size())?;
    let gamma = reader
        .info()
        .gamma()
        .map(|gamma| gamma.into_value())
        .filter(|&gamma| gamma > 0.0);
    let mut image = RgbaImage::new(width, height);
    let frame = reader
        .next_frame(&mut image)
        .map_err(|cause| failed(name, cause))?;
    if frame.color_type == png::ColorType::GrayscaleAlpha {
        let bytes = &mut *image;
        // Backwards, so that each pixel is read before another is widened over it.
        for at in (0..bytes.len() / 4).rev() {
            let (grey, alpha) = (bytes[2 * at], bytes[2 * at + 1]);
            bytes[4 * at..][..4].copy_from_slice(&[grey, grey, grey, alpha]);
        }
    }
    // Luanti corrects a stated gamma, unless it is nearly the screen's.
    if let Some(gamma) = gamma
        .map(|gamma| gamma * SCREEN_GAMMA)
        .filter(|gamma| (gamma - 1.0).abs() > 0.05)
    {
        let curve: [u8; 256] = std::array::from_fn(|value| {
            ((value as f32 / 255.0).powf(1.0 / gamma) * 255.0).round() as u8
        });
        for value in image.pixels_mut().flat_map(|pixel| &mut pixel.0[..3]) {
            *value = curve[usize::from(*value)];
        }
    }
    Ok(image)
}

fn jpeg(name: &str, bytes: &[u8]) -> Result<RgbaImage, TextureError> {
    let decoder = JpegDecoder::new(Cursor::new(bytes)).map_err(|cause| failed(name, cause))?;
    check_size(decoder.dimensions())?;
    let image = DynamicImage::from_decoder(decoder).map_err(|cause| failed(name, cause))?;
    Ok(image.into_rgba8())
}

pub(super) fn failed(name: &str, cause: impl ToString) -> TextureError {
    TextureError::Decode {
        name: name.to_owned(),
        cause: cause.to_string(),
    }
}
