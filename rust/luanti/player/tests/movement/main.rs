//! The body on made-up ground.

mod falling;
mod flying;
mod ledges;
mod media;
mod server;
mod walking;

use std::sync::Arc;

use glam::{IVec3, Vec2, Vec3};
use overseer_player::{MoveEvent, Mover};
use overseer_world::*;

const PLAYER: ObjectId = 1;
const FRAME: f32 = 1.0 / 60.0;

/// Each letter is a key: w, a, s, d, jump (j), sneak (n) and aux1 (e).
fn keys(pressed: &str) -> Controls {
    let down = |key| f32::from(pressed.contains(key));
    Controls {
        walk: Vec2::new(down('d') - down('a'), down('w') - down('s')),
        jump: pressed.contains('j'),
        sneak: pressed.contains('n'),
        aux1: pressed.contains('e'),
        ..Controls::default()
    }
}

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

#[track_caller]
fn assert_about(found: f32, expected: f32, tolerance: f32) {
    assert!(
        (found - expected).abs() <= tolerance,
        "{found} is not {expected}"
    );
}

fn defs() -> NodeDefs {
    let solid = |name| NodeDef::solid(name, "any.png");
    let rated = |def, group: &str, rating| NodeDef {
        groups: [(group, rating)].into_iter().collect(),
        ..def
    };
    let shaped = |name, top| NodeDef {
        node_box: NodeBox::Fixed(vec![aabb([-0.5; 3], [0.5, top, 0.5])]),
        ..solid(name)
    };
    let thick = |name, move_resistance, liquid_move_physics| NodeDef {
        walkable: false,
        move_resistance,
        liquid_move_physics,
        ..solid(name)
    };
    let ladder = |name| NodeDef {
        climbable: true,
        ..thick(name, 0, false)
    };
    let all = [
        solid("stone"),
        shaped("slab", 0.0),
        shaped("carpet", -0.4375),
        shaped("fence", 1.0),
        thick("water", 1, true),
        thick("lava", 7, true),
        thick("web", 7, false),
        ladder("ladder"),
        rated(ladder("pole"), "disable_jump", 1),
        rated(ladder("lift"), "disable_descend", 1),
        rated(solid("glue"), "disable_jump", 1),
        rated(solid("ice"), "slippery", 3),
        rated(solid("spring"), "bouncy", 70),
        rated(solid("jelly"), "bouncy", -70),
        rated(solid("hay"), "fall_damage_add_percent", -30),
    ];
    NodeDefs::new((1..).zip(all))
}

struct Rig {
    world: World,
    mover: Mover,
    move_events: Vec<MoveEvent>,
}

impl Rig {
    fn new() -> Self {
        Self::at(IVec3::ZERO)
    }

    /// 64 nodes each way around `centre`, of stone below it and air from it up. The player stands there.
    fn at(centre: IVec3) -> Self {
        let mut world = World::new("urist");
        world.apply(Update::NodeDefs(Arc::new(defs())));
        for index in 0..64 {
            let offset = IVec3::new(index & 3, index >> 2 & 3, index >> 4) - 2;
            let block = Block::filled(Node::new(if offset.y < 0 { 1 } else { AIR }));
            world.apply(Update::Block(block_of(centre) + offset, Arc::new(block)));
        }
        world.apply(Update::AddObject(Box::new(NewObject {
            id: PLAYER,
            name: "urist".into(),
            is_player: true,
            ..NewObject::default()
        })));
        world.hp = 20;
        world.body.position = centre.as_vec3() - Vec3::Y * 0.5;
        let mut rig = Self {
            world,
            mover: Mover::default(),
            move_events: Vec::new(),
        };
        rig.run(0.1, "");
        rig.move_events.clear();
        rig
    }

    fn id(&self, name: &str) -> ContentId {
        self.world.defs.id_of(name).expect("a node of `defs`")
    }

    fn fill(&mut self, min: [i32; 3], max: [i32; 3], name: &str) -> &mut Self {
        let node = Node::new(self.id(name));
        for x in min[0]..=max[0] {
            for y in min[1]..=max[1] {
                for z in min[2]..=max[2] {
                    self.world.map.set_node(IVec3::new(x, y, z), node);
                }
            }
        }
        self
    }

    /// Puts the feet this far above the first floor.
    fn lift(&mut self, height: f32) -> &mut Self {
        self.world.body.position.y = height - 0.5;
        self
    }

    fn physics(&mut self, change: impl FnOnce(&mut PhysicsOverride)) -> &mut Self {
        change(&mut self.world.body.physics);
        self
    }

    fn tell(&mut self, message: ObjectMessage) -> &mut Self {
        self.world.apply(Update::Object(PLAYER, message));
        self
    }

    fn push(&mut self, velocity: [f32; 3]) -> &mut Self {
        self.world.apply(Update::PushPlayer(velocity.into()));
        self
    }

    /// Adds a box two nodes wide and one high.
    fn add_crate(&mut self, id: ObjectId, position: [f32; 3], physical: bool) -> &mut Self {
        let properties = ObjectProperties {
            physical,
            collide_with_objects: true,
            collision_box: aabb([-1.0, 0.0, -1.0], [1.0; 3]),
            visual_size: Vec3::ONE,
            ..ObjectProperties::default()
        };
        self.world.apply(Update::AddObject(Box::new(NewObject {
            id,
            position: position.into(),
            messages: vec![ObjectMessage::Properties(Box::new(properties))],
            ..NewObject::default()
        })));
        self
    }

    fn frame(&mut self, seconds: f32, pressed: &str) {
        let move_events = self.mover.step(&mut self.world, seconds, keys(pressed));
        self.move_events.extend(move_events);
        self.world.step(seconds, None);
    }

    fn run(&mut self, seconds: f32, pressed: &str) -> &mut Self {
        for _ in 0..(seconds / FRAME).round() as u32 {
            self.frame(FRAME, pressed);
        }
        self
    }

    /// The greatest height above the first floor in some seconds.
    fn peak(&mut self, seconds: f32, pressed: &str) -> f32 {
        let heights = (0..(seconds / FRAME) as u32).map(|_| self.run(FRAME, pressed).position().y);
        heights.fold(f32::MIN, f32::max) + 0.5
    }

    /// The way covered in a second, after one to get going.
    fn pace(&mut self, pressed: &str) -> Vec3 {
        let start = self.run(1.0, pressed).position();
        self.run(1.0, pressed).position() - start
    }

    fn position(&self) -> Vec3 {
        self.world.body.position
    }

    fn damage(&self) -> u16 {
        let of = |move_event: &MoveEvent| match move_event {
            MoveEvent::Fell { damage } => *damage,
            _ => 0,
        };
        self.move_events.iter().map(of).sum()
    }
}
