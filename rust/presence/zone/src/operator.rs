//! One player, as the zone keeps them: their pose, and the numbering of their requests.

use std::collections::{BTreeMap, VecDeque};

use glam::DVec3;
use overseer_presence::notice::Notice;
use overseer_presence::{Clock, OPERATOR_EXPIRY, Presence, Record, TICK, WINDOW, flags};

use crate::interest::SentState;
use crate::token_bucket::TokenBucket;

/// After this long away, a player's jellyfish vanish.
const LINGER_TICKS: u64 = 60 * 20;

/// An operator's present connection.
#[derive(Clone, Copy)]
pub struct OperatorConnection {
    /// No other connection has had this number.
    pub visit: u64,
    pub slot: usize,
}

pub struct Operator {
    pub name: String,
    pub connection: Option<OperatorConnection>,
    pub audience: SentState,
    /// For their connection to take.
    pub notices: Vec<Notice>,
    pub joins: TokenBucket,
    token: u64,
    /// The tick at which their last connection ended.
    left: u64,
    /// With its clock, and the tick at which it came.
    pose: Option<(Presence, Clock, u64)>,
    /// The number of the last request that was taken.
    taken: u32,
    /// Requests that have come before their turn.
    early: BTreeMap<u32, Record>,
    /// The latest, to repeat on a new connection.
    answers: VecDeque<Notice>,
    requests: TokenBucket,
    complaints: TokenBucket,
}

impl Operator {
    pub fn new(name: &str, tick: u64) -> Self {
        Self {
            name: name.into(),
            connection: None,
            audience: SentState::new(tick),
            notices: Vec::new(),
            joins: TokenBucket::new(8.0, 0.2),
            token: 0,
            left: tick,
            pose: None,
            taken: 0,
            early: BTreeMap::new(),
            answers: VecDeque::new(),
            requests: TokenBucket::new(64.0, 32.0),
            complaints: TokenBucket::new(8.0, 1.0),
        }
    }

    /// A client with another token than ours numbers its requests from 1.
    pub fn welcome(&mut self, fortress: u32, owner: u16, token: u64) {
        if token != self.token || token == 0 {
            (self.token, self.taken, self.pose) = (rand::random_range(1..1 << 53), 0, None);
            self.early.clear();
            self.answers.clear();
        }
        self.notices = vec![Notice::Welcome {
            fortress,
            owner,
            token: self.token,
        }];
        self.notices.extend(self.answers.iter().cloned());
    }

    pub fn leave(&mut self, tick: u64) {
        (self.connection, self.left) = (None, tick);
        self.notices.clear();
    }

    pub fn is_forgotten(&self, tick: u64) -> bool {
        self.connection.is_none() && tick > self.left + LINGER_TICKS
    }

    pub fn set_pose(&mut self, pose: Presence, clock: Clock, tick: u64) {
        let is_stale = self.pose.is_some_and(|(_, last, _)| !clock.is_after(last));
        if !is_stale || clock == Clock(0) || self.place(tick).is_none() {
            self.pose = Some((pose, clock, tick));
        }
    }

    /// Where they last looked.
    pub fn focus(&self) -> DVec3 {
        self.pose.map_or(DVec3::ZERO, |(pose, ..)| pose.focus())
    }

    /// The same, while they are connected and heard from.
    pub fn place(&self, tick: u64) -> Option<DVec3> {
        self.connection
            .and(self.recent_pose(tick))
            .map(|pose| pose.focus())
    }

    /// One who has left is said to have gone, for as long as clients would keep them.
    pub fn record(&self, owner: u16, tick: u64) -> Option<Record> {
        let mut record = self.recent_pose(tick)?.record(owner);
        record.payload[0] |= u32::from(flags::GONE) * u32::from(self.connection.is_none());
        Some(record)
    }

    fn recent_pose(&self, tick: u64) -> Option<Presence> {
        let (pose, _, heard) = self.pose?;
        ((tick - heard) as f64 <= OPERATOR_EXPIRY.div_duration_f64(TICK)).then_some(pose)
    }

    /// Keeps a numbered request for its turn, unless it has had that.
    pub fn queue(&mut self, number: u32, record: Record) {
        if (1..=WINDOW).contains(&number.wrapping_sub(self.taken)) {
            self.early.insert(number, record);
        }
    }

    /// The next request, if it has come and may be taken yet. It must then be answered.
    pub fn next_request(&mut self, tick: u64) -> Option<Record> {
        let next = self.taken.wrapping_add(1);
        (self.early.contains_key(&next) && self.may_ask(tick)).then(|| self.early.remove(&next))?
    }

    pub fn may_ask(&mut self, tick: u64) -> bool {
        self.requests.take(tick)
    }

    pub fn answer(&mut self, outcome: Result<(), &str>) {
        self.taken = self.taken.wrapping_add(1);
        let answer = Notice::Answer {
            number: self.taken,
            refusal: outcome.err().map(String::from),
        };
        self.answers
            .drain(..self.answers.len().saturating_sub(WINDOW as usize));
        self.answers.push_back(answer.clone());
        self.notices.push(answer);
    }

    /// Says why a datagram with no number was refused.
    pub fn complain(&mut self, refusal: &str, tick: u64) {
        if self.complaints.take(tick) {
            self.notices.push(Notice::Answer {
                number: 0,
                refusal: Some(refusal.into()),
            });
        }
    }
}
