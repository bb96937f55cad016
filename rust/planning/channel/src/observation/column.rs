//! What is found by looking straight down one column.

use super::{Cell, Observation, OrderMark, PaletteEntry, Sight, Slice};
use crate::geometry::Pos;

/// The facts needed to draw one column.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Column {
    /// What stops the eye.
    pub end: ColumnEnd,
    /// How many levels down that is: 0 on the shown level, 1 for ordinary ground. For
    /// [`ColumnEnd::ViewLimit`], the first level that was not supplied.
    pub depth: u8,
    /// Whether any cell from the top down to the end is only remembered.
    pub remembered: bool,
}

/// What ends a column.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum ColumnEnd {
    /// The top cell is unexplored.
    Unexplored,
    /// A cell that the server cannot show, at any depth.
    Unavailable,
    /// Open at the top, with unknown ground lower down.
    UnknownBottom,
    /// Still open in the last slice.
    ViewLimit,
    /// A known node that is not open.
    Surface,
}

/// Everything known about one cell of the shown level.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Inspection<'a> {
    /// The cell.
    pub pos: Pos,
    /// How it is known.
    pub sight: Sight,
    /// The name of its node: `air` when it is empty, and `None` when it is unknown.
    pub node: Option<&'a str>,
    /// The game day on which it was observed.
    pub day: Option<u32>,
    /// The node directly under it, unless that is air or unknown.
    pub floor: Option<&'a PaletteEntry>,
    /// What lies below, and how far down.
    pub column: Column,
    /// The orders on it.
    pub marks: Vec<&'a OrderMark>,
}

impl Column {
    const OUTSIDE: Self = Self {
        end: ColumnEnd::Unavailable,
        depth: 0,
        remembered: false,
    };

    pub(super) fn of(slices: &[Slice], palette: &[PaletteEntry], index: usize) -> Self {
        let mut column = Self {
            end: ColumnEnd::ViewLimit,
            depth: 0,
            remembered: false,
        };
        for slice in slices {
            let sight = slice.sights[index];
            column.remembered |= sight == Sight::Remembered;
            column.end = match slice.cells[index] {
                Cell::Unknown if sight == Sight::Unavailable => ColumnEnd::Unavailable,
                Cell::Unknown if column.depth == 0 => ColumnEnd::Unexplored,
                Cell::Unknown => ColumnEnd::UnknownBottom,
                Cell::Node(node) if !palette[usize::from(node)].open => ColumnEnd::Surface,
                Cell::Node(_) | Cell::Air => {
                    column.depth += 1;
                    continue;
                }
            };
            break;
        }
        column
    }
}

impl Observation {
    /// Every column, in the order of [`Rect::index`](crate::Rect::index).
    pub fn columns(&self) -> impl ExactSizeIterator<Item = Column> + '_ {
        (0..self.columns.len()).map(|index| self.column_at(index))
    }

    /// One column; unavailable outside the observation.
    pub fn column(&self, x: i32, z: i32) -> Column {
        self.rect()
            .index(x, z)
            .map_or(Column::OUTSIDE, |index| self.column_at(index))
    }

    /// The facts about one cell of the top level.
    pub fn inspect(&self, x: i32, z: i32) -> Inspection<'_> {
        let pos = Pos::new(x, self.level(), z);
        let node = match self.cell(pos) {
            Cell::Air => Some("air"),
            cell => self.node(cell).map(|entry| entry.name.as_str()),
        };
        Inspection {
            pos,
            sight: self.sight(pos),
            node,
            day: node
                .and(self.rect().index(x, z))
                .and_then(|index| self.data.days[index]),
            floor: self.node(self.cell(Pos {
                y: pos.y - 1,
                ..pos
            })),
            column: self.column(x, z),
            marks: self.marks().iter().filter(|mark| mark.pos == pos).collect(),
        }
    }

    fn column_at(&self, index: usize) -> Column {
        let mut column = self.columns[index];
        column.remembered |= self.kept && self.data.slices[0].cells[index] != Cell::Unknown;
        column
    }
}
