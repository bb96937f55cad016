//! Turns the tiles of node definitions into atlas entries.

use std::collections::HashMap;
use std::time::{Duration, Instant};

use glam::Vec3;
use overseer_media::{Library, RgbaImage, placeholder};
use overseer_world::{AlignStyle, AlphaMode, Tile, TileAnimation};
use rayon::prelude::*;

use crate::VertexAttributes;
use crate::atlas::{self, Atlas, MAX_AREA, Strip, Wrap};

/// The longest side of a tile. A larger texture is halved until it fits.
const MAX_SIDE: u32 = 1024;
/// The most frames kept of one animation.
const MAX_FRAMES: u32 = 512;
/// The most frames in a game, which is what a vertex can name.
const MAX_TILES: usize = 1 << 16;
/// The longest that all of a game's textures may take. A large game needs a twentieth of a second.
const PATIENCE: Duration = Duration::from_secs(30);
/// Textures drawn between two checks that they all still fit.
const BATCH: usize = 64;

/// One layer of texture on a face.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct TileLayer {
    /// While baking, the number of a request. Afterwards, its first tile in the atlas.
    pub tile: u16,
    pub blended: bool,
    /// `None` takes the node's colour or palette.
    pub tint: Option<[u8; 3]>,
}

/// How a face is drawn: a tile, and the overlay on top of it.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct FaceTexture {
    pub base: Option<TileLayer>,
    pub overlay: Option<TileLayer>,
    pub two_sided: bool,
    /// See [`VertexAttributes::traits`].
    pub traits: u8,
    /// Whether it is a flat picture, lit the same from both sides.
    pub is_card: bool,
}

impl FaceTexture {
    pub fn layers(self) -> impl Iterator<Item = TileLayer> {
        [self.base, self.overlay].into_iter().flatten()
    }

    pub fn two_sided(self) -> Self {
        Self {
            two_sided: true,
            ..self
        }
    }

    /// Roots and the bed of a liquid stay where they are. A card's root is its bottom edge.
    pub fn traits_at(self, corner: Vec3, is_bottom_edge: bool) -> u8 {
        let is_low = if self.is_card {
            is_bottom_edge
        } else {
            corner.y < -0.4
        };
        self.traits
            & if is_low {
                !(VertexAttributes::SWAYS | VertexAttributes::BOBS)
            } else {
                u8::MAX
            }
    }
}

#[derive(PartialEq)]
struct Request<'a> {
    texture: &'a str,
    animation: TileAnimation,
    opaque: bool,
    wrap: Wrap,
}

/// Collects the distinct textures that a game's nodes use.
#[derive(Default)]
pub(crate) struct TextureCollector<'a> {
    requests: Vec<Request<'a>>,
    by_name: HashMap<&'a str, Vec<u16>>,
    is_full: bool,
}

pub(crate) struct CollectedTextures {
    pub atlas: Atlas,
    pub first_tiles: Vec<u16>,
    pub problems: Vec<String>,
}

impl<'a> TextureCollector<'a> {
    /// A side without a tile is still drawn, or its node would be a hole in the world. Only the
    /// tiles of a box can be aligned to the world.
    pub fn base(&mut self, tile: &'a Tile, alpha: AlphaMode, is_box: bool) -> TileLayer {
        let is_aligned = is_box && tile.align_style != AlignStyle::Node;
        let request = Request {
            texture: if tile.name.is_empty() {
                "no_texture.png"
            } else {
                &tile.name
            },
            animation: tile.animation,
            opaque: alpha == AlphaMode::Opaque,
            wrap: Wrap {
                repeats: [tile.tileable_horizontal, tile.tileable_vertical]
                    .map(|does| does || is_aligned),
                world_span: if is_aligned { tile.scale.max(1) } else { 0 },
            },
        };
        TileLayer {
            tile: self.number(request),
            blended: alpha == AlphaMode::Blend,
            tint: tile.color.map(|[red, green, blue, _]| [red, green, blue]),
        }
    }

    /// `None` for a tile that is not used.
    pub fn optional(
        &mut self,
        tile: &'a Tile,
        alpha: AlphaMode,
        is_box: bool,
    ) -> Option<TileLayer> {
        (!tile.name.is_empty()).then(|| self.base(tile, alpha, is_box))
    }

    fn number(&mut self, request: Request<'a>) -> u16 {
        let namesakes = self.by_name.entry(request.texture).or_default();
        let mut known = namesakes.iter().copied();
        if let Some(number) = known.find(|&number| self.requests[usize::from(number)] == request) {
            return number;
        }
        let Ok(number) = u16::try_from(self.requests.len()) else {
            self.is_full = true;
            return 0;
        };
        namesakes.push(number);
        self.requests.push(request);
        number
    }

    /// Draws every texture and packs the atlas. One that fails shows the placeholder.
    pub fn finish(mut self, library: &Library) -> CollectedTextures {
        let mut strips: Vec<Strip> = Vec::with_capacity(self.requests.len());
        let mut first_tiles = Vec::with_capacity(self.requests.len());
        let mut problems = Vec::new();
        let (mut side, mut area, mut tiles) = (MAX_SIDE, 0, 0);
        let deadline = Instant::now() + PATIENCE;
        let mut spare_tiles = MAX_TILES - self.requests.len();
        for batch in self.requests.chunks(BATCH) {
            let drawn: Vec<_> = batch
                .par_iter()
                .map(|request| request.draw(library, side, deadline))
                .collect();
            for (mut strip, lines) in drawn {
                if strip.frames() - 1 > spare_tiles {
                    self.is_full = true;
                    strip
                        .layers
                        .iter_mut()
                        .for_each(|frames| frames.truncate(1));
                }
                spare_tiles -= strip.frames() - 1;
                // Counting the spare ones keeps this within `MAX_TILES`.
                first_tiles.push(tiles as u16);
                tiles += strip.frames();
                area += strip.area();
                strips.push(strip);
                problems.extend(lines);
            }
            while area > MAX_AREA {
                side /= 2;
                strips.iter_mut().for_each(|strip| strip.shrink_to(side));
                area = strips.iter().map(Strip::area).sum();
            }
        }
        if side < MAX_SIDE {
            problems.push(format!(
                "node textures are shown at most {side} pixels across, to fit one atlas"
            ));
        }
        if self.is_full {
            problems.push(format!(
                "nodes have over {MAX_TILES} textures and frames, so some are wrong or still"
            ));
        }
        CollectedTextures {
            atlas: atlas::pack(&strips),
            first_tiles,
            problems,
        }
    }
}

impl Request<'_> {
    fn draw(&self, library: &Library, side: u32, deadline: Instant) -> (Strip, Vec<String>) {
        let mut faults = Vec::new();
        let rendered = match Instant::now() < deadline {
            true => library
                .render(self.texture)
                .map_err(|error| error.to_string()),
            false => Err(format!(
                "the game's textures took over {PATIENCE:?} to draw"
            )),
        };
        let maps = rendered.is_ok().then(|| library.maps(self.texture));
        let maps =
            maps.and_then(|maps| maps.map_err(|error| faults.push(error.to_string())).ok()?);
        let mut colour = rendered
            .map_err(|fault| faults.push(fault))
            .unwrap_or_else(|()| placeholder());
        // This lets opaque and cut-out faces share a draw call.
        if self.opaque {
            colour.pixels_mut().for_each(|pixel| pixel[3] = u8::MAX);
        }

        let (columns, rows, frame_seconds) = grid(self.animation, colour.dimensions());
        if columns * rows > MAX_FRAMES {
            faults.push(format!("only its first {MAX_FRAMES} frames are shown"));
        }
        if (colour.width() / columns).max(colour.height() / rows) > MAX_SIDE {
            faults.push(format!("it is shown at most {MAX_SIDE} pixels across"));
        }
        let (normal, specular) = maps.map_or((None, None), |maps| (maps.normal, maps.specular));
        let cut = |image: Option<RgbaImage>| {
            image
                .map(|image| cut(image, columns, rows))
                .unwrap_or_default()
        };
        let mut strip = Strip {
            layers: [Some(colour), normal, specular].map(cut),
            frame_seconds: frame_seconds.max(0.001),
            wrap: self.wrap,
        };
        strip.shrink_to(side);
        let lines = faults
            .iter()
            .map(|fault| format!("texture {:?}: {fault}", self.texture));
        (strip, lines.collect())
    }
}

/// The columns and rows of frames in an image, and the seconds that each lasts.
fn grid(animation: TileAnimation, (width, height): (u32, u32)) -> (u32, u32, f32) {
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
    (
        columns.clamp(1, width),
        rows.clamp(1, height),
        frame_seconds,
    )
}

fn cut(image: RgbaImage, columns: u32, rows: u32) -> Vec<RgbaImage> {
    if columns * rows == 1 {
        return vec![image];
    }
    let (width, height) = (image.width() / columns, image.height() / rows);
    let frame = |number: u32| {
        let (left, top) = (number % columns * width, number / columns * height);
        RgbaImage::from_fn(width, height, |x, y| image[(left + x, top + y)])
    };
    (0..MAX_FRAMES.min(columns * rows)).map(frame).collect()
}
