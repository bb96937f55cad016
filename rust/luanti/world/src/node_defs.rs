//! The table of a server's node definitions.

use std::collections::HashMap;

use crate::{AIR, ContentId, IGNORE, NodeDef, UNKNOWN};

/// Every kind of node on a server. `air`, `ignore` and `unknown` are always present.
#[derive(Debug, Clone, PartialEq)]
pub struct NodeDefs {
    by_id: Vec<Option<Box<NodeDef>>>,
    ids: HashMap<String, ContentId>,
    unknown: NodeDef,
}

impl NodeDefs {
    /// Adds the three built-in nodes to a server's own, which cannot replace them.
    pub fn new(defs: impl IntoIterator<Item = (ContentId, NodeDef)>) -> Self {
        let unknown = NodeDef::solid("unknown", "unknown_node.png");
        let air = NodeDef {
            stores_light: true,
            light_propagates: true,
            sunlight_propagates: true,
            floodable: true,
            ..NodeDef::invisible("air")
        };
        let built_in = [
            (UNKNOWN, unknown.clone()),
            (AIR, air),
            (IGNORE, NodeDef::invisible("ignore")),
        ];
        let mut table = Self {
            by_id: Vec::new(),
            ids: HashMap::new(),
            unknown,
        };
        for (id, def) in built_in.into_iter().chain(defs) {
            let index = usize::from(id);
            if table.by_id.len() <= index {
                table.by_id.resize(index + 1, None);
            }
            if table.by_id[index].is_none() && !table.ids.contains_key(&def.name) {
                table.ids.insert(def.name.clone(), id);
                table.by_id[index] = Some(Box::new(def));
            }
        }
        table
    }

    /// The definition for an id; that of `unknown` when there is none.
    pub fn get(&self, id: ContentId) -> &NodeDef {
        self.by_id
            .get(usize::from(id))
            .and_then(Option::as_deref)
            .unwrap_or(&self.unknown)
    }

    /// The id of a name.
    pub fn id_of(&self, name: &str) -> Option<ContentId> {
        self.ids.get(name).copied()
    }

    /// The definition of a name.
    pub fn by_name(&self, name: &str) -> Option<&NodeDef> {
        self.id_of(name).map(|id| self.get(id))
    }

    /// Every definition, by rising id.
    pub fn iter(&self) -> impl Iterator<Item = (ContentId, &NodeDef)> {
        (0..=ContentId::MAX)
            .zip(&self.by_id)
            .filter_map(|(id, def)| Some((id, def.as_deref()?)))
    }

    /// One more than the highest id: the length of a table indexed by id.
    pub fn id_limit(&self) -> usize {
        self.by_id.len()
    }
}

impl Default for NodeDefs {
    fn default() -> Self {
        Self::new([])
    }
}
