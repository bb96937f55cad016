use overseer_channel::{
    Blocked, Event, Facing, ListId, OrderOptions, Picked, Pos, Reply, ToolGroup,
};
use serde_json::{Value, json};

use crate::rig::*;

fn drafted(tool: &str, (x, z): (i32, i32)) -> Rig {
    let mut rig = Rig::open();
    rig.editor().select_tool(tool).unwrap();
    assert_eq!(rig.editor().pick(x, z), Ok(Picked::FirstCorner));
    assert_eq!(rig.editor().pick(0, 0), Ok(Picked::SecondCorner));
    rig
}

fn submit(rig: &mut Rig) -> Value {
    rig.view_mut().submit().unwrap();
    let [order] = rig.sent_of("order").try_into().unwrap();
    order
}

fn reply(req: &str, ok: bool) -> Value {
    json!({"v": 1, "t": "reply", "req": req, "ok": ok, "reason": "Because"})
}

fn plans(id: &str) -> Value {
    let plan = json!({"id": id, "kind": "dig", "state": "Queued", "by": "ana", "total": 2.0,
        "done": 0, "can_cancel": true, "pos": {"x": 2, "y": 0, "z": 0}});
    let locked = with(plan.clone(), json!({"id": "o2", "can_cancel": null}));
    json!({"v": 1, "t": "plans", "plans": [plan, {"id": "broken"}, locked]})
}

#[test]
fn tools_take_defaults_from_their_ids() {
    let tools = json!([{"id": "dig"}, {"id": "door"}, {"id": "wall", "title": "Wall"},
        {"id": "room:hall"}, {"id": "cancel"}, {"title": "No id"}, 5,
        {"id": "lever", "family": "Devices", "height": -1}, {"id": "odd", "family": "Odd"},
        {"id": "stairs", "material": "", "facing": false}]);
    let rig = Rig::open_with(&with(hello(), json!({"tools": tools})));
    let found: Vec<_> = (rig.view().editor().tools().iter())
        .map(|t| {
            (
                &*t.title,
                t.family,
                t.material.as_deref(),
                t.facing,
                t.single,
                t.height,
            )
        })
        .collect();
    let expected = [
        ("dig", ToolGroup::Terrain, None, false, false, 2),
        ("door", ToolGroup::Build, Some("door"), true, true, 2),
        ("Wall", ToolGroup::Build, Some("block"), false, false, 1),
        ("room:hall", ToolGroup::Zones, None, false, false, 1),
        ("lever", ToolGroup::Devices, None, false, false, 1),
        ("odd", ToolGroup::Select, None, false, false, 1),
        ("stairs", ToolGroup::Build, None, false, false, 1),
    ];
    assert_eq!(found, expected);
}

#[test]
fn inspect_never_makes_a_draft() {
    let mut rig = Rig::open();
    assert_eq!(
        rig.editor().pick(1, 2),
        Ok(Picked::Inspect(Pos::new(1, 0, 2)))
    );
    assert_eq!(rig.view_mut().submit(), Err(Blocked::NeedsCorners));
    assert_eq!(rig.editor().pick(31_000, 0), Err(Blocked::OutsideWorld));
    assert_eq!(
        rig.editor().select_tool("axe"),
        Err(Blocked::NoSuchTool("axe".into()))
    );
}

#[test]
fn only_submit_sends_and_agreement_clears_the_draft() {
    let mut rig = drafted("dig", (2, -3));
    assert!(rig.sent().is_empty());
    let expected = json!({"v": 1, "t": "order", "req": "camera:1", "tool": "dig",
        "a": {"x": 2, "y": 0, "z": -3}, "b": {"x": 0, "y": 0, "z": 0},
        "name": "", "node": "", "facing": 0});
    assert_eq!(submit(&mut rig), expected);
    rig.receive(&reply("camera:0", true));
    assert!(rig.view_mut().requests_mut().is_waiting());
    rig.receive(&reply("camera:1", true));
    rig.receive(&reply("camera:1", true));
    assert_eq!(
        rig.events(),
        [Event::Reply(Reply {
            ok: true,
            reason: "Because".into()
        })]
    );
    assert!(rig.editor().draft().is_none());
    assert_eq!(rig.sent(), [json!({"v": 1, "t": "plans"})]);
}

#[test]
fn a_retry_is_identical_and_a_refusal_brings_a_new_id() {
    let mut rig = drafted("dig", (2, 2));
    let first = submit(&mut rig);
    assert_eq!(rig.editor().pick(5, 5), Err(Blocked::Waiting));
    rig.wait(5000);
    assert!(rig.sent_of("order").is_empty());
    assert_eq!(submit(&mut rig), first);
    rig.receive(&without(reply("camera:1", true), &["ok"]));
    assert_eq!(submit(&mut rig), with(first, json!({"req": "camera:2"})));
}

#[test]
fn a_first_corner_is_anchored_to_its_level_and_a_shape_is_not() {
    let mut rig = drafted("dig", (2, 2));
    assert_eq!(rig.editor().pick(7, 7), Ok(Picked::FirstCorner));
    assert_eq!(rig.view_mut().can_submit(), Err(Blocked::NeedsCorners));
    rig.camera(|camera| camera.step_level(-1));
    assert_eq!(rig.editor().pick(1, 1), Err(Blocked::OtherLevel(0)));
    assert_eq!(rig.view_mut().submit(), Err(Blocked::OtherLevel(0)));
    rig.editor().select_tool("detail").unwrap();
    let order = submit(&mut rig);
    assert_eq!(
        (&order["tool"], &order["a"]["y"]),
        (&json!("dig"), &json!(0))
    );
}

#[test]
fn each_tool_limits_the_area() {
    for (tool, corner, expected) in [
        ("dig", (15, -15), Ok(())),
        ("dig", (256, 0), Err(Blocked::TooManyCells(514, 512))),
        ("detail", (511, 0), Ok(())),
        ("detail", (0, 512), Err(Blocked::TooManyCells(513, 512))),
        ("workshop", (2, -2), Ok(())),
        ("workshop", (2, 1), Err(Blocked::WrongFootprint(3, 3))),
    ] {
        let mut rig = drafted(tool, corner);
        assert_eq!(rig.view_mut().submit(), expected);
        assert_eq!(rig.sent().len(), usize::from(expected.is_ok()));
    }
}

#[test]
fn a_material_is_required_and_never_substituted() {
    let stocked = |rev, y, name| {
        let materials = json!([{"name": name, "title": "Stair", "kind": "stairs"},
            {"name": "cobble", "title": "Cobblestone"}]);
        with(layer_at(1, rev, y), json!({"materials": materials}))
    };
    let choice = |name: &str| OrderOptions {
        material: Some(name.into()),
        facing: Facing::West,
        ..OrderOptions::default()
    };
    let mut rig = drafted("stairs", (0, 0));
    rig.receive(&stocked(0, 0, "oak"));
    rig.receive(&stocked(0, 1, "prefetched"));
    assert_eq!(rig.events(), [Event::MaterialsChanged]);
    assert_eq!(rig.view_mut().can_submit(), Err(Blocked::NeedsMaterial));
    rig.editor().set_options(choice("cobble")).unwrap();
    assert_eq!(
        rig.view_mut().can_submit(),
        Err(Blocked::MaterialGone("cobble".into()))
    );
    rig.editor().set_options(choice("oak")).unwrap();
    let order = submit(&mut rig);
    assert_eq!(
        (&order["node"], &order["facing"]),
        (&json!("oak"), &json!(3))
    );

    rig.receive(&reply("camera:1", false));
    rig.receive(&stocked(1, 0, "pine"));
    assert_eq!(
        rig.view_mut().submit(),
        Err(Blocked::MaterialGone("oak".into()))
    );
    rig.receive(&without(layer_at(1, 2, 0), &["materials"]));
    assert_eq!(rig.editor().materials(), []);
}

#[test]
fn options_go_only_with_tools_that_use_them() {
    let name = "\"é".repeat(40);
    let options = OrderOptions {
        name: name.clone(),
        way_in: true,
        ..OrderOptions::default()
    };
    for (tool, name, way_in) in [
        ("dig", "", json!(true)),
        ("room:bedroom", &name, json!(null)),
    ] {
        let mut rig = drafted(tool, (1, 1));
        rig.editor().set_options(options.clone()).unwrap();
        let order = submit(&mut rig);
        assert_eq!((&order["name"], &order["way_in"]), (&json!(name), &way_in));
    }
    let mut rig = drafted("room:bedroom", (1, 1));
    rig.editor()
        .set_options(OrderOptions {
            name: name + "x",
            ..options
        })
        .unwrap();
    assert_eq!(rig.view_mut().submit(), Err(Blocked::NameTooLong));
}

#[test]
fn a_pong_can_disable_the_tool_of_an_open_draft() {
    let pong =
        |tools| json!({"v": 1, "t": "pong", "capabilities": {"summary": "Guest", "tools": tools}});
    let mut rig = drafted("dig", (1, 1));
    let disabled = pong(json!([{"id": "dig", "disabled": true, "reason": "Members only"}]));
    rig.receive(&disabled);
    rig.receive(&disabled);
    rig.receive(&pong(json!(null)));
    assert_eq!(rig.events(), [Event::CapabilitiesChanged]);
    assert_eq!(rig.fortress().info().summary, "Guest");
    assert_eq!(
        rig.view_mut().submit().unwrap_err().to_string(),
        "Members only"
    );
    rig.receive(&pong(json!([{"id": "dig"}])));
    assert_eq!(rig.view_mut().submit(), Ok(()));
}

#[test]
fn escape_discards_the_draft_and_then_leaves_without_losing_an_order() {
    let mut rig = drafted("dig", (1, 1));
    rig.view_mut().submit().unwrap();
    rig.client.escape();
    assert!(rig.editor().draft().is_none());
    rig.client.escape();
    assert!(rig.client.view().is_none());
    let kinds: Vec<_> = rig
        .sent()
        .iter()
        .map(|message| message["t"].clone())
        .collect();
    assert_eq!(kinds, ["order", "leave"]);
}

#[test]
fn plans_are_asked_for_sooner_when_an_order_on_show_changes() {
    let mut rig = Rig::showing(&layer());
    rig.fortress().watch(&[ListId::Plans]);
    assert_eq!(rig.sent_of("plans").len(), 1);
    for (rev, state, delay, polls) in [
        (1, "blocked", 600, 0),
        (2, "accepted", 0, 1),
        (3, "done", 499, 0),
        (4, "done", 1, 1),
    ] {
        rig.receive(&set(layer_at(1, rev, 0), "/orders/0/state", json!(state)));
        rig.wait(delay);
        assert_eq!(rig.sent_of("plans").len(), polls, "revision {rev}");
    }
}

#[test]
fn plans_are_polled_while_watched() {
    let mut rig = Rig::open();
    for (watch, delay, polls) in [
        (true, 0, 1),
        (true, 1999, 0),
        (true, 1, 1),
        (false, 4000, 0),
    ] {
        rig.watch(ListId::Plans, watch);
        rig.wait(delay);
        assert_eq!(rig.sent_of("plans").len(), polls);
    }
    rig.receive(&plans("o1"));
    rig.receive(&json!({"v": 1, "t": "plans", "plans": null}));
    let listed: Vec<_> = rig
        .fortress()
        .plans()
        .iter()
        .map(|p| (p.id.clone(), p.total))
        .collect();
    assert_eq!(listed, [("o1".into(), 2), ("o2".into(), 2)]);
    rig.receive(&json!({"v": 1, "t": "plans", "plans": []}));
    assert_eq!(
        rig.events()
            .iter()
            .filter(|event| **event == Event::ListChanged(ListId::Plans))
            .count(),
        2
    );
    assert_eq!(rig.fortress().plans(), []);
}

#[test]
fn a_cancellation_is_the_one_outstanding_request() {
    let mut rig = drafted("dig", (1, 1));
    rig.receive(&plans("o1"));
    assert_eq!(rig.commands().cancel("o2"), Err(Blocked::CannotCancel));
    rig.commands().cancel("o1").unwrap();
    let cancel = [json!({"v": 1, "t": "cancel", "req": "camera:1", "id": "o1"})];
    assert_eq!(rig.sent(), cancel);
    assert_eq!(rig.view_mut().submit(), Err(Blocked::Waiting));
    rig.view_mut().requests_mut().retry();
    assert_eq!(rig.sent(), cancel);
    rig.receive(&reply("camera:1", true));
    assert_eq!(submit(&mut rig)["req"], "camera:2");
}

#[test]
fn a_request_over_8192_bytes_is_not_sent() {
    let frame = r#"{"v":1,"t":"cancel","req":"camera:1","id":""}"#.len();
    for (length, expected) in [(8192, Ok(())), (8193, Err(Blocked::TooLong))] {
        let (mut rig, id) = (Rig::open(), "x".repeat(length - frame));
        rig.receive(&plans(&id));
        assert_eq!(rig.commands().cancel(&id), expected);
        assert_eq!(rig.sent().len(), usize::from(expected.is_ok()));
    }
}
