//! Tools, the draft, and the one request that may be outstanding.

mod choices;
mod large_plans;
mod pages;
mod people;
mod plans;

use std::collections::HashMap;
use std::time::Duration;

use self::people::Watched;
use self::plans::AcceptedOrder;
use crate::draft::{Blocked, Draft, OrderOptions};
use crate::geometry::{Pos, WORLD_EDGE};
use crate::lists::{Features, Member, Plan, Worker};
use crate::overlays::Toggles;
use crate::pages::Page;
use crate::stamp::Stamp;
use crate::tools::{Material, Tool, ToolGroup};
use crate::wire::{Capabilities, Outgoing};

const MAX_SENT_BYTES: usize = 8192;

/// What a click did.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Picked {
    /// Nothing: the tool is Inspect, so show the facts about this cell.
    Inspect(Pos),
    /// Nothing: the tool is [the client's own](Tool::is_own), which acts on this cell.
    Own(Pos),
    /// It started a draft, replacing any complete one.
    FirstCorner,
    /// It completed the draft. A tool that takes one cell needs no other click.
    SecondCorner,
}

/// The server's answer to a request.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Reply {
    /// Whether the server agreed.
    pub ok: bool,
    /// Text for the player, either way.
    pub reason: String,
}

/// Where orders are drawn up and sent. Requests leave with the planner's next tick.
#[derive(Debug, Default)]
pub struct Desk {
    fortress: String,
    summary: String,
    tools: Vec<Tool>,
    materials: Vec<Material>,
    features: Features,
    plans: Vec<Plan>,
    has_listed_plans: bool,
    /// Not yet announced.
    finished: Vec<Plan>,
    workers: Watched<Vec<Worker>>,
    members: Watched<Vec<Member>>,
    pages: Vec<Page>,
    /// The id of the page of danger that was raised last.
    last_alarm: Option<String>,
    unsent_seen: Vec<String>,
    toggles: Toggles,
    level: i32,
    tool: String,
    options: OrderOptions,
    /// The name of a material, by its kind.
    last_used: HashMap<String, String>,
    draft: Option<Draft>,
    stamp: Option<Stamp>,
    is_tiled: bool,
    placed: Vec<AcceptedOrder>,
    last_request: u64,
    outstanding: Option<Request>,
    watching_plans: bool,
    plans_due: Option<Duration>,
    plans_asked: Duration,
}

#[derive(Debug)]
struct Request {
    /// Any parts, and then the request itself.
    texts: Vec<String>,
    purpose: Purpose,
    unsent: bool,
}

#[derive(Debug)]
enum Purpose {
    /// With the ids of the plans that were listed when it was sent.
    Order {
        earlier: Vec<String>,
    },
    Cancel(String),
    Undo,
    Other,
}

impl Desk {
    /// The fortress's name. May be empty.
    pub fn fortress(&self) -> &str {
        &self.fortress
    }

    /// One line on the player's rights. May be empty.
    pub fn summary(&self) -> &str {
        &self.summary
    }

    /// The server's tools, in its order, and then the client's own.
    pub fn tools(&self) -> &[Tool] {
        &self.tools
    }

    /// The whole catalogue of materials.
    pub fn materials(&self) -> &[Material] {
        &self.materials
    }

    /// The id of the chosen tool: at first [`Tool::INSPECT`], which works even when not listed.
    pub fn tool_id(&self) -> &str {
        &self.tool
    }

    /// The chosen tool, if the server lists it.
    pub fn tool(&self) -> Option<&Tool> {
        self.tools.iter().find(|tool| tool.id == self.tool)
    }

    /// The choices for the next order.
    pub fn options(&self) -> &OrderOptions {
        &self.options
    }

    /// Which overlays show.
    pub fn toggles(&self) -> Toggles {
        self.toggles
    }

    /// For showing and hiding overlays.
    pub fn toggles_mut(&mut self) -> &mut Toggles {
        &mut self.toggles
    }

    /// The open draft, on whatever level.
    pub fn draft(&self) -> Option<&Draft> {
        self.draft.as_ref()
    }

    /// Whether a request has had no reply yet.
    pub fn is_waiting(&self) -> bool {
        self.outstanding.is_some()
    }

    /// Whether that request is the draft, and not a cancellation, say.
    pub fn is_draft_outstanding(&self) -> bool {
        // No draft can be started or changed while an order is out, so this one is that order's.
        self.draft.is_some() && self.is_order_outstanding()
    }

    /// Changes the choices for the next order.
    pub fn set_options(&mut self, options: OrderOptions) -> Result<(), Blocked> {
        self.check_editable()?;
        let before = std::mem::replace(&mut self.options, options);
        match before.facing == self.options.facing {
            true => Ok(()),
            false => self.turn_stamp(),
        }
    }

    /// Clicks a cell of the shown level with the chosen tool.
    pub fn pick(&mut self, x: i32, z: i32) -> Result<Picked, Blocked> {
        let world = -WORLD_EDGE..=WORLD_EDGE;
        if !world.contains(&x) || !world.contains(&z) {
            return Err(Blocked::OutsideWorld);
        }
        let pos = Pos::new(x, self.level, z);
        if self.tool == Tool::INSPECT {
            return Ok(Picked::Inspect(pos));
        } else if self.tool().is_some_and(|tool| tool.is_own) {
            return Ok(Picked::Own(pos));
        }
        self.check_editable()?;
        if self.tool == Tool::STAMP && self.stamp.is_none() {
            return Err(Blocked::NeedsBlueprint);
        } else if self.usable(&self.tool)?.single {
            self.draft = Some(Draft {
                first: pos,
                second: Some(pos),
            });
            return Ok(Picked::SecondCorner);
        }
        if let Some(Draft {
            second: second @ None,
            ..
        }) = &mut self.draft
        {
            *second = Some(pos);
            return Ok(Picked::SecondCorner);
        }
        self.draft = Some(Draft {
            first: pos,
            second: None,
        });
        Ok(Picked::FirstCorner)
    }

    /// Drops the draft, and says whether there was one. An order already sent is not recalled.
    pub fn discard_draft(&mut self) -> bool {
        self.draft.take().is_some()
    }

    /// Why [`Desk::submit`] would fail, without sending anything.
    pub fn can_submit(&self) -> Result<(), Blocked> {
        if self.is_draft_outstanding() {
            return Ok(());
        }
        // A large plan takes too long to write out each time that this is asked.
        match self.checked_draft()? {
            (draft, tool) if self.is_scheme(draft, tool) => Ok(()),
            (draft, tool) => self.order(draft, tool).map(drop),
        }
    }

    /// Sends the draft. Until a reply comes, calling this again resends the identical message.
    pub fn submit(&mut self) -> Result<(), Blocked> {
        if self.is_draft_outstanding() {
            self.retry();
        } else {
            let texts = match self.checked_draft()? {
                (_, tool) if tool.id == Tool::COPY => return Err(Blocked::NotOffered),
                (draft, tool) if self.is_scheme(draft, tool) => self.scheme(draft, tool, None)?,
                (draft, tool) => vec![self.order(draft, tool)?],
            };
            self.begin_order(texts);
        }
        Ok(())
    }

    /// Resends the request that has had no reply, if there is one. The server applies it once.
    pub fn retry(&mut self) {
        if let Some(request) = &mut self.outstanding {
            request.unsent = true;
        }
    }

    fn usable(&self, id: &str) -> Result<&Tool, Blocked> {
        let tool = self.tools.iter().find(|tool| tool.id == id);
        let tool = tool.ok_or_else(|| Blocked::NoSuchTool(id.to_owned()))?;
        tool.disabled
            .clone()
            .map_or(Ok(tool), |reason| Err(Blocked::ToolDisabled(reason)))
    }

    fn is_order_outstanding(&self) -> bool {
        self.outstanding
            .as_ref()
            .is_some_and(|request| matches!(request.purpose, Purpose::Order { .. }))
    }

    fn check_editable(&self) -> Result<(), Blocked> {
        match self.draft {
            _ if self.is_order_outstanding() => Err(Blocked::Waiting),
            _ if self.tool().is_some_and(Tool::spans_levels) => Ok(()),
            Some(draft) if draft.level() != self.level => Err(Blocked::OtherLevel(draft.level())),
            _ => Ok(()),
        }
    }

    fn checked_draft(&self) -> Result<(Draft, &Tool), Blocked> {
        self.check_editable()?;
        let draft = self
            .draft
            .filter(|draft| draft.second.is_some())
            .ok_or(Blocked::NeedsCorners)?;
        let tool = self.usable(&self.tool)?;
        self.check_size(draft, tool)?;
        self.options.node(tool, &self.materials)?;
        Ok((draft, tool))
    }

    fn order(&self, draft: Draft, tool: &Tool) -> Result<String, Blocked> {
        self.encode(&Outgoing::Order {
            req: &self.next_request_id(),
            tool: &tool.id,
            a: draft.first,
            b: draft.second.unwrap_or(draft.first),
            name: self.options.room_name(tool)?,
            node: self.options.node(tool, &self.materials)?,
            facing: self.options.turns(tool),
            way_in: tool.way_in && self.options.way_in,
        })
    }

    fn next_request_id(&self) -> String {
        request_id(self.last_request + 1)
    }

    fn encode(&self, request: &Outgoing) -> Result<String, Blocked> {
        if self.is_waiting() {
            return Err(Blocked::Waiting);
        }
        Some(request.text())
            .filter(|text| text.len() <= MAX_SENT_BYTES)
            .ok_or(Blocked::TooLong)
    }

    fn send(&mut self, message: &Outgoing, purpose: Purpose) -> Result<(), Blocked> {
        self.begin(vec![self.encode(message)?], purpose);
        Ok(())
    }

    fn begin_order(&mut self, texts: Vec<String>) {
        let earlier = self.plans.iter().map(|plan| plan.id.clone()).collect();
        self.begin(texts, Purpose::Order { earlier });
    }

    fn begin(&mut self, texts: Vec<String>, purpose: Purpose) {
        self.last_request += 1;
        self.outstanding = Some(Request {
            texts,
            purpose,
            unsent: true,
        });
    }
}

/// The side that the view drives. Each `set_` method says whether anything changed.
impl Desk {
    pub(crate) fn new(tools: Vec<Tool>, level: i32, last_request: u64, is_tiled: bool) -> Self {
        Self {
            is_tiled,
            tools,
            level,
            last_request,
            tool: Tool::INSPECT.into(),
            ..Self::default()
        }
    }

    pub(crate) fn last_request(&self) -> u64 {
        self.last_request
    }

    pub(crate) fn follow_level(&mut self, level: i32) {
        self.level = level;
    }

    pub(crate) fn set_capabilities(&mut self, capabilities: Capabilities) -> bool {
        let is_changed = update(&mut self.fortress, capabilities.fortress)
            | update(&mut self.summary, capabilities.summary)
            | update(&mut self.features, capabilities.features);
        let mut tools = capabilities.tools.unwrap_or_else(|| self.tools.clone());
        tools.retain(|tool| !tool.is_own && tool.family != ToolGroup::Blueprints);
        tools.extend(self.blueprint_tools(&tools));
        tools.extend(self.tools.iter().filter(|tool| tool.is_own).cloned());
        update(&mut self.tools, tools) | is_changed
    }

    pub(crate) fn set_materials(&mut self, materials: Vec<Material>) -> bool {
        update(&mut self.materials, materials)
    }

    /// Says whether `req` is the outstanding request.
    pub(crate) fn handle_reply(&mut self, req: &str, ok: bool, plan: Option<String>) -> bool {
        let Some(request) = self
            .outstanding
            .take_if(|_| req == request_id(self.last_request))
        else {
            return false;
        };
        if ok {
            if matches!(request.purpose, Purpose::Order { .. }) {
                self.draft = None;
                self.options.name.clear();
            }
            self.note_agreed(request.purpose, plan);
        }
        self.plans_due = Some(Duration::ZERO);
        self.workers.hurry();
        self.members.hurry();
        true
    }

    pub(crate) fn poll_request(&mut self) -> Vec<String> {
        match &mut self.outstanding {
            Some(request) if request.unsent => {
                request.unsent = false;
                request.texts.clone()
            }
            _ => Vec::new(),
        }
    }
}

fn request_id(number: u64) -> String {
    format!("camera:{number}")
}

fn update<T: PartialEq>(place: &mut T, value: T) -> bool {
    let changed = *place != value;
    *place = value;
    changed
}
