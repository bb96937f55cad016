//! Where entities and particles are drawn while a view with a world of its own has the screen.

use std::ops::Range;

use godot::prelude::*;

use crate::node_ref::NodeRef;

/// A node in a view's world to draw under, and what may be shown there.
#[derive(Clone)]
pub struct RenderTarget {
    pub parent: NodeRef<Node3D>,
    pub kind: ViewKind,
}

#[derive(Clone, Default)]
pub enum ViewKind {
    /// Everything in range shows, in the renderer's own world.
    #[default]
    FirstPerson,
    /// Only what the fortress sees now may show.
    Planning,
    Cavalier(CavalierClip),
}

#[derive(Clone)]
pub struct CavalierClip {
    /// The heights of the cells that are drawn.
    pub heights: Range<i32>,
    /// The height that fog counts its steps from, if there is fog.
    pub fog_from: Option<f32>,
}

/// The target that a renderer has been given, if it has one.
#[derive(Default)]
pub struct TargetSlot(Option<RenderTarget>);

impl TargetSlot {
    pub fn set(&mut self, target: RenderTarget) {
        self.0 = Some(target);
    }

    /// Does nothing if another view has set its target since, which happens when one view opens
    /// in the frame in which the other closes.
    pub fn release(&mut self, parent: &NodeRef<Node3D>) {
        self.0.take_if(|target| target.parent.get() == parent.get());
    }

    /// The node to draw under and the kind of view. With no target, the node is `own`.
    pub fn resolve(&self, own: Gd<Node3D>) -> (Gd<Node3D>, ViewKind) {
        let target = self.0.as_ref();
        target
            .and_then(|target| Some((target.parent.get()?, target.kind.clone())))
            .unwrap_or((own, ViewKind::FirstPerson))
    }
}

impl ViewKind {
    pub fn is_planning(&self) -> bool {
        matches!(self, Self::Planning)
    }

    pub fn cavalier(&self) -> Option<&CavalierClip> {
        match self {
            Self::Cavalier(clip) => Some(clip),
            _ => None,
        }
    }
}
