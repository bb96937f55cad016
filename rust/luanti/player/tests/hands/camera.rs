use glam::Vec2;

use super::*;

const LENS: CameraSettings = CameraSettings {
    field_of_view: 72.0,
    aspect: 1.6,
    stride: None,
};

#[test]
fn an_outside_camera_stops_short_of_a_wall() {
    let (mut scene, mut camera) = (Scene::holding(""), Camera::default());
    assert_eq!(camera.step(&scene.world, LENS, FRAME).position, Vec3::ZERO);
    camera.next_mode(&scene.world);
    let behind = camera.step(&scene.world, LENS, FRAME);
    assert_eq!(
        (behind.position, behind.aim),
        (Vec3::Z * -2.75, Some(scene.ray))
    );
    scene.set([0, 0, -2], "stone");
    assert_eq!(
        camera.step(&scene.world, LENS, FRAME).position,
        Vec3::Z * -1.25
    );
    camera.next_mode(&scene.world);
    let before = camera.step(&scene.world, LENS, FRAME);
    assert_eq!((before.position, before.aim), (Vec3::Z * 2.75, None));
    assert!((before.rotation * Vec3::Z).abs_diff_eq(Vec3::NEG_Z, 1e-5));
}

#[test]
fn the_server_may_fix_the_mode() {
    let (mut world, mut camera) = (Scene::holding("").world, Camera::default());
    world.viewpoint.camera = CameraMode::Third;
    assert!(!camera.next_mode(&world));
    assert_eq!(camera.mode(&world), CameraMode::Third);
    world.viewpoint.camera = CameraMode::Any;
    assert_eq!(camera.mode(&world), CameraMode::First);
}

#[test]
fn the_servers_field_of_view_comes_gradually_and_beats_zooming() {
    let (mut world, mut camera) = (Scene::holding("").world, Camera::default());
    world.body.controls.zoom = true;
    assert_eq!(camera.step(&world, LENS, FRAME).field_of_view, 15.0);
    world.viewpoint.field_of_view = FieldOfView {
        value: 1.25,
        is_factor: true,
        seconds: 1.0,
    };
    assert_eq!(camera.step(&world, LENS, 0.5).field_of_view, 52.5);
    assert_eq!(camera.step(&world, LENS, 0.6).field_of_view, 90.0);
}

#[test]
fn the_eye_follows_a_step_smoothly() {
    let (mut world, mut camera) = (Scene::holding("").world, Camera::default());
    world.body.on_ground = true;
    camera.step(&world, LENS, FRAME);
    world.body.position.y += 0.5;
    assert!((0.1..0.3).contains(&camera.step(&world, LENS, FRAME).position.y));
    assert!((camera.step(&world, LENS, 0.5).position.y - 0.5).abs() < 0.001);
}

#[test]
fn the_own_model_walks_at_once_unless_the_server_plays_something_else() {
    let mut world = Scene::holding("").world;
    world.viewpoint.animations.frames =
        [10.0, 20.0, 30.0, 40.0].map(|start| Vec2::new(start, start + 5.0));
    let start_after = |world: &mut World| {
        animate_own_model(world);
        world.player().unwrap().tracks[0].animation.start
    };
    assert_eq!(start_after(&mut world), 10.0);
    world.body.controls = Controls {
        walk: Vec2::Y,
        dig: true,
        ..Controls::default()
    };
    assert_eq!(start_after(&mut world), 40.0);
    let sitting = Animation {
        start: 81.0,
        end: 160.0,
        ..Animation::default()
    };
    world.apply(Update::Object(
        PLAYER,
        ObjectMessage::Animation(TrackId::FIRST, sitting),
    ));
    assert_eq!(start_after(&mut world), 81.0);
}
