//! Doors, ladders and signs as seen from straight above, where upright they would be only a line.

use glam::{Mat3, Vec3};

use crate::VertexAttributes;
use crate::shape::{Quad, Shape};

/// In nodes. A thicker thing shows well enough from above.
const THIN: f32 = 0.25;
/// Where a panel lies: clear of the ground, and below the knees of whoever stands in the cell.
const UNDERSIDE: f32 = -0.47;
const THICKNESS: f32 = 0.03;

/// Lays a thin, upright shape that stands at one side of its cell face up on the floor, with its
/// top towards that side. One that is taller than the cell is squeezed into it.
pub(super) fn lay_down(shape: &mut Shape) {
    let quads = || shape.sides.iter().flatten().chain(&shape.inner);
    let points = || quads().flat_map(|quad| quad.positions);
    let (low, high) = (
        points().fold(Vec3::MAX, Vec3::min),
        points().fold(Vec3::MIN, Vec3::max),
    );
    let (size, middle) = (high - low, low.midpoint(high));
    let axis = if size.x < size.z { 0 } else { 2 };
    if size[axis] >= THIN || size.y.min(size[2 - axis]) <= THIN || middle[axis].abs() < THIN {
        return;
    }
    let side = Vec3::AXES[axis] * middle[axis].signum();
    let along = Vec3::AXES[2 - axis];
    let mut turn = Mat3::from_diagonal(along);
    (*turn.col_mut(1), *turn.col_mut(axis)) = (side, Vec3::NEG_Y * side[axis]);
    let squeeze = along + side.abs() / size.y.max(1.0) + Vec3::Y * THICKNESS / THIN;
    let rest = along * middle + Vec3::Y * (UNDERSIDE + THICKNESS / 2.0);
    let laid = quads().map(|quad| Quad {
        positions: (quad.positions).map(|point| turn * (point - middle) * squeeze + rest),
        corners: quad.corners.map(|corner| VertexAttributes {
            normal: VertexAttributes::encode(Vec3::Y),
            ..corner
        }),
        is_whole: false,
        ..*quad
    });
    *shape = Shape {
        inner: laid.collect(),
        ..Shape::default()
    };
}
