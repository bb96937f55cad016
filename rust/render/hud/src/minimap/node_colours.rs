//! The colour of each kind of node, from above.

use std::collections::HashMap;

use glam::{Vec3, Vec4, Vec4Swizzles};
use overseer_entities::{MaterialImages, MaterialKey, Tint};
use overseer_media::Library;
use overseer_world::{ContentId, Node, NodeDef, NodeDefs, Tile};

/// The most texels looked at in one tile.
const SAMPLES: usize = 1021;

/// The colours worked out so far. Keep it from one survey to the next.
#[derive(Debug, Default)]
pub struct NodeColours(HashMap<(ContentId, Option<u8>), Vec3>);

impl NodeColours {
    /// In sRGB, from 0 to 255.
    pub fn get(&mut self, node: Node, defs: &NodeDefs, library: &Library) -> Vec3 {
        let def = defs.get(node.content);
        let index = def.palette_index(node.param2);
        let mix = || {
            let [top, overlay] =
                [&def.tiles[0], &def.overlay_tiles[0]].map(|tile| mean(tile, def, index, library));
            top.xyz().lerp(overlay.xyz(), overlay.w)
        };
        *self.0.entry((node.content, index)).or_insert_with(mix)
    }
}

/// A tile's colour where it is not clear, and how much of the face it covers. What is wrong with
/// it was reported when the terrain was baked.
fn mean(tile: &Tile, def: &NodeDef, index: Option<u8>, library: &Library) -> Vec4 {
    if tile.name.is_empty() {
        return Vec4::ZERO;
    }
    let [red, green, blue, _] = tile.color.unwrap_or(def.color);
    let tint = match index.filter(|_| tile.color.is_none() && !def.palette.is_empty()) {
        Some(index) => Tint::Palette(def.palette.clone(), index),
        None => Tint::Colour([red, green, blue]),
    };
    let material_key = MaterialKey {
        tint,
        ..MaterialKey::plain(&tile.name)
    };
    let MaterialImages { image, tint, .. } = MaterialImages::mix(&material_key, library);
    let pixels = image.pixels();
    let stride = (pixels.len() / SAMPLES) | 1;
    let samples = pixels.step_by(stride);
    let count = samples.len() as f32;
    let sum: Vec4 = samples
        .map(|pixel| Vec4::from(pixel.0.map(f32::from)))
        .map(|texel| texel.with_w(1.0) * texel.w / 255.0)
        .sum();
    let tint = Vec3::from(tint.map(f32::from)) / 255.0;
    (sum.xyz() / sum.w.max(f32::EPSILON) * tint).extend(sum.w / count)
}
