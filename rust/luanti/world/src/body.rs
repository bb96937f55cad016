//! The local player's body. The client moves it; the server only checks its speed.

use glam::{Vec2, Vec3};

use crate::Aabb;

/// Time beyond this in one step is dropped, so a stall does not end in a leap.
pub const MAX_STEP: f32 = 0.5;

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
    pub sneak: bool,
    pub sneak_glitch: bool,
    pub new_move: bool,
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
            sneak: true,
            sneak_glitch: false,
            new_move: true,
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
    /// Luanti's special key: fast, where that is allowed, and whatever a game makes of it.
    pub aux1: bool,
    /// Dig, punch or use.
    pub dig: bool,
    /// Place, or right-click.
    pub place: bool,
    /// Narrow the view.
    pub zoom: bool,
}

/// The ways of moving that the player has switched on. The first three count only with the
/// privilege of the same name.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Default)]
#[expect(missing_docs, reason = "named as in Luanti")]
pub struct Modes {
    pub fly: bool,
    pub fast: bool,
    pub noclip: bool,
    pub pitch_move: bool,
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
    /// The player's switches.
    pub modes: Modes,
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
            modes: Modes::default(),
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
}
