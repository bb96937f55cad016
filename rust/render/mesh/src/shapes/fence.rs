//! A post, with two bars to each next post along +x and +z.

use glam::{IVec3, Vec2, Vec3};
use overseer_world::{Aabb, DrawType};

use super::CellContext;
use crate::shape::{Face, Shape, WHOLE_TILE};
use crate::tile_layers::FaceTexture;

/// A side, and the part of the tile on it: left, top, width and height in sixteenths.
type Side = (usize, [u8; 4]);

/// Each way that a bar runs, and its sides that show.
const BARS: [(IVec3, [Side; 4]); 2] = [
    (
        IVec3::X,
        [
            (0, [0, 2, 16, 2]),
            (1, [0, 4, 16, 2]),
            (4, [0, 8, 16, 2]),
            (5, [0, 14, 16, 2]),
        ],
    ),
    (
        IVec3::Z,
        [
            (0, [3, 1, 2, 4]),
            (1, [4, 1, 2, 4]),
            (2, [0, 9, 16, 2]),
            (3, [0, 6, 16, 2]),
        ],
    ),
];

/// A bit for each of [`BARS`] that has a post to reach.
pub(super) fn joins(site: &CellContext) -> usize {
    let is_post = |bar: &usize| {
        site.defs
            .get(site.neighbour(BARS[*bar].0).content)
            .draw_type
            == DrawType::Fencelike
    };
    (0..2).filter(is_post).map(|bar| 1 << bar).sum()
}

pub(super) fn build(shape: &mut Shape, paint: FaceTexture, site: &CellContext) {
    let scale = |corner| corner * site.def.visual_scale;
    let half = Vec3::new(0.125, 0.5, 0.125);
    for side in 0..6 {
        let part = if side < 2 {
            [6, 6, 4, 4]
        } else {
            [4 * (side as u8 - 2), 0, 4, 16]
        };
        let mut face = showing(Aabb::new(-half, half), side, part);
        // The grain runs up the post.
        face.uvs = face.uvs.map(|uv| Vec2::new(1.0 - uv.y, uv.x));
        shape.add(face.moved(scale), paint);
    }
    let joins = joins(site);
    for (_, (way, sides)) in BARS
        .iter()
        .enumerate()
        .filter(|(bar, _)| joins >> bar & 1 != 0)
    {
        let half = Vec3::splat(0.0625).max(way.as_vec3() * 0.375);
        for height in [0.25, -0.25] {
            let bar = Aabb::new(-half, half).moved(way.as_vec3() * 0.5 + Vec3::Y * height);
            for &(side, part) in sides {
                shape.add(showing(bar, side, part).moved(scale), paint);
            }
        }
    }
}

fn showing(bounds: Aabb, side: usize, part: [u8; 4]) -> Face {
    let [left, top, width, height] = part.map(|sixteenths| f32::from(sixteenths) / 16.0);
    Face {
        uvs: WHOLE_TILE.map(|uv| Vec2::new(left + uv.x * width, top + uv.y * height)),
        ..Face::of_box(bounds, side)
    }
}
