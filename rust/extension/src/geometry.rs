//! Takes the mesher's output to Godot: finished on a worker, uploaded on the main thread.

use std::sync::LazyLock;

use glam::{IVec3, Vec3};
use godot::classes::geometry_instance_3d::ShadowCastingSetting;
use godot::classes::mesh::{ArrayFormat, ArrayType, PrimitiveType};
use godot::classes::{ArrayMesh, MeshInstance3D, ShaderMaterial};
use godot::obj::EngineBitfield;
use godot::prelude::*;
use overseer_mesh::{Mesh, Surface};

use crate::assets::Materials;
use crate::axes;
use crate::owned::Owned;

/// The most quads that 16-bit indices reach. A larger surface is uploaded in pieces.
const PIECE: usize = 1 << 14;
/// How far a shader may move a vertex.
const WAVE_MARGIN: f32 = 0.25;

/// Every surface is a list of quads, so all share the start of this.
static INDICES: LazyLock<Vec<[u16; 6]>> = LazyLock::new(|| {
    let firsts = (0..=u16::MAX).step_by(4);
    firsts
        .map(|first| [0, 1, 2, 0, 2, 3].map(|corner| first + corner))
        .collect()
});

/// A mesh in Godot's axes, as plain values that any thread may make.
pub struct Geometry {
    solid: Surface,
    blended: Surface,
    bounds: Aabb,
}

impl Geometry {
    /// `None` when there is nothing to draw.
    pub fn of(mut mesh: Mesh) -> Option<Self> {
        let (mut low, mut high) = (Vec3::MAX, Vec3::MIN);
        for surface in [&mut mesh.solid, &mut mesh.blended] {
            for position in surface.positions.as_flattened_mut() {
                *position = axes::point((*position).into()).to_array();
                (low, high) = (low.min((*position).into()), high.max((*position).into()));
            }
        }
        let bounds = Aabb::new(axes::unchanged(low), axes::unchanged(high - low));
        (mesh.quads() > 0).then(|| Self {
            solid: mesh.solid,
            blended: mesh.blended,
            bounds: bounds.grow(WAVE_MARGIN),
        })
    }

    /// The surfaces are named `solid` and `blended`.
    pub fn upload(&self, materials: &Materials) -> Gd<ArrayMesh> {
        let mut pieces = VarArray::new();
        self.describe(&self.solid, "solid", &materials.solid, &mut pieces);
        self.describe(&self.blended, "blended", &materials.blended, &mut pieces);
        let mut mesh = ArrayMesh::new_gd();
        // This is how a saved mesh loads. Unlike `add_surface_from_arrays`, it converts nothing.
        mesh.set("_surfaces", &pieces.to_variant());
        mesh
    }

    /// Adds this to `parent`, with the volume's first cell at `origin`.
    pub fn show(
        &self,
        parent: &mut Gd<Node3D>,
        origin: IVec3,
        materials: &Materials,
    ) -> Owned<MeshInstance3D> {
        let mut instance = MeshInstance3D::new_alloc();
        instance.set_mesh(&self.upload(materials));
        instance.set_position(axes::point(origin.as_vec3()));
        // Faces against the unknown are missing, so the ones that remain must stop light both ways.
        instance.set_cast_shadows_setting(ShadowCastingSetting::DOUBLE_SIDED);
        parent.add_child(&instance);
        Owned::new(instance)
    }

    fn describe(
        &self,
        surface: &Surface,
        name: &str,
        material: &Gd<ShaderMaterial>,
        pieces: &mut VarArray,
    ) {
        for (positions, corners) in surface
            .positions
            .chunks(PIECE)
            .zip(surface.corners.chunks(PIECE))
        {
            let quads = positions.len();
            pieces.push(
                &vdict! {
                    "name" => name,
                    "format" => format(),
                    "primitive" => PrimitiveType::TRIANGLES.ord(),
                    "vertex_data" => &packed::<u8>(bytemuck::cast_slice(positions)),
                    "attribute_data" => &packed::<u8>(bytemuck::cast_slice(corners)),
                    "vertex_count" => quads as i64 * 4,
                    "index_data" => &packed::<u8>(bytemuck::cast_slice(&INDICES[..quads])),
                    "index_count" => quads as i64 * 6,
                    "aabb" => self.bounds,
                    "material" => material,
                }
                .to_variant(),
            );
        }
    }
}

/// A `Corner` as Godot sees it: a colour, a UV, and two custom attributes of four bytes each.
fn format() -> i64 {
    let parts = ArrayFormat::VERTEX
        | ArrayFormat::COLOR
        | ArrayFormat::TEX_UV
        | ArrayFormat::CUSTOM0
        | ArrayFormat::CUSTOM1
        | ArrayFormat::INDEX;
    (parts.ord() | godot::classes::rendering_server::ArrayFormat::FLAG_FORMAT_VERSION_2.ord())
        as i64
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
