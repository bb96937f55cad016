//! Keeps the ghosts, and knows which blocks' meshes are out of date.

use std::collections::{HashMap, HashSet};
use std::sync::Arc;

use glam::IVec3;
use overseer_channel::OrderMark;
use overseer_mesh::{BakedDefinitions, Mesh};
use overseer_world::{BLOCK_SIZE, NodeDefs, block_of};

use crate::ghost::{Ghost, MAX_HEIGHT};
use crate::meshing;

/// Our own server's marks lie in at most 343.
const MAX_BLOCKS: usize = 512;

/// The ghosts around the player. Cloning it is cheap.
#[derive(Clone, Debug, Default)]
pub struct GhostMap {
    /// By a block's x, the level of the marks, and the block's z.
    levels: HashMap<[i32; 3], Level>,
    /// The lowest height that is hidden, if any is.
    top: Option<i32>,
    outdated: HashSet<IVec3>,
    /// The blocks whose last mesh had faces.
    meshed: HashSet<IVec3>,
}

#[derive(Clone, Debug)]
struct Level {
    marks: Arc<Vec<OrderMark>>,
    ghosts: Arc<[Ghost]>,
}

impl GhostMap {
    /// Takes all the marks, as `NearbyMarks::records` gives them. A change that does not show, such
    /// as a dig's progress, outdates no mesh.
    pub fn set_marks(&mut self, records: &HashMap<[i32; 3], Arc<Vec<OrderMark>>>, defs: &NodeDefs) {
        let outdated = &mut self.outdated;
        self.levels.retain(|place, level| {
            let stays = records.contains_key(place);
            if !stays {
                outdate(outdated, &level.ghosts, &[]);
            }
            stays
        });
        for (place, marks) in records {
            let old = self.levels.get(place);
            if old.is_some_and(|old| Arc::ptr_eq(&old.marks, marks)) {
                continue;
            }
            let mut ghosts = Vec::from_iter(marks.iter().flat_map(|mark| Ghost::of(mark, defs)));
            ghosts.sort_by_key(order);
            outdate(outdated, old.map_or(&[], |old| &old.ghosts), &ghosts);
            let (marks, ghosts) = (Arc::clone(marks), ghosts.into());
            self.levels.insert(*place, Level { marks, ghosts });
        }
    }

    /// Leaves out the ghosts from a height up, and closes those that it cuts.
    pub fn set_top(&mut self, top: Option<i32>) {
        let [old, new] = [self.top, top].map(|top| top.unwrap_or(i32::MAX));
        self.top = top;
        let changed = old.min(new)..old.max(new);
        for &[x, y, z] in self.levels.keys() {
            // A ghost may lie under or over its mark, and the one below it gains or loses its top.
            let heights = (y - 1..y + MAX_HEIGHT).filter(|height| changed.contains(height));
            let blocks = heights.flat_map(|height| [height - 1, height]);
            (self.outdated).extend(blocks.map(|y| IVec3::new(x, y.div_euclid(BLOCK_SIZE), z)));
        }
    }

    /// The lowest height that is hidden, if any is.
    pub fn top(&self) -> Option<i32> {
        self.top
    }

    /// Whether [`Self::next_mesh`] has more to give.
    pub fn is_outdated(&self) -> bool {
        !self.outdated.is_empty()
    }

    /// The outdated block that is nearest to a cell, and its new mesh. An empty one removes the old.
    pub fn next_mesh(&mut self, near: IVec3, tables: &BakedDefinitions) -> Option<(IVec3, Mesh)> {
        let distance = |block: &IVec3| (*block - block_of(near)).as_i64vec3().length_squared();
        let block = self.outdated.iter().copied().min_by_key(distance)?;
        self.outdated.remove(&block);
        self.meshed.remove(&block);
        if self.meshed.len() == MAX_BLOCKS {
            return Some((block, Mesh::default()));
        }
        let origin = block * BLOCK_SIZE;
        let ghosts = (self.within(origin - 1, origin + BLOCK_SIZE))
            .filter(|ghost| self.top.is_none_or(|top| ghost.cell.y < top))
            .map(|ghost| Ghost {
                cell: ghost.cell - origin,
                ..ghost
            });
        let mesh = meshing::mesh(ghosts, tables);
        if mesh.quads() > 0 {
            self.meshed.insert(block);
        }
        Some((block, mesh))
    }

    /// What is planned for a cell. What is to be built there goes before a marking.
    pub fn get(&self, cell: IVec3) -> Option<Ghost> {
        (self.within(cell, cell)).max_by_key(|ghost| ghost.node.is_some())
    }

    /// The ghosts in a box, with both its corners.
    fn within(&self, min: IVec3, max: IVec3) -> impl Iterator<Item = Ghost> {
        let (first, last) = (block_of(min), block_of(max));
        let places = (min.y + 1 - MAX_HEIGHT..=max.y + 1).flat_map(move |y| {
            (first.z..=last.z).flat_map(move |z| (first.x..=last.x).map(move |x| [x, y, z]))
        });
        (places.filter_map(|place| self.levels.get(&place)))
            .flat_map(|level| level.ghosts.iter().copied())
            .filter(move |ghost| (ghost.cell.cmpge(min) & ghost.cell.cmple(max)).all())
    }
}

fn order(ghost: &Ghost) -> ([i32; 3], u8, Option<(u16, u8)>) {
    let node = ghost.node.map(|node| (node.content, node.param2));
    (ghost.cell.to_array(), ghost.state as u8, node)
}

/// Adds the blocks in and beside which two sorted lists differ.
fn outdate(outdated: &mut HashSet<IVec3>, old: &[Ghost], new: &[Ghost]) {
    for (these, others) in [(old, new), (new, old)] {
        let differs = |ghost: &&Ghost| others.binary_search_by_key(&order(ghost), order).is_err();
        for ghost in these.iter().filter(differs) {
            let steps = IVec3::AXES.into_iter().flat_map(|step| [step, -step]);
            outdated.extend(steps.map(|step| block_of(ghost.cell + step)));
        }
    }
}
