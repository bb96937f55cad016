//! What the view does about the mouse, keys, a controller, a trackpad and fingers.

use godot::classes::{
    InputEvent, InputEventJoypadMotion, InputEventMagnifyGesture, InputEventMouse,
    InputEventPanGesture, InputEventScreenDrag, InputEventScreenTouch,
};
use godot::prelude::*;
use overseer_planning::{Camera, Fingers, Gesture, Planner, Pos, Toggles, Tool};

use super::api::OverseerView;
use super::input::{self, Action, Held};
use crate::owned::live;

/// Window heights a second.
const PAN_SPEED: f32 = 0.6;
/// What one unit of a trackpad's pan stands for.
const TRACKPAD_PIXELS: f32 = 16.0;
/// How far the cursor keeps from the panels, as a share of the clear area.
const CURSOR_MARGIN: f32 = 0.2;

/// What the view remembers from one input event to the next.
#[derive(Default)]
pub struct Steering {
    /// The mouse, a finger or the cursor, in pixels.
    pub pointer: Option<Vector2>,
    /// The corner that the press which is still going on has marked.
    grip: Option<Pos>,
    /// How far the map has been moved to keep its middle clear of the panels, in pixels.
    shift: Vector2,
    held: Option<Held>,
    fingers: Fingers,
}

impl OverseerView {
    /// Acts on what is held down.
    pub(super) fn steer(&mut self, seconds: f32) {
        if !self.is_open() || self.is_panel_focused() {
            self.steering.held = None;
            return;
        }
        let pan = input::pan() * PAN_SPEED * seconds;
        self.move_camera(|camera| camera.pan(pan.x * camera.height(), pan.y * camera.height()));
        self.steering.held.take_if(|held| !held.is_down());
        if let Some(action) = self
            .steering
            .held
            .as_mut()
            .and_then(|held| held.repeat(seconds))
        {
            self.perform(action);
        }
    }

    pub(super) fn handle_pointer(&mut self, event: Gd<InputEvent>) {
        // Godot makes a mouse of the first finger, and fingers of the mouse if asked to.
        if event.get_device() == InputEvent::DEVICE_ID_EMULATION {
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
                if let Some(gesture) = self.steering.fingers.slide(finger, at) {
                    self.handle_gesture(gesture);
                }
            },
            pinch @ InputEventMagnifyGesture => self.magnify(pinch.get_factor()),
            pan @ InputEventPanGesture => self.drag_map(-pan.get_delta() * TRACKPAD_PIXELS),
            mouse @ InputEventMouse => {
                self.steering.pointer = Some(mouse.get_position());
                if let Some(pixels) = input::drag_of(&event) {
                    self.drag_map(pixels);
                }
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

    fn act_on(&mut self, event: &Gd<InputEvent>) {
        if !self.is_open() {
            return;
        }
        self.steering.held.take_if(|held| !held.is_down());
        if input::ends_pick(event) {
            self.end_stroke();
        }
        let Some(binding) = input::binding_of(event) else {
            return;
        };
        self.base_mut().accept_event();
        let is_stick = event.clone().try_cast::<InputEventJoypadMotion>().is_ok();
        if is_stick || event.is_class("InputEventJoypadButton") {
            // A stick reports every small move as another press.
            if is_stick
                && self
                    .steering
                    .held
                    .as_ref()
                    .is_some_and(|held| held.is(binding))
            {
                return;
            }
            self.steering.held = Some(Held::new(binding));
        }
        self.perform(binding.action);
    }

    fn perform(&mut self, action: Action) {
        match action {
            Action::Level(levels) => self.step_level(levels),
            Action::Zoom(steps) => self.zoom(steps),
            Action::Recentre => self.recentre(),
            Action::Cursor(x, z) => self.move_cursor(x, z),
            Action::Tool(steps) => drop(self.at_desk(|desk| desk.step_tool(steps))),
            Action::Material => drop(self.at_desk(|desk| desk.step_material(1))),
            Action::Turn => drop(self.set_facing(self.get_facing() + 1)),
            Action::Overlay(toggle) => {
                self.change_toggles(|toggles| toggles.set(toggle, !toggles.is_on(toggle)));
            }
            Action::NextOverlay => drop(self.change_toggles(Toggles::step)),
            Action::Pick => self.begin_stroke(),
            Action::Discard => self.discard_draft(),
            Action::Submit if self.get_draft().is_empty() => {}
            Action::Submit => drop(self.submit()),
            Action::Undo => drop(self.undo()),
            Action::Back => {
                self.with_planner(Planner::escape);
                self.signals().changed().emit();
            }
        }
    }

    fn handle_touch(&mut self, touch: &Gd<InputEventScreenTouch>) {
        let (fingers, finger) = (&mut self.steering.fingers, touch.get_index());
        if touch.is_pressed() {
            fingers.press(finger, touch.get_position().to_array());
        } else if let Some(gesture) = fingers.lift(finger).filter(|_| !touch.is_canceled()) {
            self.handle_gesture(gesture);
        }
    }

    fn handle_gesture(&mut self, gesture: Gesture) {
        let is_looking = self.read_view(|view| view.desk().tool_id() == Tool::INSPECT);
        match gesture {
            Gesture::Tap(at) => {
                self.steering.pointer = Some(Vector2::from_array(at));
                self.begin_stroke();
                self.steering.pointer = None;
            }
            Gesture::Drag { by, .. } if is_looking => self.drag_map(Vector2::from_array(by)),
            Gesture::Drag { start, at, .. } => {
                if let Some(start) = start {
                    self.steering.pointer = Some(Vector2::from_array(start));
                    self.begin_stroke();
                }
                self.steering.pointer = Some(Vector2::from_array(at));
            }
            Gesture::Drop => {
                self.end_stroke();
                self.steering.pointer = None;
            }
            Gesture::Pinch { by, spread } => {
                self.drag_map(Vector2::from_array(by));
                self.magnify(spread);
            }
        }
    }

    fn begin_stroke(&mut self) {
        let middle = self.clear_rect().center();
        self.steering.pointer.get_or_insert(middle);
        let cell = self.pointed_cell();
        let is_picked = cell.is_some_and(|cell| self.pick(cell.x, cell.z));
        let is_open_ended =
            self.read_view(|view| view.desk().draft().is_some_and(|d| d.second.is_none()));
        self.steering.grip = cell.filter(|_| is_picked && is_open_ended);
    }

    /// A press that marked the first corner marks the second too, if it ends somewhere else.
    fn end_stroke(&mut self) {
        let first = self.read_view(|view| view.desk().draft().map(|draft| draft.first));
        if let Some(grip) = self
            .steering
            .grip
            .take()
            .filter(|&grip| Some(grip) == first)
            && let Some(cell) = self.pointed_cell().filter(|&cell| cell != grip)
        {
            self.pick(cell.x, cell.z);
        }
    }

    fn move_cursor(&mut self, along_x: i32, along_z: i32) {
        let area = self.clear_rect();
        self.steering.pointer.get_or_insert(area.center());
        if let Some(cell) = self.pointed_cell() {
            self.point_at(cell.x + along_x, cell.z + along_z, inner(area));
        }
    }

    /// In a small window a panel covers the middle, so what would be there is moved aside.
    pub(super) fn avoid_panels(&mut self) {
        let (area, middle) = (inner(self.clear_rect()), self.base().get_size() / 2.0);
        let shift = middle.coord_max(area.position).coord_min(area.end()) - middle;
        // `None` before there is a camera to move.
        let Some(is_drafting) = self.read_view(|view| Some(view.desk().draft().is_some())) else {
            return;
        };
        let before = std::mem::replace(&mut self.steering.shift, shift);
        // The map must not slide away from under a draft.
        if !is_drafting {
            self.drag_map(shift - before);
        }
    }

    /// Moves the camera to somewhere new, which then shows clear of the panels.
    pub(super) fn jump(&mut self, movement: impl FnOnce(&mut Camera)) {
        self.move_camera(movement);
        self.drag_map(self.steering.shift);
    }

    /// Puts the cursor on a cell, and pans until that is inside `area`.
    pub(super) fn point_at(&mut self, x: i32, z: i32, area: Rect2) {
        let size = self.base().get_size();
        let [from, to] = [area.position, area.end()].map(|corner| (corner / size).to_tuple());
        let mut cell = (x, z);
        self.move_camera(|camera| cell = camera.bring_into(x, z, from, to));
        self.steering.pointer = Some(self.get_cell_position(cell.0, cell.1));
    }

    fn drag_map(&mut self, pixels: Vector2) {
        let by = pixels / self.base().get_size().y;
        self.move_camera(|camera| camera.pan(-by.x * camera.height(), by.y * camera.height()));
    }

    fn magnify(&mut self, factor: f32) {
        self.move_camera(|camera| camera.set_height(camera.height() / factor));
    }

    pub(super) fn pointed_cell(&self) -> Option<Pos> {
        let fraction = self.steering.pointer? / self.base().get_size();
        self.read_view(|view| Some(view.camera().cell_at(fraction.x, fraction.y)))
    }

    /// The part of this control that no panel covers.
    pub(super) fn clear_rect(&self) -> Rect2 {
        let own = self.base().get_global_rect();
        let area = live(&self.clear_area).map_or(own, |area| area.get_global_rect());
        Rect2::new(area.position - own.position, area.size)
    }

    fn is_panel_focused(&self) -> bool {
        let viewport = self.base().get_viewport();
        viewport.is_some_and(|viewport| viewport.gui_get_focus_owner().is_some())
    }
}

fn inner(area: Rect2) -> Rect2 {
    let margin = area.size * CURSOR_MARGIN;
    Rect2::new(area.position + margin, area.size - margin * 2.0)
}
