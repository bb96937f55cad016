//! Keeping a view's camera and level on a worker, until the player moves them.

use glam::{Vec2, Vec3, Vec3Swizzles};
use overseer_channel::{Camera, Pos};

use crate::focus_of;

/// The camera covers about two thirds of the way to the worker in this many seconds.
const LAG_SECONDS: f32 = 0.25;

/// The worker that a view follows.
pub struct WorkerFollowing {
    /// The worker's id.
    pub id: String,
    /// What is looked at, before it is moved clear of the panels.
    centre: Vec2,
    /// Where the camera was left in the last frame.
    left_at: Vec3,
    has_begun: bool,
}

impl WorkerFollowing {
    /// It starts from where the camera is.
    pub fn new(id: String, camera: &Camera) -> Self {
        let left_at = focus_of(camera);
        Self {
            id,
            centre: left_at.xz(),
            left_at,
            has_begun: false,
        }
    }

    /// Whether something else has moved the camera since [`Self::note_camera`].
    pub fn is_interrupted(&self, camera: &Camera) -> bool {
        focus_of(camera) != self.left_at
    }

    /// Whether the worker's place has been known.
    pub fn has_begun(&self) -> bool {
        self.has_begun
    }

    /// Goes to the worker's level, and glides towards its column.
    pub fn step(&mut self, camera: &mut Camera, worker: Pos, seconds: f32) {
        let goal = Vec2::new(worker.x as f32, worker.z as f32);
        self.centre = self.centre.lerp(goal, 1.0 - (-seconds / LAG_SECONDS).exp());
        camera.set_centre(self.centre.x, self.centre.y);
        camera.set_level(worker.y);
        self.has_begun = true;
    }

    /// Call it once the view has made all its own moves in a frame.
    pub fn note_camera(&mut self, camera: &Camera) {
        self.left_at = focus_of(camera);
    }
}
