//! `OverseerView`'s methods for following a worker.

use godot::prelude::*;
use overseer_channel::{Blocked, ViewState};
use overseer_view::WorkerFollowing;

use super::OverseerView;

#[godot_api(secondary)]
impl OverseerView {
    /// Keeps the camera and the level on the worker with this id, until something else moves them.
    #[func]
    fn follow_worker(&mut self, id: String) -> bool {
        self.following = self.act(|view| match view.fortress().info().features.workers {
            true => Ok(WorkerFollowing::new(id, view.camera())),
            false => Err(Blocked::NotOffered),
        });
        self.signals().changed().emit();
        self.following.is_some()
    }

    /// Leaves the camera where it is.
    #[func]
    fn stop_following(&mut self) {
        if self.following.take().is_some() {
            self.signals().changed().emit();
        }
    }

    /// The id of the worker who is followed, or nothing.
    #[func]
    fn get_followed_worker(&self) -> GString {
        (self.following.as_ref()).map_or_else(GString::new, |it| it.id.as_str().into())
    }
}

impl OverseerView {
    /// Call it in each frame, before the view moves its own camera.
    pub(crate) fn stop_following_if_moved(&mut self) {
        let following = self.following.as_ref();
        let is_moved =
            |view: &ViewState| following.is_some_and(|it| it.is_interrupted(view.camera()));
        if self.link().read(is_moved) {
            self.stop_following();
        }
    }

    /// Call it after that.
    pub(crate) fn keep_following(&mut self, seconds: f32) {
        let Some(mut following) = self.following.take() else {
            return;
        };
        let (link, level) = (self.link(), self.get_level());
        if let Some(pos) = link.read(|view| view.find_worker(&following.id)) {
            link.change(|view| view.move_camera(|camera| following.step(camera, pos, seconds)));
            self.navigate(|navigation| navigation.settle_after_jump());
        } else if following.has_begun() {
            // The worker has died.
            return self.signals().changed().emit();
        }
        link.read(|view| following.note_camera(view.camera()));
        self.following = Some(following);
        if level != self.get_level() {
            self.signals().changed().emit();
        }
    }
}
