//! The Place tool's choice among the game's nodes, and of how one is turned.

use std::cmp::Reverse;
use std::collections::BTreeMap;

use overseer_blueprint::{Catalogue, CatalogueEntry, Turn};

use super::OrderEditor;
use crate::draft::{Blocked, OrderOptions};
use crate::tools::Tool;

/// A node that a player may choose.
#[derive(Clone, Copy, Debug)]
pub struct NodeChoice<'a> {
    /// What the server says of it.
    pub entry: &'a CatalogueEntry,
    /// How many of its item the fortress has.
    pub in_stock: u32,
}

impl OrderEditor {
    /// The game's nodes. It is empty if the server has sent none.
    pub fn catalogue(&self) -> &Catalogue {
        &self.catalogue
    }

    /// The offered nodes that have every word of `query` in their title or name. Those in stock come first.
    pub fn find_nodes(&self, query: &str) -> Vec<NodeChoice<'_>> {
        let query = query.to_lowercase();
        let counts = self
            .materials
            .iter()
            .map(|it| (&it.name, it.count().unwrap_or(1)));
        let stock = BTreeMap::from_iter(counts);
        let matches = |entry: &&CatalogueEntry| {
            let text = format!("{} {}", entry.title, entry.node).to_lowercase();
            query.split_whitespace().all(|word| text.contains(word))
        };
        let mut found =
            Vec::from_iter(
                self.catalogue
                    .offered()
                    .filter(matches)
                    .map(|entry| NodeChoice {
                        entry,
                        in_stock: stock.get(&entry.item).copied().unwrap_or(0),
                    }),
            );
        found.sort_by_key(|choice| (Reverse(choice.in_stock), choice.entry.label()));
        found
    }

    /// The chosen node, while the tool is one that places any.
    pub fn chosen_node(&self) -> Option<&CatalogueEntry> {
        self.tool().filter(|tool| tool.places_nodes())?;
        self.catalogue.get(self.options.material.as_ref()?)
    }

    pub(crate) fn required_catalogue(&self) -> Result<&Catalogue, Blocked> {
        match self.catalogue.is_empty() {
            true => Err(Blocked::NoCatalogue),
            false => Ok(&self.catalogue),
        }
    }

    pub(super) fn check_placeable(&self, node: &str) -> Result<(), Blocked> {
        match self.required_catalogue()?.get(node) {
            Some(entry) if entry.is_placeable() => Ok(()),
            _ => Err(Blocked::CannotPlace(node.into())),
        }
    }

    /// The `node` to send.
    pub(super) fn node<'a>(
        &self,
        tool: &Tool,
        options: &'a OrderOptions,
    ) -> Result<&'a str, Blocked> {
        if !tool.places_nodes() {
            return options.node(tool, &self.materials);
        }
        let node = options.material.as_ref().ok_or(Blocked::NeedsMaterial)?;
        self.check_placeable(node).map(|()| node.as_str())
    }

    /// The `param2` to send: the chosen one, turned to the facing.
    pub(super) fn param2(&self, tool: &Tool, options: &OrderOptions) -> Option<u8> {
        let node = options.material.as_ref().filter(|_| tool.places_nodes())?;
        let turn = Turn::new(false, options.facing as u8);
        Some(
            self.catalogue
                .get(node)?
                .paramtype2
                .turn(options.param2?, turn, 0),
        )
    }
}
