use super::*;

fn inside(name: &str) -> Rig {
    let mut rig = Rig::new();
    rig.fill([-1, 0, -1], [1, 25, 15], name).lift(10.0);
    rig.run(0.1, "");
    rig
}

#[test]
fn swims_rises_dives_and_sinks_at_the_engines_speeds() {
    assert_near(inside("water").pace(""), [0.0, -1.0 / 12.0, 0.0], 0.001);
    assert_about(inside("water").pace("w").z, 2.75, 0.001);
    assert_about(inside("water").pace("j").y, 2.75, 0.001);
    assert_about(inside("water").pace("n").y, -2.75, 0.001);
    assert_about(inside("lava").pace("w").z, 0.821, 0.001);
}

#[test]
fn the_liquid_overrides_count() {
    let pace = |change: fn(&mut PhysicsOverride), keys| inside("water").physics(change).pace(keys);
    assert_about(pace(|p| p.liquid_fluidity = 10.0, "w").z, 3.967, 0.001);
    assert_about(pace(|p| p.liquid_fluidity_smooth = 0.0, "w").z, 4.0, 0.001);
    assert_about(pace(|p| p.liquid_sink = -1.0, "").y, 1.0 / 12.0, 0.001);
}

#[test]
fn swims_out_onto_the_bank() {
    let mut rig = Rig::new();
    rig.fill([-2, -6, -2], [2, -1, 2], "water").lift(-3.0);
    assert!(rig.run(0.5, "").world.body.in_liquid);
    rig.run(3.0, "wj").run(1.0, "");
    assert!(rig.world.body.on_ground && rig.position().z > 3.0);
}

#[test]
fn a_web_slows_a_fall_without_swimming() {
    let mut rig = inside("web");
    assert_about(rig.pace("j").y, -0.62, 0.01);
    assert!(!rig.world.body.in_liquid);
}

#[test]
fn climbs_and_rests_on_a_ladder_as_its_groups_allow() {
    let paces = |name| ["j", "n", "", "jn"].map(|keys| inside(name).pace(keys).y.round());
    assert_eq!(paces("ladder"), [3.0, -3.0, 0.0, 0.0]);
    assert_eq!(paces("pole"), [0.0, -3.0, 0.0, 0.0]);
    assert_eq!(paces("lift"), [3.0, 0.0, 0.0, 0.0]);
    let mut rig = inside("ladder");
    rig.physics(|physics| physics.speed_climb = 2.0);
    assert_about(rig.pace("j").y, 6.0, 0.001);
}

#[test]
fn climbs_from_the_ground_and_steps_off_at_the_top() {
    let mut rig = Rig::new();
    rig.fill([0, 0, 0], [0, 4, 0], "ladder")
        .fill([0, 0, 1], [0, 4, 20], "stone");
    assert_eq!(rig.run(3.0, "wj").run(1.0, "").position().y, 4.5);
    let rung = MoveEvent::Footstep {
        node: rig.id("ladder"),
    };
    assert!(rig.move_events.contains(&rung));
}
