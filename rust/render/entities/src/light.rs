//! The node light that falls on an object.

use glam::Vec3;
use overseer_world::{IGNORE, Map, NodeDefs, ObjectProperties, node_at};

const SUNLIGHT: u8 = 15;

/// The light levels by day and by night, from 0 to 15, with the object's glow.
///
/// It is the best of two corners and the middle of the collision box. Without a map, or where
/// that is not loaded, the object stands in the sun.
pub fn light_on(
    properties: &ObjectProperties,
    position: Vec3,
    map: Option<&Map>,
    defs: &NodeDefs,
) -> [u8; 2] {
    let Ok(glow) = u8::try_from(properties.glow) else {
        return [SUNLIGHT; 2];
    };
    let (min, max) = (properties.collision_box.min, properties.collision_box.max);
    let levels = [min, max, min.midpoint(max)].map(|offset| {
        let node = map?.node(node_at(position + offset))?;
        let def = defs.get(node.content);
        let stored = if def.stores_light { node.param1 } else { 0 };
        let levels = [stored & 15, stored >> 4].map(|level| level.max(def.light_source));
        (node.content != IGNORE).then_some(levels)
    });
    let best = levels.into_iter().flatten().max();
    let [day, night] = best.unwrap_or([SUNLIGHT, 0]);
    [day.max(night), night].map(|level| level.saturating_add(glow).min(SUNLIGHT))
}
