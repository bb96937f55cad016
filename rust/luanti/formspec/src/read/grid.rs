//! The two coordinate systems. Positions are cut to whole pixels where the stock client cuts them.

use glam::Vec2;

use super::header::Header;
use crate::host::FIXED_SLOT;
use crate::syntax::{self, Read};
use crate::{Rect, Window};

/// From one old coordinate to the next, in slots.
const SPACING: Vec2 = Vec2::new(5.0 / 4.0, 15.0 / 13.0);
/// The screen that a form of fixed size is placed on.
const FIXED_SCREEN: Vec2 = Vec2::new(800.0, 600.0);
/// The size of a form without `size[]`.
pub const SIMPLE_SIZE: Vec2 = Vec2::new(580.0, 300.0);

/// How a kind of element is placed in the old coordinates. In the real ones all are alike.
#[derive(Clone, Copy, PartialEq)]
pub enum Fit {
    Slots,
    Spaces,
    /// Spaces, less the gap after the last.
    Inset,
    Button,
    Field,
    Area,
    Background,
}

#[derive(Clone, Copy)]
pub struct Grid {
    pub is_real: bool,
    /// In pixels, as are the next four.
    pub slot: f32,
    pub spacing: Vec2,
    pub padding: f32,
    pub half_button: f32,
    /// The corner of the form, or of the scroll container.
    pub origin: Vec2,
    /// The sum of the containers, in coordinates.
    pub offset: Vec2,
}

impl Header {
    fn slot(&self, window: Window, line_height: f32) -> f32 {
        let Some(size) = self.size else {
            return line_height * 2.5 / SPACING.y;
        };
        let padding = if self.is_fixed {
            Vec2::ZERO
        } else {
            self.padding
        };
        let room = window.size * (1.0 - padding * 2.0);
        let needed = match self.is_real {
            true => size,
            false => SPACING * (size + Vec2::new(0.5, 0.85)),
        };
        let preferred = match self.is_fixed {
            true => FIXED_SLOT * window.scale,
            false => window.preferred_slot(room),
        };
        preferred
            .min(room.x / needed.x)
            .min(room.y / needed.y)
            .max(1.0)
    }

    /// The grid, and the form's frame.
    pub fn place(&self, window: Window, line_height: f32) -> (Grid, Rect) {
        let exact = self.slot(window, line_height);
        let (slot, spacing, padding) =
            (exact.floor(), SPACING * exact, (exact * 3.0 / 8.0).floor());
        let half_button = (spacing.y * 0.35).floor();
        let size = match self.size {
            None => SIMPLE_SIZE * window.scale,
            Some(size) if self.is_real => size * slot,
            Some(size) => {
                spacing * (size - 1.0) + slot + padding * 2.0 + Vec2::Y * half_button * 2.0 / 3.0
            }
        };
        let screen = match self.is_fixed {
            true => window.size.min(FIXED_SCREEN * window.scale),
            false => window.size,
        };
        let pin = ((window.size - screen) / 2.0).floor() + (screen * self.position).trunc();
        let frame = Rect {
            min: pin - (size.trunc() * self.anchor).trunc(),
            max: pin + (size.trunc() * (1.0 - self.anchor)).trunc(),
        };
        let grid = Grid {
            is_real: self.is_real,
            slot,
            spacing,
            padding,
            half_button,
            origin: frame.min,
            offset: Vec2::ZERO,
        };
        (grid, frame)
    }
}

impl Grid {
    pub fn in_real(self) -> Self {
        Self {
            is_real: true,
            ..self
        }
    }

    pub fn point(&self, at: Vec2) -> Vec2 {
        let pixels = match self.is_real {
            true => (at + self.offset) * self.slot,
            false => self.padding + self.offset * self.spacing + at * self.spacing,
        };
        self.origin + pixels.trunc()
    }

    pub fn read(&self, at: &str, size: &str, fit: Fit) -> Read<Rect> {
        Ok(self.rect(syntax::pair(at)?, syntax::pair(size)?, fit))
    }

    pub fn rect(&self, at: Vec2, size: Vec2, fit: Fit) -> Rect {
        let (slots, spaces, gap) = (
            size * self.slot,
            size * self.spacing,
            self.spacing - self.slot,
        );
        let (width, half) = (spaces.x - gap.x, self.half_button);
        let row = (
            Vec2::Y * (slots.y / 2.0 - half),
            Vec2::new(width, half * 2.0),
        );
        let (shift, size) = match fit {
            _ if self.is_real => (Vec2::ZERO, slots),
            Fit::Slots => (Vec2::ZERO, slots),
            Fit::Spaces => (Vec2::ZERO, spaces),
            Fit::Inset => (Vec2::ZERO, spaces - gap),
            Fit::Button => row,
            Fit::Field => (row.0 - self.padding, row.1),
            Fit::Area => (
                Vec2::Y * half - self.padding,
                Vec2::new(width, slots.y - gap.y),
            ),
            Fit::Background => (-gap / 2.0, spaces),
        };
        let corner = (self.point(at) - self.origin + shift).trunc();
        Rect::new(self.origin + corner, size.trunc())
    }
}
