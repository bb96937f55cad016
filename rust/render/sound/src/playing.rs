//! One sound, from its event to its end.

use glam::Vec3;
use overseer_world::{ObjectId, Objects};

use crate::{AudioBackend, Listener, Loudness, Readiness, VoiceId, VoiceStart};

/// A sound whose file comes later than this joins in where it would have been by then.
const MAX_DELAY: f32 = 1.0;

#[derive(Debug, Clone, Copy)]
pub struct Fade {
    /// Gain a second.
    pub step: f32,
    pub target: f32,
}

#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Phase {
    /// Its file has been on its way for this many seconds.
    Fetching(f32),
    /// For decoding or its turn, after this many seconds of fetching.
    Waiting(f32),
    /// Louder ones have all the voices, so it only keeps time.
    Unheard,
    Voiced,
    Over,
}

#[derive(Debug)]
pub struct Playing {
    pub voice: VoiceId,
    /// The server's, if it wants to hear of the end.
    pub handle: Option<i32>,
    pub file: String,
    pub gain: f32,
    pub fade: Option<Fade>,
    pub pitch: f32,
    pub looping: bool,
    pub position: Option<Vec3>,
    pub follows: Option<ObjectId>,
    /// Seconds into the file. Until it has begun, a negative time counts from the end.
    pub time: f32,
    /// The file's, in seconds, once it has begun.
    pub length: f32,
    pub phase: Phase,
}

impl Playing {
    pub fn level(&self, listener: &Listener) -> Loudness {
        listener.hear(self.gain, self.position)
    }

    /// Lets some seconds pass.
    pub fn advance(&mut self, seconds: f32, objects: &Objects) {
        if let Some(object) = self.follows.and_then(|id| objects.get(id)) {
            self.position = Some(object.position);
        }
        if let Some(Fade { step, target }) = self.fade {
            let most = step * seconds;
            self.gain = target.max(self.gain - most).min(self.gain + most);
            if self.gain == 0.0 && target == 0.0 {
                self.phase = Phase::Over;
            }
        }
        match &mut self.phase {
            Phase::Fetching(delay) => *delay += seconds,
            Phase::Unheard | Phase::Voiced => self.go_to(self.time + seconds * self.pitch),
            Phase::Waiting(_) | Phase::Over => {}
        }
    }

    /// Begins the sound, unheard as yet, once its file is ready. Says whether it is.
    pub fn prepare(&mut self, backend: &mut impl AudioBackend) -> bool {
        match (backend.prepare(&self.file), self.phase) {
            (Readiness::Ready(length), Phase::Fetching(delay) | Phase::Waiting(delay)) => {
                (self.length, self.phase) = (length, Phase::Unheard);
                let start = match self.time {
                    time if time >= 0.0 || self.looping => time,
                    from_end => (length + from_end).max(0.0),
                };
                let missed = if delay > MAX_DELAY { delay } else { 0.0 };
                self.go_to(start + missed * self.pitch);
                return self.phase != Phase::Over;
            }
            (Readiness::Ready(_), _) => return true,
            (Readiness::Fetching, Phase::Waiting(delay)) => self.phase = Phase::Fetching(delay),
            (Readiness::Decoding, Phase::Fetching(delay)) => self.phase = Phase::Waiting(delay),
            (Readiness::Never, _) => self.phase = Phase::Over,
            (Readiness::Fetching | Readiness::Decoding, _) => {}
        }
        false
    }

    pub fn cue(&self, level: Loudness) -> VoiceStart<'_> {
        VoiceStart {
            file: &self.file,
            from: self.time,
            pitch: self.pitch,
            looping: self.looping,
            is_placed: self.position.is_some(),
            level,
        }
    }

    fn go_to(&mut self, time: f32) {
        self.time = if self.looping {
            time.rem_euclid(self.length)
        } else {
            time
        };
        // A voice is left to say when it is done, or its tail would be cut.
        if !self.looping && time >= self.length && self.phase == Phase::Unheard {
            self.phase = Phase::Over;
        }
    }
}
