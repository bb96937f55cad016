//! Which blocks get meshed, and when.

use std::sync::Arc;
use std::time::Duration;

use glam::{IVec3, Vec3};
use overseer_media::Library;
use overseer_mesh::{BakedDefinitions, Mesh, Style};
use overseer_streaming::{CameraPose, MeshQueue, Neighbourhood};
use overseer_world::{Block, DrawType, Map, Node, NodeDef, NodeDefs};

const STONE: Node = Node::new(1);
const WATER: Node = Node::new(2);
const LONG: Duration = Duration::from_secs(5);
const FAR_EYE: CameraPose = CameraPose {
    position: Vec3::new(-200.0, 8.0, 8.0),
    direction: Vec3::X,
};

struct Stream {
    map: Map,
    queue: MeshQueue,
    tables: BakedDefinitions,
    meshes: std::collections::HashMap<IVec3, Mesh>,
}

impl Stream {
    fn new() -> Self {
        let water = NodeDef {
            draw_type: DrawType::Liquid,
            ..NodeDef::solid("water", "[fill:1x1:blue")
        };
        let defs = NodeDefs::new([(1, NodeDef::solid("stone", "[fill:1x1:red")), (2, water)]);
        Self {
            map: Map::default(),
            queue: MeshQueue::default(),
            tables: BakedDefinitions::bake(Arc::new(defs), &Library::default()).tables,
            meshes: Default::default(),
        }
    }

    fn arrive(&mut self, at: [i32; 3], block: Block) {
        let old = self.map.block(at.into()).cloned();
        self.map.insert(at.into(), Arc::new(block));
        self.queue
            .block_changed(&self.map, self.tables.defs(), at.into(), old.as_deref());
    }

    fn mesh(&self, block: IVec3) -> Mesh {
        self.tables
            .mesh(&Neighbourhood::of(&self.map, block).volume(), Style::World)
    }

    fn run(&mut self, elapsed: Duration, eye: CameraPose) -> Vec<[i32; 3]> {
        let taken = self.queue.take(elapsed, eye, 100);
        for &block in &taken {
            let mesh = self.mesh(block);
            self.queue.finish(&self.map, block, mesh.reach);
            self.meshes.insert(block, mesh);
        }
        taken.into_iter().map(Into::into).collect()
    }
}

fn with(background: Node, at: [i32; 3], node: Node) -> Block {
    let mut block = Block::filled(background);
    block.set(at.into(), node);
    block
}

#[test]
fn an_arrival_remeshes_a_neighbour_only_if_it_uncovers_it() {
    let mut stream = Stream::new();
    stream.arrive([0, 0, 0], Block::filled(STONE));
    stream.run(LONG, FAR_EYE);
    stream.arrive([1, 0, 0], with(STONE, [5, 5, 5], Node::AIR));
    assert_eq!(stream.run(LONG, FAR_EYE), [[1, 0, 0]]);
    stream.arrive([-1, 0, 0], with(STONE, [15, 5, 5], Node::AIR));
    assert_eq!(stream.run(LONG, FAR_EYE), [[-1, 0, 0], [0, 0, 0]]);
}

#[test]
fn more_sea_does_not_remesh_the_sea() {
    let mut stream = Stream::new();
    stream.arrive([0, 0, 0], Block::filled(WATER));
    stream.run(LONG, FAR_EYE);
    stream.arrive([1, 0, 0], Block::filled(WATER));
    assert_eq!(stream.run(LONG, FAR_EYE), [[1, 0, 0]]);
    stream.arrive([-1, 0, 0], with(WATER, [15, 5, 5], Node::AIR));
    assert_eq!(stream.run(LONG, FAR_EYE), [[-1, 0, 0], [0, 0, 0]]);
}

#[test]
fn a_whole_block_update_remeshes_only_where_its_border_changed() {
    let mut stream = Stream::new();
    (-1..=1).for_each(|x| stream.arrive([x, 0, 0], Block::filled(STONE)));
    stream.run(LONG, FAR_EYE);
    stream.arrive([0, 0, 0], Block::filled(STONE));
    assert_eq!(stream.queue.waiting(), 0, "the same block again");
    stream.arrive([0, 0, 0], with(STONE, [8, 8, 8], Node::AIR));
    assert_eq!(stream.run(LONG, FAR_EYE), [[0, 0, 0]]);
    stream.arrive([0, 0, 0], with(STONE, [15, 8, 8], Node::AIR));
    assert_eq!(stream.run(LONG, FAR_EYE), [[0, 0, 0], [1, 0, 0]]);
}

#[test]
fn a_changed_node_is_meshed_at_once_with_the_blocks_that_it_borders() {
    let mut stream = Stream::new();
    (0..=1).for_each(|x| stream.arrive([x, 0, 0], Block::filled(STONE)));
    assert_eq!(
        stream.run(Duration::ZERO, FAR_EYE).len(),
        0,
        "distant arrivals wait"
    );
    stream.run(LONG, FAR_EYE);
    for (x, expected) in [(5, 1), (15, 2)] {
        stream.queue.node_changed(&stream.map, IVec3::new(x, 0, 8));
        assert_eq!(stream.run(Duration::ZERO, FAR_EYE).len(), expected);
    }
}

#[test]
fn near_blocks_go_first_and_those_ahead_before_those_behind() {
    let mut stream = Stream::new();
    [-3, 0, 3, 5]
        .into_iter()
        .for_each(|x| stream.arrive([x, 0, 0], Block::filled(STONE)));
    let eye = CameraPose {
        position: Vec3::splat(8.0),
        direction: Vec3::X,
    };
    assert_eq!(stream.run(Duration::ZERO, eye), [[0, 0, 0]]);
    assert_eq!(stream.run(LONG, eye), [[3, 0, 0], [5, 0, 0], [-3, 0, 0]]);
}

#[test]
fn a_dropped_block_is_freed_unless_it_is_back() {
    let mut stream = Stream::new();
    [[0, 0, 0], [9, 0, 0]]
        .into_iter()
        .for_each(|at| stream.arrive(at, Block::filled(STONE)));
    stream.run(LONG, FAR_EYE);
    for block in stream.map.remove_far(IVec3::Y * 50, 1) {
        stream.queue.forget(block);
    }
    stream.arrive([0, 0, 0], Block::filled(STONE));
    stream.run(LONG, FAR_EYE);
    assert_eq!(
        [(); 2].map(|()| stream.queue.take_dropped()),
        [Some(IVec3::X * 9), None]
    );
}

#[test]
fn whatever_the_order_of_arrival_every_mesh_ends_as_a_fresh_one_would() {
    let mut state = 7_u32;
    let mut random = move |below: u32| {
        state = state.wrapping_mul(1_664_525).wrapping_add(1_013_904_223);
        ((state >> 12) % below) as i32
    };
    let mut stream = Stream::new();
    for _ in 0..300 {
        let air = Node {
            param1: random(16) as u8,
            ..Node::AIR
        };
        let [background, speck] = [(); 2].map(|()| [STONE, air, WATER][random(3) as usize]);
        let mut block = Block::filled(background);
        for _ in 0..random(4) {
            block.set(
                [(); 3].map(|()| [0, 7, 15][random(3) as usize]).into(),
                speck,
            );
        }
        stream.arrive([random(2), random(2), random(2)], block);
        stream.run(LONG, FAR_EYE);
        for (&block, mesh) in &stream.meshes {
            let fresh = stream.mesh(block);
            assert!(
                mesh.solid == fresh.solid && mesh.blended == fresh.blended,
                "{block} is out of date"
            );
        }
    }
}
