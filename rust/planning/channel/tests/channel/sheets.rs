use overseer_channel::{Blocked, Pos, SheetSubject};
use serde_json::{Value, json};

use crate::rig::*;

fn open() -> Rig {
    let capabilities = json!({"capabilities": {"features": ["sheets"]}});
    Rig::open_with(&with(hello(), capabilities))
}

/// Returns the `seq` that the server is to repeat.
fn inspect(rig: &mut Rig, x: i32) -> Value {
    let pos = Some(Pos::new(x, 0, 0));
    (rig.fortress()).set_sheet_subject(SheetSubject { id: None, pos });
    rig.fortress().watch(&[]);
    let asked = rig.sent_of("sheets");
    assert_eq!(asked[0]["pos"]["x"], x);
    asked[0]["seq"].clone()
}

fn answer(rig: &mut Rig, seq: &Value, sheets: &Value) {
    rig.receive(&json!({"v": 1, "t": "sheets", "seq": seq, "sheets": sheets}));
}

#[test]
fn sheets_are_kept_fresh_for_the_latest_subject_only() {
    let mut rig = open();
    let door = json!([{"id": "door:1", "title": "Door"}]);
    let first = inspect(&mut rig, 1);
    answer(&mut rig, &first, &door);
    assert_eq!(rig.fortress().sheets().len(), 1);
    inspect(&mut rig, 2);
    answer(&mut rig, &first, &door);
    assert!(rig.fortress().sheets().is_empty());
    rig.wait(1000);
    assert_eq!(rig.sent_of("sheets").len(), 1);
    rig.fortress().set_sheet_subject(SheetSubject::default());
    rig.fortress().watch(&[]);
    rig.wait(2000);
    assert!(rig.sent_of("sheets").is_empty());
}

#[test]
fn a_sheets_lists_are_bounded_and_malformed_entries_are_left_out() {
    let mut rig = open();
    let seq = inspect(&mut rig, 1);
    let large = json!({
        "id": "a", "title": "Large",
        "facts": vec![json!({"label": "x", "percent": "full"}); 20],
        "items": vec![json!({"name": "x", "count": 1}); 60],
        "actions": vec![json!({"id": "x", "title": "x"}); 30],
    });
    let mut sheets = vec![json!({"title": "No id"}), json!(5)];
    sheets.resize(12, large);
    answer(&mut rig, &seq, &json!(sheets));
    let sheets = rig.fortress().sheets();
    let sheet = &sheets[0];
    assert_eq!(
        [
            sheets.len(),
            sheet.facts.len(),
            sheet.items.len(),
            sheet.actions.len()
        ],
        [6, 16, 48, 24]
    );
}

#[test]
fn only_an_action_that_is_on_offer_is_sent() {
    let mut rig = open();
    let seq = inspect(&mut rig, 1);
    let actions = json!([
        {"id": "dig", "title": "Digging", "on": true},
        {"id": "build", "title": "Building", "on": true, "disabled": true},
    ]);
    answer(
        &mut rig,
        &seq,
        &json!([{"id": "w", "title": "Brok", "actions": actions}]),
    );
    for (action, on) in [("dig", None), ("build", Some(false)), ("fly", None)] {
        let outcome = rig.commands().act_on_sheet("w", action, "", on);
        assert_eq!(outcome, Err(Blocked::NotOffered));
    }
    (rig.commands().act_on_sheet("w", "dig", "", Some(false))).unwrap();
    assert_eq!(rig.sent_of("sheet_action")[0]["on"], false);
}
