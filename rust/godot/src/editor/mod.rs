//! What the classes share for Godot's editor.
//!
//! Every node class is a tool, or the editor could not ask it for its warnings. So each must do
//! nothing else there: whatever it changed would be saved with the scene.

mod export;
mod plugin;

use godot::classes::Engine;
use godot::prelude::*;

/// Why nothing connects or serves there, even when a tool script asks.
pub const STAYS_OFFLINE: &str = "Overseer uses no network in the editor. Run the scene instead.";

pub fn is_running() -> bool {
    Engine::singleton().is_editor_hint()
}

/// A warning for each property that is not set, by its name in the inspector.
pub fn needs<const N: usize>(properties: [(&str, bool); N]) -> PackedStringArray {
    (properties.iter().filter(|(_, is_set)| !is_set))
        .map(|(name, _)| {
            GString::from(&format!(
                "This node needs its {name}, from the inspector or from a script."
            ))
        })
        .collect()
}
