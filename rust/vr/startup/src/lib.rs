//! Decides whether a run starts OpenXR, before Godot does, and tells when its session is lost.

mod launch;
mod probe;
mod problem;
mod watchdog;

pub use launch::{LaunchArgs, VrRequest};
pub use openxr::sys;
pub use probe::probe;
pub use problem::Problem;
pub use watchdog::Watchdog;

/// The project setting that has a run look for a headset without `--vr`.
pub const SETTING: &str = "overseer/vr/start_when_present";
