//! Everything a client knows of the world, and the updates that change it.

use std::sync::Arc;

use glam::{IVec3, Vec3};

use crate::body::MAX_STEP;
use crate::{
    Block, Body, Clock, Controls, Hud, HudChange, Huds, ItemDefs, Map, Movement, NewObject, Node,
    NodeDefs, Nodes, ObjectId, ObjectMessage, Objects, ParticleEvent, Sky, SkyChange, Translations,
    Viewpoint, ViewpointChange, light,
};

/// One thing that the server has said about the world.
#[derive(Debug, Clone, PartialEq)]
pub enum Update {
    /// The node definitions, sent once before any block.
    NodeDefs(Arc<NodeDefs>),
    /// The item definitions, sent once before the node definitions.
    ItemDefs(Arc<ItemDefs>),
    /// All the translations into the player's language.
    Translations(Arc<Translations>),
    /// A part of the sky.
    Sky(Box<SkyChange>),
    /// A part of the player's camera.
    Viewpoint(ViewpointChange),
    /// News about particles.
    Particles(ParticleEvent),
    /// A block, at its block position.
    Block(IVec3, Arc<Block>),
    /// A node was placed or removed.
    Node(IVec3, Node),
    /// An object came into range.
    AddObject(Box<NewObject>),
    /// An object is gone or out of range.
    RemoveObject(ObjectId),
    /// News about an object.
    Object(ObjectId, ObjectMessage),
    /// A new HUD element.
    AddHud(u32, Box<Hud>),
    /// A change to a HUD element.
    ChangeHud(u32, HudChange),
    /// A HUD element is gone.
    RemoveHud(u32),
    /// The time of day.
    Time {
        /// From 0 to 1.
        time: f32,
        /// Game seconds per real second.
        speed: f32,
    },
    /// Daylight is fixed at a ratio, or follows the time again.
    DaylightOverride(Option<f32>),
    /// The movement settings.
    Movement(Movement),
    /// The server put the player somewhere.
    MovePlayer {
        /// In nodes.
        position: Vec3,
        /// In degrees.
        pitch: f32,
        /// In degrees.
        yaw: f32,
    },
    /// The server shifted the player.
    ShiftPlayer(Vec3),
    /// The server added to the player's velocity.
    PushPlayer(Vec3),
    /// The player's health.
    Hp(u16),
    /// The player's privileges.
    Privileges(Vec<String>),
}

/// What an [`Update`] changed that a renderer or an interface must act on.
#[derive(Debug, Clone, PartialEq)]
pub enum Change {
    /// The definitions are new.
    NodeDefs,
    /// The block at this block position is new, or replaces this one.
    Block(IVec3, Option<Arc<Block>>),
    /// The node at this position changed. The light of other nodes changed in these blocks, each
    /// given with its position and as it was before.
    Node(IVec3, Vec<(IVec3, Arc<Block>)>),
    /// The world keeps no particles. This is for a [`crate::ParticleQueue`].
    Particles(ParticleEvent),
    /// This object is new. Later changes show in its revisions.
    ObjectAdded(ObjectId),
    /// This object is gone.
    ObjectRemoved(ObjectId),
    /// This HUD element was added, changed or removed.
    Hud(u32),
    /// The server moved the body, and may have turned it.
    PlayerMoved,
    /// The player's health was set. It may be the same as before.
    Hp {
        /// The health before; 0 the first time.
        old: u16,
        /// The health now.
        new: u16,
    },
}

/// Everything a client knows of the world.
#[derive(Debug, Clone, Default)]
pub struct World {
    /// The kinds of node.
    pub defs: Arc<NodeDefs>,
    /// The kinds of item.
    pub items: Arc<ItemDefs>,
    /// Turns the server's text, such as chat and nametags, into the player's language.
    pub translations: Arc<Translations>,
    /// The sky, the fog and the lighting.
    pub sky: Sky,
    /// The local player's camera.
    pub viewpoint: Viewpoint,
    /// The loaded blocks.
    pub map: Map,
    /// Players and entities in range, the local player among them.
    pub objects: Objects,
    /// The HUD.
    pub huds: Huds,
    /// The time of day.
    pub clock: Clock,
    /// The local player's body.
    pub body: Body,
    /// The local player's health; 0 when dead or not yet known.
    pub hp: u16,
    /// The local player's privileges.
    pub privileges: Vec<String>,
    player_name: String,
    player: Option<ObjectId>,
}

impl World {
    /// An empty world. The name tells the local player's object from the others.
    pub fn new(player_name: &str) -> Self {
        Self {
            player_name: player_name.to_owned(),
            ..Self::default()
        }
    }

    /// The local player's object, once it has arrived.
    pub fn player_id(&self) -> Option<ObjectId> {
        self.player
    }

    /// Takes in one update.
    pub fn apply(&mut self, update: Update) -> Option<Change> {
        match update {
            Update::NodeDefs(defs) => {
                self.defs = defs;
                Some(Change::NodeDefs)
            }
            Update::ItemDefs(items) => {
                self.items = items;
                None
            }
            Update::Translations(translations) => {
                self.translations = translations;
                None
            }
            Update::Sky(change) => {
                self.sky.change(*change);
                None
            }
            Update::Viewpoint(change) => {
                self.viewpoint.change(change);
                None
            }
            Update::Particles(event) => Some(Change::Particles(event)),
            Update::Block(position, block) => {
                Some(Change::Block(position, self.map.insert(position, block)))
            }
            Update::Node(position, node) => light::place(&mut self.map, &self.defs, position, node)
                .map(|relit| Change::Node(position, relit)),
            Update::AddObject(new) => {
                let id = new.id;
                if new.is_player && new.name == self.player_name {
                    self.player = Some(id);
                    new.messages
                        .iter()
                        .for_each(|message| self.tell_body(message));
                }
                self.objects.add(*new);
                Some(Change::ObjectAdded(id))
            }
            Update::RemoveObject(id) => {
                self.player.take_if(|player| *player == id);
                self.objects.remove(id).then_some(Change::ObjectRemoved(id))
            }
            Update::Object(id, message) => {
                if self.player == Some(id) {
                    self.tell_body(&message);
                }
                self.objects.handle(id, message);
                None
            }
            Update::AddHud(id, hud) => self.huds.add(id, *hud).then_some(Change::Hud(id)),
            Update::ChangeHud(id, change) => {
                self.huds.change(id, change).then_some(Change::Hud(id))
            }
            Update::RemoveHud(id) => self.huds.remove(id).then_some(Change::Hud(id)),
            Update::Time { time, speed } => {
                self.clock = Clock {
                    time,
                    speed,
                    ..self.clock
                };
                None
            }
            Update::DaylightOverride(ratio) => {
                self.clock.daylight_override = ratio;
                None
            }
            Update::Movement(movement) => {
                self.body.movement = movement;
                None
            }
            Update::MovePlayer {
                position,
                pitch,
                yaw,
            } => {
                self.body = Body {
                    position,
                    pitch,
                    yaw,
                    ..self.body
                };
                Some(Change::PlayerMoved)
            }
            Update::ShiftPlayer(shift) => {
                self.body.position += shift;
                Some(Change::PlayerMoved)
            }
            Update::PushPlayer(velocity) => {
                self.body.velocity += velocity;
                None
            }
            Update::Hp(new) => Some(Change::Hp {
                old: std::mem::replace(&mut self.hp, new),
                new,
            }),
            Update::Privileges(privileges) => {
                self.privileges = privileges;
                None
            }
        }
    }

    /// Lets some seconds pass for the clock, the body and the objects. Objects meet `known` in
    /// place of the map, if that is given.
    pub fn step(&mut self, seconds: f32, controls: Controls, known: Option<&dyn Nodes>) {
        self.clock.step(seconds);
        // The player's object brings the body's size and overrides, so the body waits for it.
        let carried = self
            .player
            .filter(|id| self.objects.root(*id).is_some_and(|root| root.id != *id));
        if let (Some(id), None) = (self.player, carried) {
            let controls = if self.hp > 0 {
                controls
            } else {
                Controls::default()
            };
            self.body.step(seconds, controls, &self.map, &self.defs);
            self.objects
                .place(id, self.body.position, Vec3::Y * self.body.yaw);
        }
        self.objects.step(
            seconds.min(MAX_STEP),
            known.unwrap_or(&self.map),
            &self.defs,
        );
        if let Some(player) = carried.and_then(|id| self.objects.get(id)) {
            self.body = Body {
                position: player.position,
                velocity: Vec3::ZERO,
                controls,
                ..self.body
            };
        }
    }

    fn tell_body(&mut self, message: &ObjectMessage) {
        match message {
            ObjectMessage::Physics(physics) => self.body.physics = *physics,
            ObjectMessage::Properties(properties) => {
                self.body.collision_box = properties.collision_box;
                self.body.eye_height = properties.eye_height;
                self.body.step_height = properties.step_height;
            }
            _ => {}
        }
    }
}
