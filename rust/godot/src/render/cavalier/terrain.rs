//! The map's meshes. They are made in batches, and each batch shows whole, in one frame.

use std::rc::Rc;
use std::sync::Arc;
use std::time::Instant;

use crossbeam_channel::Receiver;
use godot::classes::{MeshInstance3D, Shader};
use godot::prelude::*;
use overseer_cavalier::{Bounds, MeshJob, MeshResult, MeshTracker, ViewFrame};
use overseer_world::BLOCK_SIZE;

use crate::frame::assets::{self, Assets, Materials};
use crate::frame::geometry::{self, Geometry};
use crate::luanti::session::FrameContext;
use crate::owned::Owned;

type Nodes = Vec<Owned<MeshInstance3D>>;

pub struct CavalierTerrain {
    pub assets: Rc<Assets>,
    materials: Materials,
    tracker: MeshTracker<Nodes>,
    meshing: Option<Receiver<Vec<MeshResult<Geometry>>>>,
    /// Uploaded from the end.
    meshed: Vec<MeshResult<Geometry>>,
    /// What has gone up of the last of those.
    begun: Nodes,
    uploaded: Vec<MeshResult<Nodes>>,
    /// The player's height, and whether there is fog, as the materials have them.
    uniforms: Option<(f32, bool)>,
}

/// The terrain's materials with this view's shaders: `solid` is the one for solid faces.
pub fn materials(assets: &Assets, solid: &str) -> Materials {
    let shader = |name| -> Option<Gd<Shader>> { assets::material(name).get_shader() };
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
            meshing: None,
            meshed: Vec::new(),
            begun: Vec::new(),
            uploaded: Vec::new(),
            uniforms: None,
        }
    }

    pub fn is_busy(&self) -> bool {
        self.meshing.is_some() || !self.meshed.is_empty()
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
            let orders = self.tracker.orders(map, &region, bounds.top, frame.centre);
            self.start(orders, ctx);
        }
        self.tracker.show(&region, |nodes, is_shown| {
            let nodes = nodes.iter().filter_map(Owned::get);
            nodes.for_each(|mut node| node.set_visible(is_shown));
        });
        while self.tracker.take_dropped().is_some() && Instant::now() < ctx.deadline {}

        let uniforms = Some((frame.centre.y, has_fog));
        if std::mem::replace(&mut self.uniforms, uniforms) != uniforms {
            self.materials.set("player_height", &frame.centre.y);
            self.materials.set("has_fog", &has_fog);
        }
        self.tracker.top()
    }

    fn start(&mut self, orders: Vec<MeshJob>, ctx: &FrameContext) {
        let tables = Arc::clone(&self.assets.tables);
        let make = move |order: MeshJob| order.make(&tables).map(Geometry::of);
        self.meshing = (!orders.is_empty())
            .then(|| (ctx.workers).mesh(|| orders.into_iter().map(make).collect()));
    }

    fn upload(&mut self, ctx: &FrameContext, parent: &mut Gd<Node3D>) {
        if let Some(meshed) = self.meshing.as_ref().and_then(|job| job.try_recv().ok()) {
            (self.meshing, self.meshed) = (None, meshed);
        }
        let mut has_uploaded = false;
        while let Some(made) = self.meshed.last_mut() {
            let origin = made.piece.block * BLOCK_SIZE;
            let Some(geometry) = made.mesh.as_mut().filter(|left| !left.is_empty()) else {
                let nodes = std::mem::take(&mut self.begun);
                let done = self.meshed.pop().map(|made| made.map(|_| nodes));
                self.uploaded.extend(done);
                continue;
            };
            // One goes through whatever else has used the time.
            if has_uploaded && Instant::now() + geometry.next_cost() > ctx.deadline {
                break;
            }
            has_uploaded = true;
            let node = geometry.show_piece(parent, origin, &self.materials);
            (node.iter().filter_map(Owned::get)).for_each(|mut node| node.hide());
            self.begun.extend(node);
        }
        if has_uploaded {
            geometry::send_uploads(&self.materials);
        }
        if self.meshed.is_empty() && !self.uploaded.is_empty() {
            self.tracker.commit(self.uploaded.drain(..));
        }
    }
}
