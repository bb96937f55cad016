//! A node's faces, ready to be copied into a mesh.

use glam::{IVec3, Vec2, Vec3};
use overseer_world::{Aabb, Facedir};

use crate::paint::{Coat, Paint};

/// The six sides of a cell, in the order of a definition's tiles.
pub(crate) const SIDES: [IVec3; 6] = [
    IVec3::Y,
    IVec3::NEG_Y,
    IVec3::X,
    IVec3::NEG_X,
    IVec3::Z,
    IVec3::NEG_Z,
];

/// For each side, the directions in which its texture runs right and up.
const TEXTURE_AXES: [(Vec3, Vec3); 6] = [
    (Vec3::X, Vec3::Z),
    (Vec3::X, Vec3::NEG_Z),
    (Vec3::Z, Vec3::Y),
    (Vec3::NEG_Z, Vec3::Y),
    (Vec3::NEG_X, Vec3::Y),
    (Vec3::X, Vec3::Y),
];

/// A whole texture, clockwise from its top left.
pub(crate) const WHOLE_TILE: [Vec2; 4] = [Vec2::ZERO, Vec2::X, Vec2::ONE, Vec2::Y];

/// Four corners, clockwise from the front, around the node's centre.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Face {
    pub corners: [Vec3; 4],
    pub uvs: [Vec2; 4],
}

impl Face {
    /// One side of a box. It shows the part of the tile that the same side of a whole node has there.
    pub fn of_box(bounds: Aabb, side: usize) -> Self {
        let (right, up) = TEXTURE_AXES[side];
        let corners = WHOLE_TILE.map(|uv| {
            let outwards = SIDES[side].as_vec3() + right * (uv.x - 0.5) + up * (0.5 - uv.y);
            Vec3::select(outwards.cmpgt(Vec3::ZERO), bounds.max, bounds.min)
        });
        Self {
            corners,
            uvs: corners.map(|corner| Vec2::new(0.5 + corner.dot(right), 0.5 - corner.dot(up))),
        }
    }

    pub fn map(self, change: impl Fn(Vec3) -> Vec3) -> Self {
        Self {
            corners: self.corners.map(change),
            ..self
        }
    }

    /// `None` when the face has no area.
    pub fn normal(&self) -> Option<Vec3> {
        let [a, b, c, d] = self.corners;
        (c - a).cross(d - b).try_normalize()
    }

    /// The quads that draw this face: each coat, and its back where that shows.
    pub fn quads(self, paint: Paint) -> impl Iterator<Item = Quad> {
        let fronts = self.normal().into_iter().flat_map(move |normal| {
            paint.coats().map(move |coat| Quad {
                face: self,
                normal,
                coat,
            })
        });
        fronts
            .flat_map(|front| [Some(front), front.coat.two_sided.then(|| front.back())])
            .flatten()
    }

    /// The side of the cell that this face lies flat against, if any.
    fn side(&self) -> Option<usize> {
        const SLACK: f32 = 1e-4;
        let inside = |corner: &Vec3| corner.abs().max_element() <= 0.5 + SLACK;
        let touches = |side: &IVec3| {
            self.corners
                .iter()
                .all(|corner| corner.dot(side.as_vec3()) >= 0.5 - SLACK)
        };
        let outwards = |side: &usize| {
            self.normal()
                .is_some_and(|normal| normal.dot(SIDES[*side].as_vec3()) > 0.0)
        };
        SIDES
            .iter()
            .position(touches)
            .filter(outwards)
            .filter(|_| self.corners.iter().all(inside))
    }
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct Quad {
    pub face: Face,
    pub normal: Vec3,
    pub coat: Coat,
}

impl Quad {
    fn back(mut self) -> Self {
        self.face.corners.reverse();
        self.face.uvs.reverse();
        self.normal = -self.normal;
        self
    }
}

/// Every quad of one node in one rotation, sorted by which neighbour can hide it.
#[derive(Clone, Debug, Default)]
pub(crate) struct Shape {
    /// In the order of [`SIDES`].
    pub sides: [Vec<Quad>; 6],
    /// Drawn whatever the neighbours are.
    pub inner: Vec<Quad>,
}

impl Shape {
    pub fn add(&mut self, face: Face, paint: Paint) {
        let list = match face.side() {
            Some(side) => &mut self.sides[side],
            None => &mut self.inner,
        };
        list.extend(face.quads(paint));
    }

    /// Adds a box of the unturned node. Its textures turn with it.
    pub fn add_box(&mut self, bounds: Aabb, rotation: Facedir, paints: &[Paint; 6]) {
        for (side, &paint) in paints.iter().enumerate() {
            self.add(
                Face::of_box(bounds, side).map(|corner| rotation.apply(corner)),
                paint,
            );
        }
    }
}
