//! Deciding when to tell the server where the player is.

use std::time::{Duration, Instant};

use glam::Vec3;
use overseer_world::{ObjectId, ObjectMessage, Update};

use crate::PositionReport;

/// Reports are unreliable, so each goes this many times unless a newer one replaces it.
const SENDS: u8 = 5;

#[derive(Debug)]
pub(crate) struct PositionReporter {
    player_name: String,
    player: Option<ObjectId>,
    frozen: bool,
    /// Where the server has the player, once it has placed them.
    known: Option<Vec3>,
    latest: Option<PositionReport>,
    sends_left: u8,
    interval: Duration,
    next_send: Instant,
}

impl PositionReporter {
    pub fn new(player_name: &str, now: Instant) -> Self {
        Self {
            player_name: player_name.to_owned(),
            player: None,
            frozen: false,
            known: None,
            latest: None,
            sends_left: 0,
            interval: Duration::from_millis(100),
            next_send: now,
        }
    }

    /// Takes the server's wish for the seconds between reports, within reason.
    pub fn set_interval(&mut self, seconds: f32) {
        self.interval = Duration::from_secs_f32(seconds.clamp(0.02, 1.0));
    }

    /// Takes the owner's newest report. One from before the server placed the player is void.
    pub fn set(&mut self, mut report: PositionReport) {
        let Some(known) = self.known else { return };
        // The body went on a little before the freeze reached it. To the server's anticheat, any
        // step sideways or up is now too fast.
        if self.frozen {
            report.position = known.with_y(known.y.min(report.position.y));
        }
        if self.latest.replace(report) != Some(report) {
            self.sends_left = SENDS;
        }
    }

    /// Follows what the server does to the player.
    pub fn watch(&mut self, update: &Update) {
        match update {
            Update::MovePlayer { position, .. } => self.moved_to(Some(*position)),
            Update::ShiftPlayer(shift) => self.moved_to(self.known.map(|known| known + *shift)),
            Update::AddObject(new) if new.is_player && new.name == self.player_name => {
                self.player = Some(new.id);
                new.messages
                    .iter()
                    .for_each(|message| self.watch_player(message));
            }
            Update::Object(id, message) if self.player == Some(*id) => self.watch_player(message),
            _ => {}
        }
    }

    /// The newest report, as the server may be told it.
    pub fn latest(&self) -> Option<&PositionReport> {
        self.latest.as_ref()
    }

    /// The report to send now, if any.
    pub fn poll(&mut self, now: Instant) -> Option<PositionReport> {
        let report = self
            .latest
            .filter(|_| self.sends_left > 0 && now >= self.next_send)?;
        self.sends_left -= 1;
        self.next_send = now + self.interval;
        self.known = Some(report.position);
        Some(report)
    }

    fn watch_player(&mut self, message: &ObjectMessage) {
        if let ObjectMessage::Physics(physics) = message {
            self.frozen = physics.is_frozen();
            if let Some(report) = self.latest {
                self.set(report);
            }
        }
    }

    /// Repeating the old position would undo the server's move.
    fn moved_to(&mut self, position: Option<Vec3>) {
        self.known = position;
        if let (Some(report), Some(position)) = (&mut self.latest, position) {
            report.position = position;
        }
    }
}
