//! Cuts a mesh off at the sides of a box.

use glam::{Vec2, Vec3};
use overseer_world::Aabb;

use crate::{Mesh, Surface, VertexAttributes};

/// A face that lies on a side of the box stays, though rounding may have put it just outside.
const SLACK: f32 = 1e-3;

type Vertex = (Vec3, VertexAttributes);

impl Mesh {
    /// Leaves only what is inside `bounds`. Faces that cross its sides are cut there.
    pub fn clip(&mut self, bounds: Aabb) {
        for surface in [&mut self.solid, &mut self.blended, &mut self.foliage] {
            clip(surface, bounds);
        }
    }
}

fn clip(surface: &mut Surface, bounds: Aabb) {
    let is_inside = |&point: &[f32; 3]| {
        let point = Vec3::from(point);
        (point.cmpge(bounds.min - SLACK) & point.cmple(bounds.max + SLACK)).all()
    };
    if surface.positions.as_flattened().iter().all(is_inside) {
        return;
    }
    let whole = std::mem::take(surface);
    for (positions, corners) in whole.positions.into_iter().zip(whole.corners) {
        if positions.iter().all(is_inside) {
            surface.positions.push(positions);
            surface.corners.push(corners);
            continue;
        }
        // A model's quad need not be flat, so each of its triangles is cut by itself.
        let triangles = if positions[2] == positions[3] { 1 } else { 2 };
        for triangle in [[0, 1, 2], [0, 2, 3]].into_iter().take(triangles) {
            let mut polygon = Vec::from(triangle.map(|at| (positions[at].into(), corners[at])));
            for axis in 0..3 {
                polygon = cut(&polygon, axis, bounds.min[axis], -1.0);
                polygon = cut(&polygon, axis, bounds.max[axis], 1.0);
            }
            for second in (1..polygon.len().saturating_sub(1)).step_by(2) {
                let last = (second + 2).min(polygon.len() - 1);
                let fan = [0, second, second + 1, last].map(|at| polygon[at]);
                surface.positions.push(fan.map(|(point, _)| point.into()));
                surface.corners.push(fan.map(|(_, corner)| corner));
            }
        }
    }
}

/// The part of a convex polygon that is not past `limit` in the direction `way` along an axis.
fn cut(polygon: &[Vertex], axis: usize, limit: f32, way: f32) -> Vec<Vertex> {
    let past = |vertex: &Vertex| (vertex.0[axis] - limit) * way;
    let mut kept = Vec::new();
    for (from, to) in polygon.iter().zip(polygon.iter().cycle().skip(1)) {
        let (here, there) = (past(from), past(to));
        if here <= SLACK {
            kept.push(*from);
        }
        if here.min(there) < -SLACK && here.max(there) > SLACK {
            let mut crossing = between(from, to, here / (here - there));
            crossing.0[axis] = limit;
            kept.push(crossing);
        }
    }
    kept
}

fn between(&(start, from): &Vertex, &(end, to): &Vertex, share: f32) -> Vertex {
    let byte = |a: u8, b: u8| (f32::from(a) * (1.0 - share) + f32::from(b) * share + 0.5) as u8;
    let corner = VertexAttributes {
        uv: Vec2::from(from.uv).lerp(to.uv.into(), share).into(),
        normal: std::array::from_fn(|axis| byte(from.normal[axis], to.normal[axis])),
        shore: byte(from.shore, to.shore),
        light: std::array::from_fn(|bank| byte(from.light[bank], to.light[bank])),
        ..from
    };
    (start.lerp(end, share), corner)
}
