//! The blocks whose meshes are out of date.

use std::collections::HashSet;

use glam::IVec3;
use overseer_world::{Map, Side, block_of};

/// Loaded blocks that wait for a mesh. Each is listed once, so it is never longer than the map.
#[derive(Debug, Default)]
pub struct Queue {
    blocks: HashSet<IVec3>,
}

impl Queue {
    /// A block arrived: it and the blocks that it touches are out of date.
    pub fn block_changed(&mut self, map: &Map, block: IVec3) {
        let touching = Side::ALL.map(|side| block + side.offset());
        self.add(map, touching.into_iter().chain([block]));
    }

    /// A node changed: so has every block that has it in its border.
    pub fn node_changed(&mut self, map: &Map, node: IVec3) {
        let corners = (0..8).map(|bits| IVec3::new(bits & 1, bits >> 1 & 1, bits >> 2) * 2 - 1);
        self.add(map, corners.map(|corner| block_of(node + corner)));
    }

    /// A block left the map.
    pub fn forget(&mut self, block: IVec3) {
        self.blocks.remove(&block);
    }

    /// How many blocks wait.
    pub fn waiting(&self) -> usize {
        self.blocks.len()
    }

    /// Takes up to `count` blocks, nearest to `centre` first, leaving those that are `busy`.
    pub fn take(
        &mut self,
        centre: IVec3,
        count: usize,
        busy: impl Fn(IVec3) -> bool,
    ) -> Vec<IVec3> {
        let distance = |block: &IVec3| (*block - centre).as_i64vec3().length_squared();
        let mut taken: Vec<_> = self.blocks.iter().copied().filter(|&b| !busy(b)).collect();
        if count < taken.len() {
            taken.select_nth_unstable_by_key(count, distance);
            taken.truncate(count);
        }
        taken.sort_unstable_by_key(distance);
        taken.iter().for_each(|&block| self.forget(block));
        taken
    }

    fn add(&mut self, map: &Map, blocks: impl Iterator<Item = IVec3>) {
        self.blocks
            .extend(blocks.filter(|&block| map.block(block).is_some()));
    }
}

#[cfg(test)]
mod tests {
    use std::sync::Arc;

    use overseer_world::{Block, Node};

    use super::*;

    fn row_of_blocks() -> Map {
        let mut map = Map::default();
        for x in -2..=2 {
            map.insert(IVec3::X * x, Arc::new(Block::filled(Node::AIR)));
        }
        map
    }

    #[test]
    fn a_node_dirties_a_neighbour_only_from_the_edge() {
        for (x, expected) in [(5, vec![0]), (15, vec![0, 1]), (0, vec![0, -1])] {
            let mut queue = Queue::default();
            queue.node_changed(&row_of_blocks(), IVec3::new(x, 0, 8));
            let taken = queue.take(IVec3::ZERO, 9, |_| false);
            assert_eq!(taken.iter().map(|b| b.x).collect::<Vec<_>>(), expected);
        }
    }

    #[test]
    fn the_nearest_free_blocks_go_first_and_the_rest_stay() {
        let mut queue = Queue::default();
        queue.block_changed(&row_of_blocks(), IVec3::ZERO);
        let taken = queue.take(IVec3::X * 2, 1, |block| block == IVec3::X);
        assert_eq!((taken, queue.waiting()), (vec![IVec3::ZERO], 2));
    }
}
