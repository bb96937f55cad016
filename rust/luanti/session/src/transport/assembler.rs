//! Joins the pieces of split messages.

use std::collections::{BTreeMap, HashMap};
use std::time::{Duration, Instant};

use super::datagram::Piece;

/// The engine finishes one reliable message per channel before it starts the next.
const MAX_OPEN: usize = 64;
/// What keeping a piece costs beyond its data, so that empty pieces count too.
const PIECE_OVERHEAD: usize = 64;

/// A piece did not fit within the limits.
#[derive(Debug)]
pub(super) struct ReassemblyOverflow;

#[derive(Debug)]
struct Partial {
    count: u16,
    pieces: BTreeMap<u16, Vec<u8>>,
    bytes: usize,
    started: Instant,
}

#[derive(Debug)]
pub(super) struct Assembler {
    /// By channel and message number.
    open: HashMap<(usize, u16), Partial>,
    max_bytes: usize,
}

impl Assembler {
    pub fn new(max_bytes: usize) -> Self {
        Self {
            open: HashMap::new(),
            max_bytes,
        }
    }

    /// Returns the message if this piece completes it. A piece that contradicts others is ignored.
    pub fn add(
        &mut self,
        channel: usize,
        piece: Piece,
        now: Instant,
    ) -> Result<Option<Vec<u8>>, ReassemblyOverflow> {
        let Piece {
            message,
            count,
            index,
            data,
        } = piece;
        let (key, cost) = ((channel, message), data.len() + PIECE_OVERHEAD);
        if index >= count {
            return Ok(None);
        }
        let held: usize = self.open.values().map(|partial| partial.bytes).sum();
        if held + cost > self.max_bytes
            || self.open.len() >= MAX_OPEN && !self.open.contains_key(&key)
        {
            return Err(ReassemblyOverflow);
        }
        let partial = self.open.entry(key).or_insert(Partial {
            count,
            pieces: BTreeMap::new(),
            bytes: 0,
            started: now,
        });
        if partial.count == count && !partial.pieces.contains_key(&index) {
            partial.pieces.insert(index, data);
            partial.bytes += cost;
        }
        if partial.pieces.len() < usize::from(partial.count) {
            return Ok(None);
        }
        Ok(self
            .open
            .remove(&key)
            .map(|whole| whole.pieces.into_values().collect::<Vec<_>>().concat()))
    }

    /// Gives up on messages that were begun more than `age` ago.
    pub fn expire(&mut self, now: Instant, age: Duration) {
        self.open.retain(|_, partial| now - partial.started < age);
    }
}
