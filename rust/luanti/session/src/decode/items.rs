//! Item definitions.

use std::sync::Arc;

use overseer_world::{
    GroupAbility, ItemDef, ItemDefs, ItemImage, ItemKind, Pointabilities, Pointable, TileAnimation,
    Tool, TouchMode, Update, WearBar,
};

use super::nodes::MAX_DEFINITION_BYTES;
use super::reader::{Reader, Result};
use super::{Packet, inflate, sounds};
use crate::protocol::since;

/// A definition that cannot be read is reported, and its item shows as unknown.
pub(super) fn definitions(reader: &mut Reader<'_>) -> Result<Vec<Packet>> {
    let bytes = inflate::long_part(reader, MAX_DEFINITION_BYTES)?;
    let mut reader = reader.over(&bytes);
    reader.expect("item list version", 0..=0)?;
    let (mut defs, mut packets) = (Vec::new(), Vec::new());
    for index in 0..reader.u16()? {
        match definition(&mut reader.part()?) {
            Ok(def) => defs.push(def),
            Err(error) => {
                packets.push(Packet::problem(format!("item definition {index}: {error}")))
            }
        }
    }
    let aliases = reader.list(|reader| Ok((reader.text()?, reader.text()?)))?;
    let items = ItemDefs::new(defs, aliases.into_iter().collect());
    packets.push(Update::ItemDefs(Arc::new(items)).into());
    Ok(packets)
}

fn definition(reader: &mut Reader<'_>) -> Result<ItemDef> {
    reader.expect("item version", 6..)?;
    let kinds = [
        ItemKind::None,
        ItemKind::Node,
        ItemKind::Craft,
        ItemKind::Tool,
    ];
    let mut def = ItemDef {
        kind: reader.choice(&kinds, ItemKind::None)?,
        name: reader.text()?,
        description: reader.text()?,
        inventory_image: image(reader)?,
        wield_image: image(reader)?,
        wield_scale: reader.vec3()?,
        stack_max: reader.u16()?,
        usable: reader.bool()?,
        liquids_pointable: reader.bool()?,
        ..ItemDef::default()
    };
    def.tool = reader.part()?.newer(tool)?.map(Box::new);
    def.groups = reader.groups()?;
    def.node_placement_prediction = reader.text()?;
    [def.sounds.place, def.sounds.place_failed] = reader.array(sounds::spec)?;
    def.range = reader.f32()?;
    def.palette = reader.text()?;
    def.color = reader.argb()?;
    def.inventory_overlay = image(reader)?;
    def.wield_overlay = image(reader)?;
    def.short_description = reader.text()?;
    [def.sounds.punch_use, def.sounds.punch_use_air] = reader.array(sounds::spec)?;
    def.place_param2 = reader.flagged(Reader::u8)?;
    def.wallmounted_rotate_vertical = reader.bool()?;
    def.touch = reader.array(|reader| {
        reader.choice(
            &[TouchMode::ShortPlace, TouchMode::ShortDig],
            TouchMode::User,
        )
    })?;
    def.pointabilities = reader.part()?.newer(pointabilities)?.map(Box::new);
    def.wear_bar = reader.flagged(wear_bar)?.map(Box::new);
    Ok(def)
}

fn image(reader: &mut Reader<'_>) -> Result<ItemImage> {
    Ok(ItemImage {
        name: reader.text()?,
        animation: if reader.version >= since::ITEM_ANIMATION {
            reader.animation()?
        } else {
            TileAnimation::None
        },
    })
}

/// What follows the digging times is the server's business.
fn tool(reader: &mut Reader<'_>) -> Result<Tool> {
    reader.expect("tool version", 4..)?;
    let full_punch_interval = reader.f32()?;
    let _max_drop_level = reader.u16()?;
    let abilities = (0..reader.u32()?).map(|_| {
        let (group, _uses, max_level) = (reader.text()?, reader.u16()?, reader.codec()?);
        let times = (0..reader.u32()?).map(|_| Ok((reader.codec()?, reader.f32()?)));
        Ok(GroupAbility {
            group,
            max_level,
            times: times.collect::<Result<_>>()?,
        })
    });
    Ok(Tool {
        full_punch_interval,
        abilities: abilities.collect::<Result<_>>()?,
    })
}

fn pointabilities(reader: &mut Reader<'_>) -> Result<Pointabilities> {
    fn rules(reader: &mut Reader<'_>) -> Result<Vec<(String, Pointable)>> {
        (0..reader.u32()?)
            .map(|_| Ok((reader.text()?, reader.pointable()?)))
            .collect()
    }
    reader.expect("pointabilities version", 0..=0)?;
    let [nodes, node_groups, objects, object_groups] = reader.array(rules)?;
    Ok(Pointabilities {
        nodes,
        node_groups,
        objects,
        object_groups,
    })
}

fn wear_bar(reader: &mut Reader<'_>) -> Result<WearBar> {
    reader.expect("wear bar version", ..=1)?;
    Ok(WearBar {
        blends: reader.bool()?,
        stops: reader.list(|reader| Ok((reader.f32()?, reader.argb()?)))?,
    })
}
