//! The table. It keeps its place in the room, and the map slides, turns and grows on it.

use glam::{Quat, Vec3, Vec3Swizzles};

use crate::pose::{OriginTransform, Posture, RoomPose};

const FIRST_SPAN: f32 = 28.0;
const LEAST_SPAN: f32 = 12.0;
/// A layer is 63 nodes wide, and the rest of it is room to drag before another is fetched.
const MOST_SPAN: f32 = 48.0;
const ZOOM_FACTOR: f32 = 0.85;
/// Between the eyes and the near side of the map, along the floor, in metres.
const CLEARANCE: f32 = 0.3;
/// How far two hands can raise or lower the table, in metres.
const MOST_LIFT: f32 = 0.35;
/// Hands that are nearer than this, in metres, say nothing steady about size or direction.
const LEAST_SPREAD: f32 = 0.05;
/// The share of a change of level that is made up in a second.
const SETTLING_RATE: f32 = 10.0;

/// A square of the map, at a height that suits the operator.
#[derive(Debug, Clone, PartialEq)]
pub struct Table {
    /// The middle of the cut, before any lift.
    middle: Vec3,
    lift: f32,
    heading: f32,
    width: f32,
    span: f32,
    yaw: f32,
    /// The height in the map that is at the table's now. It trails the cut.
    height: Option<f32>,
}

impl Table {
    /// A table in front of a head, with north at its far side.
    pub fn before(head: RoomPose, posture: Posture) -> Self {
        let (width, drop) = match posture {
            Posture::Standing => (0.96, 0.6),
            Posture::Seated => (0.76, 0.46),
        };
        let heading = head.heading();
        let offset = Vec3::new(0.0, -drop, -CLEARANCE - width / 2.0);
        Self {
            middle: head.position + Quat::from_rotation_y(heading) * offset,
            lift: 0.0,
            heading,
            width,
            span: FIRST_SPAN,
            yaw: -heading,
            height: None,
        }
    }

    /// Brings it in front of a head again. Only its span stays.
    pub fn recentre(&mut self, head: RoomPose, posture: Posture) {
        *self = Self {
            span: self.span,
            ..Self::before(head, posture)
        };
    }

    /// The middle of the cut, in the room.
    pub fn middle(&self) -> Vec3 {
        self.middle + Vec3::Y * self.lift
    }

    /// The way that the operator faced when it was placed. See [`RoomPose::heading`].
    pub fn heading(&self) -> f32 {
        self.heading
    }

    /// The side of the square, in metres.
    pub fn width(&self) -> f32 {
        self.width
    }

    /// The side of the square, in nodes.
    pub fn span(&self) -> f32 {
        self.span
    }

    /// The room's pose while `focus`, a point of the cut, is in the middle of the table.
    pub fn pose(&self, focus: Vec3) -> OriginTransform {
        let shown = focus.with_y(self.height.unwrap_or(focus.y));
        OriginTransform::pinning(self.middle(), shown, self.yaw, self.span / self.width)
    }

    /// Lets the map rise or sink towards a cut at this height. A long way is mostly skipped, so
    /// that the map never leaves the table.
    pub fn settle(&mut self, cut: f32, seconds: f32) {
        let gap = self.height.map_or(0.0, |height| height - cut);
        let left = gap.clamp(-1.0, 1.0) * (-SETTLING_RATE * seconds).exp();
        self.height = Some(cut + left);
    }

    /// Shows fewer nodes, or more when `steps` is negative.
    pub fn zoom(&mut self, steps: f32) {
        self.set_span(self.span * ZOOM_FACTOR.powf(steps));
    }

    /// Turns the map to the left about the table's middle, in radians.
    pub fn turn(&mut self, angle: f32) {
        self.yaw -= angle;
    }

    /// How far the focus must move for the map to keep up with one gripping hand.
    pub fn drag(&self, from: Vec3, to: Vec3) -> Vec3 {
        shift(self.pose(Vec3::ZERO), from, self.pose(Vec3::ZERO), to)
    }

    /// Scales, turns and lifts the map to keep up with two gripping hands, and returns how far the
    /// focus must move.
    pub fn two_hand_grab(&mut self, from: [Vec3; 2], to: [Vec3; 2]) -> Vec3 {
        let before = self.pose(Vec3::ZERO);
        let [was, is] = [from, to].map(|[a, b]| (b - a).xz());
        if was.length().min(is.length()) >= LEAST_SPREAD {
            self.set_span(self.span * was.length() / is.length());
            self.yaw += was.angle_to(is);
        }
        let [from, to] = [from, to].map(|[a, b]| a.midpoint(b));
        self.lift = (self.lift + to.y - from.y).clamp(-MOST_LIFT, MOST_LIFT);
        shift(before, from, self.pose(Vec3::ZERO), to)
    }

    fn set_span(&mut self, span: f32) {
        if !span.is_nan() {
            self.span = span.clamp(LEAST_SPAN, MOST_SPAN);
        }
    }
}

fn shift(before: OriginTransform, from: Vec3, after: OriginTransform, to: Vec3) -> Vec3 {
    (before.to_map(from) - after.to_map(to)).with_y(0.0)
}
