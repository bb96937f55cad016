//! The view's own input actions. A project that lacks one simply has no such control.

use godot::classes::InputEvent;
use godot::prelude::*;
use overseer_cavalier::zoomed;
use overseer_translation::tr;
use overseer_world::node_at;

use super::CavalierView;
use crate::actions::exists;
use crate::luanti::player;

/// How fast a stick moves the pointer, in nodes a second.
const STICK_SPEED: f32 = 9.0;

#[derive(Clone, Copy)]
enum Action {
    Toggle,
    Lock,
    Raise(i32),
    Zoom { is_closer: bool },
    Cut,
}

const ACTIONS: [(&str, Action); 7] = [
    ("cavalier_view", Action::Toggle),
    ("cavalier_lock", Action::Lock),
    ("cavalier_raise", Action::Raise(1)),
    ("cavalier_lower", Action::Raise(-1)),
    ("cavalier_zoom_in", Action::Zoom { is_closer: true }),
    ("cavalier_zoom_out", Action::Zoom { is_closer: false }),
    ("camera_mode", Action::Cut),
];

impl CavalierView {
    /// Says whether the event was ours.
    pub(super) fn handle(&mut self, event: &Gd<InputEvent>) -> bool {
        let presses = |(name, _): &(&str, Action)| exists(name) && event.is_action_pressed(*name);
        let action = ACTIONS.into_iter().find(presses).filter(|_| self.steers());
        match action.map(|(_, action)| action) {
            Some(Action::Toggle) => self.toggle(),
            None => return false,
            Some(_) if self.shown.is_none() => return false,
            Some(Action::Lock) if self.locked_height.is_some() => self.locked_height = None,
            Some(Action::Lock) => self.raise(0),
            Some(Action::Raise(steps)) => self.raise(steps),
            Some(Action::Zoom { is_closer }) => {
                self.pixels_per_node = zoomed(self.pixels_per_node, is_closer);
            }
            Some(Action::Cut) => {
                self.low_cut = !self.low_cut;
                let news = if self.low_cut {
                    tr!("Low cut on")
                } else {
                    tr!("Low cut off")
                };
                self.signals().announced().emit(&news);
            }
        }
        true
    }

    /// The stick that turns the head in first person moves the pointer here.
    pub(super) fn nudge_pointer(&mut self, seconds: f32) {
        let way = player::look();
        if way != Vector2::ZERO && self.steers() {
            let pixels = STICK_SPEED * self.pixels_per_node as f32 * seconds.min(0.1);
            let place = (self.pointer_place() + way * pixels).coord_min(self.base().get_size());
            self.place = Some(place.coord_max(Vector2::ZERO));
        }
    }

    fn steers(&self) -> bool {
        self.player
            .get()
            .is_some_and(|player| player.bind().steers())
    }

    /// A lock begins at the ghost, or else at what is pointed at, or else at the feet.
    fn raise(&mut self, steps: i32) {
        let Some(shown) = &self.shown else { return };
        let pointed = shown.pointer.as_ref().and_then(|pointer| {
            let ghost = pointer.ghost.map(|ghost| ghost.cell);
            ghost.or(pointer.spot.as_ref().map(|spot| spot.cell))
        });
        let cell = pointed.unwrap_or(node_at(shown.frame.centre + 0.1));
        self.lock_height(self.locked_height.unwrap_or(cell.y) + steps);
    }
}
