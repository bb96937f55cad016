//! Looks up and down each column of the stored tiles, past the slices of a layer.

use std::collections::BTreeMap;

use super::SIDE;
use super::store::{Terrain, TileStore, column_of};
use crate::geometry::Rect;
use crate::observation::{Beyond, Cell, LEVELS_ABOVE, PaletteEntry};

/// What the cells of one pattern have to say, for every column that has it.
#[derive(Clone, Copy, Default)]
struct Findings {
    above: [Option<usize>; LEVELS_ABOVE],
    roof: Option<usize>,
    /// Whether the highest known cell that is not over the level is open.
    starts_open: Option<bool>,
    ground: Option<(usize, u8)>,
}

/// `code` adds a kind of node to the layer's palette. It is called only for those that show.
pub(super) fn survey<'a>(
    store: &'a TileStore,
    level: i32,
    rect: Rect,
    mut code: impl FnMut(&'a PaletteEntry) -> Cell,
) -> Vec<Beyond> {
    let mut stacks: BTreeMap<(i32, i32), Vec<(i32, &Terrain)>> = BTreeMap::new();
    for (&[x, y, z], terrain) in store.terrain.iter() {
        stacks.entry((x, z)).or_default().push((y, terrain));
    }
    let mut columns = vec![Beyond::default(); rect.area()];
    let mut starts_open = vec![None; rect.area()];
    for (tile_x, tile_z, part) in rect.tiles() {
        let mut stack = stacks.remove(&(tile_x, tile_z)).unwrap_or_default();
        stack.sort_unstable_by_key(|&(y, _)| -y);
        for (tile_y, terrain) in stack {
            let findings: Vec<_> = (terrain.patterns.chunks(SIDE as usize))
                .map(|pattern| Findings::of(pattern, terrain, tile_y * SIDE - level))
                .collect();
            let mut codes = vec![None; terrain.kinds.len()];
            let mut cell =
                |kind: usize| *codes[kind].get_or_insert_with(|| code(&terrain.kinds[kind]));
            for (x, z) in part.cells() {
                let Some(at) = rect.index(x, z) else {
                    continue;
                };
                let found = &findings[usize::from(terrain.columns[column_of(x, z)])];
                let column = &mut columns[at];
                for (place, kind) in column.above.iter_mut().zip(found.above) {
                    *place = kind.map_or(*place, &mut cell);
                }
                // Tiles come from the top down, so the lowest roof is the last.
                column.roof = found.roof.map_or(column.roof, &mut cell);
                starts_open[at] = starts_open[at].or(found.starts_open);
                if let Some((kind, depth)) = found.ground
                    && starts_open[at] == Some(true)
                    && column.ground == Cell::Unknown
                {
                    (column.ground, column.depth) = (cell(kind), depth);
                }
            }
        }
    }
    columns
}

impl Findings {
    /// The pattern's lowest cell is `bottom` levels over the shown one.
    fn of(pattern: &[u16], terrain: &Terrain, bottom: i32) -> Self {
        let mut found = Self::default();
        for (height, &number) in (bottom..bottom + SIDE).zip(pattern).rev() {
            let Some(kind) = usize::from(number).checked_sub(1) else {
                continue;
            };
            let is_open = terrain.kinds[kind].open;
            if height > LEVELS_ABOVE as i32 {
                found.roof = if is_open { found.roof } else { Some(kind) };
            } else if height > 0 {
                found.above[height as usize - 1] = Some(kind);
            } else {
                found.starts_open.get_or_insert(is_open);
                if !is_open {
                    found.ground = u8::try_from(-height).ok().map(|depth| (kind, depth));
                    break;
                }
            }
        }
        found
    }
}
