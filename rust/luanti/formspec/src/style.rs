//! `style[]` and `style_type[]`.

use std::collections::HashMap;
use std::rc::Rc;

use glam::Vec2;
use overseer_world::Rgba;

use crate::syntax::{self, Read, excerpt, split};
use crate::text::FONT_SIZE;
use crate::{Font, Rect};

/// In all the rules together.
const MAX_SELECTORS: usize = 20_000;

/// A set of the states below.
pub type State = u8;
pub const FOCUSED: State = 1;
pub const HOVERED: State = 2;
pub const PRESSED: State = 4;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Property {
    Alpha,
    BgColor,
    BgImage,
    BgMiddle,
    Border,
    BorderColors,
    BorderWidths,
    Colors,
    ContentOffset,
    FgImage,
    FgMiddle,
    Font,
    FontSize,
    NoClip,
    Padding,
    Size,
    Sound,
    Spacing,
    TextColor,
}

#[derive(Debug, Clone, PartialEq)]
pub enum Value {
    /// Back to the element's own.
    Reset,
    Flag(bool),
    Name(Rc<str>),
    Color(Rgba),
    Colors([Rgba; 4]),
    Widths([f32; 4]),
    Insets(Rect),
    Pair(Vec2),
    Face(Font),
    Size(f32),
}

/// An element's properties, in order of state and with one value for each state and property.
#[derive(Debug, Clone, PartialEq, Default)]
pub struct Style(Vec<(State, Property, Value)>);

impl Style {
    pub fn set(&mut self, state: State, property: Property, value: Value) {
        self.0.retain(|old| (old.0, old.1) != (state, property));
        let place = self.0.partition_point(|old| old.0 <= state);
        self.0.insert(place, (state, property, value));
    }

    /// The length of the names of the textures and sounds that it names.
    pub fn name_bytes(&self) -> usize {
        let bytes = |(_, _, value): &(_, _, Value)| match value {
            Value::Name(name) => name.len(),
            _ => 0,
        };
        self.0.iter().map(bytes).sum()
    }

    pub fn at(&self, state: State) -> ResolvedStyle<'_> {
        ResolvedStyle { style: self, state }
    }
}

/// A style in one state.
#[derive(Clone, Copy)]
pub struct ResolvedStyle<'a> {
    style: &'a Style,
    state: State,
}

macro_rules! getters {
    ($($name:ident: $variant:ident -> $type:ty,)*) => {$(
        pub fn $name(self, property: Property) -> Option<$type> {
            match self.find(property) {
                Some((_, _, Value::$variant(value))) => Some(value.to_owned()),
                _ => None,
            }
        }
    )*};
}

impl<'a> ResolvedStyle<'a> {
    getters! {
        flag: Flag -> bool,
        name: Name -> Rc<str>,
        color: Color -> Rgba,
        colors: Colors -> [Rgba; 4],
        widths: Widths -> [f32; 4],
        insets: Insets -> Rect,
        pair: Pair -> Vec2,
        face: Face -> Font,
        size: Size -> f32,
    }

    pub fn font(self, scale: f32) -> Font {
        let size = self.size(Property::FontSize).unwrap_or(FONT_SIZE);
        let face = self.face(Property::Font).unwrap_or_default();
        face.sized(size * scale)
    }

    /// Whether the property was given for one of these states, and not merely inherited.
    pub fn is_given_for(self, property: Property, states: State) -> bool {
        self.find(property)
            .is_some_and(|found| found.0 & states != 0)
    }

    fn find(self, property: Property) -> Option<&'a (State, Property, Value)> {
        let mut entries = self.style.0.iter();
        entries.rfind(|entry| entry.1 == property && entry.0 & !self.state == 0)
    }
}

/// The rules so far.
#[derive(Default)]
pub struct StyleSheet {
    by_type: HashMap<String, Style>,
    by_name: HashMap<String, Style>,
    selectors: usize,
}

impl StyleSheet {
    /// Takes in what it can, and fails with the last thing that it could not.
    pub fn add(&mut self, is_by_type: bool, selectors: &str, settings: &[&str]) -> Read {
        let mut outcome = Ok(());
        let mut rule = Style::default();
        for setting in settings.iter().filter(|part| !part.trim().is_empty()) {
            match read_setting(setting) {
                Ok((state, property, value)) => rule.set(state, property, value),
                Err(why) => outcome = Err(why),
            }
        }
        let rules = match is_by_type {
            true => &mut self.by_type,
            false => &mut self.by_name,
        };
        for selector in split(selectors, ',').map(str::trim) {
            self.selectors += 1;
            if self.selectors > MAX_SELECTORS {
                return Err(format!(
                    "the styles have more than {MAX_SELECTORS} selectors"
                ));
            }
            let (name, states) = selector.split_once(':').unwrap_or((selector, "default"));
            match read_states(states) {
                Ok(states) => {
                    let style = rules.entry(name.to_owned()).or_default();
                    for (own, property, value) in &rule.0 {
                        let state = if *own == 0 { states } else { *own };
                        style.set(state, *property, value.clone());
                    }
                }
                Err(why) => outcome = Err(why),
            }
        }
        outcome
    }

    /// `types` goes from the most general to the element's own.
    pub fn of(&self, types: &[&str], name: &str) -> Style {
        let everything = [self.by_type.get("*"), self.by_name.get("*")];
        let typed = types.iter().map(|kind| self.by_type.get(*kind));
        let rules = everything.into_iter().chain(typed);
        let mut style = Style::default();
        for rule in rules.chain([self.by_name.get(name)]).flatten() {
            for (state, property, value) in &rule.0 {
                style.set(*state, *property, value.clone());
            }
        }
        style
    }
}

fn read_states(text: &str) -> Read<State> {
    text.split('+').try_fold(0, |states, name| match name {
        "default" => Ok(states),
        "focused" => Ok(states | FOCUSED),
        "hovered" => Ok(states | HOVERED),
        "pressed" => Ok(states | PRESSED),
        _ => Err(format!("there is no state {:?}", excerpt(name))),
    })
}

fn read_setting(setting: &str) -> Read<(State, Property, Value)> {
    let Some((name, text)) = setting.split_once('=') else {
        return Err(format!("{:?} has no value", excerpt(setting)));
    };
    let name = name.trim().to_ascii_lowercase();
    let (state, name) = match name.split_once('_') {
        Some((name @ ("bgcolor" | "bgimg" | "fgimg"), "hovered")) => (HOVERED, name),
        Some((name @ ("bgcolor" | "bgimg" | "fgimg"), "pressed")) => (PRESSED, name),
        _ => (0, name.as_str()),
    };
    type Reader = fn(&str) -> Read<Value>;
    let flag: Reader = |text| Ok(Value::Flag(syntax::is_yes(text)));
    let file: Reader = |text| Ok(Value::Name(text.into()));
    let color: Reader = |text| syntax::color(text).map(Value::Color);
    let colors: Reader = |text| sides(text, syntax::color).map(Value::Colors);
    let widths: Reader = |text| sides(text, |it| Ok(syntax::number(it).trunc())).map(Value::Widths);
    let insets: Reader = |text| syntax::insets(text).map(Value::Insets);
    let (property, read): (_, Reader) = match name {
        "alpha" => (Property::Alpha, flag),
        "bgcolor" => (Property::BgColor, color),
        "bgimg" => (Property::BgImage, file),
        "bgimg_middle" => (Property::BgMiddle, insets),
        "border" => (Property::Border, flag),
        "bordercolors" => (Property::BorderColors, colors),
        "borderwidths" => (Property::BorderWidths, widths),
        "colors" => (Property::Colors, colors),
        "content_offset" => (Property::ContentOffset, pair),
        "fgimg" => (Property::FgImage, file),
        "fgimg_middle" => (Property::FgMiddle, insets),
        "font" => (Property::Font, face),
        "font_size" => (Property::FontSize, font_size),
        "noclip" => (Property::NoClip, flag),
        "padding" => (Property::Padding, insets),
        "size" => (Property::Size, pair),
        "sound" => (Property::Sound, file),
        "spacing" => (Property::Spacing, pair),
        "textcolor" => (Property::TextColor, color),
        _ => return Err(format!("there is no property {:?}", excerpt(name))),
    };
    let value = match syntax::unescape(text).trim() {
        "" => Value::Reset,
        text => read(text)?,
    };
    Ok((state, property, value))
}

/// One, two or four values, clockwise as in CSS.
fn sides<T: Copy>(text: &str, read: impl Fn(&str) -> Read<T>) -> Read<[T; 4]> {
    let parts: Read<Vec<T>> = text.split(',').map(|part| read(part.trim())).collect();
    match parts?[..] {
        [all] => Ok([all; 4]),
        [first, second] => Ok([first, second, first, second]),
        [top, right, bottom, left] => Ok([top, right, bottom, left]),
        _ => Err(format!("{:?} is not 1, 2 or 4 values", excerpt(text))),
    }
}

fn pair(text: &str) -> Read<Value> {
    Ok(Value::Pair(match text.contains(',') {
        true => syntax::pair(text)?,
        false => Vec2::splat(syntax::number(text)),
    }))
}

fn face(text: &str) -> Read<Value> {
    let has = |word| text.split(',').any(|part| part.trim() == word);
    Ok(Value::Face(Font {
        mono: has("mono"),
        bold: has("bold"),
        italic: has("italic"),
        size: 0,
    }))
}

fn font_size(text: &str) -> Read<Value> {
    let size = match text.strip_prefix('*') {
        Some(factor) => FONT_SIZE * syntax::number(factor),
        None if text.starts_with(['+', '-']) => FONT_SIZE + syntax::number(text).trunc(),
        None => syntax::number(text),
    };
    Ok(Value::Size(size.trunc()))
}
