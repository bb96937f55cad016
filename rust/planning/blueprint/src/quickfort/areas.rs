//! A workshop or a stockpile covers an area in quickfort, and one node here.

use std::collections::BTreeMap;

use super::Mark;
use super::sheet::Mode;
use crate::Work;

/// A workshop's side, in tiles.
const SIDE: u32 = 3;

type Tile<'a> = (&'a str, [i32; 3]);

fn is_area(mark: &Mark) -> bool {
    match mark.code.works {
        [(_, Work::Bench | Work::Furnace)] => !mark.section.is_exact,
        [(_, Work::Chest)] => mark.section.mode == Mode::Place,
        _ => false,
    }
}

/// For each tile, how many with the same code lie in a row before it: to the west, and to the south.
fn count_before<'a>(marks: &'a [Mark]) -> BTreeMap<Tile<'a>, [u32; 2]> {
    let areas = marks.iter().filter(|mark| is_area(mark));
    let mut tiles = Vec::from_iter(areas.map(|mark| (&*mark.code.symbol, mark.tile)));
    tiles.sort_unstable();
    let mut counts = BTreeMap::<Tile, [u32; 2]>::new();
    for (symbol, [x, y, z]) in tiles {
        let after = |tile, axis: usize| counts.get(&(symbol, tile)).map_or(0, |it| it[axis] + 1);
        let count = [after([x - 1, y, z], 0), after([x, y, z - 1], 1)];
        counts.insert((symbol, [x, y, z]), count);
    }
    counts
}

/// Keeps the middle of each workshop, and the south-west corner of each stockpile.
pub fn reduce(marks: Vec<Mark<'_>>) -> Vec<Mark<'_>> {
    let counts = count_before(&marks);
    let is_kept = |mark: &Mark| {
        let (symbol, [x, y, z]) = (&*mark.code.symbol, mark.tile);
        let Some(&[west, south]) = counts.get(&(symbol, mark.tile)).filter(|_| is_area(mark))
        else {
            return true;
        };
        let is_middle = |before, next| {
            before % SIDE == 1 || before == 0 && !counts.contains_key(&(symbol, next))
        };
        match mark.section.mode {
            Mode::Place => west == 0 && south == 0,
            _ => is_middle(west, [x + 1, y, z]) && is_middle(south, [x, y, z + 1]),
        }
    };
    let kept = Vec::from_iter(marks.iter().map(is_kept));
    let marks = marks.into_iter().zip(kept);
    marks
        .filter_map(|(mark, is_kept)| is_kept.then_some(mark))
        .collect()
}
