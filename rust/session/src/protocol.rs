//! Numbers that both directions of the protocol share.

/// The protocol version that we speak: Luanti 5.11's. Newer servers still accept it.
pub(crate) const VERSION: u16 = 47;
/// The layout of map blocks.
pub(crate) const MAP_FORMAT: u8 = 29;
/// Most lengths on the wire are in tenths of a node.
pub(crate) const UNITS_PER_NODE: f32 = 10.0;
