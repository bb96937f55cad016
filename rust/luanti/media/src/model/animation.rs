//! Animation tracks.

use glam::{Quat, Vec3};

use super::{Track, Transform};

/// One of a model's animation tracks.
///
/// Frames are numbered as in `set_animation`, which for glTF means seconds, and may be fractional.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Animation {
    /// The name that `play_animation` uses. May be empty; of two alike, Luanti takes the last.
    pub name: String,
    /// One for each joint that the track moves, in rising order of joint.
    pub channels: Vec<Channel>,
}

/// How one track moves one joint.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Channel {
    /// The joint's index.
    pub joint: usize,
    /// Keys that replace the rest translation.
    pub translations: Track<Vec3>,
    /// Keys that replace the rest rotation.
    pub rotations: Track<Quat>,
    /// Keys that replace the rest scale.
    pub scales: Track<Vec3>,
}

impl Animation {
    /// The keys of a joint, if this track moves it.
    pub fn channel(&self, joint: usize) -> Option<&Channel> {
        let found = self.channels.binary_search_by_key(&joint, |c| c.joint);
        self.channels.get(found.ok()?)
    }

    /// The frame of the last key, or 0 when there is none.
    pub fn last_frame(&self) -> f32 {
        let ends = self.channels.iter().flat_map(|channel| {
            [
                channel.translations.last_frame(),
                channel.rotations.last_frame(),
                channel.scales.last_frame(),
            ]
        });
        ends.flatten().fold(0.0, f32::max)
    }
}

impl Channel {
    /// The joint's transform relative to its parent. Outside the keys, the nearest key holds.
    pub fn pose(&self, frame: f32, rest: Transform) -> Transform {
        Transform {
            translation: (self.translations.sample(frame, Vec3::lerp)).unwrap_or(rest.translation),
            rotation: (self.rotations.sample(frame, Quat::slerp)).unwrap_or(rest.rotation),
            scale: (self.scales.sample(frame, Vec3::lerp)).unwrap_or(rest.scale),
        }
    }

    pub(super) fn keys(&self) -> usize {
        self.translations.keys().len() + self.rotations.keys().len() + self.scales.keys().len()
    }
}
