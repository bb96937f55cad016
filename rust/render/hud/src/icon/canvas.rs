//! A square of pixels to blend into.

use glam::Vec4;
use overseer_media::{Rgba, RgbaImage};

pub(super) struct Canvas {
    pub side: u32,
    /// sRGB from 0 to 1, multiplied by alpha.
    pixels: Vec<Vec4>,
}

impl Canvas {
    pub fn new(side: u32) -> Self {
        Self {
            side,
            pixels: vec![Vec4::ZERO; (side * side) as usize],
        }
    }

    /// Lays a colour with straight alpha over a pixel.
    pub fn blend(&mut self, x: u32, y: u32, color: Vec4) {
        let pixel = &mut self.pixels[(y * self.side + x) as usize];
        *pixel = color.with_w(1.0) * color.w + *pixel * (1.0 - color.w);
    }

    /// Each square of `factor` by `factor` pixels becomes their mean.
    pub fn shrunk(&self, factor: u32) -> Self {
        let mut small = Self::new(self.side / factor);
        let share = 1.0 / (factor * factor) as f32;
        for (y, row) in (0..).zip(self.pixels.chunks_exact(self.side as usize)) {
            for (x, pixel) in (0..).zip(row) {
                small.pixels[(y / factor * small.side + x / factor) as usize] += *pixel * share;
            }
        }
        small
    }

    pub fn into_image(self) -> RgbaImage {
        RgbaImage::from_fn(self.side, self.side, |x, y| {
            let pixel = self.pixels[(y * self.side + x) as usize];
            let straight = (pixel / pixel.w.max(f32::EPSILON)).with_w(pixel.w);
            Rgba((straight * 255.0 + 0.5).to_array().map(|byte| byte as u8))
        })
    }
}
