//! The client side of the overseer channel (wire version 1 and its tiled extension), as a state machine that is handed
//! messages and the time. It has no sockets, no clock and no access to the map.
//!
//! Start at [`Planner`], which explains what to call when.

mod camera;
mod decoder;
mod desk;
mod draft;
mod fault;
mod geometry;
mod levels;
mod listing;
mod observation;
mod overlays;
mod pages;
mod parts;
mod planner;
mod preview;
mod shape;
mod stamp;
mod tiles;
mod tools;
mod touch;
mod view;
mod wire;

pub use camera::Camera;
pub use decoder::{Decoded, Decoder, Packet};
pub use desk::{Desk, Picked, Reply};
pub use draft::{Blocked, Draft, Facing, MAX_ORDER_CELLS, OrderOptions};
pub use fault::{Fault, LayerError, PartError, Stats, TileError};
pub use geometry::{Claim, Pos, Rect};
pub use listing::{Features, Member, Plan, Priority, Shortage, Worker};
pub use observation::{
    Cell, Column, ColumnEnd, Inspection, Observation, OrderMark, OrderState, PaletteEntry, Sight,
    Slice,
};
pub use overlays::{
    Area, Link, Miasma, Notes, Overlays, Room, Spot, Station, Toggle, Toggles, Traffic, Walker,
    Watch,
};
pub use pages::{Page, Urgency};
pub use planner::{CloseReason, Event, GRANT_NAME, Output, Planner};
pub use preview::{Bill, Figure, Preview, head_node, placed_node};
pub use shape::{Run, Shape};
pub use stamp::Stamp;
pub use tiles::Atlas;
pub use tools::{Family, Material, Tool};
pub use touch::{Fingers, Gesture, Point};
pub use view::View;
