//! Panning a view, and moving its cursor. Both keep clear of the panels.

use glam::{IVec2, Vec2, Vec3Swizzles};
use overseer_channel::{Claim, Observation, ViewState};

use crate::{CameraProjection, Pointer, Screen, focus_of};

/// How far the cursor keeps from the panels, as a share of the clear area.
const CURSOR_MARGIN: f32 = 0.2;

/// What navigation remembers from one frame to the next.
#[derive(Default)]
pub struct NavigationState {
    /// What points at the map, if anything does.
    pub pointer: Option<Pointer>,
    /// How far a jump moves the map to keep its middle clear of the panels, in pixels. It is `None`
    /// until the first frame.
    offset: Option<Vec2>,
}

/// Moves one view's camera and cursor. It never changes the level.
pub struct Navigation<'a> {
    /// What it remembers.
    pub state: &'a mut NavigationState,
    /// The view whose camera it moves.
    pub view: &'a mut ViewState,
    /// The view's picture.
    pub screen: Screen,
    /// The layer on the screen, if that is of the shown level.
    pub drawn: Option<&'a Observation>,
}

impl Navigation<'_> {
    /// Puts the cursor in the middle, unless something points already.
    pub fn show_cursor(&mut self) {
        if self.state.pointer.is_none() {
            let offset = self.ground_at(self.clear_middle());
            self.put_cursor(offset.unwrap_or_default());
        }
    }

    /// Moves the cursor a cell rightwards and upwards on the screen, and pans to keep it in sight.
    pub fn move_cursor(&mut self, on_screen: IVec2) {
        let pointed = |this: &Self| {
            this.screen
                .cell_at(this.view, this.drawn, this.state.pointer?)
        };
        if pointed(self).is_none() {
            self.state.pointer = None;
        }
        self.show_cursor();
        if let Some(cell) = pointed(self) {
            let step = self.screen.projection(self.view.camera()).step(on_screen);
            self.point_at(cell.x + step.x, cell.z + step.y, self.cursor_area());
        }
    }

    /// Puts the cursor on a cell, and pans that to the middle of the clear area.
    pub fn centre_cursor_on(&mut self, x: i32, z: i32) {
        self.point_at(x, z, [self.clear_middle(); 2]);
    }

    /// Call it in each frame. In a small window a panel covers the middle, so what would be there
    /// is moved aside: in the first frame and after jumps, but never from under the pointer.
    pub fn avoid_panels(&mut self) {
        let ([low, high], middle) = (self.cursor_area(), self.screen.size / 2.0);
        let offset = middle.max(low).min(high) - middle;
        if self.state.offset.replace(offset).is_none() {
            self.settle_after_jump();
        }
    }

    /// Call it when the camera has jumped, so that the new place shows clear of the panels.
    pub fn settle_after_jump(&mut self) {
        self.drag_from_middle(self.state.offset.unwrap_or_default());
    }

    /// Moves the ground that was `pixels` short of `to` there.
    pub fn drag(&mut self, to: Vec2, pixels: Vec2) {
        if pixels != Vec2::ZERO
            && let Some((from, to)) = self.ground_at(to - pixels).zip(self.ground_at(to))
        {
            self.pan(from - to);
        }
    }

    /// Drags the ground in the middle of the picture.
    pub fn drag_from_middle(&mut self, pixels: Vec2) {
        self.drag(self.screen.size / 2.0 + pixels, pixels);
    }

    /// Puts the cursor on a cell, and pans until that is inside `area`.
    fn point_at(&mut self, x: i32, z: i32, area: [Vec2; 2]) {
        let Claim { min, max } = self.view.claim();
        let cell = IVec2::new(x.clamp(min.x, max.x), z.clamp(min.z, max.z)).as_vec2();
        if let Some(projection) = self.map_projection() {
            let focus = focus_of(self.view.camera());
            let offset = cell - focus.xz();
            self.pan(projection.pan_into(offset, focus.y, area).unwrap_or(offset));
        }
        self.put_cursor(cell - focus_of(self.view.camera()).xz());
    }

    fn put_cursor(&mut self, offset: Vec2) {
        self.state.pointer = Some(Pointer::Cursor(offset / self.view.camera().span()));
    }

    fn pan(&mut self, by: Vec2) {
        self.view.move_camera(|camera| camera.pan(by.x, by.y));
    }

    /// How far from the focus the level's ground at a pixel is.
    fn ground_at(&self, pixel: Vec2) -> Option<Vec2> {
        self.map_projection()?
            .offset_of(pixel, self.view.camera().level() as f32)
    }

    /// `None` when the screen's pixels show no map.
    fn map_projection(&self) -> Option<CameraProjection> {
        (self.screen.draws_map).then(|| self.screen.projection(self.view.camera()))
    }

    fn clear_middle(&self) -> Vec2 {
        let [low, high] = self.screen.clear_area;
        low.midpoint(high)
    }

    fn cursor_area(&self) -> [Vec2; 2] {
        let [low, high] = self.screen.clear_area;
        let margin = (high - low) * CURSOR_MARGIN;
        [low + margin, high - margin]
    }
}
