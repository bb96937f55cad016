//! What there is to draw.

use std::rc::Rc;

use glam::Vec2;
use overseer_world::{ItemStack, Rgba};

use crate::text::{Line, WHITE};
use crate::{Font, Host, ModelPreview, Pose, Rect};

/// Layers are kept short, so that a host can redraw only those that have changed.
const MARKS_IN_LAYER: usize = 64;
const MAX_LAYERS: usize = 1024;
const COUNT_ROOM: f32 = 20.0;

/// Draw commands that share a clipping rectangle, from the back to the front.
#[derive(Debug, Clone, PartialEq)]
pub struct Layer {
    /// Nothing shows outside this.
    pub clip: Rect,
    /// An [`Editor`] is always alone.
    pub marks: Vec<DrawCommand>,
}

/// One thing to draw, in the window's pixels.
#[derive(Debug, Clone, PartialEq)]
pub enum DrawCommand {
    /// With a colour for each corner, clockwise from the top left.
    Fill(Rect, [Rgba; 4]),
    /// Two strokes of a given width: an arrowhead or a tick.
    Angle([Vec2; 3], f32, Rgba),
    /// One line without escapes, by its top left corner.
    Text(Vec2, Rc<str>, Font, Rgba),
    /// A texture.
    Picture(Rect, TextureFrame),
    /// An item's icon, with its count and its wear.
    Stack(Rect, ItemStack),
    /// A model. Each element has a [`ModelPreview`] of its own.
    Model(Rect, Rc<ModelPreview>, Pose),
    /// Text that the player can edit. Its background is in an earlier layer.
    Editor(Rect, Editor),
}

/// A texture, or one frame of it.
#[derive(Debug, Clone, PartialEq)]
pub struct TextureFrame {
    /// With its modifiers.
    pub texture: Rc<str>,
    /// How many frames lie above one another.
    pub frames: u32,
    /// Which of them shows.
    pub frame: u32,
    /// Multiplies its colours.
    pub tint: Rgba,
    pub(crate) middle: Option<Rect>,
}

impl TextureFrame {
    pub(crate) fn new(texture: Rc<str>, middle: Option<Rect>) -> Self {
        Self {
            texture,
            frames: 1,
            frame: 0,
            tint: WHITE,
            middle: middle.filter(|middle| middle.size().element_product() != 0.0),
        }
    }

    /// Each part of the texture, with where it goes: nine of them if it has a middle.
    pub fn slices(&self, texture_size: Vec2, target: Rect) -> Vec<(Rect, Rect)> {
        let height = texture_size.y / self.frames as f32;
        let height = if height < 1.0 { height } else { height.floor() };
        let whole = Rect::new(Vec2::ZERO, texture_size);
        let source = whole.band(1, height * self.frame as f32, height);
        let Some(Rect { min: near, max }) = self.middle else {
            return vec![(source, target)];
        };
        let far = Vec2::select(max.cmpgt(Vec2::ZERO), source.size() - max, -max);
        let cell = |rect: Rect, x: usize, y: usize| {
            let cuts = [rect.min, rect.min + near, rect.max - far, rect.max];
            Rect {
                min: Vec2::new(cuts[x].x, cuts[y].y),
                max: Vec2::new(cuts[x + 1].x, cuts[y + 1].y),
            }
        };
        let cells = (0..9).map(|at| (cell(source, at % 3, at / 3), cell(target, at % 3, at / 3)));
        cells.filter(|(_, to)| !to.is_empty()).collect()
    }
}

/// A field, which the host edits and reports with [`crate::Form::set_text`].
#[derive(Debug, Clone, PartialEq)]
pub struct Editor {
    /// Which element it is, until the form is replaced.
    pub element: usize,
    /// The field's name, and how many earlier fields have the same. This outlasts replacing.
    pub key: (String, usize),
    /// What it is called on the screen.
    pub label: Rc<str>,
    /// What it should hold.
    pub text: Rc<str>,
    /// Whether it is a `textarea`.
    pub is_multiline: bool,
    /// Whether it is a `pwdfield`.
    pub is_secret: bool,
    /// The font of its text.
    pub font: Font,
    /// The colour of its text.
    pub color: Rgba,
}

/// Gathers draw commands into as few layers as their clipping allows.
pub struct Canvas<'a> {
    pub host: &'a dyn Host,
    pub clip: Rect,
    pub layers: Vec<Layer>,
}

impl Canvas<'_> {
    /// Adds a draw command that stays within `bounds`.
    pub fn add(&mut self, bounds: Rect, mark: DrawCommand) {
        let (clip, is_full) = (self.clip, self.is_full());
        let is_editor = |mark: &DrawCommand| matches!(mark, DrawCommand::Editor(..));
        // An editor that has scrolled out of sight keeps its focus and its caret.
        if !is_editor(&mark) && (is_full || bounds.within(clip).is_empty()) {
            return;
        }
        let suits = |last: &&mut Layer| {
            (last.clip == clip || last.clip.within(clip).encloses(bounds))
                && last.marks.len() < MARKS_IN_LAYER
                && !is_editor(&mark)
                && !last.marks.first().is_some_and(is_editor)
        };
        match self.layers.last_mut().filter(suits) {
            Some(last) => last.marks.push(mark),
            None => self.layers.push(Layer {
                clip,
                marks: vec![mark],
            }),
        }
    }

    pub fn is_full(&self) -> bool {
        self.layers.len() >= MAX_LAYERS
    }

    /// Draws with a narrower clip.
    pub fn inside(&mut self, rect: Rect, draw: impl FnOnce(&mut Self)) {
        let outer = self.clip;
        self.clip = outer.within(rect);
        draw(self);
        self.clip = outer;
    }

    pub fn fill(&mut self, rect: Rect, color: Rgba) {
        self.shade(rect, [color; 4]);
    }

    pub fn shade(&mut self, rect: Rect, corners: [Rgba; 4]) {
        if corners.iter().any(|color| color[3] > 0) {
            self.add(rect, DrawCommand::Fill(rect, corners));
        }
    }

    /// The band between two rectangles, with colours clockwise from the top.
    pub fn border(&mut self, outer: Rect, inner: Rect, colors: [Rgba; 4]) {
        let (near, far) = (inner.min - outer.min, outer.max - inner.max);
        let between = outer.band(1, near.y, inner.size().y);
        self.fill(outer.band(1, 0.0, near.y), colors[0]);
        self.fill(between.end(0, far.x), colors[1]);
        self.fill(outer.end(1, far.y), colors[2]);
        self.fill(between.band(0, 0.0, near.x), colors[3]);
    }

    pub fn picture(&mut self, rect: Rect, picture: TextureFrame) {
        if !picture.texture.is_empty() {
            self.add(rect, DrawCommand::Picture(rect, picture));
        }
    }

    pub fn stack(&mut self, rect: Rect, stack: ItemStack) {
        // Its count may be wider than a small slot.
        let bounds = rect.adjusted((rect.size() - COUNT_ROOM).min(Vec2::ZERO), Vec2::ZERO);
        if !stack.is_empty() {
            self.inside(rect, |canvas| {
                canvas.add(bounds, DrawCommand::Stack(rect, stack))
            });
        }
    }

    /// Returns its width.
    pub fn text(&mut self, at: Vec2, text: &Rc<str>, font: Font, color: Rgba) -> f32 {
        let width = self.host.text_width(text, font);
        let bounds = Rect::new(at.round(), Vec2::new(width, self.host.line_height(font)));
        self.add(
            bounds,
            DrawCommand::Text(bounds.min, Rc::clone(text), font, color),
        );
        width
    }

    /// Centred vertically. `align` goes from 0 for the left to 1 for the right.
    pub fn lines(&mut self, rect: Rect, lines: &[Line], align: f32, font: Font, color: Rgba) {
        let height = self.host.line_height(font);
        let top = (rect.centre().y - height * lines.len() as f32 / 2.0).floor();
        for (row, line) in lines.iter().enumerate() {
            let y = top + height * row as f32;
            if y + height < self.clip.min.y || y > self.clip.max.y {
                continue;
            }
            let mut x = rect.min.x + (rect.size().x - line.width(font, self.host)) * align;
            for run in &line.0 {
                x += self.text(Vec2::new(x, y), &run.text, font, run.color.unwrap_or(color));
            }
        }
    }

    /// An arrowhead that points along a unit vector.
    pub fn arrow(&mut self, rect: Rect, towards: Vec2, color: Rgba) {
        let reach = (rect.size().min_element() * 0.2).min(7.0);
        let (tip, side) = (towards * reach / 2.0, towards.perp() * reach);
        let points = [side - tip, tip, -side - tip].map(|point| point + rect.centre());
        self.add(
            rect,
            DrawCommand::Angle(points, (reach / 4.0).max(1.0), color),
        );
    }
}
