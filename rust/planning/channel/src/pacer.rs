//! Lets the parts of a large plan out no faster than the server takes messages.

use std::collections::VecDeque;
use std::time::Duration;

/// The server takes 120 at once and then 60 a second. The rest is left for other messages.
const BURST: u32 = 80;
const INTERVAL: Duration = Duration::from_millis(23);

#[derive(Debug, Default)]
pub(crate) struct Pacer {
    /// When the parts that have gone would be done, had each waited for the one before.
    busy_until: Duration,
}

impl Pacer {
    /// Takes what may go now. The last of a queue is its request, which never waits.
    pub fn take(&mut self, queue: &mut VecDeque<String>, now: Duration) -> Vec<String> {
        let mut texts = Vec::new();
        while queue.len() > 1 && self.busy_until < now + INTERVAL * BURST {
            self.busy_until = self.busy_until.max(now) + INTERVAL;
            texts.extend(queue.pop_front());
        }
        if queue.len() == 1 {
            texts.extend(queue.pop_front());
        }
        texts
    }
}
