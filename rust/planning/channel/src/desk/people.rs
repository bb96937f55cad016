//! What can be done about a fortress's workers and members.

use std::time::Duration;

use super::{Desk, Purpose, update};
use crate::draft::{Blocked, MAX_NAME_CHARS};
use crate::lists::{Member, Worker};
use crate::wire::Outgoing;

const WORKERS_INTERVAL: Duration = Duration::from_secs(1);
const MEMBERS_INTERVAL: Duration = Duration::from_secs(2);
const ROLES: [&str; 5] = ["owner", "manager", "planner", "viewer", "none"];

/// A list that is asked for again and again while someone looks at it.
#[derive(Debug, Default)]
pub(super) struct Watched<T> {
    entries: T,
    is_on: bool,
    due: Duration,
}

impl<T> Watched<T> {
    pub fn hurry(&mut self) {
        self.due = Duration::ZERO;
    }

    fn poll(&mut self, now: Duration, interval: Duration) -> bool {
        let is_due = self.is_on && self.due <= now;
        if is_due {
            self.due = now + interval;
        }
        is_due
    }
}

impl Desk {
    /// The latest list of workers. See [`Desk::watch_workers`].
    pub fn workers(&self) -> &[Worker] {
        &self.workers.entries
    }

    /// The latest list of members. See [`Desk::watch_members`].
    pub fn members(&self) -> &[Member] {
        &self.members.entries
    }

    /// While on, asks for the list of workers once a second, if the server has one.
    pub fn watch_workers(&mut self, on: bool) {
        self.workers.is_on = on;
    }

    /// While on, asks for the list of members every two seconds, if the server has one.
    pub fn watch_members(&mut self, on: bool) {
        self.members.is_on = on;
    }

    /// Asks the server for another worker.
    pub fn recruit(&mut self) -> Result<(), Blocked> {
        let req = &self.request_for(self.features.recruit)?;
        self.send(&Outgoing::Recruit { req }, Purpose::Other)
    }

    /// Asks the server to put a worker in the militia, or to take them out.
    pub fn enlist(&mut self, id: &str, enlisted: bool) -> Result<(), Blocked> {
        let req = &self.request_for(self.features.enlist)?;
        self.send(&Outgoing::Enlist { req, id, enlisted }, Purpose::Other)
    }

    /// Asks the server to give a player a role, which invites a stranger. `none` removes them.
    pub fn set_role(&mut self, name: &str, role: &str) -> Result<(), Blocked> {
        let req = &self.request_for(self.features.roles)?;
        if !ROLES.contains(&role) {
            return Err(Blocked::NoSuchRole);
        }
        let name = checked(name)?;
        self.send(&Outgoing::Role { req, name, role }, Purpose::Other)
    }

    /// Asks the server to rename the fortress.
    pub fn rename(&mut self, name: &str) -> Result<(), Blocked> {
        let req = &self.request_for(self.features.rename)?;
        let name = checked(name)?;
        self.send(&Outgoing::Rename { req, name }, Purpose::Other)
    }

    fn request_for(&self, is_offered: bool) -> Result<String, Blocked> {
        (is_offered.then(|| self.next_request_id())).ok_or(Blocked::NotOffered)
    }

    pub(crate) fn set_workers(&mut self, workers: Vec<Worker>) -> bool {
        update(&mut self.workers.entries, workers)
    }

    pub(crate) fn set_members(&mut self, members: Vec<Member>) -> bool {
        update(&mut self.members.entries, members)
    }

    pub(crate) fn poll_workers(&mut self, now: Duration) -> Option<String> {
        (self.features.workers && self.workers.poll(now, WORKERS_INTERVAL))
            .then(|| Outgoing::Workers.text())
    }

    pub(crate) fn poll_members(&mut self, now: Duration) -> Option<String> {
        (self.features.members && self.members.poll(now, MEMBERS_INTERVAL))
            .then(|| Outgoing::Members.text())
    }
}

fn checked(name: &str) -> Result<&str, Blocked> {
    match name.trim() {
        "" => Err(Blocked::NeedsName),
        name if name.chars().count() > MAX_NAME_CHARS => Err(Blocked::NameTooLong),
        name => Ok(name),
    }
}
