//! The pages that are open, and which of them the player has seen.

use super::FortressState;
use crate::draft::Blocked;
use crate::lists::ListId;
use crate::pages::{MAX_PAGES, Page, Urgency};
use crate::requests::MAX_SENT_BYTES;
use crate::update;
use crate::wire::Outgoing;

impl FortressState {
    /// The open pages, in the order in which they came.
    pub fn pages(&self) -> &[Page] {
        &self.pages
    }

    /// The unseen page of danger that was raised last. Once that is seen or gone, it is the one
    /// with the greatest id, compared as text.
    pub fn alarm(&self) -> Option<&Page> {
        (self.pages.iter())
            .filter(|page| page.is_new && page.level == Urgency::Danger)
            .max_by_key(|page| (self.last_alarm.as_ref() == Some(&page.id), &page.id))
    }

    /// Marks a page as seen, by the id of its entry in the list of plans. This is no request: it
    /// has no reply, and need not wait for one.
    pub fn see(&mut self, entry_id: &str) -> Result<(), Blocked> {
        let page = (self.pages.iter_mut()).find(|page| page.entry_id() == entry_id);
        // A page past the limit is only in the list.
        let entry = (self.plans.iter()).find(|plan| plan.id == entry_id && plan.is_page());
        if page.is_none() && entry.is_none() {
            return Err(Blocked::NoSuchPage);
        }
        let was_new = page.is_some_and(|page| std::mem::take(&mut page.is_new));
        if was_new || entry.is_some_and(|entry| entry.state == "New") {
            let text = Outgoing::Seen { id: entry_id }.text();
            if text.len() <= MAX_SENT_BYTES && !self.unsent_seen.contains(&text) {
                self.unsent_seen.push(text);
            }
            self.poller.refresh(ListId::Plans);
        }
        Ok(())
    }

    /// Adds or replaces a page, and says whether anything changed.
    pub(crate) fn raise_page(&mut self, page: Page) -> bool {
        let alarm = self.alarm().map(|alarm| alarm.id.clone());
        if page.is_new && page.level == Urgency::Danger {
            self.last_alarm = Some(page.id.clone());
            let is_news = !(self.pages.iter()).any(|held| held.id == page.id && held.is_new);
            if is_news {
                self.note_danger();
            }
        }
        self.hold_page(page) || self.alarm().map(|alarm| &alarm.id) != alarm.as_ref()
    }

    /// The same for one of the hello's, which come in no order of time.
    pub(crate) fn hold_page(&mut self, page: Page) -> bool {
        self.hurry_plans();
        match self.pages.iter().position(|held| held.id == page.id) {
            Some(at) => update(&mut self.pages[at], page),
            None if self.pages.len() < MAX_PAGES => {
                self.pages.push(page);
                true
            }
            None => false,
        }
    }

    /// Says whether there was such a page.
    pub(crate) fn clear_page(&mut self, id: &str) -> bool {
        self.hurry_plans();
        let at = self.pages.iter().position(|page| page.id == id);
        at.map(|at| self.pages.remove(at)).is_some()
    }
}
