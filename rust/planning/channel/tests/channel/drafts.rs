//! Drafts of many shapes, and the requests that they become.

use std::collections::BTreeSet;

use overseer_channel::{Blocked, Facing, OrderOptions, Pos, Shape, Tool};
use serde_json::{Value, json};

use crate::rig::*;

fn open() -> Rig {
    let built = |id: &str, more: Value| with(json!({"id": id, "way_in": true}), more);
    let tools = json!([
        built("dig", json!({"shapes": true})),
        built("detail", json!({"shapes": true})),
        built("wall", json!({"shapes": true})),
        built("door", json!({})),
        built("furniture", json!({})),
        built("stairwell", json!({"facing": true, "levels": true})),
        {"id": "room:bedroom"},
        {"id": "lock", "single": true},
    ]);
    let mut rig = Rig::open_with(&deep_hello(tools, json!(["schemes", "dry_run"])));
    let materials =
        json!([{"name": "wood", "title": "Wood", "count": 9}, {"name": "glass", "title": "Glass"}]);
    rig.receive(&with(layer(), json!({"materials": materials})));
    rig
}

/// Presses on the first cell, and lets go on the last.
fn drag(rig: &mut Rig, tool: &str, path: &[(i32, i32)]) {
    let level = rig.view().camera().level();
    let path = Vec::from_iter(path.iter().map(|&(x, z)| Pos::new(x, level, z)));
    rig.editor().select_tool(tool).unwrap();
    rig.view_mut().pick(path[0].x, path[0].z).unwrap();
    rig.editor().begin_drag(path[0]);
    for &cell in &path {
        rig.editor().drag_to(cell);
    }
    rig.view_mut().end_drag(path.last().copied()).unwrap();
}

fn choose_shape(rig: &mut Rig, shape: Shape) {
    let options = rig.editor().options().clone();
    rig.editor().finish_shape();
    rig.editor()
        .set_options(OrderOptions { shape, ..options })
        .unwrap();
}

/// Answers the request that is out. Returns it, and the strokes that came before it.
fn answer(rig: &mut Rig, ok: bool) -> (Value, Vec<Value>) {
    let mut sent = rig.sent();
    sent.retain(|it| {
        ["strokes", "plan", "order"]
            .iter()
            .any(|kind| it["t"] == *kind)
    });
    let request = sent.pop().unwrap();
    rig.receive(&json!({"v": 1, "t": "reply", "req": request["req"], "ok": ok}));
    let strokes = sent
        .iter()
        .flat_map(|part| part["strokes"].as_array().unwrap().clone());
    (request, strokes.collect())
}

fn submit(rig: &mut Rig) -> (Value, Vec<Value>) {
    rig.view_mut().submit().unwrap();
    answer(rig, true)
}

/// The cells of one tool's strokes. None may come twice.
fn cells(strokes: &[Value], tool: &str) -> BTreeSet<[i64; 3]> {
    let mut found = BTreeSet::new();
    for stroke in strokes.iter().filter(|stroke| stroke["tool"] == tool) {
        for run in stroke["runs"].as_str().unwrap().split(' ') {
            let run = Vec::from_iter(run.split(',').map(|it| it.parse::<i64>().unwrap()));
            for x in run[0]..run[0] + run[2] {
                assert!(found.insert([x, stroke["y"].as_i64().unwrap(), run[1]]));
            }
        }
    }
    found
}

#[test]
fn any_shapes_added_and_subtracted_come_to_the_same_cells_as_a_set_does() {
    let mut random = fastrand::Rng::with_seed(7);
    for _ in 0..60 {
        let (mut rig, mut expected) = (open(), BTreeSet::new());
        for step in 0..8 {
            let [a, b] =
                [(); 2].map(|()| Pos::new(random.i32(0..9), -random.i32(0..3), random.i32(0..9)));
            let shape = Shape::ALL[random.usize(..5)].0;
            let subtracts = step < 7 && !expected.is_empty() && random.bool();
            rig.editor().select_tool("detail").unwrap();
            rig.editor().set_subtracting(subtracts);
            choose_shape(&mut rig, if step == 7 { Shape::Line } else { shape });
            for corner in [a, b] {
                rig.camera(|camera| camera.set_level(corner.y));
                rig.editor().pick(corner.x, corner.z).unwrap();
            }
            let runs = rig.editor().options().shape.runs(a, b);
            for (x, z) in runs.iter().flat_map(|run| run.rect().cells()) {
                for cell in (a.y.min(b.y)..=a.y.max(b.y)).map(|y| [x, y, z].map(i64::from)) {
                    match subtracts {
                        true => expected.remove(&cell),
                        false => expected.insert(cell),
                    };
                }
            }
        }
        assert_eq!(cells(&submit(&mut rig).1, "detail"), expected);
        assert!(rig.editor().draft().is_none());
    }
}

#[test]
fn a_brush_leaves_no_gap_and_undo_takes_back_one_stroke() {
    let mut rig = open();
    choose_shape(&mut rig, Shape::Brush);
    drag(&mut rig, "dig", &[(0, 0), (2, 0), (2, 1), (2, 0)]);
    drag(&mut rig, "dig", &[(7, 7)]);
    rig.editor().set_subtracting(true);
    drag(&mut rig, "dig", &[(1, -1), (1, 1)]);
    drag(&mut rig, "dig", &[(7, 7)]);
    rig.editor().undo_shape().unwrap();
    let dug = BTreeSet::from([[0, 0, 0], [2, 0, 0], [2, 0, 1], [7, 0, 7]]);
    assert_eq!(cells(&submit(&mut rig).1, "dig"), dug);
    rig.editor().set_subtracting(true);
    assert_eq!(rig.editor().pick(0, 0), Err(Blocked::NothingToSubtract));
}

#[test]
fn each_shape_keeps_its_tool_and_choices_and_a_door_takes_a_walls_place() {
    let mut rig = open();
    drag(&mut rig, "wall", &[(0, 0), (2, 0)]);
    rig.editor().finish_shape();
    rig.editor().select_material("glass").unwrap();
    drag(&mut rig, "wall", &[(3, 0), (4, 0)]);
    drag(&mut rig, "door", &[(1, 0)]);
    drag(&mut rig, "furniture", &[(0, 3), (-2, 3)]);
    rig.editor().choose_for(Pos::new(5, 0, 3));
    rig.editor().set_facing(Facing::South).unwrap();
    drag(&mut rig, "furniture", &[(5, 3)]);
    rig.editor().select_tool(Tool::INSPECT).unwrap();
    let describe = |it: &Value| {
        format!(
            "{} {} {} {}",
            it["tool"], it["node"], it["facing"], it["runs"]
        )
    };
    let mut strokes = Vec::from_iter(
        submit(&mut rig)
            .1
            .iter()
            .map(|it| describe(it).replace('"', "")),
    );
    strokes.sort();
    let expected = [
        "door  0 1,0,1",
        "furniture  2 5,3,1",
        "furniture  3 0,3,1",
        "wall glass 0 3,0,2",
        "wall wood 0 0,0,1 2,0,1",
    ];
    assert_eq!(strokes, expected);
}

#[test]
fn steps_follow_the_drag_unless_a_facing_was_chosen_for_them() {
    let mut rig = open();
    drag(&mut rig, "stairwell", &[(0, 0), (-4, 1)]);
    assert_eq!(submit(&mut rig).0["facing"], 3);
    rig.editor().set_facing(Facing::East).unwrap();
    drag(&mut rig, "stairwell", &[(0, 0), (1, 4)]);
    assert_eq!(submit(&mut rig).0["facing"], 1);
    drag(&mut rig, "stairwell", &[(0, 0), (1, -4)]);
    assert_eq!(submit(&mut rig).0["facing"], 2);
}

#[test]
fn a_click_finds_its_room_and_what_is_refused_stays_in_the_draft() {
    let mut rig = open();
    drag(&mut rig, "dig", &[(10, 10), (20, 10)]);
    drag(&mut rig, "dig", &[(12, 10), (12, 12)]);
    drag(&mut rig, "dig", &[(11, 12), (18, 14)]);
    drag(&mut rig, "wall", &[(15, 12), (15, 14)]);
    drag(&mut rig, "room:bedroom", &[(13, 13)]);
    drag(&mut rig, "room:bedroom", &[(18, 14)]);
    drag(&mut rig, "room:bedroom", &[(30, 30)]);
    assert_eq!(
        rig.view().can_submit(),
        Err(Blocked::NeedsCorners),
        "rock is no room"
    );
    rig.client.escape();
    assert!(rig.view().awaits_dry_run());
    let corners = |order: Value| {
        ["/a/x", "/a/z", "/b/x", "/b/z"].map(|at| order.pointer(at).unwrap().as_i64().unwrap())
    };
    assert_eq!(corners(submit(&mut rig).0), [11, 12, 14, 14]);
    assert_eq!(corners(answer(&mut rig, false).0), [16, 12, 18, 14]);
    assert_eq!(rig.editor().request_count(), 2);
    assert_eq!(corners(submit(&mut rig).0), [16, 12, 18, 14]);
    assert_eq!(answer(&mut rig, true).0["t"], "plan");
    assert!(rig.editor().draft().is_none());
}

#[test]
fn a_hall_that_is_too_large_is_no_room() {
    let mut rig = open();
    drag(&mut rig, "dig", &[(10, 10), (40, 40)]);
    drag(&mut rig, "room:bedroom", &[(13, 13)]);
    assert!(!rig.editor().draft().unwrap().is_complete());
}

#[test]
fn a_row_has_as_many_bedrooms_as_its_drag_has_room_for() {
    for (end, rooms, lowest_z) in [
        ((3, 20), 3, 16),
        ((9, 21), 7, 16),
        ((-11, 20), 8, 16),
        ((9, 22), 4, 20),
        ((900, 20), 32, 16),
    ] {
        let mut rig = open();
        drag(&mut rig, Tool::BEDROOM_ROW, &[(0, 20), end]);
        assert_eq!(rig.editor().draft_previews()[0].rooms, rooms);
        let strokes = submit(&mut rig).1;
        let counts = ["door", "furniture", "room:bedroom"].map(|tool| cells(&strokes, tool).len());
        assert_eq!(counts, [rooms, rooms, 6 * rooms]);
        let dug = cells(&strokes, "dig");
        assert!(dug.is_superset(&cells(&strokes, "room:bedroom")));
        assert_eq!(dug.iter().map(|cell| cell[2]).min(), Some(lowest_z));
    }
}

#[test]
fn a_row_of_bedrooms_keeps_a_wall_between_itself_and_a_hall() {
    // The hall is on one side of the corridor only, so a row that is turned wrongly would meet it.
    for (start, end, nearest) in [
        ((12, 9), (24, 9), [16, 11]),
        ((9, 12), (9, 24), [11, 16]),
        ((15, 12), (24, 12), [16, 14]),
    ] {
        let mut rig = open();
        drag(&mut rig, "dig", &[(10, 10), (14, 14)]);
        drag(&mut rig, Tool::BEDROOM_ROW, &[start, end]);
        let zoned = cells(&submit(&mut rig).1, "room:bedroom");
        let floor = Vec::from_iter(zoned.iter().map(|cell| [cell[0], cell[2]]));
        assert!(floor.contains(&nearest), "{floor:?}");
        let touches_hall = |cell: &[_; 2]| cell.iter().all(|at| (9..=15).contains(at));
        assert!(!floor.iter().any(touches_hall), "{floor:?}");
    }
}

#[test]
fn a_draft_holds_only_so_many_shapes_and_orders() {
    for (tool, limit) in [("door", 256), ("lock", 24)] {
        let mut rig = open();
        (0..limit).for_each(|x| drag(&mut rig, tool, &[(x, 0)]));
        assert_eq!(rig.editor().pick(0, 5), Err(Blocked::DraftFull));
        assert_eq!(rig.editor().draft_previews().len(), limit as usize);
    }
}
