use overseer_channel::{Event, ListId, OverlayKind, Pos};
use serde_json::{Value, json};

use crate::rig::*;

fn offering(capabilities: Value) -> Rig {
    Rig::open_with(&with(hello(), json!({ "capabilities": capabilities })))
}

#[test]
fn a_mods_overlay_is_listed_after_the_built_in_ones() {
    let rig = offering(json!({"overlays": [
        {"id": "damp", "title": "Damp", "kind": "heat", "colour": "#0080ff"},
        {"id": "nests", "title": "Nests", "kind": "hologram"},
        {"title": "No id"},
        {"id": "x".repeat(65), "title": "Too long"},
    ]}));
    assert_eq!(
        rig.view().overlay_ids(),
        ["rooms", "miasma", "traffic", "damp", "nests"]
    );
    let styles = rig.view().fortress().info().overlays.iter();
    let styles: Vec<_> = styles
        .map(|overlay| (overlay.kind, overlay.colour))
        .collect();
    assert_eq!(
        styles,
        [
            (OverlayKind::Heat, Some([0, 128, 255])),
            (OverlayKind::Area, None)
        ]
    );
}

#[test]
fn a_table_is_asked_for_only_while_it_is_offered_and_watched() {
    let mut rig =
        offering(json!({"tables": [{"id": "ponds", "title": "Ponds", "columns": ["Name"]}]}));
    rig.wait(2500);
    assert_eq!(rig.sent_of("table"), [] as [Value; 0]);
    (rig.fortress()).watch(&[ListId::Table("ponds".into()), ListId::Table("other".into())]);
    assert_eq!(
        rig.sent_of("table"),
        [json!({"v": 1, "t": "table", "id": "ponds"})]
    );
    rig.wait(1999);
    assert_eq!(rig.sent_of("table").len(), 0);
    rig.wait(1);
    assert_eq!(rig.sent_of("table").len(), 1);
}

#[test]
fn a_tables_rows_are_bounded_and_only_a_change_is_announced() {
    let mut rig =
        offering(json!({"tables": [{"id": "ponds", "title": "Ponds", "columns": ["Name"]}]}));
    let mut rows = vec![
        json!({"cells": ["North", 7], "pos": {"x": 1, "y": 2, "z": 3}}),
        json!(5),
    ];
    rows.resize(300, json!({ "cells": vec!["wide"; 20] }));
    for id in ["ponds", "ponds", "other"] {
        rig.receive(&json!({"v": 1, "t": "table", "id": id, "rows": rows}));
    }
    assert_eq!(
        rig.events(),
        [Event::ListChanged(ListId::Table("ponds".into()))]
    );
    assert!(rig.fortress().table_rows("other").is_empty());
    let rows = rig.fortress().table_rows("ponds");
    assert_eq!((rows.len(), rows[1].cells.len()), (255, 8));
    assert_eq!(
        (&rows[0].cells, rows[0].pos),
        (
            &vec!["North".into(), String::new()],
            Some(Pos::new(1, 2, 3))
        )
    );
}
