//! Sounds, as definitions name them and as the server plays them.

use glam::Vec3;

use crate::ObjectId;

/// A sound and how to play it.
#[derive(Debug, Clone, PartialEq, Default)]
pub struct SoundSpec {
    /// The name of a group of files, or empty for silence.
    pub name: String,
    /// A factor on the amplitude.
    pub gain: f32,
    /// A factor on the speed.
    pub pitch: f32,
    /// When above 0, it fades in by this much gain a second.
    pub fade: f32,
}

impl SoundSpec {
    /// A sound at its own pitch.
    pub fn new(name: &str, gain: f32) -> Self {
        Self {
            name: name.to_owned(),
            gain,
            pitch: 1.0,
            fade: 0.0,
        }
    }
}

/// A node's sounds.
#[derive(Debug, Clone, PartialEq, Default)]
#[expect(missing_docs, reason = "named as in Luanti's API")]
pub struct NodeSounds {
    pub footstep: SoundSpec,
    pub dig: SoundSpec,
    pub dug: SoundSpec,
}

/// An item's sounds.
#[derive(Debug, Clone, PartialEq, Default)]
#[expect(missing_docs, reason = "named as in Luanti's API")]
pub struct ItemSounds {
    pub place: SoundSpec,
    pub place_failed: SoundSpec,
    pub punch_use: SoundSpec,
    pub punch_use_air: SoundSpec,
}

/// Where a sound comes from.
#[derive(Debug, Clone, Copy, PartialEq)]
pub enum SoundPlace {
    /// From nowhere, at full gain.
    Local,
    /// From a point.
    At(Vec3),
    /// From an object, or from the point where it was while it is out of range.
    Object(ObjectId, Vec3),
}

/// News about sounds. The world keeps none.
#[derive(Debug, Clone, PartialEq)]
pub enum SoundEvent {
    /// A sound starts.
    Play {
        /// The server's handle, if it wants to hear of the end.
        id: Option<i32>,
        /// What plays.
        spec: SoundSpec,
        /// Where.
        place: SoundPlace,
        /// Whether it repeats.
        looped: bool,
        /// Seconds into the file, or from its end when negative.
        start_time: f32,
    },
    /// The sound with this handle stops.
    Stop(i32),
    /// A sound's gain moves to a new one.
    Fade {
        /// The server's handle.
        id: i32,
        /// Gain a second.
        step: f32,
        /// At 0 the sound ends.
        gain: f32,
    },
}

impl SoundEvent {
    /// A sound that the player's own doing makes.
    pub fn local(spec: SoundSpec) -> Self {
        Self::Play {
            id: None,
            spec,
            place: SoundPlace::Local,
            looped: false,
            start_time: 0.0,
        }
    }
}
