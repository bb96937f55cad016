//! The cavalier projection: an orthographic camera pitched 45° down, drawn √2 times too wide and
//! squeezed to fit. A node then spans the same pixels along every axis.

use std::f32::consts::{FRAC_PI_4, SQRT_2};

use godot::classes::camera_3d::{KeepAspect, ProjectionType};
use godot::classes::canvas_item::TextureFilter;
use godot::classes::control::{LayoutPreset, MouseFilter};
use godot::classes::sub_viewport::UpdateMode;
use godot::classes::texture_rect::ExpandMode;
use godot::classes::{Camera3D, SubViewport, TextureRect, Viewport};
use godot::prelude::*;

/// How many times wider than shown the cavalier projection is drawn.
pub const CAVALIER: f32 = SQRT_2;

/// A viewport with a world of its own, and the control that shows it.
pub struct StretchedViewport {
    /// Fills its parent. It is the parent of `viewport`.
    pub picture: Gd<TextureRect>,
    pub viewport: Gd<SubViewport>,
}

impl StretchedViewport {
    pub fn new() -> Self {
        let mut viewport = SubViewport::new_alloc();
        viewport.set_use_own_world_3d(true);
        viewport.set_disable_input(true);
        let mut picture = TextureRect::new_alloc();
        picture.set_expand_mode(ExpandMode::IGNORE_SIZE);
        // The nearest pixel is less than half a shown one away, so edges stay sharp and in place.
        picture.set_texture_filter(TextureFilter::NEAREST);
        picture.set_mouse_filter(MouseFilter::IGNORE);
        picture.set_anchors_preset(LayoutPreset::FULL_RECT);
        picture.add_child(&viewport);
        picture.set_texture(viewport.get_texture().as_ref());
        Self { picture, viewport }
    }

    /// Needed in every frame: sizes the viewport, which is drawn only while the picture shows.
    /// `stretch` is [`CAVALIER`], or 1 for any other projection.
    pub fn fit(&mut self, stretch: f32) {
        let size = self.picture.get_size() * Vector2::new(stretch, 1.0);
        let size = size.round().to_vector2i().coord_max(Vector2i::splat(2));
        if self.viewport.get_size() != size {
            self.viewport.set_size(size);
        }
        self.viewport.set_meta("stretch", &stretch.to_variant());
        self.viewport
            .set_update_mode(match self.picture.is_visible_in_tree() {
                true => UpdateMode::ALWAYS,
                false => UpdateMode::DISABLED,
            });
    }
}

/// How many times wider than shown a viewport is drawn.
pub fn of(viewport: &Gd<Viewport>) -> f32 {
    let stretch = viewport
        .get_meta_ex("stretch")
        .default(&1.0.to_variant())
        .done();
    stretch.try_to().unwrap_or(1.0)
}

/// Looks north and down at `centre`, from `distance` away. The picture's height then spans
/// `nodes_high` nodes, whether they lie northwards or stand upwards.
pub fn aim_cavalier(camera: &mut Gd<Camera3D>, centre: Vector3, nodes_high: f32, distance: f32) {
    let pitch = Basis::from_axis_angle(Vector3::RIGHT, -FRAC_PI_4);
    camera.set_projection(ProjectionType::ORTHOGONAL);
    camera.set_keep_aspect_mode(KeepAspect::HEIGHT);
    camera.set_size(nodes_high / CAVALIER);
    camera.set_transform(Transform3D::new(pitch, centre + pitch.col_c() * distance));
}
