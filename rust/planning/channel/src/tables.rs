//! Tables that the server's mods add. The client knows nothing of what is in them.

use serde::{Deserialize, Deserializer};
use serde_json::value::RawValue;

use crate::geometry::Pos;
use crate::wire::{id, label, object_list, optional, prose};

const MAX_COLUMNS: usize = 8;
const MAX_ACTIONS: usize = 4;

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
    /// What the player is to type for an action. It is empty if nothing is.
    #[serde(default, deserialize_with = "label")]
    pub prompt: String,
    /// What can be done with a row that has a key.
    #[serde(default, deserialize_with = "object_list::<MAX_ACTIONS, _, _>")]
    pub actions: Vec<TableAction>,
}

/// A button for the rows of a [`Table`].
#[derive(Clone, Debug, PartialEq, Eq, Deserialize)]
pub struct TableAction {
    /// What it is asked for by.
    #[serde(deserialize_with = "id")]
    pub id: String,
    /// What the button says.
    #[serde(deserialize_with = "label")]
    pub title: String,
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
    /// What the table's actions know it by. It is empty if they do not apply.
    #[serde(default, deserialize_with = "prose")]
    pub key: String,
    /// The item whose picture it has, or nothing.
    #[serde(default, deserialize_with = "prose")]
    pub item: String,
}

fn labels<'de, D: Deserializer<'de>>(input: D) -> Result<Vec<String>, D::Error> {
    let texts: Vec<&RawValue> = optional(input)?;
    let texts = texts.into_iter().take(MAX_COLUMNS);
    Ok(texts.map(|text| label(text).unwrap_or_default()).collect())
}
