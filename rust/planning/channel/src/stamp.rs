//! A blueprint in hand: how it is arranged, what it takes, and its strokes.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use overseer_blueprint::{Blueprint, Catalogue, Cell, Import, Resolved, StandIns, Turn, Work};

use crate::draft::{Blocked, Facing};
use crate::geometry::Pos;
use crate::shape::Run;
use crate::tools::Tool;

/// How a blueprint is laid.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Arrangement {
    /// Whether it is mirrored from east to west, before it is turned.
    pub is_flipped: bool,
    /// Which way its north is turned.
    pub facing: Facing,
    /// How often it is laid, each time under the last.
    pub times: u32,
}

impl Default for Arrangement {
    fn default() -> Self {
        Self {
            is_flipped: false,
            facing: Facing::North,
            times: 1,
        }
    }
}

/// What the Stamp tool lays down.
#[derive(Clone, Debug)]
pub struct Stamp {
    /// Its plan gets this title.
    pub name: String,
    /// As it was read or copied.
    pub import: Arc<Import>,
    /// What the player has swapped its materials for.
    pub stand_ins: StandIns,
    /// As this game can build it, with those.
    pub resolved: Arc<Resolved>,
    /// How it is laid.
    pub arrangement: Arrangement,
    /// With that applied.
    pub arranged: Arc<Blueprint>,
    /// How many items it takes, by their kind and name. No name stands for the usual one of the kind.
    pub bill: BTreeMap<(&'static str, String), u32>,
    /// Its lowest and highest x, y and z.
    pub bounds: [[i32; 3]; 2],
    pub(crate) tools: BTreeSet<&'static str>,
}

/// What the cells of one stroke share.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct StrokeKey<'a> {
    pub y: i32,
    pub tool: &'a str,
    pub node: &'a str,
    pub facing: u8,
    pub param2: Option<u8>,
}

/// The runs of a large plan.
pub(crate) type Runs<'a> = BTreeMap<StrokeKey<'a>, Vec<Run>>;

impl Stamp {
    pub(crate) fn new(
        name: String,
        import: Arc<Import>,
        stand_ins: StandIns,
        arrangement: Arrangement,
        catalogue: &Catalogue,
    ) -> Result<Self, Blocked> {
        let resolved = import.blueprint.resolve(catalogue, &stand_ins);
        let mut stamp = Self {
            name,
            import,
            stand_ins,
            resolved: Arc::new(resolved.map_err(Blocked::Blueprint)?),
            arrangement,
            arranged: Arc::default(),
            bill: BTreeMap::new(),
            bounds: [[0; 3]; 2],
            tools: BTreeSet::new(),
        };
        stamp.arrange(arrangement, catalogue)?;
        Ok(stamp)
    }

    /// How many things are not planned: what could not be read, and cells whose material cannot be had.
    pub fn left_out(&self) -> usize {
        self.import.left_out + self.resolved.left_out()
    }

    /// If that fails, it stays as it was.
    pub(crate) fn arrange(
        &mut self,
        arrangement: Arrangement,
        catalogue: &Catalogue,
    ) -> Result<(), Blocked> {
        let turn = Turn::new(arrangement.is_flipped, arrangement.facing as u8);
        let arranged = (self
            .resolved
            .blueprint
            .arranged(turn, arrangement.times, catalogue))
        .map_err(Blocked::Blueprint)?;
        let mut counts = BTreeMap::<(Work, &str), u32>::new();
        for (cell, make) in arranged.cells() {
            *counts.entry((cell.work, &make.material)).or_default() += 1;
        }
        self.tools = counts.keys().map(|(work, _)| work.tool()).collect();
        self.bill.clear();
        for ((work, material), count) in counts {
            let node = catalogue.get(material).filter(|_| work == Work::Place);
            let (item, cost) = node.map_or((material, 1), |node| (&node.item, node.cost()));
            if let Some(kind) = work.material().filter(|_| cost > 0) {
                let needed = self.bill.entry((kind, item.into())).or_default();
                *needed = needed.saturating_add(count.saturating_mul(cost));
            }
        }
        (self.bounds, self.arrangement) = (arranged.bounds(), arrangement);
        self.arranged = Arc::new(arranged);
        Ok(())
    }

    /// With its start at `start`. Two cleared nodes, one on the other, are one cell of Dig.
    pub(crate) fn runs(&self, start: Pos) -> Runs<'_> {
        let (mut runs, mut upper_halves) = (Runs::new(), BTreeSet::new());
        for (cell, make) in self.arranged.cells() {
            let above = Cell {
                y: cell.y + 1,
                ..cell
            };
            let tool = match cell.work {
                Work::Clear if upper_halves.remove(&cell) => continue,
                Work::Clear if self.arranged.has(above) => {
                    upper_halves.insert(above);
                    Tool::DIG
                }
                work => work.tool(),
            };
            let (x, z) = (start.x + cell.x, start.z + cell.z);
            let key = StrokeKey {
                y: start.y + cell.y,
                tool,
                node: &make.material,
                facing: make.facing,
                param2: (cell.work == Work::Place).then_some(make.param2),
            };
            let list = runs.entry(key).or_default();
            match list
                .last_mut()
                .filter(|run| (run.x + run.length, run.z) == (x, z))
            {
                Some(run) => run.length += 1,
                None => list.push(Run { x, z, length: 1 }),
            }
        }
        runs
    }
}
