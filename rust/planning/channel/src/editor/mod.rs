//! The choice of tool, and the draft that is being drawn.

mod choices;
mod drawing;
mod large_plans;
mod nodes;
mod previews;
mod sending;

use std::collections::{HashMap, HashSet};
use std::sync::Arc;

use overseer_blueprint::Catalogue;

use self::drawing::Press;
pub use self::nodes::NodeChoice;
pub(crate) use self::sending::DraftKey;
use crate::draft::{Blocked, OrderOptions};
use crate::draft_shapes::Draft;
use crate::geometry::Pos;
use crate::overlays::Toggles;
use crate::stamp::Stamp;
use crate::tools::{Material, Tool, ToolGroup};
use crate::update;

/// What a click did.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Picked {
    /// Nothing: the tool is Inspect, so show the facts about this cell.
    Inspect(Pos),
    /// Nothing: the tool is [the client's own](Tool::is_own), which acts on this cell.
    Own(Pos),
    /// It started a shape.
    FirstCorner,
    /// It completed a shape. A tool that takes one cell needs no other click.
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

/// Draws up a draft. [`ViewState::submit`](crate::ViewState::submit) sends it.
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
    draft: Draft,
    press: Option<Press>,
    /// The x and z of the open cells around the start of the last row of bedrooms.
    open_ground: HashSet<(i32, i32)>,
    is_subtracting: bool,
    /// Whether the player has said how the next shape faces, so that its drag does not.
    is_facing_chosen: bool,
    stamp: Option<Stamp>,
    is_tiled: bool,
    takes_large_plans: bool,
    /// Whether an order has been sent and not answered.
    is_sent: bool,
    /// The indices of the draft's parts that it holds.
    sent_parts: Vec<usize>,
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
        Some(&self.draft).filter(|draft| !draft.is_empty())
    }

    /// Changes the choices for the next shape, and for the last unless it is [finished](Self::finish_shape).
    pub fn set_options(&mut self, options: OrderOptions) -> Result<(), Blocked> {
        self.check_editable()?;
        if update(&mut self.options, options) {
            self.turn_stamp()?;
            self.apply_choices_to_last()?;
        }
        Ok(())
    }

    /// Whether orders ask for a way in. It may change at any time, and this says whether it has.
    pub fn set_way_in(&mut self, way_in: bool) -> bool {
        update(&mut self.options.way_in, way_in)
    }

    fn usable(&self, id: &str) -> Result<&Tool, Blocked> {
        let tool = self.tools.iter().find(|tool| tool.id == id);
        let tool = tool.ok_or_else(|| Blocked::NoSuchTool(id.to_owned()))?;
        tool.disabled
            .clone()
            .map_or(Ok(tool), |reason| Err(Blocked::ToolDisabled(reason)))
    }

    fn check_editable(&self) -> Result<(), Blocked> {
        match self.is_sent {
            true => Err(Blocked::Waiting),
            false => Ok(()),
        }
    }

    fn spans_levels(&self) -> bool {
        self.tool().is_some_and(Tool::spans_levels)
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
        tools.retain(|tool| tool.id != Tool::BEDROOM_ROW);
        self.offer_bedroom_row(&mut tools);
        tools.extend(self.blueprint_tools(&tools));
        tools.extend(self.tools.iter().filter(|tool| tool.is_own).cloned());
        update(&mut self.tools, tools)
    }

    pub(crate) fn set_materials(&mut self, materials: Vec<Material>) -> bool {
        update(&mut self.materials, materials)
    }
}
