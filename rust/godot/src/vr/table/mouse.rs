//! The ray as a viewport's mouse.

use glam::Vec2;
use godot::classes::{InputEvent, InputEventMouse, InputEventMouseButton, InputEventMouseMotion};
use godot::global::{MouseButton, MouseButtonMask};
use godot::prelude::*;

/// Outside any viewport, so that nothing stays lit.
const AWAY: Vector2 = Vector2::new(-100.0, -100.0);

#[derive(Default)]
pub struct Mouse {
    pixel: Vector2,
    is_down: bool,
}

impl Mouse {
    /// `point` is a share of `size`. A hand is never quite still, so only whole pixels count.
    pub fn hover(&mut self, point: Option<Vec2>, size: Vector2) -> Vec<Gd<InputEvent>> {
        let pixel = point.map_or(AWAY, |at| (Vector2::new(at.x, at.y) * size).round());
        let by = pixel - std::mem::replace(&mut self.pixel, pixel);
        if by == Vector2::ZERO {
            return Vec::new();
        }
        vec![self.motion(by)]
    }

    /// The desk's own mouse may have moved the pointer meanwhile, so this moves it back first.
    pub fn click(&mut self, is_down: bool) -> Vec<Gd<InputEvent>> {
        let motion = self.motion(Vector2::ZERO);
        self.is_down = is_down;
        vec![motion, self.button(MouseButton::LEFT, is_down)]
    }

    pub fn scroll(&self, notches: i32) -> Vec<Gd<InputEvent>> {
        let wheel = match notches > 0 {
            true => MouseButton::WHEEL_DOWN,
            false => MouseButton::WHEEL_UP,
        };
        vec![self.button(wheel, true), self.button(wheel, false)]
    }

    /// Ends a press without clicking anything.
    pub fn leave(&mut self) -> Vec<Gd<InputEvent>> {
        self.pixel = AWAY;
        match self.is_down {
            true => self.click(false),
            false => Vec::new(),
        }
    }

    fn motion(&self, by: Vector2) -> Gd<InputEvent> {
        let mut event = InputEventMouseMotion::new_gd();
        event.set_relative(by);
        event.set_screen_relative(by);
        self.finish(event.upcast())
    }

    fn button(&self, button: MouseButton, is_down: bool) -> Gd<InputEvent> {
        let mut event = InputEventMouseButton::new_gd();
        event.set_button_index(button);
        event.set_pressed(is_down);
        self.finish(event.upcast())
    }

    fn finish(&self, mut event: Gd<InputEventMouse>) -> Gd<InputEvent> {
        event.set_position(self.pixel);
        event.set_global_position(self.pixel);
        if self.is_down {
            event.set_button_mask(MouseButtonMask::LEFT);
        }
        event.upcast()
    }
}
