//! Modifiers that move pixels without changing them.

use image::{Rgba, RgbaImage, imageops};

use super::Size;
use super::maps::opposite;

pub(super) enum Reshape {
    Resize(Size),
    /// One cell of a grid. The parser has checked that it is inside.
    Tile {
        grid: Size,
        tile: (u32, u32),
    },
    Orient(Orientation),
}

/// A left-right mirror, if any, followed by quarter turns anticlockwise.
#[derive(Clone, Copy)]
pub(super) struct Orientation {
    mirrored: bool,
    turns: u8,
}

impl Orientation {
    /// Turns the direction that a pixel of a normal map holds.
    pub fn turn_normal(self, Rgba([x, y, ..]): &mut Rgba<u8>) {
        if self.mirrored {
            *x = opposite(*x);
        }
        for _ in 0..self.turns {
            (*x, *y) = (opposite(*y), *x);
        }
    }

    /// Reads a run of names and digits, such as `FXR90` or `46`. As in Luanti, anything else ends it.
    pub fn parse(text: &str) -> Self {
        const NAMES: [(&str, u8); 6] = [
            ("i", 0),
            ("r90", 1),
            ("r180", 2),
            ("r270", 3),
            ("fx", 4),
            ("fy", 6),
        ];
        let text = text.to_ascii_lowercase();
        let (mut rest, mut total) = (
            text.as_str(),
            Self {
                mirrored: false,
                turns: 0,
            },
        );
        loop {
            let next = match rest.as_bytes().first() {
                Some(digit @ b'0'..=b'7') => Some((&rest[1..], digit - b'0')),
                _ => NAMES
                    .iter()
                    .find_map(|&(name, code)| Some((rest.strip_prefix(name)?, code))),
            };
            let Some((after, code)) = next else {
                return total;
            };
            if code >= 4 {
                // Seen in a mirror, the turns so far go the other way.
                total = Self {
                    mirrored: !total.mirrored,
                    turns: 4 - total.turns,
                };
            }
            total.turns = (total.turns + code) % 4;
            rest = after;
        }
    }
}

impl Reshape {
    /// What [`Self::apply`] makes of an image of this size.
    pub fn size(&self, (width, height): Size) -> Size {
        match *self {
            Self::Resize(size) => size,
            Self::Tile { grid, .. } => (span(width, grid.0, 0).1, span(height, grid.1, 0).1),
            Self::Orient(Orientation { turns: 1 | 3, .. }) => (height, width),
            Self::Orient(_) => (width, height),
        }
    }

    pub fn apply(&self, mut image: RgbaImage) -> RgbaImage {
        match *self {
            Self::Resize(size) => scaled(image, size),
            Self::Tile { grid, tile } => {
                let (x, width) = span(image.width(), grid.0, tile.0);
                let (y, height) = span(image.height(), grid.1, tile.1);
                imageops::crop_imm(&image, x, y, width, height).to_image()
            }
            Self::Orient(Orientation { mirrored, turns }) => {
                if mirrored {
                    imageops::flip_horizontal_in_place(&mut image);
                }
                // These functions turn clockwise.
                match turns {
                    1 => imageops::rotate270(&image),
                    2 => imageops::rotate180(&image),
                    3 => imageops::rotate90(&image),
                    _ => image,
                }
            }
        }
    }
}

/// The start and length of one of `count` equal pieces, never empty and never outside.
fn span(length: u32, count: u32, index: u32) -> (u32, u32) {
    let piece = (length / count).max(1);
    ((index * piece).min(length - piece), piece)
}

/// Nearest-neighbour scaling.
pub(super) fn scaled(image: RgbaImage, (width, height): Size) -> RgbaImage {
    if image.dimensions() == (width, height) {
        return image;
    }
    let (columns, rows) = (
        samples(image.width(), width),
        samples(image.height(), height),
    );
    let source = image.as_chunks::<4>().0;
    let mut result = RgbaImage::new(width, height);
    for (line, row) in result
        .as_chunks_mut()
        .0
        .chunks_mut(width as usize)
        .zip(rows)
    {
        let from = &source[row * image.width() as usize..];
        for (pixel, &column) in line.iter_mut().zip(&columns) {
            *pixel = from[column];
        }
    }
    result
}

/// Which of `old` pixels each of `new` shows. Unless each is repeated a whole number of times,
/// Luanti lines up the first and the last. Its running sum decides the close cases.
pub(super) fn samples(old: u32, new: u32) -> Vec<usize> {
    let (start, step) = match new.is_multiple_of(old) {
        true => (0.0, old as f32 / new as f32),
        false => (0.5, (old - 1) as f32 / (new - 1).max(1) as f32),
    };
    let places = std::iter::successors(Some(start), |at| Some(at + step));
    Vec::from_iter(
        places
            .take(new as usize)
            .map(|at| (at as usize).min(old as usize - 1)),
    )
}
