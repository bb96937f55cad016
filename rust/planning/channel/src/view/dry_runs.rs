//! When to ask the server what the draft would do. It never holds up a request.

use std::collections::VecDeque;
use std::sync::Arc;
use std::time::Duration;

use super::ViewState;
use crate::draft::Blocked;
use crate::dry_run::DryRun;
use crate::editor::{DraftKey, Sending};

/// A draft must stay the same for this long, so that a held key asks once.
const SETTLE_TIME: Duration = Duration::from_millis(150);
/// The server takes four a second.
const MIN_INTERVAL: Duration = Duration::from_millis(300);
/// The ground and the stock change, so an answer is renewed. One that was slow to come lasts longer.
const RENEW_AFTER: Duration = Duration::from_secs(5);
const RENEW_FACTOR: u32 = 20;

#[derive(Debug, Default)]
pub(super) struct DryRuns {
    /// The draft that the rest is about.
    subject: Option<DraftKey>,
    answer: Option<Arc<DryRun>>,
    ask_at: Option<Duration>,
    /// The id that awaits its answer.
    asked: Option<String>,
    last_asked_at: Option<Duration>,
    last_number: u64,
    unsent: VecDeque<String>,
}

impl DryRuns {
    /// Gives up what has been asked, and asks again when it may.
    fn restart(&mut self, at: Duration) {
        self.unsent.clear();
        (self.asked, self.ask_at) = (None, Some(at));
    }
}

impl ViewState {
    /// The server's word on the draft as it stands, once that has come.
    pub fn dry_run(&self) -> Option<&Arc<DryRun>> {
        let answer = self.dry_runs.answer.as_ref()?;
        (self.dry_run_subject().ok() == self.dry_runs.subject).then_some(answer)
    }

    /// Whether the draft is one that the server can try, and has no answer yet.
    pub fn awaits_dry_run(&self) -> bool {
        self.dry_run().is_none() && self.dry_run_subject().is_ok()
    }

    /// Asks afresh, as soon as the server allows. A complete draft is asked about in any case.
    pub fn request_dry_run(&mut self) -> Result<(), Blocked> {
        self.dry_runs.subject = Some(self.dry_run_subject()?);
        self.dry_runs.answer = None;
        self.dry_runs.restart(Duration::ZERO);
        Ok(())
    }

    fn dry_run_subject(&self) -> Result<DraftKey, Blocked> {
        match self.fortress.info().features.dry_run {
            true => self.editor.draft_key(),
            false => Err(Blocked::NotOffered),
        }
    }

    /// The messages to send now, or our own answer for a draft that cannot be sent.
    pub(crate) fn poll_dry_run(&mut self, now: Duration) -> Result<Vec<String>, Box<DryRun>> {
        let subject = self.dry_run_subject().ok();
        let runs = &mut self.dry_runs;
        if runs.subject != subject {
            (runs.subject, runs.answer) = (subject, None);
            runs.restart(now + SETTLE_TIME);
        }
        // The server keeps the parts of one plan at a time, and an order's come first.
        if self.editor.is_order_outstanding() {
            if !runs.unsent.is_empty() {
                runs.restart(now);
            }
            return Ok(Vec::new());
        }
        let may_ask =
            runs.subject.is_some() && runs.last_asked_at.is_none_or(|at| now >= at + MIN_INTERVAL);
        if runs.ask_at.take_if(|at| may_ask && *at <= now).is_some() {
            runs.last_number += 1;
            let req = format!("dry:{}", runs.last_number);
            (runs.asked, runs.last_asked_at) = (Some(req.clone()), Some(now));
            runs.unsent = match self.editor.messages(&req, Sending::DryRun) {
                Ok(texts) => texts.into(),
                Err(why) => return Err(DryRun::refusal(req, why.to_string()).into()),
            };
        }
        Ok(self.pacer.take(&mut runs.unsent, now))
    }

    /// Says whether it answers what was last asked.
    pub(crate) fn handle_dry_run(&mut self, now: Duration, answer: DryRun) -> bool {
        let runs = &mut self.dry_runs;
        if runs.asked.take_if(|req| *req == answer.req).is_none() {
            return false;
        }
        let took = now.saturating_sub(runs.last_asked_at.unwrap_or(now));
        runs.restart(now + RENEW_AFTER + took * RENEW_FACTOR);
        runs.answer = Some(Arc::new(answer));
        self.dry_run().is_some()
    }
}
