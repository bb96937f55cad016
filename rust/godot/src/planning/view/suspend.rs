//! What an open view switches off in the ordinary game, and puts back.

use godot::classes::input::MouseMode;
use godot::classes::{Camera3D, Input};
use godot::prelude::*;

use crate::owned::live;
use crate::render::entities::EntityRenderer;

pub struct SuspendedPlay {
    camera: Option<Gd<Camera3D>>,
    cull_mask: u32,
    interface: Option<Gd<Node>>,
    was_visible: Variant,
    entities: Option<Gd<EntityRenderer>>,
    mouse_mode: MouseMode,
}

impl SuspendedPlay {
    /// `interface` is anything with a `visible` property. The actors move to `world`.
    pub fn begin(
        mut camera: Option<Gd<Camera3D>>,
        mut interface: Option<Gd<Node>>,
        mut entities: Option<Gd<EntityRenderer>>,
        world: Gd<Node>,
    ) -> Self {
        let (mut cull_mask, mut was_visible) = (0, Variant::nil());
        if let Some(camera) = &mut camera {
            cull_mask = camera.get_cull_mask();
            camera.set_cull_mask(0);
        }
        if let Some(interface) = &mut interface {
            was_visible = interface.get("visible");
            interface.set("visible", &false.to_variant());
        }
        if let Some(entities) = &mut entities {
            entities.bind_mut().lend(world);
        }
        let mouse_mode = Input::singleton().get_mouse_mode();
        Input::singleton().set_mouse_mode(MouseMode::VISIBLE);
        Self {
            camera,
            cull_mask,
            interface,
            was_visible,
            entities,
            mouse_mode,
        }
    }

    pub fn restore(self) {
        if let Some(mut camera) = live(&self.camera) {
            camera.set_cull_mask(self.cull_mask);
        }
        if let Some(mut interface) = live(&self.interface) {
            interface.set("visible", &self.was_visible);
        }
        if let Some(mut entities) = live(&self.entities) {
            entities.bind_mut().take_back();
        }
        Input::singleton().set_mouse_mode(self.mouse_mode);
    }
}
