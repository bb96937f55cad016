//! The playable cavalier view, without Godot.
//!
//! Each frame a [`Follower`] gives the [`Frame`] and the [`Bounds`], a [`Ledger`] says which pieces
//! of the map to mesh and to show, and a [`Pointer`] says what the hands are at. Everything is in
//! Luanti's axes: x is east, y is up and z is north.

mod bounds;
mod faces;
mod frame;
mod gait;
mod ledger;
mod piece;
mod pointer;

pub use bounds::{Bounds, Follower};
pub use faces::mark;
pub use frame::{Frame, Region, zoomed};
pub use gait::{FIELD_OF_VIEW, looks_back, steer};
pub use ledger::Ledger;
pub use piece::{Made, Order, Piece, lone_node};
pub use pointer::{Pointer, Spot};
