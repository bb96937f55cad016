//! What the server says about the local player's camera.

use glam::{Vec2, Vec3};

/// The cameras that the player may use.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Default)]
#[expect(missing_docs, reason = "named as in Luanti's API")]
pub enum CameraMode {
    #[default]
    Any,
    First,
    Third,
    ThirdFront,
}

/// The frames that the local player's own model plays, without waiting for the server.
#[derive(Debug, Clone, Copy, PartialEq, Default)]
pub struct LocalAnimations {
    /// First and last frames for standing, walking, digging, and digging while walking.
    pub frames: [Vec2; 4],
    /// Frames a second.
    pub speed: f32,
}

/// The field of view that the server asks for.
#[derive(Debug, Clone, Copy, PartialEq, Default)]
pub struct FieldOfView {
    /// Degrees, or a factor on the player's own. 0 leaves it to the player.
    pub value: f32,
    /// Whether `value` is a factor.
    pub is_factor: bool,
    /// How long the change takes.
    pub seconds: f32,
}

/// A new value for one part of the [`Viewpoint`].
#[derive(Debug, Clone, Copy, PartialEq)]
#[expect(missing_docs, reason = "named after the fields")]
pub enum ViewpointChange {
    Camera(CameraMode),
    EyeOffsets([Vec3; 3]),
    Animations(LocalAnimations),
    FieldOfView(FieldOfView),
}

/// The local player's camera and own model.
#[derive(Debug, Clone, Copy, PartialEq, Default)]
pub struct Viewpoint {
    /// The cameras that the player may use.
    pub camera: CameraMode,
    /// For first person, third person and third person from the front. In nodes, and turned with
    /// the player's yaw.
    pub eye_offsets: [Vec3; 3],
    /// The frames of the player's own model.
    pub animations: LocalAnimations,
    /// The server's wish.
    pub field_of_view: FieldOfView,
    /// Whether the camera in use is outside the body, which then shows. The client sets this.
    pub is_outside: bool,
}

impl Viewpoint {
    /// Takes in a new value.
    pub fn change(&mut self, change: ViewpointChange) {
        match change {
            ViewpointChange::Camera(value) => self.camera = value,
            ViewpointChange::EyeOffsets(value) => self.eye_offsets = value,
            ViewpointChange::Animations(value) => self.animations = value,
            ViewpointChange::FieldOfView(value) => self.field_of_view = value,
        }
    }
}
