//! Requests that have had no answer. Each is sent again until it has one, and the zone takes each
//! number once and in order.

use std::collections::VecDeque;
use std::time::Duration;

use crate::record::Record;

/// How many requests are out at once.
pub const WINDOW: u32 = 16;
const RESEND: Duration = Duration::from_millis(150);

struct Pending {
    record: Record,
    due: Duration,
}

#[derive(Default)]
pub struct Outbox {
    pending: VecDeque<Pending>,
    /// The number before the first pending request's.
    answered: u32,
}

impl Outbox {
    pub fn len(&self) -> usize {
        self.pending.len()
    }

    pub fn push(&mut self, record: Record) {
        self.pending.push_back(Pending {
            record,
            due: Duration::ZERO,
        });
    }

    /// What is due to be sent, with its numbers.
    pub fn poll(&mut self, now: Duration) -> impl Iterator<Item = Record> {
        let numbers = (1..=WINDOW).map(|ahead| self.answered.wrapping_add(ahead));
        let numbered = self.pending.iter_mut().zip(numbers);
        numbered
            .filter(move |(pending, _)| pending.due <= now)
            .map(move |(pending, number)| {
                (pending.due, pending.record.payload[1]) = (now + RESEND, number);
                pending.record
            })
    }

    /// The request that has been answered, unless it was before.
    pub fn handle_answer(&mut self, number: u32) -> Option<Record> {
        let is_next = number == self.answered.wrapping_add(1);
        let pending = self.pending.pop_front_if(|_| is_next)?;
        self.answered = number;
        Some(pending.record)
    }

    /// Numbers from 1 again, and gives back what was pending.
    pub fn restart(&mut self) -> Vec<Record> {
        let pending = std::mem::take(self).pending;
        pending.into_iter().map(|pending| pending.record).collect()
    }
}
