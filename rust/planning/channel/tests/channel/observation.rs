use overseer_channel::{Cell, ColumnEnd::*, OrderState, PaletteEntry, Pos, Sight};
use serde_json::json;

use crate::rig::*;

fn is_grass(entry: &PaletteEntry) -> bool {
    entry.name == "grass"
}

#[test]
fn cells_are_laid_out_by_row_and_unknown_is_not_air() {
    let rig = Rig::showing(&layer());
    let shown = rig.shown();
    let (grass, stone) = (Cell::Node(1), Cell::Node(0));
    let top = [
        grass,
        Cell::Air,
        stone,
        Cell::Air,
        Cell::Unknown,
        Cell::Unknown,
    ];
    assert_eq!(shown.slices()[0].cells(), top);
    let entry = PaletteEntry {
        name: "grass".into(),
        param2: 5,
        open: true,
        is_ore: false,
        day: None,
    };
    assert_eq!(shown.node(grass), Some(&entry));
    assert_eq!(shown.cell(Pos::new(1, -3, 0)), stone);
    for outside in [(3, 0, 0), (0, 1, 0), (1, -4, 0), (0, i32::MIN, 0)] {
        assert_eq!(
            shown.cell(Pos::new(outside.0, outside.1, outside.2)),
            Cell::Unknown
        );
    }
    assert_eq!(shown.cell(Pos::new(2, -2, 0)), Cell::Unknown);
    assert_eq!(shown.slices()[2].geometry().nth(2), Some(stone));
}

#[test]
fn columns_say_what_ends_them() {
    let facts = |layer| {
        let rig = Rig::showing(&layer);
        rig.shown()
            .columns()
            .map(|c| (c.end, c.depth, c.remembered))
            .collect::<Vec<_>>()
    };
    let expected = [
        (Surface, 1, false),
        (Surface, 3, false),
        (Surface, 0, true),
        (Surface, 1, true),
        (Unexplored, 0, false),
        (Unavailable, 0, false),
    ];
    assert_eq!(facts(layer()), expected);
    assert_eq!(facts(large_layer())[0], (ViewLimit, 9, false));

    let pit_bottom = |code, state| {
        let layer = set(layer(), "/below/2/cells/1", json!(code));
        facts(set(layer, "/below/2/states/1", json!(state)))[1]
    };
    assert_eq!(pit_bottom(0, 0), (UnknownBottom, 3, false));
    assert_eq!(pit_bottom(0, 4), (UnknownBottom, 3, false));
    assert_eq!(pit_bottom(0, 3), (Unavailable, 3, false));
    assert_eq!(pit_bottom(2, 1), (Surface, 3, true));
    // The support under a visible surface does not tint it.
    assert_eq!(
        facts(set(layer(), "/states/2", json!(2)))[2],
        (Surface, 0, false)
    );
}

#[test]
fn the_oldest_form_is_all_visible() {
    let rig = Rig::showing(&without(layer(), &["states", "below"]));
    let sights = |y| {
        (0..3)
            .map(|x| rig.shown().sight(Pos::new(x, y, 0)))
            .collect::<Vec<_>>()
    };
    assert_eq!(sights(0), [Sight::Visible; 3]);
    assert_eq!(
        sights(-1),
        [Sight::Visible, Sight::Visible, Sight::Unexplored]
    );
    assert_eq!(rig.shown().column(1, 0).end, ViewLimit);
}

#[test]
fn actors_need_a_visible_open_column_down_to_their_feet() {
    let rig = Rig::showing(&layer());
    for (position, bottom, expected) in [
        ([0.4, -0.5, -0.4], 0.0, true),
        ([0.0, -0.505, 0.0], 0.0, true),
        ([0.0, 0.5, 0.0], -1.0, true),
        ([0.6, -2.5, 0.0], 0.0, true),
        ([0.4, -2.5, 0.0], 0.0, false),
        ([1.0, -3.5, 0.0], 0.0, false),
        ([1.0, 0.5, 0.0], 0.0, false),
        ([0.0, -0.5, 1.0], 0.0, false),
        ([1.0, -0.5, 1.0], 0.0, false),
        ([-0.6, -0.5, 0.0], 0.0, false),
        ([1.0, -1e30, 0.0], 0.0, false),
        ([f32::NAN, -0.5, 0.0], 0.0, false),
    ] {
        assert_eq!(
            rig.shown().shows_actor(position, bottom, is_grass),
            expected,
            "{position:?}"
        );
    }
    assert!(!rig.shown().shows_actor([0.0, -0.5, 0.0], 0.0, |_| false));
    let broken = Rig::showing(&set(layer(), "/below/0/states/1", json!(1)));
    assert!(!broken.shown().shows_actor([1.0, -2.5, 0.0], 0.0, is_grass));
}

#[test]
fn inspection_reports_the_cell_its_floor_and_its_orders() {
    let rig = Rig::showing(&layer());
    let air = rig.shown().inspect(0, 1);
    assert_eq!(
        (air.sight, air.node, air.day),
        (Sight::Remembered, Some("air"), Some(2))
    );
    assert_eq!(
        air.floor.map(|floor| (&*floor.name, floor.day)),
        Some(("stone", Some(3)))
    );
    assert!(air.marks.is_empty());

    let stone = rig.shown().inspect(2, 0);
    assert_eq!((stone.node, stone.floor), (Some("stone"), None));
    let mark = stone.marks[0];
    assert_eq!(
        (mark.state, &*mark.reason),
        (OrderState::Blocked, "No way to reach it")
    );

    let (unknown, outside) = (rig.shown().inspect(1, 1), rig.shown().inspect(9, 9));
    assert_eq!(
        (unknown.sight, unknown.node, unknown.day),
        (Sight::Unexplored, None, None)
    );
    assert_eq!(
        (outside.sight, outside.column.end),
        (Sight::Unavailable, Unavailable)
    );
}

#[test]
fn misplaced_and_malformed_marks_are_skipped() {
    let orders = json!([7, {"pos": {"x": 0}}, {"pos": Pos::new(0, 1, 0)}, {"pos": Pos::new(3, 0, 0)},
        {"pos": Pos::new(1, 0, 1), "state": "sideways"},
        {"pos": Pos::new(0, 0, 0), "state": "in_progress"}]);
    let rig = Rig::showing(&with(layer(), json!({"orders": orders})));
    let states: Vec<_> = rig.shown().marks().iter().map(|mark| mark.state).collect();
    assert_eq!(states, [OrderState::Accepted, OrderState::InProgress]);
}
