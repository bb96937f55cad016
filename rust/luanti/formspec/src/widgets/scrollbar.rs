//! Scrollbars, on their own or inside another element.

use glam::Vec2;

use super::default_style;
use crate::draw_list::Canvas;
use crate::text::WHITE;
use crate::{Key, Rect};

/// The thickness of a scrollbar inside another element, before scaling.
const THICKNESS: f32 = 21.0;

#[derive(Debug, Clone, PartialEq)]
pub struct Scrollbar {
    /// 0 for horizontal and 1 for vertical.
    pub axis: usize,
    pub min: i32,
    pub max: i32,
    pub small_step: i32,
    pub large_step: i32,
    /// How much of the track the thumb takes.
    pub share: f32,
    /// `None` to show them when there is room.
    pub has_arrows: Option<bool>,
    /// `None` fills its element.
    pub thickness: Option<f32>,
    /// It may be out of range, since the range can change after it is given.
    pub wanted: i32,
}

impl Scrollbar {
    /// At the right of an element that scrolls by pixels.
    pub fn inner(scale: f32) -> Self {
        Self {
            axis: 1,
            min: 0,
            max: 0,
            small_step: 1,
            large_step: 1,
            share: 1.0,
            has_arrows: None,
            thickness: Some((THICKNESS * scale).floor()),
            wanted: 0,
        }
    }

    /// Sets the range to scroll `content` pixels through `room`.
    pub fn span(&mut self, content: f32, room: f32, step: f32) {
        self.max = (content - room).max(0.0) as i32;
        self.share = room / content.max(1.0);
        (self.small_step, self.large_step) = (step as i32, (room * 0.9) as i32);
    }

    pub fn value(&self) -> i32 {
        self.wanted.min(self.max).max(self.min)
    }

    pub fn can_move(&self) -> bool {
        self.max > self.min
    }

    /// How much of its element's width it takes now.
    pub fn taken(&self) -> f32 {
        self.thickness.filter(|_| self.can_move()).unwrap_or(0.0)
    }

    pub fn shift(&mut self, by: i32) {
        self.wanted = self.value().saturating_add(by);
    }

    /// Whether the key is one of its own.
    pub fn key(&mut self, key: Key) -> bool {
        match key {
            Key::Left | Key::Up => self.shift(-self.small_step),
            Key::Right | Key::Down => self.shift(self.small_step),
            Key::PageUp => self.shift(-self.large_step),
            Key::PageDown => self.shift(self.large_step),
            Key::Home => self.wanted = self.min,
            Key::End => self.wanted = self.max,
            _ => return false,
        }
        true
    }

    /// Where it is in its element.
    pub fn rect(&self, element: Rect) -> Rect {
        self.thickness
            .map_or(element, |_| element.end(0, self.taken()))
    }

    /// Returns how far along the thumb the pointer holds it, unless it has pressed an arrow.
    pub fn press(&mut self, element: Rect, point: Vec2) -> Option<f32> {
        let (track, thumb) = self.parts(element);
        let (axis, along) = (self.axis, point[self.axis]);
        if !track.contains(point) {
            let sign = if along < track.min[axis] { -1 } else { 1 };
            self.shift(sign * self.small_step);
            return None;
        }
        if thumb.contains(point) {
            return Some(along - thumb.min[axis]);
        }
        let hold = thumb.size()[axis] / 2.0;
        self.drag(element, point, hold);
        Some(hold)
    }

    pub fn drag(&mut self, element: Rect, point: Vec2, hold: f32) {
        let (track, thumb) = self.parts(element);
        let travel = (track.size() - thumb.size())[self.axis];
        if travel > 0.0 {
            let share = (point[self.axis] - hold - track.min[self.axis]) / travel;
            self.wanted = (f64::from(self.min) + f64::from(share) * self.range()).round() as i32;
        }
    }

    fn range(&self) -> f64 {
        (f64::from(self.max) - f64::from(self.min)).max(1.0)
    }

    /// The track and the thumb.
    fn parts(&self, element: Rect) -> (Rect, Rect) {
        let rect = self.rect(element);
        let (length, breadth) = (rect.size()[self.axis], rect.size()[1 - self.axis]);
        let arrow = match self.has_arrows.unwrap_or(length >= breadth * 4.0) {
            true => breadth.min(length / 2.0),
            false => 0.0,
        };
        let room = length - arrow * 2.0;
        let thumb = (room * self.share)
            .max(breadth.min(length / 2.0))
            .min(room)
            .floor();
        let share = (f64::from(self.value()) - f64::from(self.min)) / self.range();
        let track = rect.band(self.axis, arrow, room);
        let start = ((room - thumb) * share as f32).round();
        (track, track.band(self.axis, start, thumb))
    }

    pub fn draw(&self, canvas: &mut Canvas, element: Rect) {
        let rect = self.rect(element);
        if rect.is_empty() {
            return;
        }
        let (track, thumb) = self.parts(element);
        canvas.fill(rect, default_style::TRACK);
        if self.can_move() {
            default_style::raised(canvas, thumb, None, 1.0);
        }
        let (axis, length) = (self.axis, (track.min - rect.min)[self.axis]);
        let color = if self.can_move() {
            WHITE
        } else {
            default_style::EDITABLE
        };
        for (button, sign) in [
            (rect.band(axis, 0.0, length), -1.0),
            (rect.end(axis, length), 1.0),
        ] {
            default_style::raised(canvas, button, None, 1.0);
            canvas.arrow(button, Vec2::AXES[axis] * sign, color);
        }
    }
}
