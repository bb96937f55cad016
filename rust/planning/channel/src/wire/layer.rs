//! Reads a layer's terrain, and applies the checks that need nothing but the layer itself.

use std::hash::Hash;

use serde::{Deserialize, Deserializer};
use serde_json::value::RawValue;

use super::value::{Integer, Lenient, cause, entries, not_null, optional};
use crate::fault::LayerError;
use crate::geometry::Rect;
use crate::observation::{
    Beyond, BeyondCodes, Cell, LayerData, MAX_PALETTE, Observation, OrderMark, PaletteEntry, Sight,
    Slice, TileVersions,
};
use crate::overlays::Overlays;

const MAX_CELLS: usize = 4096;
const MAX_TEXTURE_CHARS: usize = 4096;
const MAX_SLICES_BELOW: usize = 8;
/// Leaves room for several orders on every cell.
const MARKS_A_CELL: usize = 4;

#[derive(Deserialize)]
struct RawLayer<'a> {
    rect: Rect,
    #[serde(borrow)]
    palette: Option<Vec<&'a RawValue>>,
    cells: Vec<SmallCode>,
    floors: Vec<SmallCode>,
    dates: Vec<Lenient<f64>>,
    #[serde(default, deserialize_with = "not_null")]
    states: Option<Vec<SmallCode>>,
    #[serde(default, deserialize_with = "not_null")]
    below: Option<Vec<RawSlice>>,
    #[serde(default, deserialize_with = "not_null")]
    walls: Option<Vec<SmallCode>>,
    #[serde(borrow, default, deserialize_with = "optional")]
    orders: Vec<&'a RawValue>,
    #[serde(default, deserialize_with = "optional")]
    overlays: Overlays,
}

#[derive(Deserialize)]
struct RawSlice {
    cells: Vec<SmallCode>,
    states: Vec<SmallCode>,
    #[serde(default, deserialize_with = "not_null")]
    walls: Option<Vec<SmallCode>>,
}

#[derive(Deserialize)]
struct RawEntry {
    name: String,
    texture: String,
    param2: Option<Integer>,
    #[serde(default, deserialize_with = "optional")]
    open: bool,
    #[serde(default, deserialize_with = "optional")]
    ore: bool,
    #[serde(default, deserialize_with = "optional")]
    day: Option<f64>,
}

/// A code or a state. A number that cannot be either reads as `u16::MAX`, so that the checks can
/// say where it was.
#[derive(Clone, Copy, PartialEq)]
struct SmallCode(u16);

impl<'de> Deserialize<'de> for SmallCode {
    fn deserialize<D: Deserializer<'de>>(input: D) -> Result<Self, D::Error> {
        let whole = Integer::from_f64(f64::deserialize(input)?);
        Ok(Self(
            whole
                .and_then(|whole| u16::try_from(whole.0).ok())
                .unwrap_or(u16::MAX),
        ))
    }
}

/// What a layer of the wire never has, but one that was composed from tiles and stored may.
#[derive(Default)]
pub(super) struct FromTiles {
    /// As in [`Overlays`].
    pub reach: Vec<u8>,
    pub beyond: Vec<BeyondCodes>,
}

pub(super) fn read(text: &str, y: i32) -> Result<Observation, LayerError> {
    read_within(text, y, MAX_CELLS, FromTiles::default())
}

pub(super) fn read_within(
    text: &str,
    y: i32,
    max_cells: usize,
    FromTiles { reach, beyond }: FromTiles,
) -> Result<Observation, LayerError> {
    let raw: RawLayer =
        serde_json::from_str(text).map_err(|error| LayerError::Malformed(cause(&error)))?;
    let rect = raw.rect;
    if rect.x0 > rect.x1 || rect.z0 > rect.z1 {
        return Err(LayerError::InvertedRect(rect));
    }
    if rect.area() > max_cells {
        return Err(LayerError::TooManyCells(rect.area(), max_cells));
    }
    let palette = palette(raw.palette.as_deref().unwrap_or_default())?;
    let shape = Shape {
        cells: rect.area(),
        palette: palette.len(),
    };

    shape.check_length("cells", &raw.cells)?;
    shape.check_length("floors", &raw.floors)?;
    shape.check_length("dates", &raw.dates)?;
    let floating = |(cell, floor): (&SmallCode, &SmallCode)| cell.0 == 0 && floor.0 != 0;
    if let Some(index) = raw.cells.iter().zip(&raw.floors).position(floating) {
        return Err(LayerError::FloorUnderNothing(index));
    }

    let (states, below) = match (raw.states, raw.below) {
        (Some(states), Some(below)) => (states, below),
        (None, None) => implied_states(&raw.cells, &raw.floors),
        _ => return Err(LayerError::StatesWithoutBelow),
    };
    if !(1..=MAX_SLICES_BELOW).contains(&below.len()) {
        return Err(LayerError::SliceCount(below.len()));
    }
    if below[0].cells != raw.floors {
        return Err(LayerError::FloorsDiffer);
    }

    let top = RawSlice {
        cells: raw.cells,
        states,
        walls: raw.walls,
    };
    let mut slices: Vec<Slice> = Vec::with_capacity(1 + below.len());
    for slice in std::iter::once(&top).chain(&below) {
        slices.push(shape.slice(slice, &slices)?);
    }

    let days = raw.dates.into_iter().map(|date| day(date.0)).collect();
    let marks = entries(&raw.orders, MARKS_A_CELL * max_cells)
        .filter(|mark: &OrderMark| mark.pos.y == y && rect.contains(mark.pos.x, mark.pos.z))
        .collect();
    if !beyond.is_empty() {
        shape.check_length("beyond", &beyond)?;
    }
    let from_codes = |codes| Beyond::from_codes(codes, palette.len());
    Ok(Observation::new(LayerData {
        beyond: beyond.into_iter().map(from_codes).collect(),
        level: y,
        rect,
        versions: versions(rect, &palette, &slices),
        palette,
        slices,
        days,
        marks,
        overlays: Overlays {
            reach,
            ..raw.overlays
        },
    }))
}

/// Wire version 1 does not say what has changed, so each tile's cells stand for its version.
fn versions(rect: Rect, palette: &[PaletteEntry], slices: &[Slice]) -> TileVersions {
    let cells: Vec<Vec<Cell>> = (slices.iter().map(|slice| slice.geometry().collect())).collect();
    TileVersions::new(rect, |_, _, part, hasher| {
        let columns = part.cells().filter_map(|(x, z)| rect.index(x, z));
        for cell in columns.flat_map(|at| cells.iter().map(move |slice| slice[at])) {
            match cell {
                // The order of the palette may change from one layer to the next.
                Cell::Node(index) => {
                    let entry = &palette[usize::from(index)];
                    (&entry.name, entry.param2).hash(hasher);
                }
                Cell::Unknown | Cell::Air => cell.hash(hasher),
            }
        }
    })
}

fn day(number: Option<f64>) -> Option<u32> {
    number.filter(|&day| day >= 0.0).map(|day| day as u32)
}

fn palette(list: &[&RawValue]) -> Result<Vec<PaletteEntry>, LayerError> {
    if list.len() > MAX_PALETTE {
        return Err(LayerError::PaletteTooLong(list.len()));
    }
    let entry = |raw: &RawValue| {
        let raw: RawEntry = serde_json::from_str(raw.get()).ok()?;
        let param2 = u8::try_from(raw.param2.map_or(0, |whole| whole.0)).ok()?;
        (raw.texture.chars().count() <= MAX_TEXTURE_CHARS).then(|| PaletteEntry {
            name: raw.name,
            param2,
            open: raw.open,
            is_ore: raw.ore,
            day: day(raw.day),
        })
    };
    (0..)
        .zip(list)
        .map(|(index, raw)| entry(raw).ok_or(LayerError::PaletteEntry(index)))
        .collect()
}

/// The oldest form has no states: whatever it sends is visible, and the floor is its only slice.
fn implied_states(cells: &[SmallCode], floors: &[SmallCode]) -> (Vec<SmallCode>, Vec<RawSlice>) {
    let state = |code: &SmallCode| SmallCode(if code.0 == 0 { 0 } else { 2 });
    let lower = |(cell, floor): (&SmallCode, &SmallCode)| {
        if cell.0 == 0 {
            SmallCode(4)
        } else {
            state(floor)
        }
    };
    let floor = RawSlice {
        cells: floors.to_vec(),
        states: cells.iter().zip(floors).map(lower).collect(),
        walls: None,
    };
    (cells.iter().map(state).collect(), vec![floor])
}

/// The sizes that every slice of one layer must agree with.
struct Shape {
    cells: usize,
    palette: usize,
}

impl Shape {
    fn check_length<T>(&self, list: &'static str, values: &[T]) -> Result<(), LayerError> {
        if values.len() == self.cells {
            return Ok(());
        }
        Err(LayerError::Length {
            list,
            found: values.len(),
            expected: self.cells,
        })
    }

    fn cell(&self, code: SmallCode) -> Option<Cell> {
        match code.0 {
            0 => Some(Cell::Unknown),
            1 => Some(Cell::Air),
            code => (usize::from(code - 2) < self.palette).then_some(Cell::Node(code - 2)),
        }
    }

    fn slice(&self, raw: &RawSlice, above: &[Slice]) -> Result<Slice, LayerError> {
        self.check_length("cells", &raw.cells)?;
        self.check_length("states", &raw.states)?;
        if let Some(walls) = &raw.walls {
            self.check_length("walls", walls)?;
        }
        let depth = above.len();
        let mut slice = Slice::with_capacity(self.cells);
        for index in 0..self.cells {
            let cell = self
                .cell(raw.cells[index])
                .ok_or(LayerError::Code { depth, index })?;
            let sight = match raw.states[index].0 {
                0 => Sight::Unexplored,
                1 => Sight::Remembered,
                2 => Sight::Visible,
                3 => Sight::Unavailable,
                4 if depth > 0 => Sight::Withheld,
                _ => return Err(LayerError::State { depth, index }),
            };
            if (cell != Cell::Unknown) != matches!(sight, Sight::Remembered | Sight::Visible) {
                return Err(LayerError::StateAgainstCode { depth, index });
            }
            let under_gap = above
                .last()
                .is_some_and(|up| up.cells()[index] == Cell::Unknown);
            if under_gap && sight != Sight::Withheld {
                return Err(LayerError::UnderGap { depth, index });
            }
            let wall = match self.cell(
                raw.walls
                    .as_ref()
                    .map_or(SmallCode(0), |walls| walls[index]),
            ) {
                Some(Cell::Unknown) => None,
                Some(Cell::Node(node)) if sight == Sight::Withheld => Some(node),
                _ => return Err(LayerError::Wall { depth, index }),
            };
            slice.push(cell, sight, wall);
        }
        Ok(slice)
    }
}
