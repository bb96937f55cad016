//! What the view does about the mouse, keys, a controller, a trackpad and fingers.

use glam::{IVec2, Vec2, Vec3Swizzles};
use godot::classes::{
    InputEvent, InputEventJoypadMotion, InputEventMagnifyGesture, InputEventMouse,
    InputEventPanGesture, InputEventScreenDrag, InputEventScreenTouch,
};
use godot::prelude::*;
use overseer_channel::{Camera, ChannelClient, Claim, Gesture, GestureDetector, Pos, Toggle, Tool};
use overseer_view::CameraProjection;

use super::api::OverseerView;
use super::cameras::{Pointer, plain};
use super::input::{self, Action, Held};
use crate::actions;

/// Window heights a second.
const PAN_SPEED: f32 = 0.6;
/// What one unit of a trackpad's pan stands for.
const TRACKPAD_PIXELS: f32 = 16.0;
/// How far the cursor keeps from the panels, as a share of the clear area.
const CURSOR_MARGIN: f32 = 0.2;

/// What the view remembers from one input event to the next.
#[derive(Default)]
pub struct InputState {
    pub pointer: Option<Pointer>,
    /// The corner that the press which is still going on has marked.
    grip: Option<Pos>,
    /// How far the map has been moved to keep its middle clear of the panels, in pixels.
    shift: Vector2,
    held: Option<Held>,
    fingers: GestureDetector,
}

impl OverseerView {
    /// Acts on what is held down.
    pub(super) fn steer(&mut self, seconds: f32) {
        if !self.is_open() || self.is_panel_focused() {
            self.input_state.held = None;
            return;
        }
        if self.viewing().camera.is_none() {
            let pan = input::pan() * PAN_SPEED * seconds;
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
            pan @ InputEventPanGesture => self.nudge_map(-pan.get_delta() * TRACKPAD_PIXELS),
            mouse @ InputEventMouse => {
                self.input_state.pointer = Some(Pointer::Pixel(mouse.get_position()));
                if let Some(pixels) = input::drag_of(&event) {
                    self.drag_map(mouse.get_position(), pixels);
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
        self.input_state.held.take_if(|held| !held.is_down());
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
                    .input_state
                    .held
                    .as_ref()
                    .is_some_and(|held| held.is(binding))
            {
                return;
            }
            self.input_state.held = Some(Held::new(binding));
        }
        self.perform(binding.action);
    }

    fn perform(&mut self, action: Action) {
        match action {
            Action::Level(levels) => self.step_level(levels),
            Action::Zoom(steps) => self.zoom(steps),
            Action::Recentre => self.recentre(),
            Action::Cursor(right, up) => self.move_cursor(IVec2::new(right, up)),
            Action::Tool(steps) => drop(self.at_desk(|desk| desk.step_tool(steps))),
            Action::Material => drop(self.at_desk(|desk| desk.step_material(1))),
            Action::Turn => drop(self.set_facing(self.get_facing() + 1)),
            Action::Flip => self.flip_blueprint(),
            Action::Overlay(Toggle::Reach) if !self.is_tiled() => {}
            Action::Overlay(toggle) => {
                self.change_toggles(|toggles| toggles.set(toggle, !toggles.is_on(toggle)));
            }
            Action::NextOverlay => {
                let has_reach = self.is_tiled();
                self.change_toggles(|toggles| toggles.step(has_reach));
            }
            Action::Pick => {
                self.show_cursor();
                self.begin_stroke();
            }
            Action::Discard => self.discard_draft(),
            Action::Submit if self.get_draft().is_empty() => {}
            Action::Submit => drop(self.submit()),
            Action::Undo => drop(self.undo()),
            Action::Back => {
                self.with_planner(ChannelClient::escape);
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
        let is_looking = self.read_view(|view| view.desk().tool_id() == Tool::INSPECT);
        match gesture {
            Gesture::Tap(at) => {
                self.input_state.pointer = Some(Pointer::Pixel(Vector2::from_array(at)));
                self.begin_stroke();
                self.input_state.pointer = None;
            }
            Gesture::Drag { at, by, .. } if is_looking => {
                self.drag_map(Vector2::from_array(at), Vector2::from_array(by));
            }
            Gesture::Drag { start, at, .. } => {
                if let Some(start) = start {
                    self.input_state.pointer = Some(Pointer::Pixel(Vector2::from_array(start)));
                    self.begin_stroke();
                }
                self.input_state.pointer = Some(Pointer::Pixel(Vector2::from_array(at)));
            }
            Gesture::Drop => {
                self.end_stroke();
                self.input_state.pointer = None;
            }
            Gesture::Pinch { by, spread } => {
                self.nudge_map(Vector2::from_array(by));
                self.magnify(spread);
            }
        }
    }

    pub(super) fn begin_stroke(&mut self) {
        let cell = self.pointed_cell();
        let is_picked = cell.is_some_and(|cell| self.pick(cell.x, cell.z));
        let is_open_ended =
            self.read_view(|view| view.desk().draft().is_some_and(|d| d.second.is_none()));
        self.input_state.grip = cell.filter(|_| is_picked && is_open_ended);
    }

    /// A press that marked the first corner marks the second too, if it ends somewhere else.
    pub(super) fn end_stroke(&mut self) {
        let first = self.read_view(|view| view.desk().draft().map(|draft| draft.first));
        if let Some(grip) = self
            .input_state
            .grip
            .take()
            .filter(|&grip| Some(grip) == first)
            && let Some(cell) = self.pointed_cell().filter(|&cell| cell != grip)
        {
            self.pick(cell.x, cell.z);
        }
    }

    /// Puts the cursor in the middle, unless something points already.
    fn show_cursor(&mut self) {
        if self.input_state.pointer.is_none() {
            let (middle, y) = (plain(self.clear_rect().center()), self.focus().y);
            let offset = self.map_lens().and_then(|lens| lens.offset_of(middle, y));
            self.put_cursor(offset.unwrap_or_default());
        }
    }

    fn put_cursor(&mut self, offset: Vec2) {
        self.input_state.pointer =
            self.read_view(|view| Some(Pointer::Cursor(offset / view.camera().span())));
    }

    fn move_cursor(&mut self, on_screen: IVec2) {
        if self.pointed_cell().is_none() {
            self.input_state.pointer = None;
        }
        self.show_cursor();
        if let Some((cell, lens)) = self.pointed_cell().zip(self.lens()) {
            let step = lens.step(on_screen);
            self.point_at(cell.x + step.x, cell.z + step.y, inner(self.clear_rect()));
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
        let before = std::mem::replace(&mut self.input_state.shift, shift);
        // The map must not slide away from under a draft.
        if !is_drafting {
            self.drag_map(middle + shift, shift - before);
        }
    }

    /// Moves the camera to somewhere new, which then shows clear of the panels.
    pub(super) fn jump(&mut self, movement: impl FnOnce(&mut Camera)) {
        self.move_camera(movement);
        self.nudge_map(self.input_state.shift);
    }

    /// Puts the cursor on a cell, and pans until that is inside `area`.
    pub(super) fn point_at(&mut self, x: i32, z: i32, area: Rect2) {
        let Some(Claim { min, max }) = self.read_view(|view| Some(view.claim())) else {
            return;
        };
        let cell = IVec2::new(x.clamp(min.x, max.x), z.clamp(min.z, max.z)).as_vec2();
        let (focus, corners) = (self.focus(), [area.position, area.end()].map(plain));
        if let Some(lens) = self.map_lens() {
            let offset = cell - focus.xz();
            let pan = lens.pan_into(offset, focus.y, corners).unwrap_or(offset);
            self.move_camera(|camera| camera.pan(pan.x, pan.y));
        }
        self.put_cursor(cell - self.focus().xz());
    }

    /// Moves the ground that was `pixels` short of `to` there.
    fn drag_map(&mut self, to: Vector2, pixels: Vector2) {
        if pixels == Vector2::ZERO {
            return;
        }
        let (lens, y) = (self.map_lens(), self.focus().y);
        let ground = |pixel| lens?.offset_of(plain(pixel), y);
        if let Some((from, to)) = ground(to - pixels).zip(ground(to)) {
            self.move_camera(|camera| camera.pan(from.x - to.x, from.y - to.y));
        }
    }

    /// Drags from the middle of the picture.
    fn nudge_map(&mut self, pixels: Vector2) {
        self.drag_map(self.base().get_size() / 2.0 + pixels, pixels);
    }

    fn magnify(&mut self, factor: f32) {
        if factor > 0.0 {
            self.zoom(Camera::steps_for(factor));
        }
    }

    /// `None` when this control's pixels show no map.
    fn map_lens(&self) -> Option<CameraProjection> {
        self.lens().filter(|_| self.draws_map)
    }

    /// The part of this control that no panel covers.
    pub(super) fn clear_rect(&self) -> Rect2 {
        let own = self.base().get_global_rect();
        let area = self
            .clear_area
            .get()
            .map_or(own, |area| area.get_global_rect());
        Rect2::new(area.position - own.position, area.size)
    }

    fn is_panel_focused(&self) -> bool {
        actions::are_keys_taken(&self.base())
    }
}

fn inner(area: Rect2) -> Rect2 {
    let margin = area.size * CURSOR_MARGIN;
    Rect2::new(area.position + margin, area.size - margin * 2.0)
}
