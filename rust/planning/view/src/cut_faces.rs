//! What closes a cutaway for a camera that is not straight above it.

use glam::{IVec3, Vec3};
use overseer_world::{DrawType, IGNORE, NodeDefs, Nodes};

use crate::{CUT, Cutaway};

const SIDEWAYS: [IVec3; 4] = [IVec3::X, IVec3::NEG_X, IVec3::Z, IVec3::NEG_Z];

/// Two sets of faces that go with a cutaway's terrain.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct CutFaces {
    /// The outside of everything unknown, so that it reads as solid.
    pub rock: Vec<Face>,
    /// What marks lie on and pointers meet: the cut over each filled cell of the level, and the
    /// level's floor under each open one, even over a pit.
    pub skin: Vec<Face>,
}

/// One side of a box.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Face {
    /// The box's lowest corner.
    pub low: Vec3,
    /// Its highest.
    pub high: Vec3,
    /// Which side.
    pub normal: IVec3,
}

impl Face {
    /// Clockwise from outside.
    pub fn corners(&self) -> [Vec3; 4] {
        let axis = self.normal.abs().max_position();
        let (mut first, mut second) = ((axis + 1) % 3, (axis + 2) % 3);
        let mut start = self.low;
        if self.normal[axis] > 0 {
            start[axis] = self.high[axis];
        } else {
            std::mem::swap(&mut first, &mut second);
        }
        [&[][..], &[first], &[first, second], &[second]].map(|far| {
            let mut corner = start;
            far.iter().for_each(|&axis| corner[axis] = self.high[axis]);
            corner
        })
    }
}

impl Cutaway {
    /// It has no faces at the sides of the rectangle, which a [`crate::CropBox`] closes.
    pub fn cut_faces(&self, defs: &NodeDefs) -> CutFaces {
        let layer = &self.observation;
        let (rect, level) = (layer.rect(), layer.level());
        let face = |cell: IVec3, normal| {
            let (low, mut high) = (cell.as_vec3() - 0.5, cell.as_vec3() + 0.5);
            high.y = high.y.min(level as f32 + CUT);
            Face { low, high, normal }
        };
        let known = |cell| self.node(cell).filter(|node| node.content != IGNORE);
        let is_clear = |cell| {
            known(cell).is_some_and(|node| defs.get(node.content).draw_type != DrawType::Normal)
        };
        let mut relief = CutFaces::default();
        for y in level - layer.slices().len() as i32..=level {
            for cell in rect.cells().map(|(x, z)| IVec3::new(x, y, z)) {
                if known(cell).is_none() {
                    let ways = SIDEWAYS.into_iter().chain([IVec3::NEG_Y, IVec3::Y]);
                    for way in ways.filter(|&way| is_clear(cell + way)) {
                        add(&mut relief.rock, face(cell, way));
                    }
                }
            }
        }
        let is_filled = |cell: IVec3| layer.column(cell.x, cell.z).depth == 0;
        for cell in rect.cells().map(|(x, z)| IVec3::new(x, level, z)) {
            if is_filled(cell) {
                for way in SIDEWAYS.into_iter().filter(|&way| !is_filled(cell + way)) {
                    add(&mut relief.skin, face(cell, way));
                }
                add(&mut relief.skin, face(cell, IVec3::Y));
            } else {
                add(&mut relief.skin, face(cell - IVec3::Y, IVec3::Y));
            }
        }
        relief
    }
}

/// Lengthens one of the last few faces eastwards, if `face` carries it on.
fn add(faces: &mut Vec<Face>, face: Face) {
    let is_before = |other: &&mut Face| {
        other.normal == face.normal
            && face.normal.x == 0
            && other.low.with_x(other.high.x) == face.low
    };
    match faces.iter_mut().rev().take(6).find(is_before) {
        Some(other) => other.high.x = face.high.x,
        None => faces.push(face),
    }
}
