//! The clouds: one mesh, made anew when the camera comes over another cell.

use crossbeam_channel::Receiver;
use glam::{IVec2, Vec3, Vec3Swizzles};
use godot::prelude::*;
use overseer_effects::sky::{
    CLOUD_CELL, CLOUD_RADIUS, CloudFace, SkyCamera, SkyFrame, cloud_cell, cloud_faces,
};

use super::mesh::SkyMesh;
use crate::axes;
use crate::frame::assets::Assets;
use crate::frame::context::FrameContext;

/// A flat cloud still needs a transform that can be inverted.
const MIN_THICKNESS: f32 = 0.01;

/// The middle cell and the density.
type Pattern = (IVec2, f32);

pub struct Clouds {
    part: SkyMesh,
    made: Option<Pattern>,
    job: Option<(Pattern, Receiver<Vec<CloudFace>>)>,
}

impl Clouds {
    pub fn new(parent: &mut Gd<Node>, assets: &Assets) -> Self {
        let mut part = SkyMesh::new(parent, assets, "cloud", 4);
        part.set("fade_distance", CLOUD_CELL * CLOUD_RADIUS as f32 * 1.1);
        Self {
            part,
            made: None,
            job: None,
        }
    }

    pub fn update(&mut self, ctx: &FrameContext, sky_frame: &SkyFrame, observer: &SkyCamera) {
        let Some((drift, colour)) = sky_frame.clouds else {
            return self.part.place(None);
        };
        let clouds = &ctx.world.sky.clouds;
        if let Some((key, job)) = &self.job
            && let Ok(faces) = job.try_recv()
        {
            (self.part).set_quads(faces.into_iter().map(|face| (face.corners, face.shade)));
            (self.made, self.job) = (Some(*key), None);
        }
        let key = (cloud_cell(observer.eye.xz() - drift), clouds.density);
        if self.job.is_none() && self.made != Some(key) {
            self.job = Some((key, ctx.workers.run(move || cloud_faces(key.0, key.1))));
        }

        self.part.place(self.made.map(|(middle, _)| {
            let over = drift + middle.as_vec2() * CLOUD_CELL;
            let size = Vector3::new(CLOUD_CELL, clouds.thickness.max(MIN_THICKNESS), CLOUD_CELL);
            let origin = axes::point(Vec3::new(over.x, clouds.height, over.y));
            Transform3D::new(Basis::from_scale(size), origin)
        }));
        let [red, green, blue, _] = clouds.shadow.map(|byte| f32::from(byte) / 255.0);
        self.part.set("shadow", Vector3::new(red, green, blue));
        self.part.set_colour("cloud_colour", colour);
    }
}
