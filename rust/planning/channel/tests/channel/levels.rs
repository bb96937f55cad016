use overseer_channel::{Event, Observation, Pos, Sight};
use serde_json::json;

use crate::rig::*;

fn kept(rig: &Rig) -> Vec<i32> {
    let mut levels: Vec<_> = rig.view().kept().iter().map(Observation::level).collect();
    levels.sort();
    levels
}

#[test]
fn a_kept_level_shows_at_once_as_remembered() {
    let mut rig = Rig::showing(&layer());
    rig.receive(&layer_at(1, 0, -1));
    assert_eq!(rig.shown().level(), 0);

    let pit = Pos::new(1, -1, 0);
    let facts = |rig: &Rig| {
        let actor = rig.shown().shows_actor([1.0, -1.0, 0.0], 0.0, |_| false);
        (
            rig.shown().sight(pit),
            rig.shown().column(1, 0).remembered,
            actor,
        )
    };
    rig.camera(|camera| camera.step_level(-1));
    assert_eq!(facts(&rig), (Sight::Remembered, true, false));
    assert_eq!(rig.shown().sight(Pos::new(1, -1, 1)), Sight::Unexplored);
    assert!(!rig.shown().column(1, 1).remembered);
    rig.receive(&layer_at(2, 0, -1));
    assert_eq!(facts(&rig), (Sight::Visible, false, true));

    rig.camera(|camera| camera.step_level(1));
    assert!(rig.shown().is_kept());
    rig.camera(|camera| camera.step_level(1));
    assert!(rig.view().shown().is_none());
    assert_eq!(kept(&rig), [-1, 0]);
}

#[test]
fn the_level_just_left_is_not_shown_before_the_next_tick() {
    let mut rig = Rig::showing(&layer());
    rig.client
        .view_mut()
        .unwrap()
        .move_camera(|camera| camera.step_level(-1));
    rig.receive(&layer_at(1, 1, 0));
    assert!(rig.view().shown().is_none());
}

#[test]
fn the_farthest_of_nine_levels_is_evicted() {
    let mut rig = Rig::showing(&layer());
    for y in [-9, 1, -1, 2, -2, 3, -3, 4, 12] {
        rig.receive(&layer_at(1, 0, y));
    }
    assert_eq!(kept(&rig), [-3, -2, -1, 0, 1, 2, 3, 4]);
}

#[test]
fn an_empty_layer_drops_everything_only_when_shown() {
    let empty = |y| json!({"v": 1, "t": "layer", "seq": 1, "rev": 1, "y": y, "empty": true});
    let mut rig = Rig::showing(&layer());
    rig.receive(&layer_at(1, 0, 1));
    rig.receive(&layer_at(1, 0, -1));
    rig.receive(&empty(1));
    assert_eq!(kept(&rig), [-1, 0]);
    rig.receive(&with(empty(0), json!({"cells": "unread"})));
    assert_eq!((kept(&rig), rig.view().shown()), (vec![], None));
}

#[test]
fn terrain_goes_stale_after_six_seconds_and_can_return() {
    let mut rig = Rig::showing(&layer());
    rig.wait(4000);
    rig.receive(&layer_at(1, 1, 0));
    rig.events();
    rig.wait(5999);
    rig.receive(&layer_at(1, 0, -1));
    assert_eq!(kept(&rig), [-1, 0]);
    rig.wait(1);
    assert_eq!((kept(&rig), rig.view().shown()), (vec![], None));
    assert_eq!(
        (rig.sent_of("view"), rig.events()),
        (vec![], vec![Event::Stale])
    );
    rig.receive(&layer_at(1, 2, 0));
    assert_eq!(rig.shown().level(), 0);
}

#[test]
fn stepping_between_kept_levels_does_not_delay_staleness() {
    let mut rig = Rig::showing(&layer());
    rig.receive(&layer_at(1, 0, -1));
    rig.wait(5000);
    rig.camera(|camera| camera.step_level(-1));
    rig.wait(1000);
    assert!(rig.view().shown().is_none());
}

#[test]
fn only_a_real_change_replaces_the_shown_layer() {
    let mut rig = Rig::showing(&layer());
    let first = rig.shown().clone();
    rig.receive(&layer_at(1, 1, 0));
    rig.receive(&layer_at(1, 0, 1));
    assert!(std::ptr::eq(rig.shown().slices(), first.slices()));
    rig.receive(&set(layer_at(1, 2, 0), "/cells/0", json!(1)));
    assert_ne!(rig.shown(), &first);
}
