//! Which camera a view is seen through: as a projection to pick with, and as a node to draw with.

use std::f32::consts::FRAC_PI_2;

use glam::Vec2;
use godot::classes::Camera3D;
use godot::classes::camera_3d::{KeepAspect, ProjectionType};
use godot::prelude::*;
use overseer_channel::Camera;
use overseer_view::{CameraKind, CameraProjection, focus_of};

use crate::axes;
use crate::frame::cavalier_viewport;

/// How far over the level a parallel camera sees. Taller actors are cut off.
const ABOVE: f32 = 8.0;
/// Reaches past the lowest slice.
const BELOW: f32 = 12.0;
/// Reaches past the farthest corner of a layer.
const ACROSS: f32 = 200.0;
const NEAR: f32 = 0.05;
/// When another viewport draws the map, nametags are laid out for a square picture of this many
/// degrees and pixels: wider than a headset sees, and with letters that it can show.
const HEADSET_FIELD: f32 = 120.0;
pub const HEADSET_PIXELS: i32 = 1800;

pub struct ActiveCamera {
    pub is_cavalier: bool,
    /// It takes the place of the view's own.
    pub camera: Option<Gd<Camera3D>>,
    pub draws_map: bool,
}

impl ActiveCamera {
    /// Whether the map may be seen from anywhere but straight above.
    pub fn is_relief(&self) -> bool {
        self.is_cavalier || self.camera.is_some() || !self.draws_map
    }

    pub fn stretch(&self) -> f32 {
        match self.is_cavalier && self.camera.is_none() && self.draws_map {
            true => cavalier_viewport::CAVALIER,
            false => 1.0,
        }
    }

    pub fn kind(&self, pixels: Vec2) -> CameraKind {
        match &self.camera {
            Some(camera) => CameraKind::External(Self::projection_of(camera, pixels)),
            None if self.is_cavalier => CameraKind::Cavalier,
            None => CameraKind::Top,
        }
    }

    fn projection_of(camera: &Gd<Camera3D>, pixels: Vec2) -> CameraProjection {
        let Transform3D { basis, origin } = camera.get_camera_transform();
        let eye = axes::from_godot(origin);
        let ways = [basis.col_a(), basis.col_b(), -basis.col_c()].map(axes::from_godot);
        let kept = match camera.get_keep_aspect_mode() {
            KeepAspect::WIDTH => pixels.x,
            _ => pixels.y,
        };
        if camera.get_projection() == ProjectionType::ORTHOGONAL {
            return CameraProjection::parallel(eye, ways, kept / camera.get_size(), pixels);
        }
        let spread = 2.0 * (camera.get_fov().to_radians() / 2.0).tan();
        CameraProjection::perspective(eye, ways, kept / spread, pixels)
    }

    /// Makes `node` see what picking does.
    pub fn aim(&self, node: &mut Gd<Camera3D>, own: &Camera) {
        let focus = axes::point(focus_of(own));
        match &self.camera {
            None if self.is_cavalier => {
                cavalier_viewport::aim_cavalier(node, focus, own.height(), 0.0)
            }
            None => {
                let down = Basis::from_axis_angle(Vector3::RIGHT, -FRAC_PI_2);
                node.set_transform(Transform3D::new(down, focus));
                node.set_keep_aspect_mode(KeepAspect::HEIGHT);
                node.set_projection(ProjectionType::ORTHOGONAL);
                node.set_size(own.height());
            }
            Some(camera) => {
                node.set_transform(camera.get_camera_transform());
                node.set_keep_aspect_mode(camera.get_keep_aspect_mode());
                if camera.get_projection() != ProjectionType::ORTHOGONAL {
                    return self.copy_perspective(camera, node);
                }
                node.set_projection(ProjectionType::ORTHOGONAL);
                node.set_size(camera.get_size());
            }
        }
        fit_depth(node, focus);
    }

    fn copy_perspective(&self, camera: &Gd<Camera3D>, node: &mut Gd<Camera3D>) {
        let field = if self.draws_map {
            camera.get_fov()
        } else {
            HEADSET_FIELD
        };
        node.set_perspective(field, camera.get_near(), camera.get_far());
        if !self.draws_map {
            // Nametags stay level when a head tilts.
            let rotation = node.get_rotation();
            node.set_rotation(Vector3 { z: 0.0, ..rotation });
        }
    }
}

/// A parallel camera's shadows are spread over all of its depth, so it gets no more than it needs.
fn fit_depth(node: &mut Gd<Camera3D>, focus: Vector3) {
    let Transform3D { basis, origin } = node.get_transform();
    let (back, tilt) = (basis.col_c(), node.get_size() / 2.0 * basis.col_b().y.abs());
    let [before, behind] = if back.y > 0.0 {
        [ABOVE, BELOW]
    } else {
        [BELOW, ABOVE]
    }
    .map(|height| ((height + tilt) / back.y.abs()).min(ACROSS));
    // The middle of the picture meets the level here, which is not at the focus if a rig lags.
    let to_focus = back.dot(origin - focus);
    let to_level = (origin.y - focus.y) / back.y;
    let ahead = if (to_level - to_focus).abs() < ACROSS {
        to_level
    } else {
        to_focus
    };
    node.set_position(origin + back * (before - ahead));
    node.set_near(NEAR);
    node.set_far(before + behind);
}
