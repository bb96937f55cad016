//! The Blitz3D model format, as Luanti reads it.
//!
//! A file is a tree of tagged chunks. Every `NODE` is a joint, and every `TRIS` a surface.

mod cursor;
mod surface;

use glam::{Mat4, Quat, Vec2, Vec3};

use super::{Animation, Channel, Joint, Model, ModelError, Track, Transform, check_limit};
use cursor::Cursor;
use surface::{Triangles, Vertex};

const MAX_NESTING: usize = 128;
const MAX_JOINTS: usize = 1024;
const MAX_SURFACES: usize = 256;
const MAX_VERTICES: usize = 500_000;
const MAX_TRIANGLES: usize = 500_000;

const NOT_FINITE: ModelError = ModelError::Damaged("a number is not finite");

type Read<T = ()> = Result<T, ModelError>;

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
            b"NODE" => reader.node(body, None, Mat4::IDENTITY, 1)?,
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
    vertices: Vec<Vertex>,
    /// Triangles and bones count vertices from the start of the latest mesh.
    mesh_start: usize,
    surfaces: Vec<Triangles>,
    triangles: usize,
    joints: Vec<Joint>,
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

    fn node(&mut self, mut body: Cursor, parent: Option<usize>, outer: Mat4, depth: usize) -> Read {
        check_limit(depth, MAX_NESTING, "levels of joints")?;
        let index = self.joints.len();
        check_limit(index + 1, MAX_JOINTS, "joints")?;
        let name = body.name()?;
        let rest = Transform {
            translation: body.vector()?,
            scale: body.vector()?,
            rotation: body.rotation()?,
        };
        let global = outer * rest.matrix();
        if !global.is_finite() {
            return Err(NOT_FINITE);
        }
        self.joints.push(joint(name, parent, rest, global));

        let mut keys = Keys::default();
        while body.has_more() {
            let (tag, body) = body.chunk()?;
            match &tag {
                b"NODE" => self.node(body, Some(index), global, depth + 1)?,
                b"MESH" => self.mesh(body, global)?,
                b"BONE" => self.bone(body, index as u16)?,
                b"KEYS" => keys.read(body)?,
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

    fn mesh(&mut self, mut body: Cursor, global: Mat4) -> Read {
        self.mesh_start = self.vertices.len();
        let _brush = body.int()?;
        while body.has_more() {
            let (tag, body) = body.chunk()?;
            match &tag {
                b"VRTS" => self.vertices(body, global)?,
                b"TRIS" => self.triangles(body)?,
                _ => {}
            }
        }
        Ok(())
    }

    fn vertices(&mut self, mut body: Cursor, global: Mat4) -> Read {
        let (flags, uv_sets, uv_size) = (body.int()?, body.count()?, body.count()?);
        if uv_sets > 8 || uv_size > 4 {
            return Err(ModelError::Damaged(
                "a vertex has too many texture coordinates",
            ));
        }
        let (has_normals, has_colours) = (flags & 1 != 0, flags & 2 != 0);
        while body.has_more() {
            check_limit(self.vertices.len() + 1, MAX_VERTICES, "vertices")?;
            let position = global.transform_point3(body.vector()?);
            if !position.is_finite() {
                return Err(NOT_FINITE);
            }
            // Exporters write unusable normals for faces with no area. Those are computed instead.
            let normal = if has_normals {
                let stored = Vec3::new(body.any_float()?, body.any_float()?, body.any_float()?);
                global.transform_vector3(stored).try_normalize()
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
            self.vertices.push(Vertex {
                position,
                normal,
                uv,
                influences: Default::default(),
            });
        }
        Ok(())
    }

    fn triangles(&mut self, mut body: Cursor) -> Read {
        check_limit(self.surfaces.len() + 1, MAX_SURFACES, "surfaces")?;
        let uv_scale = match body.int()? {
            -1 => Vec2::ONE,
            brush => *usize::try_from(brush)
                .ok()
                .and_then(|brush| self.brush_scales.get(brush))
                .ok_or(ModelError::Damaged(
                    "a surface uses a brush that does not exist",
                ))?,
        };
        let mut corners = Vec::new();
        while body.has_more() {
            self.triangles += 1;
            check_limit(self.triangles, MAX_TRIANGLES, "triangles")?;
            for _ in 0..3 {
                corners.push(self.vertex_index(&mut body)? as u32);
            }
        }
        self.surfaces.push(Triangles { corners, uv_scale });
        Ok(())
    }

    fn bone(&mut self, mut body: Cursor, joint: u16) -> Read {
        while body.has_more() {
            let vertex = self.vertex_index(&mut body)?;
            self.vertices[vertex].add_influence(joint, body.float()?);
        }
        Ok(())
    }

    fn vertex_index(&self, body: &mut Cursor) -> Read<usize> {
        Some(self.mesh_start + body.count()?)
            .filter(|&index| index < self.vertices.len())
            .ok_or(ModelError::Damaged(
                "a triangle or bone uses a vertex that does not exist",
            ))
    }

    fn finish(mut self) -> Read<Model> {
        let still = self.joints.len() as u16;
        let surfaces = self
            .surfaces
            .iter()
            .enumerate()
            .map(|(slot, triangles)| triangles.surface(slot, &self.vertices, still));
        self.channels.retain(|channel| channel.keys() > 0);
        self.channels.sort_by_key(|channel| channel.joint);
        let moves = !self.channels.is_empty()
            || self
                .vertices
                .iter()
                .any(|vertex| vertex.influences[0].1 > 0.0);
        let mut model = Model {
            surfaces: surfaces.collect(),
            joints: self.joints,
            animations: vec![Animation {
                name: String::new(),
                channels: self.channels,
            }],
            units_per_node: if moves { 10.0 } else { 1.0 },
        };
        if !model
            .surfaces
            .iter()
            .flat_map(|surface| &surface.uvs)
            .all(|uv| uv.is_finite())
        {
            return Err(NOT_FINITE);
        }
        // In Luanti, a vertex with no weights does not follow even its own mesh's node.
        if model
            .surfaces
            .iter()
            .flat_map(|surface| &surface.joints)
            .any(|joints| joints[0] == still)
        {
            let rest = Transform {
                translation: Vec3::ZERO,
                rotation: Quat::IDENTITY,
                scale: Vec3::ONE,
            };
            model
                .joints
                .push(joint(String::new(), None, rest, Mat4::IDENTITY));
        }
        Ok(model)
    }
}

impl Keys {
    fn read(&mut self, mut body: Cursor) -> Read {
        let flags = body.int()?;
        while body.has_more() {
            // The file counts frames from 1, and `set_animation` from 0.
            let frame = (body.int()?.max(1) - 1) as f32;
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

fn joint(name: String, parent: Option<usize>, rest: Transform, global: Mat4) -> Joint {
    // A joint scaled to nothing has no inverse.
    let inverse = Some(global.inverse()).filter(Mat4::is_finite);
    Joint {
        name,
        parent,
        rest,
        inverse_bind: inverse.unwrap_or(Mat4::IDENTITY),
    }
}
