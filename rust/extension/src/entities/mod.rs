//! `EntityRenderer`: players and entities as scene nodes.

mod actor;
mod library;

use std::collections::HashMap;
use std::rc::Rc;

use godot::classes::notify::Node3DNotification;
use godot::prelude::*;
use overseer_planning::{Observation, PaletteEntry};
use overseer_world::{DrawType, NodeDefs, Object, ObjectId, World};

use self::actor::Actor;
use self::library::Library;
use crate::owned::Owned;
use crate::session::{GoannaSession, Turn};

/// Draws the players and entities of a [GoannaSession] as their animated models.
///
/// An open [OverseerView] borrows the same nodes, and they then show only where its server says
/// that someone is looking.
#[derive(GodotClass)]
#[class(init, base = Node3D)]
pub struct EntityRenderer {
    /// The session whose objects are drawn.
    #[export]
    session: Option<Gd<GoannaSession>>,
    /// The parent of every actor. Moving it moves them all to another world.
    #[init(val = Owned::new(Node3D::new_alloc()))]
    stage: Owned<Node3D>,
    is_lent: bool,
    cast: Option<Cast>,
    base: Base<Node3D>,
}

/// One connection's actors.
struct Cast {
    library: Library,
    actors: HashMap<ObjectId, Actor>,
}

#[godot_api]
impl INode3D for EntityRenderer {
    fn on_notification(&mut self, what: Node3DNotification) {
        match what {
            Node3DNotification::READY => {
                self.base_mut().set_process(true);
                // After the view, so that actors obey the layer that this frame draws.
                self.base_mut().set_process_priority(1);
                self.take_back();
            }
            Node3DNotification::PROCESS => self.draw(),
            _ => {}
        }
    }
}

#[godot_api]
impl EntityRenderer {
    /// The node of every object in range, shown or not. Each has the metadata `object_name` (a
    /// player's name, or an entity's registered name) and `is_player`.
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
        let (session, is_lent, mut cast) = (self.session.clone(), self.is_lent, self.cast.take());
        let reentrant = self.base_mut();
        Turn::take(&session, |turn| {
            cast.take_if(|old| {
                !turn.is_some_and(|now| Rc::ptr_eq(&now.assets, &old.library.assets))
            });
            if let Some(turn) = turn {
                cast.get_or_insert_with(|| Cast::new(turn))
                    .update(turn, &mut stage, is_lent);
            }
            stage.show();
        });
        drop(reentrant);
        self.cast = cast;
    }
}

impl Cast {
    fn new(turn: &Turn) -> Self {
        Self {
            library: Library::new(Rc::clone(&turn.assets)),
            actors: HashMap::new(),
        }
    }

    fn update(&mut self, turn: &Turn, stage: &mut Gd<Node3D>, is_lent: bool) {
        let world = &*turn.world;
        self.actors
            .retain(|&id, actor| world.objects.get(id).is_some() && actor.is_whole());
        for object in world.objects.iter() {
            let actor = self
                .actors
                .entry(object.id)
                .or_insert_with(|| Actor::new(stage));
            actor.dress(object, &mut self.library, &turn.problems);
            let is_allowed = |root: &Object| match (is_lent, &turn.observation) {
                (true, Some(observation)) => is_observed(root, observation, &world.defs),
                (true, None) => false,
                (false, _) => !blocks_the_eyes(object, world),
            };
            let shown = object.properties.is_visible
                && world.objects.root(object.id).is_some_and(is_allowed);
            actor.advance(object, turn.seconds, shown);
        }
    }
}

fn is_observed(body: &Object, observation: &Observation, defs: &NodeDefs) -> bool {
    let is_thin_plant = |entry: &PaletteEntry| {
        defs.by_name(&entry.name).is_some_and(|def| {
            let is_plant = def.draw_type == DrawType::Plantlike
                || def.draw_type == DrawType::Mesh && def.group("plant") != 0;
            is_plant && !def.walkable && def.sunlight_propagates
        })
    };
    let bottom = body.properties.collision_box.min.y;
    observation.shows_actor(body.position.to_array(), bottom, is_thin_plant)
}

/// The player's own body, and what hangs on it, would fill a first-person camera.
fn blocks_the_eyes(object: &Object, world: &World) -> bool {
    let is_player = |id| world.player_id() == Some(id);
    let hangs_on_player = object
        .attachment
        .as_ref()
        .is_some_and(|attachment| is_player(attachment.parent) && !attachment.force_visible);
    is_player(object.id) || hangs_on_player
}
