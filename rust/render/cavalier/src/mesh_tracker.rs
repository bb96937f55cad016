//! Which clipped blocks have meshes, which of those are out of date, and which are shown.

use std::collections::HashMap;
use std::sync::Arc;

use glam::{IVec3, Vec3};
use overseer_streaming::Neighbourhood;
use overseer_world::{BLOCK_SIZE, Block, Map};

use crate::{ClippedBlock, MeshJob, MeshResult, Region};

/// Clipped blocks in one batch: few, so that a node that has just been dug does not wait long.
const BATCH: usize = 24;
/// The most cuts of one block that are kept. Going in and out of a house needs no new meshes.
const KEPT_CUTS: usize = 4;

/// The meshes of a view, as values of any type.
///
/// In each frame call [`Self::watch`]; then [`Self::commit`] if a batch is finished;
/// [`Self::next_jobs`] if none is under way; and [`Self::show`].
#[derive(Debug)]
pub struct MeshTracker<T> {
    /// The map copies a block that is shared before it changes it, so a change shows in the pointer.
    watched: HashMap<IVec3, Arc<Block>>,
    /// By block, the oldest first.
    entries: HashMap<IVec3, Vec<Entry<T>>>,
    top: i32,
    /// The top that the batch under way was ordered for.
    next_top: i32,
    dropped: Vec<Entry<T>>,
}

#[derive(Debug)]
struct Entry<T> {
    piece: ClippedBlock,
    digest: Option<u64>,
    is_stale: bool,
    is_shown: bool,
    mesh: Option<T>,
}

impl<T> MeshTracker<T> {
    /// With no meshes yet.
    pub fn new(top: i32) -> Self {
        Self {
            watched: HashMap::new(),
            entries: HashMap::new(),
            top,
            next_top: top,
            dropped: Vec::new(),
        }
    }

    /// The lowest height that the shown meshes hide. It changes with them, in one frame.
    pub fn top(&self) -> i32 {
        self.top
    }

    /// Notes which blocks have changed, and lets go of those that are far outside the region.
    pub fn watch(&mut self, map: &Map, region: &Region) {
        let kept = region.grown();
        let far = self.entries.extract_if(|block, _| !kept.contains(*block));
        self.dropped.extend(far.flat_map(|(_, entries)| entries));
        let is_gone = |block: &IVec3, old: &mut Arc<Block>| {
            !kept.contains(*block) || !map.block(*block).is_some_and(|now| Arc::ptr_eq(now, old))
        };
        let mut changed = Vec::from_iter(self.watched.extract_if(is_gone).map(|(block, _)| block));
        for (block, now) in kept.blocks().filter_map(|at| Some((at, map.block(at)?))) {
            self.watched.entry(block).or_insert_with(|| {
                changed.push(block);
                Arc::clone(now)
            });
        }
        for block in changed.into_iter().flat_map(around) {
            let entries = self.entries.get_mut(&block).into_iter().flatten();
            entries.for_each(|entry| entry.is_stale = true);
        }
    }

    /// The next batch, the nearest to `focus` first. When the top is to change, it has everything
    /// that the new picture lacks.
    pub fn next_jobs(&mut self, map: &Map, region: &Region, top: i32, focus: Vec3) -> Vec<MeshJob> {
        let pieces = region
            .blocks()
            .filter_map(|block| ClippedBlock::of(block, top));
        let is_lacking = |piece: &ClippedBlock| {
            let mut entries = self.entries.get(&piece.block).into_iter().flatten();
            !entries.any(|entry| entry.piece == *piece && !entry.is_stale)
        };
        let mut lacking = Vec::from_iter(pieces.filter(is_lacking));
        lacking.sort_by_cached_key(|piece| {
            let middle = piece.block * BLOCK_SIZE + BLOCK_SIZE / 2;
            middle.as_vec3().distance(focus) as u32
        });
        self.next_top = top;
        if lacking.is_empty() {
            self.top = top;
        } else if top == self.top {
            lacking.truncate(BATCH);
        }
        let order = |piece: ClippedBlock| MeshJob {
            piece,
            around: (map.block(piece.block)).map(|_| Neighbourhood::of(map, piece.block)),
            digest: self.begin(piece),
        };
        lacking.into_iter().map(order).collect()
    }

    /// Takes in a whole batch. Its meshes must be hidden.
    pub fn commit(&mut self, batch: impl IntoIterator<Item = MeshResult<T>>) {
        self.top = self.next_top;
        for made in batch.into_iter().filter(|made| made.mesh.is_some()) {
            let mut entries = self
                .entries
                .get_mut(&made.piece.block)
                .into_iter()
                .flatten();
            if let Some(entry) = entries.find(|entry| entry.piece == made.piece) {
                let new = Entry {
                    digest: made.digest,
                    is_shown: false,
                    mesh: made.mesh,
                    ..*entry
                };
                self.dropped.push(std::mem::replace(entry, new));
            }
        }
    }

    /// Calls `set_shown` for each mesh that is to be shown or hidden now.
    pub fn show(&mut self, region: &Region, mut set_shown: impl FnMut(&T, bool)) {
        let top = self.top;
        let kept = self.entries.values_mut().flatten().map(|entry| {
            let block = entry.piece.block;
            let is_wanted =
                region.contains(block) && ClippedBlock::of(block, top) == Some(entry.piece);
            (entry, is_wanted)
        });
        for (entry, is_wanted) in kept.chain(self.dropped.iter_mut().map(|entry| (entry, false))) {
            if let Some(mesh) = &entry.mesh
                && std::mem::replace(&mut entry.is_shown, is_wanted) != is_wanted
            {
                set_shown(mesh, is_wanted);
            }
        }
    }

    /// A mesh that is no longer needed, for freeing when there is time.
    pub fn take_dropped(&mut self) -> Option<T> {
        std::iter::from_fn(|| self.dropped.pop()).find_map(|entry| entry.mesh)
    }

    /// Counts a clipped block as up to date from now, and gives the digest of the mesh that it has.
    fn begin(&mut self, piece: ClippedBlock) -> Option<u64> {
        let entries = self.entries.entry(piece.block).or_default();
        if let Some(entry) = entries.iter_mut().find(|entry| entry.piece == piece) {
            entry.is_stale = false;
            return entry.digest;
        }
        let spare = entries.iter().position(|entry| !entry.is_shown);
        let spare = spare.filter(|_| entries.len() >= KEPT_CUTS);
        self.dropped.extend(spare.map(|at| entries.remove(at)));
        entries.push(Entry {
            piece,
            digest: None,
            is_stale: false,
            is_shown: false,
            mesh: None,
        });
        None
    }
}

fn around(block: IVec3) -> impl Iterator<Item = IVec3> {
    (0..27).map(move |index| block + IVec3::new(index % 3, index / 3 % 3, index / 9) - 1)
}
