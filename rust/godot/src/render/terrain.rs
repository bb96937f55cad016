//! `TerrainRenderer`: the map, as first person sees it.

use std::collections::{HashMap, VecDeque};
use std::rc::Rc;
use std::sync::Arc;
use std::time::{Duration, Instant};

use crossbeam_channel::Receiver;
use glam::IVec3;
use godot::classes::notify::Node3DNotification;
use godot::classes::{ArrayMesh, MeshInstance3D};
use godot::prelude::*;
use overseer_mesh::{Mesh, NeighbourMask, Style};
use overseer_streaming::{CameraPose, Neighbourhood};
use overseer_world::BLOCK_SIZE;

use crate::editor;
use crate::frame::assets::{Assets, Materials};
use crate::frame::geometry::{self, Geometry};
use crate::luanti::session::{FrameContext, GoannaSession};
use crate::owned::Owned;

/// Blocks being meshed or waiting for upload. Few enough that a nearer one never waits long.
const MAX_IN_FLIGHT: usize = 32;
/// The same when uploads are slow. Meshing far ahead of them only takes memory, and misses
/// neighbours that are about to arrive.
const FEWEST_IN_FLIGHT: usize = 8;

/// Draws the map that a [GoannaSession] has received. Use one for each session.
#[derive(GodotClass)]
#[class(init, tool, base = Node3D)]
pub struct TerrainRenderer {
    /// The session whose map is drawn.
    #[export]
    session: Option<Gd<GoannaSession>>,
    /// Making it has Godot compile the shaders and their pipelines before there is a world.
    _rehearsal: Option<Gd<ArrayMesh>>,
    drawn: Option<Drawn>,
    base: Base<Node3D>,
}

struct Drawn {
    assets: Rc<Assets>,
    materials: Materials,
    blocks: HashMap<IVec3, Vec<Owned<MeshInstance3D>>>,
    /// The block that is part-way up, and its pieces so far. Its old ones show until it is done.
    uploading: Option<(IVec3, Meshed, Vec<Owned<MeshInstance3D>>)>,
    jobs: VecDeque<(IVec3, Receiver<Meshed>)>,
    /// Blocks finished since jobs were last considered.
    finished: usize,
}

struct Meshed {
    geometry: Geometry,
    reach: NeighbourMask,
}

#[godot_api]
impl INode3D for TerrainRenderer {
    fn on_notification(&mut self, what: Node3DNotification) {
        if editor::is_running() {
            return;
        }
        match what {
            Node3DNotification::READY => {
                self.base_mut().set_process(true);
                self._rehearsal = Some(geometry::speck(&Materials::untextured(false)));
            }
            Node3DNotification::PROCESS => {
                let (session, mut drawn) = (self.session.clone(), self.drawn.take());
                let mut base = self.base_mut();
                FrameContext::take(&session, |ctx| {
                    drawn.take_if(|old| FrameContext::outdates(ctx, &old.assets));
                    if let Some(ctx) = ctx {
                        drawn
                            .get_or_insert_with(|| Drawn::new(ctx))
                            .update(ctx, &mut base);
                    }
                });
                drop(base);
                self.drawn = drawn;
            }
            _ => {}
        }
    }

    fn get_configuration_warnings(&self) -> PackedStringArray {
        editor::needs([("Session", self.session.is_some())])
    }
}

#[godot_api]
impl TerrainRenderer {
    /// How many blocks have a mesh.
    #[func]
    fn get_block_count(&self) -> i64 {
        self.drawn
            .as_ref()
            .map_or(0, |drawn| drawn.blocks.len() as i64)
    }
}

impl Drawn {
    fn new(ctx: &FrameContext) -> Self {
        ctx.unmeshed.borrow_mut().restart(&ctx.world.map);
        Self {
            materials: ctx.assets.materials().under_sky(&ctx.assets),
            assets: Rc::clone(&ctx.assets),
            blocks: HashMap::new(),
            uploading: None,
            jobs: VecDeque::new(),
            finished: 0,
        }
    }

    fn update(&mut self, ctx: &FrameContext, parent: &mut Gd<Node3D>) {
        // One of each goes through whatever else has used the time.
        while self.free_one(ctx) && Instant::now() < ctx.deadline {}
        let has_uploaded = self.upload_one(ctx, parent);
        while self
            .next_cost()
            .is_some_and(|cost| Instant::now() + cost < ctx.deadline)
        {
            self.upload_one(ctx, parent);
        }
        if has_uploaded {
            geometry::send_uploads(&self.materials);
        }

        let body = &ctx.world.body;
        let eye = CameraPose {
            position: body.eye(),
            direction: body.look_direction(),
        };
        let elapsed = Duration::from_secs_f32(ctx.seconds);
        let wanted = (FEWEST_IN_FLIGHT + 2 * std::mem::take(&mut self.finished)).min(MAX_IN_FLIGHT);
        // In batches, because waking a worker costs as much as meshing a small block.
        let room = match self.jobs.len() {
            begun if begun <= wanted / 2 => wanted - begun,
            _ => 0,
        };
        let due = ctx.unmeshed.borrow_mut().take(elapsed, eye, room);
        due.into_iter().for_each(|block| self.start(ctx, block));
    }

    fn free_one(&mut self, ctx: &FrameContext) -> bool {
        let dropped = ctx.unmeshed.borrow_mut().take_dropped();
        dropped.map(|block| self.blocks.remove(&block)).is_some()
    }

    /// Takes up the next finished job if need be. `None` when there is nothing to upload.
    fn next_cost(&mut self) -> Option<Duration> {
        if self.uploading.is_none() {
            let meshed = self.jobs.front()?.1.try_recv().ok()?;
            self.uploading = Some((self.jobs.pop_front()?.0, meshed, Vec::new()));
        }
        Some(self.uploading.as_ref()?.1.geometry.next_cost())
    }

    /// False when no job had finished.
    fn upload_one(&mut self, ctx: &FrameContext, parent: &mut Gd<Node3D>) -> bool {
        let Some((block, mut meshed, mut pieces)) =
            self.next_cost().and_then(|_| self.uploading.take())
        else {
            return false;
        };
        pieces.extend(
            meshed
                .geometry
                .show_piece(parent, block * BLOCK_SIZE, &self.materials),
        );
        if !meshed.geometry.is_empty() {
            self.uploading = Some((block, meshed, pieces));
            return true;
        }
        self.finished += 1;
        let is_loaded = ctx
            .unmeshed
            .borrow_mut()
            .finish(&ctx.world.map, block, meshed.reach);
        self.blocks.remove(&block);
        if is_loaded && !pieces.is_empty() {
            self.blocks.insert(block, pieces);
        }
        true
    }

    fn start(&mut self, ctx: &FrameContext, block: IVec3) {
        let (map, tables) = (&ctx.world.map, Arc::clone(&self.assets.tables));
        let nodes = map.block(block).map_or(&[][..], |block| block.palette());
        if !nodes.iter().any(|node| tables.draws(node.content)) {
            ctx.unmeshed
                .borrow_mut()
                .finish(map, block, NeighbourMask::default());
            self.finished += 1;
            return drop(self.blocks.remove(&block));
        }
        let (around, problems) = (Neighbourhood::of(map, block), ctx.problems.clone());
        let job = move || {
            let mesh = tables.mesh(&around.volume(), Style::World);
            if mesh.is_cut_short {
                problems.add(format!(
                    "a map block is cut short at {} faces",
                    Mesh::MAX_QUADS
                ));
            }
            Meshed {
                reach: mesh.reach,
                geometry: Geometry::of(mesh),
            }
        };
        self.jobs.push_back((block, ctx.workers.mesh(job)));
    }
}
