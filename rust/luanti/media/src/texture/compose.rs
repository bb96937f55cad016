//! Drawing one image on another.

use std::array;

use glam::{Affine2, Vec2};
use image::{Rgba, RgbaImage};

use super::Size;
use super::parse::Offset;
use super::reshape::{samples, scaled};

/// How a pixel on top changes the one below.
#[derive(Clone, Copy)]
pub(super) enum Blend {
    Over,
    Mask,
    Overlay,
    HardLight,
}

impl Blend {
    pub fn apply(self, below: Rgba<u8>, above: Rgba<u8>) -> Rgba<u8> {
        match self {
            Self::Over => over(below, above),
            Self::Mask => Rgba(array::from_fn(|channel| below[channel] & above[channel])),
            Self::Overlay => overlay(below, above),
            Self::HardLight => overlay(above, below),
        }
    }
}

/// Luanti's `^`. It is not true alpha blending when both pixels are translucent, and games have
/// been drawn to suit it.
fn over(below: Rgba<u8>, above: Rgba<u8>) -> Rgba<u8> {
    match (u32::from(below[3]), u32::from(above[3])) {
        (_, 0) => below,
        (0, _) | (_, 255) => above,
        (under, cover) => {
            let mix = |channel: usize| {
                (u32::from(below[channel]) * (255 - cover) + u32::from(above[channel]) * cover)
                    / 255
            };
            let alpha = under + (255 - under) * cover * cover / (255 * 255);
            Rgba([mix(0), mix(1), mix(2), alpha].map(|value| value as u8))
        }
    }
}

/// Multiplies where `lead` is dark, and screens where it is light.
fn overlay(lead: Rgba<u8>, other: Rgba<u8>) -> Rgba<u8> {
    let mix = |channel: usize| {
        let (a, b) = (u32::from(lead[channel]), u32::from(other[channel]));
        let value = if a < 128 {
            2 * a * b
        } else {
            255 * 255 - 2 * (255 - a) * (255 - b)
        };
        (value / 255) as u8
    };
    Rgba([mix(0), mix(1), mix(2), lead[3]])
}

/// Draws `top` at its own size, dropping whatever falls outside `base`.
pub(super) fn place(base: &mut RgbaImage, top: &RgbaImage, (left, upper): Offset) {
    // The part of `top` that is inside, along one axis.
    let inside = |offset: i32, length: u32, room: u32| {
        let from_top = |at: i64| (at - i64::from(offset)).clamp(0, length.into()) as usize;
        from_top(0)..from_top(room.into())
    };
    let columns = inside(left, top.width(), base.width());
    let rows = inside(upper, top.height(), base.height());
    for (x, y) in rows.flat_map(|y| columns.clone().map(move |x| (x as i32, y as i32))) {
        let below = base.get_pixel_mut((x + left) as u32, (y + upper) as u32);
        *below = over(*below, top[(x as u32, y as u32)]);
    }
}

pub(super) struct Crack {
    /// Copies along each side of a frame.
    pub grid: u32,
    /// Animation frames in the base.
    pub frames: u32,
    /// `None` draws nothing.
    pub stage: Option<u32>,
    pub only_opaque: bool,
}

impl Crack {
    /// `strip` holds the square stages from top to bottom.
    pub fn draw(&self, base: &mut RgbaImage, strip: &RgbaImage) {
        let Some(stage) = self.stage else { return };
        let side = strip.width().min(strip.height());
        let first_row = stage.min(strip.height() / side - 1) * side;
        let (width, height) = (base.width(), (base.height() / self.frames).max(1));
        let tile = (width / self.grid, height / self.grid);
        if tile.0 == 0 || tile.1 == 0 {
            return;
        }
        let (columns, rows) = (samples(side, tile.0), samples(side, tile.1));
        for (x, y, below) in base.enumerate_pixels_mut() {
            // What is left over after whole frames and whole copies stays as it is.
            let covered = x < tile.0 * self.grid
                && y % height < tile.1 * self.grid
                && y / height < self.frames;
            if covered && (!self.only_opaque || below[3] == 255) {
                let (column, row) = (
                    columns[(x % tile.0) as usize],
                    rows[(y % height % tile.1) as usize],
                );
                let above = strip.get_pixel(column as u32, first_row + row as u32);
                *below = over(*below, *above);
            }
        }
    }
}

/// The side of the picture that [`cube`] draws for faces of these sizes.
pub(super) fn cube_side(faces: [Size; 3]) -> u32 {
    let longest = faces
        .iter()
        .map(|&(width, height)| width.max(height))
        .fold(4, u32::max);
    9 * longest.next_power_of_two().min(64)
}

/// A cube seen from above one corner, given its top, left and right faces.
pub(super) fn cube(faces: [RgbaImage; 3]) -> RgbaImage {
    let side = cube_side(faces.each_ref().map(RgbaImage::dimensions));
    let faces = faces.map(|face| scaled(face, (side / 9, side / 9)));
    // Each face's two edges and first corner, in ninths of the picture, and its light out of 256.
    let layout = [
        ([4.0, 2.0, -4.0, 2.0, 4.5, 0.0], 256),
        ([4.0, 2.0, 0.0, 5.0, 0.5, 2.0], 214),
        ([4.0, -2.0, 0.0, 5.0, 4.5, 4.0], 171),
    ]
    .map(|(frame, light)| (Affine2::from_cols_array(&frame).inverse(), light));
    RgbaImage::from_fn(side, side, |x, y| {
        let point = Vec2::new(x as f32 + 0.5, y as f32 + 1.0) * 9.0 / side as f32;
        let hit = faces
            .iter()
            .zip(&layout)
            .find_map(|(face, (to_face, shade))| {
                let size = Vec2::new(face.width() as f32, face.height() as f32);
                let at = Some(to_face.transform_point2(point) * size)
                    .filter(|at| at.min_element() >= 0.0)?;
                let &Rgba([red, green, blue, alpha]) =
                    face.get_pixel_checked(at.x as u32, at.y as u32)?;
                let [red, green, blue] =
                    [red, green, blue].map(|value| (u32::from(value) * shade / 256) as u8);
                Some(Rgba([red, green, blue, alpha]))
            });
        hit.unwrap_or(Rgba([0; 4]))
    })
}
