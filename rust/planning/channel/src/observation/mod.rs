//! What the server has shown of one level and the ground under it.

mod beyond;
mod column;
mod mark;
mod versions;

use std::sync::Arc;

pub(crate) use beyond::BeyondCodes;
pub use beyond::{Beyond, LEVELS_ABOVE};
pub use column::{Column, ColumnEnd, Inspection};
pub use mark::{OrderMark, OrderState};
pub use versions::TileVersions;

use crate::geometry::{Pos, Rect};
use crate::overlays::Overlays;

pub(crate) const MAX_PALETTE: usize = 8192;

/// What one cell holds.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum Cell {
    /// The server did not say. This is never air.
    #[default]
    Unknown,
    /// Known to be empty.
    Air,
    /// The node at this index of [`Observation::palette`].
    Node(u16),
}

impl Cell {
    /// As wire version 1 numbers it.
    pub(crate) fn code(self) -> u16 {
        match self {
            Self::Unknown => 0,
            Self::Air => 1,
            Self::Node(index) => index + 2,
        }
    }
}

/// How a cell is known, or why it is not.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Sight {
    /// Nobody has seen it.
    Unexplored,
    /// Seen before, but not now.
    Remembered,
    /// Seen now.
    Visible,
    /// The server cannot show it, or it is outside the observation.
    Unavailable,
    /// Hidden by what is above it.
    Withheld,
}

/// One kind of node in an observation.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct PaletteEntry {
    /// The registered node name.
    pub name: String,
    /// The node's orientation or colour.
    pub param2: u8,
    /// Whether a column continues through it.
    pub open: bool,
    /// Whether the server calls it an ore.
    pub is_ore: bool,
    /// The game day on which it was observed.
    pub day: Option<u32>,
}

/// One level of an observation. Its lists are in the order of [`Rect::index`].
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Slice {
    cells: Vec<Cell>,
    sights: Vec<Sight>,
    walls: Vec<Option<u16>>,
}

impl Slice {
    pub(crate) fn with_capacity(cells: usize) -> Self {
        Self {
            cells: Vec::with_capacity(cells),
            sights: Vec::with_capacity(cells),
            walls: Vec::with_capacity(cells),
        }
    }

    pub(crate) fn push(&mut self, cell: Cell, sight: Sight, wall: Option<u16>) {
        self.cells.push(cell);
        self.sights.push(sight);
        self.walls.push(wall);
    }

    /// What each cell holds, without walls.
    pub fn cells(&self) -> &[Cell] {
        &self.cells
    }

    pub(crate) fn sights(&self) -> &[Sight] {
        &self.sights
    }

    /// The palette index of each known shaft wall. These lie in cells that are otherwise unknown,
    /// and are only for drawing.
    pub fn walls(&self) -> &[Option<u16>] {
        &self.walls
    }

    /// What to mesh in each cell: its wall if it has one, or else its contents.
    pub fn geometry(&self) -> impl ExactSizeIterator<Item = Cell> + '_ {
        self.cells
            .iter()
            .zip(&self.walls)
            .map(|(&cell, wall)| wall.map_or(cell, Cell::Node))
    }
}

/// A validated layer. Clones share their data, and may be sent to other threads.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Observation {
    data: Arc<LayerData>,
    columns: Arc<[Column]>,
    kept: bool,
    partial: bool,
    /// Actors and particles show only in here.
    drawn: Rect,
}

/// What a layer is made from.
#[derive(Debug, PartialEq, Eq)]
pub(crate) struct LayerData {
    pub level: i32,
    pub rect: Rect,
    pub palette: Vec<PaletteEntry>,
    pub slices: Vec<Slice>,
    /// Empty, or one for each column.
    pub beyond: Vec<Beyond>,
    pub days: Vec<Option<u32>>,
    pub marks: Vec<OrderMark>,
    pub overlays: Overlays,
    pub versions: TileVersions,
}

impl Observation {
    /// The caller has checked that the lists match the rectangle, and that every node is in the palette.
    pub(crate) fn new(data: LayerData) -> Self {
        let column = |index| Column::of(&data.slices, &data.palette, index);
        Self {
            columns: (0..data.rect.area()).map(column).collect(),
            kept: false,
            partial: false,
            drawn: data.rect,
            data: Arc::new(data),
        }
    }

    /// Whether the two are clones of one layer. This takes no time, however large they are.
    pub fn shares_data(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.data, &other.data)
    }

    /// What tells where its terrain differs from that of another layer of its level.
    pub fn versions(&self) -> &TileVersions {
        &self.data.versions
    }

    /// The same observation with everything visible lowered to remembered.
    pub fn demoted(&self) -> Self {
        Self {
            kept: true,
            partial: false,
            ..self.clone()
        }
    }

    pub(crate) fn partial(self) -> Self {
        Self {
            partial: true,
            ..self
        }
    }

    /// Whether the server has confirmed all of it. After a pan, the new part is only remembered.
    pub fn is_confirmed(&self) -> bool {
        !self.kept && !self.partial
    }

    /// Hides actors and particles outside the part that is drawn.
    pub fn crop(&mut self, drawn: Rect) {
        self.drawn = drawn;
    }

    /// Whether this is a kept copy, in which nothing counts as visible now.
    pub fn is_kept(&self) -> bool {
        self.kept
    }

    /// The level of the top slice.
    pub fn level(&self) -> i32 {
        self.data.level
    }

    /// The area covered: at most 63 by 63, or 256 by 256 on the tiled channel.
    pub fn rect(&self) -> Rect {
        self.data.rect
    }

    /// The nodes that cells refer to. The order may change from one observation to the next.
    pub fn palette(&self) -> &[PaletteEntry] {
        &self.data.palette
    }

    /// Two to nine slices, from the top down: slice `d` is level `level() - d`.
    pub fn slices(&self) -> &[Slice] {
        &self.data.slices
    }

    /// What lies over and far under each column, in the order of [`Rect::index`]. It is empty
    /// for a server without tiles.
    pub fn beyond(&self) -> &[Beyond] {
        &self.data.beyond
    }

    /// The ordered cells on the top level.
    pub fn marks(&self) -> &[OrderMark] {
        &self.data.marks
    }

    /// Rooms, stench, traffic and designations on the top level.
    pub fn overlays(&self) -> &Overlays {
        &self.data.overlays
    }

    /// The palette entry of a cell that holds a node.
    pub fn node(&self, cell: Cell) -> Option<&PaletteEntry> {
        match cell {
            Cell::Node(index) => self.palette().get(usize::from(index)),
            Cell::Unknown | Cell::Air => None,
        }
    }

    /// What a cell holds; unknown outside the observation.
    pub fn cell(&self, pos: Pos) -> Cell {
        self.locate(pos)
            .map_or(Cell::Unknown, |(slice, index)| slice.cells[index])
    }

    /// How a cell is known; unavailable outside the observation.
    pub fn sight(&self, pos: Pos) -> Sight {
        match self.locate(pos).map(|(slice, index)| slice.sights[index]) {
            Some(Sight::Visible) if self.kept => Sight::Remembered,
            Some(sight) => sight,
            None => Sight::Unavailable,
        }
    }

    /// Whether an actor may be drawn: every cell from the top down to its feet must be visible
    /// now, and be air or a node that `leaves_in_sight` accepts.
    ///
    /// `position` is the actor's, in nodes, and `box_bottom` the lowest y of its collision box,
    /// relative to that position.
    pub fn shows_actor(
        &self,
        position: [f32; 3],
        box_bottom: f32,
        leaves_in_sight: impl Fn(&PaletteEntry) -> bool,
    ) -> bool {
        let [x, y, z] = position;
        // The extra hundredth keeps an actor that rests on a node from counting as inside it.
        let feet = y + box_bottom + 0.01;
        if ![x, feet, z].iter().all(|value| value.is_finite()) {
            return false;
        }
        let [x, feet, z] = [x, feet, z].map(Pos::node_at);
        feet <= self.level()
            && self.drawn.contains(x, z)
            && (feet..=self.level()).rev().all(|y| {
                let pos = Pos::new(x, y, z);
                self.sight(pos) == Sight::Visible
                    && self.node(self.cell(pos)).is_none_or(&leaves_in_sight)
            })
    }

    /// Whether a particle may be drawn: every cell from the top down to it must be visible now.
    pub fn shows_particle(&self, position: [f32; 3]) -> bool {
        self.shows_actor(position, 0.0, |_| true)
    }

    /// The game day on which each cell of the top level was observed. An unknown cell has none.
    pub(crate) fn days(&self) -> Vec<Option<u32>> {
        let cells = self.data.slices[0].cells.iter();
        (cells.zip(&self.data.days))
            .map(|(&cell, day)| day.filter(|_| cell != Cell::Unknown))
            .collect()
    }

    fn locate(&self, pos: Pos) -> Option<(&Slice, usize)> {
        let depth = usize::try_from(self.level().checked_sub(pos.y)?).ok()?;
        Some((self.slices().get(depth)?, self.rect().index(pos.x, pos.z)?))
    }
}
