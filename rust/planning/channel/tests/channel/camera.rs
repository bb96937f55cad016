use overseer_channel::{Pos, Rect};
use serde_json::json;

use crate::rig::*;

#[test]
fn the_camera_keeps_to_its_limits() {
    let mut rig = Rig::open();
    rig.camera(|camera| {
        camera.zoom(1.0);
        assert_eq!(camera.height(), 24.0 * 0.85);
        camera.zoom(50.0);
        assert_eq!(camera.height(), 8.0);
        camera.zoom(-50.0);
        camera.pan(9000.0, f32::NEG_INFINITY);
        camera.step_level(i32::MIN);
        camera.pan(f32::NAN, 1.0);
        camera.zoom(f32::NAN);
        camera.set_aspect(0.0);
        assert_eq!((camera.centre(), camera.level()), ((500.0, -500.0), -20));
        assert_eq!(camera.window(), (48.0 * (16.0 / 9.0), 48.0));
    });
    assert_eq!(
        rig.view().requested(),
        Some(Rect {
            x0: 438,
            x1: 500,
            z0: -500,
            z1: -438
        })
    );
    rig.camera(|camera| camera.recentre());
    assert_eq!(
        (rig.view().camera().centre(), rig.view().camera().level()),
        ((0.2, 0.1), 0)
    );
}

#[test]
fn another_cameras_span_stands_for_the_window() {
    let mut rig = Rig::showing(&layer());
    rig.wait(1000);
    rig.camera(|camera| camera.set_span(Some(10.0)));
    rig.camera(|camera| camera.pan(25.0, 25.0));
    assert!(rig.sent_of("view").is_empty());
    rig.camera(|camera| camera.set_span(Some(20.0)));
    assert_eq!(rig.sent_of("view").len(), 1);
    rig.camera(|camera| camera.set_span(Some(f32::NAN)));
    assert_eq!(rig.view().camera().span(), 24.0);
}

#[test]
fn the_rectangle_stays_until_the_window_leaves_it() {
    let mut rig = Rig::showing(&layer());
    rig.wait(1000);
    rig.camera(|camera| camera.pan(9.0, -19.0));
    assert!(rig.sent_of("view").is_empty() && rig.view().shown().is_some());
    rig.camera(|camera| camera.pan(1.0, 0.0));
    assert_eq!(
        rig.sent_of("view")[0]["rect"],
        json!({"x0": -21, "x1": 41, "z0": -50, "z1": 12})
    );
    assert!(rig.view().shown().is_none() && rig.view().kept().is_empty());
}

#[test]
fn a_small_claim_needs_only_one_rectangle() {
    let claim = json!({"min": {"x": 0, "y": -8, "z": 0}, "max": {"x": 62, "y": 0, "z": 1}});
    let mut rig = Rig::open_with(&with(hello(), json!({"claim": claim})));
    rig.wait(1000);
    rig.camera(|camera| camera.pan(62.0, 1.0));
    assert!(rig.sent_of("view").is_empty());
    assert_eq!(
        rig.view().requested(),
        Some(Rect {
            x0: 0,
            x1: 62,
            z0: 0,
            z1: 1
        })
    );
}

#[test]
fn no_zoom_or_window_shape_makes_the_rectangle_thrash() {
    for (aspect, most) in [(0.5, 20), (16.0 / 9.0, 20), (8.0, 7)] {
        for height in 8..=48 {
            let mut rig = Rig::open();
            rig.camera(|camera| camera.set_aspect(aspect));
            rig.camera(|camera| camera.set_height(height as f32));
            let mut views = 0;
            for _ in 0..100 {
                rig.receive(&json!({"v": 1, "t": "pong"}));
                rig.wait(250);
                rig.camera(|camera| camera.pan(1.0, 0.0));
                views += rig.sent_of("view").len();
            }
            assert!(
                (3..=most).contains(&views),
                "{views} views at {height} by {aspect}"
            );
        }
    }
}

#[test]
fn pans_are_rate_limited_but_steps_and_jumps_are_not() {
    let mut rig = Rig::open();
    rig.camera(|camera| camera.pan(100.0, 0.0));
    rig.wait(199);
    assert!(rig.sent_of("view").is_empty());
    rig.wait(1);
    assert_eq!(rig.sent_of("view")[0]["seq"], 2);

    rig.camera(|camera| camera.step_level(-1));
    rig.camera(|camera| camera.jump_to(Pos::new(-200, -1, 0)));
    let views = rig.sent_of("view");
    assert_eq!(
        (&views[0]["y"], &views[0]["rect"]["x0"]),
        (&json!(-1), &json!(69))
    );
    assert_eq!(
        (&views[1]["seq"], &views[1]["rect"]["x0"]),
        (&json!(4), &json!(-231))
    );
}

#[test]
fn the_camera_follows_a_claim_that_grows_and_not_one_that_shrinks() {
    let mut rig = Rig::open();
    for (bottom, lowest) in [(-36, -36), (0, -36)] {
        rig.receive(&json!({"v": 1, "t": "pong", "capabilities": {"bottom": bottom}}));
        rig.camera(|camera| camera.step_level(-100));
        assert_eq!(rig.view().camera().level(), lowest);
    }
}
