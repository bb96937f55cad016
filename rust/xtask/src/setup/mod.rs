//! Finding the user's programs, and getting those that are missing.

mod cache;
mod debian;
mod find;
mod godot;
pub mod host;
pub mod linters;
mod luanti;
mod stock;
mod system;
mod version;

pub use godot::Godot;
pub use luanti::{DEFAULT_GAME, Luanti, same_game};
pub use stock::Stock;
