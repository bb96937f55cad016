//! Shapes and blueprints, and the messages that carry them.

use std::collections::{BTreeSet, HashSet};

use overseer_blueprint::Import;
use overseer_channel::{Blocked, Facing, OrderOptions, Pos, Shape, Tool};
use serde_json::{Value, json};

use crate::rig::{Rig, deep_hello, hello, with};

fn open() -> Rig {
    let tools = json!([{"id": "dig", "shapes": true}, {"id": "detail", "shapes": true}, {"id": "furniture"}]);
    Rig::open_with(&deep_hello(tools, json!(["schemes"])))
}

fn cells(shape: Shape, a: Pos, b: Pos) -> Vec<(i32, i32)> {
    (shape.runs(a, b).into_iter())
        .flat_map(|run| (run.x..run.x + run.length).map(move |x| (x, run.z)))
        .collect()
}

fn mark(rig: &mut Rig, shape: Shape, corners: [Pos; 2]) {
    rig.editor().select_tool("dig").unwrap();
    rig.editor()
        .set_options(OrderOptions {
            shape,
            ..OrderOptions::default()
        })
        .unwrap();
    for corner in corners {
        rig.camera(|camera| camera.set_level(corner.y));
        rig.editor().pick(corner.x, corner.z).unwrap();
    }
    rig.sent();
}

/// Each marked cell of the parts, with its tool and facing, and then the request.
fn planned(rig: &mut Rig) -> (Vec<([i64; 3], String, i64)>, Value) {
    let (mut sent, mut marked) = (rig.sent(), Vec::new());
    let request = sent.pop().unwrap();
    assert_eq!(
        (&request["t"], &request["n"]),
        (&json!("plan"), &json!(sent.len()))
    );
    for (i, part) in (1..).zip(sent) {
        assert!(part.to_string().len() <= 8192 && part["i"] == i && part["of"] == request["req"]);
        for stroke in part["strokes"].as_array().unwrap() {
            let [y, facing] = ["y", "facing"].map(|key| stroke[key].as_i64().unwrap());
            for run in stroke["runs"].as_str().unwrap().split(' ') {
                let run: Vec<i64> = run
                    .split(',')
                    .map(|number| number.parse().unwrap())
                    .collect();
                let tool = stroke["tool"].as_str().unwrap();
                marked.extend(
                    (run[0]..run[0] + run[2]).map(|x| ([x, y, run[1]], tool.to_owned(), facing)),
                );
            }
        }
    }
    (marked, request)
}

#[test]
fn shapes_look_as_they_should() {
    let drawn = |shape| {
        let cells = cells(shape, Pos::new(0, 0, 0), Pos::new(6, 0, 4));
        let row =
            |z| String::from_iter((0..7).map(|x| if cells.contains(&(x, z)) { '#' } else { '.' }));
        Vec::from_iter((0..5).map(row)).join(" ")
    };
    assert_eq!(
        drawn(Shape::Line),
        "##..... .##.... ..###.. ....##. .....##"
    );
    assert_eq!(
        drawn(Shape::Hollow),
        "####### #.....# #.....# #.....# #######"
    );
    assert_eq!(
        drawn(Shape::Ellipse),
        ".#####. ####### ####### ####### .#####."
    );
    assert_eq!(
        drawn(Shape::Ring),
        ".#####. ##...## #.....# ##...## .#####."
    );
}

#[test]
fn every_shape_can_be_walked_and_fills_its_box_from_side_to_side() {
    let mut random = fastrand::Rng::with_seed(3);
    for _ in 0..300 {
        let [a, b] = [(); 2].map(|()| Pos::new(random.i32(-12..12), 0, random.i32(-12..12)));
        for (shape, _) in Shape::ALL {
            let list = cells(shape, a, b);
            let mut left = HashSet::<_>::from_iter(list.clone());
            assert_eq!(left.len(), list.len());
            let xs = BTreeSet::from_iter(list.iter().map(|cell| cell.0));
            assert!(
                xs.into_iter().eq(a.x.min(b.x)..=a.x.max(b.x)),
                "{shape:?} {a:?} {b:?}"
            );
            let mut reached = vec![list[0]];
            while let Some((x, z)) = reached.pop() {
                if left.remove(&(x, z)) {
                    reached.extend([(x - 1, z), (x + 1, z), (x, z - 1), (x, z + 1)]);
                }
            }
            assert!(left.is_empty(), "{shape:?} {a:?} {b:?}");
        }
    }
}

#[test]
fn a_box_across_levels_clears_each_node_once() {
    for top in 1..5 {
        let mut rig = open();
        mark(
            &mut rig,
            Shape::Box,
            [Pos::new(0, top, 0), Pos::new(0, 0, 0)],
        );
        rig.view_mut().submit().unwrap();
        let heights =
            |([_, y, _], tool, _): ([i64; 3], String, i64)| y..=y + i64::from(tool == "dig");
        let mut cleared: Vec<_> = planned(&mut rig).0.into_iter().flat_map(heights).collect();
        cleared.sort();
        assert_eq!(cleared, Vec::from_iter(0..=i64::from(top) + 1));
    }
}

#[test]
fn a_small_box_is_a_plain_order_unless_it_is_saved() {
    let corners = [Pos::new(0, 0, 0), Pos::new(3, 0, 3)];
    let mut rig = open();
    mark(&mut rig, Shape::Box, corners);
    rig.view_mut().submit().unwrap();
    assert_eq!(rig.sent()[0]["t"], "order");
    let mut rig = open();
    mark(&mut rig, Shape::Box, corners);
    rig.view_mut().save_project("Cellar").unwrap();
    let (marked, request) = planned(&mut rig);
    assert_eq!(
        (marked.len(), &request["name"], &request["save"]),
        (16, &json!("Cellar"), &json!(true))
    );
    let mut rig = Rig::open();
    mark(&mut rig, Shape::Ring, corners);
    assert_eq!(rig.view_mut().save_project(""), Err(Blocked::CannotSave));
}

#[test]
fn the_most_scattered_plan_fits_its_parts_and_is_resent_whole() {
    let rows = (0..128).map(|z| ["d,,", ",d,"][z % 2].repeat(128) + "\n");
    let text = String::from_iter(["#dig\n".to_owned()].into_iter().chain(rows));
    let mut rig = open();
    rig.editor()
        .set_blueprint("Checks", Import::read(text.as_bytes(), None).unwrap())
        .unwrap();
    rig.editor().pick(-30_000, -30_000).unwrap();
    rig.view_mut().submit().unwrap();
    let first = planned(&mut rig);
    assert!(first.0.len() == 16_384 && first.1["n"].as_i64().unwrap() > 20);
    rig.view_mut().submit().unwrap();
    assert_eq!(planned(&mut rig), first);
}

#[test]
fn the_parts_of_a_vast_plan_stay_within_the_servers_rate() {
    let mut rig = open();
    rig.draft_shaft(20_000);
    rig.view_mut().submit().unwrap();
    let (mut sent, mut ticks) = (rig.sent(), 0);
    while sent.iter().all(|message| message["t"] != "plan") {
        ticks += 1;
        rig.wait(100);
        sent.extend(rig.sent());
        // Submitting again must not start it over.
        rig.view_mut().submit().unwrap();
        assert!(sent.len() <= 100 + 5 * ticks && ticks < 50, "{ticks}");
    }
    let parts = Vec::from_iter(sent.iter().filter_map(|message| message["i"].as_u64()));
    assert!(parts.len() > 150 && parts.iter().copied().eq(1..=parts.len() as u64));
}

#[test]
fn a_tool_with_levels_takes_corners_on_two_in_a_plain_order() {
    let tools = json!([{"id": "stairwell", "levels": true, "height": 3}]);
    let mut rig = Rig::open_with(&with(hello(), json!({"tools": tools})));
    rig.editor().select_tool("stairwell").unwrap();
    rig.editor().pick(0, 0).unwrap();
    rig.camera(|camera| camera.set_level(-20));
    rig.editor().pick(5, 5).unwrap();
    rig.view_mut().submit().unwrap();
    let order = rig.sent_of("order").remove(0);
    assert_eq!(
        (&order["a"]["y"], &order["b"]["y"]),
        (&json!(0), &json!(-20))
    );
}

#[test]
fn a_stamp_turns_with_its_facings_and_needs_the_servers_tools() {
    let read = |text: &str| Import::read(text.as_bytes(), None).unwrap();
    let mut rig = open();
    assert_eq!(
        rig.editor()
            .select_tool(Tool::STAMP)
            .and(rig.editor().pick(0, 0)),
        Err(Blocked::NeedsBlueprint)
    );
    rig.editor()
        .set_blueprint("Bed", read("#build\n,,b"))
        .unwrap();
    let mut beds = Vec::new();
    for (n, facing) in [(1, Facing::North), (2, Facing::East)] {
        rig.editor()
            .set_options(OrderOptions {
                facing,
                ..OrderOptions::default()
            })
            .unwrap();
        rig.editor().pick(10, 10).unwrap();
        rig.view_mut().submit().unwrap();
        beds.extend(
            planned(&mut rig)
                .0
                .into_iter()
                .map(|(cell, _, facing)| (cell, facing)),
        );
        rig.receive(&json!({"v": 1, "t": "reply", "req": format!("camera:{n}"), "ok": true}));
        rig.sent();
    }
    assert_eq!(beds, [([12, 0, 10], 0), ([10, 0, 8], 1)]);
    rig.editor()
        .set_blueprint("Wall", read("#build\nCw"))
        .unwrap();
    rig.editor().pick(0, 0).unwrap();
    assert_eq!(
        rig.view_mut().submit(),
        Err(Blocked::NoSuchTool("wall".into()))
    );
}
