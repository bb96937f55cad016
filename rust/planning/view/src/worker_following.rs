//! Keeping a view's camera and level on a worker, until the player moves them.

use glam::{Vec2, Vec3, Vec3Swizzles};
use overseer_channel::{Camera, Pos};

use crate::focus_of;

/// The camera covers about two thirds of the way to the worker in this many seconds.
const LAG_SECONDS: f32 = 0.25;
/// A level shows those below it, so a worker who only dips for less than this does not change it.
const DIP_SECONDS: f32 = 1.0;

/// The worker that a view follows.
pub struct WorkerFollowing {
    /// The worker's id.
    pub id: String,
    /// What is looked at, before it is moved clear of the panels.
    centre: Vec2,
    /// Where the camera was left in the last frame.
    left_at: Vec3,
    has_begun: bool,
    /// How long the worker has been one level below the camera.
    dipped_seconds: f32,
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
            dipped_seconds: 0.0,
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
        self.dipped_seconds += seconds;
        if worker.y != camera.level() - 1 || self.dipped_seconds >= DIP_SECONDS {
            camera.set_level(worker.y);
            self.dipped_seconds = 0.0;
        }
        self.has_begun = true;
    }

    /// Call it once the view has made all its own moves in a frame.
    pub fn note_camera(&mut self, camera: &Camera) {
        self.left_at = focus_of(camera);
    }
}

#[cfg(test)]
mod tests {
    use overseer_channel::Rect;

    use super::*;

    #[test]
    fn it_glides_to_the_worker_until_the_camera_is_moved() {
        let (x0, x1, z0, z1) = (-20, 20, -20, 20);
        let mut camera = Camera::over(Rect { x0, x1, z0, z1 }, 0);
        let mut following = WorkerFollowing::new("w1".into(), &camera);
        following.step(&mut camera, Pos::new(10, 0, 0), LAG_SECONDS);
        assert!((6.0..7.0).contains(&camera.centre().0));
        following.note_camera(&camera);
        camera.zoom(1.0);
        assert!(!following.is_interrupted(&camera));
        camera.pan(0.1, 0.0);
        assert!(following.is_interrupted(&camera));
    }
}
