//! One operator's side of the fabric, over any number of connections.

use std::collections::{BTreeMap, BTreeSet, VecDeque};
use std::time::Duration;

use glam::DVec3;
use overseer_translation::msgid;

use crate::clock::{Clock, TICK};
use crate::datagram::{self, Channel};
use crate::jellyfish::{Intent, Request};
use crate::notice::Notice;
use crate::outbox::Outbox;
use crate::presence::Presence;
use crate::record::{Head, Record, class, flags};
use crate::replica::{Entity, Replica};
use crate::ticket::is_name;

/// The limit on each queue: of requests that wait for an answer, of other records to send, and of answers not yet read.
const MAX_QUEUED: usize = 512;
const MAX_REFUSAL_CHARS: usize = 200;

/// Whether there is a zone to speak to.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub enum ZoneStatus {
    /// The server offers none.
    #[default]
    NoZone,
    /// It is being tried. The text is why the last try failed, or nothing.
    Connecting(String),
    /// It has let us in.
    Joined,
}

/// What has become of a request.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Answer {
    /// The entity that it was about, or 0.
    pub id: i32,
    /// A sentence for the operator, unless it has taken effect.
    pub refusal: Option<String>,
}

/// Inputs are `handle_*` and outputs `poll_*`. Times are counted from any one moment.
#[derive(Default)]
pub struct Client {
    standing: ZoneStatus,
    /// The fortress and our owner number, at the last welcome.
    seat: (u32, u16),
    token: u64,
    names: BTreeMap<u16, String>,
    replica: Replica,
    /// Our jellyfish when the connection was lost, to release again if the zone has forgotten them.
    stranded: BTreeMap<i32, DVec3>,
    /// Those whose release no caller waits to hear of.
    unasked: BTreeSet<i32>,
    outbox: Outbox,
    presence: Option<Presence>,
    unsent: Vec<Record>,
    answers: VecDeque<Answer>,
}

impl Client {
    /// Whether there is a zone to speak to.
    pub fn standing(&self) -> &ZoneStatus {
        &self.standing
    }

    /// Our number in the zone, or 0 before it has given one.
    pub fn owner(&self) -> u16 {
        self.seat.1
    }

    /// What a new connection shows the zone, so that no request is lost or taken twice.
    pub fn token(&self) -> u64 {
        self.token
    }

    /// The players, by owner number.
    pub fn names(&self) -> &BTreeMap<u16, String> {
        &self.names
    }

    /// What the zone has said of everyone's entities.
    pub fn replica(&self) -> &Replica {
        &self.replica
    }

    /// What to tell the zone at each tick from now on.
    pub fn set_presence(&mut self, presence: Option<Presence>) {
        self.presence = presence;
    }

    /// Queues a record of CH_PLAYER. A jellyfish's is a request: it is numbered, and sent until it is
    /// answered. Any other is sent once. An error is a sentence for the operator.
    pub fn send(&mut self, record: Record) -> Result<(), &'static str> {
        if self.standing != ZoneStatus::Joined {
            return Err(msgid!("There is no connection to a zone."));
        } else if self.outbox.len().max(self.unsent.len()) >= MAX_QUEUED {
            return Err(msgid!("Too many requests are waiting for the zone."));
        }
        match record.head().class {
            class::JELLYFISH => self.outbox.push(record),
            _ => self.unsent.push(record),
        }
        Ok(())
    }

    /// Each request has one.
    pub fn poll_answer(&mut self) -> Option<Answer> {
        self.answers.pop_front()
    }

    /// Call once a tick while connected.
    pub fn poll_datagrams(&mut self, now: Duration) -> Vec<Vec<u8>> {
        self.replica.handle_tick(now);
        if self.standing != ZoneStatus::Joined {
            return Vec::new();
        }
        let presence = self.presence.map(|presence| Record {
            clock: Clock::new(now.div_duration_f64(TICK) as u64, 1),
            ..presence.record(self.owner())
        });
        let records = presence
            .into_iter()
            .chain(self.outbox.poll(now))
            .chain(self.unsent.drain(..));
        records
            .map(|record| datagram::write(Channel::Player, &[record]))
            .collect()
    }

    /// Takes a datagram from the zone.
    pub fn handle_datagram(&mut self, now: Duration, datagram: &[u8]) {
        if self.standing == ZoneStatus::Joined {
            for record in datagram::read(Channel::Interest, datagram) {
                self.replica.handle_record(now, &record);
            }
        }
    }

    /// Takes a line of the zone's stream.
    pub fn handle_notice(&mut self, notice: Notice) {
        match notice {
            Notice::Welcome {
                fortress,
                owner,
                token,
            } => {
                let before = std::mem::replace(&mut self.seat, (fortress, owner));
                self.standing = ZoneStatus::Joined;
                let stranded = std::mem::take(&mut self.stranded);
                if std::mem::replace(&mut self.token, token) != token {
                    self.start_over(stranded, before);
                }
            }
            Notice::Roster { names } => {
                self.names = names
                    .into_iter()
                    .filter(|(_, name)| is_name(name))
                    .collect();
            }
            Notice::Answer { number: 0, refusal } => self.answer(0, refusal),
            Notice::Answer { number, refusal } => {
                if let Some(request) = self.outbox.handle_answer(number) {
                    self.answer(request.id, refusal);
                }
            }
        }
    }

    /// The connection has ended, or there is none yet.
    pub fn handle_loss(&mut self, standing: ZoneStatus) {
        let (replica, owner) = (std::mem::take(&mut self.replica), self.owner());
        let is_ours = |it: &&Entity| it.head.class == class::JELLYFISH && it.head.owner == owner;
        self.stranded.extend(
            replica
                .latest()
                .filter(is_ours)
                .map(|it| (it.id, it.position)),
        );
        self.names.clear();
        self.unsent.clear();
        self.standing = standing;
    }

    /// The zone knows nothing of us. Our jellyfish are released again, but other requests are given
    /// up: the operators that they name may have other numbers now.
    fn start_over(&mut self, mut stranded: BTreeMap<i32, DVec3>, (fortress, owner): (u32, u16)) {
        let (is_same_fortress, mut spawned) = (fortress == self.seat.0, Vec::new());
        for mut record in self.outbox.restart() {
            let (head, request) = (record.head(), Request::read(&record));
            let is_dismissal = request == Ok(Request::Direct(Intent::Dismiss));
            let is_kept =
                head.has(flags::SPAWNING) || (is_dismissal && spawned.contains(&record.id));
            if is_same_fortress && head.owner == owner && is_kept {
                spawned.push(record.id);
                stranded.remove(&record.id);
                record.set_head(Head {
                    owner: self.owner(),
                    ..head
                });
                self.outbox.push(record);
            } else if is_dismissal {
                stranded.remove(&record.id);
                self.answer(record.id, None);
            } else {
                self.answer(
                    record.id,
                    Some(msgid!("The zone restarted before it could do that.").into()),
                );
            }
        }
        for (id, place) in stranded.into_iter().filter(|_| is_same_fortress) {
            self.unasked.insert(id);
            self.outbox
                .push(Request::Spawn(place).record(id, self.owner()));
        }
    }

    fn answer(&mut self, id: i32, refusal: Option<String>) {
        if self.unasked.remove(&id) {
            return;
        }
        let refusal = refusal.map(|text| text.chars().take(MAX_REFUSAL_CHARS).collect());
        self.answers
            .drain(..self.answers.len().saturating_sub(MAX_QUEUED - 1));
        self.answers.push_back(Answer { id, refusal });
    }
}
