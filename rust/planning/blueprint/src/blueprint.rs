//! What is to be done to each node, counted from a start.

use std::collections::BTreeMap;
use std::sync::Arc;

use overseer_translation::tr;

use crate::catalogue::Catalogue;
use crate::orientation::Turn;

/// As many as a server takes in one plan.
pub const MAX_CELLS: usize = 262_144;
/// From the start, along each axis. No claim is wider.
const MAX_REACH: i32 = 1024;
const MAX_NAME_BYTES: usize = 128;

/// What is done to a node. The same node may be cleared and then built in.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Work {
    /// Dug out.
    Clear,
    /// The tree there is felled.
    Chop,
    /// The crop there is picked.
    Harvest,
    /// Filled with a block.
    Wall,
    /// The node under it is replaced by a block.
    Floor,
    /// They rise along the facing.
    Stairs,
    /// It digs its own shaft.
    Ladder,
    /// With the node over it.
    Door,
    /// With the next node along the facing.
    Bed,
    /// It joins the stock.
    Chest,
    /// A torch, a flower or a vessel.
    Ornament,
    /// Any node, with its `param2`, in place of what is there.
    Place,
    /// A workshop for crafting.
    Bench,
    /// A workshop for cooking.
    Furnace,
    /// It is marked as part of a bedroom.
    Bedroom,
    /// It is marked as part of a refuse area.
    Refuse,
    /// It is marked as part of a field.
    Field,
}

impl Work {
    /// Its word, the id of the server's tool for it, and the kind of material that it takes.
    fn names(self) -> (&'static str, &'static str, Option<&'static str>) {
        match self {
            Self::Clear => ("dig", "detail", None),
            Self::Chop => ("chop", "chop", None),
            Self::Harvest => ("harvest", "harvest", None),
            Self::Wall => ("wall", "wall", Some("block")),
            Self::Floor => ("floor", "floor", Some("block")),
            Self::Stairs => ("stairs", "stairs", Some("stairs")),
            Self::Ladder => ("ladder", "ladder", Some("ladder")),
            Self::Door => ("door", "door", Some("door")),
            Self::Bed => ("bed", "furniture", Some("furniture")),
            Self::Chest => ("chest", "chest", Some("chest")),
            Self::Ornament => ("ornament", "ornament", Some("ornament")),
            Self::Place => ("place", "place", Some("node")),
            Self::Bench => ("bench", "bench", Some("block")),
            Self::Furnace => ("furnace", "furnace", None),
            Self::Bedroom => ("bedroom", "room:bedroom", None),
            Self::Refuse => ("refuse", "refuse", None),
            Self::Field => ("field", "field", None),
        }
    }

    /// Such as `wall`.
    pub fn word(self) -> &'static str {
        self.names().0
    }

    /// The id of the server's tool that does it to one node.
    pub fn tool(self) -> &'static str {
        self.names().1
    }

    /// The kind of material that it takes.
    pub fn material(self) -> Option<&'static str> {
        self.names().2
    }

    /// The work that sets a material of this kind in its own cell.
    pub fn for_material(kind: &str) -> Option<Self> {
        let works = [
            Self::Wall,
            Self::Stairs,
            Self::Ladder,
            Self::Door,
            Self::Bed,
            Self::Chest,
            Self::Ornament,
        ];
        works.into_iter().find(|work| work.material() == Some(kind))
    }

    /// Whether it only marks its cell for some use.
    pub fn is_zone(self) -> bool {
        matches!(self, Self::Bedroom | Self::Refuse | Self::Field)
    }

    /// Whether it matters which way it points.
    pub fn faces(self) -> bool {
        matches!(
            self,
            Self::Stairs | Self::Ladder | Self::Door | Self::Bed | Self::Chest
        )
    }
}

/// One work on one node. They sort by level, then from the south, then from the west.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Cell {
    /// Up.
    pub y: i32,
    /// North.
    pub z: i32,
    /// East.
    pub x: i32,
    /// What is done there.
    pub work: Work,
}

impl Cell {
    /// From x, y and z.
    pub fn new([x, y, z]: [i32; 3], work: Work) -> Self {
        Self { y, z, x, work }
    }

    /// The next one along a facing.
    pub fn ahead(self, facing: u8) -> Self {
        let (x, z) = [(0, 1), (1, 0), (0, -1), (-1, 0)][usize::from(facing % 4)];
        Self {
            x: self.x + x,
            z: self.z + z,
            ..self
        }
    }

    pub(crate) fn with(self, rise: i32, work: Work) -> Self {
        Self {
            y: self.y + rise,
            work,
            ..self
        }
    }
}

/// How something is built.
#[derive(Clone, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct BuildSpec {
    /// Quarter turns clockwise from north.
    pub facing: u8,
    /// An item's name, or nothing for whatever the fortress has most of. For [`Work::Place`], the node's.
    pub material: Arc<str>,
    /// Only [`Work::Place`] has one.
    pub param2: u8,
}

impl BuildSpec {
    /// By facing.
    pub const FACINGS: [&str; 4] = ["north", "east", "south", "west"];

    pub(crate) fn node(material: Arc<str>, param2: u8) -> Self {
        Self {
            facing: 0,
            material,
            param2,
        }
    }
}

/// A plan that belongs to no place.
#[derive(Clone, Debug, Default)]
pub struct Blueprint {
    cells: BTreeMap<Cell, BuildSpec>,
    /// How many levels down a repeat lies.
    pub(crate) period: i32,
}

impl PartialEq for Blueprint {
    fn eq(&self, other: &Self) -> bool {
        self.cells == other.cells
    }
}

impl Eq for Blueprint {}

impl Blueprint {
    /// In order.
    pub fn cells(&self) -> impl Iterator<Item = (Cell, &BuildSpec)> {
        self.cells.iter().map(|(cell, make)| (*cell, make))
    }

    /// How many there are.
    pub fn len(&self) -> usize {
        self.cells.len()
    }

    /// Whether there are none.
    pub fn is_empty(&self) -> bool {
        self.cells.is_empty()
    }

    /// Whether that is done there.
    pub fn has(&self, cell: Cell) -> bool {
        self.cells.contains_key(&cell)
    }

    /// The lowest and the highest x, y and z, with the heads of beds.
    pub fn bounds(&self) -> [[i32; 3]; 2] {
        let heads = self
            .cells()
            .filter(|(cell, _)| cell.work == Work::Bed)
            .map(|(cell, make)| cell.ahead(make.facing));
        let points = self
            .cells
            .keys()
            .copied()
            .chain(heads)
            .map(|cell| [[cell.x, cell.y, cell.z]; 2]);
        let join = |[low, high]: [[i32; 3]; 2], [point, _]: [[i32; 3]; 2]| {
            [
                [0, 1, 2].map(|axis| low[axis].min(point[axis])),
                [0, 1, 2].map(|axis| high[axis].max(point[axis])),
            ]
        };
        points.reduce(join).unwrap_or_default()
    }

    /// Whether it names nodes, which only a game's catalogue can explain.
    pub fn has_nodes(&self) -> bool {
        self.cells.keys().any(|cell| cell.work == Work::Place)
    }

    /// Turned about its start, and laid `times` in all, each under the last. Facings follow, and so
    /// do the nodes that the catalogue lists.
    pub fn arranged(&self, turn: Turn, times: u32, catalogue: &Catalogue) -> Result<Self, String> {
        let times = times.clamp(1, MAX_CELLS as u32) as i32;
        let mut cells = Vec::with_capacity(self.len());
        if self.len().saturating_mul(times as usize) > MAX_CELLS {
            return Err(too_many());
        }
        for (mut cell, make) in self.cells() {
            (cell.x, cell.z) = turn.apply(cell.x, cell.z);
            let turned = match cell.work {
                Work::Place => catalogue.turn(make, turn),
                work => BuildSpec {
                    facing: turn.facing(make.facing) * u8::from(work.faces()),
                    ..make.clone()
                },
            };
            for time in 0..times {
                let drop = time.saturating_mul(self.period).min(4 * MAX_REACH);
                cells.push((cell.with(-drop, cell.work), turned.clone()));
            }
        }
        Self::of_cells(cells, self.period.saturating_mul(times))
    }

    /// Far quicker than adding them one by one. Of two for one cell, the later holds.
    pub(crate) fn of_cells(cells: Vec<(Cell, BuildSpec)>, period: i32) -> Result<Self, String> {
        cells.iter().try_for_each(|(cell, _)| check_reach(*cell))?;
        let cells = BTreeMap::from_iter(cells);
        if cells.len() > MAX_CELLS {
            return Err(too_many());
        }
        Ok(Self { cells, period })
    }

    /// A ladder takes the place of digging, since it can be hung from above and a shaft cannot.
    pub(crate) fn add(&mut self, cell: Cell, mut make: BuildSpec) -> Result<(), String> {
        check_reach(cell)?;
        if cell.work == Work::Clear && self.has(cell.with(0, Work::Ladder)) {
            return Ok(());
        } else if cell.work == Work::Ladder {
            self.remove(cell.with(0, Work::Clear));
        }
        make.facing *= u8::from(cell.work.faces());
        let is_item = cell.work.material().is_some() && make.material.contains(':');
        if cell.work != Work::Place && !(is_item && is_name(&make.material)) {
            make.material = Arc::default();
        }
        self.cells.insert(cell, make);
        if self.len() > MAX_CELLS {
            Err(too_many())
        } else {
            Ok(())
        }
    }

    pub(crate) fn remove(&mut self, cell: Cell) -> bool {
        self.cells.remove(&cell).is_some()
    }
}

fn check_reach(cell: Cell) -> Result<(), String> {
    let reach = -MAX_REACH..=MAX_REACH;
    match [cell.x, cell.y, cell.z]
        .iter()
        .all(|axis| reach.contains(axis))
    {
        true => Ok(()),
        false => Err(tr!(
            "A blueprint may reach at most 1,024 nodes from its start."
        )),
    }
}

/// Anything else names no item or node, and could not be written to a file as it is.
pub fn is_name(text: &str) -> bool {
    let is_plain = |letter: char| letter.is_ascii_alphanumeric() || "_:.+-".contains(letter);
    (1..=MAX_NAME_BYTES).contains(&text.len()) && text.chars().all(is_plain)
}

pub fn too_many() -> String {
    tr!("A blueprint may have at most 262,144 cells.")
}
