//! What a layer says about its level besides terrain and orders.

mod entries;
mod notes;

use serde::{Deserialize, Deserializer, Serialize};
use serde_json::value::RawValue;

pub use entries::{Area, LevelCell, Link, Miasma, Room, Station, Traffic, Watch, WorkerTrail};
pub use notes::Notes;

use crate::geometry::Pos;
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
    /// Where the workers in the layer's slices stand. Only the tiled channel says.
    #[serde(skip)]
    pub crew: Vec<Pos>,
    /// Empty, or for each column one more than the levels down to the highest place that workers can
    /// walk to, and 0 where there is none.
    #[serde(skip)]
    pub(crate) reach: Vec<u8>,
}

/// An overlay that shows only when the player asks for it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Toggle {
    /// Rooms, tinted by tier.
    Rooms,
    /// Stench.
    Miasma,
    /// Where workers stand, with their marks and trails.
    Traffic,
    /// Where workers can walk. Only the tiled channel says.
    Reach,
}

impl Toggle {
    /// In the order in which one button steps through them.
    pub const ALL: [Self; 4] = [Self::Rooms, Self::Miasma, Self::Traffic, Self::Reach];

    /// From `rooms`, `miasma`, `traffic` or `reach`.
    pub fn named(name: &str) -> Option<Self> {
        match name {
            "rooms" => Some(Self::Rooms),
            "miasma" => Some(Self::Miasma),
            "traffic" => Some(Self::Traffic),
            "reach" => Some(Self::Reach),
            _ => None,
        }
    }
}

/// Which toggles are on. At first none is.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Toggles([bool; 4]);

impl Toggles {
    /// Whether that overlay shows.
    pub fn is_on(self, toggle: Toggle) -> bool {
        self.0[toggle as usize]
    }

    /// Shows or hides one overlay.
    pub fn set(&mut self, toggle: Toggle, on: bool) {
        self.0[toggle as usize] = on;
    }

    /// Shows the next overlay alone, or none after the last, so that one button reaches them all.
    pub fn step(&mut self, has_reach: bool) {
        let next = self.0.iter().rposition(|&on| on).map_or(0, |at| at + 1);
        self.0 = Toggle::ALL
            .map(|toggle| toggle as usize == next && (has_reach || toggle != Toggle::Reach));
    }
}

fn list<'de, D: Deserializer<'de>, T: Deserialize<'de>>(input: D) -> Result<Vec<T>, D::Error> {
    optional(input).map(|list: Vec<&RawValue>| objects(&list, MAX_ENTRIES).collect())
}
