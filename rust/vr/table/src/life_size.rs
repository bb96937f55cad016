//! Life size. The operator is only ever put somewhere or turned at a stroke, and never glides.

use std::f32::consts::FRAC_PI_6;

use glam::Vec3;

use crate::pose::{OriginTransform, Posture, RoomPose};

/// A Luanti player's, in nodes.
const EYE_HEIGHT: f32 = 1.625;
const SNAP: f32 = FRAC_PI_6;

/// The operator, standing in the map.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct LifeSize {
    pose: OriginTransform,
    spot: Vec3,
}

impl LifeSize {
    /// Puts the head over a spot on a floor. `yaw` is the room's, so the view does not turn.
    pub fn on(spot: Vec3, yaw: f32, head: RoomPose, posture: Posture) -> Self {
        let floor = match posture {
            Posture::Standing => 0.0,
            Posture::Seated => head.position.y - EYE_HEIGHT,
        };
        Self {
            pose: OriginTransform::pinning(head.position.with_y(floor), spot, yaw, 1.0),
            spot,
        }
    }

    /// The room in the map.
    pub fn pose(&self) -> OriginTransform {
        self.pose
    }

    /// Where the operator last landed.
    pub fn spot(&self) -> Vec3 {
        self.spot
    }

    /// Turns the view to the right about the head, or to the left when `steps` is negative.
    pub fn turn(&mut self, steps: i32, head: RoomPose) {
        let yaw = self.pose.yaw - SNAP * steps as f32;
        self.pose =
            OriginTransform::pinning(head.position, self.pose.to_map(head.position), yaw, 1.0);
    }
}
