//! `LuantiTerrainRenderer`: the map, as first person sees it.

use std::collections::HashMap;
use std::rc::Rc;
use std::sync::Arc;
use std::time::{Duration, Instant};

use glam::IVec3;
use godot::classes::ArrayMesh;
use godot::classes::notify::Node3DNotification;
use godot::prelude::*;
use overseer_mesh::{Mesh, NeighbourMask, Style};
use overseer_streaming::{CameraPose, Neighbourhood};
use overseer_world::BLOCK_SIZE;

use crate::editor;
use crate::frame::assets::Assets;
use crate::frame::context::FrameContext;
use crate::frame::geometry::{self, Geometry};
use crate::frame::materials::Materials;
use crate::frame::mesh_streamer::{BlockNodes, MeshBatch, MeshStreamer, UploadBudget};
use crate::luanti::session::{GoannaSession, with_frame};
use crate::node_ref::NodeRef;

/// Blocks being meshed or waiting for upload. Few enough that a nearer one never waits long.
const MAX_IN_FLIGHT: usize = 32;
/// The same when uploads are slow. Meshing far ahead of them only takes memory, and misses
/// neighbours that are about to arrive.
const FEWEST_IN_FLIGHT: usize = 8;

/// Draws the map that a [GoannaSession] has received. Use one for each session.
///
/// ```gdscript
/// var terrain := LuantiTerrainRenderer.new()
/// terrain.session = $Session
/// add_child(terrain)
/// ```
#[derive(GodotClass)]
#[class(init, tool, base = Node3D)]
pub struct LuantiTerrainRenderer {
    /// The session whose map is drawn.
    #[export]
    session: NodeRef<GoannaSession>,
    /// Making it has Godot compile the shaders and their pipelines before there is a world.
    _warm_up: Option<Gd<ArrayMesh>>,
    drawn: Option<TerrainState>,
    base: Base<Node3D>,
}

struct TerrainState {
    assets: Rc<Assets>,
    materials: Materials,
    blocks: HashMap<IVec3, BlockNodes>,
    /// Each job gives its block, and the neighbours that could change its mesh.
    streamer: MeshStreamer<(IVec3, NeighbourMask)>,
    /// How many blocks have been finished since jobs were last considered.
    finished: usize,
}

#[godot_api]
impl INode3D for LuantiTerrainRenderer {
    fn on_notification(&mut self, what: Node3DNotification) {
        if editor::is_running() {
            return;
        }
        match what {
            Node3DNotification::READY => {
                self.base_mut().set_process(true);
                self._warm_up = Some(geometry::speck(&Materials::untextured(false)));
            }
            Node3DNotification::PROCESS => {
                let (session, mut drawn) = (self.session.clone(), self.drawn.take());
                let mut base = self.base_mut();
                with_frame(&session, |ctx| {
                    drawn.take_if(|old| FrameContext::outdates(ctx, &old.assets));
                    if let Some(ctx) = ctx {
                        drawn
                            .get_or_insert_with(|| TerrainState::new(ctx))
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
        editor::needs([("Session", self.session.is_set())])
    }
}

#[godot_api]
impl LuantiTerrainRenderer {
    /// How many blocks have a mesh.
    #[func]
    fn get_block_count(&self) -> i64 {
        self.drawn
            .as_ref()
            .map_or(0, |drawn| drawn.blocks.len() as i64)
    }
}

impl TerrainState {
    fn new(ctx: &FrameContext) -> Self {
        ctx.unmeshed.borrow_mut().restart(&ctx.world.map);
        Self {
            materials: ctx.assets.materials_under_sky(),
            assets: Rc::clone(&ctx.assets),
            blocks: HashMap::new(),
            streamer: MeshStreamer::default(),
            finished: 0,
        }
    }

    fn update(&mut self, ctx: &FrameContext, parent: &mut Gd<Node3D>) {
        // One is freed whatever else has used the time.
        while self.free_one(ctx) && Instant::now() < ctx.deadline {}
        let mut budget = UploadBudget::until(ctx.deadline);
        while let Some(((block, reach), mut nodes)) =
            self.streamer.poll(parent, &self.materials, &mut budget)
        {
            self.finish(ctx, block, reach, nodes.pop().unwrap_or_default());
        }
        budget.finish(&self.materials);

        let body = &ctx.world.body;
        let eye = CameraPose {
            position: body.eye(),
            direction: body.look_direction(),
        };
        let elapsed = Duration::from_secs_f32(ctx.seconds);
        let wanted = (FEWEST_IN_FLIGHT + 2 * std::mem::take(&mut self.finished)).min(MAX_IN_FLIGHT);
        // In batches, because waking a worker costs as much as meshing a small block.
        let room = match self.streamer.pending() {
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

    /// Swaps a block's old nodes for its new ones.
    fn finish(
        &mut self,
        ctx: &FrameContext,
        block: IVec3,
        reach: NeighbourMask,
        nodes: BlockNodes,
    ) {
        self.finished += 1;
        let is_loaded = (ctx.unmeshed.borrow_mut()).finish(&ctx.world.map, block, reach);
        self.blocks.remove(&block);
        if is_loaded && !nodes.is_empty() {
            nodes.set_visible(true);
            self.blocks.insert(block, nodes);
        }
    }

    fn start(&mut self, ctx: &FrameContext, block: IVec3) {
        let (map, tables) = (&ctx.world.map, Arc::clone(&self.assets.tables));
        let nodes = map.block(block).map_or(&[][..], |block| block.palette());
        if !nodes.iter().any(|node| tables.draws(node.content)) {
            return self.finish(ctx, block, NeighbourMask::default(), BlockNodes::default());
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
            MeshBatch {
                result: (block, mesh.reach),
                blocks: vec![(block * BLOCK_SIZE, Geometry::of(mesh))],
            }
        };
        self.streamer.start(&ctx.workers, job);
    }
}
