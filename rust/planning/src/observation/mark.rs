//! Cells that have been ordered.

use serde::Deserialize;

use crate::geometry::Pos;
use crate::wire::{label, optional, prose};

/// One ordered cell. It may be unexplored.
#[derive(Clone, Debug, PartialEq, Eq, Deserialize)]
pub struct OrderMark {
    /// The cell.
    pub pos: Pos,
    /// How far the work has got.
    #[serde(default, deserialize_with = "optional")]
    pub state: OrderState,
    /// The kind of order, such as `dig`. May be empty.
    #[serde(default, deserialize_with = "label")]
    pub kind: String,
    /// Why it is blocked. May be empty.
    #[serde(default, deserialize_with = "prose")]
    pub reason: String,
}

/// How far the work on a cell has got.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum OrderState {
    /// Waiting for a worker. Any state that this client does not know reads as this.
    #[default]
    Accepted,
    /// A worker is on it.
    InProgress,
    /// It cannot be done at present.
    Blocked,
    /// Finished.
    Done,
    /// Suggested to the player, and not yet confirmed.
    Proposed,
}

impl OrderState {
    /// The name on the wire, such as `in_progress`.
    pub fn name(self) -> &'static str {
        match self {
            Self::Accepted => "accepted",
            Self::InProgress => "in_progress",
            Self::Blocked => "blocked",
            Self::Done => "done",
            Self::Proposed => "proposed",
        }
    }
}
