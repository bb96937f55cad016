//! One map block as this view draws it: evenly lit, and closed wherever it is cut.

use std::hash::{BuildHasher, BuildHasherDefault, DefaultHasher};

use glam::IVec3;
use overseer_mesh::{BakedDefinitions, Mesh, Style, Volume};
use overseer_streaming::Neighbourhood;
use overseer_world::{BLOCK_SIZE, IGNORE, Node};

use crate::faces;

const DAYLIGHT: u8 = 15;
const LIT_AIR: Node = Node {
    param1: DAYLIGHT,
    ..Node::AIR
};

/// A map block, or its lower part.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct ClippedBlock {
    /// Its position, in blocks.
    pub block: IVec3,
    /// How many layers are under the clip, counting the one over the block.
    pub(crate) layers: i32,
}

/// A clipped block to mesh, on any thread.
#[derive(Debug)]
pub struct MeshJob {
    pub(crate) piece: ClippedBlock,
    /// `None` where the block is not loaded.
    pub(crate) around: Option<Neighbourhood>,
    /// The hash of the cells that its present mesh was made from.
    pub(crate) digest: Option<u64>,
}

/// A finished [`MeshJob`].
#[derive(Debug)]
pub struct MeshResult<T> {
    /// What it is of.
    pub piece: ClippedBlock,
    pub(crate) digest: Option<u64>,
    /// `None` when the present one is still right.
    pub mesh: Option<T>,
}

impl ClippedBlock {
    /// What is left of a block when heights from `top` up are hidden.
    pub(crate) fn of(block: IVec3, top: i32) -> Option<Self> {
        let layers = (top - block.y * BLOCK_SIZE).min(BLOCK_SIZE + 1);
        (layers > 0).then_some(Self { block, layers })
    }
}

impl MeshJob {
    /// Meshes it, unless only its light or its metadata have changed.
    pub fn run(self, tables: &BakedDefinitions) -> MeshResult<Mesh> {
        let real = (self.around).map(|around| evenly_lit(around.volume()));
        let hasher = BuildHasherDefault::<DefaultHasher>::default();
        let digest = real.as_ref().map(|real| hasher.hash_one(real));
        let mesh = |real: Volume| mesh(tables, &real, self.piece.layers);
        MeshResult {
            piece: self.piece,
            digest,
            mesh: (digest != self.digest).then(|| real.map(mesh).unwrap_or_default()),
        }
    }
}

impl<T> MeshResult<T> {
    /// The same with its mesh in another form.
    pub fn map<U>(self, convert: impl FnOnce(T) -> U) -> MeshResult<U> {
        MeshResult {
            piece: self.piece,
            digest: self.digest,
            mesh: self.mesh.map(convert),
        }
    }
}

/// One node alone, centred on the origin.
pub fn lone_node(tables: &BakedDefinitions, node: Node) -> Mesh {
    let mut volume = Volume::default();
    rows().for_each(|(y, z)| volume.row_mut(y, z).fill(Node::AIR));
    volume.set(IVec3::ZERO, node);
    mesh(tables, &evenly_lit(volume), BLOCK_SIZE)
}

/// Buried faces are not meshed, so what is hidden or not loaded becomes air first.
fn mesh(tables: &BakedDefinitions, real: &Volume, layers: i32) -> Mesh {
    let mut shown = real.clone();
    for (y, z) in rows() {
        for cell in shown.row_mut(y, z) {
            if y >= layers || cell.content == IGNORE {
                *cell = LIT_AIR;
            }
        }
    }
    let mut mesh = tables.mesh(&shown, Style::World);
    faces::finish(&mut mesh, &shown, real, tables.defs());
    mesh
}

fn evenly_lit(mut volume: Volume) -> Volume {
    for (y, z) in rows() {
        (volume.row_mut(y, z).iter_mut()).for_each(|cell| cell.param1 = DAYLIGHT);
    }
    volume
}

fn rows() -> impl Iterator<Item = (i32, i32)> {
    (-1..=BLOCK_SIZE).flat_map(|z| (-1..=BLOCK_SIZE).map(move |y| (y, z)))
}
