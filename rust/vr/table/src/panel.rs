//! The panel: where it is, and where a ray meets it.

use glam::{Quat, Vec2, Vec3};

use crate::pose::RoomPose;
use crate::table::Table;

/// In metres. Held or standing, it fills about 55 degrees, so that a headset's pixels match its own.
const HELD_WIDTH: f32 = 0.54;
const STANDING_WIDTH: f32 = 1.6;
/// From a left hand to the middle of the panel's lower edge.
const HELD_OFFSET: Vec3 = Vec3::new(-0.02, 0.075, -0.07);
/// In radians. It leans back, as a book does.
const HELD_LEAN: f32 = 0.6;
/// From the middle of the map's far side to the middle of the panel's lower edge.
const STANDING_OFFSET: Vec3 = Vec3::new(0.0, 0.05, -0.25);

/// A rectangle in the room, whose face looks along its own +z.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Panel {
    /// Its middle.
    pub place: RoomPose,
    /// In metres.
    pub size: Vec2,
}

impl Panel {
    /// Over a hand. `aspect` is its width divided by its height.
    pub fn held(hand: RoomPose, is_left: bool, aspect: f32) -> Self {
        let offset = HELD_OFFSET * Vec3::new(if is_left { 1.0 } else { -1.0 }, 1.0, 1.0);
        let rotation = hand.rotation * Quat::from_rotation_x(-HELD_LEAN);
        let foot = hand.position + hand.rotation * offset;
        Self::rising_from(foot, rotation, HELD_WIDTH, aspect)
    }

    /// Upright behind the table, where it hides none of the map.
    pub fn standing(table: &Table, aspect: f32) -> Self {
        let rotation = Quat::from_rotation_y(table.heading());
        let offset = STANDING_OFFSET + Vec3::NEG_Z * table.width() / 2.0;
        let foot = table.middle() + rotation * offset;
        Self::rising_from(foot, rotation, STANDING_WIDTH, aspect)
    }

    /// Where a hand's ray meets the face or the plane around it, from (0, 0) at the top left to
    /// (1, 1) at the bottom right, and after how many metres.
    pub fn meet(&self, hand: RoomPose) -> Option<(Vec2, f32)> {
        let back = self.place.rotation.inverse();
        let from = back * (hand.position - self.place.position);
        let along = back * hand.ahead();
        (from.z > 0.0 && along.z < -1e-3).then(|| {
            let distance = from.z / -along.z;
            let point = (from + along * distance).truncate() / self.size;
            (Vec2::new(0.5 + point.x, 0.5 - point.y), distance)
        })
    }

    /// Whether a point from [`Panel::meet`] is on the face.
    pub fn covers(point: Vec2) -> bool {
        point.min_element() >= 0.0 && point.max_element() <= 1.0
    }

    fn rising_from(foot: Vec3, rotation: Quat, width: f32, aspect: f32) -> Self {
        let size = Vec2::new(width, width / aspect);
        let position = foot + rotation * Vec3::Y * size.y / 2.0;
        Self {
            place: RoomPose { position, rotation },
            size,
        }
    }
}
