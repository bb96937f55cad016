//! Cells that have been ordered.

use std::time::Duration;

use serde::{Deserialize, Deserializer};

use crate::geometry::Pos;
use crate::wire::{label, optional, prose};

/// A longer dig counts as this long.
const MAX_DIG_SECONDS: f64 = 3600.0;
/// A mark with a longer name for its node has none.
const MAX_NAME_BYTES: usize = 256;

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
    /// The node that is to be built there, or under it for a floor. May be empty.
    #[serde(default, deserialize_with = "node_name")]
    pub node: String,
    /// That node's orientation or colour.
    #[serde(default, deserialize_with = "optional")]
    pub param2: u8,
    /// The node that comes with it in the cell above, such as a door's top. May be empty.
    #[serde(default, deserialize_with = "node_name")]
    pub upper: String,
    /// How many cells it covers upwards, if they have no marks of their own. Otherwise 0.
    #[serde(default, deserialize_with = "optional")]
    pub height: u8,
    /// How much of the node had been dug when the layer was made, in thousandths.
    #[serde(default, deserialize_with = "thousandths")]
    progress: Option<u16>,
    /// How long the rest was going to take.
    #[serde(default, rename = "seconds", deserialize_with = "dig_time")]
    remaining: Option<Duration>,
}

impl OrderMark {
    /// From the JSON of all but its place, which is left at the origin.
    pub(crate) fn unplaced(text: &str) -> Option<Self> {
        let members = text.strip_prefix('{')?;
        serde_json::from_str(&format!(r#"{{"pos":{{"x":0,"y":0,"z":0}},{members}"#)).ok()
    }

    /// Whether it is scaffolding, to be put up or taken down.
    pub fn is_scaffolding(&self) -> bool {
        self.kind == "scaffold"
    }

    /// How much of the node has been dug `elapsed` after the layer came, from 0 to 1. `None`
    /// unless the server says that a worker is digging it.
    pub fn dug_after(&self, elapsed: Duration) -> Option<f32> {
        let progress = self
            .progress
            .filter(|_| self.state == OrderState::InProgress)?;
        let share = match self.remaining {
            None => 0.0,
            Some(remaining) if elapsed >= remaining => 1.0,
            Some(remaining) => elapsed.div_duration_f32(remaining),
        };
        let start = f32::from(progress) / 1000.0;
        Some(start + (1.0 - start) * share)
    }
}

fn node_name<'de, D: Deserializer<'de>>(input: D) -> Result<String, D::Error> {
    let name: Option<String> = optional(input)?;
    Ok((name.filter(|name| name.len() <= MAX_NAME_BYTES)).unwrap_or_default())
}

fn thousandths<'de, D: Deserializer<'de>>(input: D) -> Result<Option<u16>, D::Error> {
    let share: Option<f64> = optional(input)?;
    Ok(share.map(|share| (share.clamp(0.0, 1.0) * 1000.0) as u16))
}

fn dig_time<'de, D: Deserializer<'de>>(input: D) -> Result<Option<Duration>, D::Error> {
    let seconds: Option<f64> = optional(input)?;
    Ok(seconds.map(|seconds| Duration::from_secs_f64(seconds.clamp(0.0, MAX_DIG_SECONDS))))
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
