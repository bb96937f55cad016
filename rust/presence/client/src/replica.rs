//! What a client knows of the zone's entities, and where they are between two records.

use std::collections::{BTreeMap, VecDeque};
use std::time::Duration;

use glam::DVec3;

use crate::clock::{Clock, TICK};
use crate::jellyfish::Status;
use crate::presence::Presence;
use crate::record::{Head, Record, class, flags};

/// An operator who has been silent for this long is forgotten.
pub const OPERATOR_EXPIRY: Duration = Duration::from_secs(3);
/// A jellyfish has longer, since far ones take turns.
pub const JELLYFISH_EXPIRY: Duration = Duration::from_secs(20);
const MAX_ENTITIES: usize = 4096;
const MAX_SAMPLES: usize = 8;
/// Entities are shown this many ticks in the past, so that two records in a row may be lost.
const DELAY: f64 = 3.0;
/// How much of its lateness a late datagram takes off our reckoning of the zone's time.
const DRIFT: f64 = 0.002;

/// An entity at one moment.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Entity {
    /// As in its records.
    pub id: i32,
    /// Its class, owner and flags.
    pub head: Head,
    /// An operator's is their head's.
    pub position: DVec3,
    /// In nodes a second.
    pub velocity: DVec3,
    /// What its class adds.
    pub body: Payload,
    /// When its latest record came.
    pub heard: Duration,
}

/// What an entity's payload holds.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Payload {
    /// An operator's pose.
    Operator(Presence),
    /// Likewise.
    Jellyfish(Status),
}

impl Entity {
    fn read(record: &Record, heard: Duration) -> Option<Self> {
        let body = match record.head().class {
            class::OPERATOR => Payload::Operator(Presence::read(record)?),
            class::JELLYFISH => Payload::Jellyfish(Status::read(record)?),
            _ => return None,
        };
        Some(Self {
            id: record.id,
            head: record.head(),
            position: record.position,
            velocity: record.velocity(),
            body,
            heard,
        })
    }

    /// A jellyfish goes on to the end of its step, and no farther.
    fn after(mut self, ticks: f64) -> Self {
        if let Payload::Jellyfish(status) = self.body {
            let way = self.velocity.length() * ticks.max(0.0) * TICK.as_secs_f64();
            self.position = self.position.move_towards(status.waypoint, way);
            if self.position == status.waypoint {
                self.velocity = DVec3::ZERO;
            }
        }
        self
    }

    /// What cannot be blended stays as it was until the later one's time.
    fn lerp(mut self, later: &Self, share: f64) -> Self {
        // Unlike `lerp`, this leaves what stands still exactly where it is.
        self.position += (later.position - self.position) * share;
        if let (Payload::Operator(from), Payload::Operator(to)) = (&mut self.body, &later.body) {
            *from = from.lerp(to, share);
        }
        self
    }
}

struct Track {
    clock: Clock,
    expires: Duration,
    /// Each with its tick, oldest first. There are none once it has gone.
    samples: VecDeque<(f64, Entity)>,
}

impl Track {
    fn at(&self, tick: f64) -> Option<Entity> {
        let next = self.samples.partition_point(|(time, _)| *time <= tick);
        let (time, before) = self.samples.get(next.saturating_sub(1))?;
        let entity = match self.samples.get(next).filter(|_| next > 0) {
            Some((later, after)) => before.lerp(after, (tick - time) / (later - time)),
            None => before.after(tick - time),
        };
        Some(Entity {
            heard: self.samples.back()?.1.heard,
            ..entity
        })
    }
}

/// The entities that a client has heard of.
#[derive(Default)]
pub struct Replica {
    tracks: BTreeMap<i32, Track>,
    /// The zone's time less ours, in ticks.
    offset: Option<f64>,
}

impl Replica {
    /// Takes a record of CH_INTEREST, unless it is unsound or no newer than the last for its id.
    pub fn handle_record(&mut self, now: Duration, record: &Record) {
        let Some(entity) = Entity::read(record, now) else {
            return;
        };
        let is_new = match self.tracks.get(&record.id) {
            Some(track) => record.clock.is_after(track.clock) || track.expires <= now,
            None => self.tracks.len() < MAX_ENTITIES,
        };
        if !is_new {
            return;
        }
        let tick = self.reckon(now, record.clock);
        let shown = self.shown_tick(now);
        let fresh = || Track {
            clock: record.clock,
            expires: now,
            samples: VecDeque::new(),
        };
        let track = self.tracks.entry(record.id).or_insert_with(fresh);
        if track.expires <= now || entity.head.has(flags::GONE) {
            track.samples.clear();
        }
        // One that is gone is remembered, so that an older record cannot bring it back.
        track.clock = record.clock;
        track.expires = now
            + if entity.head.class == class::OPERATOR {
                OPERATOR_EXPIRY
            } else {
                JELLYFISH_EXPIRY
            };
        if entity.head.has(flags::GONE) {
            return;
        }
        // After a gap it sets out from where it is shown now, and does not jump.
        if track
            .samples
            .back()
            .is_some_and(|(time, _)| *time < shown && shown < tick)
        {
            track
                .samples
                .extend(track.at(shown).map(|guess| (shown, guess)));
        }
        track.samples.retain(|(time, _)| *time < tick);
        track.samples.push_back((tick, entity));
        track
            .samples
            .drain(..track.samples.len().saturating_sub(MAX_SAMPLES));
    }

    /// Makes room by forgetting what has expired.
    pub fn handle_tick(&mut self, now: Duration) {
        self.tracks.retain(|_, track| track.expires > now);
    }

    /// Each entity as it should be shown now, by id.
    pub fn entities(&self, now: Duration) -> impl Iterator<Item = Entity> {
        let tracks = self
            .tracks
            .values()
            .filter(move |track| track.expires > now);
        tracks.filter_map(move |track| track.at(self.shown_tick(now)))
    }

    /// One of [`Self::entities`].
    pub fn entity(&self, now: Duration, id: i32) -> Option<Entity> {
        let track = self.tracks.get(&id).filter(|track| track.expires > now)?;
        track.at(self.shown_tick(now))
    }

    /// The last that was heard of each.
    pub(crate) fn latest(&self) -> impl Iterator<Item = &Entity> {
        self.tracks
            .values()
            .filter_map(|track| Some(&track.samples.back()?.1))
    }

    fn shown_tick(&self, now: Duration) -> f64 {
        now.div_duration_f64(TICK) + self.offset.unwrap_or(0.0) - DELAY
    }

    /// Unwraps a record's tick. The record that has come soonest says what time it is in the zone.
    fn reckon(&mut self, now: Duration, clock: Clock) -> f64 {
        let tick = clock.tick_near(self.shown_tick(now) as i64) as f64;
        let measured = tick - now.div_duration_f64(TICK);
        let known = self.offset.unwrap_or(measured);
        self.offset = Some(measured.max(known + (measured - known) * DRIFT));
        tick
    }
}
