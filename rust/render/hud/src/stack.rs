//! What a slot shows of a stack, besides its icon.

use glam::{Vec2, Vec4};
use overseer_media::parse_color;
use overseer_world::{ItemDefs, ItemKind, ItemStack, Rgba, WearBar};

use crate::Rect;

/// The text of its tooltip, with escapes.
pub fn description<'a>(stack: &'a ItemStack, items: &'a ItemDefs) -> &'a str {
    let given = stack.meta.get("description");
    let text = given.unwrap_or(&items.get(&stack.name).description);
    if text.is_empty() { &stack.name } else { text }
}

/// Its name for players: one line, with escapes.
pub fn short_description<'a>(stack: &'a ItemStack, items: &'a ItemDefs) -> &'a str {
    let given = stack.meta.get("short_description");
    match given.unwrap_or(&items.get(&stack.name).short_description) {
        text if text.is_empty() => description(stack, items).lines().next().unwrap_or(""),
        text => text,
    }
}

/// The number or text in its corner, and where in the slot that goes: from 0 to 1, across and down.
pub fn count(stack: &ItemStack) -> Option<(String, Vec2)> {
    let own = stack.meta.get("count_meta").cloned();
    let text = own.or_else(|| (stack.count > 1).then(|| stack.count.to_string()))?;
    let alignment = stack.meta.get("count_alignment");
    let bits: usize = alignment.map_or(0, |text| text.trim().parse().unwrap_or(0));
    let place = |bits: usize| [1.0, 0.0, 0.5, 1.0][bits & 3];
    Some((text, Vec2::new(place(bits), place(bits >> 2))))
}

/// The two parts of a worn tool's bar in a slot: what is left of it, and what is used up.
pub fn wear_bar(stack: &ItemStack, items: &ItemDefs, slot: Rect) -> Option<[(Rect, Rgba); 2]> {
    let def = items.get(&stack.name);
    if def.kind != ItemKind::Tool || stack.wear == 0 {
        return None;
    }
    let left = 1.0 - f32::from(stack.wear) / f32::from(u16::MAX);
    let own = stack.meta.get("wear_color").and_then(|json| read(json));
    let bar = own.as_ref().or(def.wear_bar.as_deref());
    let color = bar.and_then(|bar| pick(bar, left));

    let unit = slot.size / 16.0;
    let start = (slot.corner + unit * Vec2::new(1.0, 14.0)).floor();
    let end = (slot.end() - unit).floor();
    let middle = start.x + ((end.x - start.x) * left).floor();
    let piece =
        |from: f32, to: f32| Rect::new(start.with_x(from), end.with_x(to) - start.with_x(from));
    Some([
        (piece(start.x, middle), color.unwrap_or(green_to_red(left))),
        (piece(middle, end.x), [0, 0, 0, 255]),
    ])
}

/// Yellow comes at two fifths of the wear, and full red at five sixths.
fn green_to_red(left: f32) -> Rgba {
    let heat = (1.0 - left) * 600.0 + 10.0;
    [heat as u8, (511.0 - heat) as u8, 0, 255]
}

fn pick(bar: &WearBar, left: f32) -> Option<Rgba> {
    let by_place = |a: &&(f32, Rgba), b: &&(f32, Rgba)| a.0.total_cmp(&b.0);
    let below = bar.stops.iter().filter(|stop| stop.0 <= left);
    let above = bar.stops.iter().filter(|stop| stop.0 > left);
    match (below.max_by(by_place), above.min_by(by_place)) {
        (Some(low), Some(high)) if bar.blends => {
            let [from, to] = [low, high].map(|stop| Vec4::from(stop.1.map(f32::from)));
            let mixed = from.lerp(to, (left - low.0) / (high.0 - low.0));
            Some(mixed.round().to_array().map(|channel| channel as u8))
        }
        (below, above) => below.or(above).map(|stop| stop.1),
    }
}

fn read(json: &str) -> Option<WearBar> {
    let root: serde_json::Value = serde_json::from_str(json).ok()?;
    let stops = root["color_stops"].as_object()?.iter();
    let stop = |(place, color): (&String, &serde_json::Value)| {
        Some((place.parse().ok()?, parse_color(color.as_str()?)?.0))
    };
    Some(WearBar {
        blends: root["blend"] == "linear",
        stops: stops.filter_map(stop).collect(),
    })
}
