//! A row of icons, counted in halves.

use glam::Vec2;
use overseer_world::Hud;

use super::{DrawCommand, Layout, most_repeats, step};
use crate::Rect;

impl Layout<'_> {
    pub(super) fn statbar(&self, hud: &Hud, anchor: Vec2) -> Option<Vec<DrawCommand>> {
        let size = match hud.size {
            Vec2::ZERO => (self.measure)(&hud.text)?,
            given => given,
        };
        let size = (size * self.scale).trunc();
        let (start, step) = (anchor + self.offset(hud), step(hud.direction));
        // On the wire these are unsigned, but a game may well send less than nothing.
        let halves = |count: u32| count.cast_signed().clamp(0, 2 * most_repeats(hud) as i32) as u32;
        let full = halves(hud.number);
        let all = halves(if hud.text2.is_empty() { 0 } else { hud.item });

        let mut marks = Vec::new();
        for (texture, range) in [(&hud.text, 0..full), (&hud.text2, full..all)] {
            for icon in range.start / 2..range.end.div_ceil(2) {
                let part = match [2 * icon, 2 * icon + 1].map(|half| range.contains(&half)) {
                    [true, true] => Rect::WHOLE,
                    [true, false] => first_half(step),
                    [false, true] => first_half(-step),
                    [false, false] => continue,
                };
                marks.push(DrawCommand::Image {
                    texture: texture.clone(),
                    rect: Rect::new(start + step * size * icon as f32, size).part(part),
                    part,
                });
            }
        }
        Some(marks)
    }
}

/// The half of an icon that a bar running this way comes to first.
fn first_half(step: Vec2) -> Rect {
    Rect::new((-step).max(Vec2::ZERO) / 2.0, 1.0 - step.abs() / 2.0)
}
