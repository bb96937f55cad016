//! `FabricEntityRoot`: a scene for each entity that is near, in the world that is on the screen.

use std::collections::HashMap;
use std::time::Instant;

use godot::classes::notify::NodeNotification;
use godot::classes::sub_viewport::UpdateMode;
use godot::classes::{Camera3D, SubViewport};
use godot::prelude::*;
use overseer_presence::{Entity, Payload};

use super::camera::ViewCamera;
use super::client::FabricClient;
use super::dictionaries;
use super::entity::{FabricEntity, Pose};
use crate::axes;
use crate::editor;
use crate::frame::context::FrameContext;
use crate::luanti::session::with_frame;
use crate::node_ref::NodeRef;
use crate::planning::view::OverseerView;
use crate::render::cavalier::CavalierView;

/// On a table, nothing shows farther than this many levels from the cut.
const TABLE_REACH: f64 = 12.0;

/// Draws what a [FabricClient] hears of: the other operators, and the nearest jellyfish.
///
/// They show in an open [OverseerView], or else in a [CavalierView] that shows, or else to this
/// node's own camera.
///
/// ```gdscript
/// var entities := FabricEntityRoot.new()
/// entities.fabric = $FabricClient
/// entities.jellyfish_scene = load("res://addons/overseer/presence/jellyfish.tscn")
/// entities.operator_scene = load("res://addons/overseer/presence/operator.tscn")
/// add_child(entities)
/// ```
#[derive(GodotClass)]
#[class(init, tool, base = Node)]
pub struct FabricEntityRoot {
    /// The connection whose entities are drawn.
    #[export]
    fabric: NodeRef<FabricClient>,
    /// The planning view, if there is one.
    #[export]
    view: NodeRef<OverseerView>,
    /// The cavalier view, if there is one.
    #[export]
    cavalier: NodeRef<CavalierView>,
    /// Its root is a [FabricEntity].
    #[export]
    jellyfish_scene: Option<Gd<PackedScene>>,
    /// Likewise.
    #[export]
    operator_scene: Option<Gd<PackedScene>>,
    /// How many entities are drawn at most. Operators come first, and then the nearest.
    #[export(range = (1.0, 2048.0))]
    #[init(val = 96)]
    max_shown: u32,
    /// The id of the entity whose highlight shows.
    #[var]
    chosen: i32,
    /// The entities' parent. It draws nothing, but puts them in whichever world it is given.
    holder: NodeRef<SubViewport>,
    /// By id and class. It is unset for one that has no scene.
    nodes: HashMap<(i32, u8), NodeRef<FabricEntity>>,
    base: Base<Node>,
}

#[godot_api]
impl INode for FabricEntityRoot {
    fn on_notification(&mut self, what: NodeNotification) {
        if editor::is_running() {
            return;
        }
        match what {
            NodeNotification::READY => {
                // After the views have moved their cameras.
                self.base_mut().set_process_priority(1);
                self.base_mut().set_process(true);
            }
            NodeNotification::PROCESS => {
                let session = self
                    .fabric
                    .get()
                    .map(|fabric| fabric.bind().session.clone());
                with_frame(&session.unwrap_or_default(), |ctx| self.advance(ctx));
            }
            _ => {}
        }
    }

    fn get_configuration_warnings(&self) -> PackedStringArray {
        editor::needs([
            ("Fabric", self.fabric.is_set()),
            ("Jellyfish Scene", self.jellyfish_scene.is_some()),
            ("Operator Scene", self.operator_scene.is_some()),
        ])
    }
}

#[godot_api]
impl FabricEntityRoot {
    /// The scene that draws an entity, or null while it is not drawn.
    #[func]
    fn get_entity_node(&self, entity_id: i32) -> Option<Gd<FabricEntity>> {
        let mut found = self.nodes.iter().filter(|((id, _), _)| *id == entity_id);
        found.find_map(|(_, node)| node.get())
    }
}

impl FabricEntityRoot {
    fn advance(&mut self, ctx: Option<&FrameContext>) {
        let fabric = self.fabric.get();
        let heard = fabric.as_ref().map(|it| {
            it.bind()
                .read(|client, now| Vec::from_iter(client.replica().entities(now)))
        });
        let mut entities = heard.unwrap_or_default();
        if entities.is_empty() && self.nodes.is_empty() {
            return;
        }
        let view = self.view.get().filter(|view| view.bind().is_ready());
        let camera = self.camera(view.as_ref());
        let level = view.as_ref().map(|view| view.bind().get_level());
        let sight = camera
            .as_ref()
            .and_then(|camera| ViewCamera::of(camera, level));
        let (Some(ctx), Some(fabric), Some(camera), Some(sight)) = (ctx, fabric, camera, sight)
        else {
            return self.keep(&[]);
        };
        let centre = match &view {
            Some(view) => dictionaries::place(view.bind().get_focus()),
            None => axes::from_godot(sight.eye.origin).as_dvec3(),
        };
        let table = view.filter(|view| view.bind().crops);
        let is_drawn = |place: glam::DVec3| {
            let is_over =
                |view: &Gd<OverseerView>| view.bind().is_point_drawn(dictionaries::position(place));
            table
                .as_ref()
                .is_none_or(|view| (place.y - centre.y).abs() < TABLE_REACH && is_over(view))
        };
        let rank = |it: &Entity| {
            (
                matches!(it.body, Payload::Jellyfish(_)) && it.id != self.chosen,
                it.position.distance_squared(centre).to_bits(),
            )
        };
        let most = self.max_shown as usize;
        if entities.len() > most {
            entities.select_nth_unstable_by_key(most, rank);
            entities.truncate(most);
        }
        entities.retain(|it| matches!(it.body, Payload::Operator(_)) || is_drawn(it.position));
        self.keep(&entities);
        let holder = self.holder(&camera);
        let mut may_add = true;
        for entity in &entities {
            let key = (entity.id, entity.head.class);
            if may_add && !self.nodes.contains_key(&key) {
                let node = self.add(entity, holder.clone());
                self.nodes.insert(key, NodeRef::new(node));
                may_add = Instant::now() < ctx.deadline;
            }
            let Some(mut node) = self.nodes.get(&key).and_then(NodeRef::get) else {
                continue;
            };
            let (name, shows_pointer) = match entity.body {
                Payload::Operator(presence) => (
                    fabric
                        .bind()
                        .read(|client, _| client.names().get(&entity.head.owner).cloned()),
                    is_drawn(presence.focus()),
                ),
                Payload::Jellyfish(_) => (None, false),
            };
            let (name, is_chosen) = (&name.unwrap_or_default(), entity.id == self.chosen);
            let _reentrant = self.base_mut();
            node.bind_mut().show(
                &Pose {
                    entity,
                    name,
                    is_chosen,
                    shows_pointer,
                    seconds: ctx.seconds,
                },
                &sight,
            );
        }
    }

    fn camera(&self, view: Option<&Gd<OverseerView>>) -> Option<Gd<Camera3D>> {
        match view {
            Some(view) => view.bind().get_world_viewport()?.get_camera_3d(),
            None => (self
                .cavalier
                .get()
                .and_then(|cavalier| cavalier.bind().get_camera()))
            .or_else(|| self.base().get_viewport()?.get_camera_3d()),
        }
    }

    fn holder(&mut self, camera: &Gd<Camera3D>) -> Gd<SubViewport> {
        let mut holder = self.holder.get().unwrap_or_else(|| {
            let mut holder = SubViewport::new_alloc();
            holder.set_name("Entities");
            holder.set_update_mode(UpdateMode::DISABLED);
            holder.set_disable_input(true);
            self.base_mut().add_child(&holder);
            holder
        });
        self.holder = NodeRef::new(Some(holder.clone()));
        // Godot complains if a world is freed while a viewport is leaving it, so the last is held.
        let (last, wanted) = (holder.get_world_3d(), camera.get_world_3d());
        if last != wanted {
            let _reentrant = self.base_mut();
            holder.set_world_3d(wanted.as_ref());
        }
        holder
    }

    fn add(&mut self, entity: &Entity, mut holder: Gd<SubViewport>) -> Option<Gd<FabricEntity>> {
        let scene = match entity.body {
            Payload::Operator(_) => self.operator_scene.clone()?,
            Payload::Jellyfish(_) => self.jellyfish_scene.clone()?,
        };
        let _reentrant = self.base_mut();
        match scene.instantiate()?.try_cast::<FabricEntity>() {
            Ok(mut node) => {
                node.set_name(&entity.id.to_string());
                holder.add_child(&node);
                Some(node)
            }
            Err(other) => {
                godot_error!("The root of {} must be a FabricEntity.", scene.get_path());
                other.free();
                None
            }
        }
    }

    /// Frees the scenes of all others.
    fn keep(&mut self, entities: &[Entity]) {
        let is_gone =
            |key: &(i32, u8), _: &mut _| !entities.iter().any(|it| (it.id, it.head.class) == *key);
        for (_, node) in self.nodes.extract_if(is_gone) {
            node.get()
                .into_iter()
                .for_each(|mut node| node.queue_free());
        }
    }
}
