use super::*;

#[test]
fn the_first_block_over_the_head_is_the_clip() {
    let mut world = world();
    for (cell, name) in [
        ([0, 2, 0], "grass"),
        ([0, 3, 0], "water"),
        ([1, 2, 0], "stone"),
    ] {
        set(&mut world, cell, name);
    }
    assert_eq!(bounds(&world).top, bounds(&world).ceiling);
    for (height, name) in [(9, "stone"), (5, "leaves"), (2, "slab")] {
        set(&mut world, [0, height, 0], name);
        assert_eq!(bounds(&world).top, height);
    }
    world.body.position.y = 1.5 - world.body.collision_box.max.y + 0.001;
    assert_eq!(bounds(&world).top, 2, "with the head against it");
    world.body.position.y = 2.0;
    assert_eq!(bounds(&world).top, 5, "standing on it");
}

#[test]
fn a_jump_moves_neither_the_bounds_nor_a_low_cut() {
    let (mut world, mut follower) = (world(), CameraFollower::default());
    let before = follower.bounds(&world, true);
    assert_eq!((before.floor, before.top, before.ceiling), (-32, 1, 24));
    (world.body.position.y, world.body.on_ground) = (0.75, false);
    assert_eq!(follower.bounds(&world, true), before);
    (world.body.position.y, world.body.on_ground) = (0.5, true);
    assert_eq!(follower.bounds(&world, true).top, 2);
    world.body.position.y = 19.5;
    let high = follower.bounds(&world, false);
    assert_eq!((high.floor, high.top), (-16, 44));
}

#[test]
fn the_picture_eases_up_a_step_and_ends_on_the_feet() {
    let (mut world, mut follower) = (world(), CameraFollower::default());
    follower.focus(&world, 0.02);
    world.body.position += Vec3::ONE;
    let first = follower.focus(&world, 0.02);
    assert!(first.x == 1.0 && -0.5 < first.y && first.y < 0.0, "{first}");
    assert_eq!(follower.focus(&world, 1.0), world.body.position);
    world.body.position.y = 100.0;
    assert_eq!(follower.focus(&world, 0.02).y, 98.5);
}

#[test]
fn a_body_at_no_real_place_still_has_a_picture() {
    let mut world = world();
    for wild in [f32::NAN, f32::INFINITY, -3e38] {
        world.body.position = Vec3::splat(wild);
        assert!(CameraFollower::default().focus(&world, 0.02).is_finite());
        assert!(bounds(&world).floor < bounds(&world).top);
    }
}
