//! Hypertext's tags: how they are written, and what they change.

use std::collections::HashMap;

use overseer_world::Rgba;

use super::Align;
use crate::syntax::{self, is_yes, number};
use crate::text::FONT_SIZE;

const MAX_ATTRIBUTES: usize = 16;
const MAX_NAME_BYTES: usize = 64;

pub type Attributes = HashMap<String, String>;

/// What a tag changes.
#[derive(Clone, Copy, Default)]
pub struct Change {
    pub color: Option<Rgba>,
    pub hover_color: Option<Rgba>,
    pub size: Option<f32>,
    pub mono: Option<bool>,
    pub bold: Option<bool>,
    pub italic: Option<bool>,
    pub underline: Option<bool>,
    pub align: Option<Align>,
    pub action: Option<usize>,
}

impl Change {
    pub fn of(attributes: &Attributes) -> Self {
        let get = |name: &str| attributes.get(name).map(String::as_str);
        let color = |name| syntax::color(get(name)?).ok();
        Self {
            color: color("color"),
            hover_color: color("hovercolor"),
            size: get("size").map(number).filter(|size| *size > 0.0),
            mono: get("font").map(|font| font == "mono"),
            bold: get("bold").map(is_yes),
            italic: get("italic").map(is_yes),
            underline: get("underline").map(is_yes),
            ..Self::default()
        }
    }

    pub fn over(self, outer: Self) -> Self {
        Self {
            color: self.color.or(outer.color),
            hover_color: self.hover_color.or(outer.hover_color),
            size: self.size.or(outer.size),
            mono: self.mono.or(outer.mono),
            bold: self.bold.or(outer.bold),
            italic: self.italic.or(outer.italic),
            underline: self.underline.or(outer.underline),
            align: self.align.or(outer.align),
            action: self.action.or(outer.action),
        }
    }

    pub fn built_in(name: &str) -> Option<Self> {
        let mut change = Self::default();
        match name {
            "b" => change.bold = Some(true),
            "i" => change.italic = Some(true),
            "u" => change.underline = Some(true),
            "mono" => change.mono = Some(true),
            "normal" => change.size = Some(FONT_SIZE),
            "big" => change.size = Some(24.0),
            "bigger" => change.size = Some(36.0),
            "action" => (change.color, change.underline) = (Some([0, 0, 255, 255]), Some(true)),
            _ => change.align = Some(alignment(name)?),
        }
        Some(change)
    }
}

pub fn alignment(name: &str) -> Option<Align> {
    match name {
        "left" => Some(Align::Left),
        "center" => Some(Align::Centre),
        "right" => Some(Align::Right),
        "justify" => Some(Align::Justified),
        _ => None,
    }
}

/// A short word, up to one of `ends`.
pub fn take_name<'a>(text: &mut &'a str, ends: &[u8]) -> Option<&'a str> {
    let length = text
        .bytes()
        .take(MAX_NAME_BYTES)
        .position(|byte| ends.contains(&byte))?;
    let name;
    (name, *text) = text.split_at(length);
    Some(name)
}

/// Reads from after the `<`. A closing tag's name keeps its slash.
pub fn read_tag<'a>(text: &mut &'a str) -> Option<(&'a str, Attributes)> {
    let (name, mut attributes) = (take_name(text, b" >")?, Attributes::new());
    for _ in 0..=MAX_ATTRIBUTES {
        *text = text.trim_start_matches(' ');
        if let Some(after) = text.strip_prefix('>') {
            *text = after;
            return Some((name, attributes));
        }
        let key = take_name(text, b" =>")?;
        *text = text.trim_start_matches(' ').strip_prefix('=')?;
        let value = match text
            .chars()
            .next()
            .filter(|first| matches!(first, '"' | '\''))
        {
            Some(quote) => {
                let quoted = syntax::split(&text[1..], quote).next()?;
                *text = text.get(quoted.len() + 2..)?;
                syntax::unescape(quoted)
            }
            None => {
                let value;
                (value, *text) = text.split_at(text.find([' ', '>'])?);
                value.to_owned()
            }
        };
        attributes.insert(key.to_owned(), value);
    }
    None
}
