//! What an object is made of.

use glam::Vec3;
use overseer_media::Override;
use overseer_world::{ItemStack, Node, Object, Visual, World};

use crate::{AnimatedTexture, MaterialKey, item};

pub(crate) const NO_TEXTURE: &str = "no_texture.png";
/// Luanti draws a surface without a texture black.
const UNTEXTURED: &str = "[fill:1x1:black";
/// The most surfaces that a mesh can have.
pub(crate) const MAX_SURFACES: usize = 256;

/// A mesh. Objects with the same shape share it.
#[derive(Debug, Clone, PartialEq, Eq, Hash)]
pub enum Shape {
    /// A model file.
    Model(String),
    /// Its six sides have a material each.
    Cube,
    /// A square that faces the camera.
    Sprite,
    /// A square with a material on each side.
    Upright {
        /// Whether its origin is at its bottom, as a player's is.
        stands: bool,
    },
    /// An image given depth.
    Extruded {
        /// The image.
        picture: AnimatedTexture,
        /// Whether a second material lies over the first.
        overlaid: bool,
    },
    /// One node, as the terrain's mesher and materials draw it.
    Node(Node),
}

/// An object's shape and its materials.
#[derive(Debug, Clone, PartialEq)]
pub struct Appearance {
    /// Its mesh.
    pub shape: Shape,
    /// A factor on the shape that attached objects do not share.
    pub scale: Vec3,
    /// What had to be left out or replaced.
    pub problem: Option<String>,
    pub(crate) material_keys: Vec<MaterialKey>,
    /// For the end of each material's texture. It is kept once, as it may be long and they many.
    pub(crate) modifier: String,
}

impl Appearance {
    /// `None` when there is nothing to draw. `overrides` are the texture packs', and `is_hurt` adds
    /// the damage modifier.
    pub fn of(
        object: &Object,
        world: &World,
        overrides: &[Override],
        is_hurt: bool,
    ) -> Option<Self> {
        let properties = &object.properties;
        if !properties.is_visible {
            return None;
        }
        let hurt = if is_hurt {
            properties.damage_texture_modifier.as_str()
        } else {
            ""
        };
        let has_volume = matches!(properties.visual, Visual::Mesh | Visual::Cube);
        let material_key = |slot: usize| {
            let texture = match properties.textures.get(slot).map(String::as_str) {
                None if properties.visual == Visual::Mesh => UNTEXTURED,
                None => NO_TEXTURE,
                Some("") => UNTEXTURED,
                Some(given) => given,
            };
            MaterialKey {
                blended: properties.use_texture_alpha,
                two_sided: has_volume && !properties.backface_culling,
                shaded: properties.shaded
                    && properties.glow == 0
                    && properties.visual != Visual::Sprite,
                ..MaterialKey::plain(texture)
            }
        };
        let given = |most| properties.textures.len().clamp(1, most);
        let flat = properties.visual_size.with_z(1.0);
        let (shape, material_keys, scale) = match properties.visual {
            // Some entities choose their model later.
            Visual::Mesh if properties.mesh.is_empty() => return None,
            Visual::Mesh => (
                Shape::Model(properties.mesh.clone()),
                given(MAX_SURFACES),
                Vec3::ONE,
            ),
            Visual::Cube => (Shape::Cube, 6, Vec3::ONE),
            Visual::Sprite => (Shape::Sprite, 1, flat),
            Visual::UprightSprite => (
                Shape::Upright {
                    stands: object.is_player,
                },
                given(2),
                flat,
            ),
            Visual::Item | Visual::WieldItem => return item::look(properties, world, overrides),
            Visual::Node => (
                Shape::Node(Node {
                    param1: 0,
                    ..properties.node?
                }),
                0,
                Vec3::ONE,
            ),
            Visual::Other => {
                let problem = format!("object {:?}: its visual is unknown", object.name);
                return Some(Self {
                    problem: Some(problem),
                    ..Self::new(
                        Shape::Sprite,
                        vec![MaterialKey::plain("unknown_object.png")],
                        flat,
                    )
                });
            }
        };
        Some(Self {
            modifier: format!("{}{hurt}", object.texture_modifier),
            ..Self::new(shape, (0..material_keys).map(material_key).collect(), scale)
        })
    }

    /// A stack in the player's own hand. `None` when there is nothing to draw.
    pub fn of_wielded(stack: &ItemStack, world: &World, overrides: &[Override]) -> Option<Self> {
        let item = world.items.get(&stack.name);
        let is_invisible_hand = stack.name.is_empty()
            && item.wield_image.name.is_empty()
            && item.inventory_image.name.is_empty();
        item::of_stack(stack, true, world, overrides).filter(|_| !is_invisible_hand)
    }

    /// What a surface with this texture slot is drawn with. Slots past the last texture take that one.
    pub fn material(&self, slot: usize) -> Option<MaterialKey> {
        let mut material_key = self
            .material_keys
            .get(slot)
            .or(self.material_keys.last())?
            .clone();
        material_key.picture.texture += &self.modifier;
        Some(material_key)
    }

    pub(crate) fn new(shape: Shape, material_keys: Vec<MaterialKey>, scale: Vec3) -> Self {
        Self {
            shape,
            scale,
            problem: None,
            material_keys,
            modifier: String::new(),
        }
    }
}
