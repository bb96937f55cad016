//! One fortress's operators and jellyfish. Nothing in it knows of any other.

use std::collections::BTreeMap;

use overseer_htn::Domain;
use overseer_presence::datagram::{self, Channel};
use overseer_presence::notice::Notice;
use overseer_presence::{Clock, Intent, Presence, Record, Request, class, ids};

use crate::interest::{self, CHAIRS, Row};
use crate::jellyfish::Jellyfish;
use crate::jellyfish_task::{NamedOperator, Planner};
use crate::operator::{Operator, OperatorConnection};

const MAX_JELLYFISH: usize = 2048;
const MAX_JELLYFISH_EACH: usize = 256;
/// Gifts fill no more than this of an operator's share, so that they can still release their own.
const MAX_GIFTS: usize = MAX_JELLYFISH_EACH / 2;
/// With those who have just left.
const MAX_OPERATORS: usize = 2 * CHAIRS;
const SEARCHES_A_TICK: u32 = 48;
const NOT_YOURS: &str = "That is not yours to direct.";

/// What a connection is sent in one tick.
pub struct Outgoing {
    pub visit: u64,
    pub notices: Vec<Notice>,
    pub records: Vec<Record>,
}

#[derive(Default)]
pub struct Fortress {
    operators: BTreeMap<u16, Operator>,
    jellyfish: BTreeMap<i32, Jellyfish>,
    last_owner: u16,
    /// The id at which the next tick's searches begin, so that all get their turn.
    next_to_plan: i32,
}

impl Fortress {
    pub fn is_empty(&self) -> bool {
        self.operators.is_empty()
    }

    /// Gives the player's owner number, unless it is full. An earlier visit of theirs gets no more posts.
    pub fn join(
        &mut self,
        number: u32,
        name: &str,
        token: u64,
        visit: u64,
        tick: u64,
    ) -> Option<u16> {
        let is_taken = |slot: &usize| {
            let others = self.operators.values().filter(|other| other.name != name);
            others
                .filter_map(|other| other.connection)
                .any(|it| it.slot == *slot)
        };
        let slot = (0..CHAIRS).find(|slot| !is_taken(slot))?;
        let known = self
            .operators
            .iter()
            .find(|(_, operator)| operator.name == name);
        let is_new = known.is_none();
        let owner = known
            .map(|(owner, _)| *owner)
            .or_else(|| self.new_owner())?;
        let operator = self
            .operators
            .entry(owner)
            .or_insert_with(|| Operator::new(name, tick));
        operator.joins.take(tick).then_some(())?;
        operator.connection = Some(OperatorConnection { visit, slot });
        operator.welcome(number, owner, token);
        self.call_the_roll(|other| is_new || other == owner);
        Some(owner)
    }

    pub fn leave(&mut self, owner: u16, visit: u64, tick: u64) {
        if let Some(operator) = self.attendee(owner, visit) {
            operator.leave(tick);
        }
    }

    pub fn handle_datagram(
        &mut self,
        domain: &Domain,
        owner: u16,
        visit: u64,
        datagram: &[u8],
        tick: u64,
    ) {
        let Some(operator) = self.attendee(owner, visit) else {
            return;
        };
        let outcome = match datagram::read(Channel::Player, datagram).next() {
            None => Err("A datagram must be one framed record of 100 bytes."),
            Some(record) => match (record.head().class, record.payload[1]) {
                (class::OPERATOR, _) => read_pose(&record, owner)
                    .map(|pose| operator.set_pose(pose, record.clock, tick)),
                (class::JELLYFISH, 0) if operator.may_ask(tick) => {
                    self.carry_out(domain, owner, &record, tick)
                }
                (class::JELLYFISH, 0) => Err("Too many requests; slow down."),
                (class::JELLYFISH, number) => return operator.queue(number, record),
                _ => Err("The zone does not know that class."),
            },
        };
        if let Some((refusal, operator)) = outcome.err().zip(self.operators.get_mut(&owner)) {
            operator.complain(refusal, tick);
        }
    }

    /// Takes requests, moves everything on, and says what each connection is sent.
    pub fn tick(&mut self, domain: &Domain, tick: u64) -> Vec<Outgoing> {
        self.forget(tick);
        for owner in Vec::from_iter(self.operators.keys().copied()) {
            while let Some(record) = self
                .operators
                .get_mut(&owner)
                .and_then(|it| it.next_request(tick))
            {
                let outcome = self.carry_out(domain, owner, &record, tick);
                self.operators
                    .entry(owner)
                    .and_modify(|operator| operator.answer(outcome));
            }
        }
        self.swim(domain, tick);
        self.post(tick)
    }

    fn attendee(&mut self, owner: u16, visit: u64) -> Option<&mut Operator> {
        let is_present = |it: &&mut Operator| it.connection.is_some_and(|it| it.visit == visit);
        self.operators.get_mut(&owner).filter(is_present)
    }

    fn new_owner(&mut self) -> Option<u16> {
        let mut free = (self.last_owner.wrapping_add(1).max(1)..=u16::MAX).chain(1..);
        self.last_owner = free.find(|owner| !self.operators.contains_key(owner))?;
        (self.operators.len() < MAX_OPERATORS).then_some(self.last_owner)
    }

    fn call_the_roll(&mut self, is_told: impl Fn(u16) -> bool) {
        let names = Vec::from_iter(
            self.operators
                .iter()
                .map(|(owner, it)| (*owner, it.name.clone())),
        );
        for (_, operator) in self
            .operators
            .iter_mut()
            .filter(|(owner, it)| it.connection.is_some() && is_told(**owner))
        {
            operator.notices.push(Notice::Roster {
                names: names.clone(),
            });
        }
    }

    fn kept_by(&mut self, owner: u16) -> impl Iterator<Item = &mut Jellyfish> {
        self.jellyfish
            .values_mut()
            .filter(move |jellyfish| jellyfish.is_kept_by(owner))
    }

    fn carry_out(
        &mut self,
        domain: &Domain,
        owner: u16,
        record: &Record,
        tick: u64,
    ) -> Result<(), &'static str> {
        if record.head().owner != owner {
            return Err(NOT_YOURS);
        }
        let is_ours = self
            .jellyfish
            .get(&record.id)
            .map(|it| it.is_kept_by(owner));
        match (Request::read(record)?, is_ours) {
            (Request::Spawn(_), Some(true)) => {}
            (Request::Spawn(_), Some(false)) => return Err("That id is taken."),
            (Request::Spawn(_), None) if !ids::JELLYFISH.contains(&record.id) => {
                return Err("A jellyfish's id must be at least 3,000,000.");
            }
            (Request::Spawn(_), None) if self.kept_by(owner).count() >= MAX_JELLYFISH_EACH => {
                return Err("You may have 256 jellyfish. Dismiss one first.");
            }
            (Request::Spawn(_), None) if self.jellyfish.len() >= MAX_JELLYFISH => {
                return Err("A fortress may have 2,048 jellyfish.");
            }
            (Request::Spawn(place), None) => {
                self.jellyfish
                    .insert(record.id, Jellyfish::new(domain, owner, place, tick));
            }
            (Request::Direct(_), None | Some(false)) => return Err(NOT_YOURS),
            (Request::Direct(intent), Some(true)) => {
                return self.direct(owner, record.id, intent, tick);
            }
        }
        Ok(())
    }

    fn direct(
        &mut self,
        owner: u16,
        id: i32,
        intent: Intent,
        tick: u64,
    ) -> Result<(), &'static str> {
        let is_here = |other| {
            self.operators
                .get(&other)
                .and_then(|it| it.place(tick))
                .is_some()
        };
        if intent == Intent::HandOver(owner) {
            return Err("That jellyfish is yours already.");
        } else if !intent.operator().is_none_or(is_here) {
            return Err("That operator is not here.");
        } else if let Intent::Gather(_) = intent {
            (self.kept_by(owner).enumerate())
                .for_each(|(rank, it)| it.direct(intent.clone(), rank, tick));
            return Ok(());
        }
        let is_rival = |it: &&Jellyfish| it.other().is_some() && it.other() == intent.operator();
        let rank = self.jellyfish.values().filter(is_rival).count();
        self.jellyfish
            .entry(id)
            .and_modify(|jellyfish| jellyfish.direct(intent, rank, tick));
        Ok(())
    }

    fn forget(&mut self, tick: u64) {
        self.jellyfish
            .retain(|_, jellyfish| !jellyfish.is_forgotten(tick));
        let gone = self
            .operators
            .extract_if(.., |_, operator| operator.is_forgotten(tick));
        for (owner, _) in Vec::from_iter(gone) {
            self.kept_by(owner)
                .for_each(|jellyfish| jellyfish.direct(Intent::Dismiss, 0, tick));
            self.call_the_roll(|_| true);
        }
    }

    fn swim(&mut self, domain: &Domain, tick: u64) {
        let mut counts = BTreeMap::<u16, usize>::new();
        for jellyfish in self.jellyfish.values().filter(|it| it.is_kept_by(it.owner)) {
            *counts.entry(jellyfish.owner).or_default() += 1;
        }
        let mut planner = Planner {
            domain,
            searches: SEARCHES_A_TICK,
        };
        let mut turns = Vec::from_iter(&mut self.jellyfish);
        let first = turns.partition_point(|(id, _)| **id < self.next_to_plan);
        turns.rotate_left(first);
        for (id, jellyfish) in turns {
            if planner.searches > 0 {
                self.next_to_plan = id.wrapping_add(1);
            }
            let other = jellyfish.other().and_then(|owner| {
                let has_room = counts.get(&owner).is_none_or(|count| *count < MAX_GIFTS);
                Some(NamedOperator {
                    place: self.operators.get(&owner)?.place(tick)?,
                    has_room,
                })
            });
            let owner = jellyfish.owner;
            jellyfish.advance(other, &mut planner, tick);
            if jellyfish.owner != owner {
                *counts.entry(jellyfish.owner).or_default() += 1;
            }
        }
    }

    fn post(&mut self, tick: u64) -> Vec<Outgoing> {
        let (mut rows, mut readers) = (Vec::new(), Vec::new());
        for (owner, operator) in &mut self.operators {
            let notices = std::mem::take(&mut operator.notices);
            readers.extend(
                operator
                    .connection
                    .map(|it| (it, *owner, operator.focus(), notices)),
            );
            rows.extend(operator.record(*owner, tick).map(|record| Row {
                record,
                audience: &mut operator.audience,
            }));
        }
        for (id, jellyfish) in &mut self.jellyfish {
            rows.push(Row {
                record: jellyfish.record(*id, tick),
                audience: &mut jellyfish.audience,
            });
        }
        for (counter, row) in rows.iter_mut().enumerate() {
            row.record.clock = Clock::new(tick, counter);
        }
        let post = |(OperatorConnection { visit, slot }, owner, focus, notices)| Outgoing {
            visit,
            notices,
            records: interest::select(&mut rows, slot, focus, ids::operator(owner), tick),
        };
        readers.into_iter().map(post).collect()
    }
}

fn read_pose(record: &Record, owner: u16) -> Result<Presence, &'static str> {
    if (record.id, record.head().owner) != (ids::operator(owner), owner) {
        return Err("You can move only yourself.");
    }
    Presence::read(record).ok_or("That pose is not in the world.")
}
