//! Draws parsed steps, once `cost` has allowed them.

use std::sync::Arc;

use image::{Rgba, RgbaImage, imageops};

use super::compose::{self, Blend};
use super::cost::{self, Files};
use super::maps::{self, Map};
use super::parse::{Offset, Step};
use super::reshape::{Reshape, scaled};
use super::{TextureError, decode, larger};
use crate::Library;

pub(super) const CRACK_FILE: &str = "crack_anylength.png";

type Rendered<T = RgbaImage> = Result<T, TextureError>;

/// With `map`, the result holds that map in place of colours.
pub(super) fn render(library: &Library, steps: &[Step], map: Option<Map>) -> Rendered {
    Renderer {
        library,
        map,
        files: cost::check(library, steps, map)?,
    }
    .image(steps)
}

struct Renderer<'a> {
    library: &'a Library,
    map: Option<Map>,
    files: Files,
}

impl Renderer<'_> {
    fn image(&self, steps: &[Step]) -> Rendered {
        let mut base = None;
        for step in steps {
            base = Some(self.step(base, step)?);
        }
        base.ok_or(TextureError::Empty)
    }

    fn step(&self, base: Option<RgbaImage>, step: &Step) -> Rendered {
        match step {
            Step::File(name) => Ok(self.stretch_over(base, self.layer(name)?)),
            Step::Png(bytes) => Ok(self.stretch_over(base, self.plain(decode("[png", bytes)?))),
            // Unlike a file, a group is never scaled to match what is under it.
            Step::Group(steps) => Ok(place(base, self.image(steps)?, (0, 0))),
            Step::Fill((width, height), offset, color) => {
                let top = self.plain(RgbaImage::from_pixel(*width, *height, *color));
                Ok(place(base, top, *offset))
            }
            Step::Cube([top, left, right]) => {
                let faces = [self.image(top)?, self.image(left)?, self.image(right)?];
                Ok(place(base, self.plain(compose::cube(faces)), (0, 0)))
            }
            Step::Combine((width, height), parts) => {
                let mut base = base.unwrap_or_else(|| RgbaImage::new(*width, *height));
                for (offset, steps) in parts.iter().filter(|(_, steps)| !steps.is_empty()) {
                    compose::place(&mut base, &self.image(steps)?, *offset);
                }
                Ok(base)
            }
            Step::LowPart(percent, steps) => {
                let top = self.image(steps)?;
                let mut base = base.unwrap_or_else(|| RgbaImage::new(top.width(), top.height()));
                let from = top.height() * (100 - percent) / 100;
                let low = imageops::crop_imm(&top, 0, from, top.width(), top.height() - from);
                compose::place(&mut base, &low.to_image(), (0, from as i32));
                Ok(base)
            }
            Step::Crack(crack) => {
                let mut base = base.ok_or(TextureError::NoBase)?;
                crack.draw(&mut base, &self.layer(CRACK_FILE)?);
                Ok(base)
            }
            Step::Blend(blend, steps) => Ok(self.blend(
                base.ok_or(TextureError::NoBase)?,
                self.image(steps)?,
                *blend,
            )),
            Step::Filter(filter) => {
                let mut base = base.ok_or(TextureError::NoBase)?;
                for pixel in base.pixels_mut() {
                    *pixel = self.recolor(*pixel, filter.apply(*pixel));
                }
                Ok(base)
            }
            Step::Reshape(reshape) => {
                let mut image = reshape.apply(base.ok_or(TextureError::NoBase)?);
                if let (Reshape::Orient(orientation), Some(Map::Normal)) = (reshape, self.map) {
                    image
                        .pixels_mut()
                        .for_each(|pixel| orientation.turn_normal(pixel));
                }
                Ok(image)
            }
        }
    }

    /// A server could swap a small file for a huge one after the string has been costed.
    fn file(&self, name: &str) -> Rendered<Arc<RgbaImage>> {
        let file = self.library.image(name)?;
        match self.files.get(name) == Some(&file.dimensions()) {
            true => Ok(file),
            false => Err(decode::failed(name, "its size changed while it was in use")),
        }
    }

    /// A file's colours, or its map.
    fn layer(&self, name: &str) -> Rendered {
        let image = Arc::unwrap_or_clone(self.file(name)?);
        let mut image = self.plain(image);
        if let Some((file, convert)) = self.map.and_then(|map| map.find(self.library, name)) {
            maps::transfer(&mut image, Arc::unwrap_or_clone(self.file(&file)?), convert);
        }
        Ok(image)
    }

    /// What to draw for colours that have no map.
    fn plain(&self, mut image: RgbaImage) -> RgbaImage {
        if let Some(map) = self.map {
            map.flatten(&mut image);
        }
        image
    }

    /// A change of colour leaves a map as it is, apart from what it covers.
    fn recolor(&self, old: Rgba<u8>, new: Rgba<u8>) -> Rgba<u8> {
        match self.map {
            Some(_) => Rgba([old[0], old[1], old[2], new[3]]),
            None => new,
        }
    }

    fn stretch_over(&self, base: Option<RgbaImage>, top: RgbaImage) -> RgbaImage {
        match base {
            Some(base) => self.blend(base, top, Blend::Over),
            None => top,
        }
    }

    /// The image with fewer pixels is stretched to the size of the other.
    fn blend(&self, base: RgbaImage, top: RgbaImage, blend: Blend) -> RgbaImage {
        let size = larger(base.dimensions(), top.dimensions());
        let (mut base, top) = (scaled(base, size), scaled(top, size));
        for (below, above) in base.pixels_mut().zip(top.pixels()) {
            *below = match blend {
                Blend::Over => blend.apply(*below, *above),
                _ => self.recolor(*below, blend.apply(*below, *above)),
            };
        }
        base
    }
}

fn place(base: Option<RgbaImage>, top: RgbaImage, offset: Offset) -> RgbaImage {
    let Some(mut base) = base else { return top };
    compose::place(&mut base, &top, offset);
    base
}
