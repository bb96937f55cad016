//! Blocks, the map's limits and the queue of particles.

use std::sync::Arc;

use glam::IVec3;
use overseer_world::*;

fn cells() -> impl Iterator<Item = IVec3> {
    (0..4096).map(|index| IVec3::new(index % 16, index / 16 % 16, index / 256))
}

#[test]
fn a_block_gives_back_its_nodes_however_varied_they_are() {
    for kinds in [1, 2, 256, 257, 4096] {
        let nodes = std::array::from_fn(|index| {
            let [param1, param2] = ((index * 7 % kinds) as u16).to_be_bytes();
            Node {
                content: 300,
                param1,
                param2,
            }
        });
        let (whole, mut piecemeal) = (Block::new(&nodes), Block::filled(Node::AIR));
        for (cell, node) in cells().zip(nodes) {
            piecemeal.set(cell, node);
            let mut row = [Node::AIR; 16];
            whole.row(cell.y - 16, cell.z, &mut row);
            assert_eq!([whole.get(cell), row[cell.x as usize]], [node; 2]);
        }
        assert_eq!(whole, piecemeal);
        assert_eq!(whole.uniform(), (kinds == 1).then_some(nodes[0]));
        assert_eq!(
            whole.palette().len(),
            if kinds > 256 { 4096 } else { kinds }
        );
    }
}

#[test]
fn a_map_over_its_limit_loses_the_farthest_blocks() {
    let (mut map, block) = (Map::default(), Arc::new(Block::filled(Node::AIR)));
    for x in 0..=MAX_BLOCKS as i32 {
        map.insert(IVec3::X * x, Arc::clone(&block));
    }
    let removed = map.remove_far(IVec3::ZERO, i32::MAX);
    let kept = map.blocks().len();
    assert!(kept < MAX_BLOCKS && kept + removed.len() == MAX_BLOCKS + 1);
    assert!(removed.iter().all(|position| position.x as usize >= kept));
}

#[test]
fn a_flood_of_particles_is_bounded_and_spares_the_spawners() {
    let mut queue = ParticleQueue::default();
    queue.push(ParticleEvent::AddSpawner(1, Box::default()));
    queue.push(ParticleEvent::DeleteSpawner(1));
    (0..20_000).for_each(|_| queue.push(ParticleEvent::Spawn(Box::default())));
    assert_eq!(queue.pop(), Some(ParticleEvent::DeleteSpawner(1)));
    assert_eq!(std::iter::from_fn(|| queue.pop()).count(), 16_384);
}
