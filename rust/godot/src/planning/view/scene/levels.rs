//! The meshes of the shown level and of the kept ones, each under its own node.

use std::collections::HashMap;
use std::sync::Arc;
use std::time::Instant;

use glam::IVec3;
use godot::classes::MeshInstance3D;
use godot::prelude::*;
use overseer_channel::Observation;
use overseer_mesh::{BakedDefinitions, Style};
use overseer_view::{Cutaway, LevelJob, LevelState, MeshedLevel, meshing_order};

use super::cut_faces::{CutFaceMaterials, Triangles};
use crate::frame::context::FrameContext;
use crate::frame::geometry::Geometry;
use crate::frame::materials::Materials;
use crate::frame::mesh_streamer::{BlockNodes, MeshBatch, MeshStreamer, UploadBudget};
use crate::owned::Owned;

pub struct Levels {
    root: Gd<Node3D>,
    tables: Arc<BakedDefinitions>,
    materials: Materials,
    cut_face_materials: CutFaceMaterials,
    levels: HashMap<i32, Level>,
    /// How many blocks have been meshed in all.
    pub meshed_count: u64,
}

struct Level {
    node: Owned<Node3D>,
    state: LevelState,
    streamer: MeshStreamer<JobResult>,
    /// A job's nodes wait here, hidden, so that terrain and the marks on it change in one frame.
    staged: Option<Staged>,
    blocks: HashMap<IVec3, BlockNodes>,
    cut_faces: Option<Owned<MeshInstance3D>>,
}

struct JobResult {
    level: MeshedLevel,
    origins: Vec<IVec3>,
    cut_faces: Option<Triangles>,
}

struct Staged {
    level: MeshedLevel,
    blocks: Vec<(IVec3, BlockNodes)>,
    cut_faces: Option<Owned<MeshInstance3D>>,
}

impl Levels {
    pub fn new(
        root: Gd<Node3D>,
        tables: Arc<BakedDefinitions>,
        materials: Materials,
        cut_face_materials: CutFaceMaterials,
    ) -> Self {
        Self {
            root,
            tables,
            materials,
            cut_face_materials,
            levels: HashMap::new(),
            meshed_count: 0,
        }
    }

    /// Brings the meshes nearer to `kept`, the shown level first. Returns what that one's show.
    pub fn update(
        &mut self,
        kept: &[Observation],
        style: Style,
        ctx: &FrameContext,
    ) -> Option<Cutaway> {
        (self.levels).retain(|y, _| kept.iter().any(|layer| layer.level() == *y));
        let shown_level = ctx.observation.as_ref().map(Observation::level);
        let mut budget = UploadBudget::until(ctx.deadline);
        let mut shown = None;
        for layer in meshing_order(kept, ctx.observation.as_ref()) {
            let level =
                (self.levels.entry(layer.level())).or_insert_with(|| Level::new(&mut self.root));
            let is_shown = shown_level == Some(layer.level());
            // The swap has a frame of its own, because the overlays and the panels then change too.
            if level.staged.is_some() {
                level.swap();
            } else if is_shown || Instant::now() < ctx.deadline {
                self.meshed_count +=
                    level.upload(&self.materials, &self.cut_face_materials, &mut budget);
            }
            if let Some(job) = level.state.next_job(layer, style) {
                let tables = Arc::clone(&self.tables);
                level
                    .streamer
                    .start(&ctx.workers, move || mesh(job, &tables));
            }
            if let Some(mut node) = level.node.get() {
                node.set_visible(is_shown);
            }
            let drawn = level.state.drawn(layer);
            if is_shown {
                shown = drawn.cloned();
            }
        }
        budget.finish(&self.materials);
        shown
    }

    /// The meshes on show.
    pub fn shown_meshes(&self) -> impl Iterator<Item = Gd<MeshInstance3D>> {
        let blocks = self.levels.values().flat_map(|level| level.blocks.values());
        (blocks.flat_map(BlockNodes::iter)).filter(|node| node.is_visible_in_tree())
    }

    pub fn is_building(&self) -> bool {
        self.levels.values().any(|level| level.state.is_meshing())
    }
}

impl Level {
    fn new(root: &mut Gd<Node3D>) -> Self {
        let node = Node3D::new_alloc();
        root.add_child(&node);
        Self {
            node: Owned::new(node),
            state: LevelState::default(),
            streamer: MeshStreamer::default(),
            staged: None,
            blocks: HashMap::new(),
            cut_faces: None,
        }
    }

    /// Returns how many blocks have been staged.
    fn upload(
        &mut self,
        materials: &Materials,
        cut_face_materials: &CutFaceMaterials,
        budget: &mut UploadBudget,
    ) -> u64 {
        let Some(mut node) = self.node.get() else {
            return 0;
        };
        let Some((result, nodes)) = self.streamer.poll(&mut node, materials, budget) else {
            return 0;
        };
        let count = nodes.len() as u64;
        let is_only_marks = count == 0 && result.cut_faces.is_none();
        self.staged = Some(Staged {
            level: result.level,
            blocks: result.origins.into_iter().zip(nodes).collect(),
            cut_faces: (result.cut_faces).map(|faces| faces.upload(&mut node, cut_face_materials)),
        });
        if is_only_marks {
            self.swap();
        }
        count
    }

    fn swap(&mut self) {
        let Some(staged) = self.staged.take() else {
            return;
        };
        for (origin, nodes) in staged.blocks {
            nodes.set_visible(true);
            self.blocks.insert(origin, nodes);
        }
        if let Some(mut node) = staged.cut_faces.as_ref().and_then(Owned::get) {
            node.show();
            self.cut_faces = staged.cut_faces;
        }
        (self.blocks).retain(|origin, _| staged.level.cutaway.has_block(*origin));
        self.state.finish(staged.level);
    }
}

fn mesh(job: LevelJob, tables: &BakedDefinitions) -> MeshBatch<JobResult> {
    let changes = job.run(tables);
    MeshBatch {
        result: JobResult {
            level: changes.level,
            origins: changes.blocks.iter().map(|block| block.origin).collect(),
            cut_faces: changes.cut_faces.map(|faces| Triangles::of(&faces)),
        },
        blocks: (changes.blocks.into_iter())
            .map(|block| (block.origin, Geometry::of(block.mesh)))
            .collect(),
    }
}
