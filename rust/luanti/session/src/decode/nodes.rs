//! Node definitions and map blocks.

use std::sync::Arc;

use glam::IVec3;
use overseer_world::{
    Aabb, AlignStyle, AlphaMode, BLOCK_VOLUME, Block, ConnectedBoxes, DrawType, Liquid, LiquidKind,
    MAX_LIGHT_SOURCE, Node, NodeBox, NodeDef, NodeDefs, NodeSounds, Param2Kind, Tile, Update,
};

use super::reader::{Malformed, Reader, Result};
use super::{Packet, inflate, inventory, sounds};

/// About 50 times what a game with 2,500 kinds of node needs.
pub(super) const MAX_DEFINITION_BYTES: usize = 64 << 20;

/// Metadata that cannot be read is left out, and its fault comes with the block.
pub(super) fn block(reader: Reader<'_>) -> Result<(Arc<Block>, Option<Malformed>)> {
    let mut bytes = [0; 5 + 4 * BLOCK_VOLUME];
    let rest = inflate::zstd(reader.rest, |frame| {
        frame.read_exact(&mut bytes)?;
        Ok(inflate::rest(frame, inventory::MAX_META_BYTES))
    })?;
    let mut reader = reader.over(&bytes);
    let _flags_and_lighting = reader.take(3)?;
    reader.expect("content width", 2..=2)?;
    reader.expect("parameter width", 2..=2)?;
    let contents = reader.take(2 * BLOCK_VOLUME)?.as_chunks().0;
    let (param1, param2) = (reader.take(BLOCK_VOLUME)?, reader.take(BLOCK_VOLUME)?);
    let mut block = Block::new(&std::array::from_fn(|index| Node {
        content: u16::from_be_bytes(contents[index]),
        param1: param1[index],
        param2: param2[index],
    }));
    let place = |reader: &mut Reader<'_>| {
        let index = i32::from(reader.u16()?);
        Ok(IVec3::new(index, index >> 4, index >> 8))
    };
    let metas = rest.and_then(|rest| inventory::metas(&mut reader.over(&rest), place));
    let added = metas.map(|metas| {
        for (position, meta) in metas {
            block.set_meta(position, Some(meta));
        }
    });
    Ok((Arc::new(block), added.err()))
}

/// A definition that cannot be read is reported, and its node shows as unknown.
pub(super) fn definitions(reader: &mut Reader<'_>) -> Result<Vec<Packet>> {
    let bytes = inflate::long_part(reader, MAX_DEFINITION_BYTES)?;
    let mut reader = reader.over(&bytes);
    reader.expect("definition list version", 1..)?;
    let count = reader.u16()?;
    let mut list = reader.long_part()?;
    let (mut defs, mut packets) = (Vec::new(), Vec::new());
    for _ in 0..count {
        let id = list.u16()?;
        match definition(&mut list.part()?) {
            Ok(def) => defs.push((id, def)),
            Err(error) => packets.push(Packet::problem(format!("node definition {id}: {error}"))),
        }
    }
    packets.push(Update::NodeDefs(Arc::new(NodeDefs::new(defs))).into());
    Ok(packets)
}

fn definition(reader: &mut Reader<'_>) -> Result<NodeDef> {
    reader.expect("definition version", 13..)?;
    let mut def = NodeDef {
        name: reader.text()?,
        groups: reader.groups()?,
        stores_light: reader.u8()? == 1,
        param2_kind: param2_kind(reader)?,
        draw_type: draw_type(reader)?,
        mesh: reader.text()?,
        visual_scale: reader.f32()?,
        tiles: reader
            .expect("tile count", 6..=6)
            .and_then(|()| reader.array(tile))?,
        overlay_tiles: reader.array(tile)?,
        special_tiles: reader
            .expect("special tile count", 6..=6)
            .and_then(|()| reader.array(tile))?,
        ..NodeDef::default()
    };
    let _legacy_alpha = reader.u8()?;
    def.color = reader.rgb()?;
    def.palette = reader.text()?;
    def.waving = reader.u8()?;
    def.connect_sides = reader.u8()?;
    def.connects_to = reader.list(Reader::u16)?;
    def.post_effect_color = reader.argb()?;
    def.leveled = reader.u8()?;
    def.light_propagates = reader.bool()?;
    def.sunlight_propagates = reader.bool()?;
    def.light_source = reader.u8()?.min(MAX_LIGHT_SOURCE);
    def.is_ground_content = reader.bool()?;
    def.walkable = reader.bool()?;
    def.pointable = reader.pointable()?;
    def.diggable = reader.bool()?;
    def.climbable = reader.bool()?;
    def.buildable_to = reader.bool()?;
    def.rightclickable = reader.bool()?;
    def.damage_per_second = reader.u32()?;
    def.liquid = Liquid {
        kind: reader.choice(
            &[LiquidKind::None, LiquidKind::Flowing, LiquidKind::Source],
            LiquidKind::None,
        )?,
        flowing: reader.text()?,
        source: reader.text()?,
        viscosity: reader.u8()?,
        renewable: reader.bool()?,
        range: reader.u8()?,
    };
    def.drowning = reader.u8()?;
    def.floodable = reader.bool()?;
    [def.node_box, def.selection_box, def.collision_box] = reader.array(node_box)?;
    let [footstep, dig, dug] = reader.array(sounds::spec)?;
    def.sounds = NodeSounds { footstep, dig, dug };
    let _legacy_rotations = reader.take(2)?;
    def.dig_prediction = reader.text()?;
    def.leveled_max = reader.u8()?;
    def.alpha = reader.choice(&[AlphaMode::Blend, AlphaMode::Clip], AlphaMode::Opaque)?;
    def.move_resistance = reader.u8()?;
    def.liquid_move_physics = reader.bool()?;
    def.post_effect_shaded = reader.bool()?;
    Ok(def)
}

fn param2_kind(reader: &mut Reader<'_>) -> Result<Param2Kind> {
    use Param2Kind::*;
    let kinds = [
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
    ];
    reader.choice(&kinds, None)
}

fn draw_type(reader: &mut Reader<'_>) -> Result<DrawType> {
    use DrawType::*;
    let types = [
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
    ];
    reader.choice(&types, Normal)
}

fn tile(reader: &mut Reader<'_>) -> Result<Tile> {
    reader.expect("tile version", 6..)?;
    let name = reader.text()?;
    let animation = reader.animation()?;
    let flags = reader.u16()?;
    let [
        backface_culling,
        tileable_horizontal,
        tileable_vertical,
        has_color,
        has_scale,
        has_align_style,
    ] = std::array::from_fn(|bit| flags & 1 << bit != 0);
    let styles = [AlignStyle::Node, AlignStyle::World, AlignStyle::User];
    Ok(Tile {
        name,
        animation,
        backface_culling,
        tileable_horizontal,
        tileable_vertical,
        color: if has_color { Some(reader.rgb()?) } else { None },
        scale: if has_scale { reader.u8()? } else { 0 },
        align_style: if has_align_style {
            reader.choice(&styles, AlignStyle::Node)?
        } else {
            AlignStyle::Node
        },
    })
}

fn node_box(reader: &mut Reader<'_>) -> Result<NodeBox> {
    reader.expect("node box version", 6..)?;
    Ok(match reader.u8()? {
        1 => NodeBox::Fixed(boxes(reader)?),
        2 => {
            let [top, bottom, side] = reader.array(|reader| reader.aabb(Reader::nodes))?;
            NodeBox::Wallmounted { top, bottom, side }
        }
        3 => NodeBox::Leveled(boxes(reader)?),
        4 => NodeBox::Connected(Box::new(ConnectedBoxes {
            fixed: boxes(reader)?,
            connected: reader.array(boxes)?,
            disconnected: reader.array(boxes)?,
            alone: boxes(reader)?,
            no_sides: boxes(reader)?,
        })),
        _ => NodeBox::Regular,
    })
}

fn boxes(reader: &mut Reader<'_>) -> Result<Vec<Aabb>> {
    reader.list(|reader| reader.aabb(Reader::nodes))
}
