//! Relighting around a changed node.

use std::sync::Arc;

use glam::IVec3;
use overseer_world::*;

const ROCK: ContentId = 1;
const TORCH: ContentId = 2;
const LEAVES: ContentId = 3;
const LAMP: ContentId = 4;

/// Eight blocks around the origin, of one node.
fn world_of(node: Node) -> World {
    let solid = |name| NodeDef::solid(name, "");
    let clear = |name| NodeDef {
        stores_light: true,
        light_propagates: true,
        ..solid(name)
    };
    let mut world = World::new("urist");
    world.apply(Update::NodeDefs(Arc::new(NodeDefs::new([
        (ROCK, solid("rock")),
        (
            TORCH,
            NodeDef {
                light_source: 12,
                sunlight_propagates: true,
                ..clear("torch")
            },
        ),
        (LEAVES, clear("leaves")),
        (
            LAMP,
            NodeDef {
                light_source: 5,
                ..solid("lamp")
            },
        ),
    ]))));
    for corner in 0..8 {
        let block = -IVec3::new(corner & 1, corner >> 1 & 1, corner >> 2);
        world.apply(Update::Block(block, Arc::new(Block::filled(node))));
    }
    world
}

fn sunlit() -> World {
    world_of(Node {
        param1: 15,
        ..Node::AIR
    })
}

/// Returns how many blocks were relit.
fn set(world: &mut World, at: [i32; 3], content: ContentId) -> usize {
    match world.apply(Update::Node(at.into(), Node::new(content))) {
        Some(Change::Node(_, relit)) => relit.len(),
        other => panic!("{other:?}"),
    }
}

fn light(world: &World, at: [i32; 3]) -> Option<u8> {
    Some(world.map.node(at.into())?.param1)
}

fn assert_same(ours: &World, theirs: &World) {
    assert!(
        ours.map
            .blocks()
            .all(|(at, block)| theirs.map.block(at) == Some(block))
    );
}

#[test]
fn a_torch_lights_both_banks_across_blocks_and_takes_its_light_with_it() {
    let mut world = world_of(Node::AIR);
    assert_eq!(set(&mut world, [0, 0, 0], TORCH), 8);
    let levels = [[0, 0, 0], [-2, -3, 1], [11, 0, 0], [12, 0, 0]].map(|at| light(&world, at));
    assert_eq!(levels, [0xcc, 0x66, 0x11, 0].map(Some));
    set(&mut world, [1, 0, 0], ROCK);
    assert_eq!(light(&world, [2, 0, 0]), Some(0x88));
    set(&mut world, [1, 0, 0], AIR);
    set(&mut world, [0, 0, 0], AIR);
    assert_same(&world, &world_of(Node::AIR));
}

#[test]
fn a_weaker_source_shines_on_when_a_stronger_one_goes() {
    let (mut world, mut lamp_alone) = (world_of(Node::AIR), world_of(Node::AIR));
    set(&mut lamp_alone, [2, 0, 0], LAMP);
    set(&mut world, [2, 0, 0], LAMP);
    set(&mut world, [0, 0, 0], TORCH);
    set(&mut world, [0, 0, 0], AIR);
    assert_eq!(light(&world, [3, 0, 0]), Some(0x44));
    assert_same(&world, &lamp_alone);
}

#[test]
fn a_roof_shades_the_column_below_it_until_it_goes() {
    for (roof, height) in [(ROCK, 5), (LEAVES, 5), (ROCK, 14)] {
        let mut world = sunlit();
        assert_eq!(set(&mut world, [3, height, 3], roof), 2);
        let levels = [[3, height + 1, 3], [3, -16, 3], [4, -16, 3]].map(|at| light(&world, at));
        assert_eq!(levels, [15, 14, 15].map(Some));
        set(&mut world, [3, height, 3], AIR);
        assert_same(&world, &sunlit());
    }
}

#[test]
fn a_torch_at_the_top_of_the_map_keeps_the_sunlight() {
    let mut world = sunlit();
    set(&mut world, [0, 15, 0], TORCH);
    assert_eq!(light(&world, [0, 14, 0]), Some(0xbf));
}

#[test]
fn a_change_that_light_does_not_notice_relights_nothing() {
    let mut world = world_of(Node::new(ROCK));
    assert_eq!(set(&mut world, [0, 0, 0], AIR), 0);
    assert_eq!(set(&mut sunlit(), [0, 0, 0], AIR), 0);
}

#[test]
fn the_work_for_one_change_is_bounded() {
    let mut world = sunlit();
    for y in 2..2000 {
        let air = Block::filled(Node {
            param1: 15,
            ..Node::AIR
        });
        world.apply(Update::Block(IVec3::NEG_Y * y, Arc::new(air)));
    }
    assert_eq!(set(&mut world, [3, 5, 3], ROCK), 0);
}
