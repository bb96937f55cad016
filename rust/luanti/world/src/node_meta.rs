//! What a node carries beside its kind.

use std::collections::HashMap;

use crate::Inventory;

/// A node's public metadata.
#[derive(Debug, Clone, PartialEq, Eq, Default)]
pub struct NodeMeta {
    /// Such as `formspec` and `infotext`.
    pub fields: HashMap<String, String>,
    /// Without lists, unless it is a chest or the like.
    pub inventory: Inventory,
}

impl NodeMeta {
    /// A field's text, or nothing.
    pub fn field(&self, name: &str) -> &str {
        self.fields.get(name).map_or("", String::as_str)
    }

    /// About how many bytes it takes.
    pub fn bytes(&self) -> usize {
        let entry = |(name, value): (&String, &String)| 64 + name.len() + value.len();
        size_of::<Self>() + self.fields.iter().map(entry).sum::<usize>() + self.inventory.bytes()
    }
}
