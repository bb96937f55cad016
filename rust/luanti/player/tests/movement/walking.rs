use super::*;

#[test]
fn walks_the_way_it_faces_at_the_servers_speeds() {
    let mut rig = Rig::new();
    rig.world.body.yaw = 90.0;
    assert_near(rig.pace("w"), [-4.0, 0.0, 0.0], 0.001);
    assert_near(rig.pace("dn"), [0.0, 0.0, 1.35], 0.001);
    assert_about(rig.pace("wd").length(), 4.0, 0.001);
    assert_eq!(rig.run(0.2, "").world.body.velocity, Vec3::ZERO);
}

#[test]
fn gains_speed_faster_on_the_ground_than_in_the_air() {
    let speed = |rig: &mut Rig| rig.run(0.1, "w").world.body.velocity.z;
    assert_about(speed(&mut Rig::new()), 3.0, 0.26);
    assert_about(speed(Rig::new().lift(20.0).run(0.1, "")), 2.0, 0.17);
}

#[test]
fn steps_onto_a_slab_jumps_onto_a_node_and_stops_at_a_wall() {
    let mut rig = Rig::new();
    rig.fill([0, 0, 2], [0, 0, 2], "slab")
        .fill([0, 0, 3], [0, 0, 4], "stone")
        .fill([0, 1, 5], [0, 1, 6], "stone")
        .fill([0, 1, 7], [0, 3, 7], "stone");
    assert_near(rig.run(2.0, "w").position(), [0.0, 0.5, 4.2], 0.001);
    rig.run(4.0, "wj").run(1.0, "");
    assert_near(rig.position(), [0.0, 1.5, 6.2], 0.001);
}

#[test]
fn the_slowest_walker_takes_a_step_but_nobody_takes_one_under_a_low_ceiling() {
    let mut rig = Rig::new();
    rig.fill([0, 0, 1], [0, 0, 1], "slab")
        .physics(|physics| physics.speed_walk = 0.02);
    assert_eq!(rig.run(4.0, "w").position().y, 0.0);
    let mut rig = Rig::new();
    rig.fill([0, 0, 1], [0, 0, 1], "slab")
        .fill([0, 2, 1], [0, 2, 1], "stone");
    assert_near(rig.run(1.0, "w").position(), [0.0, -0.5, 0.2], 0.001);
}

#[test]
fn jumps_over_a_node_but_not_a_fence_and_not_from_glue() {
    let height = 6.5 * 6.5 / (4.0 * 9.81);
    assert_about(Rig::new().peak(1.0, "j"), height, 0.002);
    let mut rig = Rig::new();
    rig.fill([0, 0, 2], [0, 0, 2], "fence").run(3.0, "wj");
    assert_about(rig.position().z, 1.2, 0.001);
    let mut rig = Rig::new();
    rig.fill([0, -1, 0], [0, -1, 0], "glue").run(0.1, "");
    assert_eq!(rig.peak(1.0, "j"), 0.0);
}

#[test]
fn a_ceiling_ends_a_jump() {
    let mut rig = Rig::new();
    rig.fill([0, 2, 0], [0, 2, 0], "stone");
    assert_about(rig.peak(1.0, "j"), 2.0 - 1.77, 0.01);
}

#[test]
fn slides_along_a_wall_at_the_same_pace_at_the_edge_of_the_world() {
    let mut rig = Rig::at(IVec3::splat(30_000));
    rig.fill([29_985, 30_000, 30_001], [30_015, 30_002, 30_001], "stone");
    rig.world.body.yaw = -45.0;
    let mut near = Rig::new();
    near.fill([-15, 0, 1], [15, 2, 1], "stone").world.body.yaw = -45.0;
    let walked = near.run(3.0, "w").position();
    assert!(walked.x > 7.0, "{walked}");
    assert_near(
        rig.run(3.0, "w").position() - 30_000.0,
        walked.into(),
        0.004,
    );
}

#[test]
fn slides_on_ice() {
    let slide = |floor| {
        let mut rig = Rig::new();
        rig.fill([0, -1, 0], [0, -1, 20], floor).run(0.1, "");
        rig.push([0.0, 0.0, 8.0]).run(3.0, "").position().z
    };
    assert_about(slide("stone"), 64.0 / 60.0, 0.05);
    assert_about(slide("ice"), 7.0 * 64.0 / 60.0, 0.05);
}

#[test]
fn physical_objects_are_walls_and_floors() {
    let mut rig = Rig::new();
    rig.add_crate(2, [0.0, -0.5, 3.0], false)
        .add_crate(3, [0.0, -0.5, 6.0], true);
    assert_near(rig.run(2.0, "w").position(), [0.0, -0.5, 4.7], 0.001);
    assert_eq!(rig.run(0.5, "wj").run(1.0, "").position().y, 0.5);
    assert!(rig.world.body.on_ground);
}

#[test]
fn is_lifted_out_of_a_carpet_and_walks_out_of_a_wall() {
    let mut rig = Rig::new();
    rig.lift(-0.1);
    assert_about(rig.run(0.1, "").position().y, -0.5, 1e-5);
    rig.fill([0, 0, 0], [0, 1, 0], "stone");
    assert!(rig.run(1.0, "w").position().z > 3.0);
}

#[test]
fn steps_are_heard_in_rhythm_on_the_node_underfoot() {
    let mut rig = Rig::new();
    rig.fill([0, 0, 5], [0, 0, 20], "carpet").run(3.0, "w");
    let [stone, carpet] =
        ["stone", "carpet"].map(|name| MoveEvent::Footstep { node: rig.id(name) });
    let mut expected = vec![stone; 3];
    expected.extend([carpet; 5]);
    assert_eq!(rig.move_events, expected);
    assert_eq!(rig.run(0.5, "").mover.stride(), 0.0);

    rig.move_events.clear();
    rig.run(0.1, "j").run(1.0, "");
    let node = rig.id("carpet");
    assert_eq!(
        rig.move_events,
        [MoveEvent::Jumped, MoveEvent::Landed { node }]
    );
}

#[test]
fn only_a_player_who_makes_footsteps_is_heard_jumping() {
    let mut rig = Rig::new();
    let name = |move_event: MoveEvent, rig: &Rig| Some(move_event.sound(&rig.world)?.name);
    assert_eq!(name(MoveEvent::Jumped, &rig), None);
    let fell = name(MoveEvent::Fell { damage: 1 }, &rig);
    assert_eq!(fell.as_deref(), Some("player_falling_damage"));
    rig.tell(ObjectMessage::Properties(Box::new(ObjectProperties {
        makes_footstep_sound: true,
        ..ObjectProperties::default()
    })));
    let jumped = name(MoveEvent::Jumped, &rig);
    assert_eq!(jumped.as_deref(), Some("player_jump"));
}
