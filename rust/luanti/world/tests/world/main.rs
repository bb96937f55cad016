//! The world through its public interface.

mod light;
mod objects;
mod shapes;
mod storage;
mod text;
mod updates;

use std::sync::Arc;

use glam::{IVec3, Vec3};
use overseer_world::*;

const STONE: ContentId = 1;
const SLAB: ContentId = 2;
const WATER: ContentId = 3;
const LADDER: ContentId = 4;
const PLAYER: ObjectId = 1;

fn aabb(min: [f32; 3], max: [f32; 3]) -> Aabb {
    Aabb::new(min.into(), max.into())
}

#[track_caller]
fn assert_near(found: Vec3, expected: [f32; 3], tolerance: f32) {
    assert!(
        found.abs_diff_eq(expected.into(), tolerance),
        "{found} is not {expected:?}"
    );
}

/// 32 nodes each way around `centre`, of stone below it and air from it up. The player stands there.
fn meadow_at(centre: IVec3) -> World {
    let solid = |name| NodeDef::solid(name, "any.png");
    let slab = NodeBox::Fixed(vec![aabb([-0.5; 3], [0.5, 0.0, 0.5])]);
    let defs = NodeDefs::new([
        (STONE, solid("stone")),
        (
            SLAB,
            NodeDef {
                node_box: slab,
                ..solid("slab")
            },
        ),
        (
            WATER,
            NodeDef {
                walkable: false,
                liquid_move_physics: true,
                move_resistance: 1,
                ..solid("water")
            },
        ),
        (
            LADDER,
            NodeDef {
                walkable: false,
                climbable: true,
                ..solid("ladder")
            },
        ),
    ]);
    let mut world = World::new("urist");
    world.apply(Update::NodeDefs(Arc::new(defs)));
    for corner in 0..8 {
        let offset = -IVec3::new(corner & 1, corner >> 1 & 1, corner >> 2);
        let block = Block::filled(Node::new(if offset.y < 0 { STONE } else { AIR }));
        world.apply(Update::Block(block_of(centre) + offset, Arc::new(block)));
    }
    let player = NewObject {
        id: PLAYER,
        name: "urist".into(),
        is_player: true,
        ..NewObject::default()
    };
    world.apply(Update::AddObject(Box::new(player)));
    world.apply(Update::Hp {
        hp: 20,
        shows_damage: true,
    });
    world.body.position = centre.as_vec3() - Vec3::Y * 0.5;
    world
}

fn meadow() -> World {
    meadow_at(IVec3::ZERO)
}

fn fill(world: &mut World, min: [i32; 3], max: [i32; 3], content: ContentId) {
    for x in min[0]..=max[0] {
        for y in min[1]..=max[1] {
            for z in min[2]..=max[2] {
                world.apply(Update::Node(IVec3::new(x, y, z), Node::new(content)));
            }
        }
    }
}

fn wait(world: &mut World, seconds: f32) {
    for _ in 0..(seconds * 50.0).round() as u32 {
        world.step(0.02, None);
    }
}
