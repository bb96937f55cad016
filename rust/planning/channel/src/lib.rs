//! The client side of the overseer channel (wire version 1 and its tiled extension), as a state machine that is handed
//! messages and the time. It has no sockets, no clock and no access to the map.
//!
//! Start at [`ChannelClient`], which explains what to call when.

mod camera;
mod client;
mod decoder;
mod desk;
mod draft;
mod fault;
mod geometry;
mod levels;
mod lists;
mod observation;
mod overlays;
mod pages;
mod preview;
mod reassembly;
mod shape;
mod stamp;
mod tiles;
mod tools;
mod touch;
mod view;
mod wire;

pub use camera::Camera;
pub use client::{ChannelClient, CloseReason, Event, GRANT_NAME, Output};
pub use decoder::{Decoded, Decoder, Packet};
pub use desk::{Desk, Picked, Reply};
pub use draft::{Blocked, Draft, Facing, MAX_ORDER_CELLS, OrderOptions};
pub use fault::{Fault, LayerError, PartError, Stats, TileError};
pub use geometry::{Claim, Pos, Rect};
pub use lists::{Features, Member, Plan, Priority, Shortage, Worker};
pub use observation::{
    Cell, Column, ColumnEnd, Inspection, Observation, OrderMark, OrderState, PaletteEntry, Sight,
    Slice, TileVersions,
};
pub use overlays::{
    Area, LevelCell, Link, Miasma, Notes, Overlays, Room, Station, Toggle, Toggles, Traffic, Watch,
    WorkerTrail,
};
pub use pages::{Page, Urgency};
pub use preview::{ItemCost, MarkedCells, Preview, head_node, placed_node};
pub use shape::{Run, Shape};
pub use stamp::Stamp;
pub use tiles::TileStore;
pub use tools::{Material, Tool, ToolGroup};
pub use touch::{Gesture, GestureDetector, Point};
pub use view::ViewState;
