use glam::Vec2;

use super::*;

const FORWARD: Controls = Controls {
    walk: Vec2::Y,
    jump: false,
    sneak: false,
};
const JUMP: Controls = Controls {
    walk: Vec2::ZERO,
    jump: true,
    sneak: false,
};
const LEAP: Controls = Controls {
    jump: true,
    ..FORWARD
};

fn set_physics(world: &mut World, physics: PhysicsOverride) {
    world.apply(Update::Object(PLAYER, ObjectMessage::Physics(physics)));
}

#[test]
fn falls_at_twice_the_gravity_setting_and_lands() {
    let mut world = meadow();
    world.body.position.y = 10.0;
    wait(&mut world, 0.5);
    assert_near(world.body.position, [0.0, 10.0 - 9.81 * 0.25, 0.0], 0.001);
    wait(&mut world, 2.0);
    assert_near(world.body.position, [0.0, -0.5, 0.0], 0.0001);
    assert!(world.body.on_ground);
}

#[test]
fn walks_the_way_it_faces_and_never_faster_than_the_server_allows() {
    let mut world = meadow();
    world.body.yaw = 90.0;
    run(&mut world, 1.0, FORWARD);
    assert_near(world.body.velocity, [-4.0, 0.0, 0.0], 0.001);
    assert_near(world.body.look_direction(), [-1.0, 0.0, 0.0], 0.001);
    run(
        &mut world,
        1.0,
        Controls {
            walk: Vec2::X,
            sneak: true,
            jump: false,
        },
    );
    assert_near(world.body.velocity, [0.0, 0.0, 1.35], 0.001);
    run(
        &mut world,
        1.0,
        Controls {
            walk: Vec2::ONE,
            ..FORWARD
        },
    );
    assert!((world.body.velocity.length() - 4.0).abs() < 0.001);
}

#[test]
fn steps_onto_a_slab_jumps_onto_a_node_and_stops_at_a_wall() {
    let mut world = meadow();
    fill(&mut world, [0, 0, 2], [0, 0, 2], SLAB);
    fill(&mut world, [0, 0, 3], [0, 0, 4], STONE);
    fill(&mut world, [0, 1, 5], [0, 1, 6], STONE);
    fill(&mut world, [0, 1, 7], [0, 3, 7], STONE);
    run(&mut world, 2.0, FORWARD);
    assert_near(world.body.position, [0.0, 0.5, 4.2], 0.001);
    run(&mut world, 4.0, LEAP);
    wait(&mut world, 1.0);
    assert_near(world.body.position, [0.0, 1.5, 6.2], 0.001);
}

#[test]
fn slides_along_a_wall_even_at_the_edge_of_the_world() {
    let mut world = meadow_at(IVec3::splat(30_000));
    fill(
        &mut world,
        [29_985, 30_000, 30_001],
        [30_015, 30_002, 30_001],
        STONE,
    );
    world.body.yaw = -45.0;
    run(&mut world, 3.0, FORWARD);
    let walked = world.body.position - 30_000.0;
    assert!(walked.x > 7.0, "{walked}");
    assert_near(walked.with_x(0.0), [0.0, -0.5, 0.2], 0.004);
}

#[test]
fn a_freeze_holds_it_in_mid_fall_until_it_is_lifted() {
    let mut world = meadow();
    world.body.position.y = 10.0;
    run(&mut world, 0.4, FORWARD);
    set_physics(
        &mut world,
        PhysicsOverride {
            speed: 0.0,
            jump: 0.0,
            gravity: 0.0,
            ..PhysicsOverride::default()
        },
    );
    let held = world.body.position;
    world.apply(Update::PushPlayer(Vec3::X));
    run(&mut world, 1.0, LEAP);
    assert_eq!(
        (world.body.position, world.body.velocity),
        (held, Vec3::ZERO)
    );
    set_physics(&mut world, PhysicsOverride::default());
    wait(&mut world, 2.0);
    assert_near(world.body.position, [held.x, -0.5, held.z], 0.001);
}

#[test]
fn unloaded_map_is_neither_entered_nor_fallen_through() {
    let mut world = meadow();
    run(&mut world, 5.0, FORWARD);
    assert_near(world.body.position, [0.0, -0.5, 15.2], 0.001);
    world.apply(Update::MovePlayer {
        position: Vec3::new(500.0, 7.25, 0.0),
        pitch: 0.0,
        yaw: 0.0,
    });
    run(&mut world, 1.0, FORWARD);
    assert_eq!(world.body.position, Vec3::new(500.0, 7.25, 0.0));
}

#[test]
fn sinks_slowly_and_swims_out_onto_the_bank() {
    let mut world = meadow();
    fill(&mut world, [-2, -6, -2], [2, -1, 2], WATER);
    world.body.position.y = -3.0;
    wait(&mut world, 1.0);
    assert!(
        world.body.in_liquid && (-4.0..-3.5).contains(&world.body.position.y),
        "{:?}",
        world.body
    );
    run(&mut world, 3.0, LEAP);
    wait(&mut world, 1.0);
    assert!(
        world.body.on_ground && world.body.position.z > 3.0,
        "{:?}",
        world.body
    );
}

#[test]
fn climbs_and_rests_on_a_ladder() {
    let mut world = meadow();
    fill(&mut world, [0, 0, 0], [0, 9, 0], LADDER);
    run(&mut world, 1.0, JUMP);
    wait(&mut world, 2.0);
    assert_near(world.body.position, [0.0, 2.5, 0.0], 0.05);
}

#[test]
fn a_great_push_does_not_carry_it_through_a_wall() {
    let mut world = meadow();
    fill(&mut world, [5, 0, -1], [5, 2, 1], STONE);
    world.apply(Update::PushPlayer(Vec3::X * 1e9));
    wait(&mut world, 0.5);
    assert_near(world.body.position, [4.2, -0.5, 0.0], 0.001);
}

#[test]
fn absurd_sizes_and_factors_leave_it_somewhere_real() {
    for extreme in [1e9, -1e9] {
        let mut world = meadow();
        let physics = PhysicsOverride {
            speed: extreme,
            speed_walk: extreme,
            gravity: extreme,
            jump: extreme,
            ..PhysicsOverride::default()
        };
        set_physics(&mut world, physics);
        run(&mut world, 0.2, LEAP);
        world.body.collision_box = aabb([-1e9; 3], [1e9; 3]);
        world.body.position = Vec3::splat(extreme);
        run(&mut world, 0.2, LEAP);
        assert_eq!(
            (world.body.position, world.body.velocity),
            (Vec3::splat(extreme), Vec3::ZERO)
        );
    }
}

#[test]
fn the_dead_do_not_walk() {
    let mut world = meadow();
    assert_eq!(
        world.apply(Update::Hp(0)),
        Some(Change::Hp { old: 20, new: 0 })
    );
    run(&mut world, 1.0, LEAP);
    assert_near(world.body.position, [0.0, -0.5, 0.0], 0.0001);
}
