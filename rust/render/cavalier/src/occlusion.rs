//! Whether the ground hides something from the camera.

use std::ops::Range;

use glam::{IVec3, Vec3};
use overseer_world::{Aabb, DrawType, World, node_at};

/// Keeps a point off the faces of the cells that it touches.
const INSET: f32 = 0.05;

/// Whether rock, or other opaque blocks, are drawn over both the top and the middle of a body.
/// `heights` are those of the cells that are drawn.
pub fn is_behind_blocks(world: &World, body: Aabb, heights: &Range<i32>) -> bool {
    let middle = body.min.midpoint(body.max);
    let top = middle.with_y((body.max.y - INSET).max(middle.y));
    [top, middle]
        .into_iter()
        .all(|point| is_covered(world, point, heights))
}

/// The line of sight runs up and south from the point, through two cells at each height.
fn is_covered(world: &World, point: Vec3, heights: &Range<i32>) -> bool {
    let is_opaque = |cell: IVec3| {
        let node = world.map.node(cell);
        node.is_some_and(|node| world.defs.get(node.content).draw_type == DrawType::Normal)
    };
    (node_at(point).y.max(heights.start)..heights.end).any(|height| {
        [INSET - 0.5, 0.5 - INSET].into_iter().any(|within| {
            let rise = (height as f32 + within - point.y).max(0.0);
            is_opaque(node_at(point - Vec3::Z * rise).with_y(height))
        })
    })
}
