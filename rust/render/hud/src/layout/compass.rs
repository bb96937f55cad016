//! An image that turns or slides with the camera.

use glam::Vec2;
use overseer_world::Hud;

use super::{DrawCommand, Layout, most_repeats};
use crate::Rect;

impl Layout<'_> {
    pub(super) fn compass(&self, hud: &Hud, anchor: Vec2) -> Option<Vec<DrawCommand>> {
        let rect = self.aligned(hud, anchor, self.length(hud.size, Vec2::ONE));
        let degrees = self.heading + (hud.number.cast_signed() % 360) as f32;
        let turned = |degrees: f32| {
            vec![DrawCommand::Turned(
                hud.text.clone(),
                rect,
                degrees.to_radians(),
            )]
        };
        Some(match hud.direction {
            0 => turned(-degrees),
            1 => turned(degrees),
            2 => self.band(hud, rect, degrees / 360.0)?,
            3 => self.band(hud, rect, -degrees / 360.0)?,
            _ => Vec::new(),
        })
    }

    /// The image, repeated and slid to the right by `turns` of its width, seen through `window`.
    fn band(&self, hud: &Hud, window: Rect, turns: f32) -> Option<Vec<DrawCommand>> {
        let image = (self.measure)(&hud.text)?;
        let size = (window.size.y * hud.scale * image / image.y).trunc();
        let centred = window.corner + ((window.size - size) / 2.0).trunc();
        let lead = (window.corner.x - centred.x - (turns * size.x).round()).rem_euclid(size.x);
        let copy = |index: u32| {
            let left = window.corner.x - lead + index as f32 * size.x;
            let whole = Rect::new(centred.with_x(left), size);
            let rect = whole.within(window).filter(|_| whole.is_drawable())?;
            Some(DrawCommand::Image {
                texture: hud.text.clone(),
                rect,
                part: Rect::new((rect.corner - whole.corner) / size, rect.size / size),
            })
        };
        Some((0..most_repeats(hud)).map_while(copy).collect())
    }
}
