use super::*;

fn armoured(group: &str, rating: i16) -> Rig {
    let mut rig = Rig::new();
    rig.tell(ObjectMessage::ArmorGroups([(group.into(), rating)].into()));
    rig
}

fn on(floor: &str) -> Rig {
    let mut rig = Rig::new();
    rig.fill([0, -1, 0], [0, -1, 0], floor);
    rig
}

#[test]
fn falls_at_twice_the_gravity_setting_and_lands() {
    let mut rig = Rig::new();
    rig.lift(10.0).run(0.5, "");
    assert_about(rig.world.body.velocity.y, -9.81, 0.45);
    rig.run(2.0, "");
    assert_eq!(rig.position(), Vec3::Y * -0.5);
    assert!(rig.world.body.on_ground);
}

#[test]
fn a_fall_costs_a_point_for_each_node_a_second_beyond_fourteen() {
    let damage = |mut rig: Rig, height| rig.lift(height).run(3.0, "").damage();
    // From 20 nodes it lands at 28 a second.
    for (height, expected) in [(5.0, 0), (6.0, 1), (10.0, 6), (20.0, 14)] {
        assert_eq!(damage(Rig::new(), height), expected, "from {height}");
    }
    assert_eq!(damage(on("hay"), 20.0), 6);
    assert_eq!(damage(armoured("fall_damage_add_percent", 50), 20.0), 28);
    assert_eq!(damage(armoured("fall_damage_add_percent", -100), 20.0), 0);
    assert_eq!(damage(armoured("immortal", 1), 20.0), 0);
}

#[test]
fn deep_water_and_unloaded_map_break_a_fall_and_an_object_does_not() {
    let mut rig = Rig::new();
    rig.fill([0, -6, 0], [0, -1, 0], "water");
    assert_eq!(rig.lift(20.0).run(4.0, "").damage(), 0);
    let mut rig = Rig::new();
    rig.fill([0, -1, 0], [0, -1, 0], "ignore");
    assert_eq!(rig.lift(20.0).run(3.0, "").damage(), 0);
    assert_eq!(rig.position().y, -0.5);
    let mut rig = Rig::new();
    rig.add_crate(2, [0.0, -0.5, 0.0], true);
    assert_eq!(rig.lift(21.0).run(3.0, "").damage(), 14);
}

#[test]
fn a_bounce_keeps_its_share_of_the_speed_and_the_player_can_change_it() {
    let bounce = |floor, pressed| {
        on(floor)
            .lift(10.0)
            .run(0.1, "")
            .run(1.1, pressed)
            .peak(1.0, "")
    };
    let plain = bounce("spring", "");
    assert_about(plain, 4.9, 0.01);
    assert_about(bounce("spring", "n"), plain * 4.0 / 9.0, 0.02);
    assert_about(bounce("spring", "j"), 5.58, 0.02);
    assert_about(bounce("jelly", "j"), plain, 0.01);
    let mut rig = on("spring");
    assert_eq!(rig.lift(3.0).run(5.0, "").peak(1.0, ""), 0.0);
}

#[test]
fn knockback_throws_it_in_an_arc() {
    let mut rig = Rig::new();
    let peak = rig.push([0.0, 8.0, 16.0]).peak(2.0, "");
    assert_about(peak, 64.0 / (4.0 * 9.81), 0.002);
    assert_about(rig.position().z, 256.0 / 40.0, 0.1);
}
