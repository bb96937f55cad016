//! Moving the player's body. The client does it; the server only checks the speed.
//!
//! Time passes in ticks of one length, so the frame rate changes nothing. The [`Body`] that
//! everyone else sees lies between the last two ticks.

mod acceleration;
mod colliders;
mod collision;
mod event;
mod footsteps;
mod ground;
mod medium;
mod sneak;

use glam::{DVec3, IVec3, Vec3};
use overseer_world::{Body, Controls, MAX_STEP, NodeDef, World};

use acceleration::Acceleration;
use colliders::ObjectBoxes;
pub use event::MoveEvent;
use footsteps::FootstepTimer;
use ground::Ground;
use medium::Medium;
use sneak::SneakNode;

/// The engine's drag and sinking depend on the length of its steps, which is this at its usual
/// 60 frames a second.
const TICK: f32 = 1.0 / 120.0;
/// The server counts the time for walking from when it moved the body, somewhere in that frame.
const MAX_FRAME_AFTER_MOVE: f32 = 1.0 / 30.0;
/// In nodes a second along each axis.
const MAX_SPEED: f32 = 500.0;

/// The state of the body's simulation, beyond what [`Body`] tells.
#[derive(Debug, Clone, Default)]
pub struct Mover {
    /// In double precision, because a tick's sinking is less than an `f32` can tell far out.
    position: DVec3,
    /// A tick earlier.
    previous: DVec3,
    velocity: Vec3,
    /// Seconds that are too few for a tick.
    spare: f32,
    /// The position as it was last put in the body. Any other is the server's doing.
    shown: Vec3,
    /// What the server has added to the velocity since the last tick.
    push: Vec3,
    was_rooted: bool,
    medium: Medium,
    footing: Ground,
    ledge: Option<SneakNode>,
    stride: FootstepTimer,
}

impl Mover {
    /// Moves the body on by some seconds. It waits wherever the map is not loaded.
    pub fn step(&mut self, world: &mut World, seconds: f32, controls: Controls) -> Vec<MoveEvent> {
        let mut move_events = Vec::new();
        world.body.controls = if is_dead(world) {
            Controls::default()
        } else {
            controls
        };
        let longest = self.follow_server(&world.body);
        if is_held(world) {
            self.rest(&world.body);
        } else {
            self.spare += seconds.max(0.0).min(longest);
            let props = ObjectBoxes::near(world, self.position);
            while self.spare >= TICK {
                self.spare -= TICK;
                self.tick(world, &props, &mut move_events);
            }
        }
        let moved = (self.position - self.previous) * f64::from(self.spare / TICK);
        self.shown = (self.previous + moved).as_vec3();
        let body = &mut world.body;
        body.position = self.shown;
        body.velocity = self.velocity;
        body.on_ground = self.footing.on_ground;
        body.in_liquid = self.medium.is_swimming;
        move_events
    }

    /// How far through a pair of steps the body is, from 0 to 1. It is 0 at rest.
    pub fn stride(&self) -> f32 {
        self.stride.phase()
    }

    /// Takes in moves and pushes, and returns the most seconds that this frame may count for.
    fn follow_server(&mut self, body: &Body) -> f32 {
        self.push += body.velocity - self.velocity;
        // With a speed of 0 nothing would brake the body, and the server would call that cheating.
        let is_rooted = body.physics.speed <= 0.0;
        if is_rooted && !self.was_rooted {
            self.velocity *= Vec3::Y;
        }
        self.was_rooted = is_rooted;
        if body.position == self.shown {
            return MAX_STEP;
        }
        self.position = body.position.as_dvec3();
        self.previous = self.position;
        self.ledge = None;
        MAX_FRAME_AFTER_MOVE
    }

    fn rest(&mut self, body: &Body) {
        let position = body.position.as_dvec3();
        *self = Self {
            position,
            previous: position,
            was_rooted: self.was_rooted,
            ..Self::default()
        };
    }

    fn tick(&mut self, world: &World, props: &ObjectBoxes, move_events: &mut Vec<MoveEvent>) {
        let body = &world.body;
        self.previous = self.position;
        let steering = Acceleration::new(world, self.medium, self.footing);
        if steering.jumps(self.velocity) {
            self.velocity.y = jump_speed(body);
            move_events.push(MoveEvent::Jumped);
        }
        self.velocity = steering.apply(self.velocity);
        let push = std::mem::take(&mut self.push);
        if steering.is_ghost() {
            self.velocity = limited(self.velocity);
            self.position += (self.velocity * TICK).as_dvec3();
            (self.medium, self.footing, self.ledge) = Default::default();
            self.stride = FootstepTimer::default();
            return;
        }
        self.velocity = limited(self.velocity + push);
        self.medium = self.medium.at(world, self.position, steering.is_flying());

        let was_on_ground = self.footing.on_ground;
        let mut trip = self.travel(world, props, steering.gravity());
        let grips = steering.may_grip(self.medium);
        let ledge = self.ledge.filter(|_| grips);
        if let Some(ledge) = ledge {
            ledge.hold(
                world,
                props,
                &mut self.position,
                &mut self.velocity,
                &mut trip,
            );
        }
        self.ledge = grips
            .then(|| SneakNode::find(world, self.position, ledge))
            .flatten();
        self.footing = Ground::after(world, &trip, self.position, self.medium, &mut self.velocity);
        if steering.is_flying() {
            self.stride = FootstepTimer::default();
            return;
        }

        let damage = trip.impact.map_or(0, |impact| impact.damage(world));
        move_events.extend((damage > 0).then_some(MoveEvent::Fell { damage }));
        let node = || footsteps::node_underfoot(world, self.position, self.medium, trip.on_ground);
        let has_landed = trip.on_ground && !was_on_ground && !trip.on_object;
        let is_striding = steering.is_striding(self.velocity, trip.on_ground);
        let has_stepped = self.stride.advance(is_striding, self.velocity.length());
        if (has_landed || has_stepped) && self.stride.take_sound() {
            move_events.push(if has_landed {
                MoveEvent::Landed { node: node() }
            } else {
                MoveEvent::Footstep { node: node() }
            });
        }
    }
}

fn is_dead(world: &World) -> bool {
    world.hp == 0 && armour(world, "immortal") == 0
}

/// Whether the body is not ours to move. The player's object brings its size and its overrides.
fn is_held(world: &World) -> bool {
    world.player_id().is_none() || world.is_carried() || world.body.physics.is_frozen()
}

/// The player's rating in an armour group.
fn armour(world: &World, group: &str) -> i16 {
    world
        .player()
        .and_then(|player| player.armor_groups.get(group).copied())
        .unwrap_or(0)
}

fn jump_speed(body: &Body) -> f32 {
    body.movement.speed_jump * body.physics.jump
}

/// Extreme factors from the server can overflow; such a speed is dropped.
fn limited(velocity: Vec3) -> Vec3 {
    if velocity.is_finite() {
        velocity.clamp(Vec3::splat(-MAX_SPEED), Vec3::splat(MAX_SPEED))
    } else {
        Vec3::ZERO
    }
}

/// The cell that holds a point some way above `position`. Feet on a floor are in the cell above it.
fn cell_at(position: DVec3, height: f32) -> IVec3 {
    let lifted = position + DVec3::Y * (f64::from(height) + 1e-4);
    // Far outside any map, but with room to look at the neighbours.
    let far = DVec3::splat(1e6);
    (lifted + 0.5).floor().clamp(-far, far).as_ivec3()
}

fn def_at(world: &World, cell: IVec3) -> Option<&NodeDef> {
    let node = world.map.node(cell)?;
    Some(world.defs.get(node.content))
}

fn group_at(world: &World, cell: IVec3, group: &str) -> i16 {
    def_at(world, cell).map_or(0, |def| def.group(group))
}
