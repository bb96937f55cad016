//! The view's input-map actions. A project that lacks one simply has no such control.

use godot::classes::{Input, InputEvent, InputEventMouseMotion, InputMap};
use godot::prelude::*;

#[derive(Clone, Copy)]
pub enum Action {
    Level(i32),
    Zoom(f32),
    Recentre,
    Pick,
    Discard,
    Submit,
    Back,
}

/// Each with whether a held key repeats it. Levels come first, since theirs is the wheel with
/// Shift and zooming's is the wheel with any modifier.
const ACTIONS: [(&str, Action, bool); 9] = [
    ("overseer_level_up", Action::Level(1), true),
    ("overseer_level_down", Action::Level(-1), true),
    ("overseer_zoom_in", Action::Zoom(1.0), true),
    ("overseer_zoom_out", Action::Zoom(-1.0), true),
    ("overseer_recentre", Action::Recentre, false),
    ("overseer_pick", Action::Pick, false),
    ("overseer_discard", Action::Discard, false),
    ("overseer_submit", Action::Submit, false),
    ("overseer_back", Action::Back, false),
];

pub fn action_of(event: &Gd<InputEvent>) -> Option<Action> {
    let pressed = |&(name, _, repeats): &(&str, Action, bool)| {
        exists(name) && event.is_action_pressed_ex(name).allow_echo(repeats).done()
    };
    ACTIONS
        .into_iter()
        .find(pressed)
        .map(|(_, action, _)| action)
}

/// How many pixels this event drags the map by, if it does.
pub fn drag_of(event: &Gd<InputEvent>) -> Option<Vector2> {
    let motion = event.clone().try_cast::<InputEventMouseMotion>().ok()?;
    (strength("overseer_drag") > 0.0).then(|| motion.get_relative())
}

/// The held pan direction: x is right and y is up.
pub fn pan() -> Vector2 {
    Vector2::new(
        strength("overseer_pan_right") - strength("overseer_pan_left"),
        strength("overseer_pan_up") - strength("overseer_pan_down"),
    )
    .limit_length(None)
}

fn strength(name: &str) -> f32 {
    match exists(name) {
        true => Input::singleton().get_action_strength(name),
        false => 0.0,
    }
}

fn exists(name: &str) -> bool {
    InputMap::singleton().has_action(name)
}
