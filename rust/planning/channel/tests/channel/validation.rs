use overseer_channel::{Fault, LayerError, LayerError::*, Rect};
use serde_json::{Value, json};

use crate::rig::*;

/// Offers `bad` in place of a shown layer, and checks that it is counted and changes nothing.
#[track_caller]
fn refusal(bad: Value) -> LayerError {
    let mut rig = Rig::showing(&layer());
    let before = format!("{:?}", rig.view());
    rig.receive(&if bad["rev"] == 0 {
        with(bad, json!({"rev": 1}))
    } else {
        bad
    });
    assert_eq!(format!("{:?}", rig.view()), before);
    assert_eq!(rig.client.stats().layers_rejected, 1);
    match rig.faults().as_slice() {
        [Fault::Layer(error)] => error.clone(),
        other => panic!("{other:?}"),
    }
}

#[track_caller]
fn changed(pointer: &str, value: Value) -> LayerError {
    refusal(set(layer(), pointer, value))
}

fn moved(x0: i32, x1: i32, z0: i32, z1: i32) -> (Value, Rect) {
    let rect = Rect { x0, x1, z0, z1 };
    (with(layer(), json!({"rect": rect})), rect)
}

#[test]
fn the_sequence_must_be_the_latest() {
    assert_eq!(changed("/seq", json!(2)), UnaskedSeq { seq: 2, latest: 1 });
    assert!(matches!(changed("/seq", json!(1.5)), Malformed(_)));
}

#[test]
fn a_late_layer_is_not_a_fault() {
    let mut rig = Rig::open();
    rig.camera(|camera| camera.step_level(-1));
    rig.receive(&layer_at(1, 0, -1));
    rig.receive(&with(layer(), json!({"cells": []})));
    assert!(rig.view().shown().is_none() && rig.view().kept().is_empty());
    assert_eq!(
        (rig.client.stats().layers_late, rig.client.stats().faults),
        (2, 0)
    );
}

#[test]
fn the_rectangle_must_be_inside_the_request_and_the_claim() {
    let (bad, rect) = moved(2, 0, 0, 1);
    assert_eq!(refusal(bad), InvertedRect(rect));
    for (bad, rect) in [moved(30, 32, 0, 1), moved(0, 2, -32, -31)] {
        assert_eq!(refusal(bad), OutsideRequest(rect));
    }
    let (bad, rect) = moved(499, 501, 0, 1);
    assert_eq!(refusal(bad), OutsideClaim { rect, y: 0 });
    assert!(matches!(
        changed("/y", json!(21)),
        OutsideClaim { y: 21, .. }
    ));
    assert!(matches!(changed("/rect/x1", json!(2.5)), Malformed(_)));
    assert!(matches!(changed("/rect/x1", json!(31_001)), Malformed(_)));
}

#[test]
fn the_cell_count_is_limited() {
    assert_eq!(refusal(moved(0, 16, 0, 240).0), TooManyCells(4097, 4096));
    assert_eq!(
        refusal(moved(-31_000, 31_000, -31_000, 31_000).0),
        TooManyCells(62_001 * 62_001, 4096)
    );
}

#[test]
fn the_palette_is_limited_and_complete() {
    let entry = json!({"name": "a", "texture": ""});
    Rig::showing(&set(layer(), "/palette", json!(vec![&entry; 8192])));
    assert_eq!(
        changed("/palette", json!(vec![&entry; 8193])),
        PaletteTooLong(8193)
    );
    Rig::showing(&set(layer(), "/palette/1/texture", json!("é".repeat(4096))));
    assert_eq!(
        changed("/palette/1/texture", json!("x".repeat(4097))),
        PaletteEntry(1)
    );
    assert_eq!(changed("/palette/1", json!({"name": "a"})), PaletteEntry(1));
    assert_eq!(
        changed("/palette/0", json!({"texture": ""})),
        PaletteEntry(0)
    );
    assert_eq!(changed("/palette/1/param2", json!(256)), PaletteEntry(1));
}

#[test]
fn every_list_has_one_entry_for_each_cell() {
    for pointer in [
        "/cells",
        "/floors",
        "/dates",
        "/states",
        "/below/1/cells",
        "/below/2/states",
        "/below/1/walls",
    ] {
        let list = pointer.rsplit('/').next().unwrap();
        for found in [5, 7] {
            let error = changed(pointer, json!(vec![0; found]));
            assert_eq!(
                error,
                Length {
                    list,
                    found,
                    expected: 6
                }
            );
        }
    }
    for field in ["rect", "cells", "floors", "dates"] {
        assert!(matches!(refusal(without(layer(), &[field])), Malformed(_)));
    }
}

#[test]
fn codes_are_whole_and_in_the_palette() {
    for code in [json!(4), json!(-1), json!(1.5), json!(65_538), json!(1e300)] {
        assert_eq!(
            changed("/cells/1", code.clone()),
            Code { depth: 0, index: 1 }
        );
        assert_eq!(
            changed("/below/2/cells/1", code),
            Code { depth: 3, index: 1 }
        );
    }
    assert!(matches!(changed("/cells/1", json!("1")), Malformed(_)));
    assert_eq!(changed("/floors/4", json!(2)), FloorUnderNothing(4));
    let oldest = without(layer(), &["states", "below"]);
    assert_eq!(
        refusal(set(oldest, "/floors/0", json!(4))),
        Code { depth: 1, index: 0 }
    );
}

#[test]
fn states_and_lower_slices_come_together() {
    assert_eq!(refusal(without(layer(), &["states"])), StatesWithoutBelow);
    assert_eq!(refusal(without(layer(), &["below"])), StatesWithoutBelow);
    assert_eq!(changed("/below", json!([])), SliceCount(0));
    assert_eq!(
        changed("/below", json!(vec![&layer()["below"][0]; 9])),
        SliceCount(9)
    );
    assert_eq!(changed("/floors/0", json!(3)), FloorsDiffer);
    for pointer in ["/states", "/below", "/below/1/walls"] {
        assert!(matches!(changed(pointer, json!(null)), Malformed(_)));
    }
}

#[test]
fn states_agree_with_codes() {
    assert_eq!(changed("/states/4", json!(4)), State { depth: 0, index: 4 });
    assert_eq!(
        changed("/below/0/states/0", json!(5)),
        State { depth: 1, index: 0 }
    );
    for state in [0, 3] {
        assert_eq!(
            changed("/states/0", json!(state)),
            StateAgainstCode { depth: 0, index: 0 }
        );
    }
    for state in [1, 2] {
        let error = changed("/below/0/states/2", json!(state));
        assert_eq!(error, StateAgainstCode { depth: 1, index: 2 });
    }
}

#[test]
fn terrain_cannot_resume_under_a_gap() {
    assert_eq!(
        changed("/below/2/states/0", json!(0)),
        UnderGap { depth: 3, index: 0 }
    );
    let resumed = set(
        set(layer(), "/below/2/states/0", json!(2)),
        "/below/2/cells/0",
        json!(2),
    );
    assert_eq!(refusal(resumed), UnderGap { depth: 3, index: 0 });
}

#[test]
fn walls_are_nodes_in_withheld_cells() {
    assert_eq!(
        changed("/below/1/walls/2", json!(1)),
        Wall { depth: 2, index: 2 }
    );
    assert_eq!(
        changed("/below/1/walls/2", json!(4)),
        Wall { depth: 2, index: 2 }
    );
    assert_eq!(
        changed("/below/1/walls/0", json!(2)),
        Wall { depth: 2, index: 0 }
    );
    assert_eq!(
        changed("/below/1/walls/1", json!(2)),
        Wall { depth: 2, index: 1 }
    );
    let on_top = with(layer(), json!({"walls": [0, 0, 0, 0, 2, 0]}));
    assert_eq!(refusal(on_top), Wall { depth: 0, index: 4 });
}

#[test]
fn the_revision_must_rise_within_one_request() {
    assert!(matches!(changed("/rev", json!(-1)), Malformed(_)));
    let mut rig = Rig::showing(&layer_at(1, 5, 0));
    rig.receive(&layer_at(1, 5, 0));
    rig.receive(&json!({"v": 1, "t": "layer", "seq": 1, "rev": 4, "y": 0, "empty": true}));
    assert_eq!(
        rig.faults(),
        [5, 4].map(|rev| Fault::Layer(OldRevision { rev, last: 5 }))
    );

    rig.receive(&layer_at(1, 0, -1));
    assert_eq!(rig.client.stats().layers_prefetched, 1);
    rig.camera(|camera| camera.step_level(-1));
    rig.receive(&layer_at(2, 0, -1));
    assert!(!rig.shown().is_kept());
}

#[test]
fn whole_numbers_may_be_written_as_fractions() {
    fn floats(value: &mut Value) {
        match value {
            Value::Number(number) => *value = json!(number.as_f64()),
            Value::Array(list) => list.iter_mut().for_each(floats),
            Value::Object(map) => map.values_mut().for_each(floats),
            _ => {}
        }
    }
    let mut written = layer();
    floats(&mut written);
    assert!(written.to_string().contains("[3.0,1.0,2.0"));
    assert_eq!(
        Rig::showing(&written).shown(),
        Rig::showing(&layer()).shown()
    );
}

#[test]
fn optional_parts_may_be_null_or_wrong() {
    let loose = json!({"orders": null, "materials": null, "overlays": 7,
        "dates": [null, "x", [], 1.5, -1, {}]});
    let rig = Rig::showing(&with(layer(), loose));
    assert_eq!(
        (rig.shown().inspect(0, 0).day, rig.shown().inspect(0, 1).day),
        (None, Some(1))
    );
}
