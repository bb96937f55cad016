//! How operators see each other: 100-byte records in WebTransport datagrams, to and from a zone.
//! `docs/fabric.md` has the bytes.
//!
//! [`Client`] is a state machine that is handed datagrams and the time. [`ClientThread`] runs one on a
//! thread, and keeps it connected. Positions are in Luanti's axes.

mod client;
mod clock;
pub mod datagram;
mod jellyfish;
pub mod notice;
mod outbox;
mod presence;
mod record;
mod replica;
mod thread;
mod ticket;
pub mod transport;

pub use client::{Answer, Client, ZoneStatus};
pub use clock::{Clock, TICK};
pub use jellyfish::{Intent, MAX_PLACES, Request, Status};
pub use outbox::WINDOW;
pub use presence::{Hand, Presence};
pub use record::{Head, Record, class, flags, ids, is_in_world};
pub use replica::{Entity, JELLYFISH_EXPIRY, OPERATOR_EXPIRY, Payload, Replica};
pub use thread::{ClientThread, ZoneOffer};
pub use ticket::{Ticket, TicketError};
