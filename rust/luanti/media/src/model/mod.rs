//! Skinned, animated meshes, whatever file they came from.

mod animation;
mod b3d;
mod builder;
mod gltf;
mod obj;
mod surface;
mod track;
mod x;

use glam::{Mat4, Quat, Vec2, Vec3};

pub use animation::{Animation, Channel};
pub use track::Track;

const MAX_FILE_BYTES: usize = 32 << 20;
const MAX_NESTING: usize = 128;
/// Luanti's length of a node, for everything but the oldest kinds of mesh node.
const UNITS_PER_NODE: f32 = 10.0;

type Read<T = ()> = Result<T, ModelError>;

/// A mesh with an optional skeleton and animation.
///
/// Everything is in Luanti's space: left-handed, +y up, +z forward, ten units to a node for
/// entities; mesh nodes use [`Self::for_node`]. Quaternions and matrices mean what they mean to glam.
///
/// For a triangle `a, b, c`, `(b - a).cross(c - a)` points out of the front, so the front is
/// clockwise on screen. Negating z to reach a right-handed space shows the same picture, so the
/// front stays clockwise, as Godot wants it: keep the index order. A rotation `(x, y, z, w)` then
/// becomes `(-x, -y, z, w)`.
#[derive(Clone, Debug, PartialEq)]
pub struct Model {
    /// One for each texture slot that has triangles, in rising order of slot.
    pub surfaces: Vec<Surface>,
    /// The skeleton, each parent before its children. May be empty. Vertices that no bone moves
    /// are bound to an extra, nameless root that stays still.
    pub joints: Vec<Joint>,
    /// The animation tracks. `set_animation` plays the first, and only glTF has more than one.
    pub animations: Vec<Animation>,
    /// How many of the model's units a mesh node takes for one node: ten for glTF and for whatever
    /// has weights or keys, and otherwise one.
    pub units_per_node: f32,
    /// What in the file is not shown as Luanti would show it.
    pub approximations: Vec<&'static str>,
}

/// Triangles that share a texture. The per-vertex lists have the same length.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Surface {
    /// Which entry of an object's `textures` or a node's `tiles` it takes.
    pub slot: usize,
    /// Positions in model space, before any joint moves them.
    pub positions: Vec<Vec3>,
    /// Unit normals.
    pub normals: Vec<Vec3>,
    /// Texture coordinates, with (0, 0) at the image's top left.
    pub uvs: Vec<Vec2>,
    /// Three vertex numbers for each triangle.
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
    /// From model space to this joint's space, as the vertices were bound.
    pub inverse_bind: Mat4,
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
    /// There is no such file.
    #[error("the server has no such file")]
    Missing,
    /// The name's extension is not one that can be read.
    #[error("{0:?} is not in a supported model format (.b3d, .obj, .gltf, .glb or .x)")]
    UnsupportedFormat(String),
    /// The data stops in the middle of something.
    #[error("the model file is cut short")]
    Truncated,
    /// The data breaks a rule of its format.
    #[error("the model file is damaged: {0}")]
    Damaged(&'static str),
    /// The JSON of a glTF file is malformed, or lacks something.
    #[error("the model file is damaged: {0}")]
    Json(String),
    /// The file needs a feature that Luanti does not have either.
    #[error("the model uses {0}, which Luanti does not support")]
    Unsupported(&'static str),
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
    /// Changes nothing.
    pub const IDENTITY: Self = Self {
        translation: Vec3::ZERO,
        rotation: Quat::IDENTITY,
        scale: Vec3::ONE,
    };

    /// The same transform as `matrix`, apart from any shear.
    fn nearest(matrix: Mat4) -> Self {
        let (scale, rotation, translation) = matrix.to_scale_rotation_translation();
        let rotation = builder::rotation(rotation.into());
        Self {
            translation,
            rotation,
            scale,
        }
    }

    /// The same transform as a matrix.
    pub fn matrix(&self) -> Mat4 {
        Mat4::from_scale_rotation_translation(self.scale, self.rotation, self.translation)
    }
}

impl Model {
    /// Reads a model file, choosing the format by the extension of `name`.
    pub fn load(name: &str, bytes: &[u8]) -> Result<Self, ModelError> {
        check_limit(bytes.len(), MAX_FILE_BYTES, "bytes")?;
        let extension = name.rsplit_once('.').map_or("", |(_, extension)| extension);
        match extension.to_ascii_lowercase().as_str() {
            "b3d" => b3d::read(bytes),
            "obj" => obj::read(bytes),
            "gltf" => gltf::read(bytes, None),
            "glb" => gltf::read_binary(bytes),
            "x" => x::read(bytes),
            _ => Err(ModelError::UnsupportedFormat(name.to_owned())),
        }
    }

    /// What a mesh node shows, before its `visual_scale`: the model as it is stored, with no frame
    /// of any animation applied, one unit to a node, and without joints or weights.
    pub fn for_node(&self) -> Vec<Surface> {
        let still = |surface: &Surface| Surface {
            slot: surface.slot,
            positions: Vec::from_iter(surface.positions.iter().map(|at| at / self.units_per_node)),
            normals: surface.normals.clone(),
            uvs: surface.uvs.clone(),
            indices: surface.indices.clone(),
            ..Surface::default()
        };
        self.surfaces.iter().map(still).collect()
    }

    /// The index of the animation track with this name.
    pub fn track(&self, name: &str) -> Option<usize> {
        self.animations.iter().rposition(|track| track.name == name)
    }

    /// The frame of the first track's last key, or 0 when nothing is animated.
    pub fn last_frame(&self) -> f32 {
        self.animations.first().map_or(0.0, Animation::last_frame)
    }

    /// Each joint's transform relative to its parent, at `frame` of the first track.
    pub fn pose(&self, frame: f32) -> impl ExactSizeIterator<Item = Transform> + '_ {
        self.joints.iter().enumerate().map(move |(index, joint)| {
            let channel = self
                .animations
                .first()
                .and_then(|first| first.channel(index));
            channel.map_or(joint.rest, |channel| channel.pose(frame, joint.rest))
        })
    }

    /// About how much memory the model takes.
    pub(crate) fn bytes(&self) -> usize {
        let surfaces = self.surfaces.iter();
        let channels = self.animations.iter().flat_map(|track| &track.channels);
        surfaces
            .map(|surface| 56 * surface.positions.len() + 4 * surface.indices.len())
            .chain(channels.map(|channel| size_of::<Channel>() + 32 * channel.keys()))
            .sum::<usize>()
            + size_of_val(&self.joints[..])
    }

    /// Each joint's transform to model space at `frame`. Multiplied by the joint's
    /// `inverse_bind`, it moves a vertex from the rest pose to that frame.
    pub fn global_pose(&self, frame: f32) -> Vec<Mat4> {
        let mut global: Vec<Mat4> = Vec::with_capacity(self.joints.len());
        for (joint, pose) in self.joints.iter().zip(self.pose(frame)) {
            let parent = joint.parent.and_then(|parent| global.get(parent).copied());
            global.push(parent.unwrap_or(Mat4::IDENTITY) * pose.matrix());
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
