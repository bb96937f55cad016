//! What scripts can ask of a `CavalierView`.

use glam::{IVec3, Vec3};
use godot::classes::Camera3D;
use godot::prelude::*;
use overseer_translation::tr;
use overseer_world::Target;

use super::{CavalierView, is_allowed};

/// Past the edge of any map.
const MAX_HEIGHT: i32 = 40_000;

#[godot_api(secondary)]
impl CavalierView {
    /// Switches [member active], or announces why it cannot.
    #[func]
    pub(super) fn toggle(&mut self) {
        let is_free = self
            .session
            .get()
            .is_some_and(|session| session.bind().read(is_allowed));
        match is_free {
            true => self.active = !self.active,
            false => (self.signals().announced()).emit(&tr!("The game has fixed the camera")),
        }
    }

    /// Whether it is on the screen.
    #[func]
    fn is_shown(&self) -> bool {
        self.shown.is_some()
    }

    /// Whether, at the last frame, some of the picture was still being meshed.
    #[func]
    fn is_loading(&self) -> bool {
        (self.shown.as_ref()).is_some_and(|shown| shown.terrain.is_busy())
    }

    /// The camera that draws it, or null unless it shows. Its viewport is √2 times wider than
    /// this control.
    #[func]
    pub(crate) fn get_camera(&self) -> Option<Gd<Camera3D>> {
        let scene = self.shown.as_ref().and(self.scene.as_ref());
        scene.map(|scene| scene.camera.clone())
    }

    /// Where a point of the map is shown, in this control's pixels. Zero unless it shows.
    #[func]
    fn get_point_position(&self, point: Vector3) -> Vector2 {
        let point = Vec3::from(point.to_array());
        let place = self.shown.as_ref().map(|shown| shown.frame.project(point));
        Vector2::from_array(place.unwrap_or_default().to_array())
    }

    /// The lowest height that is hidden: that of the block over the player's head, or else the top
    /// of the rendering bounds. 0 unless it shows.
    #[func]
    fn get_clip_height(&self) -> i32 {
        self.shown.as_ref().map_or(0, |shown| shown.heights.end)
    }

    /// What the pointer is on, in reach or not; empty for nothing. It has the pointer's `position`,
    /// a `type` (`node`, `object`, or `empty` at a locked height), a `cell`, `in_reach`, and the
    /// `steps` from the player's feet up to a node's top or an object's feet. With a block in hand
    /// it may have the cell of its `ghost`, and whether that `fits`.
    #[func]
    fn get_pointed(&self) -> VarDictionary {
        let pointer = self.shown.as_ref().and_then(|shown| shown.pointer.as_ref());
        let Some((pointer, spot)) = pointer.and_then(|it| Some((it, it.spot.as_ref()?))) else {
            return VarDictionary::new();
        };
        let cell = |cell: IVec3| Vector3i::from_array(cell.to_array());
        let kind = match spot.target {
            Target::Nothing => "empty",
            Target::Node { .. } => "node",
            Target::Object(_) => "object",
        };
        let mut pointed = vdict! {
            "position" => self.pointer_place(),
            "type" => kind,
            "cell" => cell(spot.cell),
            "in_reach" => spot.is_in_reach,
            "steps" => spot.steps,
        };
        if let Some(ghost) = pointer.ghost {
            pointed.set("ghost", cell(ghost.cell));
            pointed.set("fits", ghost.fits);
        }
        pointed
    }

    /// Keeps the pointer on the cells at a height, until the view closes.
    #[func]
    pub(super) fn lock_height(&mut self, height: i32) {
        self.locked_height = Some(height.clamp(-MAX_HEIGHT, MAX_HEIGHT));
    }

    /// Lets the pointer follow what is shown again.
    #[func]
    fn unlock_height(&mut self) {
        self.locked_height = None;
    }

    /// Whether the pointer is locked to a height.
    #[func]
    fn is_height_locked(&self) -> bool {
        self.locked_height.is_some()
    }
}
