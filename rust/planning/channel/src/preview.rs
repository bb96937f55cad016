//! What an order would cover, cost and look like.

use std::sync::Arc;

use overseer_blueprint::{Blueprint, Catalogue, Work};

use crate::draft::Facing;
use crate::geometry::{Pos, Rect};
use crate::observation::{Observation, PaletteEntry};
use crate::shape::Run;
use crate::tools::Tool;

/// Which cells of a preview's area are marked.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum MarkedCells {
    /// All of them.
    Whole,
    /// These.
    Runs(Vec<Run>),
    /// This blueprint's, at this height over its start. Its bounds are the area, and the catalogue explains its nodes.
    Stamp(Arc<Blueprint>, i32, Arc<Catalogue>),
}

/// One shape of the draft, or the one that a click would start.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Preview {
    /// The id of its tool.
    pub tool: String,
    /// The marked area.
    pub rect: Rect,
    /// The level that it is on or, of several, the nearest to the shown one.
    pub level: i32,
    /// How many it has.
    pub levels: usize,
    /// The lowest of them.
    pub lowest: i32,
    /// Which cells of the area are marked.
    pub figure: MarkedCells,
    /// How many are, on all its levels.
    pub marked: usize,
    /// How many cells it affects, counting every level of its tool.
    pub cells: usize,
    /// Whether the tool allows an area of this size.
    pub fits: bool,
    /// Whether it takes its cells out of the draft.
    pub subtracts: bool,
    /// How many rooms it marks, unless it is a blueprint.
    pub rooms: usize,
    /// Which way it points, if the tool cares.
    pub facing: Option<Facing>,
    /// Whether the result also fills the next cell along the facing, as a bed does.
    pub has_head: bool,
    /// The name of its material or its node.
    pub material: Option<String>,
    /// What a blueprint's doors and beds are built with, where it names nothing.
    pub furniture: Vec<(Work, String)>,
    /// How that node is turned, if the player has said.
    pub param2: Option<u8>,
    /// The two cells that it joins, if it is about those alone.
    pub ends: Option<[Pos; 2]>,
}

impl Preview {
    /// Its material, if the result looks like it.
    pub fn item(&self) -> Option<&str> {
        let is_alike = !matches!(&*self.tool, Tool::LEVER | Tool::ROOF);
        self.material.as_deref().filter(|_| is_alike)
    }

    /// The marked area, with the head of a bed.
    pub fn footprint(&self) -> Rect {
        let (x, z) = self
            .facing
            .filter(|_| self.has_head)
            .map_or((0, 0), Facing::step);
        Rect {
            x0: self.rect.x0 + x.min(0),
            x1: self.rect.x1 + x.max(0),
            z0: self.rect.z0 + z.min(0),
            z1: self.rect.z1 + z.max(0),
        }
    }

    /// How many of the marked cells are known to hold what it would build there.
    pub(crate) fn built(&self, layer: &Observation, is_block: impl Fn(&str) -> bool) -> usize {
        let tool = self.tool.as_str();
        let is_built = |node: &PaletteEntry| match (tool, self.item()) {
            (Tool::WALL, _) if is_block(&node.name) => true,
            (Tool::STAIRS, _) if self.facing.is_some_and(|way| way as u8 != node.param2) => false,
            (Tool::DOOR, Some(item)) => placed_node(item, std::iter::once(&*node.name)).is_some(),
            (_, item) => item == Some(&node.name),
        };
        let (known, y) = (layer.rect(), self.level - i32::from(tool == Tool::FLOOR));
        let Rect { x0, x1, z0, z1 } = self.rect;
        let rows: Vec<_> = match &self.figure {
            MarkedCells::Runs(runs) => runs
                .iter()
                .map(|run| (run.z, run.x, run.x + run.length - 1))
                .collect(),
            _ => (z0.max(known.z0)..=z1.min(known.z1))
                .map(|z| (z, x0, x1))
                .collect(),
        };
        (rows.into_iter())
            .flat_map(|(z, x0, x1)| {
                (x0.max(known.x0)..=x1.min(known.x1)).map(move |x| Pos::new(x, y, z))
            })
            .filter(|&pos| layer.node(layer.cell(pos)).is_some_and(is_built))
            .count()
    }
}

/// How far some shapes reach together.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct DraftExtent {
    /// In cells along x.
    pub width: usize,
    /// In cells along z.
    pub depth: usize,
    /// From the lowest to the highest.
    pub levels: usize,
    /// How many cells they affect.
    pub cells: usize,
}

impl DraftExtent {
    /// With no shapes, it is nothing.
    pub fn of(shapes: &[Preview]) -> Self {
        let span = |shape: &Preview| {
            (
                shape.footprint(),
                shape.lowest,
                shape.lowest + shape.levels as i32,
            )
        };
        let whole =
            (shapes.iter().map(span)).reduce(|a, b| (a.0.union(&b.0), a.1.min(b.1), a.2.max(b.2)));
        whole.map_or(Self::default(), |(rect, low, end)| Self {
            width: rect.width(),
            depth: rect.depth(),
            levels: (low..end).len(),
            cells: shapes
                .iter()
                .map(|shape| shape.cells)
                .fold(0, usize::saturating_add),
        })
    }
}

/// The items that an order takes: one for each marked cell that is not built already.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct ItemCost {
    /// The most that it can take: unexplored cells count.
    pub needed: u32,
    /// How many the fortress has, if the server says.
    pub in_stock: Option<u32>,
}

impl ItemCost {
    /// How many the order would wait for.
    pub fn missing(self) -> u32 {
        self.in_stock
            .map_or(0, |count| self.needed.saturating_sub(count))
    }
}

/// The node that placing an item makes. The wire does not say, so this goes by how games name
/// them: a door's item is no node, but its name starts the names of its nodes.
pub fn placed_node<'a>(item: &str, nodes: impl Iterator<Item = &'a str>) -> Option<&'a str> {
    let is_form = |node: &&str| {
        let rest = node.strip_prefix(item);
        rest.is_some_and(|rest| rest.is_empty() || rest.starts_with('_'))
    };
    nodes.filter(is_form).min()
}
