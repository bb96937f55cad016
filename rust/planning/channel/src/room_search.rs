//! Finds the room around a cell.

use std::collections::HashSet;

use crate::draft::MAX_ORDER_CELLS;
use crate::geometry::Rect;

const SIDES: [(i32, i32); 4] = [(0, 1), (1, 0), (0, -1), (-1, 0)];

/// The smallest rectangle that holds the open cells around `start`, if an order can cover it. A room
/// ends at walls, and at a passage one cell wide, which is a doorway whether or not it has its door.
pub(crate) fn find_room(
    start: (i32, i32),
    mut is_open: impl FnMut(i32, i32) -> bool,
) -> Option<Rect> {
    // For an open cell: whether it is in a passage, and whether it is that passage's dead end.
    let mut form_of = |(x, z): (i32, i32)| {
        let ways = is_open(x, z).then(|| SIDES.map(|(dx, dz)| is_open(x + dx, z + dz)))?;
        let [north, east, south, west] = ways;
        let is_dead_end = ways.into_iter().filter(|way| *way).count() == 1;
        Some((!(north || south) || !(east || west), is_dead_end))
    };
    let (is_narrow, _) = form_of(start)?;
    let (mut seen, mut queue) = (HashSet::from([start]), vec![start]);
    let mut rect = Rect::of_cell(start.0, start.1);
    while let Some((x, z)) = queue.pop() {
        rect = rect.union(&Rect::of_cell(x, z));
        if rect.area() > MAX_ORDER_CELLS {
            return None;
        }
        for next in SIDES.map(|(dx, dz)| (x + dx, z + dz)) {
            let belongs = |(narrow, is_dead_end)| narrow == is_narrow || is_dead_end;
            if seen.insert(next) && form_of(next).is_some_and(belongs) {
                queue.push(next);
            }
        }
    }
    Some(rect)
}
