//! Between a blueprint and a box of nodes.

use std::collections::BTreeMap;
use std::sync::Arc;

use overseer_translation::tr;

use crate::Import;
use crate::blueprint::{Blueprint, BuildSpec, Cell, MAX_CELLS, Work, is_name, too_many};
use crate::catalogue::{AIR, Catalogue};

impl Import {
    /// From a box of this size. Each node has its place in the box, its name and its `param2`. The
    /// start is the middle of the lowest level.
    pub fn of_nodes<'a>(
        size: [i32; 3],
        nodes: impl IntoIterator<Item = ([i32; 3], &'a str, u8)>,
    ) -> Result<Self, String> {
        let (mut import, mut cells) = (Self::default(), Vec::new());
        let mut names = BTreeMap::<&str, Option<Arc<str>>>::new();
        for (count, ([x, y, z], name, param2)) in nodes.into_iter().enumerate() {
            if count == MAX_CELLS {
                return Err(too_many());
            }
            let cell = |work| Cell::new([x - size[0] / 2, y, z - size[2] / 2], work);
            match names
                .entry(name)
                .or_insert_with(|| is_name(name).then(|| name.into()))
            {
                _ if name == AIR => cells.push((cell(Work::Clear), BuildSpec::default())),
                Some(name) => {
                    cells.push((cell(Work::Place), BuildSpec::node(name.clone(), param2)))
                }
                None => import.leave_out(tr!(
                    "{0},{1},{2}: \"{3}\" is no node's name",
                    x,
                    y,
                    z,
                    format!("{name:.80}")
                )),
            }
        }
        import.blueprint = Blueprint::of_cells(cells, size[1])?;
        Ok(import)
    }
}

impl Blueprint {
    /// What stands where when it is done, by z, y and x. `usual` gives the item for a kind of material.
    pub(crate) fn nodes<'a>(
        &'a self,
        catalogue: &Catalogue,
        usual: &dyn Fn(&str) -> Option<&'a str>,
    ) -> BTreeMap<[i32; 3], (String, u8)> {
        let mut nodes = BTreeMap::new();
        let place = |cell: Cell| [cell.z, cell.y, cell.x];
        let dug = self.cells().filter(|(cell, _)| cell.work == Work::Clear);
        nodes.extend(dug.map(|(cell, _)| (place(cell), (AIR.into(), 0))));
        for (cell, make) in self.cells() {
            let Some(kind) = cell.work.material() else {
                continue;
            };
            if cell.work == Work::Place {
                nodes.insert(place(cell), (make.material.to_string(), make.param2));
                continue;
            }
            let item = Some(&*make.material).filter(|item| !item.is_empty());
            let entry = match item.or_else(|| usual(kind)) {
                Some(item) => catalogue.node_of_item(item),
                None => catalogue.node_of_kind(kind),
            };
            let Some(entry) = entry else {
                continue;
            };
            let param2 = match cell.work.faces() {
                true => entry.paramtype2.facing(make.facing),
                false => entry.paramtype2.upright(),
            };
            if let Some(head) = head_node(&entry.node).filter(|_| cell.work == Work::Bed) {
                nodes.insert(place(cell.ahead(make.facing)), (head, param2));
            }
            let filled = cell.with(-i32::from(cell.work == Work::Floor), cell.work);
            nodes.insert(place(filled), (entry.node.clone(), param2));
        }
        nodes
    }
}

/// The name that games give to the head of a bed with this foot.
pub fn head_node(foot: &str) -> Option<String> {
    Some(format!("{}_top", foot.strip_suffix("_bottom")?))
}
