//! What is known of a column outside a layer's slices. Only the tiled channel says.

use super::Cell;

/// How many levels over the shown one are listed cell by cell.
pub const LEVELS_ABOVE: usize = 3;

/// One column's cells over the level, and its ground when that is too far down for the slices.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Beyond {
    /// The cells just over the level, from the lowest.
    pub above: [Cell; LEVELS_ABOVE],
    /// The lowest known node over those that is not open.
    pub roof: Cell,
    /// The highest known node under the level that is not open, if the first known cell over it is.
    pub ground: Cell,
    /// How many levels down that is.
    pub depth: u8,
}

/// The codes of wire version 1 for `above`, `roof` and `ground`, and then `depth`.
pub(crate) type BeyondCodes = [u16; LEVELS_ABOVE + 3];

impl Beyond {
    pub(crate) fn codes(&self) -> BeyondCodes {
        let [a, b, c] = self.above.map(Cell::code);
        [
            a,
            b,
            c,
            self.roof.code(),
            self.ground.code(),
            self.depth.into(),
        ]
    }

    /// A code that is not in the palette is unknown.
    pub(crate) fn from_codes([a, b, c, roof, ground, depth]: BeyondCodes, palette: usize) -> Self {
        let cell = |code: u16| match code.checked_sub(2) {
            Some(index) if usize::from(index) < palette => Cell::Node(index),
            None if code == 1 => Cell::Air,
            _ => Cell::Unknown,
        };
        Self {
            above: [a, b, c].map(cell),
            roof: cell(roof),
            ground: cell(ground),
            depth: u8::try_from(depth).unwrap_or(u8::MAX),
        }
    }
}
