//! Sheets: what the server's mods say of a thing that has been clicked, and what can be done with it.

use serde::Deserialize;

use crate::geometry::Pos;
use crate::wire::{amount, colour, count, id, label, object_list, optional, prose};

const MAX_FACTS: usize = 16;
const MAX_ITEMS: usize = 48;
const MAX_ACTIONS: usize = 24;
const MAX_CHOICES: usize = 256;

/// What sheets are wanted for. With neither field, none are.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct SheetSubject {
    /// The id of a sheet that is wanted wherever its thing is, such as `worker:w3`.
    pub id: Option<String>,
    /// A cell whose things are wanted.
    pub pos: Option<Pos>,
}

/// One thing, as the server describes it.
#[derive(Clone, Debug, PartialEq, Eq, Deserialize)]
pub struct Sheet {
    /// What it is asked for and acted on by.
    #[serde(deserialize_with = "id")]
    pub id: String,
    /// What it is called.
    #[serde(deserialize_with = "label")]
    pub title: String,
    /// How it stands. It may be empty.
    #[serde(default, deserialize_with = "prose")]
    pub subtitle: String,
    /// The item whose picture it has, or nothing.
    #[serde(default, deserialize_with = "prose")]
    pub item: String,
    /// Where it is, if the server says.
    #[serde(default, deserialize_with = "optional")]
    pub pos: Option<Pos>,
    /// The id of the worker that it is about, or nothing.
    #[serde(default, deserialize_with = "label")]
    pub worker: String,
    /// That worker's colour, in sRGB.
    #[serde(default, deserialize_with = "colour")]
    pub colour: Option<[u8; 3]>,
    /// The id of an overlay whose note it makes needless, or nothing.
    #[serde(default, deserialize_with = "label")]
    pub overlay: String,
    /// What is said of it.
    #[serde(default, deserialize_with = "object_list::<MAX_FACTS, _, _>")]
    pub facts: Vec<SheetFact>,
    /// The heading of its items. It may be empty.
    #[serde(default, deserialize_with = "label")]
    pub items_title: String,
    /// What it holds.
    #[serde(default, deserialize_with = "object_list::<MAX_ITEMS, _, _>")]
    pub items: Vec<SheetItem>,
    /// Its buttons and switches.
    #[serde(default, deserialize_with = "object_list::<MAX_ACTIONS, _, _>")]
    pub actions: Vec<SheetAction>,
}

/// One line of a [`Sheet`].
#[derive(Clone, Debug, PartialEq, Eq, Deserialize)]
pub struct SheetFact {
    /// What it is about.
    #[serde(deserialize_with = "label")]
    pub label: String,
    /// What it says. It may be empty.
    #[serde(default, deserialize_with = "prose")]
    pub text: String,
    /// How full its bar is, if it has one.
    #[serde(default, deserialize_with = "amount")]
    pub percent: Option<u32>,
}

/// Items of one kind that a [`Sheet`]'s thing holds.
#[derive(Clone, Debug, PartialEq, Eq, Deserialize)]
pub struct SheetItem {
    /// The item's name.
    #[serde(deserialize_with = "prose")]
    pub name: String,
    /// Its label.
    #[serde(default, deserialize_with = "label")]
    pub title: String,
    /// How many.
    #[serde(deserialize_with = "count")]
    pub count: u32,
}

/// A button or a switch on a [`Sheet`].
#[derive(Clone, Debug, PartialEq, Eq, Deserialize)]
pub struct SheetAction {
    /// What it is asked for by.
    #[serde(deserialize_with = "id")]
    pub id: String,
    /// What it says.
    #[serde(deserialize_with = "label")]
    pub title: String,
    /// The state of a switch. A button has none.
    #[serde(default, deserialize_with = "optional")]
    pub on: Option<bool>,
    /// Whether this player may only look at it.
    #[serde(default, deserialize_with = "optional")]
    pub disabled: bool,
    /// The heading of a switch. It may be empty.
    #[serde(default, deserialize_with = "label")]
    pub group: String,
    /// What the player is to type first. It is empty if nothing is.
    #[serde(default, deserialize_with = "label")]
    pub prompt: String,
    /// What the field starts with.
    #[serde(default, deserialize_with = "label")]
    pub text: String,
    /// What the player is to choose from first. The chosen id is sent as the text.
    #[serde(default, deserialize_with = "object_list::<MAX_CHOICES, _, _>")]
    pub choices: Vec<crate::TableAction>,
}
