//! A Luanti world as plain data: definitions, the map, objects and the player's body.
//!
//! Everything uses Luanti's axes (x east, y up, z north), lengths in nodes and angles in degrees.
//! A node's centre is at whole coordinates. Feed a [`World`] the [`Update`]s of a connection and
//! call [`World::step`] once a frame.

mod aabb;
mod block;
mod body;
mod bounds;
mod clock;
mod collision;
mod groups;
mod hud;
mod inventory;
mod item;
mod light;
mod map;
mod node_box;
mod node_def;
mod node_defs;
mod node_meta;
mod object;
mod objects;
mod particle;
mod plural;
mod rotation;
mod screen;
mod sky;
mod sound;
mod target;
mod text;
mod tool;
mod update;
mod viewpoint;
mod world;

pub use aabb::Aabb;
pub use block::{BLOCK_SIZE, BLOCK_VOLUME, Block};
pub use body::{Body, Controls, MAX_STEP, Modes, Movement, PhysicsOverride};
pub use bounds::{MAX_LIGHT_SOURCE, finite};
pub use clock::Clock;
pub use groups::Groups;
pub use hud::{Hud, HudChange, HudKind, Huds};
pub use inventory::{
    Inventory, InventoryAction, InventoryList, InventoryUpdate, Location, MAX_SLOTS, Slot,
};
pub use item::{
    ItemDef, ItemDefs, ItemImage, ItemKind, ItemStack, Pointabilities, TouchMode, WearBar,
};
pub use map::{MAX_BLOCKS, Map, Node, Nodes, block_of, node_at};
pub use node_box::{ConnectedBoxes, Connections, NodeBox, Side};
pub use node_def::{
    AIR, AlignStyle, AlphaMode, ContentId, DrawType, IGNORE, Liquid, LiquidKind, NodeDef,
    Param2Kind, Pointable, Rgba, Tile, TileAnimation, UNKNOWN,
};
pub use node_defs::NodeDefs;
pub use node_meta::NodeMeta;
pub use object::{
    Animation, Attachment, BoneOverride, Motion, NewObject, Object, ObjectId, ObjectMessage,
    ObjectProperties, Sprite, Track, TrackId, Visual,
};
pub use objects::{MAX_ATTACHMENT_DEPTH, Objects};
pub use particle::{
    Attractor, AttractorKind, BlendMode, Particle, ParticleEvent, ParticleQueue, ParticleTexture,
    ParticleTraits, RandomRange, Spawner, Tween, TweenStyle,
};
pub use plural::PluralRule;
pub use rotation::Facedir;
pub use screen::{HudFlags, MinimapKind, MinimapMode, Screen, ScreenChange};
pub use sky::{
    Clouds, Exposure, Lighting, Moon, Sky, SkyChange, SkyColors, SkyKind, SkyParams, Stars, Sun,
};
pub use sound::{ItemSounds, NodeSounds, SoundEvent, SoundPlace, SoundSpec};
pub use target::{Interaction, Target};
pub use text::{Span, Translations};
pub use tool::{GroupAbility, Tool};
pub use update::{Change, Update};
pub use viewpoint::{CameraMode, FieldOfView, LocalAnimations, Viewpoint, ViewpointChange};
pub use world::World;
