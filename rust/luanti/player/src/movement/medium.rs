//! What the body is in: air, a liquid, a ladder, or something thick.

use glam::{DVec3, Vec3};
use overseer_world::{Body, World};

use super::{TICK, cell_at, def_at};

/// Swimming begins at this depth, and ends at the shallower one, which gets a swimmer onto a bank.
const DEPTH_TO_SWIM: f32 = 0.5;
const DEPTH_TO_STAY: f32 = 0.1;
/// A ladder is held at either of these heights above the feet.
const HOLDS: [f32; 2] = [0.5, -0.2];
/// The share of the speed that a resistance of 1 takes away in a second.
const DRAG: f32 = 10.0;
/// What each further level of resistance adds to that, as a share of it.
const DRAG_PER_LEVEL: f32 = 0.3;

#[derive(Debug, Clone, Copy, Default)]
pub struct Medium {
    pub is_swimming: bool,
    pub has_wet_feet: bool,
    pub is_climbing: bool,
    resistance: u8,
}

impl Medium {
    pub fn at(self, world: &World, position: DVec3, is_flying: bool) -> Self {
        let def = |height| def_at(world, cell_at(position, height));
        let around = def(if self.is_swimming {
            DEPTH_TO_STAY
        } else {
            DEPTH_TO_SWIM
        });
        let is_ladder = |height| def(height).is_some_and(|def| def.climbable);
        Self {
            is_swimming: around.is_some_and(|def| def.liquid_move_physics),
            has_wet_feet: def(0.0).is_some_and(|def| def.liquid_move_physics),
            is_climbing: !is_flying && HOLDS.into_iter().any(is_ladder),
            resistance: around.map_or(0, |def| def.move_resistance),
        }
    }

    pub fn is_wet(self) -> bool {
        self.is_swimming || self.has_wet_feet
    }

    /// The velocity after a tick of drag.
    pub fn slow(self, body: &Body, velocity: Vec3) -> Vec3 {
        if self.resistance == 0 {
            return velocity;
        }
        let Body {
            movement, physics, ..
        } = body;
        let mut felt = velocity.length();
        if self.is_wet() {
            let fluidity = movement.liquid_fluidity * physics.liquid_fluidity.max(1.0);
            let most = 10.0 * movement.liquid_fluidity_smooth * physics.liquid_fluidity_smooth;
            felt = (felt / fluidity.max(1e-4)).min(most.max(0.0));
        }
        let thickness = 1.0 + DRAG_PER_LEVEL * f32::from(self.resistance - 1);
        velocity.move_towards(Vec3::ZERO, felt * thickness * DRAG * TICK)
    }
}
