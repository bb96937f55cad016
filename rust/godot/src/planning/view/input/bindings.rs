//! The view's input-map actions.

use godot::classes::{InputEvent, InputEventMouseMotion};
use godot::prelude::*;
use overseer_channel::Toggles;

use crate::actions::{exists, strength};

const PICK: &str = "overseer_pick";
/// In seconds. A controller does not repeat a held button for itself, as a keyboard does.
const FIRST_REPEAT: f32 = 0.35;
const LATER_REPEATS: f32 = 0.09;

#[derive(Clone, Copy)]
pub enum Action {
    Level(i32),
    Zoom(f32),
    Recentre,
    /// Rightwards and upwards on the screen.
    Cursor(i32, i32),
    Tool(i32),
    Material,
    Turn,
    Flip,
    Overlay(&'static str),
    NextOverlay,
    Pick,
    Discard,
    Submit,
    Undo,
    Back,
}

#[derive(Clone, Copy)]
pub struct Binding {
    name: &'static str,
    pub action: Action,
}

/// Levels come first, since theirs is the wheel with Shift and zooming's is the wheel with any
/// modifier.
const ACTIONS: [(&str, Action); 25] = [
    ("overseer_level_up", Action::Level(1)),
    ("overseer_level_down", Action::Level(-1)),
    ("overseer_zoom_in", Action::Zoom(1.0)),
    ("overseer_zoom_out", Action::Zoom(-1.0)),
    ("overseer_recentre", Action::Recentre),
    ("overseer_cursor_up", Action::Cursor(0, 1)),
    ("overseer_cursor_down", Action::Cursor(0, -1)),
    ("overseer_cursor_left", Action::Cursor(-1, 0)),
    ("overseer_cursor_right", Action::Cursor(1, 0)),
    ("overseer_next_tool", Action::Tool(1)),
    ("overseer_previous_tool", Action::Tool(-1)),
    ("overseer_next_material", Action::Material),
    ("overseer_turn", Action::Turn),
    ("overseer_flip", Action::Flip),
    ("overseer_rooms", Action::Overlay(Toggles::ROOMS)),
    ("overseer_miasma", Action::Overlay(Toggles::MIASMA)),
    ("overseer_traffic", Action::Overlay(Toggles::TRAFFIC)),
    ("overseer_reach", Action::Overlay(Toggles::REACH)),
    ("overseer_ore", Action::Overlay(Toggles::ORE)),
    ("overseer_next_overlay", Action::NextOverlay),
    (PICK, Action::Pick),
    ("overseer_discard", Action::Discard),
    ("overseer_submit", Action::Submit),
    ("overseer_undo", Action::Undo),
    ("overseer_back", Action::Back),
];

impl Action {
    pub fn changes_level(self) -> bool {
        matches!(self, Self::Level(_))
    }

    fn repeats(self) -> bool {
        matches!(self, Self::Level(_) | Self::Zoom(_) | Self::Cursor(..))
    }
}

/// A controller's button or stick that has not been let go.
pub struct Held {
    binding: Binding,
    until_repeat: f32,
}

impl Held {
    pub fn new(binding: Binding) -> Self {
        Self {
            binding,
            until_repeat: FIRST_REPEAT,
        }
    }

    pub fn is(&self, binding: Binding) -> bool {
        self.binding.name == binding.name
    }

    pub fn changes_level(&self) -> bool {
        self.binding.action.changes_level()
    }

    pub fn is_down(&self) -> bool {
        strength(self.binding.name) > 0.0
    }

    /// Its action, if that is due again after this much more time.
    pub fn repeat(&mut self, seconds: f32) -> Option<Action> {
        // One slow frame must not turn a short press into two.
        self.until_repeat -= seconds.min(LATER_REPEATS);
        (self.until_repeat <= 0.0 && self.binding.action.repeats()).then(|| {
            self.until_repeat = LATER_REPEATS;
            self.binding.action
        })
    }
}

pub fn binding_of(event: &Gd<InputEvent>) -> Option<Binding> {
    let pressed = |&(name, action): &(&str, Action)| {
        exists(name)
            && event
                .is_action_pressed_ex(name)
                .allow_echo(action.repeats())
                .done()
    };
    let (name, action) = ACTIONS.into_iter().find(pressed)?;
    Some(Binding { name, action })
}

pub fn ends_pick(event: &Gd<InputEvent>) -> bool {
    exists(PICK) && event.is_action_released(PICK)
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
