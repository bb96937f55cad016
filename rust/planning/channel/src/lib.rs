//! The client side of the overseer channel (wire version 1 and its tiled extension), as a state machine that is handed
//! messages and the time. It has no sockets, no clock and no access to the map.
//!
//! Start at [`ChannelClient`], which explains what to call when.

mod camera;
mod client;
mod clock;
mod decoder;
mod draft;
mod draft_shapes;
mod dry_run;
mod editor;
mod fault;
mod fortress;
mod geometry;
mod levels;
mod lists;
mod nearby;
mod observation;
mod overlays;
mod pacer;
mod pages;
mod preview;
mod reassembly;
mod requests;
mod room_search;
mod shape;
mod sheets;
mod stamp;
mod tables;
mod tiles;
mod tools;
mod touch;
mod view;
mod wire;

pub use camera::Camera;
pub use client::{ChannelClient, CloseReason, Event, GRANT_NAME, Output};
pub use clock::Clock;
pub use decoder::{Decoded, Decoder, Packet};
pub use draft::{Blocked, Facing, MAX_ORDER_CELLS, OrderOptions};
pub use draft_shapes::Draft;
pub use dry_run::{BillLine, CellGroup, CellSet, ChainLine, DryRun, Warning};
pub use editor::{NodeChoice, OrderEditor, Picked};
pub use fault::{Fault, LayerError, PartError, Stats, TileError};
pub use fortress::{Commands, FortressInfo, FortressState};
pub use geometry::{Claim, Pos, Rect};
pub use lists::{Features, ListId, Member, Plan, Priority, Shortage, Worker};
pub use nearby::{NEARBY_OFFER_NAME, NearbyClient, NearbyFeed, NearbyMarks};
pub use observation::{
    Beyond, Cell, Column, ColumnEnd, Inspection, LEVELS_ABOVE, Observation, OrderMark, OrderState,
    PaletteEntry, Sight, Slice, TileVersions,
};
pub use overlays::{
    Area, LevelCell, Link, Miasma, ModOverlay, Notes, OverlayKind, OverlayShape, Overlays, Room,
    Station, Toggles, Traffic, Watch, WorkerTrail,
};
pub use pages::{Page, Urgency};
pub use preview::{DraftExtent, ItemCost, MarkedCells, Preview, placed_node};
pub use requests::{Reply, Requests};
pub use shape::{Run, Shape};
pub use sheets::{Sheet, SheetAction, SheetFact, SheetItem, SheetSubject};
pub use stamp::{Arrangement, Stamp};
pub use tables::{Table, TableAction, TableRow};
pub use tiles::{CrewMember, Pose, Sign, TileStore};
pub use tools::{Material, Tool, ToolGroup};
pub use touch::{Gesture, GestureDetector, Point};
pub use view::ViewState;

/// Sets a value, and says whether that is a change.
fn update<T: PartialEq>(place: &mut T, value: T) -> bool {
    let is_changed = *place != value;
    *place = value;
    is_changed
}
