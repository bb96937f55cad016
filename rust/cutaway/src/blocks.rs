//! Cuts a cutaway into blocks, and meshes those that have changed.

use std::collections::HashMap;
use std::hash::{DefaultHasher, Hash, Hasher};

use glam::IVec3;
use overseer_mesh::{Mesh, Style, Tables, Volume};
use overseer_world::{Aabb, BLOCK_SIZE, Nodes, block_of};

use crate::Cutaway;

/// The shown level is the top of each volume.
const TOP: i32 = BLOCK_SIZE - 1;

/// A block whose cells or light have changed.
pub struct Rebuilt {
    /// The position of its first cell.
    pub origin: IVec3,
    /// Stands for everything that its mesh depends on.
    pub fingerprint: u64,
    /// Clipped to the level and the rectangle.
    pub mesh: Mesh,
}

impl Cutaway {
    /// Meshes the blocks whose fingerprints differ from those in `drawn`, which is by origin.
    pub fn rebuild(&self, tables: &Tables, drawn: &HashMap<IVec3, u64>) -> Vec<Rebuilt> {
        let (rect, level) = (self.observation.rect(), self.observation.level());
        let low = IVec3::new(rect.x0, level - TOP, rect.z0);
        let high = IVec3::new(rect.x1, level, rect.z1);
        let (first, last) = (block_of(low), block_of(high));
        let mut rebuilt = Vec::new();
        for z in first.z..=last.z {
            for x in first.x..=last.x {
                let origin = IVec3::new(x * BLOCK_SIZE, low.y, z * BLOCK_SIZE);
                let volume = self.volume(origin);
                let mut hasher = DefaultHasher::new();
                volume.hash(&mut hasher);
                let fingerprint = hasher.finish();
                if drawn.get(&origin) != Some(&fingerprint) {
                    let mut mesh = tables.mesh(&volume, Style::Plan);
                    let [low, high] = [low, high].map(|cell| (cell - origin).as_vec3());
                    mesh.clip(Aabb::new(low - 0.5, high + 0.5));
                    rebuilt.push(Rebuilt {
                        origin,
                        fingerprint,
                        mesh,
                    });
                }
            }
        }
        rebuilt
    }

    fn volume(&self, origin: IVec3) -> Volume {
        let lowest = TOP + 1 - self.observation.slices().len() as i32;
        let mut volume = Volume::default();
        for z in -1..=BLOCK_SIZE {
            for y in lowest..=TOP + 1 {
                for (x, cell) in (-1..).zip(volume.row_mut(y, z)) {
                    *cell = self.node(origin + IVec3::new(x, y, z)).unwrap_or(*cell);
                }
            }
        }
        volume
    }
}
