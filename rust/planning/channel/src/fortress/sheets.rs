//! Which sheets are wanted, and those that have come.

use super::FortressState;
use crate::lists::ListId;
use crate::sheets::{Sheet, SheetSubject};
use crate::update;

impl FortressState {
    /// The latest sheets of the subject.
    pub fn sheets(&self) -> &[Sheet] {
        &self.sheets
    }

    /// Drops the sheets of any other subject, and asks for this one's at once and then again and
    /// again. Says whether the subject is new.
    pub fn set_sheet_subject(&mut self, subject: SheetSubject) -> bool {
        let is_new = update(&mut self.sheet_subject, subject);
        if is_new {
            self.sheets.clear();
            self.sheet_seq = self.sheet_seq.wrapping_add(1);
            if self.wants_sheets() {
                self.poller.refresh(ListId::Sheets);
            }
        }
        is_new
    }

    pub(super) fn wants_sheets(&self) -> bool {
        self.sheet_subject != SheetSubject::default()
    }

    /// An answer about an earlier subject is ignored.
    pub(super) fn set_sheets(&mut self, seq: u32, sheets: Vec<Sheet>) -> bool {
        seq == u32::from(self.sheet_seq) && update(&mut self.sheets, sheets)
    }
}
