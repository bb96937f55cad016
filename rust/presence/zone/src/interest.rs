//! Which records a client is sent in one tick.

use glam::DVec3;
use overseer_presence::{Record, class, flags};

/// How many clients a fortress can have at once. The modpack allows it as many members.
pub const CHAIRS: usize = 32;
/// Sent in every tick.
const NEAREST: usize = 64;
/// Those of the rest that are sent in a tick. Eight datagrams then come to 1.42 Mbit/s.
const OTHERS: usize = 20;
/// How many of those may be operators, who come first.
const FAR_OPERATORS: usize = 4;
/// News comes before an entity that was sent within this many ticks.
const PATIENCE: u64 = 40;
/// For this many ticks, an entity that has gone keeps its place among the nearest.
const FAREWELL: u64 = 10;

/// What each slot has been told of one entity.
pub struct SentState {
    /// The tick at which each was last sent it.
    sent: [u64; CHAIRS],
    news: u64,
}

impl SentState {
    pub fn new(tick: u64) -> Self {
        Self {
            sent: [0; CHAIRS],
            news: tick,
        }
    }

    /// Something has happened to it that cannot be foreseen from its last record.
    pub fn alert(&mut self, tick: u64) {
        self.news = tick;
    }

    fn due(&self, slot: usize) -> u64 {
        let sent = self.sent[slot];
        if self.news >= sent {
            self.news.min(sent + PATIENCE)
        } else {
            sent + PATIENCE
        }
    }
}

/// An entity in this tick.
pub struct Row<'a> {
    pub record: Record,
    pub audience: &'a mut SentState,
}

/// The records for the client in `slot`, who looks at `focus` and is the entity `own`.
/// Operators come first, and then the nearest.
pub fn select(rows: &mut [Row], slot: usize, focus: DVec3, own: i32, tick: u64) -> Vec<Record> {
    // Bits of floats that are not negative sort as the floats do.
    let distance = |row: &Row| match row.record.head().has(flags::GONE)
        && tick > row.audience.news + FAREWELL
    {
        true => u64::MAX,
        false => row.record.position.distance_squared(focus).to_bits(),
    };
    let others = rows
        .iter()
        .enumerate()
        .filter(|(_, row)| row.record.id != own);
    let mut chosen = Vec::from_iter(others.map(|(index, row)| (distance(row), index)));
    let far = keep_least(&mut chosen, NEAREST).into_iter();
    let (mut operators, mut rest): (Vec<_>, Vec<_>) = far
        .map(|(_, index)| (rows[index].audience.due(slot), index))
        .partition(|&(_, index)| rows[index].record.head().class == class::OPERATOR);
    keep_least(&mut operators, FAR_OPERATORS);
    keep_least(&mut rest, OTHERS - operators.len());
    chosen.extend(operators);
    chosen.sort_by_key(|&(distance, index)| {
        (rows[index].record.head().class != class::OPERATOR, distance)
    });
    let send = |(_, index): (u64, usize)| {
        rows[index].audience.sent[slot] = tick;
        rows[index].record
    };
    chosen.into_iter().chain(rest).map(send).collect()
}

/// Returns the others.
fn keep_least(keyed: &mut Vec<(u64, usize)>, count: usize) -> Vec<(u64, usize)> {
    if keyed.len() <= count {
        return Vec::new();
    }
    keyed.select_nth_unstable(count);
    keyed.split_off(count)
}
