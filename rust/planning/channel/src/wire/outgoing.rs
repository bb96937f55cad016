//! Messages to the server.

use serde::Serialize;

use crate::geometry::{Pos, Rect};

#[derive(Serialize)]
#[serde(tag = "t", rename_all = "lowercase")]
pub(crate) enum Outgoing<'a> {
    Ready {
        prefetch: bool,
        #[serde(skip_serializing_if = "Option::is_none")]
        tiles: Option<u8>,
        #[serde(skip_serializing_if = "std::ops::Not::not")]
        catalogue: bool,
    },
    Ping,
    Watch {
        on: bool,
    },
    View {
        seq: i64,
        y: i32,
        rect: Rect,
        #[serde(skip_serializing_if = "std::ops::Not::not")]
        reach: bool,
        #[serde(skip_serializing_if = "std::ops::Not::not")]
        afresh: bool,
    },
    Order(Order<'a>),
    #[serde(rename = "dry_order")]
    DryOrder(Order<'a>),
    Strokes {
        of: &'a str,
        i: usize,
        strokes: &'a [CellRuns<'a>],
    },
    Plan(Plan<'a>),
    #[serde(rename = "dry_plan")]
    DryPlan(Plan<'a>),
    Plans,
    Cancel {
        req: &'a str,
        id: &'a str,
    },
    Act {
        req: &'a str,
        id: &'a str,
    },
    Adjust {
        req: &'a str,
        id: &'a str,
        #[serde(skip_serializing_if = "Option::is_none")]
        priority: Option<u8>,
        #[serde(skip_serializing_if = "Option::is_none")]
        paused: Option<bool>,
    },
    Workers,
    Recruit {
        req: &'a str,
    },
    Enlist {
        req: &'a str,
        id: &'a str,
        enlisted: bool,
    },
    Members,
    Table {
        id: &'a str,
        #[serde(skip_serializing_if = "str::is_empty")]
        search: &'a str,
    },
    #[serde(rename = "table_action")]
    TableAction {
        req: &'a str,
        id: &'a str,
        action: &'a str,
        key: &'a str,
        text: &'a str,
    },
    Sheets {
        seq: u16,
        #[serde(skip_serializing_if = "Option::is_none")]
        id: Option<&'a str>,
        #[serde(skip_serializing_if = "Option::is_none")]
        pos: Option<Pos>,
    },
    #[serde(rename = "sheet_action")]
    SheetAction {
        req: &'a str,
        id: &'a str,
        action: &'a str,
        text: &'a str,
        #[serde(skip_serializing_if = "Option::is_none")]
        on: Option<bool>,
    },
    Clock {
        #[serde(skip_serializing_if = "Option::is_none")]
        speed: Option<u32>,
    },
    Role {
        req: &'a str,
        name: &'a str,
        role: &'a str,
    },
    Rename {
        req: &'a str,
        name: &'a str,
    },
    Seen {
        id: &'a str,
    },
    Leave,
}

/// A box between two corners.
#[derive(Serialize)]
pub(crate) struct Order<'a> {
    pub req: &'a str,
    pub tool: &'a str,
    pub a: Pos,
    pub b: Pos,
    pub name: &'a str,
    pub node: &'a str,
    pub facing: u8,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub param2: Option<u8>,
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    pub way_in: bool,
}

/// A large plan, whose `n` parts have gone before it.
#[derive(Serialize)]
pub(crate) struct Plan<'a> {
    pub req: &'a str,
    pub n: usize,
    pub name: &'a str,
    pub way_in: bool,
    pub save: bool,
}

/// The cells that one tool marks on one level of a large plan.
#[derive(Clone, Serialize)]
pub(crate) struct CellRuns<'a> {
    pub tool: &'a str,
    pub node: &'a str,
    pub facing: u8,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub param2: Option<u8>,
    pub y: i32,
    /// Words of `x,z,length`.
    pub runs: String,
}

impl Outgoing<'_> {
    pub fn text(&self) -> String {
        #[derive(Serialize)]
        struct Envelope<'a> {
            v: u8,
            #[serde(flatten)]
            message: &'a Outgoing<'a>,
        }
        serde_json::to_string(&Envelope {
            v: 1,
            message: self,
        })
        .expect("strings and integers can always be written as JSON")
    }
}
