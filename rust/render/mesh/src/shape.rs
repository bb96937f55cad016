//! A node's faces, ready to be copied into a mesh.

use glam::{IVec3, Mat3, Vec2, Vec3};
use overseer_world::Aabb;

use crate::VertexAttributes;
use crate::tile_layers::FaceTexture;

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
pub(crate) const TEXTURE_AXES: [(IVec3, IVec3); 6] = [
    (IVec3::X, IVec3::Z),
    (IVec3::X, IVec3::NEG_Z),
    (IVec3::Z, IVec3::Y),
    (IVec3::NEG_Z, IVec3::Y),
    (IVec3::NEG_X, IVec3::Y),
    (IVec3::X, IVec3::Y),
];

/// A whole texture, clockwise from its top left.
pub(crate) const WHOLE_TILE: [Vec2; 4] = [Vec2::ZERO, Vec2::X, Vec2::ONE, Vec2::Y];

/// Four corners, clockwise from the front, around the node's centre. A triangle repeats its last.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Face {
    pub corners: [Vec3; 4],
    pub uvs: [Vec2; 4],
    /// When it is not to be lit as the flat thing that it is.
    pub normals: Option<[Vec3; 4]>,
}

impl Face {
    /// One side of a box. It shows the part of the tile that the same side of a whole node has there.
    pub fn of_box(bounds: Aabb, side: usize) -> Self {
        let (right, up) = (
            TEXTURE_AXES[side].0.as_vec3(),
            TEXTURE_AXES[side].1.as_vec3(),
        );
        let corners = WHOLE_TILE.map(|uv| {
            let outwards = SIDES[side].as_vec3() + right * (uv.x - 0.5) + up * (0.5 - uv.y);
            Vec3::select(outwards.cmpgt(Vec3::ZERO), bounds.max, bounds.min)
        });
        Self {
            corners,
            uvs: corners.map(|corner| Vec2::new(0.5 + corner.dot(right), 0.5 - corner.dot(up))),
            normals: None,
        }
    }

    /// A whole tile, from the middle of its bottom edge.
    pub fn card(foot: Vec3, right: Vec3, up: Vec3) -> Self {
        Self {
            corners: WHOLE_TILE.map(|uv| foot + right * (uv.x - 0.5) + up * (1.0 - uv.y)),
            uvs: WHOLE_TILE,
            normals: None,
        }
    }

    pub fn moved(self, change: impl Fn(Vec3) -> Vec3) -> Self {
        Self {
            corners: self.corners.map(change),
            ..self
        }
    }

    pub fn turned(self, rotation: Mat3) -> Self {
        Self {
            normals: self
                .normals
                .map(|normals| normals.map(|normal| rotation * normal)),
            ..self.moved(|corner| rotation * corner)
        }
    }

    /// The side of the cell that this face lies flat against and looks out of, if any.
    fn side(&self, normal: Vec3) -> Option<usize> {
        const SLACK: f32 = 1e-4;
        let side = SIDES
            .iter()
            .position(|side| normal.dot(side.as_vec3()) > 0.99)?;
        let is_on_it = |corner: &Vec3| {
            corner.abs().max_element() <= 0.5 + SLACK
                && corner.dot(SIDES[side].as_vec3()) >= 0.5 - SLACK
        };
        self.corners.iter().all(is_on_it).then_some(side)
    }

    /// If it fills a side of the cell, starts it at that side's first corner.
    fn align_with(&mut self, side: usize) -> bool {
        let whole = Self::of_box(Aabb::NODE, side).corners;
        let fits = |shift: &usize| (0..4).all(|at| self.corners[(at + shift) % 4] == whole[at]);
        let Some(shift) = (0..4).find(fits) else {
            return false;
        };
        self.corners.rotate_left(shift);
        self.uvs.rotate_left(shift);
        self.normals
            .iter_mut()
            .for_each(|normals| normals.rotate_left(shift));
        true
    }
}

/// One layer of one face, lacking only its place, its light and perhaps its tint.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Quad {
    pub positions: [Vec3; 4],
    pub corners: [VertexAttributes; 4],
    pub blended: bool,
    /// Whether it takes the node's colour or palette.
    pub takes_tint: bool,
    /// Whether it has the same corners, in the same order, as its side of the cell.
    pub is_whole: bool,
    /// Whether it is the reverse of a two-sided face.
    pub is_back: bool,
}

/// Every quad of one node in one variant, sorted by which neighbour can hide it.
#[derive(Clone, Debug, Default)]
pub(crate) struct Shape {
    /// In the order of [`SIDES`].
    pub sides: [Vec<Quad>; 6],
    /// Drawn whatever the neighbours are.
    pub inner: Vec<Quad>,
}

impl Shape {
    pub fn clear(&mut self) {
        self.sides.iter_mut().for_each(Vec::clear);
        self.inner.clear();
    }

    /// Adds each layer of a face, and its reverse where that shows. One with no area is left out.
    pub fn add(&mut self, mut face: Face, paint: FaceTexture) {
        let [a, b, c, d] = face.corners;
        let Some(normal) = (c - a).cross(d - b).try_normalize() else {
            return;
        };
        let side = face.side(normal);
        let is_whole = side.is_some_and(|side| face.align_with(side));
        let list = side.map_or(&mut self.inner, |side| &mut self.sides[side]);
        let normals = face.normals.unwrap_or([normal; 4]);
        for layer in paint.layers() {
            let corner = |at: usize, facing: f32| VertexAttributes {
                tint: layer.tint.unwrap_or_default(),
                traits: paint.traits_at(face.corners[at], face.uvs[at].y > 0.0),
                uv: face.uvs[at].into(),
                // A card is lit like the ground from both sides.
                normal: VertexAttributes::encode(
                    normals[at] * if paint.is_card { 1.0 } else { facing },
                ),
                tile: layer.tile,
                ..VertexAttributes::default()
            };
            let front = Quad {
                positions: face.corners,
                corners: [0, 1, 2, 3].map(|at| corner(at, 1.0)),
                blended: layer.blended,
                takes_tint: layer.tint.is_none(),
                is_whole,
                is_back: false,
            };
            list.push(front);
            if paint.two_sided {
                list.push(Quad {
                    positions: [0, 3, 2, 1].map(|at| face.corners[at]),
                    corners: [0, 3, 2, 1].map(|at| corner(at, -1.0)),
                    is_whole: false,
                    is_back: true,
                    ..front
                });
            }
        }
    }

    /// Adds a box of the unturned node, scaled about the centre. Its textures turn with it.
    pub fn add_box(&mut self, bounds: Aabb, transform: Mat3, paints: &[FaceTexture; 6]) {
        for (side, &paint) in paints.iter().enumerate() {
            self.add(Face::of_box(bounds, side).turned(transform), paint);
        }
    }
}
