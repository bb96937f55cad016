//! One file for each command. Each returns the exit code.

pub mod behaviour;
pub mod bench;
pub mod blueprint;
pub mod editor;
pub mod install;
pub mod package;
pub mod remove_overseer;
pub mod run;
pub mod script;
pub mod server;
pub mod showroom;
pub mod soak;
pub mod test;
pub mod translations;
