//! The connection to a Luanti server.
//!
//! [`Session::connect`] starts it. Each frame, drain [`Session::try_recv`], hand every
//! [`Event::World`] to an [`overseer_world::World`], and [`Session::send`] the body's position.

mod address_scope;
mod auth;
mod client;
mod command;
mod config;
mod decode;
mod driver;
mod encode;
mod event;
mod failure;
pub mod fuzzing;
mod login;
mod media;
mod outbox;
mod position_reporter;
mod protocol;
mod session;
mod translation;
mod transport;

pub use address_scope::may_reach;
pub use command::{Command, PositionReport};
pub use config::{Access, Config, Password};
pub use event::{ChannelSignal, Event, Media, Progress, State};
pub use failure::Failure;
pub use session::{SendError, Session};
pub use translation::language_of;
