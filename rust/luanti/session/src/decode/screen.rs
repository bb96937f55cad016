//! The player's interface, apart from HUD elements.

use overseer_world::{MinimapKind, MinimapMode, ScreenChange};

use super::reader::{Malformed, Reader, Result};

pub(super) fn hotbar(reader: &mut Reader<'_>) -> Result<ScreenChange> {
    Ok(match reader.u16()? {
        1 => ScreenChange::HotbarSize(reader.part()?.u32()?),
        2 => ScreenChange::HotbarImage(reader.text()?),
        3 => ScreenChange::HotbarSelectedImage(reader.text()?),
        other => return Err(Malformed(format!("HUD parameter {other} is unknown"))),
    })
}

pub(super) fn players(reader: &mut Reader<'_>) -> Result<ScreenChange> {
    const LEFT: u8 = 2;
    let (kind, names) = (reader.u8()?, reader.list(Reader::text)?);
    Ok(match kind {
        LEFT => ScreenChange::PlayersLeft(names),
        _ => ScreenChange::PlayersJoined(names),
    })
}

pub(super) fn minimap(reader: &mut Reader<'_>) -> Result<ScreenChange> {
    let (count, chosen) = (reader.u16()?, reader.u16()?);
    let modes = (0..count).map(|_| {
        Ok(MinimapMode {
            kind: match reader.u16()? {
                1 => MinimapKind::Surface,
                2 => MinimapKind::Radar,
                3 => MinimapKind::Texture,
                _ => MinimapKind::Off,
            },
            label: reader.text()?,
            size: reader.u16()?,
            texture: reader.text()?,
            scale: reader.u16()?,
        })
    });
    Ok(ScreenChange::Minimap(
        modes.collect::<Result<_>>()?,
        chosen.into(),
    ))
}
