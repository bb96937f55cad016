//! The JSON forms of the messages.

mod incoming;
mod layer;
mod outgoing;
mod value;

pub use incoming::Plan;
pub(crate) use incoming::{Capabilities, Hello, Incoming, LayerMessage, Message, Part, parse};
pub(crate) use outgoing::Outgoing;
pub(crate) use value::{Whole, coordinate, optional};
