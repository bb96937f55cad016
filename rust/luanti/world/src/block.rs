//! One block of the map, stored as compactly as its variety allows.

use std::collections::BTreeMap;
use std::sync::Arc;

use glam::IVec3;

use crate::{Node, NodeMeta};

/// Nodes along one edge of a block.
pub const BLOCK_SIZE: i32 = 16;
/// Nodes in a block.
pub const BLOCK_VOLUME: usize = 4096;

/// 16×16×16 nodes.
#[derive(Clone)]
pub struct Block {
    nodes: Storage,
    /// By [`Block::index`].
    metas: BTreeMap<usize, Arc<NodeMeta>>,
    meta_bytes: usize,
}

#[derive(Clone)]
enum Storage {
    Uniform(Node),
    /// Up to 256 different nodes, and each cell's place among them. Nearly every block fits.
    Indexed(Vec<Node>, Box<[u8; BLOCK_VOLUME]>),
    Full(Box<[Node; BLOCK_VOLUME]>),
}

impl Block {
    /// A block of one node throughout.
    pub fn filled(node: Node) -> Self {
        Self::of(Storage::Uniform(node))
    }

    /// A block of these nodes, in the order of [`Block::index`].
    pub fn new(nodes: &[Node; BLOCK_VOLUME]) -> Self {
        if nodes.iter().all(|node| *node == nodes[0]) {
            return Self::filled(nodes[0]);
        }
        let mut palette = vec![nodes[0]];
        let mut indices = Box::new([0; BLOCK_VOLUME]);
        // Where a node with each hash was last found, which spares nearly every search.
        let mut hints = [0_u8; 1024];
        for (node, index) in nodes.iter().zip(indices.iter_mut()) {
            let bits = u32::from(node.content) << 16
                | u32::from(node.param1) << 8
                | u32::from(node.param2);
            let hint = &mut hints[(bits.wrapping_mul(0x9e37_79b1) >> 22) as usize];
            if palette[usize::from(*hint)] != *node {
                let Some(place) = place_in(&mut palette, *node) else {
                    return Self::of(Storage::Full(Box::new(*nodes)));
                };
                *hint = place;
            }
            *index = *hint;
        }
        palette.shrink_to_fit();
        Self::of(Storage::Indexed(palette, indices))
    }

    /// A node's number in its block, from its position in the block or in the world. The numbers
    /// run along x first, then y, then z.
    #[inline]
    pub fn index(position: IVec3) -> usize {
        let local = (position & (BLOCK_SIZE - 1)).as_usizevec3();
        local.z * 256 + local.y * 16 + local.x
    }

    /// The node at a position in the block or in the world.
    #[inline]
    pub fn get(&self, position: IVec3) -> Node {
        self.at(Self::index(position))
    }

    /// Copies out the 16 nodes along x at `y` and `z`, in the block or in the world.
    #[inline]
    pub fn row(&self, y: i32, z: i32, row: &mut [Node; 16]) {
        let start = Self::index(IVec3::new(0, y, z));
        match &self.nodes {
            Storage::Uniform(node) => row.fill(*node),
            Storage::Indexed(palette, indices) => {
                for (node, index) in row.iter_mut().zip(&indices[start..start + 16]) {
                    *node = palette[usize::from(*index)];
                }
            }
            Storage::Full(nodes) => row.copy_from_slice(&nodes[start..start + 16]),
        }
    }

    /// The one node that fills the block. `None` also for one that [`Block::set`] made uniform.
    pub fn uniform(&self) -> Option<Node> {
        match self.nodes {
            Storage::Uniform(node) => Some(node),
            _ => None,
        }
    }

    /// A list, usually short, that has every node of the block. It may have repeats, and nodes
    /// that have been replaced.
    pub fn palette(&self) -> &[Node] {
        match &self.nodes {
            Storage::Uniform(node) => std::slice::from_ref(node),
            Storage::Indexed(palette, _) => palette,
            Storage::Full(nodes) => &nodes[..],
        }
    }

    /// Replaces the node at a position in the block or in the world.
    pub fn set(&mut self, position: IVec3, node: Node) {
        let index = Self::index(position);
        match &mut self.nodes {
            Storage::Uniform(old) if *old == node => {}
            Storage::Uniform(old) => {
                self.nodes = Storage::Indexed(vec![*old], Box::new([0; BLOCK_VOLUME]));
                self.set(position, node);
            }
            Storage::Indexed(palette, indices) => match place_in(palette, node) {
                Some(place) => indices[index] = place,
                None => {
                    let mut nodes = Box::new(std::array::from_fn(|index| self.at(index)));
                    nodes[index] = node;
                    self.nodes = Storage::Full(nodes);
                }
            },
            Storage::Full(nodes) => nodes[index] = node,
        }
    }

    /// The metadata of the node at a position in the block or in the world.
    pub fn meta(&self, position: IVec3) -> Option<&NodeMeta> {
        self.metas.get(&Self::index(position)).map(Arc::as_ref)
    }

    /// Replaces or removes the metadata at a position in the block or in the world.
    pub fn set_meta(&mut self, position: IVec3, meta: Option<Arc<NodeMeta>>) {
        let index = Self::index(position);
        self.meta_bytes -= self.metas.remove(&index).map_or(0, |old| old.bytes());
        if let Some(meta) = meta {
            self.meta_bytes += meta.bytes();
            self.metas.insert(index, meta);
        }
    }

    /// About how many bytes its metadata takes.
    pub fn meta_bytes(&self) -> usize {
        self.meta_bytes
    }

    fn of(nodes: Storage) -> Self {
        Self {
            nodes,
            metas: BTreeMap::new(),
            meta_bytes: 0,
        }
    }

    #[inline]
    fn at(&self, index: usize) -> Node {
        match &self.nodes {
            Storage::Uniform(node) => *node,
            Storage::Indexed(palette, indices) => palette[usize::from(indices[index])],
            Storage::Full(nodes) => nodes[index],
        }
    }
}

/// Finds or adds a node. `None` when the palette is full.
fn place_in(palette: &mut Vec<Node>, node: Node) -> Option<u8> {
    let found = palette.iter().position(|known| *known == node);
    let place = u8::try_from(found.unwrap_or(palette.len())).ok()?;
    if found.is_none() {
        palette.push(node);
    }
    Some(place)
}

/// Blocks are equal when their nodes are.
impl PartialEq for Block {
    fn eq(&self, other: &Self) -> bool {
        match (self.uniform(), other.uniform()) {
            (Some(ours), Some(theirs)) => ours == theirs,
            _ => (0..BLOCK_VOLUME).all(|index| self.at(index) == other.at(index)),
        }
    }
}

impl Eq for Block {}

impl std::fmt::Debug for Block {
    fn fmt(&self, formatter: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        formatter.debug_struct("Block").finish_non_exhaustive()
    }
}
