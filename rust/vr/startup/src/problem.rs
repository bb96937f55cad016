//! Why there is no VR.

use crate::{SETTING, sys};

/// Each reads as a sentence for the player.
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
#[expect(missing_docs, reason = "the messages say it")]
pub enum Problem {
    #[error("VR was declined on the command line.")]
    Declined,
    #[error("VR was not asked for. Give --vr, or turn on the project setting {SETTING}.")]
    NotAsked,
    #[error("A script starts VR only when it is given --vr.")]
    Script,
    #[error("VR needs a renderer, and this run draws nothing.")]
    Headless,
    #[error("The OpenXR loader is missing: {0}.")]
    NoLoader(String),
    #[error("No OpenXR runtime is installed and active. Set one up, such as SteamVR or Monado.")]
    NoRuntime,
    #[error("The OpenXR runtime is installed but did not start ({0:?}). Is it running?")]
    RuntimeDown(sys::Result),
    #[error("The OpenXR runtime did not answer within {0} seconds.")]
    RuntimeSilent(u64),
    #[error("The OpenXR runtime, {0}, has no headset. Connect one and switch it on.")]
    NoHeadset(String),
    #[error("The OpenXR runtime, {runtime}, cannot be drawn to by the {driver} renderer.")]
    Renderer { runtime: String, driver: String },
    #[error("Godot could not start OpenXR. Its log says why.")]
    NotStarted,
    #[error("The headset is not in use.")]
    Idle,
    #[error("The VR session has ended.")]
    Ended,
    #[error("The connection to the headset was lost.")]
    Lost,
}
