//! Cutting, comparing and joining pictures.

use std::fs::File;
use std::io::BufWriter;
use std::path::Path;

use anyhow::{Context, Result};
use image::codecs::png::{CompressionType, FilterType, PngEncoder};
use image::{RgbImage, imageops};

/// Cells are compared as this many patches each way, so that texture filtering counts for little.
const PATCHES: u32 = 16;

/// From an X server's blue, green, red and padding.
pub fn from_screen(width: u32, height: u32, pixels: &[u8]) -> Result<RgbImage> {
    let mut bytes = Vec::with_capacity(pixels.len());
    for pixel in pixels.chunks_exact(4) {
        bytes.extend_from_slice(&[pixel[2], pixel[1], pixel[0]]);
    }
    RgbImage::from_raw(width, height, bytes).context("the screen is too small")
}

/// The part inside a square given in fractions: left, top, right and bottom.
pub fn cut(picture: &RgbImage, square: [f64; 4]) -> RgbImage {
    let sizes = [picture.width(), picture.height()];
    let [left, top, right, bottom] =
        [0, 1, 2, 3].map(|side| (square[side] * f64::from(sizes[side % 2])) as u32);
    imageops::crop_imm(picture, left, top, right - left, bottom - top).to_image()
}

/// The mean colours of a cell's patches, channel by channel.
pub fn patches(cell: &RgbImage) -> Vec<f32> {
    let small = imageops::thumbnail(cell, PATCHES, PATCHES);
    small.iter().map(|&value| f32::from(value)).collect()
}

/// For each pair of cells, the root mean square difference in levels of 255, after giving our page
/// the stock page's brightness in each channel.
pub fn differences(cells: &[[Vec<f32>; 2]]) -> Vec<f32> {
    let total = |side: usize, channel: usize| -> f32 {
        let of_cell = |cell: &[Vec<f32>; 2]| cell[side][channel..].iter().step_by(3).sum::<f32>();
        cells.iter().map(of_cell).sum::<f32>().max(1.0)
    };
    let gains = [0, 1, 2].map(|channel| total(1, channel) / total(0, channel));
    let difference = |[ours, stock]: &[Vec<f32>; 2]| {
        let pairs = ours.iter().zip(stock).zip(gains.iter().cycle());
        let squares = pairs.map(|((ours, stock), gain)| (ours * gain - stock).powi(2));
        (squares.sum::<f32>() / ours.len() as f32).sqrt()
    };
    cells.iter().map(difference).collect()
}

/// Two pictures of one size, side by side.
pub fn join(left: &RgbImage, right: &RgbImage) -> Result<RgbImage> {
    let row = left.width() as usize * 3;
    let rows = left.chunks(row).zip(right.chunks(row));
    let halves: Vec<_> = rows.flat_map(<[_; 2]>::from).collect();
    RgbImage::from_raw(left.width() * 2, left.height(), halves.concat())
        .context("the pictures differ in size")
}

pub fn save(picture: &RgbImage, path: &Path) -> Result<()> {
    let write = || -> Result<()> {
        let file = BufWriter::new(File::create(path)?);
        let encoder = PngEncoder::new_with_quality(file, CompressionType::Fast, FilterType::Up);
        Ok(picture.write_with_encoder(encoder)?)
    };
    write().with_context(|| format!("cannot write {}", path.display()))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn brightness_is_forgiven_and_a_wrong_cell_is_not() {
        let cell = |level: f32| vec![level; 12];
        let dimmer = [[cell(50.0), cell(100.0)], [cell(20.0), cell(40.0)]];
        assert_eq!(differences(&dimmer), [0.0, 0.0]);
        let mirrored = [[90.0; 3], [10.0; 3]].concat();
        let stock = [[10.0; 3], [90.0; 3]].concat();
        let page = [[cell(70.0), cell(70.0)], [mirrored, stock]];
        assert_eq!(differences(&page), [0.0, 80.0]);
    }

    #[test]
    fn screens_are_read_cut_and_joined_in_order() {
        let screen = from_screen(2, 1, &[1, 2, 3, 0, 4, 5, 6, 0]).unwrap();
        let halves = [[0.5, 0.0, 1.0, 1.0], [0.0, 0.0, 0.5, 1.0]].map(|half| cut(&screen, half));
        let swapped = join(&halves[0], &halves[1]).unwrap();
        assert_eq!(swapped.into_raw(), [6, 5, 4, 3, 2, 1]);
    }
}
