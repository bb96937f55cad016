//! The overlay lists of a layer, and what they say about a cell.

use overseer_channel::{LevelCell, Overlays, Pos, Toggles};
use serde_json::{Value, json};

use crate::rig::{Rig, large_layer, layer, with};

fn showing(layer: Value, overlays: Value) -> Rig {
    Rig::showing(&with(layer, json!({"overlays": overlays})))
}

fn lengths(lists: &Overlays) -> [usize; 11] {
    [
        lists.rooms.len(),
        lists.miasma.len(),
        lists.workers.len(),
        lists.forbidden.len(),
        lists.protected.len(),
        lists.refuse.len(),
        lists.locks.len(),
        lists.links.len(),
        lists.stations.len(),
        lists.watch.len(),
        lists.traffic.len(),
    ]
}

/// Every list of objects set to the same value.
fn every_list(value: &Value) -> Value {
    let names = "rooms miasma workers zones areas refuse locks links stations watch";
    names.split(' ').map(|name| (name, value.clone())).collect()
}

/// Well formed in any list of objects.
fn entry() -> Value {
    json!({"rect": {"x0": 0, "x1": 1, "z0": 0, "z1": 1}, "x": 1.0, "y": 0, "z": 0, "scent": 2.5, "lever": 1})
}

#[test]
fn lists_are_capped() {
    let lists = every_list(&json!(vec![entry(); 300]));
    let rig = showing(layer(), with(lists, json!({"traffic": vec![1; 3 * 5000]})));
    let lengths = lengths(rig.shown().overlays());
    assert_eq!((&lengths[..10], lengths[10]), (&[256; 10][..], 4096));
}

#[test]
fn what_is_no_list_reads_as_none() {
    for value in [json!(null), json!(7), json!("rooms"), json!({"x": 1})] {
        let lists = with(every_list(&value), json!({"traffic": value}));
        for overlays in [lists, value] {
            assert_eq!(
                showing(layer(), overlays).shown().overlays(),
                &Overlays::default()
            );
        }
    }
}

#[test]
fn malformed_entries_are_skipped() {
    let inside_out = json!({"rect": {"x0": 1, "x1": 0, "z0": 0, "z1": 0}, "x": 0.5, "z": 0});
    let far = json!({"rect": {"x0": 0, "x1": 1e9, "z0": 0, "z1": 0}, "x": 1e9, "z": 0});
    let list = json!([null, 3, [1, 0], inside_out, far, entry()]);
    let traffic = json!([
        0, 0, "many", 0.5, 0, 9, 0, 0, -1, null, 0, 9, 1, 0, 25, 2, 0
    ]);
    let rig = showing(
        layer(),
        with(every_list(&list), json!({"traffic": traffic})),
    );
    // A worker needs no field, so any object is one.
    assert_eq!(
        lengths(rig.shown().overlays()),
        [1, 1, 3, 1, 1, 1, 1, 1, 1, 1, 1]
    );
    assert_eq!(rig.shown().notes(1, 0).traffic.unwrap().tenths, 25);
    let scents = [json!(0), json!(-3), json!("far")].map(|s| with(entry(), json!({"scent": s})));
    assert_eq!(
        showing(layer(), json!({"miasma": scents}))
            .shown()
            .overlays()
            .miasma,
        []
    );
}

#[test]
fn a_room_has_a_tier_only_once_surveyed() {
    let rooms = [
        json!({"tier": 2, "valid": false}),
        json!({"surveyed": true, "tier": 2, "points": 14.5, "day": 3}),
        json!({"surveyed": true, "tier": 9, "tier_name": "royal", "valid": false}),
        json!({"surveyed": true, "tier": "high", "points": null}),
    ];
    let rig = showing(
        layer(),
        json!({"rooms": rooms.map(|room| with(entry(), room))}),
    );
    let read: Vec<_> = (rig.shown().overlays().rooms.iter())
        .map(|room| (room.tier(), room.tier_name(), room.is_valid(), room.points))
        .collect();
    let expected = [
        (None, "", true, None),
        (Some(2), "decorated", true, Some(14)),
        (Some(3), "royal", false, None),
        (Some(0), "bare", true, None),
    ];
    assert_eq!(read, expected);
}

#[test]
fn the_strongest_source_is_named_and_spheres_are_cut_at_the_level() {
    let miasma = json!([
        {"x": 0, "y": 3, "z": 0, "scent": 5, "kind": "carcass"},
        {"x": 4, "y": 0, "z": 0, "scent": 1.5, "kind": "rotting"},
        {"x": 9, "y": -6, "z": 0, "scent": 6, "kind": "gore"}]);
    let rig = showing(large_layer(), json!({"miasma": miasma}));
    let at = |x| {
        rig.shown()
            .notes(x, 0)
            .miasma
            .map(|(source, band)| (source.kind.as_str(), band))
    };
    let (carcass, rotting) = (
        |band| Some(("carcass", band)),
        |band| Some(("rotting", band)),
    );
    assert_eq!(
        [-4, -3, -2, -1, 0, 3, 4, 6, 9].map(at),
        [
            None,
            carcass(1),
            carcass(2),
            carcass(3),
            carcass(3),
            rotting(1),
            rotting(3),
            None,
            None
        ]
    );
    assert_eq!(rig.shown().overlays().miasma[0].pos(), Pos::new(0, 3, 0));
}

#[test]
fn an_unknown_cell_is_noted_only_as_part_of_a_room() {
    let here = with(entry(), json!({"x": 1, "z": 1, "here": true}));
    let rig = showing(
        layer(),
        with(every_list(&json!([here])), json!({"traffic": [1, 1, 9]})),
    );
    let mut notes = rig.shown().notes(1, 1);
    assert!(notes.room.take().is_some());
    assert_eq!(notes, Default::default());
    let known = rig.shown().notes(0, 1);
    assert!(known.is_forbidden && known.is_protected && known.is_refuse && known.is_held);
}

#[test]
fn a_trail_keeps_its_newest_steps_and_a_kept_level_shows_nobody() {
    let trail: Vec<_> = (0..40).flat_map(|x| [x, 7]).collect();
    let workers = json!([{"here": true, "x": 1, "z": 0, "trail": trail}, {"x": 1, "z": 0}]);
    let rig = showing(layer(), json!({"workers": workers}));
    let steps = &rig.shown().overlays().workers[0].trail;
    assert_eq!((steps.len(), steps[0]), (32, LevelCell { x: 8, z: 7 }));
    assert_eq!(rig.shown().notes(1, 0).workers.len(), 1);
    assert!(rig.shown().demoted().notes(1, 0).workers.is_empty());
}

#[test]
fn toggles_start_off_and_a_rooms_tool_turns_rooms_on() {
    let mut rig = Rig::open();
    let all = [Toggles::ROOMS, Toggles::MIASMA, Toggles::TRAFFIC];
    let on = |rig: &mut Rig| all.map(|toggle| u8::from(rig.editor().toggles().is_on(toggle)));
    rig.editor().select_tool("dig").unwrap();
    assert_eq!(on(&mut rig), [0, 0, 0]);
    rig.editor().select_tool("room:bedroom").unwrap();
    for expected in [[1, 0, 0], [0, 1, 0], [0, 0, 1], [0, 0, 0], [1, 0, 0]] {
        assert_eq!(on(&mut rig), expected);
        let ids = rig.view().overlay_ids();
        rig.editor().toggles_mut().step(&ids);
    }
}
