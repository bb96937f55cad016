//! A block and those around it, held so that another thread can copy them out.

use std::sync::Arc;

use glam::IVec3;
use overseer_mesh::Volume;
use overseer_world::{BLOCK_SIZE, Block, Map, block_of};

/// The 27 blocks that one block's mesh depends on, as they were when it was taken.
#[derive(Debug)]
pub struct Neighbourhood {
    /// By z, then y, then x, each from -1 to 1.
    blocks: [[[Option<Arc<Block>>; 3]; 3]; 3],
}

impl Neighbourhood {
    /// Cheap: it shares the blocks with the map.
    pub fn of(map: &Map, block: IVec3) -> Self {
        let steps = [-1, 0, 1];
        let at = |x, y, z| map.block(block + IVec3::new(x, y, z)).cloned();
        Self {
            blocks: steps.map(|z| steps.map(|y| steps.map(|x| at(x, y, z)))),
        }
    }

    /// The middle block inside its border. What is not loaded stays unknown.
    pub fn volume(&self) -> Volume {
        let mut volume = Volume::default();
        for z in -1..=BLOCK_SIZE {
            for y in -1..=BLOCK_SIZE {
                let place = (block_of(IVec3::new(0, y, z)) + 1).as_usizevec3();
                let row = volume.row_mut(y, z);
                let [west, middle, east] = &self.blocks[place.z][place.y];
                if let (Some(block), Some(inside)) = (middle, row[1..].first_chunk_mut()) {
                    block.row(y, z, inside);
                }
                for (block, x) in [(west, -1), (east, BLOCK_SIZE)] {
                    if let Some(block) = block {
                        row[(x + 1) as usize] = block.get(IVec3::new(x, y, z));
                    }
                }
            }
        }
        volume
    }
}

#[cfg(test)]
mod tests {
    use overseer_world::{IGNORE, Node};

    use super::*;

    #[test]
    fn the_border_comes_from_the_neighbours_and_is_unknown_where_there_is_none() {
        let middle = IVec3::new(-3, 0, 7);
        let mut map = Map::default();
        for offset in [IVec3::ZERO, IVec3::X, IVec3::NEG_ONE] {
            map.insert(middle + offset, Arc::new(Block::filled(Node::AIR)));
        }
        let marked = [IVec3::new(3, 4, 5), IVec3::new(16, 0, 15), IVec3::NEG_ONE];
        for (content, local) in (1..).zip(marked) {
            map.set_node(middle * BLOCK_SIZE + local, Node::new(content));
        }
        let volume = Neighbourhood::of(&map, middle).volume();
        assert_eq!(marked.map(|local| volume.get(local).content), [1, 2, 3]);
        assert_eq!(volume.get(IVec3::splat(15)), Node::AIR);
        assert_eq!(volume.get(IVec3::new(-1, 0, 0)).content, IGNORE);
    }
}
