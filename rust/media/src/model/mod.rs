//! Skinned, animated meshes, whatever file they came from.

mod b3d;
mod track;

use glam::{Mat4, Quat, Vec2, Vec3};

pub use track::Track;

const MAX_FILE_BYTES: usize = 32 << 20;

/// A mesh with an optional skeleton and animation.
///
/// Everything is in Luanti's space: left-handed, +y up, +z forward, ten units to a node for
/// entities and one for mesh nodes. Quaternions and matrices mean what they mean to glam.
///
/// For a triangle `a, b, c`, `(b - a).cross(c - a)` points out of the front, so the front is
/// clockwise on screen. Negating z to reach a right-handed space shows the same picture, so the
/// front stays clockwise, as Godot wants it: keep the index order. A rotation `(x, y, z, w)` then
/// becomes `(-x, -y, z, w)`.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Model {
    /// Surface `i` is drawn with entry `i` of an object's `textures` or a node's `tiles`.
    pub surfaces: Vec<Surface>,
    /// The skeleton, each parent before its children. May be empty. Vertices that no bone moves
    /// are bound to an extra, nameless root that stays still.
    pub joints: Vec<Joint>,
}

/// Triangles that share a texture. The per-vertex lists have the same length.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Surface {
    /// Positions in model space, in the rest pose.
    pub positions: Vec<Vec3>,
    /// Unit normals.
    pub normals: Vec<Vec3>,
    /// Texture coordinates, with (0, 0) at the image's top left.
    pub uvs: Vec<Vec2>,
    /// Three vertex numbers for each triangle. May be empty: the surface still takes a texture.
    pub indices: Vec<u32>,
    /// The joints that move each vertex. Empty exactly when the model has no joints.
    pub joints: Vec<[u16; 4]>,
    /// How much each of those joints counts; each set sums to 1.
    pub weights: Vec<[f32; 4]>,
}

/// One bone of the skeleton.
#[derive(Clone, Debug, PartialEq)]
pub struct Joint {
    /// The name that attachments and bone overrides use. May be empty or repeated.
    pub name: String,
    /// The parent's index, always lower than this joint's.
    pub parent: Option<usize>,
    /// The transform relative to the parent when nothing is animated.
    pub rest: Transform,
    /// From model space to this joint's space, in the rest pose.
    pub inverse_bind: Mat4,
    /// Keys that replace `rest.translation`.
    pub translations: Track<Vec3>,
    /// Keys that replace `rest.rotation`.
    pub rotations: Track<Quat>,
    /// Keys that replace `rest.scale`.
    pub scales: Track<Vec3>,
}

/// Scales, then rotates, then translates.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Transform {
    /// The offset from the parent.
    pub translation: Vec3,
    /// A unit quaternion.
    pub rotation: Quat,
    /// The factor along each axis.
    pub scale: Vec3,
}

/// Why a model file was refused.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum ModelError {
    /// The name's extension is not one that can be read.
    #[error("{0:?} is not in a supported model format (only .b3d is)")]
    UnsupportedFormat(String),
    /// The data stops in the middle of something.
    #[error("the model file is cut short")]
    Truncated,
    /// The data breaks a rule of its format.
    #[error("the model file is damaged: {0}")]
    Damaged(&'static str),
    /// The model is over a limit.
    #[error("the model has more than {limit} {what}")]
    TooLarge {
        /// What there is too much of.
        what: &'static str,
        /// The most that is allowed.
        limit: usize,
    },
}

impl Transform {
    /// The same transform as a matrix.
    pub fn matrix(&self) -> Mat4 {
        Mat4::from_scale_rotation_translation(self.scale, self.rotation, self.translation)
    }
}

impl Joint {
    /// Whether any key moves this joint from its rest pose.
    pub fn is_animated(&self) -> bool {
        self.last_frame().is_some()
    }

    /// The transform relative to the parent at `frame`.
    pub fn pose(&self, frame: f32) -> Transform {
        Transform {
            translation: self
                .translations
                .sample(frame, Vec3::lerp)
                .unwrap_or(self.rest.translation),
            rotation: self
                .rotations
                .sample(frame, Quat::slerp)
                .unwrap_or(self.rest.rotation),
            scale: self
                .scales
                .sample(frame, Vec3::lerp)
                .unwrap_or(self.rest.scale),
        }
    }

    fn last_frame(&self) -> Option<f32> {
        [
            self.translations.last_frame(),
            self.rotations.last_frame(),
            self.scales.last_frame(),
        ]
        .into_iter()
        .flatten()
        .reduce(f32::max)
    }
}

impl Model {
    /// Reads a model file, choosing the format by the extension of `name`.
    pub fn load(name: &str, bytes: &[u8]) -> Result<Self, ModelError> {
        check_limit(bytes.len(), MAX_FILE_BYTES, "bytes")?;
        match name.rsplit_once('.') {
            Some((_, extension)) if extension.eq_ignore_ascii_case("b3d") => b3d::read(bytes),
            _ => Err(ModelError::UnsupportedFormat(name.to_owned())),
        }
    }

    /// The frame of the last key, or 0 when nothing is animated.
    pub fn last_frame(&self) -> f32 {
        self.joints
            .iter()
            .filter_map(Joint::last_frame)
            .fold(0.0, f32::max)
    }

    /// Each joint's transform relative to its parent. Frames are numbered as in `set_animation`
    /// and may be fractional; outside the keys, the nearest key holds.
    pub fn pose(&self, frame: f32) -> impl ExactSizeIterator<Item = Transform> + '_ {
        self.joints.iter().map(move |joint| joint.pose(frame))
    }

    /// Each joint's transform to model space at `frame`. Multiplied by the joint's
    /// `inverse_bind`, it moves a vertex from the rest pose to that frame.
    pub fn global_pose(&self, frame: f32) -> Vec<Mat4> {
        let mut global: Vec<Mat4> = Vec::with_capacity(self.joints.len());
        for joint in &self.joints {
            let parent = joint.parent.and_then(|parent| global.get(parent).copied());
            global.push(parent.unwrap_or(Mat4::IDENTITY) * joint.pose(frame).matrix());
        }
        global
    }
}

fn check_limit(count: usize, limit: usize, what: &'static str) -> Result<(), ModelError> {
    if count > limit {
        Err(ModelError::TooLarge { what, limit })
    } else {
        Ok(())
    }
}
