//! `EntityRenderer`: players and entities as scene nodes.

mod asset_cache;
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

pub use self::camera::ViewCamera;
pub use self::instance::DrawnPeople;
use self::instances::EntityInstances;
pub use self::instances::is_observed;
pub use self::nametag::{Backgrounds, NametagNodes};
pub use self::wielded_item::WieldedItem;
use crate::axes;
use crate::editor;
use crate::frame::context::FrameContext;
use crate::frame::render_target::{RenderTarget, TargetSlot};
use crate::frame::resources;
use crate::luanti::session::{GoannaSession, with_frame};
use crate::node_ref::NodeRef;
use crate::owned::Owned;

/// The size of names in a planning view, at the usual size of text.
pub const PLAN_FONT_SIZE: u32 = 13;

/// Draws the players and entities of a [GoannaSession], with their nametags.
///
/// An open [OverseerView] moves the same nodes into its world, and they then show only where its server says
/// that someone is looking.
///
/// ```gdscript
/// var entities: EntityRenderer = $Entities
/// for actor in entities.get_actors():
///     print(actor.get_meta("object_name"), " is at ", actor.position)
/// ```
#[derive(GodotClass)]
#[class(init, tool, base = Node3D)]
pub struct EntityRenderer {
    /// The session whose objects are drawn.
    #[export]
    session: NodeRef<GoannaSession>,
    /// The font size of nametags in a planning view.
    #[export(range = (8.0, 64.0))]
    #[init(val = PLAN_FONT_SIZE)]
    plan_font_size: u32,
    /// The parent of every actor. Moving it moves them all to another world.
    #[init(val = Owned::new(Node3D::new_alloc()))]
    root: Owned<Node3D>,
    target: TargetSlot,
    /// What a planning view has drawn in this frame.
    people: DrawnPeople,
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
                self._shaders = resources::preload(&upload::SHADERS);
                self.move_root();
            }
            Node3DNotification::PROCESS => self.draw(),
            _ => {}
        }
    }

    fn get_configuration_warnings(&self) -> PackedStringArray {
        editor::needs([("Session", self.session.is_set())])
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
            .root
            .get()
            .map(|root| root.get_children())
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
    /// Moves the actors into a view's world. They are hidden until the next frame has checked them.
    pub(crate) fn set_target(&mut self, target: RenderTarget) {
        self.target.set(target);
        self.move_root();
    }

    pub(crate) fn release_target(&mut self, parent: &NodeRef<Node3D>) {
        self.target.release(parent);
        self.move_root();
    }

    /// It holds for the next drawing only.
    pub(crate) fn allow_for(&mut self, people: DrawnPeople) {
        self.people = people;
    }

    pub(crate) fn name_size(&self) -> u32 {
        self.plan_font_size.clamp(8, 64)
    }

    fn move_root(&mut self) {
        let (parent, _) = self.target.resolve(self.to_gd().upcast());
        let mut parent = parent.upcast::<Node>();
        let is_elsewhere = |root: &Gd<Node3D>| root.get_parent().as_ref() != Some(&parent);
        let Some(mut root) = self.root.get().filter(is_elsewhere) else {
            return;
        };
        let _reentrant = self.base_mut();
        root.hide();
        if let Some(mut old_parent) = root.get_parent() {
            old_parent.remove_child(&root);
        }
        parent.add_child(&root);
    }

    fn draw(&mut self) {
        let Some(mut root) = self.root.get() else {
            return;
        };
        let (session, mut instances) = (self.session.clone(), self.instances.take());
        let (plan_font_size, people) = (self.name_size(), std::mem::take(&mut self.people));
        let (_, view) = self.target.resolve(self.to_gd().upcast());
        let reentrant = self.base_mut();
        with_frame(&session, |ctx| {
            instances.take_if(|old| FrameContext::outdates(ctx, &old.asset_cache.assets));
            if let Some(ctx) = ctx {
                let instances = instances.get_or_insert_with(|| EntityInstances::new(ctx));
                instances.update(ctx, &mut root, view, plan_font_size, people);
            }
            if root.is_instance_valid() {
                root.show();
            }
        });
        drop(reentrant);
        self.instances = instances;
    }
}
