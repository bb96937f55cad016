//! How operators see each other: 100-byte records in WebTransport datagrams, to and from a zone.
//! `docs/fabric.md` has the bytes.
//!
//! [`Client`] is a state machine that is handed datagrams and the time. [`Link`] runs one on a
//! thread, and keeps it connected. Positions are in Luanti's axes.

mod client;
mod clock;
pub mod frame;
mod jellyfish;
mod link;
pub mod notice;
mod outbox;
mod presence;
mod record;
mod replica;
mod ticket;
pub mod transport;

pub use client::{Answer, Client, Standing};
pub use clock::{Clock, TICK};
pub use jellyfish::{Intent, MAX_PLACES, Request, Status};
pub use link::{Link, Offer};
pub use outbox::WINDOW;
pub use presence::{Hand, Presence};
pub use record::{Head, Record, class, flags, ids, is_in_world};
pub use replica::{Body, Entity, JELLYFISH_EXPIRY, OPERATOR_EXPIRY, Replica};
pub use ticket::{Ticket, TicketError};
