//! The blocks of the map that the server has sent.

use std::sync::Arc;

use foldhash::HashMap;
use glam::{IVec3, Vec3};

use crate::{AIR, BLOCK_SIZE, Block, ContentId, NodeMeta};

/// Several times what a server sends for the longest range that it allows by default.
pub const MAX_BLOCKS: usize = 65_536;

/// Thousands of times what a town of chests and signs takes.
const MAX_META_BYTES: usize = 512 << 20;

/// The position of the block that holds a node.
#[inline]
pub fn block_of(node: IVec3) -> IVec3 {
    node.div_euclid(IVec3::splat(BLOCK_SIZE))
}

/// The position of the node that holds a point.
pub fn node_at(point: Vec3) -> IVec3 {
    (point + 0.5).floor().as_ivec3()
}

/// One cell of the map.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub struct Node {
    /// Its kind.
    pub content: ContentId,
    /// Usually light: by day in the low four bits, by night in the high four.
    pub param1: u8,
    /// See [`crate::Param2Kind`].
    pub param2: u8,
}

impl Node {
    /// Unlit air.
    pub const AIR: Self = Self::new(AIR);

    /// A node with both parameters zero.
    pub const fn new(content: ContentId) -> Self {
        Self {
            content,
            param1: 0,
            param2: 0,
        }
    }
}

/// Ground that things move through: the map, or what a planning view knows in its place.
pub trait Nodes {
    /// The node at a position; `None` or `IGNORE` where there is no telling.
    fn node(&self, position: IVec3) -> Option<Node>;
}

impl Nodes for Map {
    fn node(&self, position: IVec3) -> Option<Node> {
        self.node(position)
    }
}

impl<T: Nodes> Nodes for Option<T> {
    fn node(&self, position: IVec3) -> Option<Node> {
        self.as_ref()?.node(position)
    }
}

/// The loaded blocks. They are shared, so a mesher thread can keep one while the map moves on.
#[derive(Debug, Clone, Default)]
pub struct Map {
    blocks: HashMap<IVec3, Arc<Block>>,
}

impl Map {
    /// The block at a block position.
    pub fn block(&self, position: IVec3) -> Option<&Arc<Block>> {
        self.blocks.get(&position)
    }

    /// Every loaded block with its position, in no order.
    pub fn blocks(&self) -> impl ExactSizeIterator<Item = (IVec3, &Arc<Block>)> {
        self.blocks
            .iter()
            .map(|(position, block)| (*position, block))
    }

    /// Adds a block, and returns the one that it replaces.
    pub fn insert(&mut self, position: IVec3, block: Arc<Block>) -> Option<Arc<Block>> {
        self.blocks.insert(position, block)
    }

    /// The node at a position; `None` where the map is not loaded.
    pub fn node(&self, position: IVec3) -> Option<Node> {
        self.block(block_of(position))
            .map(|block| block.get(position))
    }

    /// Replaces a node. Returns false, changing nothing, where the map is not loaded.
    pub fn set_node(&mut self, position: IVec3, node: Node) -> bool {
        let block = self.blocks.get_mut(&block_of(position));
        block
            .map(|block| Arc::make_mut(block).set(position, node))
            .is_some()
    }

    /// The metadata of the node at a position.
    pub fn meta(&self, position: IVec3) -> Option<&NodeMeta> {
        self.block(block_of(position))?.meta(position)
    }

    /// Replaces or removes a node's metadata, where the map is loaded.
    pub fn set_meta(&mut self, position: IVec3, meta: Option<Arc<NodeMeta>>) {
        let block = self.blocks.get_mut(&block_of(position));
        if let Some(block) = block.filter(|old| meta.is_some() || old.meta(position).is_some()) {
            Arc::make_mut(block).set_meta(position, meta);
        }
    }

    /// Forgets the blocks more than `radius` blocks from the block `centre` along any axis, and
    /// the farthest of the rest if they are over [`MAX_BLOCKS`] or hold too much metadata. Returns
    /// their positions. Tell the server, or it will never send them again.
    pub fn remove_far(&mut self, centre: IVec3, radius: i32) -> Vec<IVec3> {
        let offset = |position: &IVec3| position.as_i64vec3() - centre.as_i64vec3();
        let mut meta_bytes = 0;
        let far = |position: &IVec3, block: &mut Arc<Block>| {
            meta_bytes += block.meta_bytes();
            offset(position).abs().max_element() > radius.into()
        };
        let mut removed: Vec<_> = self
            .blocks
            .extract_if(far)
            .map(|(position, _)| position)
            .collect();
        if self.blocks.len() > MAX_BLOCKS {
            // Some room is left, so that the next block does not start this again.
            let kept = MAX_BLOCKS - MAX_BLOCKS / 16;
            let mut positions: Vec<_> = self.blocks.keys().copied().collect();
            positions
                .select_nth_unstable_by_key(kept, |position| offset(position).length_squared());
            for position in positions.drain(kept..) {
                self.blocks.remove(&position);
                removed.push(position);
            }
        }
        if meta_bytes > MAX_META_BYTES {
            let mut heavy =
                Vec::from_iter(self.blocks().map(|(at, block)| (at, block.meta_bytes())));
            heavy.sort_unstable_by_key(|(position, _)| offset(position).length_squared());
            let mut kept_bytes = 0;
            for (position, bytes) in heavy {
                kept_bytes += bytes;
                if bytes > 0 && kept_bytes > MAX_META_BYTES {
                    self.blocks.remove(&position);
                    removed.push(position);
                }
            }
        }
        removed
    }
}
