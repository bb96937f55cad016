//! The shape of each drawtype.

use std::f32::consts::FRAC_1_SQRT_2;

use glam::Vec3;
use overseer_world::{Aabb, Connections, DrawType, Facedir, NodeBox, NodeDef};

use crate::Style;
use crate::paint::Paint;
use crate::shape::{Face, Shape, WHOLE_TILE};
use crate::tables::Paints;

/// Drawtypes that have no shape of their own yet, and show their selection boxes instead.
pub(crate) fn is_approximated(draw_type: DrawType) -> bool {
    use DrawType::{Fencelike, Firelike, Mesh, Raillike, Signlike, Torchlike};
    matches!(
        draw_type,
        Torchlike | Signlike | Fencelike | Raillike | Firelike | Mesh
    )
}

pub(crate) fn build(
    def: &NodeDef,
    paints: &Paints,
    param2: u8,
    connections: Connections,
    style: Style,
) -> Shape {
    let mut shape = Shape::default();
    let rotation = def.rotation(param2);
    match def.draw_type {
        DrawType::Airlike | DrawType::FlowingLiquid => {}
        DrawType::Normal | DrawType::Liquid | DrawType::AllFaces | DrawType::AllFacesOptional => {
            shape.add_box(Aabb::NODE, rotation, &paints.tiles);
        }
        DrawType::Glasslike | DrawType::GlasslikeFramed | DrawType::GlasslikeFramedOptional => {
            shape.add_box(Aabb::NODE, Facedir::IDENTITY, &[paints.tiles[0]; 6]);
        }
        DrawType::NodeBox => {
            let turns = matches!(def.node_box, NodeBox::Fixed(_) | NodeBox::Leveled(_));
            let rotation = if turns { rotation } else { Facedir::IDENTITY };
            // Textures belong to the unturned node, so each box is turned back to get them.
            let back = rotation.matrix().transpose();
            for bounds in def.boxes(param2, connections) {
                let unturned = Aabb::new(back * bounds.min, back * bounds.max);
                shape.add_box(unturned, rotation, &paints.tiles);
            }
        }
        DrawType::Plantlike => add_plant(&mut shape, def, paints.tiles[0], -0.5, style),
        DrawType::PlantlikeRooted => {
            shape.add_box(Aabb::NODE, Facedir::IDENTITY, &paints.tiles);
            if style == Style::World {
                add_plant(&mut shape, def, paints.special[0], 0.5, style);
            }
        }
        DrawType::Torchlike
        | DrawType::Signlike
        | DrawType::Fencelike
        | DrawType::Raillike
        | DrawType::Firelike
        | DrawType::Mesh => {
            for bounds in def.selection_boxes(param2, connections) {
                shape.add_box(bounds, Facedir::IDENTITY, &[paints.tiles[0]; 6]);
            }
        }
    }
    shape
}

fn add_plant(shape: &mut Shape, def: &NodeDef, paint: Paint, ground: f32, style: Style) {
    /// Clear of the ground, and below the knees of whoever stands in the cell.
    const CARD_HEIGHT: f32 = 0.06;
    let size = def.visual_scale;
    let first = shape.inner.len();
    let mut add = |origin: Vec3, right: Vec3, up: Vec3| {
        let corners = WHOLE_TILE.map(|uv| origin + right * (uv.x - 0.5) + up * (1.0 - uv.y));
        let uvs = WHOLE_TILE;
        shape.inner.extend(Face { corners, uvs }.quads(paint));
    };
    match style {
        Style::World => {
            for z in [FRAC_1_SQRT_2, -FRAC_1_SQRT_2] {
                let right = Vec3::new(FRAC_1_SQRT_2, 0.0, z);
                add(Vec3::Y * ground, right * size, Vec3::Y * size);
            }
        }
        Style::Plan => {
            let size = size.min(1.0);
            let origin = Vec3::new(0.0, ground + CARD_HEIGHT, -size / 2.0);
            add(origin, Vec3::X * size, Vec3::Z * size);
        }
    }
    // Lit like the ground, a plant does not turn dark as one walks around it.
    for quad in &mut shape.inner[first..] {
        quad.normal = Vec3::Y;
    }
}
