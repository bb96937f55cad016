//! What an order would cover, cost and look like.

use crate::draft::Facing;
use crate::geometry::Rect;

/// The draft as it stands, or the order that a click would start.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Preview {
    /// The marked area.
    pub rect: Rect,
    /// The level that it is on.
    pub level: i32,
    /// How many cells it affects, counting every level of its tool.
    pub cells: usize,
    /// Whether the tool allows an area of this size.
    pub fits: bool,
    /// Which way it points, if the tool cares.
    pub facing: Option<Facing>,
    /// Whether the result also fills the next cell along the facing, as a bed does.
    pub has_head: bool,
    /// The name of the material.
    pub item: Option<String>,
    /// How much of that it takes.
    pub bill: Option<Bill>,
}

impl Preview {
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
}

/// The items that an order takes: one for each marked cell.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Bill {
    /// The most that it can take. Cells that are built already take none.
    pub needed: u32,
    /// How many the fortress has, if the server says.
    pub in_stock: Option<u32>,
}

impl Bill {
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

/// The name that games give to the head of a bed with this foot.
pub fn head_node(foot: &str) -> Option<String> {
    Some(format!("{}_top", foot.strip_suffix("_bottom")?))
}
