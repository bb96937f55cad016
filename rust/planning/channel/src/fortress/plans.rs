//! The list of plans, and the record of orders that Undo goes back through.

use super::FortressState;
use crate::lists::{Features, ListId, Plan};
use crate::requests::Purpose;
use crate::update;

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

impl FortressState {
    /// The latest list of plans.
    pub fn plans(&self) -> &[Plan] {
        &self.plans
    }

    /// The id of the plan that the last answered order made, if it made one and the server said.
    pub fn last_plan_id(&self) -> Option<&str> {
        self.last_plan_id.as_deref()
    }

    /// The plan of the last order given in this view, while that can be cancelled. An older plan
    /// never stands in for one that is finished.
    pub fn undoable(&self, player: &str) -> Option<&Plan> {
        let last = self.accepted.last()?;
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

    /// Any reply may mean that a list has changed.
    pub(crate) fn handle_reply(&mut self, purpose: Purpose, ok: bool, plan: Option<String>) {
        if matches!(purpose, Purpose::Order { .. }) {
            self.last_plan_id = plan.clone().filter(|_| ok);
        }
        if ok {
            self.note_agreed(purpose, plan);
        }
        self.poller.refresh(ListId::Plans);
        self.poller.refresh_watched();
    }

    /// Keeps the record for Undo in step with a request that the server agreed to.
    fn note_agreed(&mut self, purpose: Purpose, plan: Option<String>) {
        match purpose {
            // A server with extensions names every plan, so this order made none. Undo must not
            // seem to take it back by cancelling an older plan.
            Purpose::Order { .. }
                if plan.is_none() && self.info.features != Features::default() =>
            {
                self.accepted.clear();
            }
            Purpose::Order { earlier } => {
                if self.accepted.len() == MAX_UNDO {
                    self.accepted.remove(0);
                }
                self.accepted
                    .push(plan.map_or(AcceptedOrder::After(earlier), AcceptedOrder::Named));
            }
            Purpose::Undo => drop(self.accepted.pop()),
            Purpose::Cancel(id) => self.accepted.retain(
                |accepted| !matches!(accepted, AcceptedOrder::Named(named) if *named == id),
            ),
            Purpose::Other => {}
        }
    }

    pub(super) fn set_plans(&mut self, plans: Vec<Plan>) -> bool {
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
        self.poller.hurry(&ListId::Plans);
    }
}
