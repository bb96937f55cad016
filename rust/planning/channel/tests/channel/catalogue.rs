use base64::Engine;
use base64::engine::general_purpose::STANDARD;
use overseer_blueprint::{AnyGame, Import, Work, schematic};
use overseer_channel::{Blocked, Fault};
use serde_json::{Value, json};

use crate::rig::*;

fn catalogue(entries: &Value) -> Value {
    let packed = zstd::bulk::compress(entries.to_string().as_bytes(), 3).unwrap();
    json!({"v": 1, "t": "catalogue", "data": STANDARD.encode(packed)})
}

fn row_of(nodes: &[&str]) -> Vec<u8> {
    let cells = (0..).zip(nodes).map(|(x, node)| ([x, 0, 0], *node, 0));
    let import = Import::of_nodes([nodes.len() as i32, 1, 1], cells, &AnyGame).unwrap();
    schematic::write(&import.blueprint, &AnyGame).unwrap()
}

fn asking() -> Rig {
    let mut rig = Rig::default();
    rig.client.ask_for_catalogue();
    rig.grant(CHANNEL);
    assert_eq!(rig.sent_of("ready")[0]["catalogue"], true);
    rig
}

#[test]
fn the_server_alone_says_what_a_schematics_nodes_are() {
    let mut rig = asking();
    rig.receive(&catalogue(
        &json!([{"node": "m:chestnut", "kind": "block", "item": "m:chestnut"}]),
    ));
    rig.receive(&catalogue(
        &json!([{"node": "m:gate_b", "kind": "door", "item": "m:gate"}]),
    ));
    rig.receive(&hello());
    let file = row_of(&["m:chestnut", "m:gate_b", "m:chest"]);
    let import = rig.view().read_blueprint(&file, None).unwrap();
    let works: Vec<_> = (import.blueprint.cells())
        .map(|(cell, spec)| (cell.work, spec.material.as_str()))
        .collect();
    assert_eq!(works, [(Work::Wall, "m:chestnut"), (Work::Door, "m:gate")]);
    assert_eq!(import.left_out, 1);
}

#[test]
fn the_catalogue_is_asked_for_once_and_outlasts_the_view() {
    let mut rig = asking();
    rig.receive(&catalogue(
        &json!([{"node": "m:brick", "kind": "block", "item": "m:brick"}]),
    ));
    rig.receive(&hello());
    rig.revoke();
    rig.grant(CHANNEL);
    assert_eq!(rig.sent_of("ready")[0].get("catalogue"), None);
    rig.receive(&hello());
    assert!(
        rig.view()
            .read_blueprint(&row_of(&["m:brick"]), None)
            .is_ok()
    );
}

#[test]
fn without_a_catalogue_a_schematic_is_refused_with_the_cause_and_csv_is_read() {
    let mut rig = asking();
    rig.receive(&json!({"v": 1, "t": "catalogue", "data": "not packed"}));
    rig.receive(&catalogue(&json!([{ "node": "x".repeat(2 << 20) }])));
    assert!(matches!(
        rig.faults()[..],
        [Fault::Malformed { .. }, Fault::Malformed { .. }]
    ));
    rig.receive(&hello());
    let refusal = rig.view().read_blueprint(&row_of(&["m:brick"]), None).err();
    assert_eq!(refusal, Some(Blocked::NoCatalogue));
    assert!(rig.view().read_blueprint(b"#dig\nd,d", None).is_ok());
}
