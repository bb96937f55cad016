//! From a texture string to a list of steps. No file is read here.

use base64::Engine;
use image::Rgba;

use super::compose::{Blend, Crack};
use super::filter::Filter;
use super::reshape::{Orientation, Reshape};
use super::{MAX_NESTING, MAX_TEXT_BYTES, Size, TextureError, check_size, parse_color};
use crate::BASE64;

pub(super) type Steps = Vec<Step>;
pub(super) type Offset = (i32, i32);
type Parsed<T> = Result<T, TextureError>;

/// One of the parts between `^` signs.
pub(super) enum Step {
    File(String),
    Png(Vec<u8>),
    Group(Steps),
    Combine(Size, Vec<(Offset, Steps)>),
    Fill(Size, Offset, Rgba<u8>),
    LowPart(u32, Steps),
    Cube([Steps; 3]),
    Crack(Crack),
    Blend(Blend, Steps),
    Filter(Filter),
    Reshape(Reshape),
}

/// Whether `steps` draw a file that passes `test`.
pub(super) fn any_file(steps: &[Step], test: &impl Fn(&str) -> bool) -> bool {
    steps.iter().any(|step| match step {
        Step::File(name) => test(name),
        Step::Group(steps) | Step::LowPart(_, steps) => any_file(steps, test),
        Step::Combine(_, parts) => parts.iter().any(|(_, steps)| any_file(steps, test)),
        _ => false,
    })
}

pub(super) fn parse(text: &str) -> Parsed<Steps> {
    if text.len() > MAX_TEXT_BYTES {
        return Err(TextureError::TooLong);
    }
    steps(text, 0)
}

fn steps(text: &str, depth: usize) -> Parsed<Steps> {
    if depth > MAX_NESTING {
        return Err(TextureError::TooDeep);
    }
    let (mut parts, mut start, mut open) = (Vec::new(), 0, 0usize);
    for (at, byte) in unescaped(text) {
        match byte {
            b'(' => open += 1,
            b')' => open = open.checked_sub(1).ok_or(TextureError::Unbalanced)?,
            b'^' if open == 0 => parts.push(&text[std::mem::replace(&mut start, at + 1)..at]),
            _ => {}
        }
    }
    if open > 0 {
        return Err(TextureError::Unbalanced);
    }
    parts.push(&text[start..]);
    parts
        .into_iter()
        .filter(|part| !part.is_empty())
        .map(|part| step(part, depth))
        .collect()
}

/// Each byte that does not follow a backslash. Luanti does not ask whether that backslash is itself
/// escaped, and mods rely on it.
fn unescaped(text: &str) -> impl Iterator<Item = (usize, u8)> {
    text.bytes()
        .enumerate()
        .filter(move |&(at, _)| at == 0 || text.as_bytes()[at - 1] != b'\\')
}

fn unescape(text: &str) -> String {
    let mut chars = text.chars();
    std::iter::from_fn(|| {
        chars
            .next()
            .and_then(|c| if c == '\\' { chars.next() } else { Some(c) })
    })
    .collect()
}

fn step(text: &str, depth: usize) -> Parsed<Step> {
    if let Some(inner) = text
        .strip_prefix('(')
        .and_then(|rest| rest.strip_suffix(')'))
    {
        return Ok(Step::Group(steps(inner, depth + 1)?));
    }
    let Some(modifier) = text.strip_prefix('[') else {
        return Ok(Step::File(text.to_owned()));
    };
    if let Some(turns) = modifier.strip_prefix("transform") {
        return Ok(Step::Reshape(Reshape::Orient(Orientation::parse(turns))));
    }
    let (name, rest) = modifier.split_once([':', '{']).unwrap_or((modifier, ""));
    // Luanti takes whatever follows these names for part of them.
    let name = [
        "brighten",
        "noalpha",
        "combine",
        "fill",
        "resize",
        "inventorycube",
        "cracko",
        "crack",
    ]
    .into_iter()
    .find(|known| name.starts_with(known))
    .unwrap_or(name);
    Arguments { name, rest, depth }.modifier()
}

/// What is left of one modifier's arguments.
struct Arguments<'a> {
    name: &'a str,
    rest: &'a str,
    depth: usize,
}

impl<'a> Arguments<'a> {
    fn modifier(&mut self) -> Parsed<Step> {
        Ok(match self.name {
            "combine" => self.combine()?,
            "fill" => self.fill()?,
            "png" => Step::Png(
                BASE64
                    .decode(self.rest)
                    .map_err(|_| self.needs("base64 data"))?,
            ),
            "lowpart" => Step::LowPart(self.clamped(0, 100) as u32, self.texture()?),
            "inventorycube" => Step::Cube([self.face()?, self.face()?, self.face()?]),
            "crack" | "cracko" => self.crack()?,
            "mask" => Step::Blend(Blend::Mask, self.texture()?),
            "overlay" => Step::Blend(Blend::Overlay, self.texture()?),
            "hardlight" => Step::Blend(Blend::HardLight, self.texture()?),
            // The stock client's own preparation for smoothing. Some mods name it.
            "applyfiltersformesh" => Step::Reshape(Reshape::Orient(Orientation::parse(""))),
            "resize" => Step::Reshape(Reshape::Resize(self.size()?)),
            "sheet" => self.sheet()?,
            "verticalframe" => {
                let frames = self.clamped(1, i32::MAX);
                // A frame below 0 is the last too.
                let frame = (self.number(b':') as u32).min(frames as u32 - 1);
                Step::Reshape(Reshape::Tile {
                    grid: (1, frames as u32),
                    tile: (0, frame),
                })
            }
            _ => Step::Filter(self.filter()?),
        })
    }

    fn filter(&mut self) -> Parsed<Filter> {
        Ok(match self.name {
            "brighten" => Filter::Brighten,
            "noalpha" => Filter::NoAlpha,
            "makealpha" => {
                Filter::MakeAlpha([self.number(b','), self.number(b','), self.number(b':')])
            }
            "opacity" => Filter::Opacity(self.clamped(0, 255) as u8),
            "invert" => Filter::Invert(['r', 'g', 'b', 'a'].map(|name| self.rest.contains(name))),
            "multiply" => Filter::Multiply(self.color()?),
            "screen" => Filter::Screen(self.color()?),
            "colorize" => self.colorize()?,
            "hsl" => Filter::Hsl {
                hue: self.clamped(-180, 360) as f32,
                saturation: self.percent(0, -100, 1000),
                lightness: self.percent(0, -100, 100),
            },
            "colorizehsl" => Filter::ColorizeHsl {
                hue: self.clamped(-180, 360) as f32,
                saturation: self.percent(50, 0, 100),
                lightness: self.percent(0, -100, 100),
            },
            "contrast" => Filter::contrast(self.clamped(-127, 127), self.optional(0, -127, 127)),
            other => return Err(TextureError::UnknownModifier(other.to_owned())),
        })
    }

    fn combine(&mut self) -> Parsed<Step> {
        // The size is checked when it is used: over another image, it is not.
        let (size, mut parts) = (self.any_size(), Vec::new());
        while !self.rest.is_empty() {
            parts.push(((self.number(b','), self.number(b'=')), self.texture()?));
        }
        Ok(Step::Combine(size, parts))
    }

    fn fill(&mut self) -> Parsed<Step> {
        let size = self.size()?;
        let placed = self.rest.contains(',');
        let offset = if placed {
            (self.number(b','), self.number(b':'))
        } else {
            (0, 0)
        };
        Ok(Step::Fill(size, offset, self.color()?))
    }

    fn crack(&mut self) -> Parsed<Step> {
        let has_grid = self.rest.split_terminator(':').count() > 2;
        Ok(Step::Crack(Crack {
            grid: if has_grid {
                self.clamped(1, 255) as u32
            } else {
                1
            },
            frames: self.clamped(1, i32::MAX) as u32,
            stage: u32::try_from(self.number(b':')).ok(),
            only_opaque: self.name == "cracko",
        }))
    }

    fn sheet(&mut self) -> Parsed<Step> {
        let grid = self.size()?;
        let (x, y) = (self.number(b','), self.number(b':'));
        if !(0..grid.0 as i32).contains(&x) || !(0..grid.1 as i32).contains(&y) {
            return Err(self.needs("a tile inside the sheet"));
        }
        Ok(Step::Reshape(Reshape::Tile {
            grid,
            tile: (x as u32, y as u32),
        }))
    }

    /// As in Luanti, a ratio that is neither plain digits nor `alpha` counts as left out.
    fn colorize(&mut self) -> Parsed<Filter> {
        let (color, ratio) = (self.color()?, self.take(b':'));
        if ratio == "alpha" && color[3] == 255 {
            return Ok(Filter::Paint(color));
        }
        let ratio = ratio
            .parse::<u32>()
            .ok()
            .filter(|_| !ratio.starts_with('+'))
            .map_or(color[3], |ratio| ratio.min(255) as u8);
        Ok(Filter::Colorize(color, ratio))
    }

    fn take(&mut self, separator: u8) -> &'a str {
        let (taken, rest) = match unescaped(self.rest).find(|&(_, byte)| byte == separator) {
            Some((at, _)) => (&self.rest[..at], &self.rest[at + 1..]),
            None => (self.rest, ""),
        };
        self.rest = rest;
        taken
    }

    /// As in Luanti, the digits at the start count and the rest does not: Lua's arithmetic leaves
    /// fractions in many strings. No digits make 0.
    fn number(&mut self, separator: u8) -> i32 {
        let text = self.take(separator).trim_start();
        let digits = text.strip_prefix(['-', '+']).unwrap_or(text).bytes();
        let size = digits
            .take_while(u8::is_ascii_digit)
            .fold(0i32, |sum, digit| {
                sum.saturating_mul(10).saturating_add((digit - b'0').into())
            });
        if text.starts_with('-') { -size } else { size }
    }

    fn clamped(&mut self, min: i32, max: i32) -> i32 {
        self.number(b':').clamp(min, max)
    }

    fn optional(&mut self, default: i32, min: i32, max: i32) -> i32 {
        if self.rest.is_empty() {
            default
        } else {
            self.clamped(min, max)
        }
    }

    fn percent(&mut self, default: i32, min: i32, max: i32) -> f32 {
        self.optional(default, min, max) as f32 / 100.0
    }

    fn size(&mut self) -> Parsed<Size> {
        check_size(self.any_size())
    }

    fn any_size(&mut self) -> Size {
        (
            self.number(b'x').max(0) as u32,
            self.number(b':').max(0) as u32,
        )
    }

    fn color(&mut self) -> Parsed<Rgba<u8>> {
        parse_color(self.take(b':')).ok_or_else(|| self.needs("a colour"))
    }

    fn texture(&mut self) -> Parsed<Steps> {
        steps(&unescape(self.take(b':')), self.depth + 1)
    }

    fn face(&mut self) -> Parsed<Steps> {
        steps(&self.take(b'{').replace('&', "^"), self.depth + 1)
    }

    fn needs(&self, expected: &'static str) -> TextureError {
        TextureError::Argument {
            modifier: self.name.to_owned(),
            expected,
        }
    }
}
