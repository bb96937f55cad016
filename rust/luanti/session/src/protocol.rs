//! Numbers that both directions of the protocol share.

use std::ops::RangeInclusive;

/// The protocol versions that we speak: those of Luanti 5.11 to 5.17. The server picks one.
pub(crate) const VERSIONS: RangeInclusive<u16> = 47..=53;

/// The first version with each change of layout. Other new fields trail their packets.
pub(crate) mod since {
    /// Definitions and media are packed with zstd, and the list of media has raw hashes.
    pub const ZSTD: u16 = 48;
    /// Each image of an item has an animation.
    pub const ITEM_ANIMATION: u16 = 51;
    /// The size of a HUD element is no longer whole.
    pub const HUD_FLOATS: u16 = 52;
    /// The player's inventory has a length before it.
    pub const INVENTORY_LENGTH: u16 = 52;
}

/// The layout of map blocks.
pub(crate) const MAP_FORMAT: u8 = 29;
/// Most lengths on the wire are in tenths of a node.
pub(crate) const UNITS_PER_NODE: f32 = 10.0;
