//! What the player hears, as plain data: which sounds play, how loud and from where.
//!
//! Each frame, advance a [`Stage`], give it the new events, and let it play on some [`Speakers`].

mod clip;
mod everyday;
mod footsteps;
mod hearing;
mod playing;
mod shelf;
mod speakers;
mod stage;

pub use clip::{Clip, ClipError, Samples};
pub use everyday::everyday_sounds;
pub use footsteps::Footsteps;
pub use hearing::{Level, Listener};
pub use shelf::Shelf;
pub use speakers::{Cue, Readiness, Speakers, VoiceId};
pub use stage::{MAX_SOUNDS, MAX_VOICES, Stage};
