//! A shape's triangles and skeleton.

use std::sync::Arc;

use glam::{Affine3A, UVec2};
use overseer_media::{Library, Model, Surface};

use crate::appearance::MAX_SURFACES;
use crate::{Shape, shapes};

/// A model's units to a node.
pub(crate) const MODEL_UNITS: f32 = 10.0;

/// The mesh of a [`Shape`], in nodes.
#[derive(Debug)]
pub struct EntityMesh {
    /// None is empty.
    pub surfaces: Vec<Surface>,
    /// The skeleton, if it has one.
    pub rig: Option<Arc<Skeleton>>,
    /// Why this is a cube instead of the model.
    pub problem: Option<String>,
}

/// What posing a model needs, worked out once.
#[derive(Debug)]
pub struct Skeleton {
    pub(crate) model: Arc<Model>,
    /// The last frame of each animation track.
    pub(crate) last_frames: Vec<f32>,
    /// Each joint's inverse bind, in nodes.
    pub(crate) binds: Vec<Affine3A>,
    /// How far each joint's vertices are from it, if it has any.
    pub(crate) reaches: Vec<Option<f32>>,
}

impl EntityMesh {
    /// Slow: it reads files. A [`Shape::Node`] is the mesher's to build, and has no surfaces here.
    pub fn build(shape: &Shape, library: &Library) -> Self {
        Self::still(match shape {
            Shape::Model(name) => {
                let model = library.model(name).map_err(|error| error.to_string());
                let figure = model.and_then(Self::of_model);
                return figure
                    .unwrap_or_else(|why| Self::placeholder(format!("model {name:?}: {why}")));
            }
            Shape::Cube => shapes::cube(),
            Shape::Sprite => shapes::sprite(),
            Shape::Upright { stands } => shapes::upright_sprite(*stands),
            Shape::Extruded { picture, overlaid } => {
                // An image that fails is reported with its paint.
                let image = library.render(&picture.texture);
                let size = image.map_or(UVec2::ONE, |image| picture.frames(&image).size);
                shapes::extrusion(size, *overlaid)
            }
            Shape::Node(_) => Vec::new(),
        })
    }

    /// Fails when the model has too many materials.
    pub fn of_model(model: Arc<Model>) -> Result<Self, String> {
        let drawn = model
            .surfaces
            .iter()
            .filter(|surface| !surface.indices.is_empty());
        let mut surfaces: Vec<Surface> = drawn.cloned().collect();
        if surfaces.len() > MAX_SURFACES {
            return Err(format!("it has more than {MAX_SURFACES} materials"));
        }
        for position in surfaces
            .iter_mut()
            .flat_map(|surface| &mut surface.positions)
        {
            *position /= MODEL_UNITS;
        }
        let rig = (!model.joints.is_empty()).then(|| Arc::new(Skeleton::new(model, &surfaces)));
        Ok(Self {
            surfaces,
            rig,
            problem: None,
        })
    }

    /// The cube that stands for a shape that could not be drawn.
    pub fn placeholder(problem: String) -> Self {
        Self {
            problem: Some(problem),
            ..Self::still(shapes::cube())
        }
    }

    fn still(mut surfaces: Vec<Surface>) -> Self {
        for (slot, surface) in surfaces.iter_mut().enumerate() {
            surface.slot = slot;
        }
        Self {
            surfaces,
            rig: None,
            problem: None,
        }
    }
}

impl Skeleton {
    fn new(model: Arc<Model>, surfaces: &[Surface]) -> Self {
        let binds = Vec::from_iter(model.joints.iter().map(|joint| {
            let mut bind = Affine3A::from_mat4(joint.inverse_bind);
            bind.translation /= MODEL_UNITS;
            bind
        }));
        let mut reaches = vec![None; binds.len()];
        for surface in surfaces {
            let vertices = surface
                .joints
                .iter()
                .zip(&surface.weights)
                .zip(&surface.positions);
            for ((joints, weights), &position) in vertices {
                for (&joint, _) in joints
                    .iter()
                    .zip(weights)
                    .filter(|(_, weight)| **weight > 0.0)
                {
                    let joint = usize::from(joint);
                    let distance = binds[joint].transform_point3(position).length();
                    reaches[joint] = Some(distance.max(reaches[joint].unwrap_or(0.0)));
                }
            }
        }
        Self {
            last_frames: model
                .animations
                .iter()
                .map(|track| track.last_frame())
                .collect(),
            model,
            binds,
            reaches,
        }
    }
}
