//! Between a blueprint and the nodes of a game.

use std::collections::BTreeMap;

use crate::Import;
use crate::blueprint::{Blueprint, BuildSpec, Cell, Work};

/// A wall-mounted node's `param2`, by facing.
const WALLS: [u8; 4] = [4, 2, 5, 3];

/// What a blueprint needs to know of a game.
pub trait Game {
    /// The work that leaves this node, and the item that it takes. `None` if workers cannot make it.
    fn work_for(&self, node: &str) -> Option<(Work, String)>;

    /// The node that an item becomes. With no item, that of the usual one for the work.
    fn node_for(&self, work: Work, item: &str) -> String;
}

/// With no game to ask, whatever a schematic has besides air is taken for a block.
pub struct AnyGame;

impl Game for AnyGame {
    fn work_for(&self, node: &str) -> Option<(Work, String)> {
        Some((
            if node == "air" {
                Work::Clear
            } else {
                Work::Wall
            },
            node.into(),
        ))
    }

    fn node_for(&self, _work: Work, item: &str) -> String {
        item.into()
    }
}

impl Import {
    /// From a box of this size. Each node has its place in the box, its name and its `param2`. The
    /// start is the middle of the lowest level.
    pub fn of_nodes<'a>(
        size: [i32; 3],
        nodes: impl IntoIterator<Item = ([i32; 3], &'a str, u8)>,
        game: &dyn Game,
    ) -> Result<Self, String> {
        let (mut import, mut works) = (Self::default(), BTreeMap::new());
        import.blueprint.period = size[1];
        for ([x, y, z], name, param2) in nodes {
            let at = [x - size[0] / 2, y, z - size[2] / 2];
            let found = works
                .entry(name)
                .or_insert_with(|| game.work_for(name))
                .clone();
            let facing = match found {
                Some((Work::Ladder, _)) => Some(
                    WALLS
                        .iter()
                        .position(|wall| *wall == param2 % 8)
                        .unwrap_or(0) as u8,
                ),
                Some((Work::Stairs, _)) if param2 % 32 >= 4 => None,
                _ => Some(param2 % 4),
            };
            match found.zip(facing) {
                Some(((work, material), facing)) => import
                    .blueprint
                    .add(Cell::new(at, work), BuildSpec { facing, material })?,
                None => {
                    import.leave_out(format!("{x},{y},{z}: workers cannot place {name:.80} so"))
                }
            }
        }
        Ok(import)
    }
}

impl Blueprint {
    /// What stands where when it is done, by z, y and x.
    pub(crate) fn nodes(&self, game: &dyn Game) -> BTreeMap<[i32; 3], (String, u8)> {
        let mut nodes = BTreeMap::new();
        let place = |cell: Cell| [cell.z, cell.y, cell.x];
        let (dug, built): (Vec<_>, Vec<_>) =
            self.cells().partition(|(cell, _)| cell.work == Work::Clear);
        nodes.extend(
            dug.into_iter()
                .map(|(cell, _)| (place(cell), ("air".into(), 0))),
        );
        for (cell, make) in built
            .into_iter()
            .filter(|(cell, _)| cell.work.material().is_some())
        {
            let name = game.node_for(cell.work, &make.material);
            if let Some(bed) = name
                .strip_suffix("_bottom")
                .filter(|_| cell.work == Work::Bed)
            {
                nodes.insert(
                    place(cell.ahead(make.facing)),
                    (format!("{bed}_top"), make.facing),
                );
            }
            let param2 = if cell.work == Work::Ladder {
                WALLS[usize::from(make.facing)]
            } else {
                make.facing
            };
            nodes.insert(
                place(cell.with(-i32::from(cell.work == Work::Floor), cell.work)),
                (name, param2),
            );
        }
        nodes
    }
}
