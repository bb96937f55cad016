//! What the server has said of the fortress, apart from its map.

mod clock;
mod commands;
mod pages;
mod plans;
mod polling;
mod sheets;

use std::collections::HashMap;
use std::time::Duration;

pub use self::commands::Commands;
use self::plans::AcceptedOrder;
use self::polling::ListPoller;
use crate::clock::Clock;
use crate::draft::MAX_NAME_CHARS;
use crate::lists::{Features, List, ListId, Member, Plan, Worker};
use crate::overlays::ModOverlay;
use crate::pages::Page;
use crate::sheets::{Sheet, SheetSubject};
use crate::tables::{Table, TableRow};
use crate::update;
use crate::wire::Outgoing;

/// What the server says of a fortress and of the player's rights in it.
#[derive(Debug, Default, PartialEq, Eq)]
pub struct FortressInfo {
    /// It tells the fortress from those of other worlds, and never changes. It may be empty.
    pub key: String,
    /// The fortress's name. It may be empty.
    pub name: String,
    /// One line on the player's rights. It may be empty.
    pub summary: String,
    /// What the server offers beyond wire version 1.
    pub features: Features,
    /// The overlays that the server's mods have added.
    pub overlays: Vec<ModOverlay>,
    /// The tables that they have added.
    pub tables: Vec<Table>,
}

/// The fortress's lists and pages, as they last came.
#[derive(Debug, Default)]
pub struct FortressState {
    info: FortressInfo,
    poller: ListPoller,
    plans: Vec<Plan>,
    has_listed_plans: bool,
    /// These plans are done, and have not been announced.
    finished: Vec<Plan>,
    /// Undo cancels the last of these.
    accepted: Vec<AcceptedOrder>,
    last_plan_id: Option<String>,
    workers: Vec<Worker>,
    members: Vec<Member>,
    table_rows: HashMap<String, Vec<TableRow>>,
    table_search: String,
    pages: Vec<Page>,
    /// The id of the page of danger that was raised last.
    last_alarm: Option<String>,
    unsent_seen: Vec<String>,
    sheets: Vec<Sheet>,
    sheet_subject: SheetSubject,
    /// It changes with the subject, and the server's answers repeat it.
    sheet_seq: u16,
    clock: Option<Clock>,
    unsent_speed: Option<u32>,
    pauses_on_danger: bool,
}

impl FortressState {
    /// Its name, and what the server offers this player.
    pub fn info(&self) -> &FortressInfo {
        &self.info
    }

    /// The latest list of workers.
    pub fn workers(&self) -> &[Worker] {
        &self.workers
    }

    /// The latest list of members.
    pub fn members(&self) -> &[Member] {
        &self.members
    }

    /// The latest rows of one of the [`FortressInfo::tables`].
    pub fn table_rows(&self, id: &str) -> &[TableRow] {
        self.table_rows.get(id).map_or(&[], Vec::as_slice)
    }

    /// Asks for these lists at once and then again and again, and for no others but the sheets
    /// of a subject. One that the server does not offer is not asked for.
    pub fn watch(&mut self, lists: &[ListId]) {
        let sheets = self.wants_sheets().then_some(ListId::Sheets);
        self.poller.watch(&[lists, sheets.as_slice()].concat());
    }

    /// Asks only for the rows of a table that have these words.
    pub fn search_tables(&mut self, words: &str) {
        let search: String = words.trim().chars().take(MAX_NAME_CHARS).collect();
        if update(&mut self.table_search, search) {
            for table in &self.info.tables {
                self.poller.hurry(&ListId::Table(table.id.clone()));
            }
        }
    }

    /// Says whether anything changed.
    pub(crate) fn set_info(&mut self, info: FortressInfo) -> bool {
        (self.table_rows).retain(|id, _| info.has_table(id));
        update(&mut self.info, info)
    }

    /// Returns the list's id if it has changed.
    pub(crate) fn set_list(&mut self, list: List) -> Option<ListId> {
        match list {
            List::Plans(plans) => self.set_plans(plans).then_some(ListId::Plans),
            List::Workers(workers) => update(&mut self.workers, workers).then_some(ListId::Workers),
            List::Members(members) => update(&mut self.members, members).then_some(ListId::Members),
            List::Sheets(seq, sheets) => self.set_sheets(seq, sheets).then_some(ListId::Sheets),
            List::Clock(clock) => update(&mut self.clock, Some(clock)).then_some(ListId::Clock),
            List::Table(id, _) if !self.info.has_table(&id) => None,
            List::Table(id, rows) => update(self.table_rows.entry(id.clone()).or_default(), rows)
                .then_some(ListId::Table(id)),
        }
    }

    /// The messages to send now.
    pub(crate) fn poll(&mut self, now: Duration) -> Vec<String> {
        let mut texts = std::mem::take(&mut self.unsent_seen);
        texts.extend(self.poll_speed());
        let due = self.poller.take_due(now, |id| self.info.offers(id));
        texts.extend(due.iter().map(|id| self.question(id).text()));
        texts
    }

    /// The message that asks for a list.
    fn question<'a>(&'a self, list: &'a ListId) -> Outgoing<'a> {
        match list {
            ListId::Plans => Outgoing::Plans,
            ListId::Members => Outgoing::Members,
            ListId::Workers => Outgoing::Workers,
            ListId::Table(id) => Outgoing::Table {
                id,
                search: &self.table_search,
            },
            ListId::Sheets => Outgoing::Sheets {
                seq: self.sheet_seq,
                id: self.sheet_subject.id.as_deref(),
                pos: self.sheet_subject.pos,
            },
            ListId::Clock => Outgoing::Clock { speed: None },
        }
    }
}

impl FortressInfo {
    fn has_table(&self, id: &str) -> bool {
        self.tables.iter().any(|table| table.id == id)
    }

    fn offers(&self, list: &ListId) -> bool {
        match list {
            ListId::Plans => true,
            ListId::Members => self.features.members,
            ListId::Workers => self.features.workers,
            ListId::Table(id) => self.has_table(id),
            ListId::Sheets => self.features.sheets,
            ListId::Clock => self.features.clock,
        }
    }
}
