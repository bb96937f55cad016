//! The VR table, without Godot. An [`Operator`] is handed each frame, and says what to do about it.
//!
//! The map never moves. The operator's room, measured in metres, stands in it at a [`Pose`]: large
//! at the [`Table`], and one node to the metre for a [`Walker`]. Room and map are both in Godot's
//! axes, so y is up, -z is ahead, and a cell's middle is at whole numbers.

mod hand;
mod landing;
mod operator;
mod panel;
mod pose;
mod table;
mod walker;

pub use hand::{Hand, Push, Reading, Stick, Switch};
pub use landing::{Ground, Throw, nearest_floor};
pub use operator::{Deed, Frame, Habits, Operator, Wish};
pub use panel::Panel;
pub use pose::{Place, Pose, Posture};
pub use table::Table;
pub use walker::Walker;
