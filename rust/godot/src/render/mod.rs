//! The nodes that draw and play what a session has received.

pub mod cavalier;
pub mod entities;
pub mod hud;
pub mod particles;
pub mod plan_ghosts;
pub mod server_art;
pub mod sky;
pub mod sound;
pub mod target_switch;
pub mod terrain;
