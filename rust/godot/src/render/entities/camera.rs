//! The camera that sprites and nametags face.

use glam::Vec3;
use godot::classes::camera_3d::ProjectionType;
use godot::prelude::*;

use crate::axes;
use crate::frame::cavalier_viewport;

/// The camera of the viewport that the actors are in.
pub struct ViewCamera {
    /// In the actors' space.
    pub transform: Transform3D,
    /// From the actors' space to the camera's.
    pub view: Transform3D,
    /// From the camera's space to the world's.
    pub global: Transform3D,
    pub is_orthogonal: bool,
    /// The viewport's size.
    pub pixels: Vector2,
    /// The nodes that a pixel spans: one node away, or anywhere if orthogonal.
    pub pixel_size: f32,
    /// How many times wider than shown the viewport is.
    pub stretch: f32,
}

impl ViewCamera {
    pub fn of(parent: &Gd<Node3D>) -> Option<Self> {
        let viewport = parent.get_viewport()?;
        let camera = viewport.get_camera_3d()?;
        let pixels = viewport.get_visible_rect().size;
        let global = camera.get_camera_transform();
        let transform = parent.get_global_transform().affine_inverse() * global;
        (pixels.x > 0.0 && pixels.y > 0.0).then(|| Self {
            transform,
            view: transform.affine_inverse(),
            global,
            is_orthogonal: camera.get_projection() == ProjectionType::ORTHOGONAL,
            pixels,
            stretch: cavalier_viewport::of(&viewport),
            pixel_size: 2.0 / (camera.get_camera_projection().cols[1].y * pixels.y),
        })
    }

    /// The nodes that a pixel spans, this far in front of the camera.
    pub fn pixel_at(&self, depth: f32) -> f32 {
        self.pixel_size * if self.is_orthogonal { 1.0 } else { depth }
    }

    /// For a sprite that faces the camera, and is shown with its own proportions.
    pub fn facing(&self) -> Basis {
        self.transform.basis * Basis::from_scale(Vector3::new(1.0, 1.0 / self.stretch, 1.0))
    }

    /// The way from the camera to a point, in Luanti's axes.
    pub fn sight(&self, point: Vector3) -> Vec3 {
        axes::from_godot(match self.is_orthogonal {
            true => -self.transform.basis.col_c(),
            false => point - self.transform.origin,
        })
    }
}
