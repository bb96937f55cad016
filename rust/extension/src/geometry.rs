//! Takes the mesher's output to Godot: finished on a worker, uploaded on the main thread.

use std::sync::LazyLock;
use std::time::Duration;

use glam::{IVec3, Vec3, Vec3A};

use godot::classes::geometry_instance_3d::ShadowCastingSetting;
use godot::classes::mesh::{ArrayFormat, ArrayType, PrimitiveType};
use godot::classes::{ArrayMesh, MeshInstance3D};
use godot::obj::EngineBitfield;
use godot::prelude::*;
use overseer_mesh::{Mesh, Surface};

use crate::assets::Materials;
use crate::axes;
use crate::owned::Owned;

/// The most quads uploaded at a time: 200 KB.
const PIECE: u16 = 1536;
/// What uploading costs the main thread, as measured with software Vulkan.
const TIME_PER_QUAD: Duration = Duration::from_nanos(500);
/// How far a shader may move a vertex.
const WAVE_MARGIN: f32 = 0.25;
/// Faces between leaves are drawn up to this far from the camera, in nodes.
const FOLIAGE_RANGE: f32 = 48.0;

/// Every surface is a list of quads, so all share the start of this.
static INDICES: LazyLock<Vec<[u16; 6]>> = LazyLock::new(|| {
    let firsts = (0..PIECE * 4).step_by(4);
    firsts
        .map(|first| [0, 1, 2, 0, 2, 3].map(|corner| first + corner))
        .collect()
});

/// A mesh in Godot's axes, as plain values that any thread may make.
pub struct Geometry {
    /// Shown from the end, so that the translucent ones come last.
    pieces: Vec<(Kind, Surface)>,
    bounds: Aabb,
}

#[derive(Clone, Copy, PartialEq)]
enum Kind {
    Solid,
    Foliage,
    Blended,
}

impl Geometry {
    pub fn of(mesh: Mesh) -> Self {
        let (mut low, mut high) = (Vec3A::MAX, Vec3A::MIN);
        let mut pieces = Vec::new();
        for (kind, mut surface) in [
            (Kind::Blended, mesh.blended),
            (Kind::Foliage, mesh.foliage),
            (Kind::Solid, mesh.solid),
        ] {
            for position in surface.positions.as_flattened_mut() {
                let Vector3 { x, y, z } = axes::point((*position).into());
                *position = [x, y, z];
                (low, high) = (low.min(Vec3A::new(x, y, z)), high.max(Vec3A::new(x, y, z)));
            }
            pieces.extend(surface.split(PIECE.into()).map(|piece| (kind, piece)));
        }
        let (low, high) = (Vec3::from(low), Vec3::from(high));
        let bounds = Aabb::new(
            axes::unchanged(low - WAVE_MARGIN),
            axes::unchanged(high - low + 2.0 * WAVE_MARGIN),
        );
        Self { pieces, bounds }
    }

    /// Whether there is nothing, or nothing more, to show.
    pub fn is_empty(&self) -> bool {
        self.pieces.is_empty()
    }

    /// About how long the next [`Self::show_piece`] will take.
    pub fn next_cost(&self) -> Duration {
        TIME_PER_QUAD
            * self
                .pieces
                .last()
                .map_or(0, |(_, piece)| piece.corners.len() as u32)
    }

    /// All of it as one mesh, whose surfaces are named `solid` and `blended`.
    pub fn upload(&self, materials: &Materials) -> Gd<ArrayMesh> {
        upload(&self.pieces, self.bounds, materials)
    }

    /// Adds the next piece to `parent`, with the volume's first cell at `origin`.
    pub fn show_piece(
        &mut self,
        parent: &mut Gd<Node3D>,
        origin: IVec3,
        materials: &Materials,
    ) -> Option<Owned<MeshInstance3D>> {
        let (kind, surface) = self.pieces.pop()?;
        let mut instance = MeshInstance3D::new_alloc();
        instance.set_mesh(&upload(&[(kind, surface)], self.bounds, materials));
        instance.set_position(axes::point(origin.as_vec3()));
        if kind == Kind::Foliage {
            instance.set_cast_shadows_setting(ShadowCastingSetting::OFF);
            instance.set_visibility_range_end(FOLIAGE_RANGE);
        } else {
            instance.set_cast_shadows_setting(materials.shadows);
        }
        parent.add_child(&instance);
        Some(Owned::new(instance))
    }
}

fn upload(pieces: &[(Kind, Surface)], bounds: Aabb, materials: &Materials) -> Gd<ArrayMesh> {
    let describe = |(kind, surface): &(Kind, Surface)| {
        let quads = surface.corners.len();
        let (name, material) = match kind {
            Kind::Solid | Kind::Foliage => ("solid", &materials.solid),
            Kind::Blended => ("blended", &materials.blended),
        };
        let description = vdict! {
            "name" => name,
            "format" => format(),
            "primitive" => PrimitiveType::TRIANGLES.ord(),
            "vertex_data" => &packed::<u8>(bytemuck::cast_slice(&surface.positions)),
            "attribute_data" => &packed::<u8>(bytemuck::cast_slice(&surface.corners)),
            "vertex_count" => quads as i64 * 4,
            "index_data" => &packed::<u8>(bytemuck::cast_slice(&INDICES[..quads])),
            "index_count" => quads as i64 * 6,
            "aabb" => bounds,
            "material" => material,
        };
        description.to_variant()
    };
    let surfaces: VarArray = pieces.iter().map(describe).collect();
    let mut mesh = ArrayMesh::new_gd();
    // This is how a saved mesh loads. Unlike `add_surface_from_arrays`, it converts nothing.
    mesh.set("_surfaces", &surfaces.to_variant());
    mesh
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
