//! Input-map actions that a project may lack.

use godot::classes::{
    ConfigFile, Input, InputEvent, InputEventKey, InputMap, ProjectSettings, Window,
};
use godot::prelude::*;

const DEFAULTS: &str = include_str!("../../../addon/input_defaults.cfg");
/// A visible node in this group wants an answer before anything else is done.
const MODAL_GROUP: &str = "overseer_modal";

/// The addon's input actions. Its nodes and scenes add those that they need by themselves.
///
/// ```gdscript
/// OverseerActions.add_missing()
/// print(InputMap.action_get_events("open_overseer"))
/// ```
#[derive(GodotClass)]
#[class(no_init, base = Object)]
struct OverseerActions;

#[godot_api]
impl OverseerActions {
    /// Adds each of the addon's actions that the project has not defined, with its usual keys.
    #[func]
    fn add_missing() {
        add_missing(|_| true);
    }

    /// Gives each of the addon's actions the project's bindings again, or else its usual ones.
    #[func]
    fn reset() {
        bind(names().collect());
    }
}

/// Gives the project the usual bindings for those of the wanted actions that it has not defined.
pub fn add_missing(is_wanted: impl Fn(&str) -> bool) {
    bind(
        names()
            .filter(|name| is_wanted(name) && !exists(name))
            .collect(),
    );
}

fn names() -> impl Iterator<Item = &'static str> {
    DEFAULTS.lines().filter_map(|line| line.strip_suffix("={"))
}

fn bind(names: Vec<&str>) {
    if names.is_empty() {
        return;
    }
    let (mut defaults, mut map) = (ConfigFile::new_gd(), InputMap::singleton());
    defaults.parse(DEFAULTS);
    for name in names {
        let action = (ProjectSettings::singleton().get_setting_ex(&format!("input/{name}")))
            .default_value(&defaults.get_value("input", name))
            .done();
        let action: VarDictionary = action.try_to().unwrap_or_default();
        if !exists(name) {
            map.add_action(name);
        }
        map.action_erase_events(name);
        if let Some(deadzone) = action.get("deadzone").and_then(|value| value.try_to().ok()) {
            map.action_set_deadzone(name, deadzone);
        }
        let events = action
            .get("events")
            .and_then(|value| value.try_to::<VarArray>().ok());
        for event in events.unwrap_or_default().iter_shared() {
            if let Ok(event) = event.try_to::<Gd<InputEvent>>() {
                map.action_add_event(name, &event);
            }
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

/// Whether a control beside this node has the focus, and can spare this event. A text field cannot
/// spare a letter, and a menu or a notice can spare nothing.
pub fn can_take_from_focus(node: &Node, event: &Gd<InputEvent>) -> bool {
    let Some(focused) = (node.get_viewport()).and_then(|viewport| viewport.gui_get_focus_owner())
    else {
        return false;
    };
    let is_letter =
        (event.clone().try_cast::<InputEventKey>()).is_ok_and(|key| key.get_unicode() != 0);
    let is_field = focused.is_class("LineEdit") || focused.is_class("TextEdit");
    let modals = node.get_tree().get_nodes_in_group(MODAL_GROUP);
    let is_shown = |modal: Gd<Node>| modal.get("visible").booleanize();
    !(is_letter && is_field || modals.iter_shared().any(is_shown))
}
