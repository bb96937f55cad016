//! Input-map actions that a project may lack.

use godot::classes::{Input, InputMap};
use godot::prelude::*;

/// How far an action is pressed, from 0 to 1.
pub fn strength(name: &str) -> f32 {
    match exists(name) {
        true => Input::singleton().get_action_strength(name),
        false => 0.0,
    }
}

pub fn exists(name: &str) -> bool {
    InputMap::singleton().has_action(name)
}
