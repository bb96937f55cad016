//! What a mark shows in each of its cells.

use glam::IVec3;
use overseer_channel::{OrderMark, OrderState};
use overseer_world::{Node, NodeDefs};

/// The most cells that one mark covers, upwards.
pub(crate) const MAX_HEIGHT: i32 = 4;

/// What is planned for one cell.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Ghost {
    /// Where it is.
    pub cell: IVec3,
    /// What is to be built. With none, the cell gets a marking.
    pub node: Option<Node>,
    /// How it is coloured.
    pub state: GhostState,
}

/// The numbers are those of `plan_ghost.gdshaderinc`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum GhostState {
    /// It waits for a worker, or has one.
    Planned = 0,
    /// It cannot be done at present.
    Blocked = 1,
    /// It waits to be confirmed, or is part of a saved project.
    Proposed = 2,
}

impl GhostState {
    pub(crate) const ALL: [Self; 3] = [Self::Planned, Self::Blocked, Self::Proposed];

    /// The name that scripts are given.
    pub fn name(self) -> &'static str {
        match self {
            Self::Planned => "planned",
            Self::Blocked => "blocked",
            Self::Proposed => "proposed",
        }
    }
}

impl Ghost {
    /// Finished work has none.
    pub(crate) fn of(mark: &OrderMark, defs: &NodeDefs) -> impl Iterator<Item = Self> + use<> {
        let state = match mark.state {
            OrderState::Accepted | OrderState::InProgress => Some(GhostState::Planned),
            OrderState::Blocked => Some(GhostState::Blocked),
            OrderState::Proposed => Some(GhostState::Proposed),
            OrderState::Done => None,
        };
        let named = |name: &str| {
            let id = Some(name).filter(|name| !name.is_empty());
            id.and_then(|name| defs.id_of(name)).map(|content| Node {
                param2: mark.param2,
                ..Node::new(content)
            })
        };
        let (node, upper) = (named(&mark.node), named(&mark.upper));
        // A floor is marked on the level of those who will walk on it.
        let lowest = mark.pos.y - i32::from(mark.kind == "floor");
        let foot = IVec3::new(mark.pos.x, lowest, mark.pos.z);
        let height = i32::from(mark.height).clamp(1 + i32::from(upper.is_some()), MAX_HEIGHT);
        (0..height).filter_map(move |rise| {
            Some(Self {
                cell: foot + IVec3::Y * rise,
                node: upper.filter(|_| rise == 1).or(node),
                state: state?,
            })
        })
    }
}
