//! Meshes an observation, on a worker thread. Nothing here can reach the map.

use std::collections::HashMap;
use std::hash::{DefaultHasher, Hash, Hasher};

use glam::IVec3;
use overseer_mesh::{Style, Tables, Volume};
use overseer_planning::{Cell, Observation};
use overseer_world::{AIR, BLOCK_SIZE, Node, UNKNOWN, block_of};

use crate::geometry::Geometry;

/// Observations carry no light, so every cell is under the open sky.
const DAYLIGHT: u8 = 15;
/// The shown level is the top of each volume.
const TOP: i32 = BLOCK_SIZE - 1;

/// A block whose cells have changed.
pub struct Rebuilt {
    /// The position of the volume's first cell.
    pub origin: IVec3,
    pub fingerprint: u64,
    pub geometry: Geometry,
}

/// Meshes the blocks whose fingerprints differ from `drawn`.
pub fn rebuild(
    observation: &Observation,
    tables: &Tables,
    drawn: &HashMap<IVec3, u64>,
) -> Vec<Rebuilt> {
    let palette: Vec<Node> = observation
        .palette()
        .iter()
        .map(|entry| Node {
            content: tables.defs().id_of(&entry.name).unwrap_or(UNKNOWN),
            param1: DAYLIGHT,
            param2: entry.param2,
        })
        .collect();
    let slices: Vec<Vec<Cell>> = observation
        .slices()
        .iter()
        .map(|slice| slice.geometry().collect())
        .collect();

    let rect = observation.rect();
    let first = block_of(IVec3::new(rect.x0, 0, rect.z0));
    let last = block_of(IVec3::new(rect.x1, 0, rect.z1));
    let mut rebuilt = Vec::new();
    for z in first.z..=last.z {
        for x in first.x..=last.x {
            let origin = IVec3::new(x * BLOCK_SIZE, observation.level() - TOP, z * BLOCK_SIZE);
            let volume = volume(observation, &slices, &palette, origin);
            let mut hasher = DefaultHasher::new();
            volume.hash(&mut hasher);
            let fingerprint = hasher.finish();
            if drawn.get(&origin) != Some(&fingerprint) {
                rebuilt.push(Rebuilt {
                    origin,
                    fingerprint,
                    geometry: Geometry::of(tables.mesh(&volume, Style::Plan)),
                });
            }
        }
    }
    rebuilt
}

fn volume(
    observation: &Observation,
    slices: &[Vec<Cell>],
    palette: &[Node],
    origin: IVec3,
) -> Volume {
    let air = Node {
        param1: DAYLIGHT,
        ..Node::new(AIR)
    };
    let mut volume = Volume::default();
    for z in -1..=BLOCK_SIZE {
        // What is above the level is cut away.
        volume.row_mut(TOP + 1, z).fill(air);
        for x in -1..=BLOCK_SIZE {
            let Some(index) = observation.rect().index(origin.x + x, origin.z + z) else {
                continue;
            };
            for (y, slice) in (0..=TOP).rev().zip(slices) {
                let node = match slice[index] {
                    Cell::Unknown => continue,
                    Cell::Air => air,
                    Cell::Node(entry) => palette[usize::from(entry)],
                };
                volume.set(IVec3::new(x, y, z), node);
            }
        }
    }
    volume
}
