//! All the sounds that are playing, of which the loudest get a voice.

use fastrand::Rng;
use overseer_world::{Objects, SoundEvent, SoundPlace, SoundSpec};

use crate::playing::{Fade, Phase, Playing};
use crate::{AudioBackend, Listener, VoiceId};

/// The most sounds that are kept track of.
pub const MAX_SOUNDS: usize = 1024;
/// The most that are heard at once.
pub const MAX_VOICES: usize = 64;
/// The most voices that begin in one frame. The others follow in the next.
const MAX_STARTS: usize = 8;
/// A sound must be this much louder to take another's voice, so that two do not take turns.
const INCUMBENCY: f32 = 1.25;
const MIN_PITCH: f32 = 1.0 / 64.0;
const MAX_PITCH: f32 = 16.0;

/// The sounds of one connection.
#[derive(Debug, Default)]
pub struct VoiceManager {
    sounds: Vec<Playing>,
    /// Handles that the server has yet to hear of.
    ended: Vec<i32>,
    voices_used: VoiceId,
    random: Rng,
}

impl VoiceManager {
    /// Takes in an event. Returns false if a sound was left out because there are too many.
    pub fn handle(&mut self, event: SoundEvent, backend: &mut impl AudioBackend) -> bool {
        match event {
            SoundEvent::Play {
                id,
                spec,
                place,
                looped,
                start_time,
            } => {
                let has_room = self.sounds.len() < MAX_SOUNDS;
                let file = has_room.then(|| self.random.choice(backend.files(&spec.name)));
                match file.flatten() {
                    Some(file) => {
                        let sound = self.sound(file, &spec, place);
                        self.sounds.push(Playing {
                            handle: id,
                            looping: looped,
                            time: start_time,
                            ..sound
                        });
                    }
                    None => self.ended.extend(id),
                }
                return has_room;
            }
            SoundEvent::Stop(id) => {
                if let Some(sound) = self.find(id) {
                    // The server has forgotten it already.
                    (sound.phase, sound.handle) = (Phase::Over, None);
                }
            }
            SoundEvent::Fade { id, step, gain } => {
                if let Some(sound) = self.find(id).filter(|_| step != 0.0) {
                    let (step, target) = (step.abs(), gain.max(0.0));
                    sound.fade = Some(Fade { step, target });
                }
            }
        }
        true
    }

    /// Lets some seconds pass.
    pub fn advance(&mut self, seconds: f32, objects: &Objects) {
        for sound in &mut self.sounds {
            sound.advance(seconds, objects);
        }
    }

    /// Brings the speakers up to date, and returns the handles of the sounds that have ended.
    pub fn play(&mut self, listener: &Listener, backend: &mut impl AudioBackend) -> Vec<i32> {
        let mut ranking = Vec::with_capacity(self.sounds.len());
        for sound in &mut self.sounds {
            if sound.phase == Phase::Over {
                // Another may need its voice at once.
                backend.stop(sound.voice);
            } else {
                let level = sound.level(listener);
                let is_voiced = sound.phase == Phase::Voiced;
                let rank = level.gain * if is_voiced { INCUMBENCY } else { 1.0 };
                ranking.push((rank, level, sound));
            }
        }
        ranking.sort_by(|a, b| b.0.total_cmp(&a.0));
        let count = ranking.len().min(MAX_VOICES);
        let (loudest, rest) = ranking.split_at_mut(count);
        for (_, _, sound) in rest {
            match sound.phase {
                Phase::Voiced => {
                    backend.stop(sound.voice);
                    sound.phase = Phase::Unheard;
                }
                Phase::Fetching(_) | Phase::Waiting(_) => drop(sound.prepare(backend)),
                _ => {}
            }
        }
        let mut starts = 0;
        for (_, level, sound) in loudest {
            if sound.phase == Phase::Voiced {
                if !backend.adjust(sound.voice, *level) {
                    backend.stop(sound.voice);
                    sound.phase = Phase::Over;
                }
            } else if starts < MAX_STARTS && sound.prepare(backend) {
                starts += 1;
                backend.start(sound.voice, sound.cue(*level));
                sound.phase = Phase::Voiced;
            }
        }
        for sound in (self.sounds).extract_if(.., |sound| sound.phase == Phase::Over) {
            self.ended.extend(sound.handle);
        }
        std::mem::take(&mut self.ended)
    }

    /// How many sounds there are, heard or not.
    pub fn count(&self) -> usize {
        self.sounds.len()
    }

    fn find(&mut self, id: i32) -> Option<&mut Playing> {
        self.sounds
            .iter_mut()
            .rfind(|sound| sound.handle == Some(id))
    }

    fn sound(&mut self, file: String, spec: &SoundSpec, place: SoundPlace) -> Playing {
        let (position, follows) = match place {
            SoundPlace::Local => (None, None),
            SoundPlace::At(position) => (Some(position), None),
            SoundPlace::Object(id, position) => (Some(position), Some(id)),
        };
        let (step, target) = (spec.fade, spec.gain.max(0.0));
        let fade = (step > 0.0).then_some(Fade { step, target });
        let pitch = if spec.pitch > 0.0 { spec.pitch } else { 1.0 };
        self.voices_used += 1;
        Playing {
            voice: self.voices_used,
            handle: None,
            file,
            gain: if fade.is_some() { 0.0 } else { target },
            fade,
            pitch: pitch.clamp(MIN_PITCH, MAX_PITCH),
            looping: false,
            position,
            follows,
            time: 0.0,
            length: 0.0,
            phase: Phase::Waiting(0.0),
        }
    }
}
