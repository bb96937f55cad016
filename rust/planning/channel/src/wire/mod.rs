//! The JSON forms of the messages.

mod incoming;
mod layer;
mod outgoing;
mod stored;
mod value;

pub(crate) use incoming::{
    Capabilities, Hello, Incoming, LayerMessage, Message, Part, materials, parse,
};
pub(crate) use outgoing::{CellRuns, Order, Outgoing, Plan};
pub(crate) use value::{
    Coordinate, Count, Integer, amount, colour, coordinate, count, first_line, hex_colour, id,
    label, object_list, objects, optional, prose,
};
