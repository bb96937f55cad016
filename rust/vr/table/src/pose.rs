//! Where things are in the room, and where the room is in the map.

use glam::{Quat, Vec3};

/// Whether the operator stands or sits.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Posture {
    /// The room's floor is the ground at life size.
    Standing,
    /// The table is smaller and nearer, and life size lifts the eyes to a standing height.
    Seated,
}

/// A head, a hand or a panel, in the room.
#[derive(Debug, Clone, Copy, PartialEq, Default)]
pub struct RoomPose {
    /// In metres.
    pub position: Vec3,
    /// Unturned, it points along -z.
    pub rotation: Quat,
}

impl RoomPose {
    /// The way that it points.
    pub fn ahead(&self) -> Vec3 {
        self.rotation * Vec3::NEG_Z
    }

    /// How far it is turned to the left, in radians. That holds when it looks straight down, too.
    pub fn heading(&self) -> f32 {
        let right = self.rotation * Vec3::X;
        (-right.z).atan2(right.x)
    }
}

/// The room in the map: the XR origin's transform and its world scale.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct OriginTransform {
    /// The middle of the room's floor.
    pub origin: Vec3,
    /// About the vertical, in radians. The horizon never tilts.
    pub yaw: f32,
    /// Nodes to the metre.
    pub scale: f32,
}

impl OriginTransform {
    /// The pose that puts a point of the room on a point of the map.
    pub fn pinning(room: Vec3, map: Vec3, yaw: f32, scale: f32) -> Self {
        Self {
            origin: map - Quat::from_rotation_y(yaw) * room * scale,
            yaw,
            scale,
        }
    }

    /// Turns a direction of the room into one of the map.
    pub fn rotation(&self) -> Quat {
        Quat::from_rotation_y(self.yaw)
    }

    /// Where a point of the room is in the map.
    pub fn to_map(&self, room: Vec3) -> Vec3 {
        self.origin + self.rotation() * room * self.scale
    }

    /// Where a point of the map is in the room.
    pub fn to_room(&self, map: Vec3) -> Vec3 {
        self.rotation().inverse() * (map - self.origin) / self.scale
    }
}
