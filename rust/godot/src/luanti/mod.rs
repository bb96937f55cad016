//! The Luanti client: its connection, its player, its forms, and a local server to join.

pub mod forms;
pub mod local_server;
pub mod player;
pub mod session;
