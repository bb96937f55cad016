//! How Luanti's players and entities look and move, without Godot.
//!
//! [`Look::of`] says what an object is made of. A worker thread turns that into a [`Figure`] and a
//! [`Paint`] for each surface, and an [`Animator`] poses it. Everything is in Luanti's axes, and
//! in nodes.

mod animator;
mod figure;
mod flash;
mod item;
mod light;
mod look;
mod nametag;
mod overrides;
mod paint;
mod place;
mod shapes;
mod sheet;

pub use animator::Animator;
pub use figure::{Figure, Rig};
pub use flash::Flash;
pub use item::pictured;
pub use light::light_on;
pub use look::{Look, Shape};
pub use nametag::Nametag;
pub use paint::{Coat, Frames, Paint, Picture, Tint};
pub use place::{carried_frame, free_frame};
pub use sheet::SheetPlayer;
