//! The meshes of the shown level and of the kept ones, each under its own node.

use std::collections::HashMap;
use std::sync::Arc;
use std::time::Instant;

use crossbeam_channel::Receiver;
use glam::IVec3;
use godot::classes::MeshInstance3D;
use godot::prelude::*;
use overseer_mesh::Tables;
use overseer_planning::Observation;

use super::blocks::{self, Rebuilt};
use crate::assets::Materials;
use crate::owned::Owned;
use crate::workers::Workers;

pub struct Levels {
    root: Gd<Node3D>,
    tables: Arc<Tables>,
    pub materials: Materials,
    levels: Vec<Level>,
    /// How many blocks have been rebuilt in all.
    pub rebuilt: u64,
}

struct Level {
    node: Owned<Node3D>,
    /// What the meshes show, or will once `job` and `uploads` are done.
    source: Observation,
    job: Option<Receiver<Vec<Rebuilt>>>,
    uploads: Vec<Rebuilt>,
    fingerprints: HashMap<IVec3, u64>,
    instances: HashMap<IVec3, Vec<Owned<MeshInstance3D>>>,
    /// Whether every block has had a mesh at least once.
    is_whole: bool,
}

impl Levels {
    pub fn new(root: Gd<Node3D>, tables: Arc<Tables>, materials: Materials) -> Self {
        Self {
            root,
            tables,
            materials,
            levels: Vec::new(),
            rebuilt: 0,
        }
    }

    /// Brings the meshes nearer to `kept`, the level `shown` first. Returns whether that level
    /// is drawn.
    pub fn update(
        &mut self,
        kept: &[Observation],
        shown: Option<i32>,
        workers: &Workers,
        deadline: Instant,
    ) -> bool {
        self.levels
            .retain(|level| kept.iter().any(|o| level.is_for(o)));

        let mut wanted: Vec<_> = kept.iter().collect();
        wanted.sort_by_key(|observation| shown.map(|level| level.abs_diff(observation.level())));
        let mut is_drawn = false;
        for observation in wanted {
            let is_shown = shown == Some(observation.level());
            let found = self
                .levels
                .iter()
                .position(|level| level.is_for(observation));
            let index = found.unwrap_or(self.levels.len());
            if found.is_none() {
                self.levels.push(Level::new(observation, &mut self.root));
            }
            let level = &mut self.levels[index];
            // The same allocation means the same layer, and `source` keeps it from being reused.
            let is_new = !std::ptr::eq(level.source.slices(), observation.slices());
            if found.is_none() || is_new && !level.is_building() {
                level.start(observation, &self.tables, workers);
            }
            // The shown level gets a block a frame whatever else has used the time.
            let mut owed = is_shown;
            while (std::mem::take(&mut owed) || Instant::now() < deadline)
                && level.upload_one(&self.materials)
            {
                self.rebuilt += 1;
            }
            level.is_whole |= !level.is_building();
            if let Some(mut node) = level.node.get() {
                node.set_visible(is_shown && level.is_whole);
            }
            is_drawn |= is_shown && level.is_whole;
        }
        is_drawn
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
    fn new(observation: &Observation, root: &mut Gd<Node3D>) -> Self {
        let node = Node3D::new_alloc();
        root.add_child(&node);
        Self {
            node: Owned::new(node),
            source: observation.clone(),
            job: None,
            uploads: Vec::new(),
            fingerprints: HashMap::new(),
            instances: HashMap::new(),
            is_whole: false,
        }
    }

    fn is_for(&self, observation: &Observation) -> bool {
        self.source.level() == observation.level() && self.source.rect() == observation.rect()
    }

    fn is_building(&self) -> bool {
        self.job.is_some() || !self.uploads.is_empty()
    }

    fn start(&mut self, observation: &Observation, tables: &Arc<Tables>, workers: &Workers) {
        self.source = observation.clone();
        let (source, tables) = (observation.clone(), Arc::clone(tables));
        let drawn = self.fingerprints.clone();
        self.job = Some(workers.mesh(move || blocks::rebuild(&source, &tables, &drawn)));
    }

    /// False when no block is ready.
    fn upload_one(&mut self, materials: &Materials) -> bool {
        if let Some(rebuilt) = self.job.as_ref().and_then(|job| job.try_recv().ok()) {
            (self.job, self.uploads) = (None, rebuilt);
        }
        let Some(mut block) = self.uploads.pop() else {
            return false;
        };
        self.fingerprints.insert(block.origin, block.fingerprint);
        if let Some(mut node) = self.node.get() {
            let pieces = std::iter::from_fn(|| {
                block
                    .geometry
                    .show_piece(&mut node, block.origin, materials)
            });
            self.instances.insert(block.origin, pieces.collect());
        }
        true
    }
}
