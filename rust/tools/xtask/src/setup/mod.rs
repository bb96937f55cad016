//! Finding the user's programs, and getting those that are missing.

mod cache;
pub mod debian;
mod godot;
pub mod host;
pub mod linters;
mod luanti;
mod monado;
mod protector;
mod stock;
mod system;

pub use godot::Godot;
pub use luanti::{luanti, luanti_for_menu};
pub use monado::Monado;
pub use protector::protector;
pub use stock::Stock;
