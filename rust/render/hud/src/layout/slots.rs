//! The hotbar, and rows of other inventory lists.

use std::ops::Range;

use glam::Vec2;
use overseer_world::{Hud, ItemStack, Location, Rgba};

use super::{DrawCommand, Layout, MAX_REPEATS, image, step};
use crate::Rect;

const SLOT_PIXELS: f32 = 48.0;
const SLOT_COLOR: Rgba = [0, 0, 0, 128];
const FRAME_COLOR: Rgba = [255, 255, 255, 230];

/// A stretch of a list, side by side.
struct Row<'a> {
    items: &'a [ItemStack],
    slots: Range<usize>,
    selected: Option<usize>,
}

impl Layout<'_> {
    pub(super) fn inventory(&self, hud: &Hud, anchor: Vec2) -> Vec<DrawCommand> {
        let row = Row {
            items: self.list(&hud.text),
            slots: 0..hud.number.min(MAX_REPEATS) as usize,
            selected: (hud.item as usize).checked_sub(1),
        };
        self.row(hud, anchor, &row)
    }

    /// One that is wider than the screen takes two rows.
    pub(super) fn hotbar(&self, hud: &Hud, anchor: Vec2) -> Vec<DrawCommand> {
        let items = self.list("main");
        let count = items.len().min(self.world.screen.hotbar_size);
        let (side, padding) = self.slot_and_padding();
        let fits = count as f32 * (side + 2.0 * padding) <= self.screen.x;
        let split = if fits { 0 } else { count / 2 };
        let rows = [(0..split, side + padding), (split..count, 0.0)];
        let row = |(slots, lift): (Range<usize>, f32)| {
            let row = Row {
                items,
                slots,
                selected: Some(self.world.wield_index),
            };
            self.row(hud, anchor - Vec2::Y * lift, &row)
        };
        rows.into_iter().flat_map(row).collect()
    }

    fn list(&self, name: &str) -> &[ItemStack] {
        let inventory = self.world.inventory(&Location::Player);
        let list = inventory.and_then(|inventory| inventory.list(name));
        list.map_or(&[], |list| &list.items)
    }

    fn slot_and_padding(&self) -> (f32, f32) {
        let side = (SLOT_PIXELS * self.scale).trunc();
        (side, (side / 12.0).trunc())
    }

    fn row(&self, hud: &Hud, anchor: Vec2, row: &Row) -> Vec<DrawCommand> {
        if row.slots.is_empty() {
            return Vec::new();
        }
        let screen = &self.world.screen;
        let (side, padding) = self.slot_and_padding();
        let (pitch, step) = (side + 2.0 * padding, step(hud.direction));
        let size = pitch * (1.0 + step.abs() * (row.slots.len() - 1) as f32);
        let whole = self.aligned(hud, anchor, size);

        let mut marks = Vec::new();
        if !screen.hotbar_image.is_empty() {
            let rect = whole.grown((padding / 2.0).trunc());
            marks.push(image(&screen.hotbar_image, rect));
        }
        let filled = row.slots.start..row.slots.end.min(row.items.len());
        for index in filled.clone() {
            let place = match step.min_element() < 0.0 {
                true => filled.end - 1 - index,
                false => index - filled.start,
            };
            let corner = whole.corner + padding + step.abs() * pitch * place as f32;
            let slot = Rect::new(corner, Vec2::splat(side));
            if row.selected == Some(index) {
                match screen.hotbar_selected_image.as_str() {
                    "" => marks.extend(frame(slot, padding)),
                    texture => marks.push(image(texture, slot.grown(2.0 * padding))),
                }
            }
            if screen.hotbar_image.is_empty() {
                marks.push(DrawCommand::Fill(slot, SLOT_COLOR));
            }
            let item = &row.items[index];
            marks.extend((!item.is_empty()).then(|| DrawCommand::Stack(item.clone(), slot)));
        }
        marks
    }
}

fn frame(slot: Rect, width: f32) -> [DrawCommand; 4] {
    let outer = slot.grown(width);
    let (across, down) = (outer.size.with_y(width), slot.size.with_x(width));
    [
        Rect::new(outer.corner, across),
        Rect::new(outer.end() - across, across),
        Rect::new(slot.corner.with_x(outer.corner.x), down),
        Rect::new(slot.corner.with_x(slot.end().x), down),
    ]
    .map(|edge| DrawCommand::Fill(edge, FRAME_COLOR))
}
