//! Asking what a draft would do.

use overseer_channel::{Blocked, Event, Pos};
use serde_json::{Value, json};

use crate::rig::{Rig, deep_hello, with};

fn open() -> Rig {
    let tools = json!([
        {"id": "detail", "shapes": true, "way_in": true},
        {"id": "chop", "way_in": true},
        {"id": "lock", "single": true},
    ]);
    let mut rig = Rig::open_with(&deep_hello(tools, json!(["schemes", "dry_run", "recruit"])));
    rig.editor().select_tool("chop").unwrap();
    rig
}

/// What is asked over so many milliseconds.
fn asked(rig: &mut Rig, milliseconds: u64) -> Vec<Value> {
    let mut sent = rig.sent();
    for _ in 0..milliseconds / 50 {
        rig.receive(&json!({"v": 1, "t": "pong"}));
        rig.wait(50);
        sent.extend(rig.sent());
    }
    sent.retain(|message| message["t"].as_str().unwrap().starts_with("dry_"));
    sent
}

fn answer(rig: &mut Rig, request: &Value, more: Value) -> Vec<Event> {
    rig.events();
    rig.receive(&with(
        json!({"v": 1, "t": "dry_run", "req": request["req"], "ok": true}),
        more,
    ));
    rig.events()
}

#[test]
fn a_draft_is_asked_about_once_it_has_settled_and_only_its_own_answer_shows() {
    let mut rig = open();
    for x in 0..9 {
        rig.editor().discard_draft();
        rig.editor().pick(x, 0).unwrap();
        assert!(asked(&mut rig, 100).is_empty());
    }
    let first = asked(&mut rig, 2000);
    assert_eq!(
        (first.len(), &first[0]["t"], &first[0]["a"]["x"]),
        (1, &json!("dry_order"), &json!(8))
    );
    rig.editor().set_way_in(true);
    let second = asked(&mut rig, 200).remove(0);
    assert_eq!(second["way_in"], true);
    assert_eq!(answer(&mut rig, &first[0], json!({})), []);
    assert!(rig.view().awaits_dry_run());
    assert_eq!(
        answer(&mut rig, &second, json!({"cells": 5.0})),
        [Event::DryRun]
    );
    rig.camera(|camera| camera.set_level(-4));
    assert_eq!(rig.view().dry_run().unwrap().cells, 5);
    assert!(asked(&mut rig, 4900).is_empty());
    assert_eq!(asked(&mut rig, 2000).len(), 1);
    assert!(rig.view().dry_run().is_some());
    rig.editor().discard_draft();
    assert!(rig.view().dry_run().is_none() && asked(&mut rig, 9000).is_empty());
}

#[test]
fn a_script_may_ask_at_once_but_no_more_than_four_times_a_second() {
    let mut rig = open();
    assert_eq!(rig.view_mut().request_dry_run(), Err(Blocked::NeedsCorners));
    rig.editor().pick(0, 0).unwrap();
    rig.view_mut().request_dry_run().unwrap();
    assert_eq!(asked(&mut rig, 0).len(), 1);
    let again = |_| {
        rig.view_mut().request_dry_run().unwrap();
        asked(&mut rig, 50).len()
    };
    assert_eq!((0..20).map(again).sum::<usize>(), 3);
    rig.editor().discard_draft();
    rig.editor().select_tool("lock").unwrap();
    rig.editor().pick(0, 0).unwrap();
    assert_eq!(rig.view_mut().request_dry_run(), Err(Blocked::NoDryRun));
    assert_eq!(
        Rig::open().view_mut().request_dry_run(),
        Err(Blocked::NotOffered)
    );
}

#[test]
fn it_holds_up_no_request_and_gives_way_to_an_order() {
    let mut rig = open();
    rig.editor().pick(0, 0).unwrap();
    assert_eq!(asked(&mut rig, 200).len(), 1);
    rig.commands().recruit().unwrap();
    let req = rig.sent_of("recruit").remove(0)["req"].clone();
    rig.receive(&json!({"v": 1, "t": "reply", "req": req, "ok": true}));

    rig.editor().discard_draft();
    rig.draft_shaft(15_000);
    assert!(asked(&mut rig, 500).is_empty(), "its parts are still going");
    rig.view_mut().submit().unwrap();
    rig.wait(3000);
    rig.wait(3000);
    let mut sent = rig.sent();
    sent.retain(|message| message.get("of").or(message.get("req")).is_some());
    assert!(
        sent.iter()
            .all(|it| it["of"] == "camera:2" || it["t"] == "plan")
    );
    rig.receive(&json!({"v": 1, "t": "reply", "req": "camera:2", "ok": false}));
    assert_eq!(asked(&mut rig, 4000)[0]["t"], "dry_plan");
}

#[test]
fn what_is_malformed_is_skipped_and_a_refusal_is_an_answer() {
    let mut rig = open();
    rig.editor().pick(0, 0).unwrap();
    let request = asked(&mut rig, 200).remove(0);
    answer(
        &mut rig,
        &request,
        json!({
            "way": {"count": 9, "runs": "1,-2,3,2 a,b 0,0,0,0 30999,0,0,9 0,0,0,2147483647"},
            "scaffolding": null,
            "bill": [7, {"name": "m:a", "count": 3, "have": "some", "returned": true}],
            "impossible": vec![json!({"reason": "No", "count": 1}); 300],
            "warnings": {},
        }),
    );
    let dry_run = rig.view().dry_run().unwrap();
    assert_eq!(
        Vec::from_iter(dry_run.way.runs.cells()),
        [Pos::new(1, -2, 3), Pos::new(2, -2, 3)]
    );
    assert_eq!(
        Vec::from_iter(
            dry_run
                .bill
                .iter()
                .map(|it| (it.count, it.have, it.returned))
        ),
        [(3, 0, true)]
    );
    assert_eq!((dry_run.impossible.len(), dry_run.warnings.len()), (256, 0));

    rig.editor().discard_draft();
    rig.editor().pick(1, 0).unwrap();
    let request = asked(&mut rig, 400).remove(0);
    let events = answer(
        &mut rig,
        &request,
        json!({"t": "reply", "ok": false, "reason": "Slow down"}),
    );
    let dry_run = rig.view().dry_run().unwrap();
    assert_eq!(
        (events, dry_run.ok, &*dry_run.reason),
        (vec![Event::DryRun], false, "Slow down")
    );
}
