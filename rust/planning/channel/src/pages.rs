//! What officers have to tell the player.

use serde::Deserialize;

use crate::geometry::Pos;
use crate::wire::{amount, label, optional, prose};

/// Further pages are dropped until one is done.
pub(crate) const MAX_PAGES: usize = 64;

/// How pressing a page is.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Urgency {
    /// Any level that this client does not know reads as this.
    #[default]
    Note,
    /// Work is held up.
    Urgent,
    /// Someone may be hurt.
    Danger,
}

impl Urgency {
    /// The name on the wire.
    pub fn name(self) -> &'static str {
        match self {
            Self::Note => "note",
            Self::Urgent => "urgent",
            Self::Danger => "danger",
        }
    }
}

/// One officer's message.
#[derive(Clone, Debug, PartialEq, Eq, Deserialize)]
pub struct Page {
    /// Without the prefix that its entry in the list of plans has.
    pub id: String,
    /// How pressing it is.
    #[serde(default, deserialize_with = "optional")]
    pub level: Urgency,
    /// Whether this player has yet to see it.
    #[serde(default, rename = "state", deserialize_with = "is_new")]
    pub is_new: bool,
    /// The officer. May be empty.
    #[serde(default, deserialize_with = "label")]
    pub from: String,
    /// The message.
    #[serde(default, deserialize_with = "prose")]
    pub text: String,
    /// How often it has been raised.
    #[serde(default, deserialize_with = "amount")]
    pub count: Option<u32>,
    /// Where it happened.
    #[serde(default, deserialize_with = "optional")]
    pub pos: Option<Pos>,
}

impl Page {
    /// The id of its entry in the list of plans.
    pub fn entry_id(&self) -> String {
        format!("page:{}", self.id)
    }
}

fn is_new<'de, D: serde::Deserializer<'de>>(input: D) -> Result<bool, D::Error> {
    optional(input).map(|state: String| state == "new")
}
