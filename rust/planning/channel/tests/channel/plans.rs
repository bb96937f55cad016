use overseer_channel::{Blocked, Commands, Event, Features, ListId, Pos};
use serde_json::{Value, json};

use crate::rig::*;

fn offering(features: Value) -> Rig {
    Rig::open_with(&with(
        hello(),
        json!({"capabilities": {"features": features}}),
    ))
}

fn plan(id: &str, changes: Value) -> Value {
    let plan = json!({"id": id, "kind": "dig", "state": "Queued", "by": "ana", "total": 2,
        "done": 0, "can_cancel": true});
    with(plan, changes)
}

fn list(rig: &mut Rig, plans: &[Value]) {
    rig.receive(&json!({"v": 1, "t": "plans", "plans": plans}));
}

/// Agrees to the outstanding request, and returns it.
fn agree(rig: &mut Rig, id: Option<&str>) -> Value {
    let request = rig
        .sent()
        .into_iter()
        .find(|sent| sent["req"].is_string())
        .unwrap();
    rig.receive(&json!({"v": 1, "t": "reply", "req": request["req"], "ok": true, "id": id}));
    without(request, &["v", "req"])
}

fn order(rig: &mut Rig, id: Option<&str>) {
    rig.editor().select_tool("chop").unwrap();
    rig.editor().pick(0, 0).unwrap();
    rig.view_mut().submit().unwrap();
    agree(rig, id);
}

type Request = fn(&mut Commands) -> Result<(), Blocked>;

#[test]
fn an_extension_is_sent_only_to_a_server_that_announces_it() {
    let requests: [(&str, Request, Value); 3] = [
        (
            "priority",
            |commands| commands.set_priority("o1", 5),
            json!({"t": "adjust", "id": "o1", "priority": 5}),
        ),
        (
            "pause",
            |commands| commands.set_paused("o1", false),
            json!({"t": "adjust", "id": "o1", "paused": false}),
        ),
        (
            "recruit",
            |commands| commands.recruit(),
            json!({"t": "recruit"}),
        ),
    ];
    for (feature, request, expected) in requests {
        let mut rig = offering(json!([7, "teleport", feature]));
        list(&mut rig, &[plan("o1", json!({}))]);
        request(&mut rig.commands()).unwrap();
        assert_eq!(request(&mut rig.commands()), Err(Blocked::Waiting));
        assert_eq!(agree(&mut rig, None), expected);
        rig.receive(&json!({"v": 1, "t": "pong", "capabilities": {}}));
        assert_eq!(rig.fortress().info().features, Features::default());
        assert_eq!(request(&mut rig.commands()), Err(Blocked::NotOffered));
    }
}

#[test]
fn a_plan_allows_only_what_the_server_says() {
    let mut rig = offering(json!(["priority", "pause"]));
    let risky = plan("o1", json!({"can_act": true, "act_title": "Dig anyway"}));
    list(&mut rig, &[risky, plan("o2", json!({"can_cancel": false}))]);
    assert_eq!(rig.commands().act("o2"), Err(Blocked::CannotChange));
    assert_eq!(
        rig.commands().set_paused("o2", true),
        Err(Blocked::CannotChange)
    );
    assert_eq!(
        rig.commands().set_priority("o1", 6),
        Err(Blocked::NoSuchPriority)
    );
    rig.commands().act("o1").unwrap();
    assert_eq!(agree(&mut rig, None), json!({"t": "act", "id": "o1"}));
}

#[test]
fn odd_fields_of_a_plan_take_defaults_and_long_text_is_cut() {
    let mut rig = Rig::open();
    let good = json!({"priority": 5.0, "paused": true, "act_title": "Dig anyway", "reason_cells": 12.0,
        "missing": {"name": "wood", "title": "Wood\nBurns", "count": 3}});
    let odd = json!({"priority": 9, "paused": "yes", "confirm": true, "missing": {"name": "wood"},
        "title": "é".repeat(99), "reason": "é".repeat(999), "reason_cells": -1});
    list(&mut rig, &[plan("o1", good), plan("o2", odd)]);
    let [good, odd] = rig.fortress().plans() else {
        panic!("both are listed")
    };
    assert_eq!(
        (good.priority.number(), good.paused, &*good.act_title()),
        (5, true, "Dig anyway")
    );
    assert_eq!(
        good.missing.as_ref().map(|m| (&*m.title, m.count)),
        Some(("Wood", 3))
    );
    assert_eq!(
        (odd.priority.number(), odd.paused, &*odd.act_title()),
        (3, false, "Confirm")
    );
    assert_eq!(odd.missing, None);
    assert_eq!((good.reason_cells, odd.reason_cells), (Some(12), None));
    assert_eq!(
        [&odd.title, &odd.reason].map(|text| text.chars().count()),
        [80, 400]
    );
}

#[test]
fn undo_goes_back_through_named_plans_and_stops_at_a_finished_one() {
    let mut rig = Rig::open();
    for id in ["o1", "o2", "o3", "o4", "o5"] {
        order(&mut rig, Some(id));
    }
    let mut plans = ["o1", "o3", "o4", "o5", "o6"]
        .map(|id| plan(id, json!({})))
        .to_vec();
    plans.push(plan("o2", json!({"can_cancel": false})));
    list(&mut rig, &plans);
    rig.commands().cancel("o4").unwrap();
    agree(&mut rig, None);
    for id in ["o5", "o3"] {
        rig.commands().undo("ana").unwrap();
        assert_eq!(agree(&mut rig, None), json!({"t": "cancel", "id": id}));
    }
    assert_eq!(rig.commands().undo("ana"), Err(Blocked::NothingToUndo));
}

#[test]
fn without_an_id_undo_takes_the_players_newest_plan_since_the_order() {
    let mut rig = Rig::open();
    let old = plan("o1", json!({}));
    list(&mut rig, std::slice::from_ref(&old));
    order(&mut rig, None);
    assert_eq!(rig.fortress().undoable("ana"), None);
    let others = [
        plan("o3", json!({"by": "bo"})),
        plan("o4", json!({"confirm": true})),
    ];
    list(&mut rig, &[[old, plan("o2", json!({}))], others].concat());
    assert_eq!(rig.fortress().undoable("ana").unwrap().id, "o2");
}

#[test]
fn workers_are_polled_at_most_once_a_second_and_only_if_offered() {
    for (features, offered) in [(json!(["workers"]), 1), (json!(null), 0)] {
        let mut rig = offering(features);
        for (watch, delay, polls) in [
            (true, 0, 1),
            (false, 500, 0),
            (true, 499, 0),
            (true, 1, 1),
            (false, 2000, 0),
        ] {
            rig.watch(ListId::Workers, watch);
            rig.wait(delay);
            assert_eq!(rig.sent_of("workers").len(), polls * offered);
        }
    }
}

#[test]
fn the_list_of_workers_is_bounded_and_skips_what_is_malformed() {
    let mut rig = offering(json!(["workers"]));
    let brok = json!({"id": "w1", "name": "Brok", "colour": "#ff8001", "activity": "Digging",
        "pos": {"x": 1, "y": -2, "z": 3}, "health": 15, "max_health": 20, "load": 4});
    let mut workers = vec![brok.clone(), without(brok.clone(), &["pos"]), json!(5)];
    workers.resize(300, with(brok, json!({"colour": "#€€"})));
    rig.receive(&json!({"v": 1, "t": "workers", "workers": workers}));
    assert_eq!(rig.events(), [Event::ListChanged(ListId::Workers)]);
    let listed = rig.fortress().workers();
    assert_eq!(listed.len(), 254);
    assert_eq!(
        (listed[0].colour, listed[1].colour),
        (Some([255, 128, 1]), None)
    );
    assert_eq!((listed[0].pos, listed[0].health), (Pos::new(1, -2, 3), 15));
    rig.receive(&json!({"v": 1, "t": "workers", "workers": null}));
    assert_eq!(rig.fortress().workers(), []);
}

#[test]
fn undo_drops_a_proposal_but_reaches_past_no_order_without_a_plan() {
    let mut rig = offering(json!(["propose"]));
    let proposal = |id| {
        plan(
            id,
            json!({"state": "Proposed", "by": "bo", "author": "ana"}),
        )
    };
    order(&mut rig, Some("r1"));
    list(&mut rig, &[proposal("r1")]);
    assert_eq!(rig.fortress().undoable("ana").unwrap().author(), "ana");
    order(&mut rig, None);
    list(&mut rig, &[proposal("r1"), plan("o2", json!({}))]);
    assert_eq!(rig.commands().undo("ana"), Err(Blocked::NothingToUndo));
}

#[test]
fn requests_about_people_need_their_features_and_a_name() {
    let mut guest = offering(json!(["members"]));
    let mut commands = guest.commands();
    for refused in [
        commands.enlist("w1", true),
        commands.set_role("bo", "viewer"),
        commands.rename("Hold"),
    ] {
        assert_eq!(refused, Err(Blocked::NotOffered));
    }
    let mut rig = offering(json!(["enlist", "roles", "rename"]));
    assert_eq!(
        rig.commands().set_role("bo", "king"),
        Err(Blocked::NoSuchRole)
    );
    assert_eq!(
        rig.commands().set_role(" ", "viewer"),
        Err(Blocked::NeedsName)
    );
    assert_eq!(
        rig.commands().rename(&"я".repeat(81)),
        Err(Blocked::NameTooLong)
    );
    rig.commands().enlist("w1", true).unwrap();
    assert_eq!(
        agree(&mut rig, None),
        json!({"t": "enlist", "id": "w1", "enlisted": true})
    );
    rig.commands().set_role(" bo ", "none").unwrap();
    assert_eq!(
        agree(&mut rig, None),
        json!({"t": "role", "name": "bo", "role": "none"})
    );
    rig.commands().rename("山の砦").unwrap();
    assert_eq!(
        agree(&mut rig, None),
        json!({"t": "rename", "name": "山の砦"})
    );
}

#[test]
fn members_are_polled_while_watched_and_their_list_is_bounded() {
    let mut rig = offering(json!(["members"]));
    assert_eq!(rig.sent_of("members").len(), 0);
    rig.fortress().watch(&[ListId::Members]);
    for (delay, polls) in [(0, 1), (1999, 0), (1, 1)] {
        rig.wait(delay);
        assert_eq!(rig.sent_of("members").len(), polls);
    }
    let mut members = vec![json!({"name": 7, "role": "owner"}), json!({"name": "bo"})];
    members.resize(
        300,
        json!({"name": "cy", "role": "viewer", "invited": true}),
    );
    for (members, read) in [(json!(members), 254), (json!(null), 0)] {
        rig.receive(&json!({"v": 1, "t": "members", "members": members}));
        assert_eq!(rig.fortress().members().len(), read);
    }
}

#[test]
fn a_plan_is_finished_once_and_not_if_it_was_before_the_view_opened() {
    let mut rig = offering(json!([]));
    let done = |id| plan(id, json!({"state": "Done", "done": 2}));
    for (plans, expected) in [
        (vec![done("old"), plan("a", json!({}))], vec![]),
        (
            vec![done("old"), done("a"), done("quick")],
            vec!["a", "quick"],
        ),
        (vec![done("a"), done("quick")], vec![]),
    ] {
        list(&mut rig, &plans);
        let finished = rig.fortress().take_finished();
        assert_eq!(
            Vec::from_iter(finished.iter().map(|plan| &*plan.id)),
            expected
        );
    }
}
