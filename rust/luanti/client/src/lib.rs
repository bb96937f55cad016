//! One visit to a Luanti server, frame by frame and without Godot.
//!
//! In each frame call [`Connection::poll_assets`], [`Connection::receive`] and [`Connection::step`],
//! and draw from what the connection then holds.

mod baked_assets;
mod budget;
mod channel;
mod connection;
mod loader;
mod player_actions;
mod problems;
mod rejoin_delay;

pub use baked_assets::BakedAssets;
pub use budget::{BudgetScope, FrameBudget};
pub use channel::Channel;
pub use connection::{Connection, SessionSignal};
pub use problems::Problems;
