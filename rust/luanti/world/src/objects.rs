//! The objects in range, kept moving between the server's updates.

use std::collections::BTreeMap;

use glam::{EulerRot, Quat, Vec3};

use crate::collision::Terrain;
use crate::{Motion, NewObject, NodeDefs, Nodes, Object, ObjectId, ObjectMessage, Track};

/// The longest chain of attachments that is followed. It also ends a loop.
pub const MAX_ATTACHMENT_DEPTH: usize = 16;
/// More than any model has; further bones are not posed.
const MAX_BONES: usize = 256;
/// More than any model plays at once; further tracks are not played.
const MAX_TRACKS: usize = 64;
/// Catching up takes a little longer than the gap between updates, so a late one causes no halt.
const CATCH_UP_INTERVALS: f32 = 1.25;

/// The objects in range, by id.
#[derive(Debug, Clone, Default)]
pub struct Objects {
    by_id: BTreeMap<ObjectId, Object>,
    revision: u64,
}

impl Objects {
    /// One object.
    pub fn get(&self, id: ObjectId) -> Option<&Object> {
        self.by_id.get(&id)
    }

    /// Every object, by rising id.
    pub fn iter(&self) -> impl ExactSizeIterator<Item = &Object> {
        self.by_id.values()
    }

    /// The object at the top of the chain that carries `id`: itself when it is not attached.
    /// `None` when a parent is out of range or the chain is over [`MAX_ATTACHMENT_DEPTH`] links.
    pub fn root(&self, id: ObjectId) -> Option<&Object> {
        let mut object = self.get(id)?;
        for _ in 0..=MAX_ATTACHMENT_DEPTH {
            let Some(attachment) = &object.attachment else {
                return Some(object);
            };
            object = self.get(attachment.parent)?;
        }
        None
    }

    /// Adds an object, replacing any with the same id.
    pub fn add(&mut self, new: NewObject) {
        let NewObject {
            id,
            name,
            is_player,
            position,
            rotation,
            hp,
            messages,
        } = new;
        self.revision += 1;
        let object = Object {
            id,
            name,
            is_player,
            hp,
            position,
            rotation,
            motion: Motion {
                position,
                rotation,
                ..Motion::default()
            },
            look_revision: self.revision,
            ..Object::default()
        };
        self.by_id.insert(id, object);
        for message in messages {
            self.handle(id, message);
        }
    }

    /// Removes an object, if there is one.
    pub fn remove(&mut self, id: ObjectId) {
        self.by_id.remove(&id);
    }

    /// Applies news about an object. News about one that is out of range is dropped.
    pub fn handle(&mut self, id: ObjectId, message: ObjectMessage) {
        let Some(object) = self.by_id.get_mut(&id) else {
            return;
        };
        self.revision += 1;
        let mut look_changed = false;
        match message {
            ObjectMessage::Properties(properties) => {
                look_changed = replace(&mut object.properties, *properties)
            }
            ObjectMessage::TextureModifier(modifier) => {
                look_changed = replace(&mut object.texture_modifier, modifier)
            }
            ObjectMessage::Sprite(sprite) => {
                look_changed = replace(&mut object.sprite, Some(sprite))
            }
            ObjectMessage::Attach(attachment) => {
                look_changed = replace(&mut object.attachment, attachment)
            }
            ObjectMessage::Motion(motion) => {
                object.motion = motion;
                object.catch_up = (motion.interval * CATCH_UP_INTERVALS).clamp(0.05, 1.0);
                if !motion.interpolate {
                    object.position = motion.position;
                }
            }
            ObjectMessage::Animation(id, animation) => {
                object.tracks.retain(|track| track.id != id);
                if object.tracks.len() < MAX_TRACKS {
                    let revision = self.revision;
                    object.tracks.push(Track {
                        id,
                        animation,
                        revision,
                    });
                }
            }
            ObjectMessage::AnimationSpeed(id, speed) => {
                if let Some(track) = object.tracks.iter_mut().find(|track| track.id == id) {
                    track.animation.speed = speed;
                }
            }
            ObjectMessage::StopAnimation(id) => {
                object.tracks.retain(|track| track.id != id);
            }
            ObjectMessage::Hp(hp) => object.hp = hp,
            ObjectMessage::ArmorGroups(groups) => object.armor_groups = groups,
            ObjectMessage::Bone(name, pose) => {
                if object.bones.len() < MAX_BONES || object.bones.contains_key(&name) {
                    object.bones.insert(name, pose);
                }
            }
            // Only the local player's matters, and `World` hands that to the body.
            ObjectMessage::Physics(_) => {}
        }
        if look_changed {
            object.look_revision = self.revision;
        }
    }

    /// Moves every object on by some seconds.
    pub fn step(&mut self, seconds: f32, map: &dyn Nodes, defs: &NodeDefs) {
        let terrain = Terrain { map, defs };
        for object in self.by_id.values_mut() {
            object.spin = (object.spin + object.properties.automatic_rotate * seconds) % 360.0;
            if object.attachment.is_none() {
                advance(object, seconds, terrain);
            }
        }
        let attached = self.iter().filter(|object| object.attachment.is_some());
        let carried: Vec<_> = attached
            .filter_map(|object| Some((object.id, self.carried_to(object)?)))
            .collect();
        for (id, (position, rotation)) in carried {
            self.place(id, position, rotation);
        }
    }

    /// Puts an object somewhere at once and at rest.
    pub(crate) fn place(&mut self, id: ObjectId, position: Vec3, rotation: Vec3) {
        if let Some(object) = self.by_id.get_mut(&id) {
            object.position = position;
            object.rotation = rotation;
            object.motion = Motion {
                position,
                rotation,
                ..Motion::default()
            };
        }
    }

    /// The position and rotation that an object gets from the chain above it.
    fn carried_to(&self, object: &Object) -> Option<(Vec3, Vec3)> {
        let root = self.root(object.id)?;
        let (mut position, mut turn, mut link) = (Vec3::ZERO, Quat::IDENTITY, object);
        while let Some(attachment) = &link.attachment {
            let [x, y, z] = attachment.rotation.to_array().map(f32::to_radians);
            let link_turn = Quat::from_euler(EulerRot::ZYX, z, y, x);
            link = self.get(attachment.parent)?;
            position = (link_turn * position + attachment.offset) * link.properties.visual_size;
            turn = link_turn * turn;
        }
        let (yaw, pitch, roll) = (root.orientation() * turn).to_euler(EulerRot::YXZ);
        let rotation = -Vec3::new(pitch, yaw, roll).map(f32::to_degrees);
        // Sixteen huge scales in a row overflow.
        let position = root.position + root.orientation() * position;
        position.is_finite().then_some((position, rotation))
    }
}

/// Stores a value and says whether it differs from the old one.
pub(crate) fn replace<T: PartialEq>(slot: &mut T, value: T) -> bool {
    let changed = *slot != value;
    *slot = value;
    changed
}

/// The shortest turn between two angles, from -180 to 180.
fn turn_between(from: f32, to: f32) -> f32 {
    (to - from + 180.0).rem_euclid(360.0) - 180.0
}

fn advance(object: &mut Object, seconds: f32, terrain: Terrain<'_>) {
    let Object {
        motion, properties, ..
    } = object;
    let lag = object.position - motion.position;
    let shift = (motion.velocity + motion.acceleration * seconds / 2.0) * seconds;
    if !properties.physical {
        motion.position += shift;
        motion.velocity += motion.acceleration * seconds;
    } else if shift != Vec3::ZERO {
        match terrain.slide(
            properties.collision_box,
            motion.position,
            shift,
            properties.step_height,
        ) {
            Some(slide) if !slide.met_unloaded => {
                motion.position = slide.position;
                let velocity = motion.velocity + motion.acceleration * seconds;
                motion.velocity = Vec3::select(slide.blocked, Vec3::ZERO, velocity);
            }
            // The server knows ground here that we do not, so gravity would sink the object.
            _ => motion.position += motion.velocity * seconds,
        }
    }

    let caught_up = if object.catch_up > seconds {
        seconds / object.catch_up
    } else {
        1.0
    };
    object.catch_up = (object.catch_up - seconds).max(0.0);
    object.position = motion.position + lag * (1.0 - caught_up);

    let Vec3 { x, z, .. } = motion.velocity;
    if let Some(offset) = properties.face_movement.filter(|_| x.hypot(z) > 0.001) {
        let limit = match properties.face_movement_speed {
            speed if speed > 0.0 => speed * seconds,
            _ => 180.0,
        };
        let turn = turn_between(object.rotation.y, z.atan2(x).to_degrees() + offset);
        object.rotation.y += turn.clamp(-limit, limit);
        motion.rotation.y = object.rotation.y;
    }
    for axis in 0..3 {
        let turn = turn_between(object.rotation[axis], motion.rotation[axis]);
        object.rotation[axis] = (object.rotation[axis] + turn * caught_up).rem_euclid(360.0);
    }
}
