//! `OverseerView`'s methods for other cameras and pointers, and what is under a pointer.

use glam::{Vec2, Vec3, Vec3Swizzles};
use godot::prelude::*;
use overseer_channel::{Observation, Pos, ViewState};
use overseer_view::{CameraProjection, CropBox, Ray};

use super::active_camera::ActiveCamera;
use super::api::OverseerView;
use super::dictionaries;
use crate::axes;

/// How far past its middle a floor is clear of the wall in front of it, for the cavalier camera.
const CLEAR_OF_WALL: f32 = 0.3;

/// What chooses a cell.
#[derive(Clone, Copy)]
pub enum Pointer {
    /// The mouse or a finger.
    Pixel(Vector2),
    /// The keys' cursor: how many spans from the focus it is, so that it keeps its place on the screen.
    Cursor(Vec2),
    Ray(Ray),
}

#[godot_api(secondary)]
impl OverseerView {
    /// The place that is looked at, and the level as its y.
    #[func]
    pub(crate) fn get_focus(&self) -> Vector3 {
        axes::unchanged(self.focus())
    }

    /// Looks at the nearest place and level in the claim.
    #[func]
    pub(crate) fn set_focus(&mut self, focus: Vector3) {
        if !focus.is_finite() {
            return godot_warn!("The focus must be finite, not {focus}.");
        }
        self.move_camera(|camera| {
            camera.set_centre(focus.x, focus.z);
            camera.set_level(Pos::node_at(focus.y));
        });
    }

    /// How many nodes across [member camera] shows, so that the server is asked for that much. A
    /// layer is at most 63, or 256 on the tiled channel.
    #[func]
    pub(crate) fn set_span(&mut self, nodes: f32) {
        if !(nodes.is_finite() && nodes > 0.0) {
            return godot_warn!("The span must be a positive number, not {nodes}.");
        }
        self.span = Some(nodes);
    }

    /// The pixel of this control at which a click picks a cell: its middle, unless a wall hides that.
    #[func]
    fn get_cell_position(&self, x: i32, z: i32) -> Vector2 {
        let Some(crop_box) = self.plinth() else {
            let middle = Vector3::new(x as f32, self.get_level() as f32, z as f32);
            return self.get_point_position(middle);
        };
        let top = crop_box.top_of(self.layer(), x, z);
        let middle = self.get_point_position(axes::unchanged(top));
        let ray = self.lens().map(|lens| lens.ray(plain(middle)));
        let is_other = |pos: Pos| (pos.x, pos.z) != (x, z);
        match ray.filter(|&ray| crop_box.pick(self.layer(), ray).is_some_and(is_other)) {
            Some(ray) => {
                let away = ray.direction.with_y(0.0);
                let clear = top + away / away.abs().max_element() * CLEAR_OF_WALL;
                self.get_point_position(axes::unchanged(clear))
            }
            None => middle,
        }
    }

    /// The pixel of this control that shows a point, or [constant Vector2.INF] behind the camera.
    #[func]
    fn get_point_position(&self, point: Vector3) -> Vector2 {
        self.lens().map_or(Vector2::ZERO, |lens| {
            let pixel = lens.pixel_of(Vec3::from_array(point.to_array()));
            pixel.map_or(Vector2::INF, |pixel| Vector2::new(pixel.x, pixel.y))
        })
    }

    /// Whether a point is over the drawn part of the map. See [member crops].
    #[func]
    pub(crate) fn is_point_drawn(&self, point: Vector3) -> bool {
        let [x, z] = [point.x, point.z].map(Pos::node_at);
        let cells = self.plinth().map(|crop_box| crop_box.cells());
        (cells.or(self.layer().map(Observation::rect))).is_some_and(|cells| cells.contains(x, z))
    }

    /// The cell of the shown level that the pointer or the cursor is on, or null.
    #[func]
    fn get_pointed_cell(&self) -> Variant {
        (self.pointed_cell()).map_or_else(Variant::nil, |pos| dictionaries::cell(pos).to_variant())
    }

    /// Makes a ray, in Godot's coordinates, the pointer. Returns [method get_pointed_cell].
    #[func]
    pub(crate) fn point_along(&mut self, origin: Vector3, direction: Vector3) -> Variant {
        let [origin, direction] = [origin, direction].map(axes::from_godot);
        self.input_state.pointer = Some(Pointer::Ray(Ray { origin, direction }));
        self.get_pointed_cell()
    }

    /// Takes the pointer off the map.
    #[func]
    pub(crate) fn point_at_nothing(&mut self) {
        self.input_state.pointer = None;
    }

    /// Picks the pointed cell, if there is one, as pressing `overseer_pick` does.
    #[func]
    pub(crate) fn press(&mut self) {
        self.begin_stroke();
    }

    /// Ends a [method press]. If that began a draft and the pointer has moved, it completes it.
    #[func]
    pub(crate) fn release(&mut self) {
        self.end_stroke();
    }
}

impl OverseerView {
    pub(super) fn viewing(&self) -> ActiveCamera {
        ActiveCamera {
            is_cavalier: self.projection == Self::PROJECTION_CAVALIER,
            camera: self.camera.get().filter(|camera| camera.is_inside_tree()),
            draws_map: self.draws_map,
        }
    }

    pub(super) fn focus(&self) -> Vec3 {
        self.read_view(|view| super::active_camera::focus_of(view.camera()))
    }

    /// `None` before the server's hello.
    pub(super) fn lens(&self) -> Option<CameraProjection> {
        let (active_camera, pixels) = (self.viewing(), plain(self.base().get_size()));
        self.read_view(|view| Some(active_camera.lens(view.camera(), pixels)))
    }

    /// `None` in the top view, which has no edges.
    pub(super) fn plinth(&self) -> Option<CropBox> {
        if !self.viewing().is_relief() {
            return None;
        }
        let (drawn, centre) = (self.layer().map(Observation::rect), self.focus().xz());
        self.read_view(|view| {
            let whole = CropBox::new(drawn.or(view.requested())?, view.camera().level());
            match self.crops {
                true => whole.cropped(centre, view.camera().span()),
                false => Some(whole),
            }
        })
    }

    pub(super) fn pointed_cell(&self) -> Option<Pos> {
        let focus = self.focus();
        let cell = |at: Vec2| Pos::new(Pos::node_at(at.x), self.get_level(), Pos::node_at(at.y));
        let ray = match self.input_state.pointer? {
            Pointer::Cursor(spans) => {
                let span = self.read_view(|view: &ViewState| Some(view.camera().span()))?;
                return Some(cell(focus.xz() + spans * span));
            }
            Pointer::Pixel(pixel) => self.lens()?.ray(plain(pixel)),
            Pointer::Ray(ray) => ray,
        };
        match self.viewing().is_relief() {
            true => self.plinth()?.pick(self.layer(), ray),
            false => ray.at_height(focus.y).map(cell),
        }
    }

    /// What is drawn, unless the level has changed since.
    fn layer(&self) -> Option<&Observation> {
        let drawn = self.scene.as_ref()?.drawn();
        drawn.filter(|layer| layer.level() == self.get_level())
    }
}

pub fn plain(pixel: Vector2) -> Vec2 {
    Vec2::new(pixel.x, pixel.y)
}
