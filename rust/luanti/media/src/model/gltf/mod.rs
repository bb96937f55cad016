//! glTF 2, as Luanti reads it: mirrored in z, with every node a joint, whatever scene it is in.

mod data;
mod schema;

use std::collections::BTreeMap;

use glam::{Mat4, Quat, Vec2, Vec3};

use super::builder::{self, Builder, NO_VERTEX};
use super::{
    Animation, Channel, MAX_NESTING, Model, ModelError, Read, Track, Transform, UNITS_PER_NODE,
    check_limit,
};
use data::{Data, Whole};
use schema::{Document, Node, Primitive, Sampler};

/// Counted before parsing, because a few bytes of JSON can ask for a hundred of memory.
const MAX_JSON_VALUES: usize = 500_000;
const MAX_PRIMITIVES: usize = 4096;
const MAX_TRACKS: usize = 1024;
/// Each has four weights for a vertex. Later sets are not read.
const MAX_WEIGHT_SETS: usize = 4;
const TRIANGLES: u32 = 4;

const REPEAT: u32 = 10497;
const NOT_A_TREE: ModelError = ModelError::Damaged("its nodes do not form trees");
const UNEVEN: ModelError = ModelError::Damaged("lists that go together differ in length");

pub(super) fn read_binary(bytes: &[u8]) -> Read<Model> {
    if !bytes.starts_with(b"glTF\x02\0\0\0") {
        return Err(ModelError::Damaged("it does not start as glTF 2 does"));
    }
    let mut rest = bytes.get(12..).unwrap_or_default();
    let mut chunk = || {
        let (head, body) = rest.split_first_chunk::<8>()?;
        let length = u32::from_le_bytes(*head.first_chunk()?);
        rest = body;
        rest.split_off(..length as usize)
    };
    read(chunk().ok_or(ModelError::Truncated)?, chunk())
}

pub(super) fn read(json: &[u8], binary: Option<&[u8]>) -> Read<Model> {
    let values = json.iter().filter(|byte| b",[{".contains(byte)).count();
    check_limit(values, MAX_JSON_VALUES, "JSON values")?;
    let document: Document = serde_json::from_slice(json)
        .map_err(|error| ModelError::Json(error.to_string().chars().take(200).collect()))?;
    if !document.extensions_required.is_empty() {
        return Err(ModelError::Unsupported("an extension of glTF"));
    }
    if document.nodes.is_empty() {
        return Err(ModelError::Damaged("it has no nodes"));
    }
    let mut reader = Reader {
        document: &document,
        data: Data::new(&document, binary)?,
        model: Builder::default(),
        joints: vec![None; document.nodes.len()],
        order: Vec::new(),
        primitives: 0,
        drawn: 0,
    };
    reader.nodes()?;
    reader.skins()?;
    reader.meshes()?;
    check_limit(document.animations.len(), MAX_TRACKS, "animations")?;
    for animation in &document.animations {
        reader.animation(animation)?;
    }
    let mut model = reader.model.finish(UNITS_PER_NODE)?;
    let mut wraps = document
        .samplers
        .iter()
        .flat_map(|sampler| [sampler.wrap_s, sampler.wrap_t]);
    let mut uvs = model.surfaces.iter().flat_map(|surface| &surface.uvs);
    if wraps.any(|wrap| wrap.is_some_and(|wrap| wrap != REPEAT))
        && uvs.any(|uv| (*uv - 0.5).abs().max_element() > 0.501)
    {
        model
            .approximations
            .push("its textures repeat where they should clamp or mirror");
    }
    Ok(model)
}

struct Reader<'a> {
    document: &'a Document,
    data: Data<'a>,
    model: Builder,
    /// Each node's joint.
    joints: Vec<Option<usize>>,
    /// Each joint's node.
    order: Vec<&'a Node>,
    primitives: usize,
    /// How many of those had triangles.
    drawn: usize,
}

impl Reader<'_> {
    fn nodes(&mut self) -> Read {
        let mut is_child = vec![false; self.joints.len()];
        for &child in self.document.nodes.iter().flat_map(|node| &node.children) {
            *is_child.get_mut(child).ok_or(NOT_A_TREE)? = true;
        }
        for root in (0..is_child.len()).filter(|&node| !is_child[node]) {
            self.node(root, None, 1)?;
        }
        if self.joints.contains(&None) {
            return Err(NOT_A_TREE);
        }
        Ok(())
    }

    fn node(&mut self, index: usize, parent: Option<usize>, depth: usize) -> Read {
        check_limit(depth, MAX_NESTING, "levels of joints")?;
        let node = at(&self.document.nodes, index)?;
        let joint = if let Some(columns) = &node.matrix {
            (self.model).matrix_joint(&node.name, parent, matrix(columns))?
        } else {
            let rest = Transform {
                translation: vector(node.translation),
                rotation: rotation(node.rotation),
                scale: node.scale.map_or(Vec3::ONE, Vec3::from),
            };
            self.model.joint(&node.name, parent, rest)?
        };
        if self.joints[index].replace(joint).is_some() {
            return Err(NOT_A_TREE);
        }
        self.order.push(node);
        (node.children.iter()).try_for_each(|&child| self.node(child, Some(joint), depth + 1))
    }

    fn joint(&self, node: usize) -> Read<usize> {
        at(&self.joints, node)?.ok_or(NOT_A_TREE)
    }

    fn skins(&mut self) -> Read {
        for skin in &self.document.skins {
            if let Some(accessor) = skin.inverse_bind_matrices {
                let matrices = self.data.read(accessor, Whole::Themselves)?;
                for (index, &node) in skin.joints.iter().enumerate() {
                    let bind = matrix(matrices.get(index).ok_or(UNEVEN)?);
                    self.model.bind(self.joint(node)?, bind);
                }
            }
        }
        Ok(())
    }

    fn meshes(&mut self) -> Read {
        for (joint, node) in std::mem::take(&mut self.order).into_iter().enumerate() {
            let Some(mesh) = node.mesh else { continue };
            let start = self.model.vertices.len();
            for primitive in &at(&self.document.meshes, mesh)?.primitives {
                self.primitive(primitive, node.skin)?;
            }
            // A skinned mesh ignores its own node.
            if node.skin.is_none() {
                self.model.attach(start, joint)?;
            }
        }
        Ok(())
    }

    fn primitive(&mut self, primitive: &Primitive, skin: Option<usize>) -> Read {
        self.primitives += 1;
        check_limit(self.primitives, MAX_PRIMITIVES, "primitives")?;
        let attribute = |name| primitive.attributes.get(name).copied();
        // Luanti leaves out points, lines, strips and fans.
        let (Some(positions), None | Some(TRIANGLES)) = (attribute("POSITION"), primitive.mode)
        else {
            return Ok(());
        };
        let positions = self.data.read(positions, Whole::Themselves)?;
        let normals = attribute("NORMAL").map(|list| self.data.unchecked(list, Whole::Fractions));
        let uvs = attribute("TEXCOORD_0").map(|list| self.data.read(list, Whole::Fractions));
        let (normals, uvs) = (normals.transpose()?, uvs.transpose()?);
        let start = self.model.vertices.len();
        for (index, &position) in positions.iter().enumerate() {
            let normal = normals.as_ref().map(|list| list.get(index).ok_or(UNEVEN));
            let uv = uvs.as_ref().map(|list| list.get(index).ok_or(UNEVEN));
            self.model.vertex(
                vector(position),
                normal.transpose()?.copied().map(vector),
                uv.transpose()?.copied().map_or(Vec2::ZERO, Vec2::from),
            )?;
        }
        if let Some(skin) = skin {
            self.weights(primitive, &at(&self.document.skins, skin)?.joints, start)?;
        }
        self.triangles(primitive, start)
    }

    fn triangles(&mut self, primitive: &Primitive, start: usize) -> Read {
        let corners: Vec<usize> = match primitive.indices {
            Some(list) => (self.data.read(list, Whole::Themselves)?.into_iter())
                .map(|[index]| start.saturating_add(index as usize))
                .collect(),
            None => (start..self.model.vertices.len()).collect(),
        };
        let (triangles, []) = corners.as_chunks() else {
            return Err(NO_VERTEX);
        };
        let material = (primitive.material).map(|index| at(&self.document.materials, index));
        let texture = material.transpose()?.and_then(|material| {
            let pbr = material.pbr_metallic_roughness.as_ref()?;
            pbr.base_color_texture.as_ref()
        });
        let slot = texture.map_or(self.drawn, |texture| texture.index);
        self.drawn += 1;
        (triangles.iter()).try_for_each(|&[a, b, c]| self.model.triangle(slot, [c, b, a]))
    }

    fn weights(&mut self, primitive: &Primitive, nodes: &[usize], start: usize) -> Read {
        let list = |name, set| primitive.attributes.get(&format!("{name}_{set}")).copied();
        let sets =
            (0..MAX_WEIGHT_SETS).map_while(|set| list("JOINTS", set).zip(list("WEIGHTS", set)));
        for (joints, weights) in sets {
            let joints = self.data.read::<4>(joints, Whole::Themselves)?;
            let weights = self.data.read::<4>(weights, Whole::Fractions)?;
            let count = self.model.vertices.len() - start;
            if joints.len() != count || weights.len() != count {
                return Err(UNEVEN);
            }
            let pairs = joints.as_flattened().iter().zip(weights.as_flattened());
            for (index, (&joint, &weight)) in pairs.enumerate().filter(|(_, pair)| *pair.1 > 0.0) {
                let joint = self.joint(*at(nodes, joint as usize)?)?;
                self.model.vertices[start + index / 4].add_influence(joint, weight);
            }
        }
        Ok(())
    }

    fn animation(&mut self, animation: &schema::Animation) -> Read {
        let mut channels = BTreeMap::new();
        for schema::Channel { sampler, target } in &animation.channels {
            let Some(node) = target.node else { continue };
            if at(&self.document.nodes, node)?.matrix.is_some() {
                continue;
            }
            let (joint, sampler) = (self.joint(node)?, at(&animation.samplers, *sampler)?);
            let channel = channels.entry(joint).or_insert_with(|| Channel {
                joint,
                ..Channel::default()
            });
            match target.path.as_str() {
                "translation" => self.track(&mut channel.translations, sampler, vector)?,
                "rotation" => self.track(&mut channel.rotations, sampler, rotation)?,
                "scale" => self.track(&mut channel.scales, sampler, Vec3::from)?,
                _ => return Err(ModelError::Unsupported("morph animation")),
            }
        }
        self.model.animations.push(Animation {
            name: animation.name.clone(),
            channels: channels.into_values().collect(),
        });
        Ok(())
    }

    /// Fills `track`, unless an earlier channel has.
    fn track<const N: usize, T: Copy + PartialEq>(
        &mut self,
        track: &mut Track<T>,
        sampler: &Sampler,
        convert: fn([f32; N]) -> T,
    ) -> Read {
        let make = match sampler.interpolation.as_deref() {
            None | Some("LINEAR") => Track::new,
            Some("STEP") => Track::stepped,
            Some(_) => return Err(ModelError::Unsupported("cubic interpolation")),
        };
        let times = self.data.read(sampler.input, Whole::Themselves)?;
        self.model.count_keys(times.len())?;
        let values = self.data.read(sampler.output, Whole::Fractions)?;
        if values.len() < times.len() {
            return Err(UNEVEN);
        }
        if track.keys().is_empty() {
            let keys = times.into_iter().zip(values);
            *track = make(keys.map(|([time], value)| (time, convert(value))).collect());
        }
        Ok(())
    }
}

fn at<T>(list: &[T], index: usize) -> Read<&T> {
    let missing = ModelError::Damaged("it refers to a part that does not exist");
    list.get(index).ok_or(missing)
}

fn vector([x, y, z]: [f32; 3]) -> Vec3 {
    Vec3::new(x, y, -z)
}

fn rotation([x, y, z, w]: [f32; 4]) -> Quat {
    builder::rotation([-x, -y, z, w])
}

fn matrix(columns: &[f32; 16]) -> Mat4 {
    let mirror = Mat4::from_scale(vector([1.0; 3]));
    mirror * Mat4::from_cols_array(columns) * mirror
}
