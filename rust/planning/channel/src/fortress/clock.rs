//! Reading the clock, and setting its speed.

use super::FortressState;
use crate::clock::Clock;
use crate::draft::Blocked;
use crate::wire::Outgoing;

impl FortressState {
    /// The clock as it last came.
    pub fn clock(&self) -> Option<&Clock> {
        self.clock.as_ref()
    }

    /// Asks for one of [`Clock::speeds`]. This is no request, so it need not wait for a reply.
    pub fn set_speed(&mut self, speed: u32) -> Result<(), Blocked> {
        if !self.clock().is_some_and(|it| it.speeds.contains(&speed)) {
            return Err(Blocked::NotOffered);
        }
        self.unsent_speed = Some(speed);
        Ok(())
    }

    /// Whether a new page of danger asks for a pause, where one is offered. At first it does not.
    pub fn pause_on_danger(&mut self, on: bool) {
        self.pauses_on_danger = on;
    }

    pub(super) fn note_danger(&mut self) {
        if self.pauses_on_danger {
            self.set_speed(0).ok();
        }
    }

    pub(super) fn poll_speed(&mut self) -> Option<String> {
        let speed = Some(self.unsent_speed.take()?);
        Some(Outgoing::Clock { speed }.text())
    }
}
