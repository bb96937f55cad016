//! The files that the showroom leaves for review.

use std::fmt::Write;
use std::path::{Path, PathBuf};

use anyhow::Result;
use image::RgbImage;
use image::imageops::{self, FilterType};

use super::{Exhibit, picture};
use crate::files;

/// The sheet of the cells that differ most: pairs across and down, and each one's side in pixels.
const SHEET: (u32, u32) = (5, 8);
const SIDE: u32 = 150;
const GAP: u32 = 10;

pub struct Report {
    out: PathBuf,
    compared: Vec<Compared>,
}

struct Compared {
    difference: f32,
    line: String,
    pair: RgbImage,
}

impl Report {
    pub fn new(out: &Path) -> Self {
        Self {
            out: out.to_owned(),
            compared: Vec::new(),
        }
    }

    /// Saves an exhibit's picture and its legend. Returns the picture's path.
    pub fn add(
        &mut self,
        exhibit: &Exhibit,
        ours: &RgbImage,
        stock: Option<&RgbImage>,
    ) -> Result<PathBuf> {
        let path = self.out.join(&exhibit.name).with_extension("png");
        match stock {
            Some(stock) => picture::save(&picture::join(ours, stock)?, &path)?,
            None => picture::save(ours, &path)?,
        }
        if exhibit.cells.is_empty() {
            return Ok(path);
        }
        let mut legend = String::new();
        for cell in &exhibit.cells {
            let [left, top, right, bottom] = cell.square;
            let x = (left + right) / 2.0 * f64::from(ours.width());
            let y = (top + bottom) / 2.0 * f64::from(ours.height());
            writeln!(legend, "{}, at {x:.0},{y:.0}: {}", cell.place, cell.name)?;
        }
        if let Some(stock) = stock {
            let first = self.compared.len();
            self.compare(exhibit, [ours, stock])?;
            legend += "\nMost different first:\n";
            legend += &rank(&mut self.compared[first..]);
        }
        files::replace(&path.with_extension("txt"), legend)?;
        Ok(path)
    }

    fn compare(&mut self, exhibit: &Exhibit, pictures: [&RgbImage; 2]) -> Result<()> {
        let cells = exhibit.cells.iter();
        let cuts: Vec<_> = cells
            .map(|cell| pictures.map(|whole| picture::cut(whole, cell.square)))
            .collect();
        let patches: Vec<_> = cuts
            .iter()
            .map(|pair| pair.each_ref().map(picture::patches))
            .collect();
        let differences = picture::differences(&patches);
        for ((cell, [ours, stock]), difference) in exhibit.cells.iter().zip(&cuts).zip(differences)
        {
            self.compared.push(Compared {
                difference,
                line: format!("{} ({}, {})", cell.name, exhibit.name, cell.place),
                pair: picture::join(ours, stock)?,
            });
        }
        Ok(())
    }

    /// Saves what concerns the whole run. Returns a summary.
    pub fn finish(mut self, problems: &str, log: &str) -> Result<String> {
        files::replace(&self.out.join("problems.txt"), problems)?;
        files::replace(&self.out.join("ours.log"), log)?;
        let mut summary = String::new();
        if !self.compared.is_empty() {
            files::replace(&self.out.join("ranking.txt"), rank(&mut self.compared))?;
            picture::save(&self.sheet(), &self.out.join("ranking.png"))?;
            summary += "ranking.txt and ranking.png show what differs most.\n";
        }
        let count = problems.lines().count();
        write!(summary, "problems.txt has {count} lines.")?;
        Ok(summary)
    }

    fn sheet(&self) -> RgbImage {
        let (across, down) = (2 * SIDE + GAP, SIDE + GAP);
        let mut sheet = RgbImage::new(SHEET.0 * across, SHEET.1 * down);
        for (index, cell) in (0..SHEET.0 * SHEET.1).zip(&self.compared) {
            let pair = imageops::resize(&cell.pair, 2 * SIDE, SIDE, FilterType::Nearest);
            let (x, y) = (index % SHEET.0 * across, index / SHEET.0 * down);
            imageops::replace(&mut sheet, &pair, x.into(), y.into());
        }
        sheet
    }
}

/// Sorts the cells, most different first, and lists them.
fn rank(cells: &mut [Compared]) -> String {
    cells.sort_by(|a, b| b.difference.total_cmp(&a.difference));
    let line = |(place, cell): (usize, &Compared)| {
        format!("{place:4} {:5.1} {}\n", cell.difference, cell.line)
    };
    (1..).zip(cells.iter()).map(line).collect()
}
