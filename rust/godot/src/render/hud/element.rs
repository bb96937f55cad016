//! One element, as it is on the screen.

use godot::prelude::*;
use overseer_hud::{DrawCommand, Layout, Rect, StyledText};
use overseer_world::{Hud, HudKind};

use super::canvas_item::OwnedCanvasItem;
use crate::frame::canvas::{Painter, Text, TextStyle, color, rect2, vector2};

pub struct Element {
    pub hud: Hud,
    pub item: OwnedCanvasItem,
    /// Whether it must be laid out again.
    pub is_stale: bool,
    /// Around all that it draws.
    pub bounds: Option<Rect2>,
    /// Its text, translated and without escapes.
    pub plain: String,
    /// The weight of all its draw commands.
    pub weight: usize,
    marks: Vec<DrawCommand>,
    /// The painter's, when it was drawn.
    revision: u64,
    shaped: Option<(StyledText, InstanceId, Text)>,
}

impl Element {
    pub fn new(hud: &Hud, parent: Rid) -> Self {
        Self {
            hud: hud.clone(),
            item: OwnedCanvasItem::new(parent),
            is_stale: true,
            bounds: None,
            plain: String::new(),
            weight: 0,
            marks: Vec::new(),
            revision: 0,
            shaped: None,
        }
    }

    /// Where it shows the minimap.
    pub fn minimap(&self) -> Option<Rect2> {
        match self.marks.first() {
            Some(DrawCommand::Minimap(rect)) => Some(rect2(*rect)),
            _ => None,
        }
    }

    /// It keeps its old look until every texture of the new one is there, so it never blinks.
    /// Returns false if that would weigh more than `room`: then it is blank, and stays stale.
    pub fn refresh(
        &mut self,
        layout: &Layout,
        is_shown: bool,
        room: usize,
        painter: Painter,
    ) -> bool {
        let marks = match is_shown || !self.hud.hideable {
            true => layout.marks(&self.hud),
            false => Some(Vec::new()),
        };
        let Some(marks) = marks else { return true };
        let weight = marks.iter().map(DrawCommand::weight).sum();
        if weight > room {
            self.weight = 0;
            self.show(Vec::new(), layout, painter);
        } else if are_ready(&marks, painter) {
            (self.weight, self.is_stale) = (weight, false);
            self.show(marks, layout, painter);
        }
        weight <= room
    }

    fn show(&mut self, marks: Vec<DrawCommand>, layout: &Layout, painter: Painter) {
        if marks == self.marks && self.revision == painter.revision() {
            return;
        }
        self.item.clear();
        self.bounds = None;
        if !matches!(marks.first(), Some(DrawCommand::Text(..))) {
            (self.shaped, self.plain) = (None, String::new());
        }
        for mark in &marks {
            let rect = self.draw(mark, layout, painter);
            self.bounds = Some(self.bounds.map_or(rect, |bounds| bounds.merge(rect)));
        }
        // The minimap says for itself whether it shows.
        self.bounds.take_if(|_| self.hud.kind == HudKind::Minimap);
        (self.marks, self.revision) = (marks, painter.revision());
    }

    fn draw(&mut self, mark: &DrawCommand, layout: &Layout, painter: Painter) -> Rect2 {
        let item = &mut self.item;
        let rect: &Rect = match mark {
            DrawCommand::Fill(rect, rgba) => {
                item.fill(rect2(*rect), color(*rgba));
                rect
            }
            DrawCommand::Image {
                texture,
                rect,
                part,
            } => {
                item.part(painter.texture(texture), rect2(*rect), rect2(*part));
                rect
            }
            DrawCommand::Turned(texture, rect, radians) => {
                item.turned(painter.texture(texture), rect2(*rect), *radians);
                rect
            }
            DrawCommand::Stack(stack, rect) => {
                if let Some(icon) = painter.ready_icon(stack, rect.size.x) {
                    item.hold(icon);
                }
                painter.draw_stack(item.canvas, stack, rect2(*rect), layout.font_size());
                rect
            }
            DrawCommand::Minimap(rect) => rect,
            DrawCommand::Text(words, at) => return self.write(words, vector2(*at), painter),
        };
        rect2(*rect)
    }

    fn write(&mut self, words: &StyledText, at: Vector2, painter: Painter) -> Rect2 {
        let font = painter.font(words.face).instance_id();
        self.shaped.take_if(|old| old.0 != *words || old.1 != font);
        let (_, _, text) = self.shaped.get_or_insert_with(|| {
            let style = TextStyle {
                face: words.face,
                size: words.size,
                color: color(words.color),
                shadow: true,
            };
            let spans = painter.spans(&words.text, style.color);
            self.plain = spans.into_iter().map(|(text, _)| text).collect();
            (words.clone(), font, painter.text(&words.text, &style))
        });
        let corner = at - text.size() * vector2(words.pivot);
        text.draw(self.item.canvas, corner, words.pivot.x);
        Rect2::new(corner, text.size())
    }
}

/// Asks for all of them, so that the workers can draw them together.
fn are_ready(marks: &[DrawCommand], painter: Painter) -> bool {
    let mut textures = Vec::from_iter(marks.iter().filter_map(|mark| match mark {
        DrawCommand::Image { texture, .. } | DrawCommand::Turned(texture, ..) => Some(texture),
        _ => None,
    }));
    textures.dedup();
    textures.retain(|texture| painter.ready_texture(texture).is_none());
    textures.is_empty()
}
