//! Node light, as a brightness.

use glam::{Vec3, Vec4};
use overseer_mesh::brightness;
use overseer_world::{IGNORE, Node, NodeDefs, Rgba};

pub(crate) const SUNLIGHT: u8 = 15;
/// The light levels by day and by night.
pub(crate) const OPEN_SKY: [u8; 2] = [SUNLIGHT, 0];

/// The light levels in a node by day and by night. Unloaded map counts as open sky.
pub(crate) fn levels(node: Option<Node>, defs: &NodeDefs) -> [u8; 2] {
    let Some(node) = node.filter(|node| node.content != IGNORE) else {
        return OPEN_SKY;
    };
    let def = defs.get(node.content);
    let stored = if def.stores_light { node.param1 } else { 0 };
    [stored & 15, stored >> 4].map(|level| level.max(def.light_source).min(SUNLIGHT))
}

/// The level that shows under a day/night ratio.
pub(crate) fn blended([day, night]: [u8; 2], daylight: f32) -> f32 {
    f32::from(night) + (f32::from(day) - f32::from(night)) * daylight
}

/// The sRGB brightness of a level that may lie between two.
pub(crate) fn brightness_between(level: f32) -> f32 {
    let level = level.clamp(0.0, SUNLIGHT.into());
    let (low, high) = (brightness(level as u8), brightness(level.ceil() as u8));
    low + (high - low) * level.fract()
}

/// From sRGB to linear light.
pub(crate) fn linear(srgb: Vec3) -> Vec3 {
    srgb.map(|value| match value {
        ..0.04045 => value / 12.92,
        _ => ((value + 0.055) / 1.055).powf(2.4),
    })
}

/// A server's colour, from 0 to 1.
pub(crate) fn rgba(colour: Rgba) -> Vec4 {
    Vec4::from_array(colour.map(f32::from)) / 255.0
}

/// The same without its opacity.
pub(crate) fn rgb(colour: Rgba) -> Vec3 {
    rgba(colour).truncate()
}
