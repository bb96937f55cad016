//! How the controls change the velocity in one tick.

use glam::{Quat, Vec2, Vec3, Vec3Swizzles};
use overseer_world::{Body, Modes, World};

use super::TICK;
use super::ground::Ground;
use super::medium::Medium;

/// Luanti's settings give a tenth of the real acceleration and half of the real gravity.
const ACCELERATION_SCALE: f32 = 10.0;
const GRAVITY_SCALE: f32 = 2.0;
/// A body that falls faster than this has no more ground to push off from.
const MAX_FALL_TO_JUMP: f32 = 0.5;
/// The least grip that a slippery node leaves.
const MIN_GRIP: f32 = 0.001;
/// Slower movement than this takes no steps.
const STRIDING_SPEED: f32 = 1.0;

pub struct Acceleration<'a> {
    body: &'a Body,
    /// Those that the player has the privileges for.
    modes: Modes,
    medium: Medium,
    footing: Ground,
}

impl<'a> Acceleration<'a> {
    pub fn new(world: &'a World, medium: Medium, footing: Ground) -> Self {
        let has = |privilege: &str| world.has_privilege(privilege);
        let wanted = world.body.modes;
        let fly = wanted.fly && has("fly");
        let modes = Modes {
            fly,
            fast: wanted.fast && has("fast"),
            noclip: wanted.noclip && fly && has("noclip"),
            pitch_move: wanted.pitch_move && (fly || medium.is_swimming),
        };
        Self {
            body: &world.body,
            modes,
            medium,
            footing,
        }
    }

    pub fn is_flying(&self) -> bool {
        self.modes.fly
    }

    /// Whether it passes through everything.
    pub fn is_ghost(&self) -> bool {
        self.modes.noclip
    }

    pub fn jumps(&self, velocity: Vec3) -> bool {
        self.is_pushing_off() && velocity.y >= -MAX_FALL_TO_JUMP
    }

    /// Whether it keeps to a ledge, once it is in `medium`.
    pub fn may_grip(&self, medium: Medium) -> bool {
        let is_afoot = !self.modes.fly && !medium.is_swimming && !medium.is_climbing;
        is_afoot && self.body.controls.sneak && self.body.physics.sneak
    }

    pub fn is_striding(&self, velocity: Vec3, on_ground: bool) -> bool {
        let is_moving = velocity.xz().length() > STRIDING_SPEED;
        (is_moving && on_ground)
            || (self.medium.is_swimming && (is_moving || self.lift() != 0.0))
            || (self.medium.is_climbing && velocity.y.abs() > STRIDING_SPEED)
    }

    /// Downwards, in nodes a second squared.
    pub fn gravity(&self) -> f32 {
        let Body {
            movement, physics, ..
        } = self.body;
        let is_aimed = self.modes.pitch_move && self.body.controls.walk != Vec2::ZERO;
        let setting = if self.modes.fly || self.medium.is_climbing {
            0.0
        } else if !self.medium.is_swimming {
            movement.gravity * physics.gravity
        } else if is_aimed || self.lift() != 0.0 {
            0.0
        } else {
            movement.liquid_sink * physics.liquid_sink
        };
        setting * GRAVITY_SCALE
    }

    /// The velocity after the body's own effort and the drag of what it is in.
    pub fn apply(&self, velocity: Vec3) -> Vec3 {
        let body = self.body;
        let mut facing = Quat::from_rotation_y(-body.yaw.to_radians());
        if self.modes.pitch_move {
            facing *= Quat::from_rotation_x(body.pitch.to_radians());
        }
        let walk = body.controls.walk.clamp_length_max(1.0) * self.level_speed();
        let wanted = Vec3::new(walk.x, self.lift() * self.vertical_speed(), walk.y);
        let lacking = wanted * body.physics.speed - facing.inverse() * velocity;

        let (level, vertical) = self.efforts();
        let change = lacking.with_y(0.0).clamp_length_max(level)
            + Vec3::Y * lacking.y.min(vertical).max(-vertical);
        let steered = velocity + facing * change;
        // Turning there and back leaves crumbs, which would be reported to the server for ever.
        let steered = Vec3::select(steered.abs().cmplt(Vec3::splat(1e-4)), Vec3::ZERO, steered);
        if self.modes.fly {
            steered
        } else {
            self.medium.slow(body, steered)
        }
    }

    fn is_pushing_off(&self) -> bool {
        self.body.controls.jump && self.footing.can_jump && !self.modes.fly
    }

    /// Flying in fast mode needs no key.
    fn is_hurrying(&self) -> bool {
        self.modes.fast && (self.body.controls.aux1 || self.modes.fly)
    }

    /// 1 while flying, swimming or climbing up, and -1 while going down.
    fn lift(&self) -> f32 {
        let Self {
            medium, footing, ..
        } = self;
        let (may_rise, may_descend) = if self.modes.fly {
            (true, true)
        } else {
            let may_rise = !footing.forbids_rising && !footing.can_jump;
            (
                (medium.is_swimming || medium.is_climbing) && may_rise,
                (medium.is_wet() || medium.is_climbing) && !footing.forbids_descending,
            )
        };
        match (self.body.controls.jump, self.body.controls.sneak) {
            (true, false) if may_rise => 1.0,
            (false, true) if may_descend => -1.0,
            _ => 0.0,
        }
    }

    fn level_speed(&self) -> f32 {
        let Body {
            movement, physics, ..
        } = self.body;
        if self.is_hurrying() {
            movement.speed_fast * physics.speed_fast
        } else if self.body.controls.sneak && !self.modes.fly && !self.medium.is_wet() {
            movement.speed_crouch * physics.speed_crouch
        } else {
            movement.speed_walk * physics.speed_walk
        }
    }

    fn vertical_speed(&self) -> f32 {
        if self.is_hurrying() || self.modes.fly || self.medium.is_wet() {
            self.level_speed()
        } else {
            self.body.movement.speed_climb * self.body.physics.speed_climb
        }
    }

    /// The most that a tick changes the level speed and the vertical one.
    fn efforts(&self) -> (f32, f32) {
        let Self {
            body: Body {
                movement, physics, ..
            },
            medium,
            footing,
            ..
        } = self;
        let is_supported =
            footing.on_ground || self.modes.fly || medium.is_climbing || medium.is_swimming;
        let is_airborne = !is_supported || self.is_pushing_off();
        let setting = if self.is_hurrying() {
            movement.acceleration_fast * physics.acceleration_fast
        } else if is_airborne {
            movement.acceleration_air * physics.acceleration_air
        } else {
            movement.acceleration_default * physics.acceleration_default
        };
        // A body that may not walk must still come to rest after a push.
        let brakes = physics.speed <= 0.0 && footing.on_ground;
        let factor = if brakes { 1.0 } else { physics.speed };
        let effort = (setting * factor * ACCELERATION_SCALE * TICK).max(0.0);
        (effort * self.grip(), if is_airborne { 0.0 } else { effort })
    }

    fn grip(&self) -> f32 {
        if self.modes.fly || self.medium.is_wet() {
            return 1.0;
        }
        // Coasting slides twice as far as walking against it.
        let is_coasting = self.body.controls.walk == Vec2::ZERO;
        let slip = f32::from(self.footing.slipperiness) * if is_coasting { 2.0 } else { 1.0 };
        (1.0 + slip).recip().max(MIN_GRIP)
    }
}
