//! A grid of inventory slots.

use std::ops::Range;

use glam::Vec2;
use overseer_world::Rgba;

use crate::Rect;
use crate::draw_list::Canvas;
use crate::layout::Place;
use crate::slots::{ListId, Slot, Slots};

/// An action names a slot with a signed 16-bit number.
const MAX_SLOTS: usize = 1 << 15;

pub struct List {
    /// `None` for an inventory that this client is never sent.
    pub id: Option<ListId>,
    pub columns: usize,
    pub rows: usize,
    /// The index of the top left slot.
    pub first: usize,
    pub slot_size: Vec2,
    /// From one slot to the next.
    pub pitch: Vec2,
}

#[derive(Clone, Copy)]
pub struct ListColors {
    pub normal: Rgba,
    pub hovered: Rgba,
    pub border: Option<Rgba>,
}

impl Default for ListColors {
    fn default() -> Self {
        Self {
            normal: [128, 128, 128, 255],
            hovered: [192, 192, 192, 255],
            border: None,
        }
    }
}

impl List {
    /// Those of its slots that exist.
    pub fn indices(&self, length: usize) -> Range<usize> {
        self.first
            ..length
                .min(MAX_SLOTS)
                .min(self.first + self.columns * self.rows)
    }

    pub fn slot(&self, index: usize) -> Option<Slot> {
        let list = self.id.clone()?;
        Some(Slot { list, index })
    }

    pub fn slot_rect(&self, rect: Rect, index: usize) -> Rect {
        let (at, columns) = (index.saturating_sub(self.first), self.columns.max(1));
        let cell = Vec2::new((at % columns) as f32, (at / columns) as f32);
        Rect::new(rect.min + (cell * self.pitch).floor(), self.slot_size)
    }

    pub fn index_at(&self, rect: Rect, point: Vec2, length: usize) -> Option<usize> {
        // Slots begin on whole pixels, so up to one before their place in the grid.
        let cell = ((point.floor() - rect.min + 0.999) / self.pitch).as_uvec2();
        let index = self.first + cell.y as usize * self.columns + cell.x as usize;
        let is_hit = self.slot_rect(rect, index).contains(point);
        (is_hit && self.indices(length).contains(&index)).then_some(index)
    }

    pub fn draw(
        &self,
        canvas: &mut Canvas,
        place: Place,
        slots: &Slots,
        colors: ListColors,
        hovered: Option<usize>,
    ) {
        let (Some(id), host) = (&self.id, canvas.host) else {
            return;
        };
        let all = self.indices(slots.items(id, host).len());
        let row_at = |y: f32| ((y - place.rect.min.y) / self.pitch.y) as usize;
        let start_of = |row: usize| row.saturating_mul(self.columns).saturating_add(self.first);
        let end = start_of(row_at(place.clip.max.y).saturating_add(1));
        for index in start_of(row_at(place.clip.min.y))..end.min(all.end) {
            let rect = self.slot_rect(place.rect, index);
            if canvas.is_full() || rect.within(place.clip).is_empty() {
                continue;
            }
            let is_hovered = hovered == Some(index);
            canvas.fill(
                rect,
                if is_hovered {
                    colors.hovered
                } else {
                    colors.normal
                },
            );
            if let Some(color) = colors.border {
                canvas.border(rect.grown(1.0), rect, [color; 4]);
            }
            if let Some(stack) = self.slot(index).and_then(|slot| slots.shown(&slot, host)) {
                canvas.stack(rect, stack);
            }
        }
    }
}
