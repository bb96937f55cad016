//! The VR table, without Godot. An [`Operator`] is handed each frame, and says what to do about it.
//!
//! The map never moves. The operator's room, measured in metres, stands in it at an [`OriginTransform`]: large
//! at the [`Table`], and one node to the metre for a [`LifeSize`]. Room and map are both in Godot's
//! axes, so y is up, -z is ahead, and a cell's middle is at whole numbers.

mod hand;
mod life_size;
mod operator;
mod panel;
mod pose;
mod table;
mod teleport;

pub use hand::{ButtonState, ControllerState, Hand, Stick, StickDirection};
pub use life_size::LifeSize;
pub use operator::{FrameInput, Operator, OperatorAction, OperatorSettings, PanelRequest};
pub use panel::Panel;
pub use pose::{OriginTransform, Posture, RoomPose};
pub use table::Table;
pub use teleport::{Ground, TeleportArc, nearest_floor};
