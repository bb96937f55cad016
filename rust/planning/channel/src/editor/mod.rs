//! The choice of tool, and the order that is being drawn with it.

mod choices;
mod large_plans;
mod nodes;

use std::collections::HashMap;
use std::sync::Arc;

use overseer_blueprint::{Blueprint, Catalogue};

pub use self::nodes::NodeChoice;
use crate::draft::{Blocked, Draft, OrderOptions};
use crate::geometry::{Pos, WORLD_EDGE};
use crate::overlays::Toggles;
use crate::requests::{Requests, encode};
use crate::stamp::Stamp;
use crate::tools::{Material, Tool, ToolGroup};
use crate::update;
use crate::wire::{Order, Outgoing};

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

/// What the draft is sent as.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Sending<'a> {
    Order,
    /// Kept under this name, without being started.
    Project(&'a str),
    DryRun,
}

/// All that decides what a complete draft would order.
#[derive(Debug)]
pub(crate) struct DraftKey {
    draft: Draft,
    tool: String,
    options: OrderOptions,
    blueprint: Option<Arc<Blueprint>>,
}

impl PartialEq for DraftKey {
    /// This is asked in every frame, so blueprints are not compared cell by cell.
    fn eq(&self, other: &Self) -> bool {
        let blueprint = |key: &Self| key.blueprint.as_ref().map(Arc::as_ptr);
        (self.draft, &self.tool, &self.options) == (other.draft, &other.tool, &other.options)
            && blueprint(self) == blueprint(other)
    }
}

/// Draws up one order at a time. [`ViewState::submit`](crate::ViewState::submit) sends it.
#[derive(Debug, Default)]
pub struct OrderEditor {
    tools: Vec<Tool>,
    materials: Vec<Material>,
    catalogue: Arc<Catalogue>,
    toggles: Toggles,
    level: i32,
    tool: String,
    options: OrderOptions,
    /// The name of the material that was last used, by its kind.
    last_used: HashMap<String, String>,
    draft: Option<Draft>,
    stamp: Option<Stamp>,
    is_tiled: bool,
    takes_large_plans: bool,
    /// Whether an order has been sent and not answered.
    is_sent: bool,
}

impl OrderEditor {
    /// The server's tools, in its order, and then the client's own.
    pub fn tools(&self) -> &[Tool] {
        &self.tools
    }

    /// All of the fortress's materials.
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
    pub fn toggles(&self) -> &Toggles {
        &self.toggles
    }

    /// For showing and hiding overlays.
    pub fn toggles_mut(&mut self) -> &mut Toggles {
        &mut self.toggles
    }

    /// The open draft, on whatever level.
    pub fn draft(&self) -> Option<&Draft> {
        self.draft.as_ref()
    }

    /// Whether the draft has been sent, and has had no reply.
    pub fn is_draft_outstanding(&self) -> bool {
        // No draft can be started or changed while an order is out, so this one is that order's.
        self.draft.is_some() && self.is_sent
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

    /// Whether orders ask for a way in. It may change at any time, and this says whether it has.
    pub fn set_way_in(&mut self, way_in: bool) -> bool {
        update(&mut self.options.way_in, way_in)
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

    /// Why the draft could not be submitted.
    pub(crate) fn check_draft(&self, requests: &Requests) -> Result<(), Blocked> {
        let (draft, tool) = self.checked_draft()?;
        // A large plan takes too long to write out each time that this is asked.
        if !self.is_large_plan(draft, tool) {
            self.order(draft, tool, &requests.next_id(), Sending::Order)?;
            requests.check_idle()?;
        }
        Ok(())
    }

    /// The messages that carry the draft, from whatever level it is looked at.
    pub(crate) fn messages(&self, req: &str, sending: Sending) -> Result<Vec<String>, Blocked> {
        let (draft, tool) = self.complete_draft()?;
        if tool.id == Tool::COPY {
            Err(Blocked::NotOffered)
        } else if matches!(sending, Sending::Project(_)) || self.is_large_plan(draft, tool) {
            self.large_plan(draft, tool, req, sending)
        } else {
            Ok(vec![self.order(draft, tool, req, sending)?])
        }
    }

    /// Fails unless there is a complete draft that plans work.
    pub(crate) fn draft_key(&self) -> Result<DraftKey, Blocked> {
        let (draft, tool) = self.complete_draft()?;
        if !tool.way_in {
            return Err(Blocked::NoDryRun);
        }
        Ok(DraftKey {
            draft,
            tool: tool.id.clone(),
            options: self.options.clone(),
            blueprint: self.stamp.as_ref().map(|stamp| stamp.arranged.clone()),
        })
    }

    pub(crate) fn is_order_outstanding(&self) -> bool {
        self.is_sent
    }

    fn usable(&self, id: &str) -> Result<&Tool, Blocked> {
        let tool = self.tools.iter().find(|tool| tool.id == id);
        let tool = tool.ok_or_else(|| Blocked::NoSuchTool(id.to_owned()))?;
        tool.disabled
            .clone()
            .map_or(Ok(tool), |reason| Err(Blocked::ToolDisabled(reason)))
    }

    fn check_editable(&self) -> Result<(), Blocked> {
        match self.draft {
            _ if self.is_sent => Err(Blocked::Waiting),
            _ if self.tool().is_some_and(Tool::spans_levels) => Ok(()),
            Some(draft) if draft.level() != self.level => Err(Blocked::OtherLevel(draft.level())),
            _ => Ok(()),
        }
    }

    pub(crate) fn checked_draft(&self) -> Result<(Draft, &Tool), Blocked> {
        self.check_editable()?;
        self.complete_draft()
    }

    fn complete_draft(&self) -> Result<(Draft, &Tool), Blocked> {
        let draft = self
            .draft
            .filter(|draft| draft.second.is_some())
            .ok_or(Blocked::NeedsCorners)?;
        let tool = self.usable(&self.tool)?;
        self.check_size(draft, tool)?;
        self.node(tool)?;
        Ok((draft, tool))
    }

    fn order(
        &self,
        draft: Draft,
        tool: &Tool,
        req: &str,
        sending: Sending,
    ) -> Result<String, Blocked> {
        let order = Order {
            req,
            tool: &tool.id,
            a: draft.first,
            b: draft.second.unwrap_or(draft.first),
            name: self.options.room_name(tool)?,
            node: self.node(tool)?,
            facing: self.options.turns(tool),
            param2: self.param2(),
            way_in: tool.way_in && self.options.way_in,
        };
        encode(&match sending {
            Sending::DryRun => Outgoing::DryOrder(order),
            _ => Outgoing::Order(order),
        })
    }
}

/// The side that the view drives. Each `set_` method says whether anything changed.
impl OrderEditor {
    pub(crate) fn new(
        tools: Vec<Tool>,
        level: i32,
        is_tiled: bool,
        catalogue: Arc<Catalogue>,
    ) -> Self {
        Self {
            catalogue,
            is_tiled,
            tools,
            level,
            tool: Tool::INSPECT.into(),
            ..Self::default()
        }
    }

    pub(crate) fn follow_level(&mut self, level: i32) {
        self.level = level;
    }

    /// With no list, the server's tools stay as they are.
    pub(crate) fn set_tools(&mut self, tools: Option<Vec<Tool>>, takes_large_plans: bool) -> bool {
        self.takes_large_plans = takes_large_plans;
        let mut tools = tools.unwrap_or_else(|| self.tools.clone());
        tools.retain(|tool| !tool.is_own && tool.family != ToolGroup::Blueprints);
        tools.extend(self.blueprint_tools(&tools));
        tools.extend(self.tools.iter().filter(|tool| tool.is_own).cloned());
        update(&mut self.tools, tools)
    }

    pub(crate) fn set_materials(&mut self, materials: Vec<Material>) -> bool {
        update(&mut self.materials, materials)
    }

    pub(crate) fn note_sent(&mut self) {
        self.is_sent = true;
    }

    /// A refused draft stays, to be changed and sent again.
    pub(crate) fn note_answered(&mut self, is_accepted: bool) {
        self.is_sent = false;
        if is_accepted {
            self.draft = None;
            self.options.name.clear();
        }
    }
}
