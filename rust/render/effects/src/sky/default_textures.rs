//! The sun and moon of a server that brings no textures for them.

use image::{Rgba, RgbaImage};

/// The plain sun. Its rim is red, for the shader to whiten.
pub fn plain_sun() -> RgbaImage {
    RgbaImage::from_fn(34, 34, |x, y| {
        Rgba(match ring(x, y, 17) {
            0..7 => [255; 4],
            7..10 => [255, 0, 0, 255],
            10..12 => [255, 0, 0, 49],
            _ => [255, 0, 0, 13],
        })
    })
}

/// The plain moon, shaded along two edges.
pub fn plain_moon() -> RgbaImage {
    RgbaImage::from_fn(38, 38, |x, y| {
        Rgba(match ring(x, y, 19) {
            0..10 if x.min(y) >= 13 => [217, 223, 230, 255],
            0..10 => [128, 145, 166, 255],
            10..13 => [128, 145, 166, 49],
            _ => [128, 145, 166, 13],
        })
    })
}

/// Which square ring around the centre a pixel is on.
fn ring(x: u32, y: u32, half: u32) -> u32 {
    let from_centre = |at: u32| (2 * at + 1).abs_diff(2 * half) / 2;
    from_centre(x).max(from_centre(y))
}
