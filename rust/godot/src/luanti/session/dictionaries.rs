//! Parts of the world as dictionaries for scripts.

use glam::IVec3;
use godot::prelude::*;
use overseer_media::parse_color;
use overseer_world::{CameraMode, ItemStack, Span, World};

use crate::axes;

pub fn item(world: &World, item_string: &str) -> VarDictionary {
    let stack = ItemStack::parse(item_string);
    let def = stack.definition(&world.items);
    vdict! {
        "name" => def.name.as_str(),
        "count" => stack.count,
        "description" => world.translations.plain(&def.description),
        "inventory_image" => def.inventory_image.name.as_str(),
        "wield_image" => def.wield_image.name.as_str(),
        "wield_scale" => axes::unchanged(def.wield_scale),
        "place_param2" => def.place_param2.map_or(-1, i32::from),
    }
}

pub fn stack(stack: &ItemStack) -> VarDictionary {
    vdict! { "name" => stack.name.as_str(), "count" => stack.count, "wear" => stack.wear }
}

pub fn span(span: &Span) -> VarDictionary {
    let color = span.color.as_deref().and_then(parse_color);
    let [r, g, b, a] = color.map_or([255; 4], |color| color.0);
    vdict! { "text" => span.text.as_str(), "color" => Color::from_rgba8(r, g, b, a) }
}

pub fn viewpoint(World { viewpoint, .. }: &World) -> VarDictionary {
    let camera = match viewpoint.camera {
        CameraMode::Any => "any",
        CameraMode::First => "first",
        CameraMode::Third => "third",
        CameraMode::ThirdFront => "third_front",
    };
    let frames = viewpoint
        .animations
        .frames
        .map(|range| Vector2::new(range.x, range.y));
    vdict! {
        "camera" => camera,
        "eye_offsets" => &PackedVector3Array::from(viewpoint.eye_offsets.map(axes::unchanged)),
        "animations" => &PackedVector2Array::from(frames),
    }
}

pub fn light(world: &World, position: IVec3) -> Option<Vector2i> {
    let node = world.map.node(position)?;
    let def = world.defs.get(node.content);
    let both = if def.stores_light { node.param1 } else { 0 };
    let level = |bank: u8| bank.max(def.light_source).into();
    Some(Vector2i::new(level(both & 15), level(both >> 4)))
}
