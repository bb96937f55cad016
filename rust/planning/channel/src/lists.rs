//! What the server lists on request: plans, workers, members and mods' tables.

use overseer_translation::tr;
use serde::Deserialize;

use crate::clock::Clock;
use crate::geometry::Pos;
use crate::pages::Urgency;
use crate::sheets::Sheet;
use crate::tables::TableRow;
use crate::wire::{Count, amount, colour, count, label, optional, prose};

/// A list that can be asked for.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum ListId {
    /// Pages, proposals and plans.
    Plans,
    /// The players who share the fortress.
    Members,
    /// Its workers.
    Workers,
    /// The [`Table`](crate::Table) with this id.
    Table(String),
    /// The sheets of the [`SheetSubject`](crate::SheetSubject).
    Sheets,
    /// The clock.
    Clock,
}

/// A list as it has come.
#[derive(Debug)]
pub(crate) enum List {
    Plans(Vec<Plan>),
    Members(Vec<Member>),
    Workers(Vec<Worker>),
    Table(String, Vec<TableRow>),
    /// The number is that of the subject.
    Sheets(u32, Vec<Sheet>),
    Clock(Clock),
}

/// Messages that wire version 1 lacks, and whether the server has announced each.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Features {
    /// A plan's priority can be changed.
    pub priority: bool,
    /// A plan can be paused.
    pub pause: bool,
    /// Workers can be listed.
    pub workers: bool,
    /// This player may recruit workers.
    pub recruit: bool,
    /// This player may enlist workers.
    pub enlist: bool,
    /// Members can be listed.
    pub members: bool,
    /// This player may invite players and change their roles.
    pub roles: bool,
    /// This player may rename the fortress.
    pub rename: bool,
    /// This player's orders become proposals.
    pub propose: bool,
    /// Large plans can be sent, and saved as projects.
    pub large_plans: bool,
    /// The server can say what an order would do, without doing it.
    pub dry_run: bool,
    /// The server describes what is clicked.
    pub sheets: bool,
    /// The server tells the time.
    pub clock: bool,
}

impl Features {
    /// Whether the server has announced the feature with this name on the wire.
    pub fn has(self, name: &str) -> bool {
        match name {
            "priority" => self.priority,
            "pause" => self.pause,
            "workers" => self.workers,
            "recruit" => self.recruit,
            "enlist" => self.enlist,
            "members" => self.members,
            "roles" => self.roles,
            "rename" => self.rename,
            "propose" => self.propose,
            "dry_run" => self.dry_run,
            "sheets" => self.sheets,
            "clock" => self.clock,
            _ => false,
        }
    }

    pub(crate) fn named(names: &[String]) -> Self {
        let has = |wanted| names.iter().any(|name| name == wanted);
        Self {
            priority: has("priority"),
            pause: has("pause"),
            dry_run: has("dry_run"),
            sheets: has("sheets"),
            clock: has("clock"),
            workers: has("workers"),
            recruit: has("recruit"),
            enlist: has("enlist"),
            members: has("members"),
            roles: has("roles"),
            rename: has("rename"),
            propose: has("propose"),
            large_plans: has("schemes"),
        }
    }
}

/// How soon a plan is worked on: from 1, which is last, to 5, which is first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
#[serde(try_from = "Count")]
pub struct Priority(u8);

impl Priority {
    /// `None` for a number that is out of range.
    pub fn new(number: i64) -> Option<Self> {
        (1..=5).contains(&number).then_some(Self(number as u8))
    }

    /// From 1 to 5.
    pub fn number(self) -> u8 {
        self.0
    }
}

impl Default for Priority {
    fn default() -> Self {
        Self(3)
    }
}

impl TryFrom<Count> for Priority {
    type Error = &'static str;

    fn try_from(count: Count) -> Result<Self, Self::Error> {
        Self::new(count.0.into()).ok_or("expected a priority from 1 to 5")
    }
}

/// One entry of the server's list of plans.
#[derive(Clone, Debug, PartialEq, Eq, Deserialize)]
pub struct Plan {
    /// What [`Commands::cancel`](crate::Commands::cancel) takes.
    pub id: String,
    /// The kind of order, such as `dig`.
    #[serde(deserialize_with = "label")]
    pub kind: String,
    /// Text to show, such as `Queued`.
    #[serde(deserialize_with = "label")]
    pub state: String,
    /// The amount of work in all.
    #[serde(deserialize_with = "count")]
    pub total: u32,
    /// The amount finished.
    #[serde(deserialize_with = "count")]
    pub done: u32,
    /// The author or, for a proposal, whom it is for.
    #[serde(deserialize_with = "label")]
    pub by: String,
    #[serde(default, deserialize_with = "label")]
    author: String,
    /// How pressing a page is, if the server says.
    #[serde(default, deserialize_with = "optional")]
    pub level: Option<Urgency>,
    /// A label. May be empty.
    #[serde(default, deserialize_with = "label")]
    pub title: String,
    /// An explanation of the state. May be empty.
    #[serde(default, deserialize_with = "prose")]
    pub reason: String,
    /// How many cells the reason holds for, if the server says.
    #[serde(default, deserialize_with = "amount")]
    pub reason_cells: Option<u32>,
    /// Where to look for it.
    #[serde(default, deserialize_with = "optional")]
    pub pos: Option<Pos>,
    /// Whether this player may cancel it.
    #[serde(default, deserialize_with = "optional")]
    pub can_cancel: bool,
    /// Whether this player may [`act`](crate::Commands::act) on it.
    #[serde(default, deserialize_with = "optional")]
    pub can_act: bool,
    #[serde(default, deserialize_with = "label")]
    act_title: String,
    #[serde(default, deserialize_with = "optional")]
    confirm: bool,
    /// How soon it is worked on.
    #[serde(default, deserialize_with = "optional")]
    pub priority: Priority,
    /// Whether workers leave it alone for now.
    #[serde(default, deserialize_with = "optional")]
    pub paused: bool,
    /// The material that it is waiting for.
    #[serde(default, deserialize_with = "optional")]
    pub missing: Option<Shortage>,
}

impl Plan {
    /// Whether it stands for a [`Page`](crate::Page). `total` is then how often that was raised.
    pub fn is_page(&self) -> bool {
        self.kind == "page"
    }

    /// Whether all of its work has been done.
    pub fn is_done(&self) -> bool {
        !self.is_page() && self.state == "Done"
    }

    /// Whether it waits to be confirmed. Someone who may not confirm it is sent only the state.
    pub fn is_proposal(&self) -> bool {
        !self.is_page() && (self.confirm || self.state == "Proposed")
    }

    /// Who ordered, proposed or raised it. Empty when the server does not say.
    pub fn author(&self) -> &str {
        if self.author.is_empty() && !self.is_proposal() {
            &self.by
        } else {
            &self.author
        }
    }

    /// What acting on it is called.
    pub fn act_title(&self) -> String {
        match self.act_title.as_str() {
            "" if self.confirm => tr!("Confirm"),
            "" => tr!("Act"),
            title => title.into(),
        }
    }
}

/// Items that a plan needs and the stock lacks.
#[derive(Clone, Debug, PartialEq, Eq, Deserialize)]
pub struct Shortage {
    /// The item's name.
    pub name: String,
    /// Its label. May be empty.
    #[serde(default, deserialize_with = "label")]
    pub title: String,
    /// How many.
    #[serde(deserialize_with = "count")]
    pub count: u32,
}

/// One entry of the server's list of workers.
#[derive(Clone, Debug, PartialEq, Eq, Deserialize)]
pub struct Worker {
    /// Stays the same from one list to the next.
    pub id: String,
    /// What the worker is called.
    #[serde(deserialize_with = "label")]
    pub name: String,
    /// The colour that the worker wears, in sRGB.
    #[serde(default, deserialize_with = "colour")]
    pub colour: Option<[u8; 3]>,
    /// The cell that the worker's feet are in.
    pub pos: Pos,
    /// What the worker is doing. May be empty.
    #[serde(default, deserialize_with = "label")]
    pub activity: String,
    /// Whether the worker has nothing to do.
    #[serde(default, deserialize_with = "optional")]
    pub idle: bool,
    /// The id of the plan that this is for.
    #[serde(default, deserialize_with = "optional")]
    pub plan: Option<String>,
    /// Out of `max_health`.
    #[serde(default, deserialize_with = "count")]
    pub health: u32,
    /// 0 when the server does not say.
    #[serde(default, deserialize_with = "count")]
    pub max_health: u32,
    /// How many items the worker carries.
    #[serde(default, deserialize_with = "count")]
    pub load: u32,
    /// Whether the worker is in the militia.
    #[serde(default, deserialize_with = "optional")]
    pub enlisted: bool,
    #[serde(default, deserialize_with = "amount")]
    vigour: Option<u32>,
}

impl Worker {
    /// How rested the worker is, from 0 to 100, if the server says.
    pub fn vigour(&self) -> Option<u32> {
        self.vigour.map(|vigour| vigour.min(100))
    }
}

/// One entry of the server's list of the players who share a fortress.
#[derive(Clone, Debug, PartialEq, Eq, Deserialize)]
pub struct Member {
    /// The player's name.
    #[serde(deserialize_with = "player_name")]
    pub name: String,
    /// Such as `planner`.
    #[serde(deserialize_with = "label")]
    pub role: String,
    /// Whether the player is on the server now.
    #[serde(default, deserialize_with = "optional")]
    pub online: bool,
    /// Whether the player has yet to accept.
    #[serde(default, deserialize_with = "optional")]
    pub invited: bool,
}

fn player_name<'de, D: serde::Deserializer<'de>>(input: D) -> Result<String, D::Error> {
    Some(label(input)?)
        .filter(|name| !name.is_empty())
        .ok_or_else(|| serde::de::Error::custom("expected a name"))
}
