use super::*;

fn on_a_pillar() -> Rig {
    let mut rig = Rig::new();
    rig.fill([0, 0, 0], [0, 2, 1], "stone")
        .lift(3.0)
        .run(0.1, "");
    rig
}

#[test]
fn a_sneaker_leans_over_every_edge_and_falls_from_none() {
    let mut rig = on_a_pillar();
    assert_near(rig.run(3.0, "wn").position(), [0.0, 2.5, 1.794], 0.001);
    assert_near(rig.run(4.0, "sdn").position(), [0.794, 2.5, -0.794], 0.001);
    assert_about(rig.peak(0.5, "nj"), 4.077, 0.002);
    assert_eq!(rig.run(1.0, "").run(2.0, "s").position().y, -0.5);
}

#[test]
fn the_sneak_override_takes_the_grip_and_leaves_the_pace() {
    let mut rig = on_a_pillar();
    rig.physics(|physics| physics.sneak = false).run(3.0, "wn");
    assert_eq!(rig.position().y, -0.5);
    assert_about(rig.pace("wn").z, 1.35, 0.001);
}

#[test]
fn a_sneaker_goes_down_to_a_slab_and_falls_when_the_node_is_dug() {
    let mut rig = on_a_pillar();
    rig.fill([0, 2, 2], [0, 2, 2], "slab").run(4.0, "wn");
    assert_near(rig.position(), [0.0, 2.0, 2.794], 0.001);
    rig.fill([0, 2, 2], [0, 2, 2], "air").run(1.0, "n");
    assert_eq!(rig.position().y, -0.5);
}

#[test]
fn a_sneaking_jump_catches_a_ledge_that_a_plain_one_misses() {
    let height = |pressed| {
        let mut rig = Rig::new();
        rig.fill([0, 0, 1], [0, 0, 9], "stone")
            .fill([0, 1, 1], [0, 1, 9], "slab");
        rig.run(2.0, pressed).run(1.0, "").position().y
    };
    assert_eq!((height("wj"), height("wjn")), (-0.5, 1.0));
}

#[test]
fn catching_a_ledge_hurts_like_landing_except_in_the_old_movement() {
    let damage = |new_move| {
        let mut rig = on_a_pillar();
        rig.physics(|physics| physics.new_move = new_move);
        rig.lift(23.0).world.body.position.x = 0.82;
        assert_eq!(rig.run(3.0, "n").position().y, 2.5);
        rig.damage()
    };
    assert_eq!((damage(true), damage(false)), (14, 0));
}

#[test]
fn the_sneak_glitch_climbs_a_wall_with_gaps() {
    let height = |sneak_glitch| {
        let mut rig = Rig::new();
        for y in (1..20).step_by(2) {
            rig.fill([0, y, 1], [0, y, 1], "stone");
        }
        rig.physics(|physics| physics.sneak_glitch = sneak_glitch)
            .run(1.0, "w")
            .peak(4.0, "nj")
    };
    assert!(
        height(false) < 1.1 && height(true) > 6.0,
        "{}",
        height(true)
    );
}
