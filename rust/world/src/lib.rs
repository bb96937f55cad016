//! A Luanti world as plain data: definitions, the map, objects and the player's body.
//!
//! Everything uses Luanti's axes (x east, y up, z north), lengths in nodes and angles in degrees.
//! A node's centre is at whole coordinates. Feed a [`World`] the [`Update`]s of a connection and
//! call [`World::step`] once a frame.

mod aabb;
mod block;
mod body;
mod clock;
mod collision;
mod groups;
mod hud;
mod item;
mod light;
mod map;
mod node_box;
mod node_def;
mod node_defs;
mod object;
mod objects;
mod particle;
mod plural;
mod rotation;
mod sky;
mod text;
mod viewpoint;
mod world;

pub use aabb::Aabb;
pub use block::{BLOCK_SIZE, BLOCK_VOLUME, Block};
pub use body::{Body, Controls, Movement, PhysicsOverride};
pub use clock::Clock;
pub use groups::Groups;
pub use hud::{Hud, HudChange, HudKind, Huds};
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
pub use object::{
    Animation, Attachment, BoneOverride, Motion, NewObject, Object, ObjectId, ObjectMessage,
    ObjectProperties, Sprite, Track, TrackId, Visual,
};
pub use objects::{MAX_ATTACHMENT_DEPTH, Objects};
pub use particle::{
    Attractor, AttractorKind, BlendMode, Particle, ParticleEvent, ParticleQueue, ParticleTexture,
    ParticleTraits, Spawner, Spread, Tween, TweenStyle,
};
pub use plural::PluralRule;
pub use rotation::Facedir;
pub use sky::{
    Backdrop, Clouds, Exposure, Lighting, Moon, Sky, SkyChange, SkyColors, SkyKind, Stars, Sun,
};
pub use text::{Span, Translations};
pub use viewpoint::{CameraMode, LocalAnimations, Viewpoint, ViewpointChange};
pub use world::{Change, Update, World};
