//! The 100-byte record, which is the same in both directions.

use glam::DVec3;

use crate::clock::{Clock, TICK};

const VELOCITY_SCALE: f64 = 65534.0;
const ACCELERATION_SCALE: f64 = 32767.0;
/// A little past the edge of any Luanti map, for heads that look at it from outside.
const WORLD_EDGE: f64 = 32000.0;

/// What an entity is.
pub mod class {
    /// A person's head, hands and pointer.
    pub const OPERATOR: u8 = 1;
    /// A marker.
    pub const JELLYFISH: u8 = 3;
}

/// The state flags. All but the last belong to one class.
pub mod flags {
    /// Asks for a new jellyfish. From the zone, it is under half a second old.
    pub const SPAWNING: u8 = 1;
    /// The jellyfish has done what it was told.
    pub const ARRIVED: u8 = 2;
    /// The planner has found no way to do it.
    pub const STUCK: u8 = 4;
    /// The operator looks through their player's eyes, so their body shows where they are.
    pub const EMBODIED: u8 = 8;
    /// Which of the operator's hands are tracked: the left, then the right.
    pub const HANDS: [u8; 2] = [16, 32];
    /// The operator points at something.
    pub const POINTER: u8 = 64;
    /// The entity is no more.
    pub const GONE: u8 = 128;
}

/// The ids of entities.
pub mod ids {
    use std::ops::RangeInclusive;

    /// Its client picks one of these at random.
    pub const JELLYFISH: RangeInclusive<i32> = 3_000_000..=i32::MAX;

    /// The entity that stands for an owner.
    pub fn operator(owner: u16) -> i32 {
        2_000_000 + i32::from(owner)
    }
}

/// Whether a position is finite, and no farther out than a map reaches.
pub fn is_in_world(position: DVec3) -> bool {
    position.abs().cmple(DVec3::splat(WORLD_EDGE)).all()
}

/// What `payload[0]` holds.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Head {
    /// One of [`class`].
    pub class: u8,
    /// The number that the zone has given to an operator.
    pub owner: u16,
    /// Any of [`flags`].
    pub flags: u8,
}

impl Head {
    /// Whether a flag is set.
    #[inline]
    pub fn has(self, flag: u8) -> bool {
        self.flags & flag != 0
    }
}

/// One record, field for field.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Record {
    /// The entity's.
    pub id: i32,
    /// In nodes, which are the design's metres.
    pub position: DVec3,
    /// See [`Record::velocity`].
    pub raw_velocity: [i16; 3],
    /// See [`Record::set_motion`].
    pub raw_acceleration: [i16; 3],
    /// A client may leave it 0.
    pub clock: Clock,
    /// The first word is the [`Head`], and the class says what the rest mean.
    pub payload: [u32; 14],
}

impl Record {
    /// In bytes.
    pub const SIZE: usize = 100;

    /// A record whose other fields are 0.
    pub fn new(id: i32, position: DVec3, head: Head) -> Self {
        let mut record = Self {
            id,
            position,
            ..Self::default()
        };
        record.set_head(head);
        record
    }

    /// Reads `payload[0]`.
    #[inline]
    pub fn head(&self) -> Head {
        let [flags, low, high, class] = self.payload[0].to_le_bytes();
        Head {
            class,
            owner: u16::from_le_bytes([low, high]),
            flags,
        }
    }

    /// Writes `payload[0]`.
    pub fn set_head(&mut self, head: Head) {
        self.payload[0] =
            u32::from(head.class) << 24 | u32::from(head.owner) << 8 | u32::from(head.flags);
    }

    /// Takes nodes a second, and that a second. Each is cut towards zero, and held to its full scale.
    pub fn set_motion(&mut self, velocity: DVec3, acceleration: DVec3) {
        let tick = TICK.as_secs_f64();
        let pack = |value: DVec3| value.to_array().map(|axis| (axis as i16).max(-i16::MAX));
        self.raw_velocity = pack(velocity * tick * VELOCITY_SCALE);
        self.raw_acceleration = pack(acceleration * tick * tick * ACCELERATION_SCALE);
    }

    /// In nodes a second.
    pub fn velocity(&self) -> DVec3 {
        DVec3::from_array(self.raw_velocity.map(f64::from)) / VELOCITY_SCALE / TICK.as_secs_f64()
    }

    /// Appends its bytes.
    pub fn write(&self, bytes: &mut Vec<u8>) {
        bytes.extend(self.id.to_le_bytes());
        bytes.extend(
            self.position
                .to_array()
                .map(f64::to_le_bytes)
                .as_flattened(),
        );
        bytes.extend(self.raw_velocity.map(i16::to_le_bytes).as_flattened());
        bytes.extend(self.raw_acceleration.map(i16::to_le_bytes).as_flattened());
        bytes.extend(self.clock.0.to_le_bytes());
        bytes.extend(self.payload.map(u32::to_le_bytes).as_flattened());
    }

    /// Any bytes make a record. Whether it makes sense is for its reader to judge.
    pub fn read(bytes: &[u8; Self::SIZE]) -> Self {
        fn field<const N: usize>(bytes: &[u8], offset: usize, index: usize) -> [u8; N] {
            std::array::from_fn(|at| bytes[offset + index * N + at])
        }
        let shorts =
            |offset| std::array::from_fn(|at| i16::from_le_bytes(field(bytes, offset, at)));
        Self {
            id: i32::from_le_bytes(field(bytes, 0, 0)),
            position: std::array::from_fn(|at| f64::from_le_bytes(field(bytes, 4, at))).into(),
            raw_velocity: shorts(28),
            raw_acceleration: shorts(34),
            clock: Clock(u32::from_le_bytes(field(bytes, 40, 0))),
            payload: std::array::from_fn(|at| u32::from_le_bytes(field(bytes, 44, at))),
        }
    }

    /// Three words from this one on, as floats.
    pub(crate) fn point(&self, word: usize) -> DVec3 {
        std::array::from_fn(|axis| f32::from_bits(self.payload[word + axis]).into()).into()
    }

    pub(crate) fn set_point(&mut self, word: usize, point: DVec3) {
        let words = point.as_vec3().to_array().map(f32::to_bits);
        self.payload[word..word + 3].copy_from_slice(&words);
    }
}
