//! Whether the eye can see daylight, or is underground.

use fastrand::Rng;
use glam::Vec3;
use overseer_world::{IGNORE, World, node_at};

use crate::light::{SUNLIGHT, levels};
use crate::random;

const RAYS_A_FRAME: usize = 8;
const RAY_NODES: u8 = 60;
/// Daylight counts as seen until this many frames' rays in a row have missed it.
const PATIENCE: u8 = 30;

/// Looks for daylight a few rays at a time.
pub(super) struct SkyVisibility {
    random: Rng,
    misses: u8,
}

impl Default for SkyVisibility {
    fn default() -> Self {
        Self {
            random: Rng::with_seed(0),
            misses: PATIENCE,
        }
    }
}

impl SkyVisibility {
    pub fn sees_daylight(&mut self, world: &World, eye: Vec3, look: Vec3) -> bool {
        let [day, night] = levels(world.map.node(node_at(eye)), &world.defs);
        let mut rays = (0..RAYS_A_FRAME).map(|_| look + random::direction(&mut self.random) * 0.8);
        if day > night || rays.any(|ray| reaches_daylight(world, eye, ray.normalize_or(look))) {
            self.misses = 0;
        } else {
            self.misses = self.misses.saturating_add(1);
        }
        self.misses < PATIENCE
    }
}

fn reaches_daylight(world: &World, eye: Vec3, direction: Vec3) -> bool {
    (0..RAY_NODES)
        .map_while(|step| world.map.node(node_at(eye + direction * f32::from(step))))
        .take_while(|node| node.content != IGNORE && world.defs.get(node.content).light_propagates)
        .any(|node| levels(Some(node), &world.defs)[0] == SUNLIGHT)
}
