//! Collects what a reader finds, within the limits that every format shares.

use glam::{Mat4, Quat, Vec2, Vec3};

use super::surface::{Vertex, surface};
use super::{Animation, Joint, Model, ModelError, Read, Transform, check_limit};

const MAX_JOINTS: usize = 1024;
const MAX_NAME_BYTES: usize = 1024;
const MAX_SLOTS: usize = 256;
const MAX_VERTICES: usize = 500_000;
const MAX_TRIANGLES: usize = 500_000;
const MAX_KEYS: usize = 2_000_000;

pub(super) const NOT_FINITE: ModelError = ModelError::Damaged("a number is not finite");
pub(super) const NO_VERTEX: ModelError =
    ModelError::Damaged("a triangle or bone uses a vertex that does not exist");

#[derive(Default)]
pub(super) struct Builder {
    pub vertices: Vec<Vertex>,
    pub animations: Vec<Animation>,
    /// For each texture slot, three places in `vertices` for each triangle.
    slots: Vec<Vec<u32>>,
    joints: Vec<Joint>,
    places: Vec<Place>,
    triangles: usize,
    keys: usize,
}

/// A joint's transform to model space, at rest.
#[derive(Clone, Copy, Default)]
struct Place {
    /// As the file has it.
    exact: Mat4,
    /// As a skeleton has it, which cannot shear.
    posed: Mat4,
    /// The file gave the joint an inverse bind matrix of its own.
    bound: bool,
}

impl Builder {
    pub fn joint(&mut self, name: &str, parent: Option<usize>, rest: Transform) -> Read<usize> {
        self.add_joint(name, parent, rest, rest.matrix())
    }

    pub fn matrix_joint(&mut self, name: &str, parent: Option<usize>, local: Mat4) -> Read<usize> {
        self.add_joint(name, parent, Transform::nearest(local), local)
    }

    fn add_joint(
        &mut self,
        name: &str,
        parent: Option<usize>,
        rest: Transform,
        local: Mat4,
    ) -> Read<usize> {
        check_limit(self.joints.len() + 1, MAX_JOINTS, "joints")?;
        check_limit(name.len(), MAX_NAME_BYTES, "bytes in a name")?;
        let outer = parent.map_or_else(Place::default, |parent| self.places[parent]);
        let (exact, posed) = (outer.exact * local, outer.posed * rest.matrix());
        if !exact.is_finite() || !posed.is_finite() {
            return Err(NOT_FINITE);
        }
        // A joint scaled to nothing has no inverse.
        let inverse = Some(posed.inverse()).filter(Mat4::is_finite);
        self.joints.push(Joint {
            name: name.into(),
            parent,
            rest,
            inverse_bind: inverse.unwrap_or(Mat4::IDENTITY),
        });
        let bound = false;
        self.places.push(Place {
            exact,
            posed,
            bound,
        });
        Ok(self.joints.len() - 1)
    }

    pub fn find_joint(&self, name: &str) -> Option<usize> {
        self.joints.iter().position(|joint| joint.name == name)
    }

    /// From `joint`'s space to model space.
    pub fn global(&self, joint: usize) -> Mat4 {
        self.places[joint].exact
    }

    pub fn bind(&mut self, joint: usize, inverse_bind: Mat4) {
        self.joints[joint].inverse_bind = inverse_bind;
        self.places[joint].bound = true;
    }

    /// Takes the vertices from `start` on, which are in `joint`'s space, to model space, and has
    /// them follow it. Every [`Self::bind`] comes first.
    pub fn attach(&mut self, start: usize, mut joint: usize) -> Read {
        if self.places[joint].bound {
            joint = self.joint("", Some(joint), Transform::IDENTITY)?;
        }
        let Place { exact, posed, .. } = self.places[joint];
        // What is scaled to nothing at rest must keep its shape, for an animation to show it.
        let has_inverse = posed.inverse().is_finite();
        for vertex in &mut self.vertices[start..] {
            vertex.transform(if has_inverse { exact } else { Mat4::IDENTITY });
            vertex.add_influence(joint, 1.0);
        }
        Ok(())
    }

    pub fn vertex(&mut self, position: Vec3, normal: Option<Vec3>, uv: Vec2) -> Read<usize> {
        check_limit(self.vertices.len() + 1, MAX_VERTICES, "vertices")?;
        self.vertices.push(Vertex::new(position, normal, uv));
        Ok(self.vertices.len() - 1)
    }

    pub fn triangle(&mut self, slot: usize, corners: [usize; 3]) -> Read {
        self.triangles += 1;
        check_limit(self.triangles, MAX_TRIANGLES, "triangles")?;
        check_limit(slot.saturating_add(1), MAX_SLOTS, "textures")?;
        if corners.iter().any(|&corner| corner >= self.vertices.len()) {
            return Err(NO_VERTEX);
        }
        if self.slots.len() <= slot {
            self.slots.resize(slot + 1, Vec::new());
        }
        self.slots[slot].extend(corners.map(|corner| corner as u32));
        Ok(())
    }

    /// Call this before keeping that many more keyframes.
    pub fn count_keys(&mut self, keys: usize) -> Read {
        self.keys += keys;
        check_limit(self.keys, MAX_KEYS, "keyframes")
    }

    pub fn has_keys(&self) -> bool {
        self.keys > 0
    }

    pub fn finish(mut self, units_per_node: f32) -> Read<Model> {
        let skinned = !self.joints.is_empty();
        // In Luanti, a vertex with no weights follows no joint.
        if skinned && !self.vertices.iter().all(Vertex::has_weights) {
            let still = self.joint("", None, Transform::IDENTITY)?;
            for vertex in self.vertices.iter_mut().filter(|v| !v.has_weights()) {
                vertex.add_influence(still, 1.0);
            }
        }
        for animation in &mut self.animations {
            animation.channels.retain(|channel| channel.keys() > 0);
            animation.channels.sort_by_key(|channel| channel.joint);
        }
        let surfaces = (self.slots.iter().enumerate())
            .filter(|(_, corners)| !corners.is_empty())
            .map(|(slot, corners)| surface(slot, corners, &self.vertices, skinned));
        let surfaces = Vec::from_iter(surfaces);
        let mut points = surfaces.iter().flat_map(|s| s.positions.iter().zip(&s.uvs));
        if !points.all(|(position, uv)| position.is_finite() && uv.is_finite()) {
            return Err(NOT_FINITE);
        }
        let shears = |place: &Place| !place.exact.abs_diff_eq(place.posed, 0.01);
        let loses_shear = !self.animations.is_empty() && self.places.iter().any(shears);
        Ok(Model {
            approximations: Vec::from_iter(
                loses_shear.then_some("its animated joints lose their shear"),
            ),
            surfaces,
            joints: self.joints,
            animations: self.animations,
            units_per_node,
        })
    }
}

/// A unit quaternion from `x, y, z, w` of any length.
pub(super) fn rotation(parts: [f32; 4]) -> Quat {
    let unit = glam::Vec4::from(parts).try_normalize();
    unit.map_or(Quat::IDENTITY, Quat::from_vec4)
}
