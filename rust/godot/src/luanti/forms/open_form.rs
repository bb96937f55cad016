//! A form that is open, with its nodes.

use godot::classes::control::CursorShape;
use godot::classes::{Control, InputEvent, InputEventMouse, InputEventMouseButton};
use godot::prelude::*;
use overseer_formspec::{Cursor, Form, Window};

use super::form_host::FormHost;
use super::input::{self, GamepadState};
use super::nodes::FormNodes;
use super::source::FormSource;
use crate::frame::canvas::flat;

pub struct OpenForm {
    /// What it was opened as. Its text may be older than the form's.
    pub subject: FormSource,
    pub form: Form,
    pub nodes: FormNodes,
    view: Gd<Control>,
    pad: GamepadState,
    was_shown: bool,
}

impl OpenForm {
    pub fn new(
        subject: &FormSource,
        window: Window,
        mut view: Gd<Control>,
        host: &FormHost,
    ) -> Self {
        host.has_new_fonts();
        host.forget_sizes();
        let open = Self {
            subject: subject.clone(),
            form: Form::new(subject.source(&host.ctx.world), window, host),
            nodes: FormNodes::new(&mut view),
            view,
            pad: GamepadState::default(),
            was_shown: true,
        };
        open.report_problems(host);
        open
    }

    fn report_problems(&self, host: &FormHost) {
        for problem in self.form.problems() {
            host.ctx
                .problems
                .add(format!("{}: {problem}", self.subject.title()));
        }
    }

    /// One frame's work.
    pub fn update(&mut self, subject: &FormSource, window: Window, host: &FormHost) {
        let world = &host.ctx.world;
        let (is_resent, has_new_fonts) = (
            subject.text(world) != self.form.source().text,
            host.has_new_fonts(),
        );
        if is_resent || has_new_fonts || host.has_new_sizes() || window != self.form.window() {
            self.nodes.report_texts(&mut self.form);
            if has_new_fonts {
                self.nodes = FormNodes::new(&mut self.view);
            }
            if is_resent {
                host.forget_sizes();
                self.form.replace(subject.source(world), window, host);
                self.report_problems(host);
            } else {
                self.form.fit(window, host);
            }
        }
        let is_shown = self.view.is_visible_in_tree();
        match (std::mem::replace(&mut self.was_shown, is_shown), is_shown) {
            (_, true) => self.form.advance(host.ctx.seconds, host),
            (true, false) => {
                self.form.interrupt();
                self.pad = GamepadState::default();
            }
            (false, false) => {}
        }
        self.nodes.draw(&mut self.form, host);
        self.give_focus();
    }

    /// Whether the keys are the form's: they are not while a menu or the like has the focus.
    fn has_keys(&self) -> bool {
        let owner = self
            .view
            .get_viewport()
            .and_then(|viewport| viewport.gui_get_focus_owner());
        self.view.is_visible_in_tree()
            && owner.is_none_or(|owner| owner == self.view || self.view.is_ancestor_of(&owner))
    }

    fn give_focus(&mut self) {
        let field = self
            .nodes
            .focused(&self.form)
            .and_then(|node| node.control());
        let mut wanted = field.unwrap_or_else(|| self.view.clone());
        if self.has_keys() && !wanted.has_focus() {
            wanted.grab_focus();
        }
    }

    /// Sees each event before any control does. Returns whether it has been used up.
    pub fn intercept(&mut self, event: &Gd<InputEvent>, host: &FormHost) -> bool {
        if let Some(Ok(mouse)) = self
            .view
            .make_input_local(event)
            .map(Gd::try_cast::<InputEventMouse>)
        {
            let field = self.form.field_at(flat(mouse.get_position()), host);
            self.nodes.expose(field);
            let click = mouse
                .try_cast()
                .ok()
                .filter(|_| event.is_pressed())
                .and_then(|button| input::click(&button));
            if let Some(element) =
                field.filter(|_| click.is_some_and(|click| !click.button.is_wheel()))
            {
                self.form.focus_field(element);
            }
            return false;
        }
        let field = self.nodes.focused(&self.form);
        let key = self.pad.key(event, field.is_some());
        let Some(key) =
            key.filter(|_| self.has_keys() && !field.is_some_and(|node| node.is_composing()))
        else {
            return false;
        };
        self.nodes.report_texts(&mut self.form);
        let is_used = self.form.key(key, host);
        self.give_focus();
        is_used
    }

    /// Takes a mouse event that no control in front has.
    pub fn mouse(&mut self, event: Gd<InputEventMouse>, host: &FormHost) {
        self.nodes.report_texts(&mut self.form);
        self.form
            .point(flat(event.get_position()), event.is_shift_pressed(), host);
        if let Ok(button) = event.try_cast::<InputEventMouseButton>()
            && let Some(click) = input::click(&button)
        {
            match button.is_pressed() {
                true => self.form.press(click, host),
                false => self.form.release(click.button, host),
            }
            self.give_focus();
        }
        self.view
            .set_default_cursor_shape(match self.form.cursor() {
                Cursor::Arrow => CursorShape::ARROW,
                Cursor::Hand => CursorShape::POINTING_HAND,
            });
    }
}
