//! Active objects and their messages.

use overseer_world::{
    Animation, Attachment, BoneOverride, Motion, NewObject, ObjectMessage, ObjectProperties,
    PhysicsOverride, Sprite, TrackId, Update, Visual,
};

use super::Packet;
use super::reader::{Malformed, Reader, Result};
use crate::protocol::UNITS_PER_NODE;

/// A message for every object there can be.
const MAX_MESSAGES: usize = 65_536;
/// The colour that stands for "no background chosen".
const NO_BACKGROUND: [u8; 4] = [1, 1, 1, 0];

/// Each object and message has its own length, so a bad one costs only itself.
pub(super) fn removed_and_added(reader: &mut Reader<'_>) -> Result<Vec<Packet>> {
    let mut packets = reader.list(|reader| Ok(Update::RemoveObject(reader.u16()?).into()))?;
    for _ in 0..reader.u16()? {
        let (id, _kind) = (reader.u16()?, reader.u8()?);
        let mut errors = Vec::new();
        match new_object(&mut reader.long_part()?, &mut errors) {
            Ok(object) => packets.push(Update::AddObject(Box::new(object)).into()),
            Err(error) => errors.push(error),
        }
        packets.extend(
            errors
                .first()
                .map(|error| Packet::problem(format!("object {id}: {error}"))),
        );
    }
    Ok(packets)
}

pub(super) fn messages(reader: &mut Reader<'_>) -> Result<Vec<Packet>> {
    let mut packets = Vec::new();
    while !reader.rest.is_empty() {
        if packets.len() == MAX_MESSAGES {
            return Err(Malformed(format!(
                "it holds more than {MAX_MESSAGES} messages"
            )));
        }
        let id = reader.u16()?;
        match message(&mut reader.part()?) {
            Ok(message) => {
                packets.extend(message.map(|message| Update::Object(id, message).into()))
            }
            Err(error) => {
                packets.push(Packet::problem(format!("message for object {id}: {error}")))
            }
        }
    }
    Ok(packets)
}

fn new_object(reader: &mut Reader<'_>, errors: &mut Vec<Malformed>) -> Result<NewObject> {
    reader.expect("object version", 1..)?;
    let mut object = NewObject {
        name: reader.text()?,
        is_player: reader.bool()?,
        id: reader.u16()?,
        position: reader.nodes()?,
        rotation: reader.vec3()?,
        hp: reader.u16()?,
        messages: Vec::new(),
    };
    for _ in 0..reader.u8()? {
        match message(&mut reader.long_part()?) {
            Ok(message) => object.messages.extend(message),
            Err(error) => errors.push(error),
        }
    }
    Ok(object)
}

fn message(reader: &mut Reader<'_>) -> Result<Option<ObjectMessage>> {
    Ok(Some(match reader.u8()? {
        0 => ObjectMessage::Properties(Box::new(properties(reader)?)),
        1 => ObjectMessage::Motion(motion(reader)?),
        2 => ObjectMessage::TextureModifier(reader.text()?),
        3 => ObjectMessage::Sprite(Sprite {
            start: reader.cell()?,
            frames: reader.u16()?,
            frame_length: reader.f32()?,
            by_view_angle: reader.bool()?,
        }),
        4 => ObjectMessage::Hp(reader.u16()?),
        5 => ObjectMessage::ArmorGroups(reader.groups()?),
        6 => animation(reader)?,
        7 => ObjectMessage::Bone(reader.text()?, bone(reader)?),
        8 => {
            let attachment = Attachment {
                parent: reader.u16()?,
                bone: reader.text()?,
                offset: reader.nodes()?,
                rotation: reader.vec3()?,
                force_visible: reader.bool()?,
            };
            ObjectMessage::Attach(Some(attachment).filter(|attachment| attachment.parent != 0))
        }
        9 => ObjectMessage::Physics(physics(reader)?),
        // One is obsolete; the other names a child, whose own attachment says the same.
        10 | 11 => return Ok(None),
        12 => {
            let speed = reader.f32()?;
            ObjectMessage::AnimationSpeed(track(reader)?, speed)
        }
        13 => ObjectMessage::StopAnimation(track(reader)?),
        kind => return Err(Malformed(format!("kind {kind} is unknown"))),
    }))
}

fn animation(reader: &mut Reader<'_>) -> Result<ObjectMessage> {
    let [start, end, speed, blend] = reader.array(Reader::f32)?;
    let (looping, track) = (!reader.bool()?, track(reader)?);
    let animation = Animation {
        start,
        end,
        speed,
        blend,
        looping,
        priority: reader.newer(Reader::codec)?.unwrap_or(0),
        frame: reader.newer(Reader::f32)?.map(|frame| frame.max(0.0)),
    };
    Ok(ObjectMessage::Animation(track, animation))
}

fn track(reader: &mut Reader<'_>) -> Result<TrackId> {
    Ok(match reader.newer(Reader::u16)? {
        None => TrackId::FIRST,
        Some(0) => TrackId::Name(reader.text()?),
        Some(number) => TrackId::Number(number - 1),
    })
}

fn motion(reader: &mut Reader<'_>) -> Result<Motion> {
    let [position, velocity, acceleration] = reader.array(Reader::nodes)?;
    let (rotation, interpolate, _is_end_position) =
        (reader.vec3()?, reader.bool()?, reader.bool()?);
    Ok(Motion {
        position,
        velocity,
        acceleration,
        rotation,
        interpolate,
        interval: reader.f32()?,
    })
}

fn bone(reader: &mut Reader<'_>) -> Result<BoneOverride> {
    let [position, rotation, scale] = reader.array(Reader::vec3)?;
    let (blend, flags) = (reader.array(Reader::f32)?, reader.u8()?);
    Ok(BoneOverride {
        position,
        rotation,
        scale,
        blend,
        absolute: [1, 2, 4].map(|bit| flags & bit != 0),
    })
}

fn physics(reader: &mut Reader<'_>) -> Result<PhysicsOverride> {
    let [speed, jump, gravity] = reader.array(Reader::f32)?;
    // Each travels negated.
    let [sneak, sneak_glitch, new_move] = reader.array(Reader::bool)?.map(|is_off| !is_off);
    let [
        speed_climb,
        speed_crouch,
        liquid_fluidity,
        liquid_fluidity_smooth,
        liquid_sink,
    ] = reader.array(Reader::f32)?;
    let [
        acceleration_default,
        acceleration_air,
        speed_fast,
        acceleration_fast,
        speed_walk,
    ] = reader.array(Reader::f32)?;
    Ok(PhysicsOverride {
        speed,
        jump,
        gravity,
        speed_walk,
        speed_climb,
        speed_crouch,
        liquid_sink,
        acceleration_default,
        acceleration_air,
        liquid_fluidity,
        liquid_fluidity_smooth,
        speed_fast,
        acceleration_fast,
        sneak,
        sneak_glitch,
        new_move,
    })
}

fn properties(reader: &mut Reader<'_>) -> Result<ObjectProperties> {
    reader.expect("properties version", 4..=4)?;
    let mut object = ObjectProperties {
        hp_max: reader.u16()?,
        physical: reader.bool()?,
        ..ObjectProperties::default()
    };
    let _weight = reader.f32()?;
    object.collision_box = reader.aabb(Reader::vec3)?;
    object.selection_box = reader.aabb(Reader::vec3)?;
    object.pointable = reader.pointable()?;
    object.visual = match reader.text()?.as_str() {
        "sprite" => Visual::Sprite,
        "upright_sprite" => Visual::UprightSprite,
        "cube" => Visual::Cube,
        "mesh" => Visual::Mesh,
        "item" => Visual::Item,
        "wielditem" => Visual::WieldItem,
        "node" => Visual::Node,
        _ => Visual::Other,
    };
    object.visual_size = reader.vec3()?;
    object.textures = reader.list(Reader::text)?;
    object.sprite_grid = reader.cell()?;
    object.initial_sprite = reader.cell()?;
    object.is_visible = reader.bool()?;
    object.makes_footstep_sound = reader.bool()?;
    object.automatic_rotate = reader.f32()?.to_degrees();
    object.mesh = reader.text()?;
    object.colors = reader.list(Reader::argb)?;
    object.collide_with_objects = reader.bool()?;
    object.step_height = reader.f32()? / UNITS_PER_NODE;
    object.face_movement = reader.bool()?.then_some(reader.f32()?);
    object.backface_culling = reader.bool()?;
    object.nametag = reader.text()?;
    object.nametag_color = reader.argb()?;
    object.face_movement_speed = reader.f32()?;
    object.infotext = reader.text()?;
    object.wield_item = reader.text()?;
    object.glow = reader.codec()?;
    object.breath_max = reader.u16()?;
    object.eye_height = reader.f32()?;
    object.zoom_fov = reader.f32()?;
    object.use_texture_alpha = reader.bool()?;
    object.damage_texture_modifier = reader.text()?;
    object.shaded = reader.bool()?;
    object.show_on_minimap = reader.bool()?;
    object.nametag_background = Some(reader.argb()?).filter(|color| *color != NO_BACKGROUND);
    object.rotate_selection_box = reader.bool()?;
    object.node = reader
        .newer(Reader::node)?
        .filter(|_| object.visual == Visual::Node);
    object.nametag_font_size = reader.newer(Reader::u32)?.filter(|size| *size != u32::MAX);
    object.nametag_scales = reader.newer(Reader::bool)?.unwrap_or(false);
    Ok(object)
}
