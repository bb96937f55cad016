//! Where the player's camera is, and how wide it sees.

use std::f32::consts::{PI, TAU};

use glam::{Quat, Vec3};
use overseer_world::{CameraMode, FieldOfView, World};

use crate::Ray;

/// How far an outside camera stands from the head, and how far it keeps from a wall.
const DISTANCE: f32 = 2.75;
const CLEARANCE: f32 = 0.25;
/// How quickly the eye follows the body up a step, per second.
const STEP_RATE: f32 = 23.0;
const FLINCH_SECONDS: f32 = 0.35;
/// A window narrower than this sees more up and down.
const USUAL_ASPECT: f32 = 1.6;

/// The player's settings, and the window.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct CameraSettings {
    /// Up and down, in degrees.
    pub field_of_view: f32,
    /// Width over height.
    pub aspect: f32,
    /// The walking cycle from 0 to 1, or `None` for a camera that neither bobs nor flinches.
    pub stride: Option<f32>,
}

/// One frame's camera.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct CameraFrame {
    /// In nodes.
    pub position: Vec3,
    /// Unturned, it looks along +z.
    pub rotation: Quat,
    /// Up and down, in degrees.
    pub field_of_view: f32,
    /// Along which the player points, unless the camera looks back at them.
    pub aim: Option<Ray>,
}

/// The player's camera.
#[derive(Debug, Clone, Default)]
pub struct Camera {
    chosen: CameraMode,
    /// How far the eye is below its place, after a step up.
    lag: f32,
    feet_height: f32,
    flinch_left: f32,
    /// The server's latest wish, the degrees when that came, and the seconds since.
    wish: (FieldOfView, f32, f32),
    degrees: Option<f32>,
}

impl Camera {
    /// The mode in use: the server's, if it insists on one.
    pub fn mode(&self, world: &World) -> CameraMode {
        match (world.viewpoint.camera, self.chosen) {
            (CameraMode::Any, CameraMode::Any) => CameraMode::First,
            (CameraMode::Any, chosen) => chosen,
            (forced, _) => forced,
        }
    }

    /// Goes on to the next mode. False when the server allows only one.
    pub fn next_mode(&mut self, world: &World) -> bool {
        let is_free = world.viewpoint.camera == CameraMode::Any;
        if is_free {
            self.chosen = match self.mode(world) {
                CameraMode::Third => CameraMode::ThirdFront,
                CameraMode::ThirdFront => CameraMode::First,
                _ => CameraMode::Third,
            };
        }
        is_free
    }

    /// Jolts it, as the player is hurt.
    pub fn flinch(&mut self) {
        self.flinch_left = 1.0;
    }

    /// Lets some seconds pass.
    pub fn step(&mut self, world: &World, settings: CameraSettings, seconds: f32) -> CameraFrame {
        let (body, mode) = (&world.body, self.mode(world));
        let rise = body.position.y - std::mem::replace(&mut self.feet_height, body.position.y);
        let has_stepped = body.on_ground && rise > 0.0 && rise <= body.step_height;
        self.lag = (self.lag + if has_stepped { rise } else { 0.0 }) * (-STEP_RATE * seconds).exp();
        self.flinch_left = (self.flinch_left - seconds / FLINCH_SECONDS).max(0.0);

        let facing = Quat::from_rotation_y(-body.yaw.to_radians());
        let look = facing * Quat::from_rotation_x(body.pitch.to_radians());
        let [first, third, front] = world.viewpoint.eye_offsets;
        let offset = match mode {
            CameraMode::Third => third,
            CameraMode::ThirdFront => front.with_z(-front.z),
            _ => first,
        };
        let head = body.eye() + facing * offset - Vec3::Y * self.lag;
        let aim = Ray {
            origin: head,
            direction: look * Vec3::Z,
        };
        let (position, rotation) = match (mode, settings.stride) {
            (CameraMode::Third, _) => (stand_off(world, head, -aim.direction), look),
            (CameraMode::ThirdFront, _) => (
                stand_off(world, head, aim.direction),
                look * Quat::from_rotation_y(PI),
            ),
            (_, None) => (head, look),
            (_, Some(stride)) => {
                let sway = (stride * TAU).sin();
                let roll = 0.004 * sway + 0.05 * (self.flinch_left * PI).sin();
                (
                    head + look * Vec3::new(0.03 * sway, -0.028 * sway * sway, 0.0),
                    look * Quat::from_rotation_z(roll),
                )
            }
        };
        let widening = (USUAL_ASPECT / settings.aspect).sqrt().clamp(1.0, 1.4);
        CameraFrame {
            position,
            rotation,
            field_of_view: (self.degrees(world, settings.field_of_view, seconds) * widening)
                .clamp(1.0, 160.0),
            aim: (mode != CameraMode::ThirdFront).then_some(aim),
        }
    }

    fn degrees(&mut self, world: &World, own: f32, seconds: f32) -> f32 {
        let wish = world.viewpoint.field_of_view;
        if wish != self.wish.0 {
            self.wish = (wish, self.degrees.unwrap_or(own), 0.0);
        }
        self.wish.2 += seconds;
        let zoom = world
            .player()
            .map_or(0.0, |player| player.properties.zoom_fov);
        let goal = match wish.value {
            value if value > 0.0 && wish.is_factor => own * value,
            value if value > 0.0 => value,
            _ if world.body.controls.zoom && zoom > 0.0 => zoom,
            _ => own,
        };
        let (_, from, elapsed) = self.wish;
        let done = if elapsed < wish.seconds {
            elapsed / wish.seconds
        } else {
            1.0
        };
        *self.degrees.insert(from + (goal - from) * done)
    }
}

/// As far from the head along a direction as walls allow.
fn stand_off(world: &World, head: Vec3, direction: Vec3) -> Vec3 {
    let wall = Ray {
        origin: head,
        direction,
    }
    .first_node(world, DISTANCE + CLEARANCE, |cell, node| {
        let connections = world.connections(cell, node);
        world
            .defs
            .get(node.content)
            .collision_boxes(node.param2, connections)
    });
    head + direction * wall.map_or(DISTANCE, |wall| (wall.hit.distance - CLEARANCE).max(0.0))
}
