//! What an open view switches off in the ordinary game, and puts back.

use godot::classes::input::MouseMode;
use godot::classes::{Camera3D, Input};
use godot::prelude::*;

use crate::frame::render_target::{RenderTarget, ViewKind};
use crate::node_ref::NodeRef;
use crate::render::entities::EntityRenderer;
use crate::render::particles::LuantiParticleRenderer;
use crate::render::target_switch;

/// The nodes of ordinary play.
pub struct OrdinaryNodes {
    pub camera: NodeRef<Camera3D>,
    /// It may be anything with a `visible` property.
    pub interface: NodeRef<Node>,
    pub entities: NodeRef<EntityRenderer>,
    pub particles: NodeRef<LuantiParticleRenderer>,
}

pub struct SuspendedPlay {
    nodes: OrdinaryNodes,
    parent: NodeRef<Node3D>,
    cull_mask: u32,
    was_visible: Variant,
    mouse_mode: MouseMode,
}

impl SuspendedPlay {
    /// Entities and particles are drawn under `parent` from now on.
    pub fn begin(nodes: OrdinaryNodes, parent: NodeRef<Node3D>) -> Self {
        let (mut cull_mask, mut was_visible) = (0, Variant::nil());
        if let Some(mut camera) = nodes.camera.get() {
            cull_mask = camera.get_cull_mask();
            camera.set_cull_mask(0);
        }
        if let Some(mut interface) = nodes.interface.get() {
            was_visible = interface.get("visible");
            interface.set("visible", &false.to_variant());
        }
        let target = RenderTarget {
            parent: parent.clone(),
            kind: ViewKind::Planning,
        };
        target_switch::begin(nodes.entities.get(), nodes.particles.get(), target);
        let mouse_mode = Input::singleton().get_mouse_mode();
        Input::singleton().set_mouse_mode(MouseMode::VISIBLE);
        Self {
            nodes,
            parent,
            cull_mask,
            was_visible,
            mouse_mode,
        }
    }

    pub fn restore(self) {
        let nodes = self.nodes;
        if let Some(mut camera) = nodes.camera.get() {
            camera.set_cull_mask(self.cull_mask);
        }
        if let Some(mut interface) = nodes.interface.get() {
            interface.set("visible", &self.was_visible);
        }
        target_switch::end(nodes.entities.get(), nodes.particles.get(), &self.parent);
        Input::singleton().set_mouse_mode(self.mouse_mode);
    }
}
