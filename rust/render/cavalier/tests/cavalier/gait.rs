use glam::Quat;

use super::*;

#[test]
fn the_body_walks_along_the_screen_whichever_way_it_faces() {
    let mut world = world();
    for (walk, dig, yaw) in [
        (Vec2::X, false, 270.0),
        (Vec2::NEG_Y, false, 180.0),
        (Vec2::Y, true, 90.0),
    ] {
        for _ in 0..20 {
            let pressed = Controls {
                walk,
                dig,
                ..Controls::default()
            };
            let own = steer(&mut world, pressed, Vec3::new(-2.0, -0.875, 0.0), 0.02).walk;
            let way =
                Quat::from_rotation_y(-world.body.yaw.to_radians()) * Vec3::new(own.x, 0.0, own.y);
            assert!(
                way.abs_diff_eq(Vec3::new(walk.x, 0.0, walk.y), 1e-4),
                "{way}"
            );
        }
        assert!((world.body.yaw - yaw).abs() < 0.01, "{}", world.body.yaw);
    }
    assert!((world.body.pitch - 45.0).abs() < 0.01);
}

#[test]
fn both_halves_of_the_map_are_asked_for_in_turn() {
    assert_eq!(
        [0.1, 0.9, 1.7, 2.5].map(looks_back),
        [false, true, false, true]
    );
}
