//! TGA files. Luanti trusts the alpha bits whatever the header says of them, and games count on
//! that, so a decoder that keeps to the format would show them wrongly.

use image::{RgbaImage, imageops};

use super::Size;

const HEADER_BYTES: usize = 18;
const CUT_SHORT: &str = "the file is cut short";

pub(super) struct Tga<'a> {
    header: &'a [u8; HEADER_BYTES],
    rest: &'a [u8],
}

impl<'a> Tga<'a> {
    pub fn new(bytes: &'a [u8]) -> Result<Self, &'static str> {
        let (header, rest) = bytes.split_first_chunk().ok_or(CUT_SHORT)?;
        Ok(Self { header, rest })
    }

    pub fn size(&self) -> Size {
        (self.short(12).into(), self.short(14).into())
    }

    pub fn pixels(mut self) -> Result<RgbaImage, &'static str> {
        let [name_bytes, has_palette, kind, .., pixel_bits, descriptor] = *self.header;
        self.take(name_bytes.into())?;
        let mut palette = Vec::new();
        if has_palette != 0 {
            let size = bytes_of(self.header[7])?;
            let entries = self.take(size * usize::from(self.short(5)))?;
            palette.extend(entries.chunks(size).map(color));
        }
        let (size, (width, height)) = (bytes_of(pixel_bits)?, self.size());
        let (indexed, packed) = match kind {
            1 | 9 if size == 1 => (true, kind == 9),
            2 | 3 | 10 | 11 => (false, kind > 8),
            _ => return Err("it is not a PNG, a JPEG or a known kind of TGA"),
        };
        let pixel = |bytes: &[u8]| match indexed {
            true => (palette.get(usize::from(bytes[0])).copied())
                .ok_or("a pixel is outside the palette"),
            false => Ok(color(bytes)),
        };
        let (mut pixels, total) = (Vec::new(), width as usize * height as usize);
        while pixels.len() < total {
            let left = total - pixels.len();
            let head = if packed { Some(self.take(1)?[0]) } else { None };
            let count = head.map_or(left, |head| left.min(usize::from(head & 0x7f) + 1));
            if head.is_some_and(|head| head >= 0x80) {
                pixels.resize(pixels.len() + count, pixel(self.take(size)?)?);
            } else {
                for bytes in self.take(count * size)?.chunks(size) {
                    pixels.push(pixel(bytes)?);
                }
            }
        }
        let mut image =
            RgbaImage::from_raw(width, height, pixels.into_flattened()).ok_or(CUT_SHORT)?;
        if descriptor & 0x20 == 0 {
            imageops::flip_vertical_in_place(&mut image);
        }
        Ok(image)
    }

    fn short(&self, at: usize) -> u16 {
        u16::from_le_bytes([self.header[at], self.header[at + 1]])
    }

    fn take(&mut self, count: usize) -> Result<&'a [u8], &'static str> {
        self.rest.split_off(..count).ok_or(CUT_SHORT)
    }
}

fn bytes_of(bits: u8) -> Result<usize, &'static str> {
    match bits {
        8 | 16 | 24 | 32 => Ok(usize::from(bits / 8)),
        _ => Err("its pixels are not of 8, 16, 24 or 32 bits"),
    }
}

fn color(bytes: &[u8]) -> [u8; 4] {
    match *bytes {
        [blue, green, red, alpha] => [red, green, blue, alpha],
        [blue, green, red] => [red, green, blue, 255],
        [low, high] => {
            let [red, green, blue] = [10, 5, 0].map(|shift| {
                let five_bits = (u16::from_le_bytes([low, high]) >> shift) as u8 & 31;
                five_bits << 3 | five_bits >> 2
            });
            [red, green, blue, (high >> 7) * 255]
        }
        _ => [bytes[0], bytes[0], bytes[0], 255],
    }
}
