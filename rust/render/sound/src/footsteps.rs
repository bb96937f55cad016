//! The footsteps of other players and of entities.

use std::collections::HashMap;

use glam::Vec3;
use overseer_world::{Object, ObjectId, SoundEvent, SoundPlace, SoundSpec, World, node_at};

use crate::Listener;

/// Nodes from one step to the next.
const STEP_LENGTH: f32 = 1.5;
/// Others tread more softly than the player.
const GAIN: f32 = 0.6;
/// Fainter steps are not played: a crowd far away would cost much and add nothing.
const MIN_GAIN: f32 = 0.005;

/// Counts the way that each object has walked.
#[derive(Debug, Default)]
pub struct Footsteps {
    /// Where each was, and how far it has gone since its last step.
    walkers: HashMap<ObjectId, (Vec3, f32)>,
}

impl Footsteps {
    /// The steps taken since the last call.
    pub fn take(&mut self, world: &World, listener: &Listener) -> Vec<SoundEvent> {
        let walks = |object: &&Object| {
            let is_ours = Some(object.id) == world.player_id();
            object.properties.makes_footstep_sound && object.attachment.is_none() && !is_ours
        };
        (self.walkers).retain(|id, _| world.objects.get(*id).filter(walks).is_some());
        let has_stepped = |object: &&Object| {
            let at = object.position;
            let (before, way) = self.walkers.entry(object.id).or_insert((at, 0.0));
            *way += std::mem::replace(before, at).distance(at);
            let is_due = *way > STEP_LENGTH;
            if is_due {
                *way = 0.0;
            }
            is_due
        };
        let steppers = world.objects.iter().filter(walks).filter(has_stepped);
        steppers
            .filter_map(|object| step_of(object, world, listener))
            .collect()
    }
}

fn step_of(object: &Object, world: &World, listener: &Listener) -> Option<SoundEvent> {
    let feet = object.position + Vec3::Y * object.properties.collision_box.min.y;
    let floor = world.map.node(node_at(feet - Vec3::Y * 0.5))?;
    let spec = &world.defs.get(floor.content).sounds.footstep;
    let gain = spec.gain * GAIN;
    let is_heard = !spec.name.is_empty() && listener.hear(gain, Some(feet)).gain >= MIN_GAIN;
    is_heard.then(|| SoundEvent::Play {
        id: None,
        spec: SoundSpec {
            gain,
            ..spec.clone()
        },
        place: SoundPlace::At(feet),
        looped: false,
        start_time: 0.0,
    })
}
