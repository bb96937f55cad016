//! Tables that the server's mods add. The client knows nothing of what is in them.

use serde::{Deserialize, Deserializer};
use serde_json::value::RawValue;

use crate::geometry::Pos;
use crate::wire::{id, label, optional};

const MAX_COLUMNS: usize = 8;

/// A table that the server offers.
#[derive(Clone, Debug, PartialEq, Eq, Deserialize)]
pub struct Table {
    /// What it is asked for by.
    #[serde(deserialize_with = "id")]
    pub id: String,
    /// What it is called.
    #[serde(deserialize_with = "label")]
    pub title: String,
    /// The heading of each column.
    #[serde(deserialize_with = "labels")]
    pub columns: Vec<String>,
}

/// One row of a [`Table`].
#[derive(Clone, Debug, PartialEq, Eq, Deserialize)]
pub struct TableRow {
    /// The text in each column.
    #[serde(deserialize_with = "labels")]
    pub cells: Vec<String>,
    /// The place that the row is about.
    #[serde(default, deserialize_with = "optional")]
    pub pos: Option<Pos>,
}

fn labels<'de, D: Deserializer<'de>>(input: D) -> Result<Vec<String>, D::Error> {
    let texts: Vec<&RawValue> = optional(input)?;
    let texts = texts.into_iter().take(MAX_COLUMNS);
    Ok(texts.map(|text| label(text).unwrap_or_default()).collect())
}
