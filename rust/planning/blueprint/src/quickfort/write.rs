//! A blueprint as quickfort's CSV.

use std::collections::{BTreeMap, BTreeSet};
use std::fmt::Write;

use overseer_translation::translate;

use super::sheet::Mode;
use super::{EXACT, STOREY, code};
use crate::{Blueprint, BuildSpec, Cell, FILE_TOO_LARGE, MAX_FILE, Work};

/// The codes of one section, by level downwards, row and column.
type Grid = BTreeMap<(i32, i32, i32), String>;

/// In quickfort's own levels if it fits them, and otherwise node by node.
pub fn write(blueprint: &Blueprint) -> Result<String, String> {
    let is_faithful =
        |text: &String| super::read_csv(text, None).is_ok_and(|it| it.blueprint == *blueprint);
    let text = (!blueprint.has_nodes())
        .then(|| write_as(blueprint, false))
        .filter(is_faithful)
        .unwrap_or_else(|| write_as(blueprint, true));
    match text.len() <= MAX_FILE {
        true => Ok(text),
        false => Err(translate(FILE_TOO_LARGE)),
    }
}

fn write_as(blueprint: &Blueprint, is_exact: bool) -> String {
    let height = if is_exact { 1 } else { STOREY };
    let makes = BTreeMap::from_iter(blueprint.cells());
    let (mut written, mut text) = (BTreeSet::new(), String::new());
    for (mode, word) in [
        (Mode::Dig, "dig"),
        (Mode::Build, "build"),
        (Mode::Zone, "zone"),
    ] {
        let is_build = mode == Mode::Build;
        // A tile may have two codes, as with a floor under a bed, and each then needs a section.
        let mut grids = Vec::<Grid>::new();
        for (symbol, works) in code::table(&mode, is_exact) {
            let (lift, first) = works[0];
            for (cell, make) in blueprint
                .cells()
                .filter(|(cell, _)| cell.work == first && (cell.y - lift) % height == 0)
            {
                let cells = Vec::from_iter(
                    works
                        .iter()
                        .map(|(rise, work)| cell.with(rise - lift, *work)),
                );
                let is_alike = |cell: &Cell| {
                    makes.get(cell).is_some_and(|other| {
                        is_build && *other == make || **other == BuildSpec::default()
                    })
                };
                if !cells.iter().all(is_alike) || cells.iter().all(|cell| written.contains(cell)) {
                    continue;
                }
                written.extend(cells);
                let place = ((lift - cell.y) / height, -cell.z, cell.x);
                let free = grids
                    .iter()
                    .position(|grid| !grid.contains_key(&place))
                    .unwrap_or(grids.len());
                grids.resize(grids.len().max(free + 1), Grid::new());
                let is_named = is_build
                    && (first.faces()
                        || *make != BuildSpec::default()
                        || super::furnish::is_piece(first));
                let name = is_named.then(|| {
                    let turned = match first {
                        Work::Place => make.param2.to_string(),
                        _ => BuildSpec::FACINGS[usize::from(make.facing)].into(),
                    };
                    format!("{{name={turned}/{}}}", make.material)
                });
                grids[free].insert(place, format!("{symbol}{}", name.unwrap_or_default()));
            }
        }
        grids
            .iter()
            .for_each(|grid| write_section(&mut text, grid, word, is_exact));
    }
    text
}

fn write_section(text: &mut String, grid: &Grid, mode: &str, is_exact: bool) {
    let top = grid.keys().map(|place| place.1).fold(0, i32::min);
    let left = grid.keys().map(|place| place.2).fold(0, i32::min);
    let exact = if is_exact { EXACT } else { "" };
    let modeline = format!("#{mode} start({} {}) {exact}", 1 - left, 1 - top);
    let mut at = (0, top, left);
    *text += modeline.trim_end();
    text.push('\n');
    for (&(level, row, column), code) in grid {
        if text.len() > MAX_FILE {
            return;
        } else if level != at.0 {
            let way = if level > at.0 { '>' } else { '<' };
            // Writing to a string cannot fail.
            let _ = writeln!(text, "\n#{way}{}", (level - at.0).abs());
            at = (level, top, left);
        }
        let from = if row == at.1 { at.2 } else { left };
        *text +=
            &("\n".repeat((row - at.1) as usize) + &",".repeat((column - from) as usize) + code);
        at = (level, row, column);
    }
    text.push('\n');
}
