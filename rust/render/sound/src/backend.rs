//! What the `VoiceManager` needs of an audio engine.

use crate::Loudness;

/// Names one sound for as long as it lasts. None is used twice.
pub type VoiceId = u64;

/// How near a file is to being played.
#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Readiness {
    /// It has not come from the server or the cache yet.
    Fetching,
    /// It is being read.
    Decoding,
    /// It can start at once, and lasts this many seconds.
    Ready(f32),
    /// It is damaged or empty.
    Never,
}

/// How a voice begins.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct VoiceStart<'a> {
    /// A file that is [`Readiness::Ready`].
    pub file: &'a str,
    /// Seconds into it.
    pub from: f32,
    /// A factor on its speed.
    pub pitch: f32,
    /// Whether it repeats.
    pub looping: bool,
    /// Whether it comes from somewhere.
    pub is_placed: bool,
    /// At first.
    pub level: Loudness,
}

/// Something that plays files.
pub trait AudioBackend {
    /// The files that a sound's name stands for.
    fn files(&mut self, name: &str) -> Vec<String>;
    /// Brings a file nearer to being played.
    fn prepare(&mut self, file: &str) -> Readiness;
    /// Begins a voice.
    fn start(&mut self, voice: VoiceId, cue: VoiceStart<'_>);
    /// Changes a voice's level, and says whether it still sounds.
    fn adjust(&mut self, voice: VoiceId, level: Loudness) -> bool;
    /// Ends a voice, whether or not it still sounds.
    fn stop(&mut self, voice: VoiceId);
}
