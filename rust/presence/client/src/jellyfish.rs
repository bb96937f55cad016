//! A jellyfish's records: what its owner asks of it, and what the zone says of it.

use glam::DVec3;
use overseer_translation::msgid;

use crate::record::{Head, Record, class, flags, is_in_world};

/// A patrol's. The first is the record's position.
pub const MAX_PLACES: usize = 4;
const DOING_BYTES: usize = 12;

/// What a jellyfish is told. An operator is named by their owner number.
#[derive(Clone, Debug, PartialEq)]
pub enum Intent {
    /// Hover where it is.
    Stop,
    /// Travel to a place.
    GoTo(DVec3),
    /// Visit these in turn, again and again. With only one, go between there and where it is now.
    Patrol(Vec<DVec3>),
    /// Stay by an operator's [focus](crate::Presence::focus).
    Follow(u16),
    /// All of the owner's jellyfish meet around a place.
    Gather(DVec3),
    /// Go to an operator, and become theirs.
    HandOver(u16),
    /// Vanish.
    Dismiss,
}

impl Intent {
    /// By code.
    pub const NAMES: [&str; 7] = [
        "stop",
        "go_to",
        "patrol",
        "follow",
        "gather",
        "hand_over",
        "dismiss",
    ];

    /// Its number on the wire.
    pub fn code(&self) -> u8 {
        match self {
            Self::Stop => 0,
            Self::GoTo(_) => 1,
            Self::Patrol(_) => 2,
            Self::Follow(_) => 3,
            Self::Gather(_) => 4,
            Self::HandOver(_) => 5,
            Self::Dismiss => 6,
        }
    }

    /// The operator that it is about, if any.
    pub fn operator(&self) -> Option<u16> {
        match self {
            Self::Follow(owner) | Self::HandOver(owner) => Some(*owner),
            _ => None,
        }
    }

    fn places(&self) -> &[DVec3] {
        match self {
            Self::GoTo(place) | Self::Gather(place) => std::slice::from_ref(place),
            Self::Patrol(places) => places,
            _ => &[],
        }
    }
}

/// What a client's record of this class asks for. `payload[1]` numbers it.
#[derive(Clone, Debug, PartialEq)]
pub enum Request {
    /// A new jellyfish at this place.
    Spawn(DVec3),
    /// Something of one that there is.
    Direct(Intent),
}

impl Request {
    /// With no number. Places past [`MAX_PLACES`] are counted and left out, so the zone refuses it.
    pub fn record(&self, id: i32, owner: u16) -> Record {
        let head = Head {
            class: class::JELLYFISH,
            owner,
            flags: 0,
        };
        let intent = match self {
            Self::Spawn(place) => {
                return Record::new(
                    id,
                    *place,
                    Head {
                        flags: flags::SPAWNING,
                        ..head
                    },
                );
            }
            Self::Direct(intent) => intent,
        };
        let places = intent.places();
        let mut record = Record::new(id, places.first().copied().unwrap_or_default(), head);
        record.payload[2] = intent.code().into();
        record.payload[3] = intent.operator().map_or(places.len() as u32, u32::from);
        for (index, place) in places.iter().take(MAX_PLACES).skip(1).enumerate() {
            record.set_point(4 + 3 * index, *place);
        }
        record
    }

    /// An error is a sentence for the operator.
    pub fn read(record: &Record) -> Result<Self, &'static str> {
        let sound = |place| match is_in_world(place) {
            true => Ok(place),
            false => Err(msgid!("That position is not in the world.")),
        };
        let place = sound(record.position)?;
        if record.head().has(flags::SPAWNING) {
            return Ok(Self::Spawn(place));
        }
        let operator = u16::try_from(record.payload[3])
            .map_err(|_| msgid!("That is not an operator's number."));
        Ok(Self::Direct(
            match (record.payload[2], record.payload[3] as usize) {
                (0, _) => Intent::Stop,
                (1, _) => Intent::GoTo(place),
                (2, count @ 1..=MAX_PLACES) => {
                    let later = (1..count).map(|index| sound(record.point(1 + 3 * index)));
                    Intent::Patrol(
                        std::iter::once(Ok(place))
                            .chain(later)
                            .collect::<Result<_, _>>()?,
                    )
                }
                (2, _) => return Err(msgid!("A patrol takes one to four places.")),
                (3, _) => Intent::Follow(operator?),
                (4, _) => Intent::Gather(place),
                (5, _) => Intent::HandOver(operator?),
                (6, _) => Intent::Dismiss,
                _ => return Err(msgid!("The zone does not know that intent.")),
            },
        ))
    }
}

/// What the zone says of a jellyfish, besides where it is.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Status {
    /// The [code](Intent::code) of its last intent.
    pub intent: u8,
    /// The operator that this is about, or 0.
    pub operator: u16,
    /// How often its plan has been mended.
    pub replans: u32,
    /// Where its present step ends.
    pub waypoint: DVec3,
    doing: [u8; DOING_BYTES],
}

impl Status {
    /// The name of its present step, or nothing.
    pub fn doing(&self) -> String {
        let letters = self.doing.iter().take_while(|byte| byte.is_ascii_graphic());
        letters.map(|&byte| char::from(byte)).collect()
    }

    /// Keeps the first twelve bytes.
    pub fn set_doing(&mut self, name: &str) {
        self.doing = std::array::from_fn(|at| name.as_bytes().get(at).copied().unwrap_or(0));
    }

    /// Fills in a record's payload.
    pub fn write(&self, record: &mut Record) {
        record.payload[1..4].copy_from_slice(&[
            self.replans,
            self.intent.into(),
            self.operator.into(),
        ]);
        record.set_point(4, self.waypoint);
        for (word, bytes) in record.payload[7..].iter_mut().zip(self.doing.as_chunks().0) {
            *word = u32::from_le_bytes(*bytes);
        }
    }

    pub(crate) fn read(record: &Record) -> Option<Self> {
        let status = Self {
            replans: record.payload[1],
            intent: record.payload[2] as u8,
            operator: record.payload[3] as u16,
            waypoint: record.point(4),
            doing: std::array::from_fn(|at| record.payload[7 + at / 4].to_le_bytes()[at % 4]),
        };
        (is_in_world(record.position) && is_in_world(status.waypoint)).then_some(status)
    }
}
