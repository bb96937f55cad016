//! Everything a client knows of the world, and how an update changes it.

use std::sync::Arc;

use glam::{IVec3, Vec3};

use crate::inventory::Detached;
use crate::{
    Body, Change, Clock, Connections, Huds, Inventory, ItemDefs, ItemStack, Location, MAX_STEP,
    Map, Node, NodeDefs, NodeMeta, Nodes, Object, ObjectId, ObjectMessage, Objects, Screen, Sky,
    Translations, Update, Viewpoint, light,
};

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
    /// The local player's breath.
    pub breath: u16,
    /// The local player's privileges.
    pub privileges: Vec<String>,
    /// The local player's interface.
    pub screen: Screen,
    /// The slot of the list `main` that is wielded. The client sets this, and tells the server.
    pub wield_index: usize,
    inventory: Inventory,
    detached: Detached,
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

    /// The local player's object.
    pub fn player(&self) -> Option<&Object> {
        self.objects.get(self.player?)
    }

    /// The local player's name.
    pub fn player_name(&self) -> &str {
        &self.player_name
    }

    /// Whether the player rides on another object.
    pub fn is_carried(&self) -> bool {
        let is_carried = |id| self.objects.root(id).is_some_and(|root| root.id != id);
        self.player.is_some_and(is_carried)
    }

    /// Whether the player has a privilege.
    pub fn has_privilege(&self, name: &str) -> bool {
        self.privileges.iter().any(|held| held == name)
    }

    /// An inventory, as the server last sent it.
    pub fn inventory(&self, location: &Location) -> Option<&Inventory> {
        match location {
            Location::Player => Some(&self.inventory),
            Location::Detached(name) => self.detached.get(name),
            Location::Node(position) => Some(&self.meta(*position)?.inventory),
        }
    }

    /// A node's metadata.
    pub fn meta(&self, position: IVec3) -> Option<&NodeMeta> {
        self.map.meta(position)
    }

    /// The sides on which a node at a position joins its neighbours in the map.
    pub fn connections(&self, position: IVec3, node: Node) -> Connections {
        self.defs
            .connections(node, |step| self.map.node(position + step))
    }

    /// The slots on the hotbar.
    pub fn hotbar_len(&self) -> usize {
        let main = self.inventory.list("main");
        main.map_or(0, |list| list.items.len().min(self.screen.hotbar_size))
    }

    /// The stack in the wielded slot, unless that is empty.
    pub fn wielded(&self) -> Option<&ItemStack> {
        let stack = self.inventory.stack("main", self.wield_index);
        stack.filter(|stack| !stack.is_empty())
    }

    /// The item that a game has put in place of the bare hand.
    pub fn hand(&self) -> Option<&ItemStack> {
        let stack = self.inventory.stack("hand", 0);
        stack.filter(|stack| !stack.is_empty())
    }

    /// Takes in one update.
    pub fn apply(&mut self, update: Update) -> Option<Change> {
        match update {
            Update::NodeDefs(defs) => {
                self.defs = defs;
                None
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
            Update::Node(position, node) => {
                self.map.set_meta(position, None);
                self.apply(Update::SwapNode(position, node))
            }
            Update::SwapNode(position, node) => {
                let relit = light::place(&mut self.map, &self.defs, position, node)?;
                Some(Change::Node(position, relit))
            }
            Update::Meta(position, meta) => {
                self.map.set_meta(position, Some(meta));
                None
            }
            Update::Inventory(update) => {
                self.inventory.update(update);
                None
            }
            Update::Detached(name, update) => (!self.detached.update(name, update))
                .then(|| Change::Refused("detached inventories have too many slots".to_owned())),
            Update::Screen(change) => {
                self.screen.change(change);
                None
            }
            Update::Sound(event) => Some(Change::Sound(event)),
            Update::AddObject(new) => {
                if new.is_player && new.name == self.player_name {
                    self.player = Some(new.id);
                    new.messages
                        .iter()
                        .for_each(|message| self.tell_body(message));
                }
                self.objects.add(*new);
                None
            }
            Update::RemoveObject(id) => {
                self.player.take_if(|player| *player == id);
                self.objects.remove(id);
                None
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
            Update::Hp { hp, shows_damage } => {
                let lost = std::mem::replace(&mut self.hp, hp).saturating_sub(hp);
                Some(Change::Hp {
                    damage: lost * u16::from(shows_damage),
                    new: hp,
                })
            }
            Update::Breath(breath) => {
                self.breath = breath;
                None
            }
            Update::Privileges(privileges) => {
                self.privileges = privileges;
                None
            }
        }
    }

    /// Lets some seconds pass for the clock and the objects, after the body has moved. Objects
    /// meet `known` in place of the map, if that is given.
    pub fn step(&mut self, seconds: f32, known: Option<&dyn Nodes>) {
        self.clock.step(seconds);
        let is_carried = self.is_carried();
        if let Some(id) = self.player.filter(|_| !is_carried) {
            self.objects
                .place(id, self.body.position, Vec3::Y * self.body.yaw);
        }
        self.objects.step(
            seconds.min(MAX_STEP),
            known.unwrap_or(&self.map),
            &self.defs,
        );
        if let Some(player) = self.player().filter(|_| is_carried) {
            (self.body.position, self.body.velocity) = (player.position, Vec3::ZERO);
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
