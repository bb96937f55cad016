//! What each kind of node looks like and how it behaves.
//!
//! Saved observations hold definitions under these names, so a renamed field needs `serde(alias)`.

use serde::{Deserialize, Serialize};

use crate::bounds::{read_finite, read_light_source};
use crate::{Facedir, Groups, NodeBox, NodeSounds};

/// The number that stands for a kind of node on one connection.
pub type ContentId = u16;
/// A node that the server has no definition for.
pub const UNKNOWN: ContentId = 125;
/// Empty space.
pub const AIR: ContentId = 126;
/// A place that the server has not generated.
pub const IGNORE: ContentId = 127;

/// Red, green, blue and alpha, in sRGB.
pub type Rgba = [u8; 4];

/// The shape a node is drawn in: Luanti's `drawtype`.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash, Default, Deserialize, Serialize)]
#[expect(missing_docs, reason = "named as in Luanti's API")]
pub enum DrawType {
    #[default]
    Normal,
    Airlike,
    Liquid,
    FlowingLiquid,
    Glasslike,
    AllFaces,
    AllFacesOptional,
    Torchlike,
    Signlike,
    Plantlike,
    Fencelike,
    Raillike,
    NodeBox,
    GlasslikeFramed,
    Firelike,
    GlasslikeFramedOptional,
    Mesh,
    PlantlikeRooted,
}

/// What a node's `param2` means: Luanti's `paramtype2`.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash, Default, Deserialize, Serialize)]
#[expect(missing_docs, reason = "named as in Luanti's API")]
pub enum Param2Kind {
    #[default]
    None,
    Full,
    FlowingLiquid,
    Facedir,
    Wallmounted,
    Leveled,
    DegRotate,
    MeshOptions,
    Color,
    ColorFacedir,
    ColorWallmounted,
    GlasslikeLiquidLevel,
    ColorDegRotate,
    FourDir,
    ColorFourDir,
}

/// How a texture's alpha is used.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash, Default, Deserialize, Serialize)]
pub enum AlphaMode {
    /// Translucent.
    Blend,
    /// Each pixel is drawn or not.
    Clip,
    /// Alpha is ignored.
    #[default]
    Opaque,
}

/// What a texture is aligned to.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash, Default, Deserialize, Serialize)]
pub enum AlignStyle {
    /// It turns with the node.
    #[default]
    Node,
    /// It is fixed to the world and spans [`Tile::scale`] nodes.
    World,
    /// The player's choice.
    User,
}

/// What a ray does on meeting a node or an object.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Default, Deserialize, Serialize)]
pub enum Pointable {
    /// It passes through.
    No,
    /// It selects the thing.
    #[default]
    Yes,
    /// It stops and selects nothing.
    Blocking,
}

/// How a texture is cut into frames.
#[derive(Debug, Clone, Copy, PartialEq, Default, Deserialize, Serialize)]
pub enum TileAnimation {
    /// One still picture.
    #[default]
    None,
    /// Frames above one another.
    Vertical {
        /// With `aspect_h`, the shape of a frame.
        aspect_w: u16,
        /// With `aspect_w`, the shape of a frame.
        aspect_h: u16,
        /// Seconds for the whole loop.
        #[serde(deserialize_with = "read_finite")]
        length: f32,
    },
    /// Frames in a grid.
    Sheet {
        /// Frames across.
        frames_w: u8,
        /// Frames down.
        frames_h: u8,
        /// Seconds for one frame.
        #[serde(deserialize_with = "read_finite")]
        frame_length: f32,
    },
}

/// The texture of one face.
#[derive(Debug, Clone, PartialEq, Default, Deserialize, Serialize)]
#[serde(default)]
pub struct Tile {
    /// A texture name with its modifiers. Empty when the tile is not used.
    pub name: String,
    /// Its frames.
    pub animation: TileAnimation,
    /// Whether it is hidden from behind.
    pub backface_culling: bool,
    /// Whether it repeats sideways.
    pub tileable_horizontal: bool,
    /// Whether it repeats upwards.
    pub tileable_vertical: bool,
    /// A tint that replaces the node's colour and palette.
    pub color: Option<Rgba>,
    /// What it is aligned to.
    pub align_style: AlignStyle,
    /// How many nodes a world-aligned texture spans; 0 when not given.
    pub scale: u8,
}

/// A node's part in a liquid.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Default, Deserialize, Serialize)]
pub enum LiquidKind {
    /// Not a liquid.
    #[default]
    None,
    /// Runs from a source.
    Flowing,
    /// A full node.
    Source,
}

/// The liquid fields of a definition.
#[derive(Debug, Clone, PartialEq, Default, Deserialize, Serialize)]
#[serde(default)]
pub struct Liquid {
    /// Source, flowing or neither.
    pub kind: LiquidKind,
    /// The name of the flowing form.
    pub flowing: String,
    /// The name of the source form.
    pub source: String,
    /// How slowly it spreads, from 0 to 7.
    pub viscosity: u8,
    /// Whether two sources make a third.
    pub renewable: bool,
    /// How far it runs, in nodes.
    pub range: u8,
}

/// One kind of node. `Default` gives zeros; [`NodeDef::solid`] gives an ordinary block.
#[derive(Debug, Clone, PartialEq, Default, Deserialize, Serialize)]
#[serde(default)]
pub struct NodeDef {
    /// Such as `default:stone`.
    pub name: String,
    /// Group ratings by name.
    pub groups: Groups,
    /// Whether `param1` holds light (`paramtype = "light"`).
    pub stores_light: bool,
    /// What `param2` means.
    pub param2_kind: Param2Kind,
    /// The shape it is drawn in.
    pub draw_type: DrawType,
    /// The model file of a [`DrawType::Mesh`].
    pub mesh: String,
    /// A size factor for plants, models and the like.
    #[serde(deserialize_with = "read_finite")]
    pub visual_scale: f32,
    /// In the order +y, -y, +x, -x, +z, -z.
    pub tiles: [Tile; 6],
    /// Drawn over `tiles`.
    pub overlay_tiles: [Tile; 6],
    /// For flowing liquids, rooted plants and the filling of glass.
    pub special_tiles: [Tile; 6],
    /// How the tiles' alpha is used.
    pub alpha: AlphaMode,
    /// The tint of tiles without their own.
    pub color: Rgba,
    /// The texture that [`NodeDef::palette_index`] picks a tint from, or empty.
    pub palette: String,
    /// 0 still, 1 like a plant, 2 like leaves, 3 like a liquid.
    pub waving: u8,
    /// The sides that others may connect to, as [`crate::Side::bit`]s; 0 means all.
    pub connect_sides: u8,
    /// What a connected node box reaches out to.
    pub connects_to: Vec<ContentId>,
    /// The tint of the view from inside.
    pub post_effect_color: Rgba,
    /// Whether that tint darkens with the light.
    pub post_effect_shaded: bool,
    /// The level, in 64ths of a node, when `param2` gives none.
    pub leveled: u8,
    /// The highest level.
    pub leveled_max: u8,
    /// Whether light passes through.
    pub light_propagates: bool,
    /// Whether sunlight passes down undimmed.
    pub sunlight_propagates: bool,
    /// The light it gives, from 0 to 14.
    #[serde(deserialize_with = "read_light_source")]
    pub light_source: u8,
    /// Whether caves may be carved through it.
    pub is_ground_content: bool,
    /// Whether bodies collide with it.
    pub walkable: bool,
    /// Whether it can be selected.
    pub pointable: Pointable,
    /// Whether it can be dug.
    pub diggable: bool,
    /// Whether it is a ladder.
    pub climbable: bool,
    /// Whether placing a node replaces it.
    pub buildable_to: bool,
    /// Whether it answers a right click.
    pub rightclickable: bool,
    /// Damage to a player inside.
    pub damage_per_second: u32,
    /// Its part in a liquid.
    pub liquid: Liquid,
    /// Damage to a player inside who is out of breath.
    pub drowning: u8,
    /// Whether liquids wash it away.
    pub floodable: bool,
    /// How much it slows a body inside.
    pub move_resistance: u8,
    /// Whether a body inside swims.
    pub liquid_move_physics: bool,
    /// The shape of a [`DrawType::NodeBox`]; see [`NodeDef::boxes`].
    pub node_box: NodeBox,
    /// The shape that is pointed at.
    pub selection_box: NodeBox,
    /// The shape that is collided with; see [`NodeDef::collision_boxes`].
    pub collision_box: NodeBox,
    /// The name of the node that digging is expected to leave.
    pub dig_prediction: String,
    /// What walking on it and digging it sound like.
    #[serde(skip)]
    pub sounds: NodeSounds,
}

impl NodeDef {
    /// An ordinary opaque cube with one texture.
    pub fn solid(name: &str, texture: &str) -> Self {
        let tile = Tile {
            name: texture.to_owned(),
            backface_culling: true,
            tileable_horizontal: true,
            tileable_vertical: true,
            ..Tile::default()
        };
        Self {
            name: name.to_owned(),
            visual_scale: 1.0,
            tiles: std::array::from_fn(|_| tile.clone()),
            color: [255; 4],
            leveled_max: 127,
            walkable: true,
            diggable: true,
            ..Self::default()
        }
    }

    pub(crate) fn invisible(name: &str) -> Self {
        Self {
            draw_type: DrawType::Airlike,
            walkable: false,
            diggable: false,
            pointable: Pointable::No,
            buildable_to: true,
            ..Self::solid(name, "")
        }
    }

    /// Whether one of its textures, its model or its palette may be made from this file.
    pub fn mentions(&self, file: &str) -> bool {
        let tiles = [&self.tiles, &self.overlay_tiles, &self.special_tiles];
        let textures = tiles.into_iter().flatten().map(|tile| &tile.name);
        (textures.chain([&self.mesh, &self.palette])).any(|text| text.contains(file))
    }

    /// The rating in a group; 0 when it is not a member.
    pub fn group(&self, name: &str) -> i16 {
        self.groups.rating(name)
    }

    /// How `param2` turns this node, whether by `facedir`, `4dir` or `wallmounted`.
    pub fn rotation(&self, param2: u8) -> Facedir {
        match self.param2_kind {
            Param2Kind::Facedir | Param2Kind::ColorFacedir => Facedir::new(param2),
            Param2Kind::FourDir | Param2Kind::ColorFourDir => Facedir::from_4dir(param2),
            Param2Kind::Wallmounted | Param2Kind::ColorWallmounted => {
                Facedir::from_wallmounted(param2)
            }
            _ => Facedir::IDENTITY,
        }
    }

    /// What the node hangs on: 0 to 5 for +y, -y, +x, -x, +z, -z, then ceiling and floor again
    /// with a quarter turn.
    pub fn wallmounted(&self, param2: u8) -> u8 {
        use DrawType::{Plantlike, PlantlikeRooted, Signlike, Torchlike};
        match (self.param2_kind, self.draw_type) {
            (Param2Kind::Wallmounted | Param2Kind::ColorWallmounted, _) => param2 & 7,
            (_, Signlike | Torchlike | Plantlike | PlantlikeRooted) => 1,
            _ => 0,
        }
    }

    /// The fill level: up to 8 for a liquid, otherwise in 64ths of a node.
    pub fn level(&self, param2: u8) -> u8 {
        match (self.liquid.kind, self.param2_kind) {
            (LiquidKind::Source, _) => 8,
            (LiquidKind::Flowing, _) | (_, Param2Kind::FlowingLiquid) => param2 & 7,
            (_, Param2Kind::Leveled) if param2 & 127 != 0 => param2 & 127,
            _ => self.leveled.min(self.leveled_max),
        }
    }

    /// The tint's place in the palette stretched to 256 entries, if `param2` holds a colour.
    pub fn palette_index(&self, param2: u8) -> Option<u8> {
        match self.param2_kind {
            Param2Kind::Color => Some(param2),
            Param2Kind::ColorFourDir => Some(param2 & !3),
            Param2Kind::ColorWallmounted => Some(param2 & !7),
            Param2Kind::ColorFacedir | Param2Kind::ColorDegRotate => Some(param2 & !31),
            _ => None,
        }
    }
}
