//! `EntityRenderer`: players and entities as scene nodes.

mod actor;
mod library;

use std::collections::HashMap;
use std::rc::Rc;

use godot::prelude::*;
use overseer_planning::{Observation, PaletteEntry, View};
use overseer_world::{DrawType, NodeDefs, Object, ObjectId, World};

use self::actor::Actor;
use self::library::Library;
use crate::session::{Connection, GoannaSession};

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
    #[init(val = Node3D::new_alloc())]
    stage: Gd<Node3D>,
    is_lent: bool,
    library: Option<Library>,
    actors: HashMap<ObjectId, Actor>,
    base: Base<Node3D>,
}

#[godot_api]
impl INode3D for EntityRenderer {
    fn ready(&mut self) {
        // After the view, so that actors obey the layer that this frame draws.
        self.base_mut().set_process_priority(1);
        self.take_back();
    }

    fn process(&mut self, _delta: f64) {
        let Some(mut session) = crate::live(&self.session) else {
            return;
        };
        let mut session = session.bind_mut();
        let shift = session.meter.begin();
        let assets = session.assets();
        let is_old = |old: &mut Library| !assets.iter().any(|now| Rc::ptr_eq(now, &old.assets));
        if self.library.take_if(is_old).is_some() {
            self.actors.drain().for_each(|(_, actor)| actor.node.free());
        }
        if let (Some(assets), Some(connection)) = (assets, &mut session.connection) {
            self.library.get_or_insert_with(|| Library::new(assets));
            self.update(connection);
        }
        session.meter.end(shift);
    }
}

impl Drop for EntityRenderer {
    fn drop(&mut self) {
        // While it is lent or was never added, nothing else would free it.
        if self.stage.is_instance_valid() {
            self.stage.clone().free();
        }
    }
}

#[godot_api]
impl EntityRenderer {
    /// The node of every object in range, shown or not. Each has the metadata `object_name` (a
    /// player's name, or an entity's registered name) and `is_player`.
    #[func]
    fn get_actors(&self) -> Array<Gd<Node3D>> {
        self.actors
            .values()
            .map(|actor| actor.node.clone())
            .collect()
    }
}

impl EntityRenderer {
    /// Moves the actors into a planning view's world, hidden until its layer allows them.
    pub(crate) fn lend(&mut self, world: Gd<Node>) {
        self.is_lent = true;
        self.actors.values_mut().for_each(|actor| actor.node.hide());
        self.move_stage(world);
    }

    pub(crate) fn take_back(&mut self) {
        self.is_lent = false;
        self.move_stage(self.to_gd().upcast());
    }

    fn move_stage(&mut self, mut to: Gd<Node>) {
        if let Some(mut from) = self.stage.get_parent() {
            from.remove_child(&self.stage);
        }
        to.add_child(&self.stage);
    }

    fn update(&mut self, connection: &mut Connection) {
        let Some(library) = &mut self.library else {
            return;
        };
        let world = &connection.world;
        let gone = self
            .actors
            .extract_if(|&id, _| world.objects.get(id).is_none());
        gone.for_each(|(_, actor)| actor.node.free());

        let observation = connection.channel.planner.view().and_then(View::shown);
        for object in world.objects.iter() {
            let actor = self
                .actors
                .entry(object.id)
                .or_insert_with(|| Actor::new(&mut self.stage));
            actor.dress(object, library, &mut connection.problems);
            let shown = object.properties.is_visible
                && world
                    .objects
                    .root(object.id)
                    .is_some_and(|root| match self.is_lent {
                        true => {
                            observation.is_some_and(|seen| is_observed(root, seen, &world.defs))
                        }
                        false => !blocks_the_eyes(object, world),
                    });
            actor.advance(object, connection.frame_seconds, shown);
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
