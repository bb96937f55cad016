//! The mesher's output.

use glam::{Vec2, Vec3};

/// The geometry of one volume: two draw calls at most.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Mesh {
    /// Faces whose texels are either there or not.
    pub solid: Surface,
    /// Faces that what is behind shows through.
    pub blended: Surface,
}

/// Triangles that share a material.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Surface {
    /// The corners.
    pub vertices: Vec<Vertex>,
    /// Three vertex numbers for each triangle.
    pub indices: Vec<u32>,
}

/// One corner of a face.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Vertex {
    /// Relative to the centre of the volume's cell (0, 0, 0).
    pub position: Vec3,
    /// A unit vector out of the face.
    pub normal: Vec3,
    /// Within the tile, which repeats. (0, 0) is its top left.
    pub uv: Vec2,
    /// An index into [`crate::Atlas::tiles`].
    pub tile: u32,
    /// An sRGB factor on the texture.
    pub tint: [u8; 3],
    /// The light by day and by night, from 0 to 255.
    pub light: [u8; 2],
}

impl Surface {
    #[inline]
    pub(crate) fn push_quad(&mut self, corners: [Vertex; 4]) {
        // A volume's faces are bounded far below 2³² vertices.
        let first = self.vertices.len() as u32;
        self.vertices.extend_from_slice(&corners);
        self.indices
            .extend_from_slice(&[0, 1, 2, 0, 2, 3].map(|corner| first + corner));
    }
}
