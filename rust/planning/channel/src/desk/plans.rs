//! What can be done about plans once they exist.

use std::time::Duration;

use super::{Desk, Purpose, update};
use crate::draft::Blocked;
use crate::lists::{Features, Plan, Priority};
use crate::wire::Outgoing;

const PLANS_INTERVAL: Duration = Duration::from_secs(2);
/// While the orders on show keep changing.
const BUSY_PLANS_INTERVAL: Duration = Duration::from_millis(500);
const MAX_UNDO: usize = 32;
const MAX_FINISHED: usize = 1024;

/// An order that the server accepted.
#[derive(Debug)]
pub(super) enum AcceptedOrder {
    /// The reply named its plan.
    Named(String),
    /// It did not, so the plan is whichever is not among these.
    After(Vec<String>),
}

impl Desk {
    /// What the server offers beyond wire version 1.
    pub fn features(&self) -> Features {
        self.features
    }

    /// The latest list of plans. See [`Desk::watch_plans`].
    pub fn plans(&self) -> &[Plan] {
        &self.plans
    }

    /// While on, asks for the list of plans at once and then every two seconds, or sooner when
    /// the orders on show change.
    pub fn watch_plans(&mut self, on: bool) {
        if on != self.watching_plans {
            self.watching_plans = on;
            self.plans_due = on.then_some(Duration::ZERO);
        }
    }

    /// Asks the server to cancel a listed plan, or to drop a page or a proposal.
    pub fn cancel(&mut self, id: &str) -> Result<(), Blocked> {
        self.cancel_for(id, Purpose::Cancel(id.to_owned()))
    }

    /// The plan of the last order given at this desk, while that can be cancelled. An older plan
    /// never stands in for one that is finished.
    pub fn undoable(&self, player: &str) -> Option<&Plan> {
        let last = self.placed.last()?;
        self.plans.iter().rfind(|plan| {
            plan.can_cancel
                && match last {
                    AcceptedOrder::Named(id) => plan.id == *id,
                    AcceptedOrder::After(earlier) => {
                        plan.by == player
                            && !plan.is_proposal()
                            && !plan.is_page()
                            && !earlier.contains(&plan.id)
                    }
                }
        })
    }

    /// Cancels [`Desk::undoable`]. The order before it is next.
    pub fn undo(&mut self, player: &str) -> Result<(), Blocked> {
        let plan = self.undoable(player).ok_or(Blocked::NothingToUndo)?;
        self.cancel_for(&plan.id.clone(), Purpose::Undo)
    }

    /// Acts on a page, confirms a proposal, or lets a plan go ahead despite a hazard.
    pub fn act(&mut self, id: &str) -> Result<(), Blocked> {
        self.require_plan(id, |plan| plan.can_act, Blocked::CannotChange)?;
        let req = &self.next_request_id();
        self.send(&Outgoing::Act { req, id }, Purpose::Other)
    }

    /// Asks the server to work on a plan sooner or later.
    pub fn set_priority(&mut self, id: &str, priority: i64) -> Result<(), Blocked> {
        let priority = Priority::new(priority).ok_or(Blocked::NoSuchPriority)?;
        self.adjust(self.features.priority, id, Some(priority.number()), None)
    }

    /// Asks the server to pause a plan, or to resume it.
    pub fn set_paused(&mut self, id: &str, paused: bool) -> Result<(), Blocked> {
        self.adjust(self.features.pause, id, None, Some(paused))
    }

    fn adjust(
        &mut self,
        is_offered: bool,
        id: &str,
        priority: Option<u8>,
        paused: Option<bool>,
    ) -> Result<(), Blocked> {
        if !is_offered {
            return Err(Blocked::NotOffered);
        }
        self.require_plan(id, |plan| plan.can_cancel, Blocked::CannotChange)?;
        let req = &self.next_request_id();
        let message = Outgoing::Adjust {
            req,
            id,
            priority,
            paused,
        };
        self.send(&message, Purpose::Other)
    }

    fn cancel_for(&mut self, id: &str, purpose: Purpose) -> Result<(), Blocked> {
        self.require_plan(id, |plan| plan.can_cancel, Blocked::CannotCancel)?;
        let req = &self.next_request_id();
        self.send(&Outgoing::Cancel { req, id }, purpose)
    }

    fn require_plan(&self, id: &str, test: fn(&Plan) -> bool, why: Blocked) -> Result<(), Blocked> {
        let is_found = self.plans.iter().any(|plan| plan.id == id && test(plan));
        is_found.then_some(()).ok_or(why)
    }

    /// Keeps the record for Undo in step with a request that the server agreed to.
    pub(super) fn note_agreed(&mut self, purpose: Purpose, plan: Option<String>) {
        match purpose {
            // A server with extensions names every plan, so this order made none. Undo must not
            // seem to take it back by cancelling an older plan.
            Purpose::Order { .. } if plan.is_none() && self.features != Features::default() => {
                self.placed.clear();
            }
            Purpose::Order { earlier } => {
                if self.placed.len() == MAX_UNDO {
                    self.placed.remove(0);
                }
                self.placed
                    .push(plan.map_or(AcceptedOrder::After(earlier), AcceptedOrder::Named));
            }
            Purpose::Undo => drop(self.placed.pop()),
            Purpose::Cancel(id) => self
                .placed
                .retain(|placed| !matches!(placed, AcceptedOrder::Named(named) if *named == id)),
            Purpose::Other => {}
        }
    }

    pub(crate) fn set_plans(&mut self, plans: Vec<Plan>) -> bool {
        // Those that the first list has as done were finished before this view opened.
        if std::mem::replace(&mut self.has_listed_plans, true) {
            let was_done = |id: &str| self.plans.iter().any(|old| old.id == id && old.is_done());
            let finished = (plans.iter()).filter(|plan| plan.is_done() && !was_done(&plan.id));
            let room = MAX_FINISHED.saturating_sub(self.finished.len());
            self.finished.extend(finished.take(room).cloned());
        }
        update(&mut self.plans, plans)
    }

    /// The plans that have been finished since the last call.
    pub fn take_finished(&mut self) -> Vec<Plan> {
        std::mem::take(&mut self.finished)
    }

    pub(crate) fn hurry_plans(&mut self) {
        let soon = self.plans_asked + BUSY_PLANS_INTERVAL;
        self.plans_due = self.plans_due.map(|due| due.min(soon));
    }

    pub(crate) fn poll_plans(&mut self, now: Duration) -> Option<String> {
        self.plans_due.filter(|&due| due <= now)?;
        self.plans_due = self.watching_plans.then(|| now + PLANS_INTERVAL);
        self.plans_asked = now;
        Some(Outgoing::Plans.text())
    }
}
