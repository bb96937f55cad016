//! Takes map blocks from the workers that mesh them into the scene, within each frame's budget.

use std::collections::VecDeque;
use std::time::Instant;

use crossbeam_channel::Receiver;
use glam::IVec3;
use godot::classes::MeshInstance3D;
use godot::prelude::*;

use super::geometry::{self, Geometry};
use super::materials::Materials;
use crate::owned::Owned;
use overseer_streaming::Workers;

/// Runs meshing jobs, and uploads their results in the order in which they were started.
///
/// A job's nodes stay hidden, so its owner can swap them for the old ones in one frame.
pub struct MeshStreamer<T> {
    jobs: VecDeque<Receiver<MeshBatch<T>>>,
    upload: Option<Upload<T>>,
}

/// What one job has meshed.
pub struct MeshBatch<T> {
    /// Whatever else the job has to tell its owner.
    pub result: T,
    /// Each has the position of its first cell.
    pub blocks: Vec<(IVec3, Geometry)>,
}

/// The nodes that draw one block. Dropping this frees them.
#[derive(Default)]
pub struct BlockNodes(Vec<Owned<MeshInstance3D>>);

/// What is left of one renderer's time for uploads in a frame.
pub struct UploadBudget {
    deadline: Instant,
    has_uploaded: bool,
}

struct Upload<T> {
    batch: MeshBatch<T>,
    /// These are in the order of the batch's blocks.
    finished: Vec<BlockNodes>,
    begun: BlockNodes,
}

impl<T> Default for MeshStreamer<T> {
    fn default() -> Self {
        Self {
            jobs: VecDeque::new(),
            upload: None,
        }
    }
}

impl<T: Send + 'static> MeshStreamer<T> {
    pub fn start(
        &mut self,
        workers: &Workers,
        job: impl FnOnce() -> MeshBatch<T> + Send + 'static,
    ) {
        self.jobs.push_back(workers.mesh(job));
    }

    /// How many jobs have been started and not yet handed back.
    pub fn pending(&self) -> usize {
        self.jobs.len() + usize::from(self.upload.is_some())
    }

    /// Uploads under `parent` for as long as the budget allows. Once all of the oldest job is
    /// there, returns its result and the nodes of each of its blocks.
    pub fn poll(
        &mut self,
        parent: &mut Gd<Node3D>,
        materials: &Materials,
        budget: &mut UploadBudget,
    ) -> Option<(T, Vec<BlockNodes>)> {
        if self.upload.is_none() {
            self.upload = Some(Upload {
                batch: self.jobs.front()?.try_recv().ok()?,
                finished: Vec::new(),
                begun: BlockNodes::default(),
            });
            self.jobs.pop_front();
        }
        let upload = self.upload.as_mut()?;
        while let Some((origin, geometry)) = upload.batch.blocks.get_mut(upload.finished.len()) {
            if geometry.is_empty() {
                upload.finished.push(std::mem::take(&mut upload.begun));
            } else if budget.spend(geometry) {
                let piece = geometry.upload_piece(parent, *origin, materials);
                upload.begun.0.extend(piece);
            } else {
                return None;
            }
        }
        let upload = self.upload.take()?;
        Some((upload.batch.result, upload.finished))
    }
}

impl BlockNodes {
    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    pub fn iter(&self) -> impl Iterator<Item = Gd<MeshInstance3D>> {
        self.0.iter().filter_map(Owned::get)
    }

    pub fn set_visible(&self, is_visible: bool) {
        for mut node in self.iter() {
            node.set_visible(is_visible);
        }
    }
}

impl UploadBudget {
    pub fn until(deadline: Instant) -> Self {
        Self {
            deadline,
            has_uploaded: false,
        }
    }

    /// Sends this frame's uploads on with the frame.
    pub fn finish(self, materials: &Materials) {
        if self.has_uploaded {
            geometry::send_uploads(materials);
        }
    }

    /// The first piece always fits, so that a renderer gets on whatever else has used the time.
    fn spend(&mut self, geometry: &Geometry) -> bool {
        let fits = !self.has_uploaded || Instant::now() + geometry.next_cost() < self.deadline;
        self.has_uploaded = true;
        fits
    }
}
