//! The blocks whose meshes are out of date, and the order to mesh them in.

use std::collections::HashMap;
use std::time::Duration;

use glam::{IVec3, Vec3};
use overseer_mesh::{NeighbourMask, shows_face};
use overseer_world::{BLOCK_SIZE, Block, Map, NodeDefs, block_of, node_at};

/// Blocks arrive in bursts, and each one can change its neighbours' meshes. So a distant block
/// waits this long for the rest of its burst, and longer when it has a mesh to show meanwhile.
const FIRST_WAIT: Duration = Duration::from_millis(200);
const BORDER_WAIT: Duration = Duration::from_millis(1000);
/// Within this many blocks of the camera nothing waits.
const NEAR: i32 = 1;
/// A block behind the camera counts as this many times as far away.
const BEHIND: f32 = 3.0;

/// Where the camera is and which way it looks, in nodes.
#[derive(Clone, Copy, Debug)]
pub struct CameraPose {
    /// Its position.
    pub position: Vec3,
    /// A unit vector.
    pub direction: Vec3,
}

/// Each loaded block is listed at most once, so this is never longer than the map.
#[derive(Debug, Default)]
pub struct MeshQueue {
    /// When each is due.
    waiting: HashMap<IVec3, Duration>,
    /// Taken, and not yet finished.
    busy: Vec<IVec3>,
    meshed: HashMap<IVec3, NeighbourMask>,
    dropped: Vec<IVec3>,
    now: Duration,
}

impl MeshQueue {
    /// A block arrived, perhaps in place of `old`. Only the neighbours that it affects are queued.
    pub fn block_changed(&mut self, map: &Map, defs: &NodeDefs, block: IVec3, old: Option<&Block>) {
        let Some(new) = map.block(block).filter(|new| old != Some(new)) else {
            return;
        };
        self.add(block, FIRST_WAIT);
        for offset in around().filter(|&offset| offset != IVec3::ZERO) {
            let neighbour = block + offset;
            let is_face = offset.abs().element_sum() == 1;
            let Some(theirs) = map.block(neighbour) else {
                continue;
            };
            let opens = || {
                border(offset).any(|cell| {
                    shows_face(
                        defs,
                        theirs.get(cell + offset).content,
                        new.get(cell).content,
                    )
                })
            };
            let depends = self.busy.contains(&neighbour)
                || self.meshed.get(&neighbour).is_some_and(|reach| {
                    reach.feels(-offset) || is_face && reach.touches(-offset) && opens()
                });
            let differs = |old: &Block| border(offset).any(|cell| old.get(cell) != new.get(cell));
            if depends && old.is_none_or(differs) {
                self.add(
                    neighbour,
                    if old.is_some() {
                        FIRST_WAIT
                    } else {
                        BORDER_WAIT
                    },
                );
            }
        }
    }

    /// A node changed: so has every block that has it in its border.
    pub fn node_changed(&mut self, map: &Map, node: IVec3) {
        let blocks = around().map(|offset| block_of(node + offset));
        for block in blocks.filter(|&block| map.block(block).is_some()) {
            self.add(block, Duration::ZERO);
        }
    }

    /// A block left the map.
    pub fn forget(&mut self, block: IVec3) {
        self.waiting.remove(&block);

        self.dropped
            .extend(self.meshed.remove(&block).map(|_| block));
    }

    /// A meshed block that has left the map, and whose mesh can go.
    pub fn take_dropped(&mut self) -> Option<IVec3> {
        std::iter::from_fn(|| self.dropped.pop()).find(|block| !self.meshed.contains_key(block))
    }

    /// How many blocks wait or are being meshed.
    pub fn waiting(&self) -> usize {
        self.waiting.len() + self.busy.len()
    }

    /// Lets time pass, and takes up to `count` blocks: the nearest in view first. Each stays
    /// busy, and is not taken again, until [`MeshQueue::finish`].
    pub fn take(&mut self, elapsed: Duration, eye: CameraPose, count: usize) -> Vec<IVec3> {
        self.now += elapsed;
        let here = block_of(node_at(eye.position));
        let is_due = |(block, due): &(&IVec3, &Duration)| {
            (**due <= self.now || (**block - here).abs().max_element() <= NEAR)
                && !self.busy.contains(block)
        };
        let mut taken: Vec<_> = self
            .waiting
            .iter()
            .filter(is_due)
            .map(|(&block, _)| block)
            .collect();
        let remoteness = |block: &IVec3| {
            let towards = (*block * BLOCK_SIZE + BLOCK_SIZE / 2).as_vec3() - eye.position;
            let is_behind = towards.dot(eye.direction) < -(BLOCK_SIZE as f32);
            (towards.length() * if is_behind { BEHIND } else { 1.0 }) as u32
        };
        if count < taken.len() {
            taken.select_nth_unstable_by_key(count, remoteness);
            taken.truncate(count);
        }
        taken.sort_unstable_by_key(remoteness);
        for &block in &taken {
            self.waiting.remove(&block);
            self.busy.push(block);
        }
        taken
    }

    /// Notes what a taken block's mesh depends on. False when the block has left the map since.
    pub fn finish(&mut self, map: &Map, block: IVec3, reach: NeighbourMask) -> bool {
        self.busy.retain(|&other| other != block);
        let is_loaded = map.block(block).is_some();
        if is_loaded {
            self.meshed.insert(block, reach);
        }
        is_loaded
    }

    /// Queues every block again, for a renderer that has lost its meshes.
    pub fn restart(&mut self, map: &Map) {
        *self = Self::default();
        map.blocks()
            .for_each(|(block, _)| self.add(block, Duration::ZERO));
    }

    fn add(&mut self, block: IVec3, wait: Duration) {
        let due = self.waiting.entry(block).or_insert(Duration::MAX);
        *due = (self.now + wait).min(*due);
    }
}

fn around() -> impl Iterator<Item = IVec3> {
    (0..27).map(|index| IVec3::new(index % 3, index / 3 % 3, index / 9) - 1)
}

/// The cells of a block that touch the block at `offset`: a face, an edge or a corner.
fn border(offset: IVec3) -> impl Iterator<Item = IVec3> {
    let span = |way: i32| match way {
        -1 => 0..1,
        0 => 0..BLOCK_SIZE,
        _ => BLOCK_SIZE - 1..BLOCK_SIZE,
    };
    span(offset.z).flat_map(move |z| {
        span(offset.y).flat_map(move |y| span(offset.x).map(move |x| IVec3::new(x, y, z)))
    })
}
