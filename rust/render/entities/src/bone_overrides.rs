//! Bone overrides, and their blending from one to the next.

use std::collections::HashMap;

use glam::{EulerRot, Quat, Vec3};
use overseer_media::{Model, Transform};
use overseer_world::BoneOverride;

/// The overrides of one object that name a bone of its model.
#[derive(Debug, Default)]
pub(crate) struct BoneOverrides(Vec<Blend>);

#[derive(Debug)]
struct Blend {
    joint: usize,
    given: BoneOverride,
    from: Transform,
    to: Transform,
    seconds: f32,
}

/// Degrees around x, then y, then z.
pub(crate) fn euler(degrees: Vec3) -> Quat {
    let [x, y, z] = degrees.to_array().map(f32::to_radians);
    Quat::from_euler(EulerRot::ZYX, z, y, x)
}

impl BoneOverrides {
    /// Returns whether any has changed. `is_new` skips the blending.
    pub fn advance(
        &mut self,
        bones: &HashMap<String, BoneOverride>,
        model: &Model,
        seconds: f32,
        is_new: bool,
    ) -> bool {
        let mut changed = false;
        for blend in &mut self.0 {
            changed |= blend.given.blend.iter().any(|&end| blend.seconds < end);
            blend.seconds += seconds;
        }
        for (name, &given) in bones {
            let Some(joint) = model.joints.iter().position(|joint| joint.name == *name) else {
                continue;
            };
            let old = self.0.iter().position(|blend| blend.joint == joint);
            if old.is_some_and(|old| self.0[old].given == given) {
                continue;
            }
            let to = Transform {
                translation: given.position,
                rotation: euler(given.rotation),
                scale: given.scale,
            };
            let from = match old {
                Some(old) => self.0.swap_remove(old).now(),
                None if is_new => to,
                None => Transform::IDENTITY,
            };
            self.0.push(Blend {
                joint,
                given,
                from,
                to,
                seconds: 0.0,
            });
            changed = true;
        }
        changed
    }

    /// A joint's animated transform, with its override if it has one.
    pub fn apply(&self, joint: usize, animated: Transform) -> Transform {
        let Some(blend) = self.0.iter().find(|blend| blend.joint == joint) else {
            return animated;
        };
        let (mut pose, [position, rotation, scale]) = (blend.now(), blend.given.absolute);
        if !position {
            pose.translation += animated.translation;
        }
        if !rotation {
            pose.rotation = animated.rotation * pose.rotation;
        }
        if !scale {
            pose.scale *= animated.scale;
        }
        pose
    }
}

impl Blend {
    fn now(&self) -> Transform {
        let [position, rotation, scale] = self.given.blend.map(|end| progress(self.seconds, end));
        Transform {
            translation: self.from.translation.lerp(self.to.translation, position),
            rotation: self.from.rotation.slerp(self.to.rotation, rotation),
            scale: self.from.scale.lerp(self.to.scale, scale),
        }
    }
}

/// From 0 to 1.
pub(crate) fn progress(seconds: f32, end: f32) -> f32 {
    if seconds < end { seconds / end } else { 1.0 }
}
