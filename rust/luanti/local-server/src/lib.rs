//! Luanti on this machine: its program and games, local worlds, and a private server for one.
//!
//! The game's menu and `cargo xtask` both stand on this. Errors are sentences for the player.

mod address;
mod conf;
pub mod files;
mod find;
mod flatpak;
mod game;
mod game_search;
mod luanti;
pub mod paths;
pub mod process;
pub mod server;
mod server_thread;
mod version;
pub mod world;

pub use address::{Address, DEFAULT_PORT};
pub use find::ProgramSpec;
pub use game::{DEFAULT_GAME, Game, same_game};
pub use game_search::GameSearch;
pub use luanti::{Luanti, UNPACKED};
pub use server_thread::{Failure, JoinInfo, ServeRequest, ServerEvent, ServerThread};
pub use version::Version;
