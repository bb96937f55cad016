//! The camera that entities are drawn for, whichever view has the screen.

use godot::classes::camera_3d::ProjectionType;
use godot::classes::{Camera3D, XrServer};
use godot::prelude::*;

use crate::frame::cavalier_viewport;

/// A larger head would hide the map, in nodes to a metre. At a table, others may be as large as we are.
const LARGEST: f32 = 6.0;
/// How far inside a parallel camera's depth things are kept, in nodes.
const MARGIN: f32 = 2.0;
/// Things fade between these many levels from the one on show, to this share.
const FADING: (f32, f32, f32) = (2.0, 8.0, 0.3);

pub struct ViewCamera {
    pub eye: Transform3D,
    /// How many times wider than shown its picture is drawn.
    pub stretch: f32,
    pub largest: f32,
    /// A planning view's.
    level: Option<f32>,
    /// The nearest and farthest that a parallel camera sees.
    depth: Option<(f32, f32)>,
    /// The nodes that a pixel spans: everywhere if the camera is parallel, or else a node away.
    pixel: f32,
}

impl ViewCamera {
    pub fn of(camera: &Gd<Camera3D>, level: Option<i32>) -> Option<Self> {
        let viewport = camera.get_viewport()?;
        let is_parallel = camera.get_projection() == ProjectionType::ORTHOGONAL;
        let height = match is_parallel {
            true => camera.get_size(),
            false => 2.0 * (camera.get_fov().to_radians() / 2.0).tan(),
        };
        Some(Self {
            eye: camera.get_global_transform(),
            stretch: cavalier_viewport::of(&viewport),
            largest: LARGEST.max(XrServer::singleton().get_world_scale() as f32),
            level: level.map(|level| level as f32),
            depth: is_parallel.then(|| (camera.get_near() + MARGIN, camera.get_far() - MARGIN)),
            pixel: height / viewport.get_visible_rect().size.y.max(1.0),
        })
    }

    /// Slides a point along a parallel camera's axis until it is not clipped. It keeps its pixel.
    pub fn fit(&self, point: Vector3) -> Vector3 {
        let forward = -self.eye.basis.col_c();
        let depth = forward.dot(point - self.eye.origin);
        self.depth.map_or(point, |(near, far)| {
            point + forward * (depth.min(far).max(near) - depth)
        })
    }

    /// The nodes that a pixel spans at a point.
    pub fn pixel_at(&self, point: Vector3) -> f32 {
        self.pixel
            * self
                .depth
                .map_or(point.distance_to(self.eye.origin), |_| 1.0)
    }

    /// How strongly something at this height shows, in tenths so that it seldom changes.
    pub fn fade_at(&self, height: f32) -> f32 {
        let (near, far, least) = FADING;
        let gap = self.level.map_or(0.0, |level| (height - level).abs());
        let share = ((gap - near) / (far - near)).clamp(0.0, 1.0);
        ((1.0 - share * (1.0 - least)) * 10.0).round() / 10.0
    }
}
