//! Godot's input events, as a form takes them.

use glam::Vec2;
use godot::classes::{InputEvent, InputEventJoypadButton, InputEventKey, InputEventMouseButton};
use godot::global::{self, JoyButton};
use godot::prelude::*;
use overseer_formspec::{Click, Key, MouseButton};

use crate::actions;

const DIRECTIONS: [(&str, Vec2); 4] = [
    ("ui_up", Vec2::NEG_Y),
    ("ui_down", Vec2::Y),
    ("ui_left", Vec2::NEG_X),
    ("ui_right", Vec2::X),
];

/// Which directions a controller is held in. A stick reports each of them many times over.
#[derive(Default)]
pub struct GamepadState([bool; 4]);

pub fn click(event: &Gd<InputEventMouseButton>) -> Option<Click> {
    let button = match event.get_button_index() {
        global::MouseButton::LEFT => MouseButton::Left,
        global::MouseButton::RIGHT => MouseButton::Right,
        global::MouseButton::MIDDLE => MouseButton::Middle,
        global::MouseButton::WHEEL_UP => MouseButton::WheelUp,
        global::MouseButton::WHEEL_DOWN => MouseButton::WheelDown,
        _ => return None,
    };
    Some(Click {
        button,
        shift: event.is_shift_pressed(),
        is_double: event.is_double_click(),
    })
}

fn press(button: MouseButton, shift: bool) -> Key {
    Key::Click(Click {
        button,
        shift,
        is_double: false,
    })
}

impl GamepadState {
    /// `is_typing` is whether a field has the focus.
    pub fn key(&mut self, event: &Gd<InputEvent>, is_typing: bool) -> Option<Key> {
        let keyboard = event.clone().try_cast::<InputEventKey>().ok();
        let is_inventory = actions::exists("inventory") && event.is_action_pressed("inventory");
        match keyboard {
            Some(_) if is_inventory && !is_typing => Some(Key::Escape),
            Some(key) => keyboard_key(&key, is_typing),
            None => self
                .steer(event)
                .or_else(|| pad_key(event))
                .or(is_inventory.then_some(Key::Escape)),
        }
    }

    fn steer(&mut self, event: &Gd<InputEvent>) -> Option<Key> {
        let mut key = None;
        for ((action, direction), is_held) in DIRECTIONS.into_iter().zip(&mut self.0) {
            let is_down = event.is_action_pressed(action);
            if event.is_action(action) && !std::mem::replace(is_held, is_down) && is_down {
                key = Some(Key::Towards(direction));
            }
        }
        key
    }
}

fn pad_key(event: &Gd<InputEvent>) -> Option<Key> {
    let button = event.clone().try_cast::<InputEventJoypadButton>().ok();
    Some(
        match button
            .filter(|button| button.is_pressed())?
            .get_button_index()
        {
            JoyButton::A => press(MouseButton::Left, false),
            JoyButton::B => Key::Escape,
            JoyButton::X => press(MouseButton::Right, false),
            JoyButton::Y => press(MouseButton::Left, true),
            JoyButton::LEFT_SHOULDER => Key::NextTab(false),
            JoyButton::RIGHT_SHOULDER => Key::NextTab(true),
            _ => return None,
        },
    )
}

fn keyboard_key(event: &Gd<InputEventKey>, is_typing: bool) -> Option<Key> {
    let (shift, ctrl) = (event.is_shift_pressed(), event.is_ctrl_pressed());
    // A key that was down before the form opened must not answer it.
    let once = |key| (!event.is_echo()).then_some(key);
    match event.get_keycode() {
        _ if !event.is_pressed() || event.is_alt_pressed() => None,
        global::Key::ESCAPE => once(Key::Escape),
        global::Key::ENTER | global::Key::KP_ENTER => once(Key::Enter),
        global::Key::TAB if ctrl => Some(Key::NextTab(!shift)),
        global::Key::TAB => Some(Key::Next(!shift)),
        global::Key::UP => Some(Key::Up),
        global::Key::DOWN => Some(Key::Down),
        _ if is_typing => None,
        global::Key::SPACE => once(press(
            if ctrl {
                MouseButton::Right
            } else {
                MouseButton::Left
            },
            shift,
        )),
        global::Key::LEFT => Some(Key::Left),
        global::Key::RIGHT => Some(Key::Right),
        global::Key::PAGEUP => Some(Key::PageUp),
        global::Key::PAGEDOWN => Some(Key::PageDown),
        global::Key::HOME => Some(Key::Home),
        global::Key::END => Some(Key::End),
        _ => char::from_u32(event.get_unicode())
            .filter(|it| !it.is_control() && !ctrl)
            .and_then(|it| once(Key::Letter(it))),
    }
}
