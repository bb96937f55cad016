//! What a layer says about its level besides terrain and orders.

mod entries;
mod from_mods;
mod notes;

use std::collections::BTreeSet;

use serde::{Deserialize, Deserializer, Serialize};
use serde_json::value::RawValue;

pub use entries::{Area, LevelCell, Link, Miasma, Room, Station, Traffic, Watch, WorkerTrail};
pub use from_mods::{ModOverlay, OverlayKind, OverlayShape};
pub use notes::Notes;

use crate::wire::{objects, optional};

const MAX_ENTRIES: usize = 256;

/// The lists of one layer. A list that is missing, `null` or not a list is empty.
#[derive(Clone, Debug, Default, PartialEq, Eq, Deserialize, Serialize)]
#[serde(default)]
pub struct Overlays {
    /// Where two overlap, the later counts.
    #[serde(deserialize_with = "list")]
    pub rooms: Vec<Room>,
    /// Sources of stench, on any level.
    #[serde(deserialize_with = "list")]
    pub miasma: Vec<Miasma>,
    /// Where workers have stood.
    #[serde(
        deserialize_with = "entries::traffic",
        serialize_with = "entries::write_traffic"
    )]
    pub traffic: Vec<Traffic>,
    /// Workers who are on this level, or lately were.
    #[serde(deserialize_with = "list")]
    pub workers: Vec<WorkerTrail>,
    /// Areas that paths avoid.
    #[serde(rename = "zones", deserialize_with = "list")]
    pub forbidden: Vec<Area>,
    /// Areas that the militia defends.
    #[serde(rename = "areas", deserialize_with = "list")]
    pub protected: Vec<Area>,
    /// Areas that refuse is hauled to.
    #[serde(deserialize_with = "list")]
    pub refuse: Vec<Area>,
    /// Locked doors.
    #[serde(deserialize_with = "list")]
    pub locks: Vec<LevelCell>,
    /// Levers, and the doors that they work.
    #[serde(deserialize_with = "list")]
    pub links: Vec<Link>,
    /// Places that the militia holds.
    #[serde(deserialize_with = "list")]
    pub stations: Vec<Station>,
    /// Watch posts.
    #[serde(deserialize_with = "list")]
    pub watch: Vec<Watch>,
    /// The shapes of every [`ModOverlay`].
    #[serde(
        rename = "mod-shapes",
        deserialize_with = "from_mods::shapes",
        skip_serializing_if = "Vec::is_empty"
    )]
    pub shapes: Vec<OverlayShape>,
    /// Empty, or for each column one more than the levels down to the highest place that workers can
    /// walk to, and 0 where there is none.
    #[serde(skip)]
    pub(crate) reach: Vec<u8>,
}

/// The ids of the overlays that the player has turned on. At first there are none.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Toggles(BTreeSet<String>);

impl Toggles {
    /// Rooms, tinted by tier.
    pub const ROOMS: &str = "rooms";
    /// Stench.
    pub const MIASMA: &str = "miasma";
    /// Where workers stand, with their marks and trails.
    pub const TRAFFIC: &str = "traffic";
    /// Where workers can walk. Only the tiled channel says.
    pub const REACH: &str = "reach";
    /// Known ore.
    pub const ORE: &str = "ore";
    /// Those that have looks of their own. The others are [`ModOverlay`]s.
    pub const BUILT_IN: [&str; 5] = [
        Self::ROOMS,
        Self::MIASMA,
        Self::TRAFFIC,
        Self::REACH,
        Self::ORE,
    ];

    /// Whether an overlay shows.
    pub fn is_on(&self, id: &str) -> bool {
        self.0.contains(id)
    }

    /// Shows or hides one overlay.
    pub fn set(&mut self, id: &str, on: bool) {
        match on {
            true => self.0.insert(id.to_owned()),
            false => self.0.remove(id),
        };
    }

    /// Shows the next of `ids` alone, or none after the last, so that one button reaches them all.
    pub fn step(&mut self, ids: &[String]) {
        let next = ids
            .iter()
            .rposition(|id| self.is_on(id))
            .map_or(0, |at| at + 1);
        self.0 = ids.get(next).cloned().into_iter().collect();
    }
}

fn list<'de, D: Deserializer<'de>, T: Deserialize<'de>>(input: D) -> Result<Vec<T>, D::Error> {
    optional(input).map(|list: Vec<&RawValue>| objects(&list, MAX_ENTRIES).collect())
}
