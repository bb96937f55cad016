//! Notices a runtime that has died. Godot only logs that, in every frame, for ever.

/// One failed frame is no reason to give up a session that cannot be started again.
const MISSES_ALLOWED: u32 = 3;

/// A living runtime predicts a new display time for every frame of a running session.
#[derive(Default)]
pub struct Watchdog {
    last: i64,
    misses: u32,
}

impl Watchdog {
    /// Takes a frame's predicted display time, which is 0 after a failure. False once it is dead.
    pub fn is_alive(&mut self, display_time: i64) -> bool {
        let is_new = display_time != 0 && display_time != self.last;
        self.last = display_time;
        self.misses = if is_new {
            0
        } else {
            self.misses.saturating_add(1)
        };
        self.misses <= MISSES_ALLOWED
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn dies_at(times: &[i64]) -> Option<usize> {
        let mut watchdog = Watchdog::default();
        times.iter().position(|time| !watchdog.is_alive(*time))
    }

    #[test]
    fn a_clock_that_stands_still_is_death_and_a_stumble_is_not() {
        assert_eq!(dies_at(&[0, 1, 2, 0, 0, 0, 3, 3, 3, 3, 4]), None);
        assert_eq!(dies_at(&[1, 2, 2, 2, 2, 2, 2]), Some(5));
        assert_eq!(dies_at(&[1, 2, 0, 0, 0, 0, 0]), Some(5));
    }
}
