//! Sending the draft and other requests, and taking their replies.

use std::time::Duration;

use super::ViewState;
use crate::draft::Blocked;
use crate::editor::Sending;
use crate::fortress::Commands;
use crate::preview::{ItemCost, Preview};
use crate::requests::{Purpose, Requests};

impl ViewState {
    /// The request that may be waiting for its reply.
    pub fn requests(&self) -> &Requests {
        &self.requests
    }

    /// For sending that request again.
    pub fn requests_mut(&mut self) -> &mut Requests {
        &mut self.requests
    }

    /// For requests about plans, workers and members.
    pub fn commands(&mut self) -> Commands<'_> {
        Commands {
            fortress: &self.fortress,
            requests: &mut self.requests,
        }
    }

    /// Why [`Self::submit`] would fail, without sending anything.
    pub fn can_submit(&self) -> Result<(), Blocked> {
        match self.editor.is_draft_outstanding() {
            true => Ok(()),
            false => self.editor.check_draft(&self.requests),
        }
    }

    /// Sends the draft, one request after another until one is refused. Until a reply comes, calling this again resends the identical message.
    pub fn submit(&mut self) -> Result<(), Blocked> {
        match self.editor.is_draft_outstanding() {
            true => self.requests.retry(),
            false => self.send_order(Sending::Order)?,
        }
        Ok(())
    }

    /// Sends the draft to be kept under a name, without being started. With no name, the server gives one.
    pub fn save_project(&mut self, name: &str) -> Result<(), Blocked> {
        self.editor.check_project(name)?;
        self.send_order(Sending::Project(name))
    }

    /// What some shapes take of the chosen material, if any is of it. `is_block` says whether a node
    /// of that name fills its cell, and so is a wall already.
    pub fn item_cost(
        &self,
        previews: &[Preview],
        is_block: impl Fn(&str) -> bool,
    ) -> Option<ItemCost> {
        let in_stock = self.editor.material()?.count();
        let cost = |preview: &Preview| {
            let layer = self
                .kept()
                .iter()
                .find(|kept| kept.level() == preview.level);
            preview.marked - layer.map_or(0, |layer| preview.built(layer, &is_block))
        };
        let needed = (previews.iter())
            .filter(|preview| preview.material == self.editor.options().material)
            .map(cost)
            .reduce(usize::saturating_add)?;
        let needed = u32::try_from(needed).unwrap_or(u32::MAX);
        Some(ItemCost { needed, in_stock })
    }

    /// Says whether `req` is the outstanding request.
    pub(crate) fn handle_reply(&mut self, req: &str, ok: bool, plan: Option<String>) -> bool {
        let Some(purpose) = self.requests.answer(req) else {
            return false;
        };
        let is_order = matches!(purpose, Purpose::Order { .. });
        self.fortress.handle_reply(purpose, ok, plan);
        if is_order {
            self.editor.note_answered(ok);
        }
        if is_order && ok {
            // Whatever stops the rest of the draft stays with it, where `can_submit` tells of it.
            self.send_order(Sending::Order).ok();
        }
        true
    }

    /// What may go now of the outstanding request.
    pub(crate) fn poll_request(&mut self, now: Duration) -> Vec<String> {
        let unsent = self.requests.unsent();
        unsent.map_or(Vec::new(), |unsent| self.pacer.take(unsent, now))
    }

    fn send_order(&mut self, sending: Sending) -> Result<(), Blocked> {
        self.editor.check_complete()?;
        let texts = self.editor.messages(&self.requests.next_id(), sending)?;
        self.requests.check_idle()?;
        let earlier = self
            .fortress
            .plans()
            .iter()
            .map(|plan| plan.id.clone())
            .collect();
        self.requests.begin(texts, Purpose::Order { earlier });
        self.editor.note_sent();
        Ok(())
    }
}
