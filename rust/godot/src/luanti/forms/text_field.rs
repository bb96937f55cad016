//! A field of a form, as one of Godot's own text controls.

use godot::classes::control::{FocusMode, MouseFilter};
use godot::classes::text_edit::LineWrappingMode;
use godot::classes::{Control, LineEdit, StyleBoxEmpty, TextEdit};
use godot::prelude::*;
use overseer_formspec::{Editor, Form, Rect};

use super::form_host::{face, rect2};
use super::layer::{clipping_frame, place};
use crate::frame::canvas::{Painter, color, line_height, vector2};
use crate::owned::Owned;

pub struct TextField {
    pub frame: Owned<Control>,
    control: Gd<Control>,
    /// As the form last knew it.
    pub editor: Editor,
}

impl TextField {
    pub fn new(editor: &Editor, parent: &mut Gd<Control>, painter: Painter) -> Self {
        let mut control: Gd<Control> = if editor.is_multiline {
            let mut area = TextEdit::new_alloc();
            area.set_line_wrapping_mode(LineWrappingMode::BOUNDARY);
            area.upcast()
        } else {
            let mut line = LineEdit::new_alloc();
            line.set_secret(editor.is_secret);
            line.upcast()
        };
        control.set("caret_blink", &true.to_variant());
        // The form decides where the keys take the focus, and when the pointer is over this.
        control.set_focus_mode(FocusMode::CLICK);
        control.set_mouse_filter(MouseFilter::IGNORE);
        let mut frame = clipping_frame(parent);
        let mut node = Self {
            frame: Owned::new(frame.clone()),
            control,
            editor: editor.clone(),
        };
        node.apply_style(painter);
        frame.add_child(&node.control);
        node.write();
        node
    }

    pub fn control(&self) -> Option<Gd<Control>> {
        self.control
            .is_instance_valid()
            .then(|| self.control.clone())
    }

    /// Whether it can go on as this field.
    pub fn suits(&self, new: &Editor) -> bool {
        let old = &self.editor;
        (&old.key, old.is_multiline, old.is_secret) == (&new.key, new.is_multiline, new.is_secret)
            && self.control().is_some()
    }

    pub fn show(&mut self, editor: &Editor, rect: Rect, clip: Rect, painter: Painter) {
        let old = std::mem::replace(&mut self.editor, editor.clone());
        if (old.font, old.color, &old.label) != (editor.font, editor.color, &editor.label) {
            self.apply_style(painter);
        }
        if let Some(mut frame) = self.frame.get() {
            place(&mut frame, rect2(clip));
            let size = vector2(rect.size());
            let overflow = (self.control.get_minimum_size().y - size.y).max(0.0);
            let corner = vector2(rect.min - clip.min) + Vector2::UP * (overflow / 2.0).floor();
            place(&mut self.control, Rect2::new(corner, size));
        }
        if old.text != editor.text {
            self.write();
        }
    }

    fn apply_style(&mut self, painter: Painter) {
        let (control, editor) = (&mut self.control, &self.editor);
        let name = if editor.label.is_empty() {
            &editor.key.0[..]
        } else {
            &editor.label
        };
        control.set_accessibility_name(name);
        control.begin_bulk_theme_override();
        for style in ["normal", "focus"] {
            control.add_theme_stylebox_override(style, &StyleBoxEmpty::new_gd());
        }
        for part in ["font_color", "caret_color"] {
            control.add_theme_color_override(part, color(editor.color));
        }
        control.add_theme_color_override("selection_color", Color::from_rgba8(20, 60, 130, 200));
        let (font, size) = (painter.font(face(editor.font)), editor.font.size.into());
        control.add_theme_font_override("font", &font);
        control.add_theme_font_size_override("font_size", size);
        control.add_theme_constant_override("minimum_character_width", 0);
        // A fallback font makes Godot's lines taller than the form's.
        let own_height = font.get_height_ex().font_size(size).done();
        control
            .add_theme_constant_override("line_spacing", (line_height(size) - own_height) as i32);
        control.end_bulk_theme_override();
    }

    fn write(&mut self) {
        self.control
            .set("text", &GString::from(&*self.editor.text).to_variant());
        if let Ok(mut line) = self.control.clone().try_cast::<LineEdit>() {
            line.set_caret_column(i32::MAX);
        }
    }

    /// Tells the form what has been typed.
    pub fn report(&mut self, form: &mut Form) {
        if let Some(control) = self.control() {
            let text = control.get("text").to_string();
            form.set_text(self.editor.element, &text);
            self.editor.text = text.into();
        }
    }

    /// Whether an input method is in the middle of a word, and so needs every key.
    pub fn is_composing(&self) -> bool {
        self.control()
            .is_some_and(|mut control| control.call("has_ime_text", &[]).booleanize())
    }
}

impl Drop for TextField {
    /// Whatever is typing in it for the player hears of this.
    fn drop(&mut self) {
        if let Some(mut control) = self.control() {
            control.hide();
        }
    }
}
