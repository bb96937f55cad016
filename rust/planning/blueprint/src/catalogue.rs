//! A game's nodes, as its server describes them. The client has no rules of its own about them.

use std::collections::BTreeMap;
use std::sync::Arc;

use serde::{Deserialize, Deserializer};

use crate::blueprint::{BuildSpec, Work};
use crate::orientation::{Param2Type, Turn};

/// The name of the empty node, which is dug and not placed.
pub const AIR: &str = "air";
/// Luanti has ids for half as many nodes.
const MAX_NODES: usize = 65_536;
const MAX_TEXT_BYTES: usize = 256;
/// Aliases and replacements are followed this far, since they might go in a circle.
const MAX_LINKS: usize = 8;

/// The game's nodes, by name. One that is not listed is one that the game lacks.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Catalogue {
    nodes: BTreeMap<Arc<str>, CatalogueEntry>,
    /// The first node that is placed from each item.
    by_item: BTreeMap<String, Arc<str>>,
}

/// One node. A text that does not apply is empty.
#[derive(Clone, Debug, Default, PartialEq, Eq, Deserialize)]
#[serde(default)]
pub struct CatalogueEntry {
    /// Its name.
    pub node: String,
    /// What a player calls it.
    pub title: String,
    /// The node that this is only another name of.
    pub alias_of: String,
    /// The node that workers place in its stead.
    pub becomes: String,
    /// What it is placed from.
    pub item: String,
    /// How many of those it takes, or 0 for the usual one.
    #[serde(deserialize_with = "small_number")]
    pub count: u16,
    /// Whether it comes with another node, and costs nothing.
    pub part: bool,
    /// Whether it is invisible, and treated as air.
    pub needs_room: bool,
    /// The kind of material that its item is.
    pub kind: String,
    /// Whether a copy leaves it out: rock, soil, liquids, trees and plants.
    pub natural: bool,
    /// What its `param2` means.
    pub paramtype2: Param2Type,
    /// The node that looks like its mirror image, if that is another.
    pub mirror_node: String,
    /// The quarter turns that its mirror image has.
    #[serde(deserialize_with = "small_number")]
    pub mirror_turn: u16,
    /// The node that looks like it after a quarter turn, if its name says how it is turned.
    pub turn_node: String,
    /// Whether the Place tool lists it.
    pub offered: bool,
}

/// Luanti may write 2 as `2.0`.
fn small_number<'de, D: Deserializer<'de>>(input: D) -> Result<u16, D::Error> {
    f64::deserialize(input).map(|number| number as u16)
}

impl CatalogueEntry {
    /// How many of its item it takes.
    pub fn cost(&self) -> u32 {
        match self.part || self.item.is_empty() {
            true => 0,
            false => self.count.max(1).into(),
        }
    }

    /// Whether a player could place it by itself.
    pub fn is_placeable(&self) -> bool {
        !self.item.is_empty() && !self.part
    }

    /// Its title, or else its name.
    pub fn label(&self) -> &str {
        self.title.lines().next().unwrap_or(&self.node)
    }
}

impl Catalogue {
    /// Adds entries, as far as they are within the limits.
    pub fn extend(&mut self, entries: Vec<CatalogueEntry>) {
        for entry in entries {
            let texts = [
                &entry.node,
                &entry.title,
                &entry.alias_of,
                &entry.becomes,
                &entry.item,
                &entry.kind,
                &entry.mirror_node,
                &entry.turn_node,
            ];
            let is_short = texts.iter().all(|text| text.len() <= MAX_TEXT_BYTES);
            if !is_short || entry.node.is_empty() || self.nodes.len() == MAX_NODES {
                continue;
            }
            let name = Arc::<str>::from(&*entry.node);
            if entry.is_placeable() && entry.alias_of.is_empty() && entry.becomes.is_empty() {
                self.by_item
                    .entry(entry.item.clone())
                    .or_insert(name.clone());
            }
            self.nodes.insert(name, entry);
        }
    }

    /// Whether the server has sent none.
    pub fn is_empty(&self) -> bool {
        self.nodes.is_empty()
    }

    /// The entry of this very name.
    pub fn get(&self, node: &str) -> Option<&CatalogueEntry> {
        self.nodes.get(node)
    }

    /// The nodes that the Place tool lists, by name.
    pub fn offered(&self) -> impl Iterator<Item = &CatalogueEntry> {
        self.nodes.values().filter(|entry| entry.offered)
    }

    /// The node that an item becomes.
    pub fn node_of_item(&self, item: &str) -> Option<&CatalogueEntry> {
        let own = self.get(item).filter(|entry| entry.item == item);
        own.or_else(|| self.get(self.by_item.get(item)?))
    }

    /// Some node of a kind of material.
    pub(crate) fn node_of_kind(&self, kind: &str) -> Option<&CatalogueEntry> {
        self.nodes.values().find(|entry| entry.kind == kind)
    }

    /// The work of the tool that builds things like this node.
    pub fn work_like(&self, node: &str) -> Option<Work> {
        Work::for_material(&self.get(node)?.kind)
    }

    /// The name that an alias stands for. Any other name is its own.
    pub(crate) fn unalias<'a>(&'a self, name: &'a str) -> &'a str {
        self.follow(name, |entry| &entry.alias_of)
    }

    /// The name of the node that workers would place for this one.
    pub(crate) fn placed_for<'a>(&'a self, name: &'a str) -> &'a str {
        self.follow(self.unalias(name), |entry| &entry.becomes)
    }

    fn follow<'a>(&'a self, name: &'a str, link: fn(&CatalogueEntry) -> &String) -> &'a str {
        let next =
            |name: &&'a str| Some(link(self.get(name)?).as_str()).filter(|it| !it.is_empty());
        let chain = std::iter::successors(Some(name), next);
        chain.take(MAX_LINKS).last().unwrap_or(name)
    }

    /// A node as it is once the blueprint around it has been turned.
    pub(crate) fn turn(&self, make: &BuildSpec, turn: Turn) -> BuildSpec {
        let Some(entry) = self.get(&make.material) else {
            return make.clone();
        };
        let listed = |name: &str| self.nodes.get_key_value(name);
        let mirrored = listed(&entry.mirror_node).filter(|_| turn.is_flipped);
        let mut node = mirrored.unwrap_or((&make.material, entry));
        for _ in 0..turn.quarters {
            node = listed(&node.1.turn_node).unwrap_or(node);
        }
        let mirror_turn = (entry.mirror_turn % 4) as u8;
        let param2 = entry.paramtype2.turn(make.param2, turn, mirror_turn);
        BuildSpec::node(node.0.clone(), param2)
    }
}
