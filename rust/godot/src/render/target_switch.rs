//! Switches the entity and particle renderers to a view's `RenderTarget`, and back.

use godot::prelude::*;

use super::entities::EntityRenderer;
use super::particles::LuantiParticleRenderer;
use crate::frame::render_target::RenderTarget;
use crate::node_ref::NodeRef;

/// Call it again whenever the target's clip changes.
pub fn begin(
    entities: Option<Gd<EntityRenderer>>,
    particles: Option<Gd<LuantiParticleRenderer>>,
    target: RenderTarget,
) {
    if let Some(mut particles) = particles {
        particles.bind_mut().target.set(target.clone());
    }
    if let Some(mut entities) = entities {
        entities.bind_mut().set_target(target);
    }
}

/// Call it before `parent` is freed, or the entities would be freed with it.
pub fn end(
    entities: Option<Gd<EntityRenderer>>,
    particles: Option<Gd<LuantiParticleRenderer>>,
    parent: &NodeRef<Node3D>,
) {
    if let Some(mut particles) = particles {
        particles.bind_mut().target.release(parent);
    }
    if let Some(mut entities) = entities {
        entities.bind_mut().release_target(parent);
    }
}
