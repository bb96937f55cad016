//! The looks of the `item` and `wielditem` visuals.

use glam::Vec3;
use overseer_media::{Override, Target, parse_color};
use overseer_world::{
    AlphaMode, DrawType, ItemDef, ItemDefs, ItemImage, ItemKind, ItemStack, Node, NodeDef,
    ObjectProperties, Param2Kind, Rgba, Tile, TileAnimation, Visual, World,
};

use crate::appearance::NO_TEXTURE;
use crate::{AnimatedTexture, Appearance, MaterialKey, Shape, Tint};

/// The nodes that an image and a node span, before half the object's `visual_size` scales them.
const IMAGE_SIZE: f32 = 4.0;
const NODE_SIZE: f32 = 3.0;

pub(crate) fn look(
    properties: &ObjectProperties,
    world: &World,
    overrides: &[Override],
) -> Option<Appearance> {
    let stack = ItemStack::parse(match properties.wield_item.as_str() {
        "" => properties.textures.first().map_or("", String::as_str),
        given => given,
    });
    of_stack(
        &stack,
        properties.visual == Visual::WieldItem,
        world,
        overrides,
    )
}

pub(crate) fn of_stack(
    stack: &ItemStack,
    is_wielded: bool,
    world: &World,
    overrides: &[Override],
) -> Option<Appearance> {
    let item = pictured(stack, &world.items, overrides);
    let replacement = |target| replacement(overrides, &item.name, target);
    let tint = Tint::of(stack, &item);
    let images = |image: &ItemImage, overlay: &ItemImage| {
        let [image, overlay] = [image, overlay].map(|image| material(&image.name, image.animation));
        let image = image.unwrap_or_else(|| MaterialKey::plain(NO_TEXTURE));
        let tint = tint.clone();
        extruded(MaterialKey { tint, ..image }, overlay, item.wield_scale)
    };
    if is_wielded && !item.wield_image.name.is_empty() {
        return Some(images(&item.wield_image, &item.wield_overlay));
    }
    if item.kind != ItemKind::Node {
        return Some(images(&item.inventory_image, &item.inventory_overlay));
    }

    let content = world.defs.id_of(&item.name)?;
    let def = world.defs.get(content);
    let layer = |tile: &Tile, target| {
        Some(MaterialKey {
            tint: tile.color.map_or(tint.clone(), solid),
            blended: def.alpha == AlphaMode::Blend,
            ..material(replacement(target).unwrap_or(&tile.name), tile.animation)?
        })
    };
    let tiles = |image: Option<MaterialKey>, overlay, depth| {
        let image = image.unwrap_or_else(|| MaterialKey::plain(NO_TEXTURE));
        extruded(image, overlay, item.wield_scale * Vec3::ONE.with_z(depth))
    };
    let top = layer(&def.tiles[0], Target::Tile(0));
    let overlay = layer(&def.overlay_tiles[0], Target::Overlay(0));
    Some(match def.draw_type {
        DrawType::Airlike => extruded(
            MaterialKey::plain("no_texture_airlike.png"),
            None,
            Vec3::ONE,
        ),
        DrawType::Signlike | DrawType::Torchlike | DrawType::Raillike | DrawType::Plantlike => {
            tiles(top, overlay, 1.0)
        }
        DrawType::FlowingLiquid => tiles(top, overlay, 0.1),
        DrawType::PlantlikeRooted => {
            tiles(layer(&def.special_tiles[0], Target::Special(0)), None, 1.0)
        }
        _ => {
            let param2 = param2(stack, &item, def);
            let shape = Shape::Node(Node {
                param2,
                ..Node::new(content)
            });
            let scale = item.wield_scale * NODE_SIZE / def.visual_scale;
            let problem = stack.meta.contains_key("color").then(|| {
                format!(
                    "item {:?}: a node is drawn without its stack's `color`",
                    item.name
                )
            });
            Appearance {
                problem,
                ..Appearance::new(shape, Vec::new(), scale)
            }
        }
    })
}

/// A stack's definition, with the pictures that its metadata or a texture pack replaces.
pub fn pictured(stack: &ItemStack, items: &ItemDefs, overrides: &[Override]) -> ItemDef {
    let mut item = stack.definition(items);
    for (key, target, image) in [
        (
            "inventory_image",
            Target::Inventory,
            &mut item.inventory_image,
        ),
        ("wield_image", Target::Wield, &mut item.wield_image),
    ] {
        let texture = replacement(overrides, &item.name, target);
        if let Some(texture) = texture.filter(|_| !stack.meta.contains_key(key)) {
            *image = ItemImage {
                name: texture.into(),
                animation: TileAnimation::None,
            };
        }
    }
    item
}

fn replacement<'a>(overrides: &'a [Override], item: &str, target: Target) -> Option<&'a str> {
    let mut rules = overrides.iter().filter(|rule| rule.name == item);
    let rule = rules.rfind(|rule| rule.targets.contains(&target))?;
    Some(rule.texture.as_str())
}

fn material(texture: &str, animation: TileAnimation) -> Option<MaterialKey> {
    (!texture.is_empty()).then(|| MaterialKey {
        picture: AnimatedTexture::new(texture, animation),
        ..MaterialKey::plain("")
    })
}

fn extruded(image: MaterialKey, overlay: Option<MaterialKey>, scale: Vec3) -> Appearance {
    let shape = Shape::Extruded {
        picture: image.picture.clone(),
        overlaid: overlay.is_some(),
    };
    let material_keys = [image].into_iter().chain(overlay).collect();
    Appearance::new(shape, material_keys, scale * IMAGE_SIZE)
}

fn solid([red, green, blue, _]: Rgba) -> Tint {
    Tint::Colour([red, green, blue])
}

impl Tint {
    /// A stack's colour: its own, or else its place in the palette, or else its item's.
    pub fn of(stack: &ItemStack, item: &ItemDef) -> Self {
        let own = stack.meta.get("color").and_then(|name| parse_color(name));
        match (own, stack.palette_index()) {
            (Some(colour), _) => solid(colour.0),
            (None, Some(index)) if !item.palette.is_empty() => {
                Self::Palette(item.palette.clone(), index)
            }
            _ => solid(item.color),
        }
    }
}

/// Turned as it would be placed, or else as if on a wall, and in the stack's colour.
fn param2(stack: &ItemStack, item: &ItemDef, def: &NodeDef) -> u8 {
    const ON_THE_BACK_WALL: u8 = 4;
    let is_mounted = matches!(
        def.param2_kind,
        Param2Kind::Wallmounted | Param2Kind::ColorWallmounted
    ) && matches!(def.draw_type, DrawType::NodeBox | DrawType::Mesh);
    let turn = match item.place_param2.unwrap_or(0) {
        0 if is_mounted => ON_THE_BACK_WALL,
        given => given,
    };
    // The bits of `param2` that pick a colour.
    let colour_bits = def.palette_index(u8::MAX).unwrap_or(0);
    turn & !colour_bits | stack.palette_index().unwrap_or(0) & colour_bits
}
