//! The blocks of the map that the server has sent.

use std::collections::HashMap;
use std::sync::Arc;

use glam::{IVec3, Vec3};

use crate::{AIR, ContentId, NodeDefs, Side};

/// Nodes along one edge of a block.
pub const BLOCK_SIZE: i32 = 16;
/// Nodes in a block.
pub const BLOCK_VOLUME: usize = 4096;
const SUNLIGHT: u8 = 15;

/// The position of the block that holds a node.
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

/// 16×16×16 nodes. The arrays run along x first, then y, then z: see [`Block::index`].
#[derive(Clone, PartialEq, Eq)]
pub struct Block {
    /// Each node's kind.
    pub content: [ContentId; BLOCK_VOLUME],
    /// Each node's `param1`.
    pub param1: [u8; BLOCK_VOLUME],
    /// Each node's `param2`.
    pub param2: [u8; BLOCK_VOLUME],
}

impl Block {
    /// A block of one node throughout.
    pub fn filled(node: Node) -> Self {
        Self {
            content: [node.content; BLOCK_VOLUME],
            param1: [node.param1; BLOCK_VOLUME],
            param2: [node.param2; BLOCK_VOLUME],
        }
    }

    /// A node's place in the arrays, from its position in the block or in the world.
    pub fn index(position: IVec3) -> usize {
        let local = (position & (BLOCK_SIZE - 1)).as_usizevec3();
        local.z * 256 + local.y * 16 + local.x
    }

    /// The node at a position in the block or in the world.
    pub fn get(&self, position: IVec3) -> Node {
        let index = Self::index(position);
        Node {
            content: self.content[index],
            param1: self.param1[index],
            param2: self.param2[index],
        }
    }

    /// Replaces the node at a position in the block or in the world.
    pub fn set(&mut self, position: IVec3, node: Node) {
        let index = Self::index(position);
        self.content[index] = node.content;
        self.param1[index] = node.param1;
        self.param2[index] = node.param2;
    }
}

impl std::fmt::Debug for Block {
    fn fmt(&self, formatter: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        formatter.debug_struct("Block").finish_non_exhaustive()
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

    /// Adds or replaces a block.
    pub fn insert(&mut self, position: IVec3, block: Arc<Block>) {
        self.blocks.insert(position, block);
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

    /// Forgets the blocks more than `radius` blocks from the block `centre` along any axis, and
    /// returns their positions. Tell the server, or it will never send them again.
    pub fn remove_far(&mut self, centre: IVec3, radius: i32) -> Vec<IVec3> {
        let far = |position: &IVec3, _: &mut _| {
            (position.as_i64vec3() - centre.as_i64vec3())
                .abs()
                .max_element()
                > radius.into()
        };
        self.blocks
            .extract_if(far)
            .map(|(position, _)| position)
            .collect()
    }

    /// The `param1` that the neighbours shine on a position. The server sends a changed node
    /// without its light, so a fresh hole would be black without this.
    pub(crate) fn light_reaching(&self, position: IVec3, defs: &NodeDefs) -> u8 {
        let (mut day, mut night) = (0, 0);
        for side in Side::ALL {
            let Some(node) = self.node(position + side.offset()) else {
                continue;
            };
            let def = defs.get(node.content);
            let light = if def.stores_light { node.param1 } else { 0 };
            let dimmed = |level: u8| level.max(def.light_source).saturating_sub(1);
            let sunlit = side == Side::Top && light & 15 == SUNLIGHT;
            day = day.max(if sunlit { SUNLIGHT } else { dimmed(light & 15) });
            night = night.max(dimmed(light >> 4));
        }
        night << 4 | day
    }
}
