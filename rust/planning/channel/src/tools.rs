//! The tools and materials that the server offers.

use overseer_translation::{msgid, tr};
use serde::Deserialize;
use serde::de::value::StrDeserializer;

use crate::wire::{Count, Integer, first_line, label, optional, prose};

/// The group that a tool is listed under.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Deserialize)]
pub enum ToolGroup {
    /// Looking, and anything with no other family.
    Select,
    /// Digging.
    Terrain,
    /// Felling and harvesting.
    Gather,
    /// Construction.
    Build,
    /// Rooms and areas.
    Zones,
    /// Mechanisms.
    Devices,
    /// The militia.
    Defence,
    /// Stamping and copying.
    Blueprints,
    /// Showing things to other operators.
    Markers,
}

impl ToolGroup {
    /// The one with this [name](Self::name).
    pub fn named(name: &str) -> Option<Self> {
        Self::deserialize(StrDeserializer::<serde::de::value::Error>::new(name)).ok()
    }

    /// The name on the wire, which is also the label.
    pub fn name(self) -> &'static str {
        match self {
            Self::Select => msgid!("Select"),
            Self::Terrain => msgid!("Terrain"),
            Self::Gather => msgid!("Gather"),
            Self::Build => msgid!("Build"),
            Self::Zones => msgid!("Zones"),
            Self::Devices => msgid!("Devices"),
            Self::Defence => msgid!("Defence"),
            Self::Blueprints => msgid!("Blueprints"),
            Self::Markers => msgid!("Markers"),
        }
    }
}

/// A tool, with the defaults for its id filled in.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Tool {
    /// The name on the wire, such as `dig`.
    pub id: String,
    /// The label.
    pub title: String,
    /// A hint. May be empty.
    pub help: String,
    /// Where it is listed.
    pub family: ToolGroup,
    /// Why it cannot be used, when it cannot. The reason may be empty.
    pub disabled: Option<String>,
    /// The kind of [`Material`] to offer.
    pub material: Option<String>,
    /// Whether an order needs a material to be chosen.
    pub needs_material: bool,
    /// Whether to offer a choice of facing.
    pub facing: bool,
    /// Whether both corners must be the same cell.
    pub single: bool,
    /// How many levels it affects.
    pub height: usize,
    /// The exact size along x, if it has one.
    pub width: Option<usize>,
    /// The exact size along z, if it has one.
    pub depth: Option<usize>,
    /// Whether the server can add a walkable approach to an order.
    pub way_in: bool,
    /// Whether it takes any [`Shape`](crate::Shape), across levels and up to a large plan's size.
    pub shapes: bool,
    /// Whether it takes a box of any size, across levels.
    pub large: bool,
    /// Whether its corners may be a top and a bottom level. The server then judges its size.
    pub levels: bool,
    /// Whether it is the client's. Such a tool makes no draft and no order.
    pub is_own: bool,
}

impl Tool {
    /// The id of the tool that looks at a cell and never makes an order.
    pub const INSPECT: &str = "inspect";
    /// The id of the tool that builds a bed, which fills two cells.
    pub const BED: &str = "furniture";
    /// The id of the tool that lays down the blueprint in hand.
    pub const STAMP: &str = "blueprint:stamp";
    /// The id of the tool that marks a box for [`ViewState::copy`](crate::ViewState::copy).
    pub const COPY: &str = "blueprint:copy";
    /// The id of the tool that lays a corridor and furnished bedrooms along a drag.
    pub const BEDROOM_ROW: &str = "bedroom_row";
    /// The id of the tool that fells trees, which are counted in place of its cells.
    pub const FELL: &str = "chop";
    pub(crate) const PLACE: &str = "place";
    pub(crate) const STAIRWELL: &str = "stairwell";
    pub(crate) const DIG: &str = "dig";
    pub(crate) const DETAIL: &str = "detail";
    pub(crate) const WALL: &str = "wall";
    /// It replaces the node under the marked cell.
    pub(crate) const FLOOR: &str = "floor";
    pub(crate) const STAIRS: &str = "stairs";
    pub(crate) const DOOR: &str = "door";
    /// Its cells rise from the marked ones, and only the server knows where.
    pub(crate) const ROOF: &str = "roof";
    /// It is made of a block, but looks nothing like one.
    pub(crate) const LEVER: &str = "lever";

    /// A tool of the client's own. `None` for an id that no tool can have.
    pub fn own(id: String, title: String, help: String, family: ToolGroup) -> Option<Self> {
        let family = Some(family);
        let entry = ToolEntry {
            id,
            title,
            help,
            family,
            ..ToolEntry::default()
        };
        entry.into_tool().map(|tool| Self {
            is_own: true,
            ..tool
        })
    }

    pub(crate) fn stamp() -> Self {
        let help = &tr!("Choose a blueprint, or drop a file here. Click where it starts.");
        Self {
            facing: true,
            single: true,
            way_in: true,
            ..Self::for_blueprints(Self::STAMP, &tr!("Stamp"), help)
        }
    }

    pub(crate) fn copy() -> Self {
        let help = &tr!(
            "Mark two corners, on any levels. What is known to be dug or built there becomes a blueprint."
        );
        Self {
            large: true,
            height: 2,
            ..Self::for_blueprints(Self::COPY, &tr!("Copy"), help)
        }
    }

    pub(crate) fn bedroom_row() -> Self {
        let help = &tr!(
            "Drag through solid rock where a corridor should run. Bedrooms with doors and beds are laid along both sides, or on the side that you drag towards."
        );
        Self {
            family: ToolGroup::Zones,
            way_in: true,
            ..Self::for_blueprints(Self::BEDROOM_ROW, &tr!("Dig bedrooms"), help)
        }
    }

    fn for_blueprints(id: &str, title: &str, help: &str) -> Self {
        let entry = ToolEntry {
            id: id.into(),
            title: title.into(),
            help: help.into(),
            family: Some(ToolGroup::Blueprints),
            ..ToolEntry::default()
        };
        entry
            .into_tool()
            .expect("the id is neither empty nor `cancel`")
    }

    /// Whether its corners may be on different levels.
    pub fn spans_levels(&self) -> bool {
        self.shapes || self.large || self.levels || self.id == Self::STAMP
    }

    /// Whether its clicks go into the draft.
    pub fn drafts(&self) -> bool {
        self.id != Self::INSPECT && !self.is_own
    }

    /// Whether what it makes faces the way that it is dragged.
    pub(crate) fn follows_drag(&self) -> bool {
        self.facing && matches!(&*self.id, Self::STAIRS | Self::STAIRWELL)
    }

    /// Whether it builds something in each marked cell, which then has room for nothing else.
    pub(crate) fn fills_cell(&self) -> bool {
        let builds = self.way_in && (self.material.is_some() || self.facing);
        builds && (self.shapes || self.single) && !matches!(&*self.id, Self::FLOOR | Self::STAMP)
    }

    /// Whether it takes any node of the catalogue, in stock or not.
    pub fn places_nodes(&self) -> bool {
        self.material.as_deref() == Some("node")
    }

    /// Whether an order carries a name, as a room's does.
    pub fn takes_name(&self) -> bool {
        self.id.starts_with("room:")
    }

    /// Whether an order is about its two corners alone, and nothing between them.
    pub fn joins_ends(&self) -> bool {
        self.id == "link"
    }
}

/// Something to build with.
#[derive(Clone, Debug, PartialEq, Eq, Deserialize)]
pub struct Material {
    /// The item's name.
    pub name: String,
    /// The item's description, of which only the first line is meant to be shown.
    #[serde(deserialize_with = "prose")]
    pub title: String,
    #[serde(default, deserialize_with = "optional")]
    count: Option<Count>,
    #[serde(default, deserialize_with = "optional")]
    kind: Option<String>,
}

impl Material {
    /// Which tools can use it: see [`Tool::material`].
    pub fn kind(&self) -> &str {
        self.kind.as_deref().unwrap_or("block")
    }

    /// How many the fortress has, if the server says.
    pub fn count(&self) -> Option<u32> {
        self.count.map(|count| count.0)
    }
}

/// A tool as the server lists it.
#[derive(Default, Deserialize)]
#[serde(default)]
pub(crate) struct ToolEntry {
    id: String,
    #[serde(deserialize_with = "label")]
    title: String,
    #[serde(deserialize_with = "prose")]
    help: String,
    #[serde(deserialize_with = "optional")]
    family: Option<ToolGroup>,
    #[serde(deserialize_with = "optional")]
    disabled: bool,
    #[serde(deserialize_with = "prose")]
    reason: String,
    #[serde(deserialize_with = "optional")]
    material: Option<String>,
    #[serde(deserialize_with = "optional")]
    facing: Option<bool>,
    #[serde(deserialize_with = "optional")]
    single: Option<bool>,
    #[serde(deserialize_with = "optional")]
    height: Option<Integer>,
    #[serde(deserialize_with = "optional")]
    width: Option<Integer>,
    #[serde(deserialize_with = "optional")]
    depth: Option<Integer>,
    #[serde(deserialize_with = "optional")]
    way_in: bool,
    #[serde(deserialize_with = "optional")]
    shapes: bool,
    #[serde(deserialize_with = "optional")]
    large: bool,
    #[serde(deserialize_with = "optional")]
    levels: bool,
}

impl ToolEntry {
    /// `None` for an entry that is not shown as a tool.
    pub fn into_tool(self) -> Option<Tool> {
        let id = self.id.as_str();
        let (family, material) = match id {
            "" | "cancel" => return None,
            "dig" | "detail" => (ToolGroup::Terrain, ""),
            "chop" | "harvest" => (ToolGroup::Gather, ""),
            "wall" | "floor" => (ToolGroup::Build, "block"),
            "stairs" | "door" | "furniture" => (ToolGroup::Build, id),
            _ if id.starts_with("room:") => (ToolGroup::Zones, ""),
            _ => (ToolGroup::Select, ""),
        };
        let size = |size: Option<Integer>| usize::try_from(size?.0).ok().filter(|&size| size > 0);
        Some(Tool {
            title: if self.title.is_empty() {
                first_line(id)
            } else {
                self.title
            },
            help: self.help,
            family: self.family.unwrap_or(family),
            disabled: self.disabled.then_some(self.reason),
            needs_material: self.material.as_ref().is_some_and(|kind| !kind.is_empty()),
            material: Some(self.material.unwrap_or_else(|| material.to_owned()))
                .filter(|kind| !kind.is_empty()),
            facing: self
                .facing
                .unwrap_or(matches!(id, "stairs" | "door" | "furniture")),
            single: self
                .single
                .unwrap_or(matches!(id, "chop" | "door" | "furniture")),
            height: size(self.height).unwrap_or(if matches!(id, "dig" | "door") { 2 } else { 1 }),
            width: size(self.width),
            depth: size(self.depth),
            way_in: self.way_in,
            shapes: self.shapes,
            large: self.large,
            levels: self.levels,
            is_own: false,
            id: self.id,
        })
    }
}
