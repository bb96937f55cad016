//! The boxes of a node, given its `param2` and its neighbours.

use glam::IVec3;
use serde::{Deserialize, Serialize};

use crate::{Aabb, DrawType, Facedir, Node, NodeDef, NodeDefs, Param2Kind};

/// A side of a node, in the order of Luanti's connection bits.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Side {
    /// +y
    Top,
    /// -y
    Bottom,
    /// -z
    Front,
    /// -x
    Left,
    /// +z
    Back,
    /// +x
    Right,
}

impl Side {
    /// All six, in order.
    pub const ALL: [Self; 6] = [
        Self::Top,
        Self::Bottom,
        Self::Front,
        Self::Left,
        Self::Back,
        Self::Right,
    ];

    /// The step to the neighbour on this side.
    pub const fn offset(self) -> IVec3 {
        [
            IVec3::Y,
            IVec3::NEG_Y,
            IVec3::NEG_Z,
            IVec3::NEG_X,
            IVec3::Z,
            IVec3::X,
        ][self as usize]
    }

    /// This side's bit in [`Connections`] and [`NodeDef::connect_sides`].
    pub const fn bit(self) -> u8 {
        1 << self as u8
    }
}

/// The sides on which a node joins its neighbours, as [`Side::bit`]s.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash, Default)]
pub struct Connections(pub u8);

impl Connections {
    /// Standing alone.
    pub const NONE: Self = Self(0);

    /// Whether it joins on that side.
    pub const fn has(self, side: Side) -> bool {
        self.0 & side.bit() != 0
    }
}

/// The parts of a node that reaches out to its neighbours, such as a fence.
#[derive(Debug, Clone, PartialEq, Default, Deserialize, Serialize)]
pub struct ConnectedBoxes {
    /// Always there.
    pub fixed: Vec<Aabb>,
    /// For each joined side, in the order of [`Side::ALL`].
    pub connected: [Vec<Aabb>; 6],
    /// For each free side, in the same order.
    pub disconnected: [Vec<Aabb>; 6],
    /// When nothing joins.
    pub alone: Vec<Aabb>,
    /// When nothing joins sideways.
    pub no_sides: Vec<Aabb>,
}

/// A shape made of boxes around a node's centre.
#[derive(Debug, Clone, PartialEq, Default, Deserialize, Serialize)]
pub enum NodeBox {
    /// The whole node.
    #[default]
    Regular,
    /// Boxes that turn with the node.
    Fixed(Vec<Aabb>),
    /// Like `Fixed`, with every top at the node's level.
    Leveled(Vec<Aabb>),
    /// One box, chosen by what the node hangs on.
    Wallmounted {
        /// Under a ceiling.
        top: Aabb,
        /// On a floor.
        bottom: Aabb,
        /// On the wall at -x.
        side: Aabb,
    },
    /// Boxes chosen by the neighbours.
    Connected(Box<ConnectedBoxes>),
}

impl NodeDef {
    /// The boxes that are drawn. `connections` matters only to a [`NodeBox::Connected`].
    pub fn boxes(&self, param2: u8, connections: Connections) -> Vec<Aabb> {
        self.place(&self.node_box, param2, connections)
    }

    /// The boxes that are pointed at.
    pub fn selection_boxes(&self, param2: u8, connections: Connections) -> Vec<Aabb> {
        self.place(&self.selection_box, param2, connections)
    }

    /// The boxes that stop a body; none unless the node is walkable.
    pub fn collision_boxes(&self, param2: u8, connections: Connections) -> Vec<Aabb> {
        if !self.walkable {
            return Vec::new();
        }
        // The engine takes a collision box without fixed parts as not given.
        let given = match &self.collision_box {
            NodeBox::Fixed(fixed) | NodeBox::Leveled(fixed) => !fixed.is_empty(),
            NodeBox::Connected(parts) => !parts.fixed.is_empty(),
            NodeBox::Regular | NodeBox::Wallmounted { .. } => false,
        };
        self.place(
            if given {
                &self.collision_box
            } else {
                &self.node_box
            },
            param2,
            connections,
        )
    }

    /// Whether its shape depends on its neighbours.
    pub fn is_connected(&self) -> bool {
        self.draw_type == DrawType::NodeBox && matches!(self.node_box, NodeBox::Connected(_))
    }

    fn place(&self, shape: &NodeBox, param2: u8, connections: Connections) -> Vec<Aabb> {
        let turned = |bounds: Aabb| self.rotation(param2).apply_to_box(bounds);
        match shape {
            NodeBox::Regular => vec![Aabb::NODE],
            NodeBox::Fixed(boxes) => boxes.iter().copied().map(turned).collect(),
            NodeBox::Leveled(boxes) => {
                let top = f32::from(self.level(param2)) / 64.0 - 0.5;
                boxes
                    .iter()
                    .map(|b| turned(Aabb::new(b.min, b.max.with_y(top))))
                    .collect()
            }
            NodeBox::Wallmounted { top, bottom, side } => {
                let (bounds, quarter_turns) = match self.wallmounted(param2) {
                    0 => (top, 0),
                    1 => (bottom, 0),
                    2 => (side, 2),
                    3 => (side, 0),
                    4 => (side, 1),
                    5 => (side, 3),
                    6 => (top, 3),
                    _ => (bottom, 1),
                };
                vec![Facedir::from_4dir(quarter_turns).apply_to_box(*bounds)]
            }
            NodeBox::Connected(parts) => {
                let mut boxes = parts.fixed.clone();
                for side in Side::ALL {
                    let choice = if connections.has(side) {
                        &parts.connected
                    } else {
                        &parts.disconnected
                    };
                    boxes.extend(&choice[side as usize]);
                }
                if connections == Connections::NONE {
                    boxes.extend(&parts.alone);
                }
                if connections.0 & !(Side::Top.bit() | Side::Bottom.bit()) == 0 {
                    boxes.extend(&parts.no_sides);
                }
                boxes
            }
        }
    }
}

impl NodeDefs {
    /// The sides on which `node` joins. `neighbour` gives the node at an offset, if it is known.
    pub fn connections(
        &self,
        node: Node,
        neighbour: impl Fn(IVec3) -> Option<Node>,
    ) -> Connections {
        if !self.get(node.content).is_connected() {
            return Connections::NONE;
        }
        let joins =
            |side: &Side| neighbour(side.offset()).is_some_and(|to| self.joins(node, to, *side));
        Connections(Side::ALL.into_iter().filter(joins).map(Side::bit).sum())
    }

    fn joins(&self, from: Node, to: Node, side: Side) -> bool {
        use Param2Kind::{ColorFacedir, ColorFourDir, Facedir, FourDir};
        let target = self.get(to.content);
        if !self.get(from.content).connects_to.contains(&to.content) {
            return false;
        }
        if target.is_connected() {
            return target.connects_to.contains(&from.content);
        }
        let mut index = side as usize;
        if index >= 2
            && matches!(
                target.param2_kind,
                Facedir | ColorFacedir | FourDir | ColorFourDir
            )
        {
            // The four upright sides are listed in the order of a turn, so turning back is a shift.
            index = 2 + (index + 2 - usize::from(to.param2 & 3)) % 4;
        }
        target.connect_sides == 0 || target.connect_sides & Side::ALL[index].bit() != 0
    }
}
