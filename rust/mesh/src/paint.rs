//! Turns the tiles of node definitions into atlas entries.

use std::collections::HashMap;

use overseer_media::{Library, RgbaImage, placeholder};
use overseer_world::{AlphaMode, Tile, TileAnimation};
use rayon::prelude::*;

use crate::atlas::{self, Atlas, MAX_AREA, Strip};

/// The longest side of a tile. A larger texture is halved until it fits.
const MAX_SIDE: u32 = 1024;
/// The most frames kept of one animation.
const MAX_FRAMES: u32 = 256;
/// The most frames in a game. Past it, further animations stand still.
const MAX_TILES: usize = 1 << 20;
/// Textures drawn between two checks that they all still fit.
const BATCH: usize = 64;

/// One layer of texture on a face.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Coat {
    /// While baking, a number from [`Painter::coat`]. Afterwards, its first tile in the atlas.
    pub texture: u32,
    pub blended: bool,
    /// `None` takes the node's colour or palette.
    pub tint: Option<[u8; 3]>,
    pub two_sided: bool,
}

/// A tile and the overlay drawn on top of it.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) struct Paint {
    pub base: Option<Coat>,
    pub overlay: Option<Coat>,
}

impl Paint {
    pub fn coats(self) -> impl Iterator<Item = Coat> {
        [self.base, self.overlay].into_iter().flatten()
    }
}

struct Request<'a> {
    tile: &'a Tile,
    opaque: bool,
}

/// Collects the distinct textures that a game's nodes use.
#[derive(Default)]
pub(crate) struct Painter<'a> {
    requests: Vec<Request<'a>>,
    by_name: HashMap<&'a str, Vec<u32>>,
}

pub(crate) struct Painted {
    pub atlas: Atlas,
    pub first_tiles: Vec<u32>,
    pub problems: Vec<String>,
}

impl<'a> Painter<'a> {
    /// `None` for a tile that is not used.
    pub fn coat(&mut self, tile: &'a Tile, alpha: AlphaMode) -> Option<Coat> {
        if tile.name.is_empty() {
            return None;
        }
        let opaque = alpha == AlphaMode::Opaque;
        let namesakes = self.by_name.entry(&tile.name).or_default();
        let known = namesakes.iter().copied().find(|&number| {
            let other = &self.requests[number as usize];
            other.opaque == opaque && other.tile.animation == tile.animation
        });
        let texture = known.unwrap_or_else(|| {
            let number = self.requests.len() as u32;
            namesakes.push(number);
            self.requests.push(Request { tile, opaque });
            number
        });
        Some(Coat {
            texture,
            blended: alpha == AlphaMode::Blend,
            tint: tile.color.map(|[red, green, blue, _]| [red, green, blue]),
            two_sided: !tile.backface_culling,
        })
    }

    /// Draws every texture and packs the atlas. One that fails shows the placeholder.
    pub fn finish(self, textures: &Library) -> Painted {
        let mut strips: Vec<Strip> = Vec::with_capacity(self.requests.len());
        let mut first_tiles = Vec::with_capacity(self.requests.len());
        let mut problems = Vec::new();
        let (mut side, mut area, mut tiles) = (MAX_SIDE, 0, 0);
        for batch in self.requests.chunks(BATCH) {
            let drawn: Vec<_> = batch
                .par_iter()
                .map(|request| request.draw(textures, side))
                .collect();
            for (mut strip, problem) in drawn {
                if tiles > MAX_TILES {
                    strip.frames.truncate(1);
                }
                first_tiles.push(tiles as u32);
                tiles += strip.frames.len();
                area += strip.area();
                strips.push(strip);
                problems.extend(problem);
            }
            while area > MAX_AREA {
                side /= 2;
                strips.iter_mut().for_each(|strip| strip.shrink_to(side));
                area = strips.iter().map(Strip::area).sum();
            }
        }
        Painted {
            atlas: atlas::pack(&strips),
            first_tiles,
            problems,
        }
    }
}

impl Request<'_> {
    fn draw(&self, textures: &Library, side: u32) -> (Strip, Option<String>) {
        let name = &self.tile.name;
        let (mut image, problem) = match textures.render(name) {
            Ok(image) => (image, None),
            Err(error) => (placeholder(), Some(format!("texture {name:?}: {error}"))),
        };
        // This lets opaque and cut-out faces share a draw call.
        if self.opaque {
            image.pixels_mut().for_each(|pixel| pixel[3] = u8::MAX);
        }
        let mut strip = cut(image, self.tile.animation);
        strip.shrink_to(side);
        (strip, problem)
    }
}

fn cut(image: RgbaImage, animation: TileAnimation) -> Strip {
    let (width, height) = image.dimensions();
    let (columns, rows, frame_seconds) = match animation {
        TileAnimation::None => (1, 1, 1.0),
        TileAnimation::Vertical {
            aspect_w,
            aspect_h,
            length,
        } => {
            let frame_height = width * u32::from(aspect_h) / u32::from(aspect_w).max(1);
            let rows = (height / frame_height.max(1)).max(1);
            (1, rows, length / rows as f32)
        }
        TileAnimation::Sheet {
            frames_w,
            frames_h,
            frame_length,
        } => (frames_w.into(), frames_h.into(), frame_length),
    };
    let (columns, rows) = (columns.clamp(1, width), rows.clamp(1, height));
    let (frame_width, frame_height) = (width / columns, height / rows);
    let frame = |number: u32| {
        let (left, top) = (
            number % columns * frame_width,
            number / columns * frame_height,
        );
        RgbaImage::from_fn(frame_width, frame_height, |x, y| image[(left + x, top + y)])
    };
    Strip {
        frames: (0..MAX_FRAMES.min(columns * rows)).map(frame).collect(),
        frame_seconds: frame_seconds.max(0.001),
    }
}
