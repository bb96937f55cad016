//! A limit on how often something may happen.

use overseer_presence::TICK;

/// A token bucket. It begins full.
pub struct TokenBucket {
    burst: f64,
    per_tick: f64,
    left: f64,
    tick: u64,
}

impl TokenBucket {
    pub fn new(burst: f64, per_second: f64) -> Self {
        Self {
            burst,
            per_tick: per_second * TICK.as_secs_f64(),
            left: burst,
            tick: 0,
        }
    }

    /// Uses up one, if any is left.
    pub fn take(&mut self, tick: u64) -> bool {
        let passed = tick.saturating_sub(std::mem::replace(&mut self.tick, tick));
        self.left = self.burst.min(self.left + passed as f64 * self.per_tick);
        let is_left = self.left >= 1.0;
        self.left -= f64::from(is_left);
        is_left
    }
}
