use overseer_blueprint::head_node;
use overseer_channel::{Blocked, Facing, ItemCost, OrderOptions, Picked, Pos, placed_node};
use serde_json::json;

use crate::rig::*;

fn stocked() -> Rig {
    let tools = json!([{"id": "wall"}, {"id": "inspect"}, {"id": "furniture"}, {"id": "dig"},
        {"id": "floor"}, {"id": "harvest", "disabled": true}]);
    let materials = json!([{"name": "glass", "title": "Glass", "count": 4},
        {"name": "wood", "title": "Wood", "count": 90.0},
        {"name": "odd", "title": "Odd", "count": -1},
        {"name": "bed", "title": "Bed", "kind": "furniture"}]);
    Rig::open_with(&with(
        hello(),
        json!({"tools": tools, "materials": materials}),
    ))
}

fn material(rig: &mut Rig) -> Option<String> {
    rig.editor()
        .material()
        .map(|material| material.name.clone())
}

#[test]
fn a_tool_comes_with_the_last_material_of_its_kind_or_the_most_plentiful() {
    let mut rig = stocked();
    rig.editor().select_tool("wall").unwrap();
    assert_eq!(material(&mut rig).unwrap(), "wood");
    assert_eq!(
        rig.editor().select_material("bed"),
        Err(Blocked::MaterialGone("bed".into()))
    );
    rig.editor().step_material(2).unwrap();
    for (tool, expected) in [
        ("furniture", Some("bed")),
        ("dig", None),
        ("floor", Some("glass")),
    ] {
        rig.editor().select_tool(tool).unwrap();
        assert_eq!(material(&mut rig).as_deref(), expected);
    }
}

#[test]
fn stepping_goes_through_the_usable_tools_by_family() {
    let mut rig = stocked();
    for (steps, expected) in [(1, "dig"), (1, "wall"), (3, "inspect"), (-1, "floor")] {
        rig.editor().step_tool(steps).unwrap();
        assert_eq!(rig.editor().tool_id(), expected);
    }
    let mut bare = Rig::open_with(&with(hello(), json!({"tools": []})));
    assert_eq!(bare.editor().step_tool(1), Ok(()));
}

#[test]
fn the_preview_follows_the_pointer_and_counts_what_is_missing() {
    let mut rig = stocked();
    assert_eq!(rig.editor().preview(Some(Pos::new(0, 0, 0))), None);
    rig.editor().select_tool("wall").unwrap();
    rig.editor().select_material("glass").unwrap();
    rig.editor().pick(0, 0).unwrap();
    let to = |x, y, z| {
        rig.view()
            .editor()
            .preview(Some(Pos::new(x, y, z)))
            .unwrap()
    };
    let bill = rig.view().item_cost(&[to(2, 0, -1)], |_| false).unwrap();
    assert_eq!(
        (bill.needed, bill.in_stock, bill.missing()),
        (6, Some(4), 2)
    );
    assert_eq!(to(2, 1, -1).cells, 1);
    assert!(to(511, 0, 0).fits && !to(512, 0, 0).fits);
    rig.editor().pick(1, 0).unwrap();
    let preview = rig.editor().draft_previews().remove(0);
    assert_eq!((preview.cells, preview.facing), (2, None));
    assert_eq!(
        rig.view()
            .item_cost(&[preview], |_| false)
            .map(ItemCost::missing),
        Some(0)
    );
}

#[test]
fn the_bill_leaves_out_what_is_known_to_be_built() {
    let needed = |tool, item: &str, facing, is_block| {
        let tools = json!([{"id": tool, "material": "block"}]);
        let mut rig = Rig::open_with(&with(hello(), json!({"tools": tools})));
        rig.receive(&with(
            layer(),
            json!({"materials": [{"name": item, "title": ""}]}),
        ));
        rig.editor().select_tool(tool).unwrap();
        let options = OrderOptions {
            facing,
            ..rig.editor().options().clone()
        };
        rig.editor().set_options(options).unwrap();
        rig.editor().pick(-1, 0).unwrap();
        rig.editor().pick(2, 1).unwrap();
        rig.camera(|camera| camera.step_level(1));
        let preview = rig.editor().draft_previews().remove(0);
        rig.view()
            .item_cost(&[preview], |name| is_block && name == "stone")
            .unwrap()
            .needed
    };
    // Of the eight cells, one is stone and two stand on stone.
    assert_eq!(needed("wall", "wood", Facing::North, true), 7);
    assert_eq!(needed("wall", "wood", Facing::North, false), 8);
    assert_eq!(needed("floor", "stone", Facing::North, true), 6);
    assert_eq!(needed("floor", "wood", Facing::North, true), 8);
    assert_eq!(needed("stairs", "stone", Facing::North, true), 7);
    assert_eq!(needed("stairs", "stone", Facing::East, true), 8);
}

#[test]
fn one_click_drafts_a_bed_and_the_next_another() {
    let mut rig = stocked();
    rig.editor().select_tool("furniture").unwrap();
    for x in [1, 5] {
        assert_eq!(rig.editor().pick(x, 2), Ok(Picked::SecondCorner));
    }
    let preview = rig.editor().draft_previews().remove(1);
    assert_eq!(
        (preview.rect.x0, preview.cells, preview.has_head),
        (5, 2, true)
    );
    assert_eq!((preview.footprint().z0, preview.footprint().z1), (2, 3));
    assert_eq!(
        rig.view().item_cost(&[preview], |_| false),
        Some(ItemCost {
            needed: 1,
            in_stock: None
        })
    );
    assert_eq!(rig.view_mut().can_submit(), Ok(()));
    assert_eq!(Facing::from_turns(-1).step(), (-1, 0));
}

#[test]
fn a_tool_that_becomes_single_blocks_a_wider_draft() {
    let mut rig = stocked();
    rig.editor().select_tool("dig").unwrap();
    for x in [0, 1] {
        rig.editor().pick(x, 0).unwrap();
    }
    let tools = json!([{"id": "dig", "single": true}]);
    rig.receive(&json!({"v": 1, "t": "pong", "capabilities": {"tools": tools}}));
    assert_eq!(rig.view_mut().submit(), Err(Blocked::NotSingle));
}

#[test]
fn an_item_is_previewed_as_the_node_it_places() {
    let nodes = [
        "m:stone_block",
        "m:stone",
        "m:door_b",
        "m:door_a",
        "m:doorway",
    ];
    for (item, node) in [
        ("m:stone", Some("m:stone")),
        ("m:door", Some("m:door_a")),
        ("m:do", None),
    ] {
        assert_eq!(placed_node(item, nodes.into_iter()), node);
    }
    assert_eq!(head_node("beds:bed_bottom").unwrap(), "beds:bed_top");
    assert_eq!(head_node("m:hammock"), None);
}

#[test]
fn a_link_is_its_two_ends_and_a_lever_is_no_picture_of_its_block() {
    let mut rig = Rig::open_with(&with(
        hello(),
        json!({"tools": [{"id": "link"}, {"id": "lever", "material": "block"}],
            "materials": [{"name": "cobble", "title": "Cobble"}]}),
    ));
    let editor = rig.editor();
    editor.select_tool("lever").unwrap();
    editor.pick(0, 0).unwrap();
    assert_eq!(editor.material().unwrap().name, "cobble");
    assert_eq!(editor.preview(None).unwrap().item(), None);
    editor.discard_draft();
    editor.select_tool("link").unwrap();
    editor.pick(30, 0).unwrap();
    editor.pick(0, 30).unwrap();
    let preview = editor.draft_previews().remove(0);
    assert_eq!((preview.cells, rig.view().can_submit()), (2, Ok(())));
    assert_eq!(preview.ends.unwrap().map(|end| end.x), [30, 0]);
}
