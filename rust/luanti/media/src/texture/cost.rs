//! Follows parsed steps with sizes alone, so that a string is refused before a pixel is drawn.

use std::collections::HashMap;

use super::compose::cube_side;
use super::maps::Map;
use super::parse::Step;
use super::render::CRACK_FILE;
use super::reshape::Reshape;
use super::{MAX_WORK, Size, TextureError, area, check_size, decode, larger};
use crate::Library;

type Costed<T = Size> = Result<T, TextureError>;

/// The size of each file that was paid for.
pub(super) type Files = HashMap<String, Size>;

/// Fails as drawing would, unless the fault is in a file's pixels.
pub(super) fn check(library: &Library, steps: &[Step], map: Option<Map>) -> Costed<Files> {
    let mut bill = Cost {
        library,
        map,
        files: Files::new(),
        work: 0,
    };
    bill.image(steps)?;
    Ok(bill.files)
}

struct Cost<'a> {
    library: &'a Library,
    map: Option<Map>,
    files: Files,
    work: u64,
}

impl Cost<'_> {
    fn image(&mut self, steps: &[Step]) -> Costed {
        let mut base = None;
        for step in steps {
            base = Some(self.step(base, step)?);
        }
        base.ok_or(TextureError::Empty)
    }

    fn step(&mut self, base: Option<Size>, step: &Step) -> Costed {
        match step {
            Step::File(name) => {
                let top = self.layer(name)?;
                self.stretch_over(base, top)
            }
            Step::Png(bytes) => {
                let top = self.pay(decode::size("[png", bytes)?)?;
                self.stretch_over(base, top)
            }
            Step::Group(steps) => {
                let top = self.image(steps)?;
                self.place(base, top)
            }
            Step::Fill(size, ..) => {
                let top = self.pay(*size)?;
                self.place(base, top)
            }
            Step::Cube([top, left, right]) => {
                let side = cube_side([self.image(top)?, self.image(left)?, self.image(right)?]);
                let top = self.pay((side, side))?;
                self.place(base, top)
            }
            Step::Combine(size, parts) => {
                let base = self.or_blank(base, *size)?;
                for (_, steps) in parts.iter().filter(|(_, steps)| !steps.is_empty()) {
                    let top = self.image(steps)?;
                    self.pay(top)?;
                }
                Ok(base)
            }
            Step::LowPart(percent, steps) => {
                let (width, height) = self.image(steps)?;
                self.pay((width, height - height * (100 - percent) / 100))?;
                self.or_blank(base, (width, height))
            }
            Step::Crack(_) => {
                let base = self.change(base)?;
                self.layer(CRACK_FILE)?;
                Ok(base)
            }
            Step::Blend(_, steps) => {
                let (base, top) = (base.ok_or(TextureError::NoBase)?, self.image(steps)?);
                self.pay(larger(base, top))
            }
            Step::Filter(filter) => {
                let (width, height) = self.change(base)?;
                self.pay((width, height * (filter.passes() - 1)))?;
                Ok((width, height))
            }
            Step::Reshape(reshape) => {
                if let Reshape::Resize(size) = reshape {
                    self.pay(*size)?;
                }
                Ok(reshape.size(self.change(base)?))
            }
        }
    }

    fn pay(&mut self, size: Size) -> Costed {
        self.work += area(size);
        if self.work > MAX_WORK {
            Err(TextureError::TooMuchWork)
        } else {
            Ok(size)
        }
    }

    /// A cached file costs the same as a new one, so that no result depends on the cache.
    fn file(&mut self, name: &str) -> Costed {
        if let Some(&size) = self.files.get(name) {
            return self.pay(size);
        }
        let size = self.library.image_size(name)?;
        self.files.insert(name.to_owned(), size);
        self.pay(size)
    }

    fn layer(&mut self, name: &str) -> Costed {
        let size = self.file(name)?;
        if let Some((file, _)) = self.map.and_then(|map| map.find(self.library, name)) {
            self.file(&file)?;
        }
        Ok(size)
    }

    /// Pays for one pass over the base.
    fn change(&mut self, base: Option<Size>) -> Costed {
        self.pay(base.ok_or(TextureError::NoBase)?)
    }

    fn or_blank(&mut self, base: Option<Size>, size: Size) -> Costed {
        base.map_or_else(|| self.pay(check_size(size)?), Ok)
    }

    fn place(&mut self, base: Option<Size>, top: Size) -> Costed {
        base.map_or(Ok(top), |base| self.pay(top).and(Ok(base)))
    }

    fn stretch_over(&mut self, base: Option<Size>, top: Size) -> Costed {
        base.map_or(Ok(top), |base| self.pay(larger(base, top)))
    }
}
