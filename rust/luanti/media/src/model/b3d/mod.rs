//! The Blitz3D model format, as Luanti reads it.
//!
//! A file is a tree of tagged chunks. Every `NODE` is a joint, and every `TRIS` a surface.

mod cursor;

use glam::{Quat, Vec2, Vec3};

use super::builder::{Builder, NO_VERTEX};
use super::{
    Animation, Channel, MAX_NESTING, Model, ModelError, Read, Track, Transform, UNITS_PER_NODE,
    check_limit,
};
use cursor::Cursor;

pub(super) fn read(bytes: &[u8]) -> Read<Model> {
    if !bytes.starts_with(b"BB3D") {
        return Err(ModelError::Damaged("it does not start with BB3D"));
    }
    let (_, mut file) = Cursor(bytes).chunk()?;
    let _version = file.int()?;
    let mut reader = Reader::default();
    while file.has_more() {
        let (tag, body) = file.chunk()?;
        match &tag {
            b"TEXS" => reader.textures(body)?,
            b"BRUS" => reader.brushes(body)?,
            b"NODE" => reader.node(body, None, 1)?,
            _ => {}
        }
    }
    reader.finish()
}

#[derive(Default)]
struct Reader {
    /// Luanti supplies the images, so only the scale of each texture and brush matters.
    texture_scales: Vec<Vec2>,
    brush_scales: Vec<Vec2>,
    model: Builder,
    /// Whether each vertex has had its brush's scale.
    scaled: Vec<bool>,
    /// Triangles and bones count vertices from the start of the latest mesh.
    mesh_start: usize,
    slot: usize,
    has_weights: bool,
    channels: Vec<Channel>,
}

#[derive(Default)]
struct Keys {
    translations: Vec<(f32, Vec3)>,
    scales: Vec<(f32, Vec3)>,
    rotations: Vec<(f32, Quat)>,
}

impl Reader {
    fn textures(&mut self, mut body: Cursor) -> Read {
        while body.has_more() {
            body.name()?;
            let _flags_blend_and_offset = body.bytes(16)?;
            self.texture_scales
                .push(Vec2::new(body.float()?, body.float()?));
            let _angle = body.any_float()?;
        }
        Ok(())
    }

    fn brushes(&mut self, mut body: Cursor) -> Read {
        let layers = body.count()?;
        while body.has_more() {
            body.name()?;
            let _colour_shine_blend_and_effects = body.bytes(28)?;
            let mut scale = None;
            for _ in 0..layers {
                let texture = usize::try_from(body.int()?).ok();
                scale = scale.or(texture.and_then(|index| self.texture_scales.get(index)));
            }
            self.brush_scales.push(scale.copied().unwrap_or(Vec2::ONE));
        }
        Ok(())
    }

    fn node(&mut self, mut body: Cursor, parent: Option<usize>, depth: usize) -> Read {
        check_limit(depth, MAX_NESTING, "levels of joints")?;
        let name = body.name()?;
        let rest = Transform {
            translation: body.vector()?,
            scale: body.vector()?,
            rotation: body.rotation()?,
        };
        let index = self.model.joint(&name, parent, rest)?;

        let mut keys = Keys::default();
        while body.has_more() {
            let (tag, body) = body.chunk()?;
            match &tag {
                b"NODE" => self.node(body, Some(index), depth + 1)?,
                b"MESH" => self.mesh(body, index)?,
                b"BONE" => self.bone(body, index)?,
                b"KEYS" => keys.read(body, &mut self.model)?,
                _ => {}
            }
        }
        self.channels.push(Channel {
            joint: index,
            translations: Track::new(keys.translations),
            rotations: Track::new(keys.rotations),
            scales: Track::new(keys.scales),
        });
        Ok(())
    }

    fn mesh(&mut self, mut body: Cursor, joint: usize) -> Read {
        self.mesh_start = self.model.vertices.len();
        let _brush = body.int()?;
        while body.has_more() {
            let (tag, body) = body.chunk()?;
            match &tag {
                b"VRTS" => self.vertices(body, joint)?,
                b"TRIS" => self.triangles(body)?,
                _ => {}
            }
        }
        Ok(())
    }

    fn vertices(&mut self, mut body: Cursor, joint: usize) -> Read {
        let (flags, uv_sets, uv_size) = (body.int()?, body.count()?, body.count()?);
        if uv_sets > 8 || uv_size > 4 {
            return Err(ModelError::Damaged(
                "a vertex has too many texture coordinates",
            ));
        }
        let (has_normals, has_colours) = (flags & 1 != 0, flags & 2 != 0);
        while body.has_more() {
            let position = body.vector()?;
            let normal = if has_normals {
                Some(Vec3::new(
                    body.any_float()?,
                    body.any_float()?,
                    body.any_float()?,
                ))
            } else {
                None
            };
            body.bytes(if has_colours { 16 } else { 0 })?;
            let mut uvs = Cursor(body.bytes(4 * uv_sets * uv_size)?);
            let has_uv = uv_sets >= 1 && uv_size >= 2;
            let uv = if has_uv {
                Vec2::new(uvs.float()?, uvs.float()?)
            } else {
                Vec2::ZERO
            };
            let (index, global) = (
                self.model.vertex(position, normal, uv)?,
                self.model.global(joint),
            );
            self.model.vertices[index].transform(global);
            self.scaled.push(false);
        }
        Ok(())
    }

    fn triangles(&mut self, mut body: Cursor) -> Read {
        let uv_scale = match body.int()? {
            -1 => Vec2::ONE,
            brush => *usize::try_from(brush)
                .ok()
                .and_then(|brush| self.brush_scales.get(brush))
                .ok_or(ModelError::Damaged(
                    "a surface uses a brush that does not exist",
                ))?,
        };
        while body.has_more() {
            let mut corners = [0; 3];
            for corner in &mut corners {
                *corner = self.vertex_index(&mut body)?;
                if !std::mem::replace(&mut self.scaled[*corner], true) {
                    self.model.vertices[*corner].uv *= uv_scale;
                }
            }
            self.model.triangle(self.slot, corners)?;
        }
        self.slot += 1;
        Ok(())
    }

    fn bone(&mut self, mut body: Cursor, joint: usize) -> Read {
        while body.has_more() {
            let (vertex, weight) = (self.vertex_index(&mut body)?, body.float()?);
            self.model.vertices[vertex].add_influence(joint, weight);
            self.has_weights |= weight > 0.0;
        }
        Ok(())
    }

    fn vertex_index(&self, body: &mut Cursor) -> Read<usize> {
        Some(self.mesh_start + body.count()?)
            .filter(|&index| index < self.model.vertices.len())
            .ok_or(NO_VERTEX)
    }

    fn finish(mut self) -> Read<Model> {
        let moves = self.has_weights || self.model.has_keys();
        self.model.animations.push(Animation {
            name: String::new(),
            channels: self.channels,
        });
        self.model.finish(if moves { UNITS_PER_NODE } else { 1.0 })
    }
}

impl Keys {
    fn read(&mut self, mut body: Cursor, model: &mut Builder) -> Read {
        let flags = body.int()?;
        while body.has_more() {
            // The file counts frames from 1, and `set_animation` from 0.
            let frame = (body.int()?.max(1) - 1) as f32;
            model.count_keys((flags & 7).count_ones() as usize)?;
            if flags & 1 != 0 {
                self.translations.push((frame, body.vector()?));
            }
            if flags & 2 != 0 {
                self.scales.push((frame, body.vector()?));
            }
            if flags & 4 != 0 {
                self.rotations.push((frame, body.rotation()?));
            }
        }
        Ok(())
    }
}
