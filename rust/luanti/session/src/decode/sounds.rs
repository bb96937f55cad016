//! Sounds.

use overseer_world::{SoundEvent, SoundPlace, SoundSpec};

use super::reader::{Reader, Result};

/// A sound in a definition.
pub(super) fn spec(reader: &mut Reader<'_>) -> Result<SoundSpec> {
    Ok(SoundSpec {
        name: reader.text()?,
        gain: reader.f32()?,
        pitch: reader.f32()?,
        fade: reader.f32()?,
    })
}

pub(super) fn play(reader: &mut Reader<'_>) -> Result<SoundEvent> {
    let (id, name, gain) = (reader.codec()?, reader.text()?, reader.f32()?);
    let place = match (reader.u8()?, reader.nodes()?, reader.u16()?) {
        (0, ..) => SoundPlace::Local,
        (2, position, object) => SoundPlace::Object(object, position),
        (_, position, _) => SoundPlace::At(position),
    };
    let (looped, fade, pitch) = (reader.bool()?, reader.f32()?, reader.f32()?);
    let is_ephemeral = reader.bool()?;
    Ok(SoundEvent::Play {
        id: (!is_ephemeral).then_some(id),
        spec: SoundSpec {
            name,
            gain,
            pitch,
            fade,
        },
        place,
        looped,
        start_time: reader.f32()?,
    })
}

pub(super) fn fade(reader: &mut Reader<'_>) -> Result<SoundEvent> {
    Ok(SoundEvent::Fade {
        id: reader.codec()?,
        step: reader.f32()?,
        gain: reader.f32()?,
    })
}
