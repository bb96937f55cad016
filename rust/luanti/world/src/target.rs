//! What a player acts on.

use glam::IVec3;

use crate::ObjectId;

/// Luanti's `pointed_thing`.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Default)]
pub enum Target {
    /// Nothing in reach.
    #[default]
    Nothing,
    /// One face of a node.
    Node {
        /// The node.
        under: IVec3,
        /// The cell before that face.
        above: IVec3,
    },
    /// A player or an entity.
    Object(ObjectId),
}

/// What a player does to a [`Target`].
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Interaction {
    /// Punches an object, or a node, which begins digging it.
    Punch,
    /// Gives up digging.
    StopDigging,
    /// Has dug for long enough.
    FinishDigging,
    /// Places the wielded item, or right-clicks.
    Place,
    /// Calls the wielded item's `on_use`.
    Use,
    /// Calls its `on_secondary_use`.
    SecondaryUse,
}
