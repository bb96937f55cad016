//! The local player: moving, looking, pointing, digging and placing, without Godot.
//!
//! Each frame a [`Mover`] moves the body, a [`Camera`] follows it, and [`Interactor`] turn a ray and two
//! buttons into [`PlayerAction`]s for the caller to carry out. Everything is in Luanti's axes, and in nodes.

mod aim;
mod camera;
mod dig_particles;
mod interaction;
mod local_animation;
mod movement;
mod placing;
mod pointing;
mod ray;
mod wield_animation;
mod wielded_item;

pub use aim::{Aim, PlacementPreview, is_pointable, is_worked, reaches, standing_height};
pub use camera::{Camera, CameraFrame, CameraSettings};
pub use interaction::{Button, Buttons, Interactor, PlayerAction};
pub use local_animation::animate_own_model;
pub use movement::{MoveEvent, Mover};
pub use pointing::{PointingRay, selection_boxes};
pub use ray::Ray;
pub use wield_animation::WieldAnimation;
