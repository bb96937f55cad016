//! The markup of `hypertext[]`. As in the engine, whatever is not a known tag is text.

use std::collections::HashMap;

use glam::Vec2;
use overseer_world::{ItemStack, Rgba};

use super::tags::{Attributes, Change, alignment, read_tag, take_name};
use super::{Action, Align, Content, Document, Paragraph, Piece, TextStyle};
use crate::syntax::{self, Read, is_yes, number};
use crate::text::{FONT_SIZE, WHITE};
use crate::{Font, Host, Link};

const MAX_OPEN_TAGS: usize = 256;

const MAX_FLOATS: usize = 256;
const ITEM_SIDE: f32 = 80.0;

struct Writer<'a> {
    host: &'a dyn Host,
    scale: f32,
    document: Document,
    global: Change,
    defined: HashMap<String, Change>,
    open: Vec<(String, Change)>,
    /// From a colour escape.
    color: Option<Rgba>,
    /// The last paragraph, until it ends.
    paragraph: Option<Paragraph>,
    has_words: bool,
    /// Text that is not a piece yet.
    pending: String,
    floats: usize,
    outcome: Read,
}

/// Reads translated text. The document holds whatever was within the limits.
pub fn read(mut text: &str, scale: f32, host: &dyn Host) -> (Document, Read) {
    let mut writer = Writer {
        host,
        scale,
        document: Document {
            margin: 3.0,
            gap: 10.0,
            ..Document::default()
        },
        global: Change::default(),
        defined: HashMap::new(),
        open: Vec::new(),
        color: None,
        paragraph: None,
        has_words: false,
        pending: String::new(),
        floats: 0,
        outcome: Ok(()),
    };
    while let Some(next) = take(&mut text) {
        match next {
            '\r' if text.starts_with('\n') => {}
            '\r' | '\n' => writer.break_line(),
            '\\' if text.starts_with(['\r', '\n']) => {}
            '\\' => take(&mut text)
                .into_iter()
                .for_each(|next| writer.letter(next)),
            '\x1b' => writer.escape(&mut text),
            '<' => {
                let mut after = text;
                match read_tag(&mut after).and_then(|(name, given)| writer.tag(name, &given)) {
                    Some(()) => text = after,
                    None => writer.letter('<'),
                }
            }
            _ => writer.letter(next),
        }
    }
    writer.flush();
    writer.document.paragraphs.extend(writer.paragraph);
    (writer.document, writer.outcome)
}

fn take(text: &mut &str) -> Option<char> {
    let next = text.chars().next()?;
    *text = &text[next.len_utf8()..];
    Some(next)
}

impl Writer<'_> {
    fn letter(&mut self, next: char) {
        let is_space = matches!(next, ' ' | '\t');
        self.has_words |= !is_space;
        if self.has_words {
            self.pending.push(if is_space { ' ' } else { next });
        }
    }

    fn escape(&mut self, text: &mut &str) {
        let code = take(text)
            .filter(|next| *next == '(')
            .and_then(|_| take_name(text, b")"));
        if let Some(code) = code {
            take(text);
            if let Some(name) = code.strip_prefix("c@") {
                self.flush();
                // `core.colorize` ends its colour with white.
                self.color = syntax::color(name).ok().filter(|color| *color != WHITE);
            }
        }
    }

    fn flush(&mut self) {
        if !self.pending.is_empty() {
            let text = std::mem::take(&mut self.pending).into();
            self.add(Content::Text(text), None);
        }
    }

    fn add(&mut self, content: Content, float: Option<Align>) {
        let now = self
            .open
            .iter()
            .fold(self.global, |outer, (_, tag)| tag.over(outer));
        let face = Font {
            mono: now.mono == Some(true),
            bold: now.bold == Some(true),
            italic: now.italic == Some(true),
            size: 0,
        };
        let ink = TextStyle {
            font: face.sized(now.size.unwrap_or(FONT_SIZE) * self.scale),
            color: self.color.or(now.color).unwrap_or([238, 238, 238, 255]),
            hover_color: now.hover_color.unwrap_or([255, 0, 0, 255]),
            is_underlined: now.underline == Some(true),
            action: now.action,
        };
        let paragraph = self.paragraph.get_or_insert_with(|| Paragraph {
            align: now.align.unwrap_or(Align::Left),
            pieces: Vec::new(),
        });
        paragraph.pieces.push(Piece {
            content,
            ink,
            float,
        });
    }

    /// A break straight after a tag that has ended a paragraph adds nothing.
    fn break_line(&mut self) {
        self.flush();
        if let Some(paragraph) = self.paragraph.take() {
            self.document.paragraphs.push(paragraph);
            self.has_words = false;
            self.add(Content::Text("".into()), None);
        }
    }

    /// `None` if it is not a tag after all.
    fn tag(&mut self, name: &str, attributes: &Attributes) -> Option<()> {
        let named = attributes.get("name");
        let (is_end, name) = name
            .strip_prefix('/')
            .map_or((false, name), |name| (true, name));
        let known = self
            .defined
            .get(name)
            .copied()
            .or_else(|| Change::built_in(name));
        let mut change = match name {
            "style" => Change::of(attributes),
            "global" | "tag" | "img" | "item" if is_end => return None,
            "global" => {
                self.set_global(attributes);
                return Some(());
            }
            "img" | "item" => {
                self.picture(name == "item", named?, attributes);
                return Some(());
            }
            "tag" => {
                let mut change = Change::of(attributes);
                let is_paragraph = attributes.get("paragraph").is_some_and(|it| is_yes(it));
                change.align = is_paragraph.then(|| self.global.align.unwrap_or(Align::Left));
                self.defined.insert(named?.clone(), change);
                return Some(());
            }
            _ => known?,
        };
        if name == "action" && !is_end {
            let (name, link) = (
                named?.clone(),
                attributes.get("url").and_then(|url| Link::new(url)),
            );
            change.action = Some(self.document.actions.len());
            self.document.actions.push(Action { name, link });
        }
        self.flush();
        if change.align.is_some() {
            let ended = self.paragraph.take().filter(|_| self.has_words);
            self.document.paragraphs.extend(ended);
            self.has_words = false;
        }
        match self.open.iter().rposition(|(open, _)| open == name) {
            Some(index) if is_end => _ = self.open.remove(index),
            None if is_end => {}
            _ if self.open.len() < MAX_OPEN_TAGS => self.open.push((name.to_owned(), change)),
            _ => self.outcome = Err(format!("more than {MAX_OPEN_TAGS} tags are open")),
        }
        Some(())
    }

    fn set_global(&mut self, attributes: &Attributes) {
        self.flush();
        self.global = Change::of(attributes).over(self.global);
        let document = &mut self.document;
        for (key, value) in attributes {
            match (key.as_str(), value.as_str()) {
                ("margin", pixels) => document.margin = number(pixels),
                ("background", color) => {
                    document.background = syntax::color(color).unwrap_or_default()
                }
                ("valign", "top") => document.valign = 0.0,
                ("valign", "middle") => document.valign = 0.5,
                ("valign", "bottom") => document.valign = 1.0,
                ("halign", side) => self.global.align = alignment(side).or(self.global.align),
                _ => {}
            }
        }
    }

    fn picture(&mut self, is_item: bool, name: &str, attributes: &Attributes) {
        let length = |key: &str| {
            attributes
                .get(key)
                .map(|it| number(it))
                .filter(|it| *it > 0.0)
        };
        let own = || match is_item {
            true => Vec2::splat(ITEM_SIDE),
            false => self.host.texture_size(name).unwrap_or(Vec2::ONE),
        };
        let size = match (length("width"), length("height")) {
            (Some(width), Some(height)) => Vec2::new(width, height),
            (Some(width), None) => own() * width / own().x,
            (None, Some(height)) => own() * height / own().y,
            (None, None) => own(),
        };
        let size = (size * self.scale).floor();
        let side = attributes.get("float").and_then(|side| alignment(side));
        let mut float = side.filter(|side| matches!(side, Align::Left | Align::Right));
        self.floats += usize::from(float.is_some());
        if self.floats > MAX_FLOATS {
            float = None;
            self.outcome = Err(format!("more than {MAX_FLOATS} pictures float"));
        }
        self.flush();
        self.has_words = true;
        let content = match is_item {
            true => Content::Item(ItemStack::parse(name), size),
            false => Content::Image(name.into(), size),
        };
        self.add(content, float);
    }
}
