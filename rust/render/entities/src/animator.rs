//! Plays an object's animation tracks and bone overrides on its model.

use std::cmp::Reverse;
use std::sync::Arc;

use glam::Affine3A;
use overseer_media::Transform;
use overseer_world::{Animation, Object, TrackId};

use crate::Skeleton;
use crate::bone_overrides::{BoneOverrides, progress};
use crate::mesh::MODEL_UNITS;

/// One object's pose. Call [`Self::advance`] every frame, which is cheap, and [`Self::pose`]
/// before reading bones.
#[derive(Debug)]
pub struct Animator {
    rig: Arc<Skeleton>,
    /// In the order of the object's tracks.
    playing: Vec<PlayingTrack>,
    overrides: BoneOverrides,
    joints: Vec<Joint>,
    is_new: bool,
    is_stale: bool,
    poses: u64,
}

#[derive(Debug, Clone, Copy)]
struct PlayingTrack {
    revision: u64,
    /// Which of the model's animations it is, if the model has it.
    index: Option<usize>,
    priority: i32,
    frame: f32,
    seconds: f32,
    /// How far it has blended in, from 0 to 1.
    weight: f32,
}

#[derive(Debug, Clone, Copy)]
struct Joint {
    /// Relative to its parent, before any override.
    animated: Transform,
    /// What `animated` was when its track started.
    before: Transform,
    is_claimed: bool,
    /// Relative to the model, in nodes.
    global: Affine3A,
}

impl Animator {
    /// At rest.
    pub fn new(rig: Arc<Skeleton>) -> Self {
        let joints = rig.model.joints.iter().map(|joint| Joint {
            animated: joint.rest,
            before: joint.rest,
            is_claimed: false,
            global: Affine3A::IDENTITY,
        });
        Self {
            joints: joints.collect(),
            rig,
            playing: Vec::new(),
            overrides: BoneOverrides::default(),
            is_new: true,
            is_stale: true,
            poses: 0,
        }
    }

    /// Follows the object, and lets time pass. What plays at the first call does not blend in.
    pub fn advance(&mut self, object: &Object, seconds: f32) {
        let revisions = object.tracks.iter().map(|track| track.revision);
        if !revisions.eq(self.playing.iter().map(|old| old.revision)) {
            self.follow_tracks(object);
        }
        for (playing, track) in self.playing.iter_mut().zip(&object.tracks) {
            let Some(index) = playing.index else { continue };
            let (animation, last) = (&track.animation, self.rig.last_frames[index]);
            playing.seconds += seconds;
            let frame = wrap(playing.frame + animation.speed * seconds, animation, last);
            let weight = progress(playing.seconds, animation.blend).max(playing.weight);
            self.is_stale |= (frame, weight) != (playing.frame, playing.weight);
            (playing.frame, playing.weight) = (frame, weight);
        }
        let is_new = std::mem::take(&mut self.is_new);
        self.is_stale |= self
            .overrides
            .advance(&object.bones, &self.rig.model, seconds, is_new);
    }

    fn follow_tracks(&mut self, object: &Object) {
        if !self.is_new {
            self.pose();
        }
        let (model, old) = (&self.rig.model, std::mem::take(&mut self.playing));
        for track in &object.tracks {
            if let Some(same) = old.iter().find(|old| old.revision == track.revision) {
                self.playing.push(*same);
                continue;
            }
            let index = match &track.id {
                TrackId::Name(name) => model.track(name),
                TrackId::Number(number) => Some(usize::from(*number)),
            };
            let index = index.filter(|&index| index < model.animations.len());
            let animation = &track.animation;
            let mut frame = 0.0;
            if let Some(index) = index {
                for channel in &model.animations[index].channels {
                    let joint = &mut self.joints[channel.joint];
                    joint.before = joint.animated;
                }
                let [first, last] = range(animation, self.rig.last_frames[index]);
                let usual = if animation.speed < 0.0 { last } else { first };
                frame = animation.frame.unwrap_or(usual).max(first).min(last);
            }
            self.playing.push(PlayingTrack {
                revision: track.revision,
                index,
                priority: animation.priority,
                frame,
                seconds: 0.0,
                weight: if self.is_new { 1.0 } else { 0.0 },
            });
        }
        self.is_stale = true;
    }

    /// Brings the bones up to date. The number that it returns changes whenever they do.
    pub fn pose(&mut self) -> u64 {
        if !std::mem::take(&mut self.is_stale) {
            return self.poses;
        }
        let model = &self.rig.model;
        // Among equals, the track that started last comes first.
        let mut tracks = Vec::from_iter(self.playing.iter().rev());
        tracks.sort_by_key(|playing| Reverse(playing.priority));
        for playing in tracks {
            let Some(index) = playing.index else { continue };
            for channel in &model.animations[index].channels {
                let joint = &mut self.joints[channel.joint];
                if !std::mem::replace(&mut joint.is_claimed, true) {
                    let pose = channel.pose(playing.frame, model.joints[channel.joint].rest);
                    joint.animated = blend(joint.before, pose, playing.weight);
                }
            }
        }
        for (index, stored) in model.joints.iter().enumerate() {
            let parent = stored.parent.map(|parent| self.joints[parent].global);
            let joint = &mut self.joints[index];
            if !std::mem::take(&mut joint.is_claimed) {
                joint.animated = stored.rest;
            }
            let pose = self.overrides.apply(index, joint.animated);
            let offset = pose.translation / MODEL_UNITS;
            let own = Affine3A::from_scale_rotation_translation(pose.scale, pose.rotation, offset);
            joint.global = parent.map_or(own, |parent| parent * own);
        }
        self.poses += 1;
        self.poses
    }

    /// Each bone's name, and its place in the model.
    pub fn bones(&self) -> impl ExactSizeIterator<Item = (&str, Affine3A)> {
        let names = self
            .rig
            .model
            .joints
            .iter()
            .map(|joint| joint.name.as_str());
        names.zip(self.joints.iter().map(|joint| joint.global))
    }

    /// For each bone, the matrix that takes its vertices to the pose.
    pub fn skin(&self) -> impl ExactSizeIterator<Item = Affine3A> {
        let joints = self.joints.iter().zip(&self.rig.binds);
        joints.map(|(joint, bind)| joint.global * *bind)
    }

    /// No vertex is farther than about this from the model's origin.
    pub fn reach(&self) -> f32 {
        let joints = self.joints.iter().zip(&self.rig.reaches);
        let reaches = joints.filter_map(|(Joint { global, .. }, reach)| {
            let axes = [global.x_axis, global.y_axis, global.z_axis];
            let stretch = axes
                .map(|axis| axis.length_squared())
                .into_iter()
                .fold(0.0, f32::max);
            Some(global.translation.length() + (*reach)? * stretch.sqrt())
        });
        reaches.fold(0.0, f32::max)
    }
}

/// In order, and within the model's frames.
fn range(animation: &Animation, last_frame: f32) -> [f32; 2] {
    let Animation { start, end, .. } = *animation;
    [start.min(end), start.max(end)].map(|frame| frame.max(0.0).min(last_frame))
}

fn wrap(frame: f32, animation: &Animation, last_frame: f32) -> f32 {
    let [first, last] = range(animation, last_frame);
    let looped = first + (frame - first).rem_euclid(last - first);
    // `max` also drops the NaN of an empty range.
    if animation.looping { looped } else { frame }
        .max(first)
        .min(last)
}

fn blend(from: Transform, to: Transform, weight: f32) -> Transform {
    if weight >= 1.0 {
        return to;
    }
    Transform {
        translation: from.translation.lerp(to.translation, weight),
        rotation: from.rotation.slerp(to.rotation, weight),
        scale: from.scale.lerp(to.scale, weight),
    }
}
