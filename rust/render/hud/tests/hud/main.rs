//! Layouts and pictures, checked against worked values.

mod icons;
mod layout;
mod minimap;
mod stacks;
mod text;

use glam::Vec2;
use overseer_hud::Rect;
use overseer_world::ItemStack;

fn rect(x: f32, y: f32, width: f32, height: f32) -> Rect {
    Rect::new(Vec2::new(x, y), Vec2::new(width, height))
}

fn stack(item_string: &str, meta: &[(&str, &str)]) -> ItemStack {
    let pairs = meta.iter().map(|&(key, value)| (key.into(), value.into()));
    ItemStack {
        meta: pairs.collect(),
        ..ItemStack::parse(item_string)
    }
}
