//! Finds the edges of models and fences that are outlined. Their faces may have any slant.

use std::collections::HashMap;

use glam::{IVec3, Vec3};

use crate::faces::{NUDGE, Quad, mark, normal};

/// Towards the camera.
const EYE: Vec3 = Vec3::new(0.0, 1.0, -1.0);
/// The cosine of the widest angle between two faces that count as one smooth surface.
const SMOOTH: f32 = 0.8;
/// Corners that round to the same of these steps of a node are the same corner.
const STEPS: f32 = 512.0;
/// The mark of the edge that starts at each corner.
const EDGES: [u8; 4] = [mark::LOW, mark::EAST, mark::HIGH, mark::WEST];
const CORNERS: [u8; 4] = [
    0,
    mark::AT_EAST,
    mark::AT_EAST | mark::AT_HIGH,
    mark::AT_HIGH,
];

/// The normal of each shown face, by each of its edges, which run clockwise.
pub(crate) struct ModelEdges(HashMap<[IVec3; 2], Vec3>);

impl ModelEdges {
    pub fn of(quads: impl Iterator<Item = Quad>) -> Self {
        let shown = quads.filter(|quad| is_shown(*quad));
        let entries = shown
            .flat_map(|quad| edges(quad).map(move |(_, ends)| (ends.map(rounded), normal(quad))));
        Self(entries.collect())
    }

    /// The marks of a face's corners. As with a block, an edge that meets a block has no line.
    pub fn marks(&self, quad: Quad, is_in_block: impl Fn(Vec3) -> bool) -> [u8; 4] {
        if !is_shown(quad) {
            return [0; 4];
        }
        let out = normal(quad);
        let is_outlined = |[from, to]: [Vec3; 2]| match self.0.get(&[to, from].map(rounded)) {
            // Of two faces that meet at a crease, only one draws the line.
            Some(other) => out.dot(*other) < SMOOTH && (out.y, out.x) > (other.y, other.x),
            None => {
                let away = (to - from).cross(out).normalize_or_zero();
                !is_in_block(from.midpoint(to) + (away - out) * NUDGE)
            }
        };
        let outlined = edges(quad).filter(|(_, ends)| is_outlined(*ends));
        let marks = outlined.fold(0, |marks, (edge, _)| marks | edge);
        CORNERS.map(|corner| marks | corner)
    }
}

/// A triangle repeats its last corner.
pub(crate) fn is_triangle(quad: Quad) -> bool {
    quad[2] == quad[3]
}

fn is_shown(quad: Quad) -> bool {
    normal(quad).dot(EYE) > 0.01
}

/// Each edge's mark and its two ends.
fn edges(quad: Quad) -> impl Iterator<Item = (u8, [Vec3; 2])> {
    let count = if is_triangle(quad) { 3 } else { 4 };
    (0..count).map(move |at| (EDGES[at], [quad[at], quad[(at + 1) % count]]))
}

fn rounded(corner: Vec3) -> IVec3 {
    (corner * STEPS).round().as_ivec3()
}
