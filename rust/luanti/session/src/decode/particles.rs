//! Particles and their spawners. Their lengths are in nodes on the wire too.

use glam::Vec3;
use overseer_world::{
    Attractor, AttractorKind, BlendMode, IGNORE, Node, ObjectId, Particle, ParticleEvent,
    ParticleTexture, ParticleTraits, RandomRange, Spawner, Tween, TweenStyle, Update,
};

use super::reader::{Malformed, Reader, Result};
use super::{Packet, inflate};

/// About 100,000 particles.
const MAX_BATCH_BYTES: usize = 16 << 20;
/// The limit on the size of one particle or spawner. A spawner with a dozen textures takes about 2 KiB.
const MAX_BYTES: usize = 64 << 10;
const MAX_GLOW: u8 = 14;

pub(super) fn batch(reader: &mut Reader<'_>) -> Result<Vec<Packet>> {
    let bytes = inflate::long_part(reader, MAX_BATCH_BYTES)?;
    let (mut reader, mut packets) = (reader.over(&bytes), Vec::new());
    while let Some(mut part) = reader.newer(Reader::long_part)? {
        packets.push(single(&mut part)?.into());
    }
    Ok(packets)
}

pub(super) fn single(reader: &mut Reader<'_>) -> Result<Update> {
    check_size(reader)?;
    let [position, velocity, acceleration] = reader.array(Reader::vec3)?;
    let [lifetime, size] = reader.array(Reader::f32)?;
    let (collides, name) = (reader.bool()?, reader.long_text()?);
    let [vertical, dies_on_collision] = reader.array(Reader::bool)?;
    let traits = shared_traits(reader)?;
    let (drag, jitter, bounce) = (reader.vec3()?, vectors(reader)?, numbers(reader)?);
    let (texture, _is_animated) = texture_style(reader)?;
    let particle = Particle {
        traits: ParticleTraits {
            texture: ParticleTexture { name, ..texture },
            collides,
            vertical,
            dies_on_collision,
            ..traits
        },
        position,
        velocity,
        acceleration,
        drag,
        jitter,
        bounce,
        lifetime,
        size,
    };
    Ok(Update::Particles(ParticleEvent::Spawn(Box::new(particle))))
}

pub(super) fn spawner(reader: &mut Reader<'_>) -> Result<Update> {
    check_size(reader)?;
    let (amount, time) = (reader.u16()?, reader.f32()?);
    if time < 0.0 {
        return Err(Malformed("a spawner's time is negative".to_owned()));
    }
    let [position, velocity, acceleration] = reader.array(|reader| tween(reader, vectors))?;
    let [lifetime, size] = reader.array(|reader| tween(reader, numbers))?;
    let (collides, name, id) = (reader.bool()?, reader.long_text()?, reader.u32()?);
    let [vertical, dies_on_collision] = reader.array(Reader::bool)?;
    let attached = object(reader)?;
    let traits = shared_traits(reader)?;
    let (texture, is_animated) = texture_style(reader)?;
    let spawner = Spawner {
        traits: ParticleTraits {
            texture: ParticleTexture {
                name,
                animation: is_animated.then(|| reader.animation()).transpose()?,
                ..texture
            },
            collides,
            vertical,
            dies_on_collision,
            ..traits
        },
        drag: tween(reader, vectors)?,
        jitter: tween(reader, vectors)?,
        bounce: tween(reader, numbers)?,
        attractor: attractor(reader)?,
        radius: tween(reader, vectors)?,
        texture_pool: reader.list(pooled_texture)?,
        amount,
        time,
        attached,
        position,
        velocity,
        acceleration,
        lifetime,
        size,
    };
    Ok(Update::Particles(ParticleEvent::AddSpawner(
        id,
        Box::new(spawner),
    )))
}

fn check_size(reader: &Reader<'_>) -> Result<()> {
    if reader.rest.len() > MAX_BYTES {
        return Err(Malformed(format!("it is over {} KiB", MAX_BYTES >> 10)));
    }
    Ok(())
}

/// The traits that both kinds of packet have in one run.
fn shared_traits(reader: &mut Reader<'_>) -> Result<ParticleTraits> {
    Ok(ParticleTraits {
        animation: reader.animation()?,
        glow: reader.u8()?.min(MAX_GLOW),
        collides_with_objects: reader.bool()?,
        node: Some(Node {
            content: reader.u16()?,
            param1: 0,
            param2: reader.u8()?,
        })
        .filter(|node| node.content != IGNORE),
        node_tile: reader.u8()?,
        ..ParticleTraits::default()
    })
}

/// A texture without its name and frames, and whether it has frames.
fn texture_style(reader: &mut Reader<'_>) -> Result<(ParticleTexture, bool)> {
    use BlendMode::*;
    let flags = reader.u8()?;
    let modes = [Alpha, Add, Subtract, Screen, Clip];
    let texture = ParticleTexture {
        blend: *modes.get(usize::from(flags >> 1 & 7)).unwrap_or(&Alpha),
        alpha: tween(reader, Reader::f32)?,
        scale: tween(reader, Reader::vec2)?,
        ..ParticleTexture::default()
    };
    Ok((texture, flags & 1 != 0))
}

fn pooled_texture(reader: &mut Reader<'_>) -> Result<ParticleTexture> {
    let (texture, is_animated) = texture_style(reader)?;
    Ok(ParticleTexture {
        name: reader.long_text()?,
        animation: is_animated.then(|| reader.animation()).transpose()?,
        ..texture
    })
}

fn attractor(reader: &mut Reader<'_>) -> Result<Option<Attractor>> {
    let kind = match reader.u8()? {
        0 => return Ok(None),
        1 => AttractorKind::Point,
        2 => AttractorKind::Line,
        3 => AttractorKind::Plane,
        kind => return Err(Malformed(format!("attractor {kind} is unknown"))),
    };
    let mut attractor = Attractor {
        kind,
        strength: tween(reader, numbers)?,
        origin: tween(reader, Reader::vec3)?,
        origin_attached: object(reader)?,
        kills: reader.u8()? & 1 != 0,
        direction: Tween::default(),
        direction_attached: None,
    };
    if kind != AttractorKind::Point {
        attractor.direction = tween(reader, Reader::vec3)?;
        attractor.direction_attached = object(reader)?;
    }
    Ok(Some(attractor))
}

fn object(reader: &mut Reader<'_>) -> Result<Option<ObjectId>> {
    Ok(Some(reader.u16()?).filter(|id| *id != 0))
}

fn tween<'a, T>(
    reader: &mut Reader<'a>,
    read: fn(&mut Reader<'a>) -> Result<T>,
) -> Result<Tween<T>> {
    use TweenStyle::*;
    Ok(Tween {
        style: reader.choice(&[Forward, Reverse, Pulse, Flicker], Forward)?,
        repetitions: reader.u16()?,
        beginning: reader.f32()?,
        start: read(reader)?,
        end: read(reader)?,
    })
}

fn numbers(reader: &mut Reader<'_>) -> Result<RandomRange<f32>> {
    let [min, max, bias] = reader.array(Reader::f32)?;
    Ok(RandomRange { min, max, bias })
}

fn vectors(reader: &mut Reader<'_>) -> Result<RandomRange<Vec3>> {
    let ([min, max], bias) = (reader.array(Reader::vec3)?, reader.f32()?);
    Ok(RandomRange { min, max, bias })
}
