//! Packs every tile into one image, so that a block's draw calls do not depend on its nodes.
//!
//! Each frame takes a square slot whose side is a power of two. Slots are laid along a Z-order
//! curve, largest first, so each is aligned to its own size and mipmaps never mix two of them.

use overseer_media::RgbaImage;

/// The most pixels in an atlas. Past it, the largest tiles are halved until all fit.
pub(crate) const MAX_AREA: u64 = 8192 * 8192;

/// The image that all terrain is drawn from, and where each tile lies in it.
#[derive(Debug)]
pub struct Atlas {
    /// Pixels across the first level: a power of two.
    pub width: u32,
    /// Pixels down the first level: a power of two.
    pub height: u32,
    /// sRGB and alpha bytes of every mipmap level, down to one pixel.
    pub pixels: Vec<u8>,
    /// The same for the normal maps and then the specular maps, if a texture pack has any. See
    /// [`overseer_media::Maps`].
    pub maps: [Option<Vec<u8>>; 2],
    /// By tile number.
    pub tiles: Vec<AtlasTile>,
}

/// One frame of one texture.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct AtlasTile {
    /// Left, top, width and height in pixels.
    pub rect: [u32; 4],
    /// How many consecutive tiles make up the animation. 1 for a still texture.
    pub frames: u32,
    /// How long each frame shows. Always above zero.
    pub frame_seconds: f32,
    /// The last mipmap level that holds this tile apart from its neighbours.
    pub last_mipmap: u32,
    /// How it covers a face.
    pub wrap: Wrap,
}

/// How a tile covers a face.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Wrap {
    /// Whether it repeats sideways, and upwards. Otherwise its edge is stretched.
    pub repeats: [bool; 2],
    /// How many nodes it spans when it is aligned to the world, or else 0.
    pub world_span: u8,
}

/// The frames of one texture, all the same size.
pub(crate) struct Strip {
    /// Its colours, which have at least one frame; then its two maps, with as many or none.
    pub layers: [Vec<RgbaImage>; 3],
    pub frame_seconds: f32,
    pub wrap: Wrap,
}

impl Strip {
    pub fn frames(&self) -> usize {
        self.layers[0].len()
    }

    fn slot(&self) -> u32 {
        let (width, height) = self.layers[0][0].dimensions();
        width.max(height).next_power_of_two()
    }

    /// The pixels that this takes in an atlas.
    pub fn area(&self) -> u64 {
        u64::from(self.slot()).pow(2) * self.frames() as u64
    }

    /// Halves the frames until neither side is over `side`.
    pub fn shrink_to(&mut self, side: u32) {
        while self.slot() > side {
            for frame in self.layers.iter_mut().flatten() {
                *frame = halve(frame);
            }
        }
    }
}

/// Tile numbers follow the order of `strips` and of the frames in each.
pub(crate) fn pack(strips: &[Strip]) -> Atlas {
    /// What each layer holds for a tile that lacks it: nothing, flat, and rough.
    const PLAIN: [[u8; 4]; 3] = [[0; 4], [128, 128, 255, 255], [255, 0, 0, 255]];
    let area: u64 = strips.iter().map(Strip::area).sum();
    let bits = area.next_power_of_two().ilog2();
    let (width, height) = (1 << bits.div_ceil(2), 1 << (bits / 2));

    let frames: Vec<_> = strips
        .iter()
        .flat_map(|strip| (0..strip.frames()).map(move |frame| (strip, frame)))
        .collect();
    let mut order: Vec<usize> = (0..frames.len()).collect();
    order.sort_by_key(|&tile| std::cmp::Reverse(frames[tile].0.slot()));
    let mut corners = vec![(0, 0); frames.len()];
    let mut used = 0;
    for tile in order {
        corners[tile] = (even_bits(used), even_bits(used >> 1));
        used += frames[tile].0.slot().pow(2);
    }

    let draw = |layer: usize| {
        let mut image = RgbaImage::from_pixel(width, height, PLAIN[layer].into());
        for (&(strip, frame), &corner) in frames.iter().zip(&corners) {
            if let Some(frame) = strip.layers[layer].get(frame) {
                fill_slot(&mut image, corner, strip.slot(), frame);
            }
        }
        with_mipmaps(image)
    };
    let is_used = |layer: usize| strips.iter().any(|strip| !strip.layers[layer].is_empty());
    let tiles = frames
        .iter()
        .zip(&corners)
        .map(|(&(strip, frame), &(left, top))| {
            let (width, height) = strip.layers[0][frame].dimensions();
            AtlasTile {
                rect: [left, top, width, height],
                frames: strip.frames() as u32,
                frame_seconds: strip.frame_seconds,
                last_mipmap: strip.slot().ilog2(),
                wrap: strip.wrap,
            }
        });
    Atlas {
        width,
        height,
        pixels: draw(0),
        maps: [1, 2].map(|layer| is_used(layer).then(|| draw(layer))),
        tiles: tiles.collect(),
    }
}

/// Repeating a frame that is smaller than its slot keeps its mipmaps true at the edges.
fn fill_slot(image: &mut RgbaImage, (left, top): (u32, u32), slot: u32, frame: &RgbaImage) {
    let (stride, start) = (image.width() as usize * 4, left as usize * 4);
    let rows = image
        .chunks_exact_mut(stride)
        .skip(top as usize)
        .take(slot as usize);
    for (row, source) in rows.zip(frame.chunks_exact(frame.width() as usize * 4).cycle()) {
        for part in row[start..start + slot as usize * 4].chunks_mut(source.len()) {
            part.copy_from_slice(&source[..part.len()]);
        }
    }
}

/// Bits 0, 2, 4 and so on of `value`, moved together.
fn even_bits(value: u32) -> u32 {
    (0..16).map(|bit| (value >> (2 * bit) & 1) << bit).sum()
}

fn with_mipmaps(mut level: RgbaImage) -> Vec<u8> {
    let mut pixels = Vec::with_capacity(level.len() * 3 / 2);
    pixels.extend_from_slice(&level);
    while level.dimensions() != (1, 1) {
        level = halve(&level);
        pixels.extend_from_slice(&level);
    }
    pixels
}

/// Weights colours by alpha, so that the unseen colour of a clear pixel does not fringe leaves.
fn halve(image: &RgbaImage) -> RgbaImage {
    let (width, height) = image.dimensions();
    RgbaImage::from_fn((width / 2).max(1), (height / 2).max(1), |x, y| {
        let mut sum = [0u32; 4];
        for (dx, dy) in [(0, 0), (1, 0), (0, 1), (1, 1)] {
            let pixel = image[((2 * x + dx).min(width - 1), (2 * y + dy).min(height - 1))].0;
            let alpha = u32::from(pixel[3]);
            for channel in 0..3 {
                sum[channel] += u32::from(pixel[channel]) * alpha;
            }
            sum[3] += alpha;
        }
        let weight = sum[3].max(1);
        // Each is a mean of bytes, so it fits a byte.
        [
            sum[0] / weight,
            sum[1] / weight,
            sum[2] / weight,
            sum[3].div_ceil(4),
        ]
        .map(|mean| mean as u8)
        .into()
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    fn strip(width: u32, height: u32, reds: &[u8]) -> Strip {
        let frame = |&red: &u8| RgbaImage::from_pixel(width, height, [red, 0, 0, 255].into());
        Strip {
            layers: [reds.iter().map(frame).collect(), Vec::new(), Vec::new()],
            wrap: Wrap::default(),
            frame_seconds: 0.5,
        }
    }

    fn red_at(atlas: &Atlas, level: u32, x: u32, y: u32) -> u8 {
        let before: u32 = (0..level)
            .map(|earlier| (atlas.width >> earlier) * (atlas.height >> earlier))
            .sum();
        atlas.pixels[4 * (before + (y >> level) * (atlas.width >> level) + (x >> level)) as usize]
    }

    #[test]
    fn tiles_of_mixed_sizes_keep_their_colour_in_every_mipmap() {
        let atlas = pack(&[
            strip(16, 16, &[10]),
            strip(24, 5, &[20, 30, 40]),
            strip(1, 1, &[50]),
            strip(64, 64, &[60]),
        ]);
        assert_eq!((atlas.width, atlas.height), (128, 64));
        assert_eq!(atlas.tiles.len(), 6);
        assert_eq!((atlas.tiles[1].frames, atlas.tiles[1].last_mipmap), (3, 5));
        for (tile, red) in atlas.tiles.iter().zip([10, 20, 30, 40, 50, 60]) {
            let [left, top, width, height] = tile.rect;
            for level in 0..=tile.last_mipmap {
                assert_eq!(red_at(&atlas, level, left, top), red);
                assert_eq!(
                    red_at(&atlas, level, left + width - 1, top + height - 1),
                    red
                );
            }
        }
    }

    #[test]
    fn clear_pixels_do_not_darken_mipmaps() {
        let mut leaf = RgbaImage::new(2, 2);
        leaf[(0, 0)] = [0, 200, 0, 255].into();
        assert_eq!(halve(&leaf)[(0, 0)].0, [0, 200, 0, 64]);
    }

    #[test]
    fn shrinking_keeps_the_shape() {
        let mut large = strip(128, 32, &[7, 8]);
        large.shrink_to(32);
        assert_eq!(large.layers[0][1].dimensions(), (32, 8));
        assert_eq!(large.area(), 2 * 32 * 32);
    }
}
