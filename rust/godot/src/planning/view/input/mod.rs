//! What the view does about the mouse, keys, a controller, a trackpad and fingers.

mod bindings;

use glam::{IVec2, Vec2};
use godot::classes::{
    InputEvent, InputEventJoypadMotion, InputEventMagnifyGesture, InputEventMouse,
    InputEventPanGesture, InputEventScreenDrag, InputEventScreenTouch, InputEventWithModifiers,
};
use godot::prelude::*;
use overseer_channel::{
    Camera, ChannelClient, Gesture, GestureDetector, Observation, Pos, Tool, ViewState,
};
use overseer_view::{NavigationState, Pointer};

use self::bindings::{Action, Held};
use super::OverseerView;
use crate::actions;
use crate::frame::canvas::flat;

/// Window heights a second.
const PAN_SPEED: f32 = 0.6;
/// What one unit of a trackpad's pan stands for.
const TRACKPAD_PIXELS: f32 = 16.0;

/// What the view remembers from one input event to the next.
#[derive(Default)]
pub struct InputState {
    pub navigation: NavigationState,
    /// Whether the last way that was followed led up.
    pub is_climbing: bool,
    held: Option<Held>,
    fingers: GestureDetector,
}

impl OverseerView {
    /// Acts on what is held down.
    pub(super) fn apply_held_input(&mut self, seconds: f32) {
        let has_keys = self.is_open() && !self.is_panel_focused();
        if !has_keys {
            let is_open = self.is_open();
            (self.input_state.held).take_if(|held| !(is_open && held.changes_level()));
        } else if self.active_camera().camera.is_none() {
            let pan = bindings::pan() * PAN_SPEED * seconds;
            self.move_camera(|camera| camera.pan(pan.x * camera.height(), pan.y * camera.height()));
        }
        self.input_state.held.take_if(|held| !held.is_down());
        if let Some(action) = self
            .input_state
            .held
            .as_mut()
            .and_then(|held| held.repeat(seconds))
        {
            self.perform(action);
        }
    }

    pub(super) fn handle_pointer(&mut self, event: Gd<InputEvent>) {
        // Godot makes a mouse of the first finger, and fingers of the mouse if asked to.
        if event.get_device() == InputEvent::DEVICE_ID_EMULATION || !self.draws_map {
            return;
        }
        if event.is_pressed() {
            // Pressing on the map takes the keys back from the panels.
            let base = self.base_mut();
            if let Some(mut viewport) = base.get_viewport() {
                viewport.gui_release_focus();
            }
        }
        match_class! { event.clone(),
            touch @ InputEventScreenTouch => self.handle_touch(&touch),
            slide @ InputEventScreenDrag => {
                let (finger, at) = (slide.get_index(), slide.get_position().to_array());
                if let Some(gesture) = self.input_state.fingers.slide(finger, at) {
                    self.handle_gesture(gesture);
                }
            },
            pinch @ InputEventMagnifyGesture => self.magnify(pinch.get_factor()),
            pan @ InputEventPanGesture => {
                let pixels = flat(-pan.get_delta() * TRACKPAD_PIXELS);
                self.navigate(|navigation| navigation.drag_from_middle(pixels));
            },
            mouse @ InputEventMouse => {
                let at = flat(mouse.get_position());
                self.input_state.navigation.pointer = Some(Pointer::Pixel(at));
                if let Some(pixels) = bindings::drag_of(&event) {
                    self.navigate(|navigation| navigation.drag(at, flat(pixels)));
                }
                self.continue_drag();
                self.act_on(&event);
            },
            _ => {}
        }
    }

    /// Keys and a controller belong to the panels while one of those has the focus.
    pub(super) fn handle_buttons(&mut self, event: &Gd<InputEvent>) {
        if !event.is_class("InputEventMouse") && !self.is_panel_focused() {
            self.act_on(event);
        }
    }

    /// The level's keys and triggers work even then, so they are taken before a text field can.
    pub(super) fn handle_level_buttons(&mut self, event: &Gd<InputEvent>) {
        if self.is_open()
            && !event.is_class("InputEventMouse")
            && actions::can_take_from_focus(&self.base(), event)
        {
            self.input_state.held.take_if(|held| !held.is_down());
            if bindings::binding_of(event).is_some_and(|found| found.action.changes_level()) {
                self.act_on(event);
            }
        }
    }

    fn act_on(&mut self, event: &Gd<InputEvent>) {
        if !self.is_open() {
            return;
        }
        self.input_state.held.take_if(|held| !held.is_down());
        if bindings::ends_pick(event) {
            self.end_drag();
        }
        let Some(binding) = bindings::binding_of(event) else {
            return;
        };
        self.base_mut().accept_event();
        let is_stick = event.clone().try_cast::<InputEventJoypadMotion>().is_ok();
        if is_stick || event.is_class("InputEventJoypadButton") {
            // A stick reports every small move as another press.
            if is_stick
                && self
                    .input_state
                    .held
                    .as_ref()
                    .is_some_and(|held| held.is(binding))
            {
                return;
            }
            self.input_state.held = Some(Held::new(binding));
        }
        let has_ctrl = (event.clone().try_cast::<InputEventWithModifiers>())
            .is_ok_and(|it| it.is_ctrl_pressed());
        match binding.action {
            Action::Pick if has_ctrl => self.pick_subtracting(),
            action => self.perform(action),
        }
    }

    fn pick_subtracting(&mut self) {
        let was_on = self.is_subtracting();
        self.set_subtracting(true);
        self.perform(Action::Pick);
        self.set_subtracting(was_on && self.is_subtracting());
    }

    /// A key's change of the choices is for the last shape only while that is pointed at.
    fn choose_for_pointer(&mut self) {
        if let Some(cell) = self.pointed_cell() {
            self.link()
                .change(|view| view.editor_mut().choose_for(cell));
        }
    }

    fn perform(&mut self, action: Action) {
        if matches!(action, Action::Material | Action::Turn | Action::Flip) {
            self.choose_for_pointer();
        }
        match action {
            Action::Level(levels) => self.step_level(levels),
            Action::Zoom(steps) => self.zoom(steps),
            Action::Recentre => self.recentre(),
            Action::Cursor(right, up) => {
                self.navigate(|navigation| navigation.move_cursor(IVec2::new(right, up)));
                self.continue_drag();
            }
            Action::Tool(steps) => drop(self.act(|view| view.editor_mut().step_tool(steps))),
            Action::Material => drop(self.act(|view| view.editor_mut().step_material(1))),
            Action::Turn => drop(self.set_facing(self.get_facing() + 1)),
            Action::Flip => self.flip_blueprint(),
            Action::Overlay(id) => {
                if self
                    .link()
                    .read(ViewState::overlay_ids)
                    .iter()
                    .any(|offered| offered == id)
                {
                    self.change_toggles(|toggles| toggles.set(id, !toggles.is_on(id)));
                }
            }
            Action::NextOverlay => {
                let ids = self.link().read(ViewState::overlay_ids);
                self.change_toggles(|toggles| toggles.step(&ids));
            }
            Action::Pick => {
                self.navigate(|navigation| navigation.show_cursor());
                self.begin_drag();
            }
            Action::Discard => drop(self.undo_shape()),
            Action::Submit if self.get_draft().is_empty() => {}
            Action::Submit => drop(self.submit()),
            Action::Undo => drop(self.undo()),
            Action::Back => {
                self.link().with_client(ChannelClient::escape);
                self.signals().changed().emit();
            }
        }
    }

    fn handle_touch(&mut self, touch: &Gd<InputEventScreenTouch>) {
        let (fingers, finger) = (&mut self.input_state.fingers, touch.get_index());
        if touch.is_pressed() {
            fingers.press(finger, touch.get_position().to_array());
        } else if let Some(gesture) = fingers.lift(finger).filter(|_| !touch.is_canceled()) {
            self.handle_gesture(gesture);
        }
    }

    fn handle_gesture(&mut self, gesture: Gesture) {
        let is_looking = self.is_inspecting();
        match gesture {
            Gesture::Tap(at) => {
                self.input_state.navigation.pointer = Some(Pointer::Pixel(Vec2::from(at)));
                self.begin_drag();
                self.end_drag();
                self.input_state.navigation.pointer = None;
            }
            Gesture::Drag { at, by, .. } if is_looking => {
                self.navigate(|navigation| navigation.drag(at.into(), by.into()));
            }
            Gesture::Drag { start, at, .. } => {
                if let Some(start) = start {
                    self.input_state.navigation.pointer = Some(Pointer::Pixel(Vec2::from(start)));
                    self.begin_drag();
                }
                self.input_state.navigation.pointer = Some(Pointer::Pixel(Vec2::from(at)));
                self.continue_drag();
            }
            Gesture::Drop => {
                self.end_drag();
                self.input_state.navigation.pointer = None;
            }
            Gesture::Pinch { by, spread } => {
                self.navigate(|navigation| navigation.drag_from_middle(by.into()));
                self.magnify(spread);
            }
        }
    }

    pub(super) fn begin_drag(&mut self) {
        let cell = self.pointed_cell();
        if cell.is_some_and(|cell| self.is_only_ground(cell) && self.follow_way(cell.x, cell.z)) {
            return;
        }
        if let Some(cell) = cell.filter(|cell| self.pick(cell.x, cell.z)) {
            self.link()
                .change(|view| view.editor_mut().begin_drag(cell));
        }
    }

    /// Lets a brush paint its way to the pointer.
    pub(super) fn continue_drag(&mut self) {
        if self.is_dragging()
            && let Some(cell) = self.pointed_cell()
            && self.link().change(|view| view.editor_mut().drag_to(cell)) == Some(true)
        {
            self.signals().changed().emit();
        }
    }

    pub(super) fn end_drag(&mut self) {
        if self.is_dragging() {
            let cell = self.pointed_cell();
            self.act(|view| view.end_drag(cell));
        }
    }

    fn is_dragging(&self) -> bool {
        self.link().read(|view| view.editor().is_dragging())
    }

    fn magnify(&mut self, factor: f32) {
        if factor > 0.0 {
            self.zoom(Camera::steps_for(factor));
        }
    }

    /// Whether a click has no tool to use on a cell, and no worker or order there to tell of.
    fn is_only_ground(&self, cell: Pos) -> bool {
        let has_order = |layer: &Observation| layer.marks().iter().any(|mark| mark.pos == cell);
        self.is_inspecting()
            && self.get_pointed_worker().is_empty()
            && !self.link().read(|view| view.shown().is_some_and(has_order))
    }

    fn is_inspecting(&self) -> bool {
        (self.link()).read(|view| view.editor().tool_id() == Tool::INSPECT)
    }

    fn is_panel_focused(&self) -> bool {
        actions::are_keys_taken(&self.base())
    }
}
