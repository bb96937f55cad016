//! The mesher's output, laid out so that a renderer can upload it as it is.

use bytemuck::{Pod, Zeroable};
use glam::{IVec3, Vec3};

/// The geometry of one volume: three kinds of surface, whatever nodes it holds.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Mesh {
    /// Faces whose texels are either there or not.
    pub solid: Surface,
    /// Faces that what is behind shows through.
    pub blended: Surface,
    /// Solid faces between two cells of leaves. In a forest they are most of the mesh, but they
    /// show only from close by, and add nothing to its shadow.
    pub foliage: Surface,
    /// Which parts of the volume's border this depends on.
    pub reach: NeighbourMask,
    /// Whether cells were left out because there were over [`Mesh::MAX_QUADS`].
    pub is_cut_short: bool,
}

/// Quads that share a material. Corners 0, 1, 2 and 0, 2, 3 are each one's triangles.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Surface {
    /// Relative to the centre of the volume's cell (0, 0, 0).
    pub positions: Vec<[[f32; 3]; 4]>,
    /// The rest of the same corners.
    pub corners: Vec<[VertexAttributes; 4]>,
}

/// Everything about a vertex but its position.
#[derive(Clone, Copy, Debug, Default, PartialEq, Pod, Zeroable)]
#[repr(C)]
pub struct VertexAttributes {
    /// An sRGB factor on the texture.
    pub tint: [u8; 3],
    /// A sum of this type's constants.
    pub traits: u8,
    /// Within the tile. (0, 0) is its top left.
    pub uv: [f32; 2],
    /// A unit vector out of the face, as 127 times each component plus 127.
    pub normal: [u8; 3],
    /// 255 where a liquid's surface meets land, otherwise 0.
    pub shore: u8,
    /// The brightness by day and by night, ambient occlusion included.
    pub light: [u8; 2],
    /// An index into [`crate::Atlas::tiles`].
    pub tile: u16,
}

/// Which of the 26 blocks around a meshed one could change its mesh.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct NeighbourMask {
    /// Beside cells that gave faces, whose light and shape depend on any neighbour.
    pub(crate) shown: u32,
    /// Beside cells that are not empty, which give faces if their neighbour opens.
    pub(crate) filled: u32,
}

impl Mesh {
    /// Six times what a block full of leaves needs.
    pub const MAX_QUADS: usize = 150_000;

    /// How many quads there are.
    pub fn quads(&self) -> usize {
        [&self.solid, &self.blended, &self.foliage]
            .iter()
            .map(|surface| surface.corners.len())
            .sum()
    }
}

impl Surface {
    /// A blank quad at the end, to be filled in.
    #[inline]
    pub(crate) fn add_quad(&mut self) -> (&mut [[f32; 3]; 4], &mut [VertexAttributes; 4]) {
        let last = self.corners.len();
        self.positions.push(Zeroable::zeroed());
        self.corners.push(Zeroable::zeroed());
        (&mut self.positions[last], &mut self.corners[last])
    }

    /// A copy of the parts, one after the other, with no room to spare.
    pub(crate) fn joined<const N: usize>(parts: [&Self; N]) -> Self {
        Self {
            positions: parts.map(|part| &part.positions[..]).concat(),
            corners: parts.map(|part| &part.corners[..]).concat(),
        }
    }

    /// Without its quads, but with the room that it had for up to `quads`.
    pub(crate) fn emptied(mut self, quads: usize) -> Self {
        self.positions.clear();
        self.positions.shrink_to(quads);
        self.corners.clear();
        self.corners.shrink_to(quads);
        self
    }
}

impl VertexAttributes {
    /// It leans in the wind.
    pub const SWAYS: u8 = 1;
    /// It shivers like leaves.
    pub const RUSTLES: u8 = 2;
    /// It rises and falls with the waves.
    pub const BOBS: u8 = 4;
    /// It belongs to a liquid.
    pub const LIQUID: u8 = 8;
    /// It is as bright whichever way it faces.
    pub const UNSHADED: u8 = 16;
    /// Its node gives light.
    pub const GLOWS: u8 = 32;
    /// It belongs to a model or a fence.
    pub const MODEL: u8 = 64;

    /// The normal as a vector.
    pub fn direction(&self) -> Vec3 {
        Vec3::from(self.normal.map(f32::from)) / 127.0 - 1.0
    }

    /// A unit vector, as [`Self::normal`] holds it.
    pub fn encode(normal: Vec3) -> [u8; 3] {
        (normal * 127.0 + 127.5).to_array().map(|byte| byte as u8)
    }
}

impl NeighbourMask {
    /// Whether any change at the border with the block at this offset could matter.
    pub fn feels(self, offset: IVec3) -> bool {
        self.shown & Self::bit(offset) != 0
    }

    /// Whether there are cells against that block, which it may be hiding.
    pub fn touches(self, offset: IVec3) -> bool {
        self.filled & Self::bit(offset) != 0
    }

    /// The blocks next to the cells of one row. `cells` has a bit for each, the border included.
    pub(crate) fn around(cells: u32, y: usize, z: usize) -> u32 {
        const LAST: usize = crate::SIZE;
        let spread = |bits: u32, at: usize, step: u32| {
            bits << step
                | if at == 1 {
                    bits
                } else if at == LAST {
                    bits << (2 * step)
                } else {
                    0
                }
        };
        let along_x = (cells >> 1 & 1) | u32::from(cells != 0) << 1 | (cells >> LAST & 1) << 2;
        spread(spread(along_x, y, 3), z, 9)
    }

    fn bit(offset: IVec3) -> u32 {
        1 << (offset + 1).dot(IVec3::new(1, 3, 9))
    }
}
