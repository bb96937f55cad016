//! What the player hears, as plain data: which sounds play, how loud and from where.
//!
//! Each frame, advance a [`VoiceManager`], give it the new events, and let it play on some [`AudioBackend`].

mod attenuation;
mod backend;
mod cache;
mod clip;
mod footsteps;
mod playing;
mod preload;
mod voice_manager;

pub use attenuation::{Listener, Loudness};
pub use backend::{AudioBackend, Readiness, VoiceId, VoiceStart};
pub use cache::SoundCache;
pub use clip::{Clip, ClipError, Samples};
pub use footsteps::Footsteps;
pub use preload::everyday_sounds;
pub use voice_manager::{MAX_SOUNDS, MAX_VOICES, VoiceManager};
