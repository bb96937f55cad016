//! Our own blueprints are worth building.

use std::collections::BTreeSet;

use overseer_blueprint::{Blueprint, Cell, Work};

use crate::support::*;

/// The cells that can be walked to from one, with no door opened, within those that `is_open` allows.
fn room(from: Cell, blueprint: &Blueprint, is_open: impl Fn(Cell) -> bool) -> BTreeSet<Cell> {
    let (mut reached, mut next) = (BTreeSet::new(), vec![from]);
    while let Some(cell) = next.pop() {
        let is_door = blueprint.has(Cell {
            work: Work::Door,
            ..cell
        });
        if is_open(cell) && !is_door && reached.insert(cell) {
            assert!(reached.len() < 100, "the room is open to the outside");
            next.extend((0..4).map(|facing| cell.ahead(facing)));
        }
    }
    reached
}

#[test]
fn the_bedrooms_sleep_seven_with_a_room_each() {
    let blueprint = plan(SHIPPED[0]);
    let is_dug = |cell| {
        blueprint.has(Cell {
            work: Work::Clear,
            ..cell
        })
    };
    let mut rooms = BTreeSet::new();
    for (bed, make) in blueprint.cells().filter(|(cell, _)| cell.work == Work::Bed) {
        let cells = room(bed, &blueprint, is_dug);
        assert!(
            cells.len() == 6 && cells.contains(&bed.ahead(make.facing)),
            "{bed:?}"
        );
        rooms.insert(cells);
    }
    assert_eq!(rooms.len(), 7);
}

#[test]
fn the_cottage_has_a_roof_over_all_of_it() {
    let blueprint = plan(SHIPPED[1]);
    let has = |cell, y, work| blueprint.has(Cell { y, work, ..cell });
    let inside = room(Cell::new([0, 0, 1], Work::Floor), &blueprint, |cell| {
        !has(cell, 0, Work::Wall)
    });
    assert_eq!(inside.len(), 16);
    for cell in inside {
        let roof = (2..9)
            .find(|&y| has(cell, y, Work::Stairs))
            .expect("a roof");
        for (y, side) in (2..roof).flat_map(|y| [1, 3].map(|facing| (y, cell.ahead(facing)))) {
            assert_eq!(
                has(side, y, Work::Wall),
                has(side, 0, Work::Wall),
                "the gable at {side:?}"
            );
        }
    }
}
