//! The player's input-map actions.

use glam::Vec2;
use godot::classes::InputEvent;
use godot::prelude::*;
use overseer_player::{Button, Buttons};
use overseer_world::Controls;

use crate::actions::{self, exists, strength};

/// Actions that count for as long as they are held.
const HELD: [&str; 4] = ["dig", "place", "jump", "sneak"];
const HOTBAR_KEYS: usize = 9;

/// An action that counts once.
#[derive(Clone, Copy)]
pub enum Action {
    Wield(usize),
    WieldBy(isize),
    Drop,
    Camera,
    Fly,
    Fast,
    Noclip,
    PitchMove,
}

const ACTIONS: [(&str, Action); 8] = [
    ("hotbar_next", Action::WieldBy(1)),
    ("hotbar_previous", Action::WieldBy(-1)),
    ("drop", Action::Drop),
    ("camera_mode", Action::Camera),
    ("fly", Action::Fly),
    ("fast", Action::Fast),
    ("noclip", Action::Noclip),
    ("pitch_move", Action::PitchMove),
];

/// Gives the project those that it lacks.
pub fn add_missing_actions() {
    actions::add_missing(|name| {
        let families = ["move_", "look_", "hotbar_"];
        families.iter().any(|family| name.starts_with(family))
            || HELD.contains(&name)
            || ["aux1", "zoom"].contains(&name)
            || ACTIONS.iter().any(|(known, _)| *known == name)
    });
}

/// The held actions, in the order of `HELD`. A press counts for one frame, however short it was.
/// Digging and placing count only from a press that came to us, or the click that closes a menu
/// would go on into the world.
#[derive(Default)]
pub struct Keys([Button; 4]);

impl Keys {
    pub fn note(&mut self, event: &Gd<InputEvent>) {
        let index = HELD.iter().position(|name| presses(event, name));
        // A trigger reports a press at every depth.
        if let Some(button) = index.map(|index| &mut self.0[index]) {
            let is_analogue = event.is_class("InputEventJoypadMotion");
            if *button == Button::Up || !is_analogue {
                *button = Button::Pressed;
            }
        }
    }

    /// Forgets what has been let go since the last frame.
    pub fn drop_released(&mut self) {
        for (button, name) in self.0.iter_mut().zip(HELD) {
            if *button == Button::Held && strength(name) == 0.0 {
                *button = Button::Up;
            }
        }
    }

    /// This frame's presses have been acted on.
    pub fn end_frame(&mut self) {
        self.0 = self.0.map(|button| match button {
            Button::Up => Button::Up,
            _ => Button::Held,
        });
        self.drop_released();
    }

    pub fn buttons(&self) -> Buttons {
        let [dig, place, ..] = self.0;
        Buttons { dig, place }
    }

    pub fn controls(&self) -> Controls {
        let [dig, place, jump, sneak] = self.0.map(|button| button != Button::Up);
        let walk = axes_of(["move_left", "move_right", "move_back", "move_forward"]);
        Controls {
            walk: Vec2::new(walk.x, walk.y),
            jump: jump || strength("jump") > 0.0,
            sneak: sneak || strength("sneak") > 0.0,
            aux1: strength("aux1") > 0.0,
            zoom: strength("zoom") > 0.0,
            dig,
            place,
        }
    }
}

pub fn action_of(event: &Gd<InputEvent>) -> Option<Action> {
    let named = ACTIONS.into_iter().find(|(name, _)| presses(event, name));
    named.map(|(_, action)| action).or_else(|| {
        let slot = (0..HOTBAR_KEYS).find(|slot| presses(event, &format!("hotbar_{}", slot + 1)));
        slot.map(Action::Wield)
    })
}

/// How hard a stick or keys turn the head: x is right and y is down.
pub fn look() -> Vector2 {
    axes_of(["look_left", "look_right", "look_up", "look_down"])
}

fn axes_of(names: [&str; 4]) -> Vector2 {
    let [left, right, less, more] = names.map(strength);
    Vector2::new(right - left, more - less).limit_length(None)
}

fn presses(event: &Gd<InputEvent>, name: &str) -> bool {
    exists(name) && event.is_action_pressed(name)
}
