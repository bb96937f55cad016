//! `EntityRenderer`: players and entities as scene nodes.

mod asset_cache;
mod async_cache;
mod bone_texture;
mod camera;
mod instance;
mod instances;
mod mesh_node;
mod nametag;
mod upload;
mod wielded_item;

use godot::classes::ShaderMaterial;
use godot::classes::notify::Node3DNotification;
use godot::prelude::*;

use self::instances::EntityInstances;
pub use self::wielded_item::WieldedItem;
use crate::axes;
use crate::editor;
use crate::frame::assets;
use crate::luanti::session::{FrameContext, GoannaSession};
use crate::owned::Owned;
use crate::render::cavalier::RenderTarget;

/// Draws the players and entities of a [GoannaSession], with their nametags.
///
/// An open [OverseerView] borrows the same nodes, and they then show only where its server says
/// that someone is looking.
#[derive(GodotClass)]
#[class(init, tool, base = Node3D)]
pub struct EntityRenderer {
    /// The session whose objects are drawn.
    #[export]
    session: Option<Gd<GoannaSession>>,
    /// The font size of nametags in a planning view.
    #[export(range = (8.0, 64.0))]
    #[init(val = 13)]
    plan_font_size: u32,
    /// The parent of every actor. Moving it moves them all to another world.
    #[init(val = Owned::new(Node3D::new_alloc()))]
    stage: Owned<Node3D>,
    is_lent: bool,
    /// From a cavalier view. A planning view comes first.
    render_target: Option<RenderTarget>,
    _shaders: Vec<Gd<ShaderMaterial>>,
    instances: Option<EntityInstances>,
    base: Base<Node3D>,
}

#[godot_api]
impl INode3D for EntityRenderer {
    fn on_notification(&mut self, what: Node3DNotification) {
        if editor::is_running() {
            return;
        }
        match what {
            Node3DNotification::READY => {
                self.base_mut().set_process(true);
                // After the view, so that actors obey the layer that this frame draws.
                self.base_mut().set_process_priority(1);
                self._shaders = assets::preload(&upload::SHADERS);
                self.take_back();
            }
            Node3DNotification::PROCESS => self.draw(),
            _ => {}
        }
    }

    fn get_configuration_warnings(&self) -> PackedStringArray {
        editor::needs([("Session", self.session.is_some())])
    }
}

#[godot_api]
impl EntityRenderer {
    /// The node of every object in range, shown or not. Each has the metadata `object_name` (a
    /// player's name, or an entity's registered name) and `is_player`. Those of a crowd
    /// appear over several frames, and a hidden one is not moved.
    #[func]
    fn get_actors(&self) -> Array<Gd<Node3D>> {
        let children = self
            .stage
            .get()
            .map(|stage| stage.get_children())
            .unwrap_or_default();
        children
            .iter_shared()
            .filter_map(|child| child.try_cast().ok())
            .collect()
    }

    /// An actor's named bones as they are posed now, each as a [Transform3D] relative to its node.
    /// Empty if it has none, and in signals that this node's own drawing causes.
    #[func]
    fn get_bones(&mut self, actor: Gd<Node3D>) -> VarDictionary {
        let mut bones = VarDictionary::new();
        let actors = self
            .instances
            .iter_mut()
            .flat_map(|instances| instances.actors.values_mut());
        let mut bodies = actors.map(|actor| &mut actor.body);
        let id = actor.instance_id_unchecked();
        let body = bodies.find(|body| body.node.instance_id_unchecked() == id);
        if let Some(animator) = body.and_then(|body| body.animator.as_mut()) {
            animator.pose();
            for (name, bone) in animator.bones().filter(|(name, _)| !name.is_empty()) {
                bones.set(name, axes::transform(bone.into()));
            }
        }
        bones
    }

    /// Whether, at the last frame, some object was still waiting for its model or textures.
    #[func]
    fn is_loading(&self) -> bool {
        self.instances
            .as_ref()
            .is_some_and(|instances| instances.is_busy)
    }
}

impl EntityRenderer {
    /// Moves the actors into a planning view's world, hidden until its layer allows them.
    pub(crate) fn lend(&mut self, world: Gd<Node>) {
        self.is_lent = true;
        self.move_stage(world);
    }

    pub(crate) fn take_back(&mut self) {
        self.is_lent = false;
        self.move_stage(self.to_gd().upcast());
    }

    /// Needed in every frame in which a cavalier view shows, and once with `None` after that.
    pub(crate) fn lend_to_cavalier(&mut self, render_target: Option<RenderTarget>) {
        let home = (render_target.as_ref()).map_or_else(
            || self.to_gd().upcast(),
            |render_target| render_target.stage.clone().upcast(),
        );
        self.render_target = render_target;
        let is_away = |stage: Gd<Node3D>| stage.get_parent().as_ref() != Some(&home);
        if !self.is_lent && self.stage.get().is_some_and(is_away) {
            self.move_stage(home);
        }
    }

    fn move_stage(&mut self, mut to: Gd<Node>) {
        let Some(mut stage) = self.stage.get() else {
            return;
        };
        let _reentrant = self.base_mut();
        stage.hide();
        if let Some(mut from) = stage.get_parent() {
            from.remove_child(&stage);
        }
        to.add_child(&stage);
    }

    fn draw(&mut self) {
        let Some(mut stage) = self.stage.get() else {
            return;
        };
        let (session, is_lent, mut instances) =
            (self.session.clone(), self.is_lent, self.instances.take());
        let plan_font_size = self.plan_font_size.clamp(8, 64);
        let render_target = self.render_target.clone().filter(|_| !is_lent);
        let reentrant = self.base_mut();
        FrameContext::take(&session, |ctx| {
            instances.take_if(|old| FrameContext::outdates(ctx, &old.asset_cache.assets));
            if let Some(ctx) = ctx {
                instances
                    .get_or_insert_with(|| EntityInstances::new(ctx))
                    .update(ctx, &mut stage, is_lent, render_target, plan_font_size);
            }
            if stage.is_instance_valid() {
                stage.show();
            }
        });
        drop(reentrant);
        self.instances = instances;
    }
}
