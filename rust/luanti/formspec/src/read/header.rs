//! The elements that give a form its size and its place.

use std::iter::Peekable;

use glam::Vec2;

use super::report;
use crate::syntax::{self, Read, is_yes, split};

/// Each counts only at the start of a form, and only in this order.
const ORDER: [&str; 7] = [
    "formspec_version",
    "size",
    "position",
    "anchor",
    "padding",
    "no_prepend",
    "real_coordinates",
];

pub struct Header {
    pub version: i32,
    pub size: Option<Vec2>,
    pub is_fixed: bool,
    pub position: Vec2,
    pub anchor: Vec2,
    pub padding: Vec2,
    pub has_prepend: bool,
    pub is_real: bool,
}

impl Default for Header {
    fn default() -> Self {
        Self {
            version: 1,
            size: None,
            is_fixed: false,
            position: Vec2::splat(0.5),
            anchor: Vec2::splat(0.5),
            padding: Vec2::splat(0.05),
            has_prepend: true,
            is_real: false,
        }
    }
}

impl Header {
    pub fn read<'a>(
        elements: &mut Peekable<impl Iterator<Item = (&'a str, &'a str)>>,
        problems: &mut Vec<String>,
    ) -> Self {
        let (mut header, mut allowed) = (Self::default(), &ORDER[..]);
        while let Some(&(kind, text)) = elements.peek() {
            let name = if kind == "invsize" { "size" } else { kind };
            let Some(step) = allowed.iter().position(|other| *other == name) else {
                break;
            };
            allowed = &allowed[step..];
            if let Err(why) = header.set(name, text) {
                report(problems, kind, text, &why);
            }
            elements.next();
        }
        header
    }

    fn set(&mut self, kind: &str, text: &str) -> Read {
        let first = split(text, ';').next().unwrap_or_default();
        match kind {
            "formspec_version" => {
                self.version = first
                    .trim()
                    .parse()
                    .map_err(|_| "it is not a whole number")?;
                self.is_real = self.version >= 2;
            }
            "size" => {
                let [width, height, ref rest @ ..] = Vec::from_iter(split(first.trim(), ','))[..]
                else {
                    return Err("it needs a width and a height".into());
                };
                self.size = Some(Vec2::from([width, height].map(syntax::number)).max(Vec2::ZERO));
                self.is_fixed = rest.first() == Some(&"true");
            }
            "position" => self.position = syntax::pair(first)?,
            "anchor" => self.anchor = syntax::pair(first)?,
            "padding" => self.padding = syntax::pair(first)?,
            "no_prepend" => self.has_prepend = false,
            _ => self.is_real = is_yes(first),
        }
        Ok(())
    }
}
