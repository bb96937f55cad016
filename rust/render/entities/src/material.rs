//! The material of one surface.

use glam::UVec2;
use overseer_media::{Library, RgbaImage, placeholder};
use overseer_world::TileAnimation;

const WHITE: [u8; 3] = [255; 3];
const PALETTE_SIZE: u32 = 256;

/// A texture string, and how its image is cut into frames.
#[derive(Debug, Clone, PartialEq, Eq, Hash, Default)]
pub struct AnimatedTexture {
    /// With its modifiers.
    pub texture: String,
    cut: FrameLayout,
}

/// A [`TileAnimation`] that can be a key: its times are in milliseconds.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash, Default)]
enum FrameLayout {
    #[default]
    Still,
    Vertical([u16; 2], u32),
    Sheet([u8; 2], u32),
}

/// The frames of an image. They run along each row first.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Frames {
    /// One frame's pixels.
    pub size: UVec2,
    /// The columns and rows.
    pub grid: UVec2,
    /// How long one lasts.
    pub seconds: f32,
}

/// A colour that multiplies a texture.
#[derive(Debug, Clone, PartialEq, Eq, Hash)]
pub enum Tint {
    /// In sRGB.
    Colour([u8; 3]),
    /// A palette's texture string, and a place in it stretched to 256 entries.
    Palette(String, u8),
}

/// Everything that decides a surface's material.
#[derive(Debug, Clone, PartialEq, Eq, Hash)]
pub struct MaterialKey {
    /// Its texture.
    pub picture: AnimatedTexture,
    /// Its colour.
    pub tint: Tint,
    /// Whether it is translucent. Otherwise a texel is there or not.
    pub blended: bool,
    /// Whether it shows from behind.
    pub two_sided: bool,
    /// Whether its sides are lit by their direction.
    pub shaded: bool,
}

/// A [`MaterialKey`]'s pixels.
#[derive(Debug)]
pub struct MaterialImages {
    /// All its frames.
    pub image: RgbaImage,
    /// How they play.
    pub frames: Frames,
    /// In sRGB.
    pub tint: [u8; 3],
    /// Why something stands in for the texture or the palette.
    pub problem: Option<String>,
}

impl AnimatedTexture {
    /// A texture string, cut as an animation says.
    pub fn new(texture: impl Into<String>, animation: TileAnimation) -> Self {
        let millis = |seconds: f32| (seconds * 1000.0) as u32;
        let cut = match animation {
            TileAnimation::None => FrameLayout::Still,
            TileAnimation::Vertical {
                aspect_w,
                aspect_h,
                length,
            } => FrameLayout::Vertical([aspect_w, aspect_h], millis(length)),
            TileAnimation::Sheet {
                frames_w,
                frames_h,
                frame_length,
            } => FrameLayout::Sheet([frames_w, frames_h], millis(frame_length)),
        };
        Self {
            texture: texture.into(),
            cut,
        }
    }

    pub(crate) fn frames(&self, image: &RgbaImage) -> Frames {
        let whole = UVec2::from(image.dimensions());
        let (size, millis) = match self.cut {
            FrameLayout::Still => (whole, 0),
            FrameLayout::Vertical([width, height], millis) => {
                let height = whole.x * u32::from(height) / u32::from(width.max(1));
                let height = height.clamp(1, whole.y);
                (whole.with_y(height), millis / (whole.y / height))
            }
            FrameLayout::Sheet(grid, millis) => {
                let grid = UVec2::from(grid.map(u32::from)).clamp(UVec2::ONE, whole);
                (whole / grid, millis)
            }
        };
        Frames {
            size,
            grid: whole / size,
            seconds: millis.max(1) as f32 / 1000.0,
        }
    }
}

impl MaterialKey {
    /// Untinted, cut out, shaded and seen from the front.
    pub fn plain(texture: impl Into<String>) -> Self {
        Self {
            picture: AnimatedTexture::new(texture, TileAnimation::None),
            tint: Tint::Colour(WHITE),
            blended: false,
            two_sided: false,
            shaded: true,
        }
    }
}

impl MaterialImages {
    /// Slow: it decodes and composes images.
    pub fn mix(material_key: &MaterialKey, library: &Library) -> Self {
        let render = |texture: &str| {
            let image = library.render(texture);
            image.map_err(|error| format!("texture {texture:?}: {error}"))
        };
        let image = match render(&material_key.picture.texture) {
            Ok(image) => image,
            Err(problem) => return Self::placeholder(Some(problem)),
        };
        let tint = match &material_key.tint {
            Tint::Colour(colour) => Ok(*colour),
            Tint::Palette(name, index) => render(name).map(|palette| entry(&palette, *index)),
        };
        Self {
            frames: material_key.picture.frames(&image),
            image,
            tint: *tint.as_ref().unwrap_or(&WHITE),
            problem: tint.err(),
        }
    }

    /// The chequer that stands for whatever could not be drawn.
    pub fn placeholder(problem: Option<String>) -> Self {
        let image = placeholder();
        Self {
            frames: AnimatedTexture::default().frames(&image),
            image,
            tint: WHITE,
            problem,
        }
    }
}

fn entry(palette: &RgbaImage, index: u8) -> [u8; 3] {
    let pixels = (palette.width() * palette.height()).clamp(1, PALETTE_SIZE);
    let place = u32::from(index) / (PALETTE_SIZE / pixels);
    let pixel = palette.pixels().nth(place as usize);
    pixel.map_or(WHITE, |pixel| [pixel[0], pixel[1], pixel[2]])
}
