//! The HUD, the minimap and item icons.
