//! Makes the layer of one level from the stored tiles.

use std::collections::HashMap;
use std::hash::Hash;

use super::beyond;
use super::store::{TileStore, column_of, tile_of, within};
use crate::geometry::{Pos, Rect};
use crate::observation::{
    Beyond, Cell, LayerData, MAX_PALETTE, Observation, PaletteEntry, Sight, Slice, TileVersions,
};
use crate::overlays::Overlays;

/// The level, and eight under it.
const SLICES: usize = 9;

/// All that a composed layer depends on.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct LayerKey {
    pub level: i32,
    pub rect: Rect,
    /// The revision of the tile store.
    pub revision: u64,
    /// Where the server has just confirmed sight.
    pub sighted: Option<Rect>,
}

/// A layer to compose, on any thread.
#[derive(Debug)]
pub(crate) struct ComposeJob {
    pub layer_key: LayerKey,
    pub store: TileStore,
    /// The claim's lowest level.
    pub bottom: i32,
    /// It is given back if nothing differs, which tells the renderer that there is nothing to do.
    pub previous: Option<Observation>,
}

#[derive(Debug)]
pub(crate) struct ComposedLayer {
    pub layer_key: LayerKey,
    pub layer: Observation,
}

/// All that is known of the slices, before what is hidden from above is left out.
struct Block {
    palette: Vec<PaletteEntry>,
    /// By depth, and then as [`Rect::index`]. Each says whether it is seen now.
    cells: Vec<Vec<(Cell, bool)>>,
    days: Vec<Option<u32>>,
    beyond: Vec<Beyond>,
}

impl ComposeJob {
    pub fn compose(self) -> ComposedLayer {
        let LayerKey {
            level,
            rect,
            sighted,
            ..
        } = self.layer_key;
        let block = self.gather();
        let slices = self.slices(&block);
        let marks = (rect
            .tiles()
            .filter_map(|(x, z, _)| self.store.marks.get(&[x, level, z])))
        .flat_map(|marks| marks.iter())
        .filter(|mark| rect.contains(mark.pos.x, mark.pos.z));
        let (marks, overlays) = (marks.cloned().collect(), self.overlays());
        let mut layer = Observation::new(LayerData {
            level,
            rect,
            palette: block.palette,
            slices,
            beyond: block.beyond,
            days: block.days,
            marks,
            overlays,
            versions: self.versions(),
        });
        layer = match sighted {
            Some(sighted) if sighted.encloses(&rect) => layer,
            Some(_) => layer.partial(),
            None => layer.demoted(),
        };
        ComposedLayer {
            layer_key: self.layer_key,
            layer: self
                .previous
                .filter(|previous| *previous == layer)
                .unwrap_or(layer),
        }
    }

    /// The server has said which tiles have changed, so no cell needs to be compared.
    fn versions(&self) -> TileVersions {
        let LayerKey { level, rect, .. } = self.layer_key;
        TileVersions::new(rect, |x, z, _, hasher| {
            for y in tile_of(level + 1 - SLICES as i32)..=tile_of(level) {
                let terrain = self.store.terrain.get(&[x, y, z]);
                terrain.map(|terrain| terrain.revision).hash(hasher);
            }
        })
    }

    fn gather(&self) -> Block {
        let LayerKey {
            level,
            rect,
            sighted,
            ..
        } = self.layer_key;
        let mut block = Block {
            palette: Vec::new(),
            cells: vec![vec![(Cell::Unknown, false); rect.area()]; SLICES],
            days: vec![None; rect.area()],
            beyond: Vec::new(),
        };
        let (mut numbers, lowest) = (HashMap::new(), level + 1 - SLICES as i32);
        for (tile_x, tile_z, part) in rect.tiles() {
            for tile_y in tile_of(lowest)..=tile_of(level) {
                let place = [tile_x, tile_y, tile_z];
                let Some(terrain) = self.store.terrain.get(&place) else {
                    continue;
                };
                let sight = self.store.sight.get(&place);
                let codes: Vec<_> = (terrain.kinds.iter())
                    .map(|kind| code(kind, &mut block.palette, &mut numbers))
                    .collect();
                for y in (lowest..=level).filter(|&y| tile_of(y) == tile_y) {
                    for (x, z) in part.cells() {
                        let Some((kind, index)) =
                            terrain.kind_at(Pos::new(x, y, z)).zip(rect.index(x, z))
                        else {
                            continue;
                        };
                        let is_seen = sighted.is_some_and(|sighted| sighted.contains(x, z))
                            && sight
                                .is_some_and(|rows| rows[column_of(z, y)] >> within(x) & 1 != 0);
                        block.cells[(level - y) as usize][index] = (codes[kind], is_seen);
                        if y == level {
                            block.days[index] = terrain.kinds[kind].day;
                        }
                    }
                }
            }
        }
        block.beyond = beyond::survey(&self.store, level, rect, |kind| {
            code(kind, &mut block.palette, &mut numbers)
        });
        block
    }

    /// A column shows its open cells, the first solid one and one to support it. Lower solid cells
    /// show only as the walls of a shaft beside them.
    fn slices(&self, block: &Block) -> Vec<Slice> {
        let (width, area) = (self.layer_key.rect.width(), self.layer_key.rect.area());
        let is_open = |cell| match cell {
            Cell::Node(node) => block.palette[usize::from(node)].open,
            _ => cell == Cell::Air,
        };
        let open: Vec<usize> = (0..area)
            .map(|at| {
                block
                    .cells
                    .iter()
                    .take_while(|cells| is_open(cells[at].0))
                    .count()
            })
            .collect();
        let beside: Vec<usize> = (0..area)
            .map(|at| {
                let (west, east) = (
                    at - usize::from(at % width > 0),
                    at + usize::from((at + 1) % width > 0),
                );
                let around = [west, east, at.wrapping_sub(width), at + width];
                around
                    .into_iter()
                    .filter_map(|at| open.get(at).copied())
                    .max()
                    .unwrap_or(0)
            })
            .collect();
        let mut last: Vec<usize> = open.iter().map(|open| open + 1).collect();
        let (mut slices, mut needed) = (Vec::new(), 2);
        for (depth, cells) in block.cells.iter().enumerate() {
            let mut slice = Slice::with_capacity(area);
            let unknown = match self.layer_key.level - (depth as i32) < self.bottom {
                true => Sight::Unavailable,
                false => Sight::Unexplored,
            };
            for (at, &(cell, is_seen)) in cells.iter().enumerate() {
                match cell {
                    Cell::Unknown if depth <= last[at] => {
                        slice.push(cell, unknown, None);
                        last[at] = depth;
                    }
                    _ if depth <= last[at] && is_seen => slice.push(cell, Sight::Visible, None),
                    _ if depth <= last[at] => slice.push(cell, Sight::Remembered, None),
                    Cell::Node(wall) if depth < beside[at] && !is_open(cell) => {
                        slice.push(Cell::Unknown, Sight::Withheld, Some(wall));
                    }
                    _ => {
                        slice.push(Cell::Unknown, Sight::Withheld, None);
                        continue;
                    }
                }
                needed = needed.max(depth + 1);
            }
            slices.push(slice);
        }
        slices.truncate(needed);
        slices
    }

    fn overlays(&self) -> Overlays {
        let LayerKey { level, rect, .. } = self.layer_key;
        let listed = self.store.overlays.get(&[0, level, 0]);
        let mut overlays = listed
            .map(|listed| Overlays::clone(listed))
            .unwrap_or_default();
        for (tile_x, tile_z, part) in rect.tiles() {
            if let Some(depths) = self.store.reach.get(&[tile_x, level, tile_z]) {
                overlays.reach.resize(rect.area(), 0);
                for (x, z) in part.cells() {
                    if let Some(at) = rect.index(x, z) {
                        overlays.reach[at] = depths[column_of(x, z)];
                    }
                }
            }
        }
        overlays
    }
}

/// Adds a kind to the palette if it is new. Past the palette's limit, it is unknown.
fn code<'a>(
    kind: &'a PaletteEntry,
    palette: &mut Vec<PaletteEntry>,
    numbers: &mut HashMap<(&'a str, u8), Cell>,
) -> Cell {
    *numbers.entry((&kind.name, kind.param2)).or_insert_with(|| {
        if kind.name == "air" {
            Cell::Air
        } else if palette.len() < MAX_PALETTE {
            palette.push(PaletteEntry {
                day: None,
                ..kind.clone()
            });
            Cell::Node(palette.len() as u16 - 1)
        } else {
            Cell::Unknown
        }
    })
}
