//! What a server can say about the world, and what a client must then act on.

use std::sync::Arc;

use glam::{IVec3, Vec3};

use crate::{
    Block, Hud, HudChange, InventoryUpdate, ItemDefs, Movement, NewObject, Node, NodeDefs,
    NodeMeta, ObjectId, ObjectMessage, ParticleEvent, ScreenChange, SkyChange, SoundEvent,
    Translations, ViewpointChange,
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
    /// A node was placed or removed, and the old one's metadata is gone.
    Node(IVec3, Node),
    /// A node was changed for another, which keeps its metadata.
    SwapNode(IVec3, Node),
    /// A node's metadata anew.
    Meta(IVec3, Arc<NodeMeta>),
    /// The player's inventory.
    Inventory(InventoryUpdate),
    /// A detached inventory, or its end.
    Detached(String, Option<InventoryUpdate>),
    /// A part of the player's interface.
    Screen(ScreenChange),
    /// News about sounds.
    Sound(SoundEvent),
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
    Hp {
        /// In hit points.
        hp: u16,
        /// False when a loss should pass unnoticed.
        shows_damage: bool,
    },
    /// The player's breath.
    Breath(u16),
    /// The player's privileges.
    Privileges(Vec<String>),
}

/// What an [`Update`] changed that a renderer or an interface must act on.
#[derive(Debug, Clone, PartialEq)]
pub enum Change {
    /// The block at this block position is new, or replaces this one.
    Block(IVec3, Option<Arc<Block>>),
    /// The node at this position changed. The light of other nodes changed in these blocks, each
    /// given with its position and as it was before.
    Node(IVec3, Vec<(IVec3, Arc<Block>)>),
    /// The world keeps no particles. This is for a [`crate::ParticleQueue`].
    Particles(ParticleEvent),
    /// The world keeps no sounds either.
    Sound(SoundEvent),
    /// Something was past a limit, and was left out.
    Refused(String),
    /// This HUD element was added, changed or removed.
    Hud(u32),
    /// The server moved the body, and may have turned it.
    PlayerMoved,
    /// The player's health was set. It may be the same as before.
    Hp {
        /// The loss that the player should feel, or 0.
        damage: u16,
        /// The health now.
        new: u16,
    },
}
