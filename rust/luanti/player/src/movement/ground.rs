//! What the node underfoot lets the body do.

use glam::{DVec3, IVec3, Vec3};
use overseer_world::World;

use super::collision::MoveResult;
use super::medium::Medium;
use super::{cell_at, def_at, group_at, jump_speed};

/// The faster a bounce is already, the less a jump adds to it.
const BOOST_DAMPING: f32 = 2.8;
/// The share of a bounce that is left when sneaking.
const SOFTENED: f32 = 2.0 / 3.0;

#[derive(Debug, Clone, Copy, Default)]
pub struct Ground {
    pub on_ground: bool,
    pub can_jump: bool,
    /// These two also forbid swimming and climbing that way.
    pub forbids_rising: bool,
    pub forbids_descending: bool,
    pub slipperiness: i16,
}

impl Ground {
    /// The footing at the end of a trip. A bounce in it is changed as the controls ask.
    pub fn after(
        world: &World,
        trip: &MoveResult,
        position: DVec3,
        medium: Medium,
        velocity: &mut Vec3,
    ) -> Self {
        let cell = trip.floor.unwrap_or_else(|| cell_at(position, 0.0));
        let has = |group| [cell, cell + IVec3::Y].map(|at| group_at(world, at, group)) != [0, 0];
        let forbids_rising = has("disable_jump");
        let (controls, jump) = (world.body.controls, jump_speed(&world.body));
        let bouncy = trip.bouncy;
        let has_support = (trip.on_ground && !medium.is_climbing) || trip.hangs || bouncy != 0;
        let mut can_jump = has_support && !forbids_rising && jump != 0.0;
        if bouncy > 0 && !forbids_rising && (controls.jump || controls.sneak) {
            if !controls.jump {
                velocity.y *= SOFTENED;
            } else if jump > 0.0 {
                velocity.y += jump * jump / (jump + velocity.y * BOOST_DAMPING);
            }
            can_jump = false;
        }
        // A negative rating is a bounce that the player cannot add to.
        can_jump &= !(bouncy < 0 && velocity.y > jump);
        let floor = def_at(world, cell).filter(|def| def.walkable);
        Self {
            on_ground: trip.on_ground,
            can_jump,
            forbids_rising,
            forbids_descending: has("disable_descend"),
            slipperiness: floor.map_or(0, |def| def.group("slippery").max(0)),
        }
    }
}
