//! The meshes of the shown level and of the kept ones, each under its own node.

use std::collections::HashMap;
use std::sync::Arc;
use std::time::Instant;

use crossbeam_channel::Receiver;
use glam::IVec3;
use godot::classes::MeshInstance3D;
use godot::prelude::*;
use overseer_channel::Observation;
use overseer_mesh::{Style, Tables};
use overseer_view::{CutFaces, Cutaway};

use super::cut_faces::{CutFaceMaterials, Triangles};
use crate::frame::assets::Materials;
use crate::frame::geometry::{self, Geometry};
use crate::luanti::session::FrameContext;
use crate::owned::Owned;
use crate::workers::Workers;

pub struct Levels {
    root: Gd<Node3D>,
    tables: Arc<Tables>,
    pub materials: Materials,
    finishes: CutFaceMaterials,
    levels: Vec<Level>,
    /// How many blocks have been rebuilt in all.
    pub rebuilt: u64,
}

type BlockMeshes = Vec<Owned<MeshInstance3D>>;

struct Level {
    node: Owned<Node3D>,
    /// The latest layer that has been given to a worker.
    source: Observation,
    style: Style,
    job: Option<Receiver<Rebuild>>,
    /// The job's result, while it is uploaded.
    rebuild: Option<Rebuild>,
    /// Its blocks so far. They are hidden until all can replace the old ones, so that terrain
    /// and the marks on it change in the same frame.
    staged: Vec<(IVec3, BlockMeshes)>,
    staged_relief: Option<Owned<MeshInstance3D>>,
    fingerprints: HashMap<IVec3, u64>,
    instances: HashMap<IVec3, BlockMeshes>,
    /// Empty in a plan.
    relief: Arc<CutFaces>,
    relief_instance: Option<Owned<MeshInstance3D>>,
    /// What `instances` show.
    meshed: Option<Cutaway>,
}

struct Rebuild {
    cutaway: Cutaway,
    /// Each with its origin and its fingerprint.
    blocks: Vec<(IVec3, u64, Geometry)>,
    /// Only if it has changed.
    relief: Option<(Arc<CutFaces>, Triangles)>,
}

impl Levels {
    pub fn new(
        root: Gd<Node3D>,
        tables: Arc<Tables>,
        materials: Materials,
        finishes: CutFaceMaterials,
    ) -> Self {
        Self {
            root,
            tables,
            materials,
            finishes,
            levels: Vec::new(),
            rebuilt: 0,
        }
    }

    /// Brings the meshes nearer to `kept`, the shown level first. Returns what that one's show.
    pub fn update(
        &mut self,
        kept: &[Observation],
        style: Style,
        ctx: &FrameContext,
    ) -> Option<Cutaway> {
        self.levels
            .retain(|level| kept.iter().any(|o| level.is_for(o)));

        let (shown, mut has_uploaded) = (ctx.observation.as_ref(), false);
        let mut wanted: Vec<_> = kept.iter().collect();
        wanted.sort_by_key(|kept| shown.map(|shown| shown.level().abs_diff(kept.level())));
        let mut meshed = None;
        for kept in wanted {
            let shown = shown.filter(|shown| shown.level() == kept.level());
            let observation = shown.unwrap_or(kept);
            let found = self.levels.iter().position(|level| level.is_for(kept));
            let index = found.unwrap_or(self.levels.len());
            if found.is_none() {
                self.levels
                    .push(Level::new(observation, style, &mut self.root));
            }
            let level = &mut self.levels[index];
            // The shown level gets a piece a frame whatever else has used the time. Its swap has a
            // frame of its own, because the sheets and the panels then change too.
            let mut owed = shown.is_some();
            if !level.finish() {
                while (std::mem::take(&mut owed) || Instant::now() < ctx.deadline)
                    && level.upload_one(&self.materials, &self.finishes, &mut self.rebuilt)
                {
                    has_uploaded = true;
                }
            }
            // The same allocation means the same layer, and `source` keeps it from being reused.
            let is_new = !std::ptr::eq(level.source.slices(), observation.slices());
            if found.is_none() || (is_new || level.style != style) && !level.is_building() {
                level.style = style;
                level.start(observation, &self.tables, &ctx.workers);
            }
            if let Some(cutaway) = level.meshed.as_mut().filter(|_| observation.is_kept()) {
                cutaway.demote();
            }
            if let Some(mut node) = level.node.get() {
                node.set_visible(shown.is_some());
            }
            if shown.is_some() {
                meshed.clone_from(&level.meshed);
            }
        }
        if has_uploaded {
            geometry::send_uploads(&self.materials);
        }
        meshed
    }

    /// The meshes on show.
    pub fn shown_meshes(&self) -> impl Iterator<Item = Gd<MeshInstance3D>> {
        let instances = self
            .levels
            .iter()
            .flat_map(|level| level.instances.values().flatten());
        instances
            .filter_map(Owned::get)
            .filter(|instance| instance.is_visible_in_tree())
    }

    pub fn is_building(&self) -> bool {
        self.levels.iter().any(Level::is_building)
    }
}

impl Level {
    fn new(observation: &Observation, style: Style, root: &mut Gd<Node3D>) -> Self {
        let node = Node3D::new_alloc();
        root.add_child(&node);
        Self {
            node: Owned::new(node),
            source: observation.clone(),
            style,
            job: None,
            rebuild: None,
            staged: Vec::new(),
            staged_relief: None,
            fingerprints: HashMap::new(),
            instances: HashMap::new(),
            relief: Arc::default(),
            relief_instance: None,
            meshed: None,
        }
    }

    fn is_for(&self, observation: &Observation) -> bool {
        self.source.level() == observation.level()
    }

    fn is_building(&self) -> bool {
        self.job.is_some() || self.rebuild.is_some()
    }

    fn start(&mut self, observation: &Observation, tables: &Arc<Tables>, workers: &Workers) {
        self.source = observation.clone();
        let (source, tables) = (observation.clone(), Arc::clone(tables));
        let (drawn, style) = (self.fingerprints.clone(), self.style);
        let old_relief = Arc::clone(&self.relief);
        self.job = Some(workers.mesh(move || {
            let cutaway = Cutaway::new(source, tables.defs());
            let blocks = (cutaway.rebuild(&tables, style, &drawn).into_iter())
                .map(|block| (block.origin, block.fingerprint, Geometry::of(block.mesh)))
                .collect();
            let relief = match style {
                Style::World => cutaway.relief(tables.defs()),
                Style::Plan => CutFaces::default(),
            };
            let triangles = (relief != *old_relief).then(|| Triangles::of(&relief));
            let relief = triangles.map(|triangles| (Arc::new(relief), triangles));
            Rebuild {
                cutaway,
                blocks,
                relief,
            }
        }));
    }

    /// Uploads a block, and counts it in `blocks`; or else the relief. False when neither is ready.
    fn upload_one(
        &mut self,
        materials: &Materials,
        finishes: &CutFaceMaterials,
        blocks: &mut u64,
    ) -> bool {
        let Some(rebuild) = &mut self.rebuild else {
            return false;
        };
        let Some((origin, fingerprint, mut geometry)) = rebuild.blocks.pop() else {
            let Some((relief, triangles)) = rebuild.relief.take() else {
                return false;
            };
            self.relief = relief;
            self.staged_relief = self
                .node
                .get()
                .map(|mut node| triangles.show(&mut node, finishes));
            set_visible(self.staged_relief.as_slice(), false);
            return true;
        };
        *blocks += 1;
        self.fingerprints.insert(origin, fingerprint);
        if let Some(mut node) = self.node.get() {
            let pieces = std::iter::from_fn(|| geometry.show_piece(&mut node, origin, materials));
            let pieces: BlockMeshes = pieces.collect();
            set_visible(&pieces, false);
            self.staged.push((origin, pieces));
        }
        true
    }

    /// Takes up a finished job, and swaps its meshes in if they are all there. Says whether it has.
    fn finish(&mut self) -> bool {
        if let Some(rebuild) = self.job.as_ref().and_then(|job| job.try_recv().ok()) {
            (self.job, self.rebuild) = (None, Some(rebuild));
        }
        let is_whole = |next: &mut Rebuild| next.blocks.is_empty() && next.relief.is_none();
        let Some(rebuild) = self.rebuild.take_if(is_whole) else {
            return false;
        };
        for (origin, pieces) in self.staged.drain(..) {
            set_visible(&pieces, true);
            self.instances.insert(origin, pieces);
        }
        if self.staged_relief.is_some() {
            self.relief_instance = self.staged_relief.take();
            set_visible(self.relief_instance.as_slice(), true);
        }
        self.instances
            .retain(|origin, _| rebuild.cutaway.has_block(*origin));
        self.fingerprints
            .retain(|origin, _| rebuild.cutaway.has_block(*origin));
        self.meshed = Some(rebuild.cutaway);
        true
    }
}

fn set_visible(pieces: &[Owned<MeshInstance3D>], is_visible: bool) {
    for mut piece in pieces.iter().filter_map(Owned::get) {
        piece.set_visible(is_visible);
    }
}
