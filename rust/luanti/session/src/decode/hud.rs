//! HUD elements.

use glam::{IVec2, Vec2};
use overseer_world::{Hud, HudChange, HudKind, Update};

use super::reader::{Malformed, Reader, Result};
use crate::protocol::since;

pub(super) fn add(reader: &mut Reader<'_>) -> Result<Update> {
    use HudKind::*;
    let kinds = [
        Image,
        Text,
        Statbar,
        Inventory,
        Waypoint,
        ImageWaypoint,
        Compass,
        Minimap,
        Hotbar,
    ];
    let id = reader.u32()?;
    let hud = Hud {
        kind: reader.choice(&kinds, Other)?,
        position: reader.vec2()?,
        name: reader.text()?,
        scale: reader.vec2()?,
        text: reader.text()?,
        number: reader.u32()?,
        item: reader.u32()?,
        direction: reader.u32()?,
        alignment: reader.vec2()?,
        offset: reader.vec2()?,
        world_position: reader.vec3()?,
        size: size(reader)?,
        z_index: reader.codec()?,
        text2: reader.text()?,
        style: reader.u32()?,
        hideable: reader.newer(Reader::u8)?.is_none_or(|flags| flags & 1 != 0),
    };
    Ok(Update::AddHud(id, Box::new(hud)))
}

pub(super) fn change(reader: &mut Reader<'_>) -> Result<Update> {
    let id = reader.u32()?;
    let change = match reader.u8()? {
        0 => HudChange::Position(reader.vec2()?),
        1 => HudChange::Name(reader.text()?),
        2 => HudChange::Scale(reader.vec2()?),
        3 => HudChange::Text(reader.text()?),
        4 => HudChange::Number(reader.u32()?),
        5 => HudChange::Item(reader.u32()?),
        6 => HudChange::Direction(reader.u32()?),
        7 => HudChange::Alignment(reader.vec2()?),
        8 => HudChange::Offset(reader.vec2()?),
        9 => HudChange::WorldPosition(reader.vec3()?),
        10 => HudChange::Size(size(reader)?),
        // A 16-bit value that travels in 32 bits.
        11 => HudChange::ZIndex(reader.u32()? as i16),
        12 => HudChange::Text2(reader.text()?),
        13 => HudChange::Style(reader.u32()?),
        14 => HudChange::Hideable(reader.u32()? != 0),
        field => return Err(Malformed(format!("HUD field {field} is unknown"))),
    };
    Ok(Update::ChangeHud(id, change))
}

fn size(reader: &mut Reader<'_>) -> Result<Vec2> {
    if reader.version >= since::HUD_FLOATS {
        return reader.vec2();
    }
    Ok(IVec2::from_array(reader.array(Reader::codec)?).as_vec2())
}
