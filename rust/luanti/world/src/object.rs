//! What the server says about a player or an entity.

use std::collections::HashMap;

use glam::{EulerRot, IVec2, Quat, Vec3};

use crate::{Aabb, Node, PhysicsOverride, Pointable, Rgba};

/// The server's number for an object. It is used again after the object has gone.
pub type ObjectId = u16;

/// How an object is drawn: Luanti's `visual`.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Default)]
#[expect(missing_docs, reason = "named as in Luanti's API")]
pub enum Visual {
    #[default]
    Sprite,
    UprightSprite,
    Cube,
    Mesh,
    Item,
    WieldItem,
    Node,
    /// A visual from a newer server.
    Other,
}

/// An object's looks and build.
#[derive(Debug, Clone, PartialEq, Default)]
pub struct ObjectProperties {
    /// Its full health.
    pub hp_max: u16,
    /// Whether it collides with the map.
    pub physical: bool,
    /// Whether it collides with other objects.
    pub collide_with_objects: bool,
    /// Around its position.
    pub collision_box: Aabb,
    /// Around its position.
    pub selection_box: Aabb,
    /// Whether the selection box turns with it.
    pub rotate_selection_box: bool,
    /// Whether it can be selected.
    pub pointable: Pointable,
    /// How it is drawn.
    pub visual: Visual,
    /// Its scale. At 1, ten units of a model are one node.
    pub visual_size: Vec3,
    /// The model file of a [`Visual::Mesh`].
    pub mesh: String,
    /// One texture, with modifiers, for each material or face.
    pub textures: Vec<String>,
    /// One tint for each material.
    pub colors: Vec<Rgba>,
    /// The columns and rows of a sprite sheet.
    pub sprite_grid: IVec2,
    /// The cell of that sheet shown until a [`Sprite`] arrives.
    pub initial_sprite: IVec2,
    /// Whether it is drawn at all.
    pub is_visible: bool,
    /// A steady spin, in degrees a second. [`Object::orientation`] includes it.
    pub automatic_rotate: f32,
    /// The ledge it walks up.
    pub step_height: f32,
    /// When set, it faces where it moves, turned by this many degrees.
    pub face_movement: Option<f32>,
    /// How fast it then turns, in degrees a second; at once unless positive.
    pub face_movement_speed: f32,
    /// Whether faces are hidden from behind.
    pub backface_culling: bool,
    /// The label above it. When it is empty, a player shows their name.
    pub nametag: String,
    /// The label's colour; alpha 0 hides it.
    pub nametag_color: Rgba,
    /// The label's background, if the server chose one.
    pub nametag_background: Option<Rgba>,
    /// The label's size, if the server chose one.
    pub nametag_font_size: Option<u32>,
    /// Whether the label shrinks with distance.
    pub nametag_scales: bool,
    /// Shown while it is pointed at.
    pub infotext: String,
    /// The item of a [`Visual::Item`] or [`Visual::WieldItem`].
    pub wield_item: String,
    /// The node of a [`Visual::Node`].
    pub node: Option<Node>,
    /// Light added to it; negative means it ignores light.
    pub glow: i8,
    /// A player's eyes above their feet.
    pub eye_height: f32,
    /// Whether its textures are translucent.
    pub use_texture_alpha: bool,
    /// Added to its textures for a moment when it is hurt.
    pub damage_texture_modifier: String,
    /// Whether its faces are shaded by direction.
    pub shaded: bool,
    /// Whether its steps are heard.
    pub makes_footstep_sound: bool,
    /// A player's full breath.
    pub breath_max: u16,
    /// A player's field of view while zooming, in degrees; 0 forbids it.
    pub zoom_fov: f32,
    /// Whether it has a marker on the minimap.
    pub show_on_minimap: bool,
}

/// The frames of its model that an object plays.
#[derive(Debug, Clone, Copy, PartialEq, Default)]
pub struct Animation {
    /// The first frame.
    pub start: f32,
    /// The last frame.
    pub end: f32,
    /// Frames a second.
    pub speed: f32,
    /// Seconds to blend in from the animation before.
    pub blend: f32,
    /// Whether it repeats.
    pub looping: bool,
    /// Where two tracks move one bone, the higher priority wins.
    pub priority: i32,
    /// The frame to begin at. With none it begins at `start`, or at `end` when it runs backwards.
    pub frame: Option<f32>,
}

/// One of the animations in a model's file.
#[derive(Debug, Clone, PartialEq, Eq, Hash)]
pub enum TrackId {
    /// Counted from 0.
    Number(u16),
    /// As the file names it.
    Name(String),
}

impl TrackId {
    /// The only track that servers before 5.17 know.
    pub const FIRST: Self = Self::Number(0);
}

/// An animation that is playing.
#[derive(Debug, Clone, PartialEq)]
pub struct Track {
    /// Which of the model's it is.
    pub id: TrackId,
    /// How it plays.
    pub animation: Animation,
    /// Changes when it starts anew. A change of speed alone leaves it as it is.
    pub revision: u64,
}

/// The cells of its sprite sheet that an object plays.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Sprite {
    /// The first cell; later ones are below it.
    pub start: IVec2,
    /// How many cells.
    pub frames: u16,
    /// Seconds for each.
    pub frame_length: f32,
    /// Whether the column depends on the side it is seen from.
    pub by_view_angle: bool,
}

/// How an object hangs on another.
#[derive(Debug, Clone, PartialEq, Default)]
pub struct Attachment {
    /// The object that carries it.
    pub parent: ObjectId,
    /// The parent's bone, or empty for its origin.
    pub bone: String,
    /// In nodes, before the parent's `visual_size` scales it.
    pub offset: Vec3,
    /// Degrees around x, then y, then z.
    pub rotation: Vec3,
    /// Whether it shows in first person when the parent is the local player.
    pub force_visible: bool,
}

/// A pose that the server gives to one bone.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct BoneOverride {
    /// In the model's own units.
    pub position: Vec3,
    /// Degrees around x, then y, then z.
    pub rotation: Vec3,
    /// Factors along each axis.
    pub scale: Vec3,
    /// Seconds to blend in the position, the rotation and the scale.
    pub blend: [f32; 3],
    /// Whether each of the three replaces the animation's value instead of adding to it.
    pub absolute: [bool; 3],
}

/// Where the server has an object.
#[derive(Debug, Clone, Copy, PartialEq, Default)]
pub struct Motion {
    /// In nodes.
    pub position: Vec3,
    /// In nodes a second.
    pub velocity: Vec3,
    /// In nodes a second squared.
    pub acceleration: Vec3,
    /// Pitch, yaw and roll, in degrees.
    pub rotation: Vec3,
    /// False for a teleport.
    pub interpolate: bool,
    /// Seconds until the next update is expected.
    pub interval: f32,
}

/// News about one object.
#[derive(Debug, Clone, PartialEq)]
pub enum ObjectMessage {
    /// All its properties anew.
    Properties(Box<ObjectProperties>),
    /// It moved.
    Motion(Motion),
    /// A modifier to add to each of its textures.
    TextureModifier(String),
    /// Its sprite animation.
    Sprite(Sprite),
    /// Its health.
    Hp(u16),
    /// Its armour ratings.
    ArmorGroups(HashMap<String, i16>),
    /// A track of its model starts.
    Animation(TrackId, Animation),
    /// A new speed for a running track.
    AnimationSpeed(TrackId, f32),
    /// A track stops.
    StopAnimation(TrackId),
    /// The pose of the named bone.
    Bone(String, BoneOverride),
    /// It was attached or let go.
    Attach(Option<Attachment>),
    /// A player's movement factors.
    Physics(PhysicsOverride),
}

/// An object that has come into range.
#[derive(Debug, Clone, PartialEq, Default)]
pub struct NewObject {
    /// Its id.
    pub id: ObjectId,
    /// A player's name, or an entity's registered name.
    pub name: String,
    /// Whether it is a player.
    pub is_player: bool,
    /// In nodes.
    pub position: Vec3,
    /// Pitch, yaw and roll, in degrees.
    pub rotation: Vec3,
    /// Its health.
    pub hp: u16,
    /// The rest of its state.
    pub messages: Vec<ObjectMessage>,
}

/// A player or an entity in range.
#[derive(Debug, Clone, PartialEq, Default)]
pub struct Object {
    /// Its id.
    pub id: ObjectId,
    /// A player's name, or an entity's registered name.
    pub name: String,
    /// Whether it is a player.
    pub is_player: bool,
    /// Its health.
    pub hp: u16,
    /// Its looks and build.
    pub properties: ObjectProperties,
    /// Added to the end of each of its textures.
    pub texture_modifier: String,
    /// Its armour ratings.
    pub armor_groups: HashMap<String, i16>,
    /// Where to draw it: smoothed, and carried along by its parent (bones left out).
    pub position: Vec3,
    /// Pitch, yaw and roll in degrees, smoothed. See [`Object::orientation`].
    pub rotation: Vec3,
    /// The server's last word on its movement, run forward to now.
    pub motion: Motion,
    /// Every track that is playing, in the order they were started.
    pub tracks: Vec<Track>,
    /// Its sprite animation, once the server has set one.
    pub sprite: Option<Sprite>,
    /// Posed bones by name.
    pub bones: HashMap<String, BoneOverride>,
    /// What carries it.
    pub attachment: Option<Attachment>,
    /// Changes with its properties, texture modifier, sprite or attachment. No two objects share
    /// a value, so it also tells a new object from an old one with the same id.
    pub look_revision: u64,
    /// Degrees that [`ObjectProperties::automatic_rotate`] has turned it.
    pub spin: f32,
    /// Seconds left for `position` and `rotation` to catch up with `motion`.
    pub(crate) catch_up: f32,
}

impl Object {
    /// How it is turned, in Luanti's axes. Unturned, it faces +z; a yaw of 90 faces -x.
    pub fn orientation(&self) -> Quat {
        let [pitch, yaw, roll] = self
            .rotation
            .to_array()
            .map(|degrees| -degrees.to_radians());
        Quat::from_euler(EulerRot::YXZ, yaw, pitch, roll)
            * Quat::from_rotation_y(-self.spin.to_radians())
    }
}
