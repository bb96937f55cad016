//! The entries of the overlay lists, and the cells that each covers.

use serde::de::Error;
use serde::{Deserialize, Deserializer, Serialize, Serializer};
use serde_json::value::RawValue;

use crate::geometry::{Pos, Rect};
use crate::wire::{Coordinate, Count, Integer, amount, coordinate, count, label, optional, prose};

const MAX_TRAFFIC_CELLS: usize = 4096;
const MAX_TRAIL_STEPS: usize = 32;
const TIER_NAMES: [&str; 4] = ["bare", "furnished", "decorated", "adorned"];
/// In tenths of a visit: where each band but the first begins.
const TRAFFIC_BANDS: [u32; 3] = [10, 40, 160];

/// One cell of the layer's level.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize, Serialize)]
pub struct LevelCell {
    /// Rightwards on screen.
    #[serde(deserialize_with = "coordinate")]
    pub x: i32,
    /// Upwards on screen.
    #[serde(deserialize_with = "coordinate")]
    pub z: i32,
}

/// A rectangle of the layer's level.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize, Serialize)]
pub struct Area {
    /// It may reach outside the layer.
    #[serde(deserialize_with = "upright")]
    pub rect: Rect,
}

/// A room designation.
#[derive(Clone, Debug, PartialEq, Eq, Deserialize, Serialize)]
pub struct Room {
    /// It may reach outside the layer.
    #[serde(deserialize_with = "upright")]
    pub rect: Rect,
    /// What the player called it. May be empty.
    #[serde(default, deserialize_with = "label")]
    pub name: String,
    /// Its kind, such as `Bedroom`. May be empty.
    #[serde(default, deserialize_with = "label")]
    pub title: String,
    /// What is wrong with it, or what it lacks. May be empty.
    #[serde(default, deserialize_with = "prose")]
    pub why: String,
    /// Its score.
    #[serde(default, deserialize_with = "amount")]
    pub points: Option<u32>,
    /// The game day on which it was scored.
    #[serde(default, deserialize_with = "amount")]
    pub day: Option<u32>,
    #[serde(default, deserialize_with = "optional")]
    surveyed: bool,
    #[serde(default, deserialize_with = "optional")]
    valid: Option<bool>,
    #[serde(default, deserialize_with = "amount")]
    tier: Option<u32>,
    #[serde(default, deserialize_with = "label")]
    tier_name: String,
}

impl Room {
    /// From 0 to 3, once every cell is known.
    pub fn tier(&self) -> Option<u8> {
        (self.surveyed).then(|| self.tier.unwrap_or(0).min(3) as u8)
    }

    /// The server's word for the tier, or else the design's. Empty until there is a tier.
    pub fn tier_name(&self) -> &str {
        match self.tier() {
            None => "",
            Some(tier) if self.tier_name.is_empty() => TIER_NAMES[usize::from(tier)],
            Some(_) => &self.tier_name,
        }
    }

    /// False for a surveyed room that does not count as one, such as one that is not enclosed.
    pub fn is_valid(&self) -> bool {
        !self.surveyed || self.valid.unwrap_or(true)
    }
}

/// A remembered source of stench.
#[derive(Clone, Debug, PartialEq, Eq, Deserialize, Serialize)]
pub struct Miasma {
    #[serde(deserialize_with = "coordinate")]
    x: i32,
    #[serde(deserialize_with = "coordinate")]
    z: i32,
    #[serde(deserialize_with = "coordinate")]
    y: i32,
    /// The sphere's radius, in thousandths of a node.
    #[serde(deserialize_with = "radius", serialize_with = "write_radius")]
    scent: u32,
    /// Such as `carcass`. May be empty.
    #[serde(default, deserialize_with = "label")]
    pub kind: String,
    /// The game day on which it was seen.
    #[serde(default, deserialize_with = "amount")]
    pub day: Option<u32>,
}

impl Miasma {
    /// Where it lies.
    pub fn pos(&self) -> Pos {
        Pos::new(self.x, self.y, self.z)
    }

    /// From 1 at the middle of the sphere's cut on that level to 0 at its rim. `None` from there on.
    pub fn strength_at(&self, pos: Pos) -> Option<f64> {
        let square = |a: i32, b: i32| f64::from(a - b).powi(2);
        let cut = (f64::from(self.scent) / 1000.0).powi(2) - square(pos.y, self.y);
        let away = square(pos.x, self.x) + square(pos.z, self.z);
        (away < cut).then(|| 1.0 - (away / cut).sqrt())
    }
}

/// How much one cell is stood on.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Traffic {
    /// The cell.
    pub spot: LevelCell,
    /// Tenths of a visit.
    pub tenths: u32,
}

impl Traffic {
    /// From 0 to 3.
    pub fn band(&self) -> u8 {
        TRAFFIC_BANDS.partition_point(|&start| start <= self.tenths) as u8
    }
}

/// A worker's place and recent steps.
#[derive(Clone, Debug, PartialEq, Eq, Deserialize, Serialize)]
pub struct WorkerTrail {
    /// May be empty.
    #[serde(default, deserialize_with = "label")]
    pub name: String,
    /// May be empty.
    #[serde(default, deserialize_with = "label")]
    pub activity: String,
    /// The newest is last.
    #[serde(default, deserialize_with = "trail", serialize_with = "write_trail")]
    pub trail: Vec<LevelCell>,
    #[serde(default, deserialize_with = "optional")]
    here: bool,
    #[serde(default, deserialize_with = "optional")]
    x: Option<Coordinate>,
    #[serde(default, deserialize_with = "optional")]
    z: Option<Coordinate>,
}

impl WorkerTrail {
    /// Where the worker stands, if that is on this level.
    pub fn spot(&self) -> Option<LevelCell> {
        self.here.then_some(LevelCell {
            x: self.x?.0,
            z: self.z?.0,
        })
    }
}

/// A lever, or a door that it works.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize, Serialize)]
pub struct Link {
    #[serde(deserialize_with = "coordinate")]
    x: i32,
    #[serde(deserialize_with = "coordinate")]
    z: i32,
    /// The same for a lever and its doors.
    #[serde(deserialize_with = "count")]
    pub lever: u32,
}

impl Link {
    /// The cell.
    pub fn spot(&self) -> LevelCell {
        LevelCell {
            x: self.x,
            z: self.z,
        }
    }
}

/// A place that the militia holds.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize, Serialize)]
pub struct Station {
    #[serde(deserialize_with = "coordinate")]
    x: i32,
    #[serde(deserialize_with = "coordinate")]
    z: i32,
    #[serde(default, deserialize_with = "optional")]
    ring: Option<Integer>,
}

impl Station {
    /// The post.
    pub fn spot(&self) -> LevelCell {
        LevelCell {
            x: self.x,
            z: self.z,
        }
    }

    /// The cells of the square around the post.
    pub fn ring(&self) -> impl Iterator<Item = LevelCell> + use<> {
        ring(self.spot(), self.ring)
    }

    /// Whether a cell is on or inside the ring.
    pub fn covers(&self, spot: LevelCell) -> bool {
        steps_between(self.spot(), spot) <= reach(self.ring)
    }
}

/// A watch post.
#[derive(Clone, Debug, PartialEq, Eq, Deserialize, Serialize)]
pub struct Watch {
    #[serde(deserialize_with = "coordinate")]
    x: i32,
    #[serde(deserialize_with = "coordinate")]
    z: i32,
    #[serde(default, deserialize_with = "label")]
    kind: String,
    #[serde(default, deserialize_with = "optional")]
    ring: Option<Integer>,
}

impl Watch {
    /// The post.
    pub fn spot(&self) -> LevelCell {
        LevelCell {
            x: self.x,
            z: self.z,
        }
    }

    /// Whether it is a night watch, which walks a ring, and not a door's.
    pub fn is_night(&self) -> bool {
        self.kind == "night"
    }

    /// The cells that are watched: the ring by night, and otherwise the post.
    pub fn spots(&self) -> Vec<LevelCell> {
        match self.is_night() {
            true => ring(self.spot(), self.ring).collect(),
            false => vec![self.spot()],
        }
    }
}

fn reach(ring: Option<Integer>) -> i32 {
    ring.map_or(3, |ring| ring.0.clamp(1, 8) as i32)
}

fn steps_between(a: LevelCell, b: LevelCell) -> i32 {
    (a.x - b.x).abs().max((a.z - b.z).abs())
}

fn ring(middle: LevelCell, ring: Option<Integer>) -> impl Iterator<Item = LevelCell> {
    let reach = reach(ring);
    let square = Rect {
        x0: middle.x - reach,
        x1: middle.x + reach,
        z0: middle.z - reach,
        z1: middle.z + reach,
    };
    (square.cells().map(|(x, z)| LevelCell { x, z }))
        .filter(move |&spot| steps_between(middle, spot) == reach)
}

pub(super) fn upright<'de, D: Deserializer<'de>>(input: D) -> Result<Rect, D::Error> {
    Some(Rect::deserialize(input)?)
        .filter(|rect| rect.x0 <= rect.x1 && rect.z0 <= rect.z1)
        .ok_or_else(|| Error::custom("the rectangle is inside out"))
}

fn radius<'de, D: Deserializer<'de>>(input: D) -> Result<u32, D::Error> {
    Some((f64::deserialize(input)? * 1000.0).round() as u32)
        .filter(|&radius| radius > 0)
        .ok_or_else(|| Error::custom("expected a radius above zero"))
}

fn write_radius<S: Serializer>(thousandths: &u32, output: S) -> Result<S::Ok, S::Error> {
    output.serialize_f64(f64::from(*thousandths) / 1000.0)
}

/// From the first two of a flat list's numbers.
fn spot(numbers: &[&RawValue]) -> Option<LevelCell> {
    let read = |raw: &RawValue| coordinate(raw).ok();
    Some(LevelCell {
        x: read(numbers.first()?)?,
        z: read(numbers.get(1)?)?,
    })
}

pub(super) fn traffic<'de, D: Deserializer<'de>>(input: D) -> Result<Vec<Traffic>, D::Error> {
    let numbers: Vec<&RawValue> = optional(input)?;
    let cell = |triple: &[&RawValue]| {
        Some(Traffic {
            spot: spot(triple)?,
            tenths: Count::deserialize(*triple.get(2)?).ok()?.0,
        })
    };
    let triples = numbers.chunks(3).take(MAX_TRAFFIC_CELLS);
    Ok(triples.filter_map(cell).collect())
}

pub(super) fn write_traffic<S: Serializer>(
    cells: &[Traffic],
    output: S,
) -> Result<S::Ok, S::Error> {
    let triple = |cell: &Traffic| {
        [
            cell.spot.x.into(),
            cell.spot.z.into(),
            i64::from(cell.tenths),
        ]
    };
    output.collect_seq(cells.iter().flat_map(triple))
}

fn write_trail<S: Serializer>(steps: &[LevelCell], output: S) -> Result<S::Ok, S::Error> {
    output.collect_seq(steps.iter().flat_map(|step| [step.x, step.z]))
}

fn trail<'de, D: Deserializer<'de>>(input: D) -> Result<Vec<LevelCell>, D::Error> {
    let numbers: Vec<&RawValue> = optional(input)?;
    let older = (numbers.len() / 2).saturating_sub(MAX_TRAIL_STEPS);
    Ok(numbers.chunks(2).skip(older).filter_map(spot).collect())
}
