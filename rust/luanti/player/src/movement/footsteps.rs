//! The rhythm of footsteps.

use glam::DVec3;
use overseer_world::{AIR, ContentId, World};

use super::medium::Medium;
use super::{TICK, cell_at};

/// Nodes covered by a left and a right step.
const LENGTH: f32 = 10.0 / 3.0;
/// Beyond this speed the steps only get longer.
const MAX_PACE: f32 = 7.0;
/// How fast a step that was begun is finished on stopping.
const SETTLING_PACE: f32 = 6.0;
/// Landing and walking on make one sound, not two.
const MIN_GAP: f32 = 0.03;

#[derive(Debug, Clone, Copy, Default)]
pub struct FootstepTimer {
    phase: f32,
    /// Seconds until there may be another sound.
    hush: f32,
}

impl FootstepTimer {
    pub fn phase(self) -> f32 {
        self.phase
    }

    /// Lets a tick pass, and says whether a foot came down in it.
    pub fn advance(&mut self, is_striding: bool, speed: f32) -> bool {
        self.hush = (self.hush - TICK).max(0.0);
        let before = self.phase;
        if is_striding {
            self.phase = (before + speed.min(MAX_PACE) * TICK / LENGTH).fract();
            return (before == 0.0 && speed > 0.0) || (before < 0.5) != (self.phase < 0.5);
        }
        let way = (before * 2.0).round() / 2.0 - before;
        let most = SETTLING_PACE * TICK / LENGTH;
        self.phase = if way.abs() > most {
            before + most.copysign(way)
        } else {
            0.0
        };
        false
    }

    /// Whether a step may be heard now. If so, the next must wait.
    pub fn take_sound(&mut self) -> bool {
        let may = self.hush == 0.0;
        if may {
            self.hush = MIN_GAP;
        }
        may
    }
}

/// The node that a step is heard on.
pub fn node_underfoot(
    world: &World,
    position: DVec3,
    medium: Medium,
    on_ground: bool,
) -> ContentId {
    let depth = match (medium.has_wet_feet, on_ground) {
        (true, _) => 0.0,
        // Less than a carpet's thickness.
        (false, true) => 0.05,
        (false, false) => 0.5,
    };
    let cell = cell_at(position, world.body.collision_box.min.y - depth);
    world.map.node(cell).map_or(AIR, |node| node.content)
}
