//! The main thread's budget, which all the nodes of one session share.

use std::cell::Cell;
use std::collections::VecDeque;
use std::time::{Duration, Instant};

/// Work that can wait stops here. The last piece begun runs over, and actors and particles come
/// after it, all within the aim of 4 ms.
const BUDGET: Duration = Duration::from_millis(1);
/// Slow frames give a larger budget, or a slow machine would take minutes to show its world.
const SHARE_OF_FRAME: f32 = 0.06;
const MAX_BUDGET: Duration = Duration::from_millis(30);
/// About five minutes at 60 frames a second.
const FRAMES_KEPT: usize = 20_000;

/// How much of this frame has been used.
#[derive(Default)]
pub struct FrameBudget {
    spent: Duration,
    budget: Duration,
    is_strict: bool,
    /// A script that one node runs may call another, whose time is then counted already.
    is_running: Cell<bool>,
    frame_began: Option<Instant>,
    frames: VecDeque<Duration>,
}

/// The time that one node works for in a frame.
#[must_use]
pub struct BudgetScope {
    start: Instant,
    is_nested: bool,
    /// When this frame's budget runs out. It may have passed already.
    pub deadline: Instant,
}

impl FrameBudget {
    /// Call it first in each frame.
    pub fn next_frame(&mut self) {
        let length = self
            .frame_began
            .replace(Instant::now())
            .map(|began| began.elapsed());
        self.is_running.set(false);
        let is_strict = std::mem::take(&mut self.is_strict);
        self.budget = length
            .filter(|_| !is_strict)
            .unwrap_or_default()
            .mul_f32(SHARE_OF_FRAME)
            .clamp(BUDGET, MAX_BUDGET);
        if self.frames.len() == FRAMES_KEPT {
            self.frames.pop_front();
        }
        self.frames.push_back(std::mem::take(&mut self.spent));
    }

    /// Keeps the next frame's budget from growing, however slow this one is.
    pub fn be_strict(&mut self) {
        self.is_strict = true;
    }

    /// Starts timing a node's work.
    pub fn begin(&self) -> BudgetScope {
        let start = Instant::now();
        BudgetScope {
            start,
            is_nested: self.is_running.replace(true),
            deadline: start + self.budget.saturating_sub(self.spent),
        }
    }

    /// Charges it.
    pub fn end(&mut self, scope: BudgetScope) {
        if !scope.is_nested {
            self.is_running.set(false);
            self.spent += scope.start.elapsed();
        }
    }

    /// Everything since the latest frame began.
    pub fn latest(&self) -> Duration {
        self.spent
    }

    /// The time that 99 in 100 recent frames have kept within.
    pub fn p99(&self) -> Duration {
        let mut frames = Vec::from(self.frames.clone());
        frames.sort_unstable();
        frames
            .get(frames.len() * 99 / 100)
            .copied()
            .unwrap_or_default()
    }
}
