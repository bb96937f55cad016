//! Luanti on this machine: its program and games, local worlds, and a private server for one.
//!
//! The game's menu and `cargo xtask` both stand on this. Errors are sentences for the player.

mod address;
mod conf;
pub mod files;
mod find;
mod flatpak;
mod game;
mod hosting;
mod luanti;
pub mod paths;
pub mod process;
pub mod server;
mod survey;
mod version;
pub mod world;

pub use address::{Address, DEFAULT_PORT};
pub use find::Wanted;
pub use game::{DEFAULT_GAME, Game, same_game};
pub use hosting::{Failure, Hosting, News, Order, Way};
pub use luanti::{Luanti, UNPACKED};
pub use survey::Survey;
pub use version::Version;
