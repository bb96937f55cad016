//! Wrapped text: hypertext, area labels and text areas that cannot be edited.

mod flow;
mod markup;
mod tags;

use std::rc::Rc;

use glam::Vec2;
use overseer_world::{ItemStack, Rgba};

pub use self::markup::read as read_markup;
use crate::draw_list::Canvas;
use crate::text::Line;
use crate::widgets::Scrollbar;
use crate::{Font, Host, Link, Rect, TextureFrame};

/// Text that has not been wrapped yet.
#[derive(Default)]
pub struct Document {
    paragraphs: Vec<Paragraph>,
    actions: Vec<Action>,
    background: Rgba,
    pub margin: f32,
    /// Between paragraphs.
    gap: f32,
    /// From 0 for the top to 1 for the bottom.
    valign: f32,
}

struct Paragraph {
    align: Align,
    pieces: Vec<Piece>,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Align {
    Left,
    Centre,
    Right,
    Justified,
}

#[derive(Clone)]
struct Piece {
    content: Content,
    ink: TextStyle,
    /// The side that it floats to.
    float: Option<Align>,
}

#[derive(Clone)]
enum Content {
    Text(Rc<str>),
    Image(Rc<str>, Vec2),
    Item(ItemStack, Vec2),
}

#[derive(Clone, Copy, PartialEq)]
struct TextStyle {
    font: Font,
    color: Rgba,
    hover_color: Rgba,
    is_underlined: bool,
    action: Option<usize>,
}

#[derive(Clone)]
pub struct Action {
    pub name: String,
    pub link: Option<Link>,
}

impl Document {
    pub fn plain(lines: &[Line], font: Font, color: Rgba) -> Self {
        let piece = |text: &Rc<str>, color| Piece {
            content: Content::Text(Rc::clone(text)),
            ink: TextStyle {
                font,
                color,
                hover_color: color,
                is_underlined: false,
                action: None,
            },
            float: None,
        };
        let paragraph = |line: &Line| {
            let runs = line
                .0
                .iter()
                .map(|run| piece(&run.text, run.color.unwrap_or(color)));
            // The first piece gives an empty line its height.
            let pieces = [piece(&"".into(), color)].into_iter().chain(runs);
            Paragraph {
                align: Align::Left,
                pieces: pieces.collect(),
            }
        };
        Self {
            paragraphs: lines.iter().map(paragraph).collect(),
            ..Self::default()
        }
    }
}

/// A document, wrapped to fit an element.
pub struct WrappedText {
    pub bar: Scrollbar,
    pub height: f32,
    /// Each with its place on the page.
    pieces: Vec<(Rect, Piece)>,
    actions: Vec<Action>,
    background: Rgba,
}

impl WrappedText {
    /// What does not fit is cut off.
    pub fn fixed(document: &Document, size: Vec2, host: &dyn Host) -> Self {
        let (mut pieces, height) = flow::wrap(document, size.x, host);
        let down = Vec2::Y * ((size.y - height).max(0.0) * document.valign).floor();
        pieces
            .iter_mut()
            .for_each(|(rect, _)| *rect = rect.moved(down));
        Self {
            bar: Scrollbar::inner(1.0),
            height,
            pieces,
            actions: document.actions.clone(),
            background: document.background,
        }
    }

    pub fn scrolling(document: &Document, size: Vec2, scale: f32, host: &dyn Host) -> Self {
        let mut page = Self::fixed(document, size, host);
        if page.height > size.y + document.margin {
            let mut bar = Scrollbar::inner(scale);
            page = Self::fixed(
                document,
                size - Vec2::X * bar.thickness.unwrap_or(0.0),
                host,
            );
            bar.span(
                page.height,
                size.y,
                host.line_height(Font::plain(scale)) * 2.0,
            );
            page.bar = bar;
        }
        page
    }

    pub fn has_actions(&self) -> bool {
        !self.actions.is_empty()
    }

    pub fn actions(&self) -> &[Action] {
        &self.actions
    }

    fn placed(&self, rect: Rect) -> impl Iterator<Item = (Rect, &Piece)> {
        let origin = rect.min - Vec2::Y * self.bar.value() as f32;
        self.pieces
            .iter()
            .map(move |(place, piece)| (place.moved(origin), piece))
    }

    pub fn action_at(&self, rect: Rect, point: Vec2) -> Option<usize> {
        self.placed(rect)
            .find(|(place, _)| place.contains(point))?
            .1
            .ink
            .action
    }

    /// The rectangle of a link's first piece.
    pub fn action_rect(&self, rect: Rect, action: usize) -> Option<Rect> {
        let mut pieces = self.placed(rect);
        Some(
            pieces
                .find(|(_, piece)| piece.ink.action == Some(action))?
                .0,
        )
    }

    pub fn draw(&self, canvas: &mut Canvas, rect: Rect, hovered: Option<usize>) {
        canvas.fill(rect, self.background);
        canvas.inside(rect, |canvas| {
            let clip = canvas.clip;
            let in_sight = self
                .placed(rect)
                .filter(|(place, _)| !place.within(clip).is_empty());
            for (place, Piece { content, ink, .. }) in in_sight {
                let is_hovered = hovered.is_some() && hovered == ink.action;
                let color = if is_hovered {
                    ink.hover_color
                } else {
                    ink.color
                };
                match content {
                    Content::Image(texture, _) => {
                        canvas.picture(place, TextureFrame::new(Rc::clone(texture), None));
                    }
                    Content::Item(stack, _) => canvas.stack(place, stack.clone()),
                    Content::Text(text) => {
                        canvas.text(place.min, text, ink.font, color);
                        if ink.is_underlined {
                            let weight = (f32::from(ink.font.size) / 16.0).round().max(1.0);
                            let below = (place.size().y * flow::ASCENT).round() + weight;
                            canvas.fill(place.band(1, below, weight), color);
                        }
                    }
                }
            }
        });
        self.bar.draw(canvas, rect);
    }
}
