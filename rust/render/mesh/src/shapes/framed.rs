//! Framed glass: panes, a frame around each joined body of them, and a liquid inside.

use glam::{IVec3, Mat3, Vec3};
use overseer_world::{Aabb, Param2Kind};

use super::CellContext;
use crate::baked_node::BakedNode;
use crate::shape::{Face, SIDES, Shape};

/// From the centre to the inside of the frame, and to a pane.
const FRAME: f32 = 0.438;
const PANE: f32 = 0.497;

pub(super) fn build(shape: &mut Shape, look: &BakedNode, site: &CellContext) {
    let is_tank = site.def.param2_kind == Param2Kind::GlasslikeLiquidLevel;
    let param2 = if is_tank { site.node.param2 } else { 0 };
    let joins = |offset: IVec3| {
        let is_barred = offset.y != 0 && param2 & 64 != 0
            || offset.with_y(0) != IVec3::ZERO && param2 & 128 != 0;
        !is_barred && site.neighbour(offset).content == site.node.content
    };
    let scale = Mat3::IDENTITY * site.def.visual_scale;

    for (side, &first) in SIDES.iter().enumerate() {
        for &second in SIDES[side..].iter().filter(|second| second.dot(first) == 0) {
            // An edge shows where the surface bends: outwards, inwards, or at a lone diagonal.
            let shows = match (joins(first), joins(second)) {
                (true, true) => !joins(first + second),
                (false, false) => true,
                _ => joins(first + second),
            };
            if shows {
                let corner = (first + second).as_vec3();
                let length = (Vec3::ONE - corner.abs()) * 0.5;
                let bar = Aabb::new(corner * FRAME - length, corner * 0.5 + length);
                shape.add_box(bar, scale, &[look.tiles[0]; 6]);
            }
        }
        if !joins(first) {
            let inwards = first.as_vec3() * (PANE - 0.5);
            shape.add(
                Face::of_box(Aabb::NODE, side).moved(|corner| corner + inwards),
                look.tiles[1],
            );
        }
    }

    let level = f32::from(param2 & 63);
    if level > 0.0 {
        let [top, bottom, east, west, north, south] =
            SIDES.map(|side| if joins(side) { PANE } else { FRAME });
        let surface = top * (level / 31.5 - 1.0);
        let liquid = Aabb::new(
            Vec3::new(-west, -bottom, -south),
            Vec3::new(east, surface, north),
        );
        shape.add_box(liquid, scale, &[look.special[0]; 6]);
    }
}
