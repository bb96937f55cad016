//! A blueprint in hand: how it is arranged, what it takes, and its strokes.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use overseer_blueprint::{Blueprint, Cell, Import, Work};

use crate::draft::{Blocked, Facing};
use crate::geometry::Pos;
use crate::shape::Run;
use crate::tools::Tool;

/// What the Stamp tool lays down.
#[derive(Clone, Debug)]
pub struct Stamp {
    /// Its plan gets this title.
    pub name: String,
    /// As it was read or copied.
    pub import: Arc<Import>,
    /// Whether it is mirrored from east to west, before it is turned.
    pub is_flipped: bool,
    /// How often it is laid, each time under the last.
    pub times: u32,
    /// With those two and the facing applied.
    pub arranged: Arc<Blueprint>,
    /// How many items it takes, by their kind and name. No name stands for the usual one.
    pub bill: BTreeMap<(&'static str, String), u32>,
    /// Its lowest and highest x, y and z.
    pub bounds: [[i32; 3]; 2],
    pub(crate) tools: BTreeSet<&'static str>,
}

/// The runs of a large plan, by level, tool, material and facing.
pub(crate) type Runs<'a> = BTreeMap<(i32, &'a str, &'a str, u8), Vec<Run>>;

impl Stamp {
    pub(crate) fn new(
        name: String,
        import: Arc<Import>,
        is_flipped: bool,
        facing: Facing,
        times: u32,
    ) -> Result<Self, Blocked> {
        let arranged = (import.blueprint.arranged(is_flipped, facing as u8, times))
            .map_err(Blocked::Blueprint)?;
        let mut bill = BTreeMap::new();
        for (cell, make) in arranged.cells() {
            if let Some(kind) = cell.work.material() {
                *bill.entry((kind, make.material.clone())).or_default() += 1;
            }
        }
        Ok(Self {
            name,
            import,
            is_flipped,
            times: times.max(1),
            bill,
            bounds: arranged.bounds(),
            tools: arranged.cells().map(|(cell, _)| cell.work.tool()).collect(),
            arranged: Arc::new(arranged),
        })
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
            let list = runs
                .entry((start.y + cell.y, tool, &make.material, make.facing))
                .or_default();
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
