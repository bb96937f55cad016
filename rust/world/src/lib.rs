//! A Luanti world as plain data: definitions, the map, objects and the player's body.
//!
//! Everything uses Luanti's axes (x east, y up, z north), lengths in nodes and angles in degrees.
//! A node's centre is at whole coordinates. Feed a [`World`] the [`Update`]s of a connection and
//! call [`World::step`] once a frame.

mod aabb;
mod body;
mod clock;
mod collision;
mod hud;
mod map;
mod node_box;
mod node_def;
mod node_defs;
mod object;
mod objects;
mod rotation;
mod world;

pub use aabb::Aabb;
pub use body::{Body, Controls, Movement, PhysicsOverride};
pub use clock::Clock;
pub use hud::{Hud, HudChange, HudKind, Huds};
pub use map::{BLOCK_SIZE, BLOCK_VOLUME, Block, Map, Node, block_of, node_at};
pub use node_box::{ConnectedBoxes, Connections, NodeBox, Side};
pub use node_def::{
    AIR, AlignStyle, AlphaMode, ContentId, DrawType, IGNORE, Liquid, LiquidKind, NodeDef,
    Param2Kind, Pointable, Rgba, Tile, TileAnimation, UNKNOWN,
};
pub use node_defs::NodeDefs;
pub use object::{
    Animation, Attachment, BoneOverride, Motion, NewObject, Object, ObjectId, ObjectMessage,
    ObjectProperties, Sprite, Visual,
};
pub use objects::{MAX_ATTACHMENT_DEPTH, Objects};
pub use rotation::Facedir;
pub use world::{Change, Update, World};
