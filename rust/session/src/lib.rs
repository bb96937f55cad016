//! The connection to a Luanti server.
//!
//! [`Session::connect`] starts it. Each frame, drain [`Session::try_recv`], hand every
//! [`Event::World`] to an [`overseer_world::World`], and [`Session::send`] the body's position.

mod auth;
mod client;
mod command;
mod config;
mod decode;
mod distance;
mod driver;
mod encode;
mod event;
mod failure;
mod login;
mod media;
mod outbox;
mod protocol;
mod reporter;
mod session;
mod translation;
mod transport;

pub use command::{Command, PositionReport};
pub use config::{Config, Password};
pub use distance::may_reach;
pub use event::{ChannelSignal, Event, Media, Progress, State};
pub use failure::Failure;
pub use session::{SendError, Session};
pub use translation::language_of;

/// What one packet of the newest protocol does to a world. This is the decoder's door for fuzzing.
pub fn updates_in(packet: &[u8]) -> impl Iterator<Item = overseer_world::Update> + use<> {
    let packets = decode::decode(packet, *protocol::VERSIONS.end());
    packets.into_iter().filter_map(|packet| match packet {
        decode::Packet::Event(Event::World(update)) => Some(update),
        _ => None,
    })
}
