//! What the server does to the body, and what it expects of it.

use fastrand::Rng;

use super::*;

/// Bumpy ground of every kind of node, inside a wall.
fn rough(random: &mut Rng) -> Rig {
    let mut rig = Rig::new();
    let names: Vec<_> = (rig.world.defs.iter())
        .map(|(_, def)| def.name.clone())
        .filter(|name| name != "ignore")
        .collect();
    rig.fill([-7, 0, -7], [7, 20, 7], "stone")
        .fill([-6, 0, -6], [6, 19, 6], "air");
    for _ in 0..120 {
        let cell = [random.i32(-6..=6), random.i32(0..2), random.i32(-6..=6)];
        rig.fill(cell, cell, &names[random.usize(..names.len())]);
    }
    rig.fill([0, 0, 0], [0, 2, 0], "air");
    rig
}

fn any_keys(random: &mut Rng) -> String {
    "wadjn".chars().filter(|_| random.bool()).collect()
}

#[test]
fn the_frame_rate_changes_nothing() {
    for seed in 0..4 {
        let [slow, middling, fast] = [4, 64, 256].map(|rate| {
            let mut random = Rng::with_seed(seed);
            let mut rig = rough(&mut random);
            // Keys then change between ticks, where rounding cannot move them to another.
            rig.frame(0.004, "");
            for _ in 0..24 {
                let pressed = any_keys(&mut random);
                (0..rate / 4).for_each(|_| rig.frame(1.0 / rate as f32, &pressed));
            }
            rig
        });
        for other in [middling, fast] {
            assert_near(other.position(), slow.position().into(), 0.001);
            assert_eq!(other.move_events, slow.move_events);
        }
    }
}

#[test]
fn it_never_outruns_the_anticheat_or_ends_up_in_a_node() {
    for seed in 0..12 {
        let mut random = Rng::with_seed(seed);
        let mut rig = rough(&mut random);
        // The time that the server has seen pass, less the time that the way would take.
        let mut credit = 0.05;
        for _ in 0..50 {
            let (pressed, before) = (any_keys(&mut random), rig.position());
            let seconds = 0.1 + random.f32() * 0.3;
            rig.world.body.yaw = random.f32() * 360.0;
            rig.frame(seconds, &pressed);
            let way = rig.position() - before;
            credit += seconds - (way.with_y(0.0).length() / 4.0).max(way.y / 13.0);
            assert!(credit >= 0.0, "seed {seed}");
            let chest = rig.world.map.node(node_at(rig.position() + Vec3::Y));
            assert_ne!(chest, Some(Node::new(rig.id("stone"))), "seed {seed}");
            assert!(rig.position().y > -0.501, "seed {seed}");
        }
    }
}

#[test]
fn a_long_frame_in_which_it_was_moved_gives_it_no_head_start() {
    let mut rig = Rig::new();
    rig.run(1.0, "w").world.body.position.z = -10.0;
    rig.frame(0.5, "w");
    assert_about(rig.position().z, -9.9, 0.05);
}

#[test]
fn each_factor_of_an_override_counts() {
    let with = |change: fn(&mut PhysicsOverride)| {
        let mut rig = Rig::new();
        rig.world.privileges.push("fast".into());
        rig.physics(change).world.body.modes.fast = true;
        rig
    };
    assert_about(with(|p| p.speed = 2.0).pace("wn").z, 2.7, 0.001);
    assert_about(with(|p| p.speed_walk = 2.0).pace("w").z, 8.0, 0.001);
    assert_about(with(|p| p.speed_crouch = 2.0).pace("wn").z, 2.7, 0.001);
    assert_about(with(|p| p.speed_fast = 0.5).pace("we").z, 10.0, 0.001);
    assert_about(with(|p| p.jump = 2.0).peak(1.0, "j"), 4.307, 0.002);
    assert_about(with(|p| p.gravity = 0.5).peak(1.0, "j"), 2.153, 0.002);
    assert_about(with(|p| p.new_move = false).peak(1.0, "j"), 1.05, 0.002);
    let gained = |mut rig: Rig, keys| rig.run(0.5, keys).world.body.velocity.z;
    assert_about(
        gained(with(|p| p.acceleration_default = 0.1), "w"),
        1.5,
        0.03,
    );
    assert_about(gained(with(|p| p.acceleration_air = 0.1), "wj"), 1.0, 0.03);
    assert_about(gained(with(|p| p.acceleration_fast = 0.1), "we"), 5.0, 0.1);
}

#[test]
fn a_speed_of_zero_stops_it_at_once_and_after_a_push() {
    let mut rig = Rig::new();
    let held = rig.run(1.0, "w").position();
    rig.physics(|physics| physics.speed = 0.0).run(1.0, "w");
    assert_near(rig.position(), held.into(), 0.04);
    assert_eq!(rig.push([0.0, 0.0, 5.0]).pace("w"), Vec3::ZERO);
}

#[test]
fn a_freeze_holds_it_in_mid_fall_until_it_is_lifted() {
    let mut rig = Rig::new();
    let held = rig.lift(10.0).run(0.4, "w").position();
    rig.physics(|p| (p.speed, p.jump, p.gravity) = (0.0, 0.0, 0.0));
    rig.push([1.0, 0.0, 0.0]).run(1.0, "wj");
    assert_eq!(
        (rig.position(), rig.world.body.velocity),
        (held, Vec3::ZERO)
    );
    rig.physics(|p| *p = PhysicsOverride::default());
    assert_near(rig.run(2.0, "").position(), [held.x, -0.5, held.z], 0.001);
}

#[test]
fn a_rider_goes_with_the_mount_and_drops_from_it() {
    let mut rig = Rig::new();
    rig.add_crate(2, [5.0, 3.0, 0.0], false);
    rig.tell(ObjectMessage::Attach(Some(Attachment {
        parent: 2,
        offset: Vec3::Y,
        ..Attachment::default()
    })));
    let motion = Motion {
        position: Vec3::new(5.0, 3.0, 0.0),
        velocity: Vec3::X,
        ..Motion::default()
    };
    (rig.world).apply(Update::Object(2, ObjectMessage::Motion(motion)));
    rig.push([0.0, 0.0, 9.0]).run(2.0, "wj");
    assert_near(rig.position(), [7.0, 4.0, 0.0], 0.02);
    assert_eq!(rig.world.body.controls, keys("wj"));
    rig.tell(ObjectMessage::Attach(None)).run(1.0, "");
    assert_near(rig.position(), [7.0, -0.5, 0.0], 0.02);
}

#[test]
fn unloaded_map_is_neither_entered_nor_fallen_through() {
    let mut rig = Rig::new();
    assert_near(rig.run(9.0, "w").position(), [0.0, -0.5, 31.2], 0.001);
    rig.world.body.position = Vec3::new(500.0, 7.25, 0.0);
    assert_eq!(rig.run(1.0, "w").position(), Vec3::new(500.0, 7.25, 0.0));
}

#[test]
fn a_great_push_does_not_carry_it_through_a_wall() {
    let mut rig = Rig::new();
    rig.fill([5, 0, -1], [5, 2, 1], "stone")
        .push([1e9, 0.0, 0.0]);
    assert_near(rig.run(0.5, "").position(), [4.2, -0.5, 0.0], 0.001);
}

#[test]
fn absurd_sizes_and_factors_leave_it_somewhere_real() {
    for extreme in [1e9, -1e9] {
        let mut rig = Rig::new();
        rig.world.body.movement.speed_walk = extreme;
        rig.world.body.movement.acceleration_air = extreme;
        rig.physics(|p| [p.speed, p.speed_walk, p.gravity, p.jump] = [extreme; 4]);
        assert!(rig.run(0.2, "wjn").position().is_finite());
        rig.world.body.collision_box = aabb([-1e9; 3], [1e9; 3]);
        rig.world.body.position = Vec3::splat(extreme);
        assert_eq!(rig.run(0.2, "wjn").position(), Vec3::splat(extreme));
    }
}

#[test]
fn the_dead_do_not_walk() {
    let mut rig = Rig::new();
    rig.world.hp = 0;
    assert_eq!(rig.run(1.0, "wj").position(), Vec3::Y * -0.5);
}
