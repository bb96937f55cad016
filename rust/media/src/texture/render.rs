//! Runs parsed steps, paying for each before doing it.

use std::sync::Arc;

use image::{Rgba, RgbaImage, imageops};

use super::compose::{self, Blend};
use super::maps::{self, Map};
use super::parse::{Offset, Step};
use super::reshape::{Reshape, scaled};
use super::{MAX_WORK, Size, TextureError, area, check_size, decode};
use crate::Library;

const CRACK_FILE: &str = "crack_anylength.png";

type Rendered<T = RgbaImage> = Result<T, TextureError>;

/// With `map`, the result holds that map in place of colours.
pub(super) fn render(library: &Library, steps: &[Step], map: Option<Map>) -> Rendered {
    Renderer {
        library,
        map,
        work: 0,
    }
    .image(steps)
}

struct Renderer<'a> {
    library: &'a Library,
    map: Option<Map>,
    work: u64,
}

impl Renderer<'_> {
    fn image(&mut self, steps: &[Step]) -> Rendered {
        let mut base = None;
        for step in steps {
            base = Some(self.step(base, step)?);
        }
        base.ok_or(TextureError::Empty)
    }

    fn step(&mut self, base: Option<RgbaImage>, step: &Step) -> Rendered {
        match step {
            Step::File(name) => {
                let top = self.layer(name)?;
                self.stretch_over(base, top)
            }
            Step::Png(bytes) => {
                let top = self.plain(decode("[png", bytes)?);
                self.pay(top.dimensions())?;
                self.stretch_over(base, top)
            }
            // Unlike a file, a group is never scaled to match what is under it.
            Step::Group(steps) => {
                let top = self.image(steps)?;
                self.place(base, top, (0, 0))
            }
            Step::Fill(size, offset, color) => {
                let (width, height) = self.pay(*size)?;
                let top = self.plain(RgbaImage::from_pixel(width, height, *color));
                self.place(base, top, *offset)
            }
            Step::Cube([top, left, right]) => {
                let faces = [self.image(top)?, self.image(left)?, self.image(right)?];
                let side = compose::cube_side(&faces);
                self.pay((side, side))?;
                self.place(base, self.plain(compose::cube(faces, side)), (0, 0))
            }
            Step::Combine(size, parts) => {
                let mut base = self.or_blank(base, *size)?;
                for (offset, steps) in parts.iter().filter(|(_, steps)| !steps.is_empty()) {
                    let top = self.image(steps)?;
                    base = self.place(Some(base), top, *offset)?;
                }
                Ok(base)
            }
            Step::LowPart(percent, steps) => {
                let top = self.image(steps)?;
                let base = self.or_blank(base, top.dimensions())?;
                let from = top.height() * (100 - percent) / 100;
                let low = imageops::crop_imm(&top, 0, from, top.width(), top.height() - from);
                self.place(Some(base), low.to_image(), (0, from as i32))
            }
            Step::Crack(crack) => {
                let mut base = self.change(base)?;
                crack.draw(&mut base, &self.layer(CRACK_FILE)?);
                Ok(base)
            }
            Step::Blend(blend, steps) => {
                let (base, top) = (base.ok_or(TextureError::NoBase)?, self.image(steps)?);
                self.blend(base, top, *blend)
            }
            Step::Filter(filter) => {
                let mut base = self.change(base)?;
                self.pay((base.width(), base.height() * (filter.passes() - 1)))?;
                for pixel in base.pixels_mut() {
                    *pixel = self.recolor(*pixel, filter.apply(*pixel));
                }
                Ok(base)
            }
            Step::Reshape(reshape) => {
                if let Reshape::Resize(size) = reshape {
                    self.pay(*size)?;
                }
                let mut image = reshape.apply(self.change(base)?);
                if let (Reshape::Orient(orientation), Some(Map::Normal)) = (reshape, self.map) {
                    image
                        .pixels_mut()
                        .for_each(|pixel| orientation.turn_normal(pixel));
                }
                Ok(image)
            }
        }
    }

    fn pay(&mut self, size: Size) -> Rendered<Size> {
        self.work += area(size);
        if self.work > MAX_WORK {
            Err(TextureError::TooMuchWork)
        } else {
            Ok(size)
        }
    }

    /// A cached file costs the same as a new one, so that no result depends on the cache.
    fn file(&mut self, name: &str) -> Rendered<Arc<RgbaImage>> {
        let file = self.library.image(name)?;
        self.pay(file.dimensions())?;
        Ok(file)
    }

    /// A file's colours, or its map.
    fn layer(&mut self, name: &str) -> Rendered {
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

    /// Pays for one pass over the base.
    fn change(&mut self, base: Option<RgbaImage>) -> Rendered {
        let base = base.ok_or(TextureError::NoBase)?;
        self.pay(base.dimensions())?;
        Ok(base)
    }

    fn or_blank(&mut self, base: Option<RgbaImage>, size: Size) -> Rendered {
        match base {
            Some(base) => Ok(base),
            None => self
                .pay(check_size(size)?)
                .map(|(width, height)| RgbaImage::new(width, height)),
        }
    }

    fn place(&mut self, base: Option<RgbaImage>, top: RgbaImage, offset: Offset) -> Rendered {
        let Some(mut base) = base else { return Ok(top) };
        self.pay(top.dimensions())?;
        compose::place(&mut base, &top, offset);
        Ok(base)
    }

    fn stretch_over(&mut self, base: Option<RgbaImage>, top: RgbaImage) -> Rendered {
        match base {
            Some(base) => self.blend(base, top, Blend::Over),
            None => Ok(top),
        }
    }

    /// The image with fewer pixels is stretched to the size of the other; a tie goes to the base.
    fn blend(&mut self, base: RgbaImage, top: RgbaImage, blend: Blend) -> Rendered {
        let size = std::cmp::max_by_key(top.dimensions(), base.dimensions(), |&size| area(size));
        self.pay(size)?;
        let (mut base, top) = (scaled(base, size), scaled(top, size));
        for (below, above) in base.pixels_mut().zip(top.pixels()) {
            *below = match blend {
                Blend::Over => blend.apply(*below, *above),
                _ => self.recolor(*below, blend.apply(*below, *above)),
            };
        }
        Ok(base)
    }
}
