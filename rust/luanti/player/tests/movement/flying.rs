use super::*;

/// Every mode is on but pitch move.
fn with(privileges: &[&str]) -> Rig {
    let mut rig = Rig::new();
    rig.world.privileges = privileges.iter().map(ToString::to_string).collect();
    rig.world.body.modes = Modes {
        fly: true,
        fast: true,
        noclip: true,
        pitch_move: false,
    };
    rig
}

#[test]
fn modes_do_nothing_without_their_privileges() {
    assert_near(with(&[]).pace("we"), [0.0, 0.0, 4.0], 0.001);
    assert!(with(&["fast", "noclip"]).peak(2.0, "j") < 1.1);
    assert_eq!(with(&["noclip"]).run(1.0, "n").position().y, -0.5);
}

#[test]
fn fast_needs_aux1_on_foot_and_not_in_flight() {
    let speed = |privileges, keys| with(privileges).run(0.5, keys).world.body.velocity;
    assert_near(speed(&["fast"], "w"), [0.0, 0.0, 4.0], 0.001);
    assert_near(speed(&["fast"], "we"), [0.0, 0.0, 20.0], 0.001);
    assert_near(speed(&["fast", "fly"], "wj"), [0.0, 20.0, 20.0], 0.001);
}

#[test]
fn a_flyer_hovers_and_lands_unhurt_and_unheard() {
    let mut rig = with(&["fly", "fast"]);
    assert_eq!(rig.lift(25.0).pace(""), Vec3::ZERO);
    assert_eq!(rig.run(2.0, "n").run(0.5, "wn").position().y, -0.5);
    assert_eq!(rig.move_events, []);
}

#[test]
fn losing_the_privilege_ends_the_flight() {
    let mut rig = with(&["fly"]);
    assert_near(rig.pace("j"), [0.0, 4.0, 0.0], 0.001);
    rig.world.apply(Update::Privileges(Vec::new()));
    assert_eq!(rig.run(2.0, "").position().y, -0.5);
}

#[test]
fn noclip_passes_through_rock_and_unloaded_map_and_is_not_pushed() {
    let mut rig = with(&["fly", "fast", "noclip"]);
    rig.push([9.0, 0.0, 0.0]).run(3.0, "n");
    assert!(rig.position().y < -50.0 && rig.position().x == 0.0);
}

#[test]
fn pitch_move_follows_the_eyes_in_flight_and_in_water_only() {
    let aimed = |privileges| {
        let mut rig = with(privileges);
        (rig.world.body.pitch, rig.world.body.modes.pitch_move) = (-30.0, true);
        rig
    };
    assert_near(aimed(&["fly"]).pace("w"), [0.0, 2.0, 3.464], 0.001);
    assert_near(aimed(&[]).pace("w"), [0.0, 0.0, 4.0], 0.001);
    let mut rig = aimed(&[]);
    rig.fill([0, 0, 0], [0, 9, 9], "water");
    assert_near(rig.pace("w"), [0.0, 1.375, 2.382], 0.001);
}
