use base64::Engine;
use base64::engine::general_purpose::STANDARD;
use overseer_blueprint::Import;
use overseer_channel::{Blocked, Facing, Fault, OrderOptions};
use serde_json::{Value, json};

use crate::rig::*;

fn catalogue(entries: &Value) -> Value {
    let packed = zstd::bulk::compress(entries.to_string().as_bytes(), 3).unwrap();
    json!({"v": 1, "t": "catalogue", "data": STANDARD.encode(packed)})
}

fn row_of(nodes: &[&str]) -> Import {
    let cells = (0..).zip(nodes).map(|(x, node)| ([x, 0, 0], *node, 1));
    Import::of_nodes([1; 3], cells).unwrap()
}

fn asking() -> Rig {
    let mut rig = Rig::default();
    rig.client.ask_for_catalogue();
    rig.grant(CHANNEL);
    assert_eq!(rig.sent_of("ready")[0]["catalogue"], true);
    rig
}

/// With a few nodes, in two messages, and the Place tool.
fn furnished() -> Rig {
    let mut rig = asking();
    rig.receive(&catalogue(&json!([
        {"node": "m:log", "title": "Oak Log", "item": "m:log", "paramtype2": "facedir", "offered": true},
        {"node": "m:slab", "title": "Oak Slab", "item": "m:slab", "offered": true},
        {"node": "m:slab_double", "item": "m:slab", "count": 2.0},
        {"node": 7},
    ])));
    rig.receive(&catalogue(&json!([
        {"node": "m:gate_b", "item": "m:gate", "paramtype2": "4dir"},
        {"node": "m:gate_top", "part": true},
        {"node": "m:water"},
    ])));
    rig.receive(&with(
        hello(),
        json!({
            "tools": [{"id": "place", "material": "node", "facing": true, "shapes": true}],
            "materials": [{"name": "m:slab", "title": "Oak Slab", "kind": "node", "count": 9}],
            "capabilities": {"features": ["schemes"]},
        }),
    ));
    rig.sent();
    rig
}

/// Submits, and has the server agree.
fn submitted(rig: &mut Rig) -> Vec<Value> {
    rig.editor().pick(0, 0).unwrap();
    rig.editor().pick(0, 0).unwrap();
    rig.view_mut().submit().unwrap();
    let sent = rig.sent();
    rig.receive(&json!({"v": 1, "t": "reply", "req": sent.last().unwrap()["req"], "ok": true}));
    rig.sent();
    sent
}

#[test]
fn a_stamp_sends_each_listed_node_with_its_param2_and_bills_their_items() {
    let mut rig = furnished();
    let names = [
        "m:gate_b",
        "m:gate_top",
        "m:slab",
        "m:slab_double",
        "x:barrel",
        "m:water",
    ];
    rig.editor().set_blueprint("Row", row_of(&names)).unwrap();
    let bill = |rig: &mut Rig| {
        let stamp = rig.editor().stamp().unwrap();
        let lines = stamp
            .bill
            .iter()
            .map(|((_, item), count)| format!("{count} {item}"));
        (Vec::from_iter(lines).join(", "), stamp.left_out())
    };
    assert_eq!(bill(&mut rig), ("1 m:gate, 3 m:slab".into(), 2));
    rig.editor()
        .set_stand_in("x:barrel", Some("m:log"))
        .unwrap();
    assert_eq!(bill(&mut rig), ("1 m:gate, 1 m:log, 3 m:slab".into(), 1));
    assert_eq!(
        rig.editor().set_stand_in("m:slab", Some("m:water")),
        Err(Blocked::CannotPlace("m:water".into()))
    );
    assert_eq!(
        rig.editor().set_stand_in("m:log", None),
        Err(Blocked::NoSuchMaterial("m:log".into()))
    );
    rig.editor().arrange(true, 1).unwrap();
    let sent = submitted(&mut rig);
    let stroke = |it: &Value| {
        format!(
            "{} {} {} {}",
            it["tool"], it["node"], it["param2"], it["runs"]
        )
        .replace('"', "")
    };
    assert_eq!(
        Vec::from_iter(
            sent[0]["strokes"]
                .as_array()
                .unwrap()
                .iter()
                .rev()
                .map(stroke)
        ),
        [
            "place m:gate_b 3 0,0,1",
            "place m:gate_top 1 -1,0,1",
            "place m:log 3 -4,0,1",
            "place m:slab 1 -2,0,1",
            "place m:slab_double 1 -3,0,1"
        ]
    );
}

#[test]
fn a_blueprint_of_another_game_is_kept_in_hand_for_its_stand_ins() {
    let mut rig = furnished();
    rig.editor()
        .set_blueprint("Barrel", row_of(&["x:barrel"]))
        .unwrap();
    rig.editor().pick(0, 0).unwrap();
    assert_eq!(rig.view().can_submit(), Err(Blocked::NothingToBuild));
    rig.editor()
        .set_stand_in("x:barrel", Some("m:log"))
        .unwrap();
    assert_eq!(rig.view().can_submit(), Ok(()));
}

#[test]
fn the_place_tool_offers_what_is_in_stock_first_and_turns_any_orientation() {
    let mut rig = furnished();
    let found = |rig: &mut Rig, query| {
        Vec::from_iter(
            rig.editor()
                .find_nodes(query)
                .iter()
                .map(|it| (it.entry.node.clone(), it.in_stock)),
        )
    };
    assert_eq!(
        found(&mut rig, " oak"),
        [("m:slab".into(), 9), ("m:log".into(), 0)]
    );
    assert_eq!(found(&mut rig, "LOG m:"), [("m:log".into(), 0)]);
    rig.editor().select_tool("place").unwrap();
    let order = submitted(&mut rig).remove(0);
    assert_eq!(
        (&order["node"], order.get("param2")),
        (&json!("m:slab"), None)
    );
    assert!(rig.editor().select_material("m:gate_top").is_err());
    rig.editor().select_material("m:log").unwrap();
    let options = rig.editor().options().clone();
    rig.editor()
        .set_options(OrderOptions {
            param2: Some(4),
            facing: Facing::East,
            ..options
        })
        .unwrap();
    let order = submitted(&mut rig).remove(0);
    assert_eq!(
        (&order["node"], &order["param2"]),
        (&json!("m:log"), &json!(13))
    );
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
    assert!(rig.editor().catalogue().get("m:brick").is_some());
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
    let refusal = rig
        .editor()
        .set_blueprint("Brick", row_of(&["m:brick"]))
        .err();
    assert_eq!(refusal, Some(Blocked::NoCatalogue));
    let dig = Import::read(b"#dig\nd,d", None).unwrap();
    assert_eq!(rig.editor().set_blueprint("Dig", dig), Ok(()));
}
