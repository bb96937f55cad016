//! Input-map actions that a project may lack.

use godot::classes::{ConfigFile, Input, InputEvent, InputMap, Window};
use godot::prelude::*;

/// The addon's usual controls are the game's.
const GAME_PROJECT: &str = include_str!("../../../godot_project/project.godot");

/// Gives the project the usual controls for those of the wanted actions that it has not defined.
pub fn offer(is_wanted: impl Fn(&str) -> bool) {
    let names = (GAME_PROJECT.lines()).filter_map(|line| line.strip_suffix("={"));
    let missing: Vec<_> = names
        .filter(|name| is_wanted(name) && !exists(name))
        .collect();
    if missing.is_empty() {
        return;
    }
    let (mut project, mut map) = (ConfigFile::new_gd(), InputMap::singleton());
    project.parse(GAME_PROJECT);
    for name in missing {
        let action: VarDictionary = project.get_value("input", name).to();
        (map.add_action_ex(name).deadzone(action.at("deadzone").to())).done();
        for event in action.at("events").to::<VarArray>().iter_shared() {
            map.action_add_event(name, &event.to::<Gd<InputEvent>>());
        }
    }
}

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

/// Whether a control beside this node has the focus, or a dialog does. Actions count as pressed even so.
pub fn are_keys_taken(node: &Node) -> bool {
    let is_dialog = |window: Gd<Window>| window.is_visible() && node.get_window() != Some(window);
    (node.get_viewport()).is_some_and(|viewport| viewport.gui_get_focus_owner().is_some())
        || Window::get_focused_window().is_some_and(is_dialog)
}
