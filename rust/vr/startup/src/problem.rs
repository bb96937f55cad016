//! Why there is no VR.

use overseer_translation::tr;

use crate::{SETTING, sys};

/// Each reads as a sentence for the player.
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
#[expect(missing_docs, reason = "the messages say it")]
pub enum Problem {
    #[error("{}", tr!("VR was declined on the command line."))]
    Declined,
    #[error("{}", tr!("VR was not asked for. Give --vr, or turn on the project setting {0}.", SETTING))]
    NotAsked,
    #[error("{}", tr!("A script starts VR only when it is given --vr."))]
    Script,
    #[error("{}", tr!("VR needs a renderer, and this run draws nothing."))]
    Headless,
    #[error("{}", tr!("The OpenXR loader is missing: {0}.", .0))]
    NoLoader(String),
    #[error("{}", tr!("No OpenXR runtime is installed and active. Set one up, such as SteamVR or Monado."))]
    NoRuntime,
    #[error("{}", tr!("The OpenXR runtime is installed but did not start ({0}). Is it running?", format!("{:?}", .0)))]
    RuntimeDown(sys::Result),
    #[error("{}", tr!("The OpenXR runtime did not answer within {0} seconds.", .0))]
    RuntimeSilent(u64),
    #[error("{}", tr!("The OpenXR runtime, {0}, has no headset. Connect one and switch it on.", .0))]
    NoHeadset(String),
    #[error("{}", tr!("The OpenXR runtime, {0}, cannot be drawn to by the {1} renderer.", .runtime, .driver))]
    Renderer { runtime: String, driver: String },
    #[error("{}", tr!("Godot could not start OpenXR. Its log says why."))]
    NotStarted,
    #[error("{}", tr!("The headset is not in use."))]
    Idle,
    #[error("{}", tr!("The VR session has ended."))]
    Ended,
    #[error("{}", tr!("The connection to the headset was lost."))]
    Lost,
}
