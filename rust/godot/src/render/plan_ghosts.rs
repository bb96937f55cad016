//! `OverseerGhostRenderer`: the fortress's plans, as ordinary play shows them.

use std::collections::HashMap;
use std::ops::Range;
use std::rc::Rc;
use std::sync::Arc;

use glam::IVec3;
use godot::classes::ShaderMaterial;
use godot::classes::geometry_instance_3d::ShadowCastingSetting;
use godot::classes::notify::Node3DNotification;
use godot::prelude::*;
use overseer_channel::{NearbyFeed, NearbyMarks};
use overseer_ghosts::GhostMap;
use overseer_world::{BLOCK_SIZE, node_at};

use super::cavalier::CavalierView;
use crate::editor;
use crate::frame::assets::Assets;
use crate::frame::context::FrameContext;
use crate::frame::geometry::Geometry;
use crate::frame::materials::Materials;
use crate::frame::mesh_streamer::{BlockNodes, MeshBatch, MeshStreamer, UploadBudget};
use crate::frame::resources;
use crate::luanti::session::{GoannaSession, with_frame};
use crate::node_ref::NodeRef;

const SHADER: &str = "plan_ghost";
/// After water, the selection and the player's silhouette, which a ghost's depth would hide.
const PRIORITY: i32 = 10;
/// One job meshes this many, so that the map's own blocks never wait long for a worker.
const BLOCKS_PER_JOB: usize = 16;
/// Past the edge of any map.
const MAX_COORDINATE: i32 = 40_000;

/// Draws the plans near the player's body: a translucent picture of what is to be built, and a marking on
/// what is to be dug. The server sends them only to the fortress's members, and only while this is visible.
///
/// ```gdscript
/// var ghosts := OverseerGhostRenderer.new()
/// ghosts.session = $Session
/// add_child(ghosts)
/// ```
#[derive(GodotClass)]
#[class(init, tool, base = Node3D)]
pub struct OverseerGhostRenderer {
    /// The session whose player's plans are drawn.
    #[export]
    session: NodeRef<GoannaSession>,
    /// While this view shows, the ghosts are drawn in it.
    #[export]
    cavalier: NodeRef<CavalierView>,
    _shaders: Vec<Gd<ShaderMaterial>>,
    drawn: Option<DrawnGhosts>,
    base: Base<Node3D>,
}

struct DrawnGhosts {
    assets: Rc<Assets>,
    parent: InstanceId,
    feed: NearbyFeed,
    /// The first pass writes only depth, so that the second blends only the nearest ghost.
    passes: [Materials; 2],
    /// The heights that the cavalier view draws, as the materials have them.
    heights: Option<Range<i32>>,
    /// `None` while a worker has it.
    marks: Option<NearbyMarks>,
    map: Arc<GhostMap>,
    streamer: MeshStreamer<(NearbyMarks, GhostMap, Vec<IVec3>)>,
    blocks: HashMap<IVec3, BlockNodes>,
}

#[godot_api]
impl INode3D for OverseerGhostRenderer {
    fn on_notification(&mut self, what: Node3DNotification) {
        if editor::is_running() {
            return;
        }
        match what {
            Node3DNotification::READY => {
                self.base_mut().set_process(true);
                self._shaders = resources::preload(&[SHADER]);
            }
            Node3DNotification::PROCESS => self.draw(),
            _ => {}
        }
    }

    fn get_configuration_warnings(&self) -> PackedStringArray {
        editor::needs([("Session", self.session.is_set())])
    }
}

#[godot_api]
impl OverseerGhostRenderer {
    /// Whether the server would send this player plans: it has the modpack, and they belong to a fortress.
    #[func]
    fn is_offered(&self) -> bool {
        self.session.get().is_some_and(|session| {
            let session = session.bind();
            (session.connection.as_ref()).is_some_and(|it| it.nearby.borrow().is_offered())
        })
    }

    /// What is planned for a cell of the map; empty for nothing. It has a `state` (`planned`, `blocked` or
    /// `proposed`), and for what is to be built a `node` and its `param2`.
    #[func]
    fn get_ghost(&self, cell: Vector3i) -> VarDictionary {
        let edge = IVec3::splat(MAX_COORDINATE);
        let cell = IVec3::from(cell.to_array()).clamp(-edge, edge);
        let drawn = self.drawn.as_ref();
        let Some((drawn, ghost)) = drawn.and_then(|it| Some((it, it.map.get(cell)?))) else {
            return VarDictionary::new();
        };
        let mut found = vdict! { "state" => ghost.state.name() };
        if let Some(node) = ghost.node {
            let def = drawn.assets.tables.defs().get(node.content);
            found.set("node", def.name.as_str());
            found.set("param2", node.param2);
        }
        found
    }

    /// Whether, at the last frame, some ghosts were still being meshed.
    #[func]
    fn is_loading(&self) -> bool {
        (self.drawn.as_ref()).is_some_and(|drawn| drawn.streamer.pending() > 0)
    }
}

impl OverseerGhostRenderer {
    fn draw(&mut self) {
        let is_visible = self.base().is_visible_in_tree();
        let in_cavalier = self.cavalier.get().and_then(|view| view.bind().world());
        let (parent, heights) = in_cavalier.unzip();
        let mut parent = parent.unwrap_or_else(|| self.to_gd().upcast());
        let (session, mut drawn) = (self.session.clone(), self.drawn.take());
        let reentrant = self.base_mut();
        with_frame(&session, |ctx| {
            let ctx = ctx.filter(|ctx| is_visible && !ctx.is_planning);
            drawn.take_if(|old| {
                FrameContext::outdates(ctx, &old.assets)
                    || old.feed.has_ended()
                    || old.parent != parent.instance_id_unchecked()
            });
            if let Some(ctx) = ctx.filter(|_| parent.is_instance_valid()) {
                drawn = drawn.take().or_else(|| DrawnGhosts::new(ctx, &parent));
                if let Some(drawn) = &mut drawn {
                    drawn.update(ctx, &mut parent, heights);
                }
            }
        });
        drop(reentrant);
        self.drawn = drawn;
    }
}

impl DrawnGhosts {
    /// `None` unless the server offers marks.
    fn new(ctx: &FrameContext, parent: &Gd<Node3D>) -> Option<Self> {
        let feed = ctx.nearby.borrow_mut().watch()?;
        let shader = resources::material(SHADER).get_shader();
        let mut passes = [0, 1].map(|pass| {
            let mut materials = ctx.assets.materials();
            materials.solid.set_shader(shader.as_ref());
            materials.solid.set_render_priority(PRIORITY + pass);
            materials.set("is_depth_only", &(pass == 0));
            materials.set_light(1.0, 1.0);
            materials.shadows = ShadowCastingSetting::OFF;
            materials
        });
        let [first, second] = &mut passes;
        first.solid.set_next_pass(&second.solid);
        Some(Self {
            assets: Rc::clone(&ctx.assets),
            parent: parent.instance_id(),
            feed,
            passes,
            heights: None,
            marks: Some(NearbyMarks::default()),
            map: Arc::default(),
            streamer: MeshStreamer::default(),
            blocks: HashMap::new(),
        })
    }

    fn update(&mut self, ctx: &FrameContext, parent: &mut Gd<Node3D>, heights: Option<Range<i32>>) {
        if let Some(range) = heights.as_ref().filter(|_| heights != self.heights) {
            let limits = Vector2::new(range.start as f32, range.end as f32);
            for pass in &mut self.passes {
                pass.set("drawn_heights", &limits);
            }
        }
        self.heights = heights;
        self.upload(ctx, parent);
        self.start_job(ctx);
    }

    fn upload(&mut self, ctx: &FrameContext, parent: &mut Gd<Node3D>) {
        let mut budget = UploadBudget::until(ctx.deadline);
        let finished = self.streamer.poll(parent, &self.passes[0], &mut budget);
        budget.finish(&self.passes[0]);
        let Some(((marks, map, blocks), nodes)) = finished else {
            return;
        };
        (self.marks, self.map) = (Some(marks), Arc::new(map));
        for (block, nodes) in blocks.into_iter().zip(nodes) {
            nodes.set_visible(true);
            match nodes.is_empty() {
                true => self.blocks.remove(&block),
                false => self.blocks.insert(block, nodes),
            };
        }
    }

    /// Reading messages takes too long for a frame, so the worker that meshes does that too.
    fn start_job(&mut self, ctx: &FrameContext) {
        if self.marks.is_none() {
            return;
        }
        let (messages, top) = (self.feed.take(), self.heights.as_ref().map(|it| it.end));
        let has_work = !messages.is_empty() || top != self.map.top() || self.map.is_outdated();
        let Some(mut marks) = self.marks.take_if(|_| has_work) else {
            return;
        };
        let (map, tables) = (Arc::clone(&self.map), Arc::clone(&self.assets.tables));
        let (problems, near) = (ctx.problems.clone(), node_at(ctx.world.body.position));
        self.streamer.start(&ctx.workers, move || {
            for error in messages.iter().filter_map(|text| marks.read(text).err()) {
                problems.add(format!("the plans near the player are not shown: {error}"));
            }
            let mut map = GhostMap::clone(&map);
            map.set_marks(marks.records(), tables.defs());
            map.set_top(top);
            let meshes = std::iter::from_fn(|| map.next_mesh(near, &tables));
            let (places, blocks) = (meshes.take(BLOCKS_PER_JOB))
                .map(|(block, mesh)| (block, (block * BLOCK_SIZE, Geometry::of(mesh))))
                .unzip();
            MeshBatch {
                result: (marks, map, places),
                blocks,
            }
        });
    }
}
