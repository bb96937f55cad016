//! The local player: moving, looking, pointing, digging and placing, without Godot.
//!
//! Each frame a [`Mover`] moves the body, a [`Camera`] follows it, and [`Hands`] turn a ray and two
//! buttons into [`Deed`]s for the caller to carry out. Everything is in Luanti's axes, and in nodes.

mod aim;
mod arm;
mod camera;
mod crumbs;
mod grip;
mod hands;
mod movement;
mod placing;
mod pointing;
mod ray;
mod stance;

pub use aim::{Aim, Ghost, is_pointable, is_worked, reaches, standing_height};
pub use arm::Arm;
pub use camera::{Camera, Lens, Shot};
pub use hands::{Button, Buttons, Deed, Hands};
pub use movement::{Happening, Mover};
pub use pointing::{Sight, selection_boxes};
pub use ray::Ray;
pub use stance::animate_own_model;
