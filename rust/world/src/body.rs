//! The local player's body. The client moves it; the server only checks its speed.

use glam::{Vec2, Vec3, Vec3Swizzles};

use crate::collision::Terrain;
use crate::{Aabb, Map, NodeDefs};

/// The longest slice of time moved in one go, in seconds.
const SLICE: f32 = 0.01;
/// Time beyond this in one step is dropped, so a stall does not end in a leap.
pub(crate) const MAX_STEP: f32 = 0.5;
/// In nodes a second; it keeps each slice's search of the map small.
const MAX_SPEED: f32 = 500.0;
/// The ledge that a body in mid-air still gets onto.
const AIR_STEP_HEIGHT: f32 = 0.2;
/// Luanti's settings give a tenth of the real acceleration and half of the real gravity.
const ACCELERATION_SCALE: f32 = 10.0;
const GRAVITY_SCALE: f32 = 2.0;
/// How fast a body that does not swim sinks, at the default setting of 10.
const SINK_SPEED: f32 = 0.1;

/// The server's movement settings (`movement_*`), in its own units.
#[derive(Debug, Clone, Copy, PartialEq)]
#[expect(missing_docs, reason = "named as in Luanti's settings")]
pub struct Movement {
    pub acceleration_default: f32,
    pub acceleration_air: f32,
    pub acceleration_fast: f32,
    pub speed_walk: f32,
    pub speed_crouch: f32,
    pub speed_fast: f32,
    pub speed_climb: f32,
    pub speed_jump: f32,
    pub liquid_fluidity: f32,
    pub liquid_fluidity_smooth: f32,
    pub liquid_sink: f32,
    pub gravity: f32,
}

impl Default for Movement {
    fn default() -> Self {
        Self {
            acceleration_default: 3.0,
            acceleration_air: 2.0,
            acceleration_fast: 10.0,
            speed_walk: 4.0,
            speed_crouch: 1.35,
            speed_fast: 20.0,
            speed_climb: 3.0,
            speed_jump: 6.5,
            liquid_fluidity: 1.0,
            liquid_fluidity_smooth: 0.5,
            liquid_sink: 10.0,
            gravity: 9.81,
        }
    }
}

/// The factors of `set_physics_override` that the body obeys.
#[derive(Debug, Clone, Copy, PartialEq)]
#[expect(missing_docs, reason = "named as in Luanti's API")]
pub struct PhysicsOverride {
    pub speed: f32,
    pub jump: f32,
    pub gravity: f32,
    pub speed_walk: f32,
    pub speed_climb: f32,
    pub speed_crouch: f32,
    pub speed_fast: f32,
    pub acceleration_fast: f32,
    pub liquid_fluidity: f32,
    pub liquid_fluidity_smooth: f32,
    pub liquid_sink: f32,
    pub acceleration_default: f32,
    pub acceleration_air: f32,
}

impl Default for PhysicsOverride {
    fn default() -> Self {
        Self {
            speed: 1.0,
            jump: 1.0,
            gravity: 1.0,
            speed_walk: 1.0,
            speed_climb: 1.0,
            speed_crouch: 1.0,
            speed_fast: 1.0,
            acceleration_fast: 1.0,
            liquid_fluidity: 1.0,
            liquid_fluidity_smooth: 1.0,
            liquid_sink: 1.0,
            acceleration_default: 1.0,
            acceleration_air: 1.0,
        }
    }
}

impl PhysicsOverride {
    /// Whether the server means the body to stay exactly where it is.
    pub fn is_frozen(&self) -> bool {
        self.speed == 0.0 && self.jump == 0.0 && self.gravity == 0.0
    }
}

/// What the player is pressing.
#[derive(Debug, Clone, Copy, PartialEq, Default)]
pub struct Controls {
    /// x to the right and y forward, relative to the yaw. Longer than 1 counts as 1.
    pub walk: Vec2,
    /// Jump, or swim or climb up.
    pub jump: bool,
    /// Walk slowly, or swim or climb down.
    pub sneak: bool,
}

/// The local player's body.
#[derive(Debug, Clone, PartialEq)]
pub struct Body {
    /// The point between its feet.
    pub position: Vec3,
    /// In nodes a second.
    pub velocity: Vec3,
    /// Degrees: 0 looks along +z and 90 along -x. The caller turns it, and so may the server.
    pub yaw: f32,
    /// Degrees: 90 looks straight down. The caller turns it, and so may the server.
    pub pitch: f32,
    /// Around `position`.
    pub collision_box: Aabb,
    /// The eyes above `position`.
    pub eye_height: f32,
    /// The ledge it walks up.
    pub step_height: f32,
    /// The server's settings.
    pub movement: Movement,
    /// The server's factors on them.
    pub physics: PhysicsOverride,
    /// Whether it stands on something.
    pub on_ground: bool,
    /// Whether it swims.
    pub in_liquid: bool,
    /// What was pressed in the last step.
    pub controls: Controls,
}

impl Default for Body {
    fn default() -> Self {
        Self {
            position: Vec3::ZERO,
            velocity: Vec3::ZERO,
            yaw: 0.0,
            pitch: 0.0,
            collision_box: Aabb::new(Vec3::new(-0.3, 0.0, -0.3), Vec3::new(0.3, 1.77, 0.3)),
            eye_height: 1.625,
            step_height: 0.6,
            movement: Movement::default(),
            physics: PhysicsOverride::default(),
            on_ground: false,
            in_liquid: false,
            controls: Controls::default(),
        }
    }
}

impl Body {
    /// Where a first-person camera goes.
    pub fn eye(&self) -> Vec3 {
        self.position + Vec3::Y * self.eye_height
    }

    /// The unit vector it looks along.
    pub fn look_direction(&self) -> Vec3 {
        let (yaw, pitch) = (self.yaw.to_radians(), self.pitch.to_radians());
        Vec3::new(
            -yaw.sin() * pitch.cos(),
            -pitch.sin(),
            yaw.cos() * pitch.cos(),
        )
    }

    /// Moves it on by some seconds. It waits wherever the map is not loaded.
    pub fn step(&mut self, seconds: f32, controls: Controls, map: &Map, defs: &NodeDefs) {
        self.controls = controls;
        if self.physics.is_frozen() {
            self.velocity = Vec3::ZERO;
            return;
        }
        let seconds = seconds.min(MAX_STEP);
        let slices = (seconds / SLICE).ceil();
        for _ in 0..slices as u32 {
            self.advance(seconds / slices, Terrain { map, defs });
        }
    }

    fn advance(&mut self, seconds: f32, terrain: Terrain<'_>) {
        // A swimmer keeps swimming until the feet are nearly out, which gets them onto a bank.
        let depth = if self.in_liquid { 0.1 } else { 0.5 };
        let liquid = terrain
            .def_at(self.position + Vec3::Y * depth)
            .filter(|def| def.liquid_move_physics);
        self.in_liquid = liquid.is_some();
        let climbing = [0.5, -0.2].into_iter().any(|height| {
            terrain
                .def_at(self.position + Vec3::Y * height)
                .is_some_and(|def| def.climbable)
        });
        let drag = liquid.map_or(1.0, |def| 1.0 + 0.3 * f32::from(def.move_resistance));

        let gravity = self.steer(seconds, climbing, drag);
        // Extreme factors from the server can overflow; such a speed is dropped.
        self.velocity = if self.velocity.is_finite() {
            self.velocity.clamp_length_max(MAX_SPEED)
        } else {
            Vec3::ZERO
        };
        let shift = (self.velocity - Vec3::Y * gravity * seconds / 2.0) * seconds;
        self.velocity.y -= gravity * seconds;

        let step_height = if self.on_ground {
            self.step_height
        } else {
            AIR_STEP_HEIGHT
        };
        let Some(slide) = terrain.slide(self.collision_box, self.position, shift, step_height)
        else {
            self.velocity = Vec3::ZERO;
            return;
        };
        self.position = slide.position;
        self.on_ground = slide.blocked.y && shift.y < 0.0;
        self.velocity = Vec3::select(slide.blocked, Vec3::ZERO, self.velocity);
    }

    /// Changes the velocity as the controls ask, and returns the gravity that then acts.
    fn steer(&mut self, seconds: f32, climbing: bool, drag: f32) -> f32 {
        let Self {
            movement,
            physics,
            controls,
            ..
        } = *self;
        let walk_speed = movement.speed_walk * physics.speed_walk * physics.speed / drag;
        let speed = if controls.sneak && !self.in_liquid {
            movement.speed_crouch * physics.speed_crouch * physics.speed
        } else {
            walk_speed
        };
        let acceleration = if self.on_ground || self.in_liquid || climbing {
            movement.acceleration_default * physics.acceleration_default
        } else {
            movement.acceleration_air * physics.acceleration_air
        };
        // A body slowed to nothing must still be able to stop, or the server would pull it back.
        let change =
            (acceleration * ACCELERATION_SCALE * physics.speed.max(1.0) * seconds).max(0.0);
        let wanted = Vec2::from_angle(self.yaw.to_radians())
            .rotate(controls.walk.clamp_length_max(1.0))
            * speed;
        let level = self.velocity.xz().move_towards(wanted, change);
        self.velocity = Vec3::new(level.x, self.velocity.y, level.y);

        let up = f32::from(controls.jump) - f32::from(controls.sneak);
        let wanted_rise = if climbing {
            up * movement.speed_climb * physics.speed_climb * physics.speed
        } else if self.in_liquid && up == 0.0 {
            -SINK_SPEED * movement.liquid_sink * physics.liquid_sink / drag
        } else if self.in_liquid {
            up * walk_speed
        } else {
            if controls.jump && self.on_ground {
                self.velocity.y = movement.speed_jump * physics.jump;
            }
            return movement.gravity * physics.gravity * GRAVITY_SCALE;
        };
        self.velocity.y += (wanted_rise - self.velocity.y).min(change).max(-change);
        0.0
    }
}
