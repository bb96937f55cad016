//! What workers can build in this game. Only the server knows, so it sends a list before its hello.

use std::collections::BTreeMap;

use base64::Engine;
use overseer_blueprint::{Game, Work};
use serde::Deserialize;

use crate::editor::OrderEditor;
use crate::reassembly::BASE64;

/// Luanti has ids for half as many nodes.
const MAX_NODES: usize = 65_536;
/// One message may unpack to this much.
const MAX_BYTES: usize = 1 << 20;
const MAX_NAME_BYTES: usize = 256;

/// The game's nodes, by name. One that is not listed cannot be built, and is not natural.
#[derive(Clone, Debug, Default)]
pub(crate) struct Catalogue(BTreeMap<String, CatalogueEntry>);

#[derive(Clone, Debug, Deserialize)]
pub(crate) struct CatalogueEntry {
    node: String,
    /// It is a kind of material, or `clear` for a node that only needs room.
    #[serde(default)]
    kind: String,
    #[serde(default)]
    item: String,
    #[serde(default)]
    natural: bool,
}

/// Answers a blueprint's questions from the catalogue and the fortress's stock.
pub(crate) struct CatalogueGame<'a> {
    pub catalogue: &'a Catalogue,
    pub editor: &'a OrderEditor,
}

impl Catalogue {
    /// Reads the `data` of one message: a JSON list, in zstd, in base64.
    pub fn unpack(data: &str) -> Option<Vec<CatalogueEntry>> {
        let json = zstd::bulk::decompress(&BASE64.decode(data).ok()?, MAX_BYTES).ok()?;
        serde_json::from_slice(&json).ok()
    }

    pub fn extend(&mut self, entries: Vec<CatalogueEntry>) {
        for entry in entries {
            let texts = [&entry.node, &entry.kind, &entry.item];
            if self.0.len() < MAX_NODES && texts.iter().all(|text| text.len() <= MAX_NAME_BYTES) {
                self.0.insert(entry.node.clone(), entry);
            }
        }
    }

    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    /// Whether a copy leaves this node as it finds it: rock, soil, liquids, trees and plants.
    pub fn is_natural(&self, node: &str) -> bool {
        self.0.get(node).is_some_and(|entry| entry.natural)
    }
}

impl Game for CatalogueGame<'_> {
    fn work_for(&self, node: &str) -> Option<(Work, String)> {
        let entry = self.catalogue.0.get(node)?;
        match entry.kind.as_str() {
            "clear" => Some((Work::Clear, String::new())),
            kind => Some((Work::for_material(kind)?, entry.item.clone())),
        }
    }

    fn node_for(&self, work: Work, item: &str) -> String {
        let kind = work.material().unwrap_or_default();
        let usual = self
            .editor
            .usual_material(kind)
            .map(|usual| usual.name.as_str());
        let item = Some(item).filter(|item| !item.is_empty()).or(usual);
        let mut entries = self.catalogue.0.values();
        let entry = match item {
            Some(item) => self
                .catalogue
                .0
                .get(item)
                .or_else(|| entries.find(|entry| entry.item == item)),
            None => entries.find(|entry| entry.kind == kind),
        };
        entry
            .map(|entry| entry.node.as_str())
            .or(item)
            .unwrap_or("air")
            .into()
    }
}
