//! The sky and particles through their public interface.

mod motion;
mod sky;
mod spawners;

use std::sync::Arc;

use glam::{IVec3, UVec2, Vec3};
use overseer_effects::particles::{Particles, Sprite};
use overseer_world::*;

const STONE: ContentId = 1;
const SLAB: ContentId = 2;
const WATER: ContentId = 3;
const SUNLIT: u8 = 15;
const FRAME: f32 = 0.01;

#[track_caller]
fn assert_near(found: Vec3, expected: [f32; 3], tolerance: f32) {
    let is_near = found.abs_diff_eq(expected.into(), tolerance);
    assert!(is_near, "{found} is not {expected:?}");
}

/// Stone below y = 0, and air with this `param1` for 32 nodes above and around.
fn meadow(light: u8) -> World {
    let slab = Aabb::new(Vec3::splat(-0.5), Vec3::new(0.5, 0.0, 0.5));
    let mut world = World::new("watcher");
    world.defs = Arc::new(NodeDefs::new([
        (STONE, NodeDef::solid("stone", "stone.png")),
        (
            SLAB,
            NodeDef {
                node_box: NodeBox::Fixed(vec![slab]),
                ..NodeDef::solid("slab", "slab.png")
            },
        ),
        (
            WATER,
            NodeDef {
                draw_type: DrawType::Liquid,
                walkable: false,
                stores_light: true,
                post_effect_color: [30, 60, 90, 102],
                ..NodeDef::solid("water", "water.png")
            },
        ),
    ]));
    for index in 0..64 {
        let block = IVec3::new(index & 3, index >> 2 & 3, index >> 4) - 2;
        let node = if block.y < 0 {
            Node::new(STONE)
        } else {
            lit(AIR, light)
        };
        world.map.insert(block, Arc::new(Block::filled(node)));
    }
    world
}

fn lit(content: ContentId, param1: u8) -> Node {
    Node {
        param1,
        ..Node::new(content)
    }
}

fn add_object(world: &mut World, id: ObjectId, position: Vec3, yaw: f32) {
    let properties = ObjectProperties {
        physical: true,
        collide_with_objects: true,
        collision_box: Aabb::NODE,
        ..ObjectProperties::default()
    };
    world.objects.add(NewObject {
        id,
        name: String::new(),
        is_player: false,
        position,
        rotation: Vec3::Y * yaw,
        hp: 1,
        messages: vec![ObjectMessage::Properties(Box::new(properties))],
    });
}

/// Steps for some seconds, and returns what is then to be drawn with a texture of 16 by 64.
fn run(particles: &mut Particles, world: &World, seconds: f32) -> Vec<Sprite> {
    for _ in 0..(seconds / FRAME).round() as usize {
        assert_eq!(particles.step(FRAME, world, None), None);
    }
    let batches = particles.batches();
    batches
        .flat_map(|(_, batch)| batch.sprites(UVec2::new(16, 64)))
        .collect()
}
