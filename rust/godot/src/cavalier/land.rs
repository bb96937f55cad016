//! The map's meshes. They are made in batches, and each batch shows whole, in one frame.

use std::rc::Rc;
use std::sync::Arc;
use std::time::Instant;

use crossbeam_channel::Receiver;
use godot::classes::{MeshInstance3D, Shader};
use godot::prelude::*;
use overseer_cavalier::{Bounds, Frame, Ledger, Made, Order};
use overseer_world::BLOCK_SIZE;

use crate::assets::{self, Assets, Materials};
use crate::geometry::{self, Geometry};
use crate::owned::Owned;
use crate::session::Turn;

type Nodes = Vec<Owned<MeshInstance3D>>;

pub struct Land {
    pub assets: Rc<Assets>,
    materials: Materials,
    ledger: Ledger<Nodes>,
    meshing: Option<Receiver<Vec<Made<Geometry>>>>,
    /// Uploaded from the end.
    meshed: Vec<Made<Geometry>>,
    /// What has gone up of the last of those.
    begun: Nodes,
    uploaded: Vec<Made<Nodes>>,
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

impl Land {
    pub fn new(turn: &Turn, top: i32) -> Self {
        Self {
            assets: Rc::clone(&turn.assets),
            materials: materials(&turn.assets, "cavalier_solid"),
            ledger: Ledger::new(top),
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
        turn: &Turn,
        frame: &Frame,
        bounds: Bounds,
        has_fog: bool,
        parent: &mut Gd<Node3D>,
    ) -> i32 {
        let (map, region) = (&turn.world.map, frame.region(bounds));
        self.ledger.watch(map, &region);
        self.upload(turn, parent);
        if !self.is_busy() {
            let orders = self.ledger.orders(map, &region, bounds.top, frame.centre);
            self.start(orders, turn);
        }
        self.ledger.show(&region, |nodes, is_shown| {
            let nodes = nodes.iter().filter_map(Owned::get);
            nodes.for_each(|mut node| node.set_visible(is_shown));
        });
        while self.ledger.take_dropped().is_some() && Instant::now() < turn.deadline {}

        let uniforms = Some((frame.centre.y, has_fog));
        if std::mem::replace(&mut self.uniforms, uniforms) != uniforms {
            self.materials.set("player_height", &frame.centre.y);
            self.materials.set("has_fog", &has_fog);
        }
        self.ledger.top()
    }

    fn start(&mut self, orders: Vec<Order>, turn: &Turn) {
        let tables = Arc::clone(&self.assets.tables);
        let make = move |order: Order| order.make(&tables).map(Geometry::of);
        self.meshing = (!orders.is_empty())
            .then(|| (turn.workers).mesh(|| orders.into_iter().map(make).collect()));
    }

    fn upload(&mut self, turn: &Turn, parent: &mut Gd<Node3D>) {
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
            if has_uploaded && Instant::now() + geometry.next_cost() > turn.deadline {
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
            self.ledger.commit(self.uploaded.drain(..));
        }
    }
}
