use super::*;

fn random_point(random: &mut fastrand::Rng, reach: f32) -> Vec3 {
    (Vec3::from([(); 3].map(|()| random.f32())) * 2.0 - 1.0) * reach
}

#[test]
fn every_axis_is_at_full_scale_and_height_cancels_southing() {
    let frame = frame(&world());
    let moved = |by: Vec3| frame.project(frame.centre + by) - PIXELS / 2.0;
    assert_eq!(moved(Vec3::X), Vec2::new(SCALE, 0.0));
    assert_eq!(moved(Vec3::Y), Vec2::new(0.0, -SCALE));
    assert_eq!(moved(Vec3::Z), Vec2::new(0.0, -SCALE));
    assert_eq!(moved(Vec3::new(0.0, 5.0, -5.0)), Vec2::ZERO);
}

#[test]
fn nodes_lie_on_whole_pixels_and_unprojecting_undoes_projecting() {
    let mut random = fastrand::Rng::with_seed(1);
    for _ in 0..500 {
        let pixels = Vec2::new(random.u16(300..2000).into(), random.u16(300..2000).into());
        let (focus, point) = (
            random_point(&mut random, 50.0),
            random_point(&mut random, 50.0),
        );
        let frame = ViewFrame::new(focus, pixels, 24.0);
        assert!(frame.project(focus).abs_diff_eq(pixels / 2.0, 0.501));
        let corner = frame.project(point.round() + 0.5);
        assert!(corner.abs_diff_eq(corner.round(), 0.01));
        assert!((frame.unproject(frame.project(point), point.y)).abs_diff_eq(point, 0.001));
    }
}

#[test]
fn the_region_has_every_block_that_shows() {
    let (mut random, mut world) = (fastrand::Rng::with_seed(2), world());
    for _ in 0..2000 {
        world.body.position = random_point(&mut random, 300.0);
        let (frame, bounds) = (frame(&world), bounds(&world));
        let place = Vec2::new(random.f32(), random.f32()) * PIXELS;
        let height = random.i32(bounds.floor..bounds.ceiling) as f32;
        let block = block_of(node_at(frame.unproject(place, height)));
        assert!(frame.region(bounds).contains(block));
        assert!(!frame.region(bounds).contains(block + IVec3::Z * 8));
    }
}

#[test]
fn zooming_steps_from_any_scale_and_stops_at_the_ends() {
    assert_eq!(
        [16, 40, 128].map(|scale| zoomed(scale, true)),
        [24, 48, 128]
    );
    assert_eq!(
        [16, 40, 128].map(|scale| zoomed(scale, false)),
        [16, 32, 96]
    );
}
