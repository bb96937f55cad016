//! The DirectX model format, as Luanti reads it. Its axes are Luanti's own.

mod tokens;
mod tree;

use std::collections::BTreeMap;

use glam::{Mat4, Quat, Vec2, Vec3};

use super::builder::{Builder, NO_VERTEX, rotation};
use super::{Animation, Channel, Model, ModelError, Read, Track, Transform, UNITS_PER_NODE};
use tree::Object;

/// The size of each type in a `DeclData`, in words of four bytes.
const TYPE_WORDS: [usize; 17] = [1, 2, 3, 4, 1, 1, 1, 2, 1, 1, 2, 1, 2, 1, 1, 1, 2];

pub(super) fn read(bytes: &[u8]) -> Read<Model> {
    let file = tree::parse(bytes)?;
    let mut reader = Reader::default();
    // Meshes and animations may name frames that come later.
    let mut meshes = Vec::new();
    reader.frames(&file, None, &mut meshes)?;
    for skin in meshes.iter().flat_map(|(mesh, _)| mesh.all("SkinWeights")) {
        reader.bind(skin)?;
    }
    for (mesh, frame) in meshes {
        reader.mesh(mesh, frame)?;
    }
    reader.animations(&file)?;
    let moves = reader.has_weights || reader.model.has_keys();
    (reader.model).finish(if moves { UNITS_PER_NODE } else { 1.0 })
}

#[derive(Default)]
struct Reader {
    model: Builder,
    /// The texture slot of the next mesh's first material.
    slot: usize,
    has_weights: bool,
}

#[derive(Default)]
struct Keys {
    translations: Vec<(f32, Vec3)>,
    rotations: Vec<(f32, Quat)>,
    scales: Vec<(f32, Vec3)>,
}

impl Reader {
    fn frames<'a>(
        &mut self,
        outer: &'a Object<'a>,
        joint: Option<usize>,
        meshes: &mut Vec<(&'a Object<'a>, Option<usize>)>,
    ) -> Read {
        for object in &outer.children {
            if object.is("Mesh") {
                meshes.push((object, joint));
            } else if object.is("Frame") {
                let local = match object.all("FrameTransformMatrix").last() {
                    Some(matrix) => Mat4::from_cols_slice(matrix.numbers().take(16)?),
                    None => Mat4::IDENTITY,
                };
                let inner = self.model.matrix_joint(&object.name, joint, local)?;
                self.frames(object, Some(inner), meshes)?;
            }
        }
        Ok(())
    }

    /// A name that no frame has becomes a joint of its own.
    fn joint(&mut self, name: &str) -> Read<usize> {
        match self.model.find_joint(name) {
            Some(joint) => Ok(joint),
            None => self.model.joint(name, None, Transform::IDENTITY),
        }
    }

    fn bind(&mut self, skin: &Object) -> Read {
        let (joint, mut numbers) = (self.joint(&skin.subject)?, skin.numbers());
        let _vertices_and_weights = numbers.list::<2>()?;
        (self.model).bind(joint, Mat4::from_cols_slice(numbers.take(16)?));
        Ok(())
    }

    fn mesh(&mut self, mesh: &Object, frame: Option<usize>) -> Read {
        let (start, mut numbers) = (self.model.vertices.len(), mesh.numbers());
        for &position in numbers.list::<3>()? {
            self.model.vertex(position.into(), None, Vec2::ZERO)?;
        }
        let (slots, materials) = materials(mesh)?;
        let mut faces = Vec::new();
        for index in 0..numbers.count()? {
            let face = numbers.list::<1>()?.as_flattened();
            let [first, _, _, ..] = *face else {
                return Err(ModelError::Damaged("a face has fewer than three corners"));
            };
            // The last material that is listed goes for the remaining faces.
            let material = materials.get(index).or(materials.last());
            let material = material.map(|&m| m as usize).filter(|&m| m < slots);
            let slot = self.slot.saturating_add(material.unwrap_or(0));
            for pair in face[1..].windows(2) {
                let corners = [first, pair[0], pair[1]].map(|at| start.saturating_add(at as usize));
                self.model.triangle(slot, corners)?;
            }
            faces.push(face);
        }
        self.slot = self.slot.saturating_add(slots);
        self.attributes(mesh, start, &faces)?;
        for skin in mesh.all("SkinWeights") {
            self.weights(skin, start)?;
        }
        match (frame, mesh.all("SkinWeights").next()) {
            (Some(frame), None) => self.model.attach(start, frame),
            _ => Ok(()),
        }
    }

    fn attributes(&mut self, mesh: &Object, start: usize, faces: &[&[f32]]) -> Read {
        let vertices = &mut self.model.vertices[start..];
        if let Some(object) = mesh.all("MeshTextureCoords").last() {
            for (vertex, &uv) in vertices.iter_mut().zip(object.numbers().list::<2>()?) {
                vertex.uv = uv.into();
            }
        }
        if let Some(object) = mesh.all("MeshNormals").last() {
            let mut numbers = object.numbers();
            let normals = numbers.list::<3>()?;
            for face in faces.iter().take(numbers.count()?) {
                for (&corner, &[normal]) in face.iter().zip(numbers.list()?) {
                    let vertex = vertices.get_mut(corner as usize).ok_or(NO_VERTEX)?;
                    vertex.normal = normals.get(normal as usize).copied().map(Vec3::from);
                }
            }
        }
        if let Some(object) = mesh.all("DeclData").last() {
            let damaged = || ModelError::Damaged("its packed vertex data is malformed");
            let (&count, rest) = object.words.split_first().ok_or_else(damaged)?;
            let (layout, data) = (rest.split_at_checked(4 * count as usize)).ok_or_else(damaged)?;
            let (mut stride, mut normal, mut uv) = (0, None, None);
            for &[kind, _method, usage, set] in layout.as_chunks().0 {
                match (kind, usage, set) {
                    (2, 3, _) => normal = Some(stride),
                    (1, 5, 0) => uv = Some(stride),
                    _ => {}
                }
                stride += TYPE_WORDS.get(kind as usize).ok_or_else(damaged)?;
            }
            let data = data.get(1..).unwrap_or_default();
            for (vertex, words) in vertices.iter_mut().zip(data.chunks_exact(stride.max(1))) {
                let float = |at: usize| f32::from_bits(words[at]);
                let packed = normal.map(|at| Vec3::new(float(at), float(at + 1), float(at + 2)));
                vertex.normal = packed.or(vertex.normal);
                vertex.uv = uv.map_or(vertex.uv, |at| Vec2::new(float(at), float(at + 1)));
            }
        }
        Ok(())
    }

    fn weights(&mut self, skin: &Object, start: usize) -> Read {
        let (joint, mut numbers) = (self.joint(&skin.subject)?, skin.numbers());
        let indices = numbers.list::<1>()?;
        for (&[index], &weight) in indices.iter().zip(numbers.take(indices.len())?) {
            if let Some(vertex) = self.model.vertices[start..].get_mut(index as usize) {
                vertex.add_influence(joint, weight);
                self.has_weights = true;
            }
        }
        Ok(())
    }

    /// All the sets together make one track.
    fn animations(&mut self, file: &Object) -> Read {
        let mut joints = BTreeMap::<usize, Keys>::new();
        let animations = file
            .all("AnimationSet")
            .flat_map(|set| set.all("Animation"));
        for animation in animations.filter(|animation| !animation.subject.is_empty()) {
            let keys = joints.entry(self.joint(&animation.subject)?).or_default();
            for list in animation.all("AnimationKey") {
                keys.read(list, &mut self.model)?;
            }
        }
        let channels = joints.into_iter().map(|(joint, keys)| Channel {
            joint,
            translations: track(keys.translations, Vec3::ZERO),
            rotations: track(keys.rotations, Quat::IDENTITY),
            scales: track(keys.scales, Vec3::ONE),
        });
        self.model.animations.push(Animation {
            name: String::new(),
            channels: channels.collect(),
        });
        Ok(())
    }
}

impl Keys {
    fn read(&mut self, list: &Object, model: &mut Builder) -> Read {
        let mut numbers = list.numbers();
        let kind = numbers.count()?;
        for _ in 0..numbers.count()? {
            model.count_keys(1)?;
            let frame = numbers.count()? as f32;
            match (kind, numbers.list::<1>()?.as_flattened()) {
                (0, &[w, x, y, z]) => self.rotations.push((frame, rotation([-x, -y, -z, w]))),
                (1, &[x, y, z]) => self.scales.push((frame, Vec3::new(x, y, z))),
                (2, &[x, y, z]) => self.translations.push((frame, Vec3::new(x, y, z))),
                // Luanti takes no scale from a matrix.
                (3 | 4, columns) if columns.len() == 16 => {
                    let pose = Transform::nearest(Mat4::from_cols_slice(columns));
                    self.rotations.push((frame, pose.rotation));
                    self.translations.push((frame, pose.translation));
                }
                _ => return Err(ModelError::Damaged("a keyframe is of an unknown kind")),
            }
        }
        Ok(())
    }
}

/// Any animation replaces the whole of its frame's matrix, even the parts it has no keys for.
fn track<T: Copy + PartialEq>(keys: Vec<(f32, T)>, plain: T) -> Track<T> {
    Track::new(if keys.is_empty() {
        vec![(0.0, plain)]
    } else {
        keys
    })
}

/// How many materials a mesh has, and which each face takes.
fn materials<'a>(mesh: &'a Object) -> Read<(usize, &'a [f32])> {
    let Some(list) = mesh.all("MeshMaterialList").last() else {
        return Ok((1, &[]));
    };
    let mut numbers = list.numbers();
    Ok((numbers.count()?.max(1), numbers.list::<1>()?.as_flattened()))
}
