//! When to ask for each list again. The server sends none unasked.

use std::collections::BTreeMap;
use std::time::Duration;

use crate::lists::ListId;

/// A list that keeps changing is asked for no more often than this.
const SHORTEST_INTERVAL: Duration = Duration::from_millis(500);

#[derive(Debug, Default)]
pub(super) struct ListPoller(BTreeMap<ListId, Timer>);

#[derive(Debug, Default)]
struct Timer {
    is_watched: bool,
    due: Option<Duration>,
    asked: Duration,
    /// Closing and opening the list of workers, the dearest one, does not ask again before this.
    fresh_until: Duration,
}

impl ListPoller {
    pub fn watch(&mut self, lists: &[ListId]) {
        for (id, timer) in &mut self.0 {
            if timer.is_watched && !lists.contains(id) {
                (timer.is_watched, timer.due) = (false, None);
            }
        }
        for id in lists {
            let timer = self.0.entry(id.clone()).or_default();
            if !timer.is_watched {
                (timer.is_watched, timer.due) = (true, Some(timer.fresh_until));
            }
        }
    }

    /// Asks for a list at once, even if it is not watched.
    pub fn refresh(&mut self, id: ListId) {
        self.0.entry(id).or_default().due = Some(Duration::ZERO);
    }

    pub fn refresh_watched(&mut self) {
        for timer in self.0.values_mut().filter(|timer| timer.is_watched) {
            timer.due = Some(Duration::ZERO);
        }
    }

    /// Asks for a watched list soon, because it has probably changed.
    pub fn hurry(&mut self, id: &ListId) {
        if let Some(timer) = self.0.get_mut(id) {
            timer.due = timer
                .due
                .map(|due| due.min(timer.asked + SHORTEST_INTERVAL));
        }
    }

    /// The lists to ask for now.
    pub fn take_due(&mut self, now: Duration, is_offered: impl Fn(&ListId) -> bool) -> Vec<ListId> {
        let mut lists = Vec::new();
        for (id, timer) in &mut self.0 {
            if timer.due.is_some_and(|due| due <= now) && is_offered(id) {
                let next = now + interval(id);
                timer.due = timer.is_watched.then_some(next);
                timer.asked = now;
                if *id == ListId::Workers {
                    timer.fresh_until = next;
                }
                lists.push(id.clone());
            }
        }
        lists
    }
}

fn interval(list: &ListId) -> Duration {
    Duration::from_secs(match list {
        ListId::Plans | ListId::Members | ListId::Table(_) => 2,
        ListId::Workers | ListId::Sheets | ListId::Clock => 1,
    })
}
