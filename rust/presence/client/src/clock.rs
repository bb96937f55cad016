//! The hybrid logical clock of a record.

use std::time::Duration;

/// The time between two of a zone's steps.
pub const TICK: Duration = Duration::from_millis(50);

/// A tick in the high 24 bits, and a counter within it in the low 8. It wraps after 9.7 days, so it
/// has no `Ord`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Clock(pub u32);

impl Clock {
    /// Keeps the low bits of each.
    pub fn new(tick: u64, counter: usize) -> Self {
        Self((tick as u32) << 8 | u32::from(counter as u8))
    }

    /// Whether it is later, the short way round.
    pub fn is_after(self, other: Self) -> bool {
        self.0.wrapping_sub(other.0).cast_signed() > 0
    }

    /// The whole tick that this stands for, as near to `known` as can be.
    pub(crate) fn tick_near(self, known: i64) -> i64 {
        let gap = (self.0 & !0xff).wrapping_sub((known as u32) << 8);
        known + i64::from(gap.cast_signed() >> 8)
    }
}
