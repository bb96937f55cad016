//! Everything a client knows of the world, and the updates that change it.

use std::sync::Arc;

use glam::{IVec3, Vec3};

use crate::body::MAX_STEP;
use crate::{
    Block, Body, Clock, Controls, Hud, HudChange, Huds, Map, Movement, NewObject, Node, NodeDefs,
    ObjectId, ObjectMessage, Objects,
};

/// One thing that the server has said about the world.
#[derive(Debug, Clone, PartialEq)]
pub enum Update {
    /// The node definitions, sent once before any block.
    NodeDefs(Arc<NodeDefs>),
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
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Change {
    /// The definitions are new.
    NodeDefs,
    /// The block at this block position is new or replaced.
    Block(IVec3),
    /// The node at this position changed.
    Node(IVec3),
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
            Update::Block(position, block) => {
                self.map.insert(position, block);
                Some(Change::Block(position))
            }
            Update::Node(position, mut node) => {
                if self.defs.get(node.content).stores_light {
                    node.param1 = self.map.light_reaching(position, &self.defs);
                }
                self.map
                    .set_node(position, node)
                    .then_some(Change::Node(position))
            }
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

    /// Lets some seconds pass for the clock, the body and the objects.
    pub fn step(&mut self, seconds: f32, controls: Controls) {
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
        self.objects
            .step(seconds.min(MAX_STEP), &self.map, &self.defs);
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
