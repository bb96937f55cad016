//! The zone: a small authoritative service through which the operators of a fortress see each other
//! and direct their jellyfish. `docs/zone.md` is its manual.
//!
//! [`Service`] owns the socket and the clock. Beneath it, a `Fortress` is only handed records and
//! the tick.

mod connection;
mod fortress;
mod handshake;
mod interest;
mod jellyfish;
mod jellyfish_task;
mod logging;
mod operator;
mod service;
mod token_bucket;
mod zone_file;

pub use jellyfish_task::{DOMAIN, read_domain};
pub use service::{Service, Settings};
