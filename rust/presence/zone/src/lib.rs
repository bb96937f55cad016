//! The zone: a small authoritative service through which the operators of a fortress see each other
//! and direct their jellyfish. `docs/zone.md` is its manual.
//!
//! [`Service`] owns the socket and the clock. Beneath it, a `Fortress` is only handed records and
//! the tick.

mod allowance;
mod errand;
mod fortress;
mod gate;
mod interest;
mod jellyfish;
mod journal;
mod operator;
mod posting;
mod service;
mod visit;

pub use errand::{DOMAIN, read_domain};
pub use service::{Service, Settings};
