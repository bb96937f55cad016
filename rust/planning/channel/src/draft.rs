//! The corners and the choices of an order that has not been sent, and what stops it being sent.

use std::ops::RangeInclusive;

use overseer_translation::tr;

use crate::geometry::{Pos, Rect};
use crate::shape::Shape;
use crate::tools::{Material, Tool};

/// The most cells that one order may affect, counting every level of its tool.
pub const MAX_ORDER_CELLS: usize = 512;
pub(crate) const MAX_LARGE_PLAN_CELLS: usize = overseer_blueprint::MAX_CELLS;
pub(crate) const MAX_NAME_CHARS: usize = 80;
pub(crate) const MAX_DRAFT_SHAPES: usize = 256;
/// The server takes 30 requests in a burst.
pub(crate) const MAX_DRAFT_ORDERS: usize = 24;

/// In click order. They are on one level, unless the tool [spans levels](Tool::spans_levels).
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Corners {
    pub first: Pos,
    pub second: Pos,
}

/// Which way a stair, door or bed points.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Facing {
    /// Towards +z, up the screen.
    #[default]
    North,
    /// Towards +x.
    East,
    /// Towards -z.
    South,
    /// Towards -x.
    West,
}

/// The choices that go with an order. Each is sent only when the tool has a use for it.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct OrderOptions {
    /// The name of the chosen [`Material`] or, for a tool that [places any](Tool::places_nodes), of the node.
    pub material: Option<String>,
    /// Which way the result points.
    pub facing: Facing,
    /// That node's `param2` as it would be facing north. With none, the server turns it as a player would.
    pub param2: Option<u8>,
    /// What is marked between the corners.
    pub shape: Shape,
    /// A room's name, of up to 80 characters.
    pub name: String,
    /// Asks the server to add a walkable approach when workers could not otherwise get there.
    pub way_in: bool,
}

/// Why something cannot be done now. The message is written for the player.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum Blocked {
    /// The server does not list this tool.
    #[error("{}", tr!("This server does not offer the tool \"{0}\".", .0))]
    NoSuchTool(String),
    /// The server has disabled the tool, for this reason.
    #[error("{}", if .0.is_empty() { tr!("This tool is not available.") } else { .0.clone() })]
    ToolDisabled(String),
    /// The draft has as many shapes, or would be as many orders, as it may.
    #[error("{}", tr!("The draft is full. Submit it, and then draw more."))]
    DraftFull,
    /// The draft has no shape of the chosen tool.
    #[error("{}", tr!("This tool has nothing in the draft to subtract from."))]
    NothingToSubtract,
    /// There is no draft, or it has one corner.
    #[error("{}", tr!("Pick two corners first."))]
    NeedsCorners,
    /// The first corner is on this level, which is not the shown one.
    #[error("{}", tr!("The first corner is on level {0}. Go back there, or undo it.", .0))]
    OtherLevel(i32),
    /// The cell is beyond the world's edge.
    #[error("{}", tr!("That is outside the world."))]
    OutsideWorld,
    /// The order would affect this many cells, and may affect that many.
    #[error("{}", tr!("That is {0} cells, and one plan can hold {1}. Pick a smaller area.", .0, .1))]
    TooManyCells(usize, usize),
    /// The Stamp tool has nothing in hand.
    #[error("{}", tr!("Choose a blueprint first."))]
    NeedsBlueprint,
    /// The blueprint cannot be made, for this reason.
    #[error("{0}")]
    Blueprint(String),
    /// All of the blueprint is left out.
    #[error("{}", tr!("The game has none of this blueprint's materials. Choose stand-ins for them."))]
    NothingToBuild,
    /// The blueprint in hand has no material of this name.
    #[error("{}", tr!("The blueprint has no material \"{0}\".", .0))]
    NoSuchMaterial(String),
    /// The game lacks the node, or no player could place it.
    #[error("{}", tr!("Workers cannot place \"{0}\" in this game.", .0))]
    CannotPlace(String),
    /// The draft is of a tool that plans no work.
    #[error("{}", tr!("Only digging, gathering and building have a dry run."))]
    NoDryRun,
    /// The server has sent no catalogue of its nodes.
    #[error("{}", tr!("This server does not say what can be built. Ask its host to update the modpack."))]
    NoCatalogue,
    /// The box holds only natural ground and the unknown.
    #[error("{}", tr!("Nothing is known to be dug or built there."))]
    NothingToCopy,
    /// The tool acts at once, or the server keeps no projects.
    #[error("{}", tr!("Only digging, gathering and building can be saved, on a server that keeps projects."))]
    CannotSave,
    /// The tool takes one cell.
    #[error("{}", tr!("This tool works on one cell."))]
    NotSingle,
    /// The tool takes exactly this many cells along x and z.
    #[error("{}", tr!("This tool needs an area of exactly {0} by {1}.", .0, .1))]
    WrongFootprint(usize, usize),
    /// The tool needs a material.
    #[error("{}", tr!("Choose a material."))]
    NeedsMaterial,
    /// The chosen material is not among those for this tool.
    #[error("{}", tr!("\"{0}\" is not available for this tool. Choose another material.", .0))]
    MaterialGone(String),
    /// The name is too long.
    #[error("{}", tr!("A name can have at most {0} characters.", MAX_NAME_CHARS))]
    NameTooLong,
    /// The message would be over the channel's limit.
    #[error("{}", tr!("The request is too long to send."))]
    TooLong,
    /// Another request has had no reply.
    #[error("{}", tr!("Waiting for the server to answer the last request."))]
    Waiting,
    /// The plan is not listed, or is not this player's to cancel.
    #[error("{}", tr!("That plan cannot be cancelled."))]
    CannotCancel,
    /// The plan is not listed, is finished, or is not this player's to change.
    #[error("{}", tr!("That plan cannot be changed."))]
    CannotChange,
    /// The last order's plan is finished or gone, or there was none.
    #[error("{}", tr!("There is no plan to undo."))]
    NothingToUndo,
    /// The priority is out of range.
    #[error("{}", tr!("A priority is a number from 1 to 5."))]
    NoSuchPriority,
    /// The page is done, or was never raised.
    #[error("{}", tr!("That alert is no longer open."))]
    NoSuchPage,
    /// The role is none of the wire's.
    #[error("{}", tr!("A role is owner, manager, planner, viewer or none."))]
    NoSuchRole,
    /// The name is blank.
    #[error("{}", tr!("Type a name first."))]
    NeedsName,
    /// The server has not announced the feature.
    #[error("{}", tr!("This server does not offer that."))]
    NotOffered,
}

impl Facing {
    /// The facing after this many quarter turns clockwise from north, as the wire numbers them.
    pub fn from_turns(turns: i32) -> Self {
        [Self::North, Self::East, Self::South, Self::West][turns.rem_euclid(4) as usize]
    }

    /// The way from one cell to another, along the axis on which they are farther apart.
    pub(crate) fn between(from: Pos, to: Pos) -> Option<Self> {
        match (to.x - from.x, to.z - from.z) {
            (0, 0) => None,
            (x, z) if x.abs() > z.abs() => Some(if x > 0 { Self::East } else { Self::West }),
            (_, z) => Some(if z > 0 { Self::North } else { Self::South }),
        }
    }

    /// One step this way, along x and z.
    pub fn step(self) -> (i32, i32) {
        [(0, 1), (1, 0), (0, -1), (-1, 0)][self as usize]
    }
}

impl Corners {
    pub fn rect(&self) -> Rect {
        Rect::between(self.first, self.second)
    }

    /// From the lower corner's to the higher one's.
    pub fn levels(&self) -> RangeInclusive<i32> {
        self.first.y.min(self.second.y)..=self.first.y.max(self.second.y)
    }

    pub(crate) fn check(&self, tool: &Tool, cells: usize, limit: usize) -> Result<(), Blocked> {
        let rect = self.rect();
        let size = (rect.width(), rect.depth());
        let exact = (tool.width.unwrap_or(size.0), tool.depth.unwrap_or(size.1));
        if tool.single && rect.area() > 1 {
            Err(Blocked::NotSingle)
        } else if size != exact {
            Err(Blocked::WrongFootprint(exact.0, exact.1))
        } else if cells > limit {
            Err(Blocked::TooManyCells(cells, limit))
        } else {
            Ok(())
        }
    }
}

impl OrderOptions {
    /// The `node` to send. A material that has gone is never replaced by another.
    pub(crate) fn node(&self, tool: &Tool, materials: &[Material]) -> Result<&str, Blocked> {
        match (&tool.material, &self.material) {
            (Some(kind), Some(name)) => materials
                .iter()
                .any(|material| material.name == *name && material.kind() == kind)
                .then_some(name.as_str())
                .ok_or_else(|| Blocked::MaterialGone(name.clone())),
            _ if tool.needs_material => Err(Blocked::NeedsMaterial),
            _ => Ok(""),
        }
    }

    /// The `facing` to send.
    pub(crate) fn turns(&self, tool: &Tool) -> u8 {
        if tool.facing { self.facing as u8 } else { 0 }
    }

    /// The `name` to send.
    pub(crate) fn room_name(&self, tool: &Tool) -> Result<&str, Blocked> {
        if !tool.takes_name() {
            Ok("")
        } else if self.name.chars().count() > MAX_NAME_CHARS {
            Err(Blocked::NameTooLong)
        } else {
            Ok(&self.name)
        }
    }
}
