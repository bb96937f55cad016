//! One tick's way through the map: sliding along walls, stepping up, landing and bouncing.

use glam::{IVec3, Vec3};
use overseer_world::World;

use super::colliders::{Colliders, ObjectBoxes, Owner};
use super::{Mover, TICK, armour, group_at, limited};

/// The longest way that is taken one axis at a time. A longer one would cut corners.
const MAX_SHIFT: f32 = 0.2;
/// The ledge that a body in mid-air still gets onto.
const AIR_STEP_HEIGHT: f32 = 0.2;
/// With `new_move` off, the player's own step height is not used.
const OLD_STEP_HEIGHT: f32 = 0.6;
/// A step is judged this far in, so that the slowest walker takes it.
const FOOTHOLD: f32 = 0.003;
/// Nothing bounces at less than this speed.
const MIN_BOUNCE: f32 = 3.0;
/// Each node a second that a fall loses beyond this costs a health point.
const HARMLESS_SPEED: f32 = 14.0;

/// What the body met in one tick.
#[derive(Debug, Default)]
pub struct MoveResult {
    pub on_ground: bool,
    pub on_object: bool,
    /// The node that it stands on, hangs from or has bounced off.
    pub floor: Option<IVec3>,
    /// The rating of a node that has thrown it up.
    pub bouncy: i16,
    /// Whether a ledge holds it.
    pub hangs: bool,
    pub impact: Option<Impact>,
}

/// The end of a fall.
#[derive(Debug, Clone, Copy)]
pub struct Impact {
    /// In nodes a second.
    pub change: f32,
    pub on: Owner,
}

impl Impact {
    pub fn damage(self, world: &World) -> u16 {
        const GROUP: &str = "fall_damage_add_percent";
        let factor = |percent: i16| 1.0 + f32::from(percent) / 100.0;
        let hardness = match self.on {
            _ if armour(world, "immortal") != 0 => 0.0,
            Owner::Node(cell) => {
                factor(group_at(world, cell, GROUP)) * factor(armour(world, GROUP))
            }
            Owner::Object => 1.0,
            Owner::Unloaded => 0.0,
        };
        (self.change * hardness - HARMLESS_SPEED).round() as u16
    }
}

impl Mover {
    pub(super) fn travel(
        &mut self,
        world: &World,
        props: &ObjectBoxes,
        gravity: f32,
    ) -> MoveResult {
        let body = &world.body;
        let step_height = match (self.footing.on_ground, body.physics.new_move) {
            (false, _) => AIR_STEP_HEIGHT,
            (true, true) => body.step_height,
            (true, false) => OLD_STEP_HEIGHT,
        };
        let pieces = (self.velocity.length() * TICK / MAX_SHIFT).ceil().max(1.0);
        let seconds = TICK / pieces;
        let mut trip = MoveResult::default();
        for _ in 0..pieces as u32 {
            let before = self.velocity;
            self.velocity = limited(before - Vec3::Y * gravity * seconds);
            let shift = if body.physics.new_move {
                before.midpoint(self.velocity) * seconds
            } else {
                self.velocity * seconds
            };
            let Some(colliders) = Colliders::around(world, props, self.position, shift) else {
                self.velocity = Vec3::ZERO;
                break;
            };
            let mut feet = (self.position - colliders.origin).as_vec3();
            let mut has_bounced = false;
            for axis in [1, 0, 2] {
                let (from, distance) = (body.collision_box.moved(feet), shift[axis]);
                let Some((free, met)) = colliders.first_met(from, axis, distance) else {
                    feet[axis] += distance;
                    continue;
                };
                let onward = distance.abs().max(free * distance.signum() + FOOTHOLD);
                let onward = Vec3::AXES[axis] * onward.copysign(distance);
                if axis != 1
                    && let Some(rise) = colliders.step_up(from, from.moved(onward), step_height)
                {
                    feet += onward + Vec3::Y * rise;
                    continue;
                }
                feet[axis] += free;
                let mut speed = self.velocity[axis];
                if axis == 1 {
                    // It was stopped part of the way through.
                    speed = before.y + (speed - before.y) * (free / distance).max(0.0);
                }
                let bouncy = match met.owner {
                    Owner::Node(cell) if speed.abs() > MIN_BOUNCE => {
                        group_at(world, cell, "bouncy")
                    }
                    _ => 0,
                };
                self.velocity[axis] = -speed * f32::from(bouncy).abs() / 100.0;
                if axis == 1 && distance < 0.0 {
                    has_bounced = bouncy != 0;
                    trip.land(met.owner, self.velocity.y - speed, bouncy);
                }
            }
            self.position = colliders.origin + feet.as_dvec3();
            let under = colliders.under(body.collision_box.moved(feet));
            trip.on_ground = under.is_some() && !has_bounced;
            trip.on_object = under == Some(Owner::Object);
            if let Some(Owner::Node(cell)) = under {
                trip.floor = Some(cell);
            }
        }
        trip
    }
}

impl MoveResult {
    /// Notes that a fall was stopped. Of several stops in a tick, the hardest counts.
    pub fn land(&mut self, on: Owner, change: f32, bouncy: i16) {
        if self.impact.is_none_or(|impact| impact.change < change) {
            (self.impact, self.bouncy) = (Some(Impact { change, on }), bouncy);
        }
    }
}
