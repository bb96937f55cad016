//! The fortress's clock, as the server reads it out.

use serde::{Deserialize, Deserializer};

use crate::wire::{Count, count, optional};

const MAX_SPEEDS: usize = 4;
const MINUTES_A_DAY: u32 = 24 * 60;

/// The day, the time, and how fast they pass.
#[derive(Clone, Debug, PartialEq, Eq, Deserialize)]
pub struct Clock {
    /// The world's count of days.
    #[serde(deserialize_with = "count")]
    pub day: u32,
    /// The minutes since midnight.
    #[serde(deserialize_with = "minute")]
    pub minute: u32,
    /// How many times as fast as usual the fortress runs. It is 0 in a pause.
    #[serde(deserialize_with = "count")]
    pub speed: u32,
    /// The speeds that this player may choose, the slowest first. Most servers offer none.
    #[serde(default, deserialize_with = "speeds")]
    pub speeds: Vec<u32>,
}

fn minute<'de, D: Deserializer<'de>>(input: D) -> Result<u32, D::Error> {
    Ok(count(input)? % MINUTES_A_DAY)
}

fn speeds<'de, D: Deserializer<'de>>(input: D) -> Result<Vec<u32>, D::Error> {
    let counts: Vec<Count> = optional(input)?;
    let mut speeds: Vec<u32> = counts.iter().take(MAX_SPEEDS).map(|it| it.0).collect();
    speeds.sort_unstable();
    speeds.dedup();
    Ok(speeds)
}
