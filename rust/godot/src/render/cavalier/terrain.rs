//! The map's meshes. They are made in batches, and each batch shows whole, in one frame.

use std::rc::Rc;
use std::sync::Arc;
use std::time::Instant;

use godot::classes::Shader;
use godot::prelude::*;
use overseer_cavalier::{Bounds, MeshJob, MeshResult, MeshTracker, ViewFrame};
use overseer_world::BLOCK_SIZE;

use crate::frame::assets::Assets;
use crate::frame::context::FrameContext;
use crate::frame::geometry::Geometry;
use crate::frame::materials::Materials;
use crate::frame::mesh_streamer::{BlockNodes, MeshBatch, MeshStreamer, UploadBudget};
use crate::frame::resources;

pub struct CavalierTerrain {
    pub assets: Rc<Assets>,
    materials: Materials,
    tracker: MeshTracker<BlockNodes>,
    streamer: MeshStreamer<Vec<MeshResult<()>>>,
    /// The player's height, and whether there is fog, as the materials have them.
    uniforms: Option<(f32, bool)>,
}

/// The terrain's materials with this view's shaders: `solid` is the one for solid faces.
pub fn materials(assets: &Assets, solid: &str) -> Materials {
    let shader = |name| -> Option<Gd<Shader>> { resources::material(name).get_shader() };
    let mut materials = assets.materials();
    materials.solid.set_shader(shader(solid).as_ref());
    (materials.blended).set_shader(shader("cavalier_blend").as_ref());
    materials
}

impl CavalierTerrain {
    pub fn new(ctx: &FrameContext, top: i32) -> Self {
        Self {
            assets: Rc::clone(&ctx.assets),
            materials: materials(&ctx.assets, "cavalier_solid"),
            tracker: MeshTracker::new(top),
            streamer: MeshStreamer::default(),
            uniforms: None,
        }
    }

    pub fn is_busy(&self) -> bool {
        self.streamer.pending() > 0
    }

    /// Returns the lowest height that is hidden in this frame.
    pub fn update(
        &mut self,
        ctx: &FrameContext,
        frame: &ViewFrame,
        bounds: Bounds,
        has_fog: bool,
        parent: &mut Gd<Node3D>,
    ) -> i32 {
        let (map, region) = (&ctx.world.map, frame.region(bounds));
        self.tracker.watch(map, &region);
        self.upload(ctx, parent);
        if !self.is_busy() {
            let jobs = self
                .tracker
                .next_jobs(map, &region, bounds.top, frame.centre);
            self.start(jobs, ctx);
        }
        self.tracker.show(&region, BlockNodes::set_visible);
        while self.tracker.take_dropped().is_some() && Instant::now() < ctx.deadline {}

        let uniforms = Some((frame.centre.y, has_fog));
        if std::mem::replace(&mut self.uniforms, uniforms) != uniforms {
            self.materials.set("player_height", &frame.centre.y);
            self.materials.set("has_fog", &has_fog);
        }
        self.tracker.top()
    }

    fn start(&mut self, jobs: Vec<MeshJob>, ctx: &FrameContext) {
        if jobs.is_empty() {
            return;
        }
        let tables = Arc::clone(&self.assets.tables);
        self.streamer.start(&ctx.workers, move || {
            let (mut result, mut blocks) = (Vec::new(), Vec::new());
            for job in jobs {
                let meshed = job.run(&tables);
                let origin = meshed.piece.block * BLOCK_SIZE;
                result.push(meshed.map(|mesh| blocks.push((origin, Geometry::of(mesh)))));
            }
            MeshBatch { result, blocks }
        });
    }

    fn upload(&mut self, ctx: &FrameContext, parent: &mut Gd<Node3D>) {
        let mut budget = UploadBudget::until(ctx.deadline);
        if let Some((results, nodes)) = self.streamer.poll(parent, &self.materials, &mut budget) {
            // Only the results that have a new mesh have nodes.
            let mut nodes = nodes.into_iter();
            let with_nodes =
                |result: MeshResult<()>| result.map(|()| nodes.next().unwrap_or_default());
            self.tracker.commit(results.into_iter().map(with_nodes));
        }
        budget.finish(&self.materials);
    }
}
