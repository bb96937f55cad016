//! Flowing liquids, whose shape depends on the levels around them.

use glam::{IVec3, Vec2, Vec3};
use overseer_world::{AIR, Aabb, ContentId, NodeDef, NodeDefs};

use super::CellContext;
use crate::Volume;
use crate::baked_node::{BakedNode, FaceCulling};
use crate::shape::{Face, SIDES, Shape};

/// The two forms of one liquid.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Liquid {
    source: Option<ContentId>,
    flowing: Option<ContentId>,
    /// How many of the eight levels it uses.
    range: u8,
}

impl Liquid {
    pub fn of(def: &NodeDef, defs: &NodeDefs) -> Self {
        let flowing = defs.id_of(&def.liquid.flowing);
        Self {
            source: defs.id_of(&def.liquid.source),
            flowing,
            range: flowing.map_or(8, |id| defs.get(id).liquid.range.clamp(1, 8)),
        }
    }

    pub fn includes(self, content: ContentId) -> bool {
        self.source == Some(content) || self.flowing == Some(content)
    }

    /// The surface where the four cells around one upright edge meet.
    fn corner_height(self, volume: &Volume, at: IVec3, x: i32, z: i32) -> f32 {
        /// Just clear of the floor.
        const FILM: f32 = -0.48;
        let around = [(0, 0), (x, 0), (0, z), (x, z)].map(|(x, z)| at + IVec3::new(x, 0, z));
        let nodes = around.map(|cell| volume.get(cell));
        let fed_from_above = around
            .iter()
            .any(|&cell| self.includes(volume.get(cell + IVec3::Y).content));
        if fed_from_above || nodes.iter().any(|node| self.source == Some(node.content)) {
            return 0.5;
        }
        if nodes.iter().filter(|node| node.content == AIR).count() >= 2 {
            return FILM;
        }
        let flowing = nodes
            .iter()
            .filter(|node| self.flowing == Some(node.content));
        let (sum, count) = flowing.fold((0.0, 0.0), |(sum, count), node| {
            let level = (node.param2 & 7).saturating_sub(8 - self.range);
            (sum + f32::from(level) + 0.5, count + 1.0)
        });
        if count > 0.0 {
            sum / count / f32::from(self.range) - 0.5
        } else {
            0.0
        }
    }
}

pub(super) fn build(shape: &mut Shape, look: &BakedNode, site: &CellContext) {
    let FaceCulling::With(liquid) = look.merges else {
        return;
    };
    let is_liquid = |offset: IVec3| liquid.includes(site.neighbour(offset).content);
    let heights =
        [-1, 1].map(|x| [-1, 1].map(|z| liquid.corner_height(site.volume, site.at, x, z)));
    for (side, &way) in SIDES
        .iter()
        .enumerate()
        .filter(|(_, way)| !is_liquid(**way))
    {
        let mut face = Face::of_box(Aabb::NODE, side);
        for (corner, uv) in face.corners.iter_mut().zip(&mut face.uvs) {
            if corner.y > 0.0 {
                corner.y = heights[usize::from(corner.x > 0.0)][usize::from(corner.z > 0.0)];
            }
            match way.y {
                0 => uv.y = 0.5 - corner.y,
                1 => *uv = along_flow(*corner, heights),
                _ => {}
            }
        }
        shape.add(face, look.special[usize::from(way.y == 0)]);
    }
}

/// Flowing textures move towards their bottom edge, so that edge is turned downhill.
fn along_flow(point: Vec3, [west, east]: [[f32; 2]; 2]) -> Vec2 {
    let fall = Vec2::new(
        west[0] + west[1] - east[0] - east[1],
        west[0] + east[0] - west[1] - east[1],
    );
    let downhill = fall.normalize_or(Vec2::X);
    let point = Vec2::new(point.x, point.z);
    Vec2::new(downhill.perp_dot(point), downhill.dot(point)) + 0.5
}
