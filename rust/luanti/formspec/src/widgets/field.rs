//! Fields that can be typed in.

use std::rc::Rc;

use glam::Vec2;

use super::default_style;
use crate::draw_list::Canvas;
use crate::{DrawCommand, Editor, Rect};

pub struct Field {
    pub editor: Editor,
    /// As the server gave it, escapes included.
    pub given: String,
    /// The same, as it first showed.
    pub first_shown: Rc<str>,
    /// Whether the server has heard what was typed.
    pub is_answered: bool,
    pub has_border: bool,
}

impl Field {
    pub fn is_edited(&self) -> bool {
        self.editor.text != self.first_shown
    }

    /// What it sends.
    pub fn value(&self) -> String {
        match self.is_edited() {
            true => self.editor.text.to_string(),
            false => self.given.clone(),
        }
    }

    /// A form that refreshes itself must not wipe what is being typed. One that answers it may.
    pub fn inherit(&mut self, old: &Self) {
        if old.given == self.given && !old.is_answered {
            self.editor.text = Rc::clone(&old.editor.text);
        }
    }

    pub fn draw(&self, canvas: &mut Canvas, element: usize, rect: Rect, is_focused: bool) {
        if self.has_border {
            let color = if is_focused {
                default_style::EDITING
            } else {
                default_style::EDITABLE
            };
            default_style::sunken(canvas, rect, color);
        }
        let editor = Editor {
            element,
            ..self.editor.clone()
        };
        let margin = Vec2::new(3.0, 1.0) * f32::from(self.has_border);
        let inner = rect.adjusted(margin, -margin);
        canvas.inside(rect, |canvas| {
            canvas.add(rect, DrawCommand::Editor(inner, editor))
        });
    }
}
