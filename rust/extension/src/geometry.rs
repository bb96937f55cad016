//! Takes the mesher's output to Godot: converted on a worker, uploaded on the main thread.

use glam::IVec3;
use godot::classes::geometry_instance_3d::ShadowCastingSetting;
use godot::classes::mesh::{ArrayType, PrimitiveType};
use godot::classes::{ArrayMesh, MeshInstance3D};
use godot::prelude::*;
use overseer_mesh::{Mesh, Surface, Vertex};

use crate::assets::Materials;
use crate::axes;
use crate::owned::Owned;

/// One block's mesh in Godot's axes and layout, as plain values that any thread may make.
pub struct Geometry {
    solid: Arrays,
    blended: Arrays,
}

struct Arrays {
    positions: Vec<Vector3>,
    normals: Vec<Vector3>,
    tints: Vec<Color>,
    uvs: Vec<Vector2>,
    tiles_and_light: Vec<Vector2>,
    indices: Vec<i32>,
}

impl Geometry {
    /// `None` when there is nothing to draw.
    pub fn of(mesh: &Mesh) -> Option<Self> {
        (*mesh != Mesh::default()).then(|| Self {
            solid: Arrays::of(&mesh.solid),
            blended: Arrays::of(&mesh.blended),
        })
    }

    /// Adds this to `parent`, with the volume's first cell at `origin`.
    pub fn show(
        &self,
        parent: &mut Gd<Node3D>,
        origin: IVec3,
        materials: &Materials,
    ) -> Owned<MeshInstance3D> {
        let mut mesh = ArrayMesh::new_gd();
        for (arrays, material) in [
            (&self.solid, &materials.solid),
            (&self.blended, &materials.blended),
        ] {
            if !arrays.indices.is_empty() {
                let surface = mesh.get_surface_count();
                mesh.add_surface_from_arrays(PrimitiveType::TRIANGLES, &arrays.packed());
                mesh.surface_set_material(surface, material);
            }
        }
        let mut instance = MeshInstance3D::new_alloc();
        instance.set_mesh(&mesh);
        instance.set_position(axes::point(origin.as_vec3()));
        // Faces against the unknown are missing, so the ones that remain must stop light both ways.
        instance.set_cast_shadows_setting(ShadowCastingSetting::DOUBLE_SIDED);
        parent.add_child(&instance);
        Owned::new(instance)
    }
}

impl Arrays {
    fn of(surface: &Surface) -> Self {
        fn each<T>(surface: &Surface, field: impl Fn(&Vertex) -> T) -> Vec<T> {
            surface.vertices.iter().map(field).collect()
        }
        Self {
            positions: each(surface, |vertex| axes::point(vertex.position)),
            normals: each(surface, |vertex| axes::point(vertex.normal)),
            tints: each(surface, |Vertex { tint, .. }| {
                Color::from_rgba8(tint[0], tint[1], tint[2], u8::MAX)
            }),
            uvs: each(surface, |vertex| Vector2::new(vertex.uv.x, vertex.uv.y)),
            tiles_and_light: each(surface, |vertex| {
                Vector2::new(vertex.tile as f32, u16::from_le_bytes(vertex.light).into())
            }),
            indices: surface.indices.iter().map(|&index| index as i32).collect(),
        }
    }

    fn packed(&self) -> VarArray {
        surface_arrays([
            (ArrayType::VERTEX, packed(&self.positions)),
            (ArrayType::NORMAL, packed(&self.normals)),
            (ArrayType::COLOR, packed(&self.tints)),
            (ArrayType::TEX_UV, packed(&self.uvs)),
            (ArrayType::TEX_UV2, packed(&self.tiles_and_light)),
            (ArrayType::INDEX, packed(&self.indices)),
        ])
    }
}

pub fn packed<T: godot::meta::PackedElement>(values: &[T]) -> Variant {
    PackedArray::<T>::from(values).to_variant()
}

/// The array that `ArrayMesh.add_surface_from_arrays` takes.
pub fn surface_arrays(parts: impl IntoIterator<Item = (ArrayType, Variant)>) -> VarArray {
    let mut arrays = VarArray::new();
    arrays.resize(ArrayType::MAX.ord() as usize, &Variant::nil());
    for (kind, values) in parts {
        arrays.set(kind.ord() as usize, &values);
    }
    arrays
}
