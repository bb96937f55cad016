//! An operator's record: a head, two hands and a pointer.

use std::f32::consts::FRAC_1_SQRT_2;
use std::ops::RangeInclusive;

use glam::{DVec3, Quat, Vec3};

use crate::record::{Head, Record, class, flags, ids, is_in_world};

/// How far a hand can be from its head along each axis, in metres of the operator's room.
const REACH: f32 = 2.0;
const SIZES: RangeInclusive<f32> = 0.01..=1000.0;

/// Where an operator is, and what they point at.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Presence {
    /// Between the eyes.
    pub head: DVec3,
    /// Turns +z to where they look.
    pub facing: Quat,
    /// Nodes to one of their metres. Someone at a table is a giant.
    pub size: f32,
    /// The left, then the right.
    pub hands: [Option<Hand>; 2],
    /// A place in the map.
    pub pointer: Option<DVec3>,
    /// From the head to the middle of what they look at, in nodes.
    pub middle: Vec3,
    /// See [`flags::EMBODIED`].
    pub is_embodied: bool,
}

/// A tracked controller.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Hand {
    /// From the head, in the map's axes and the operator's metres.
    pub offset: Vec3,
    /// Turns +z to where it points.
    pub facing: Quat,
}

impl Presence {
    /// What their attention is on.
    pub fn focus(&self) -> DVec3 {
        self.pointer.unwrap_or(self.head + self.middle.as_dvec3())
    }

    /// Whether a zone would take it.
    pub fn is_sound(&self) -> bool {
        [self.head, self.head + self.middle.as_dvec3(), self.focus()]
            .into_iter()
            .all(is_in_world)
            && SIZES.contains(&self.size)
    }

    /// With no clock.
    pub fn record(&self, owner: u16) -> Record {
        let mut head = Head {
            class: class::OPERATOR,
            owner,
            flags: 0,
        };
        let mut record = Record::new(ids::operator(owner), self.head, head);
        record.payload[1] = pack_rotation(self.facing);
        record.payload[2] = self.size.to_bits();
        for (side, hand) in self.hands.iter().enumerate() {
            if let Some(hand) = hand {
                head.flags |= flags::HANDS[side];
                record.payload[3 + 2 * side] = pack(hand.offset / REACH);
                record.payload[4 + 2 * side] = pack_rotation(hand.facing);
            }
        }
        if let Some(pointer) = self.pointer {
            head.flags |= flags::POINTER;
            record.set_point(7, pointer);
        }
        record.set_point(10, self.middle.as_dvec3());
        head.flags |= flags::EMBODIED * u8::from(self.is_embodied);
        record.set_head(head);
        record
    }

    /// `None` unless it [is sound](Self::is_sound).
    pub fn read(record: &Record) -> Option<Self> {
        let head = record.head();
        let hand = |side: usize| {
            head.has(flags::HANDS[side]).then(|| Hand {
                offset: unpack(record.payload[3 + 2 * side]) * REACH,
                facing: unpack_rotation(record.payload[4 + 2 * side]),
            })
        };
        let presence = Self {
            head: record.position,
            facing: unpack_rotation(record.payload[1]),
            size: f32::from_bits(record.payload[2]),
            hands: [0, 1].map(hand),
            pointer: head.has(flags::POINTER).then(|| record.point(7)),
            middle: record.point(10).as_vec3(),
            is_embodied: head.has(flags::EMBODIED),
        };
        presence.is_sound().then_some(presence)
    }

    /// A part that only one of them has is as the later has it.
    pub(crate) fn lerp(&self, later: &Self, share: f64) -> Self {
        let part = share as f32;
        let hand = |side: usize| {
            let (to, from) = (later.hands[side]?, self.hands[side].or(later.hands[side])?);
            Some(Hand {
                offset: from.offset.lerp(to.offset, part),
                facing: from.facing.slerp(to.facing, part),
            })
        };
        Self {
            head: self.head.lerp(later.head, share),
            facing: self.facing.slerp(later.facing, part),
            size: self.size + (later.size - self.size) * part,
            hands: [0, 1].map(hand),
            pointer: later
                .pointer
                .map(|to| self.pointer.unwrap_or(to).lerp(to, share)),
            middle: self.middle.lerp(later.middle, part),
            is_embodied: later.is_embodied,
        }
    }
}

/// Three numbers from -1 to 1, each in ten signed bits, the first lowest.
fn pack(parts: Vec3) -> u32 {
    let bits = |part: f32| ((part.clamp(-1.0, 1.0) * 511.0).round() as i32).cast_unsigned() & 0x3ff;
    bits(parts.x) | bits(parts.y) << 10 | bits(parts.z) << 20
}

fn unpack(word: u32) -> Vec3 {
    Vec3::from_array([22, 12, 2].map(|shift| ((word << shift).cast_signed() >> 22) as f32)) / 511.0
}

/// The three smallest parts, beneath the index of the largest, which is made positive and left out.
/// The parts go w, x, y, z, so that 0 is no turn at all.
fn pack_rotation(rotation: Quat) -> u32 {
    let [x, y, z, w] = rotation.to_array();
    let mut parts = vec![w, x, y, z];
    let largest = (0..4)
        .max_by(|&a, &b| parts[a].abs().total_cmp(&parts[b].abs()))
        .unwrap_or(0);
    let sign = parts.remove(largest).signum();
    (largest as u32) << 30 | pack(Vec3::from_slice(&parts) * sign / FRAC_1_SQRT_2)
}

fn unpack_rotation(word: u32) -> Quat {
    let small = unpack(word) * FRAC_1_SQRT_2;
    let mut parts = small.to_array().to_vec();
    parts.insert(
        (word >> 30) as usize,
        (1.0 - small.length_squared()).max(0.0).sqrt(),
    );
    Quat::from_xyzw(parts[1], parts[2], parts[3], parts[0]).normalize()
}
