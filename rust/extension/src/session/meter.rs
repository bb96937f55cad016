//! The main thread's budget, which all the nodes of one session share.

use std::collections::VecDeque;
use std::time::{Duration, Instant};

/// Work that can wait stops here. The last piece begun may run over, and 4 ms is the aim.
const BUDGET: Duration = Duration::from_micros(2500);
/// About five minutes at 60 frames a second.
const FRAMES_KEPT: usize = 20_000;

#[derive(Default)]
pub struct Meter {
    spent: Duration,
    frames: VecDeque<Duration>,
}

/// One node's turn in a frame.
#[must_use]
pub struct Shift {
    start: Instant,
    /// When this frame's budget runs out. It may have passed already.
    pub deadline: Instant,
}

impl Meter {
    pub fn next_frame(&mut self) {
        if self.frames.len() == FRAMES_KEPT {
            self.frames.pop_front();
        }
        self.frames.push_back(std::mem::take(&mut self.spent));
    }

    pub fn begin(&self) -> Shift {
        let start = Instant::now();
        Shift {
            start,
            deadline: start + BUDGET.saturating_sub(self.spent),
        }
    }

    pub fn end(&mut self, shift: Shift) {
        self.spent += shift.start.elapsed();
    }

    /// Everything since the session's latest turn began.
    pub fn latest(&self) -> Duration {
        self.spent
    }

    pub fn p99(&self) -> Duration {
        let mut frames = Vec::from(self.frames.clone());
        frames.sort_unstable();
        frames
            .get(frames.len() * 99 / 100)
            .copied()
            .unwrap_or_default()
    }
}
