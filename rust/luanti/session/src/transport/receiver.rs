//! The receiving half of one reliable channel: it puts datagrams back in order.

use std::collections::HashMap;

use super::FIRST_SEQUENCE;
use super::datagram::Body;

/// How far ahead a datagram may be and still be kept: twice the engine's largest window.
const MAX_AHEAD: u16 = 4096;

#[derive(Debug)]
pub(super) struct Receiver {
    next: u16,
    ahead: HashMap<u16, Option<Body>>,
}

impl Default for Receiver {
    fn default() -> Self {
        Self {
            next: FIRST_SEQUENCE,
            ahead: HashMap::new(),
        }
    }
}

impl Receiver {
    /// Takes a datagram and says whether to ack it. One that is too far ahead gets no ack, so it
    /// comes again; one that we had before gets another, since the first may have been lost.
    pub fn accept(&mut self, sequence: u16, body: Option<Body>) -> bool {
        let distance = sequence.wrapping_sub(self.next);
        if distance < MAX_AHEAD {
            self.ahead.entry(sequence).or_insert(body);
        }
        !(MAX_AHEAD..0x8000).contains(&distance)
    }

    /// The next body in order, once it has arrived.
    pub fn poll(&mut self) -> Option<Body> {
        loop {
            let body = self.ahead.remove(&self.next)?;
            self.next = self.next.wrapping_add(1);
            if body.is_some() {
                return body;
            }
        }
    }
}
