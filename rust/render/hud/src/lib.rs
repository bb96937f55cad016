//! What lies flat on the player's screen, without Godot.
//!
//! [`Layout`] turns a HUD element into [`DrawCommand`]s to draw. [`Icon`] and [`minimap`] make pictures on
//! the CPU, for a worker thread. Lengths are in pixels, with y downwards.

mod icon;
mod layout;
pub mod minimap;
mod rect;
pub mod stack;
pub mod text;

pub use icon::{AnimatedImage, Icon};
pub use layout::{DrawCommand, Layout, StyledText};
pub use rect::Rect;
