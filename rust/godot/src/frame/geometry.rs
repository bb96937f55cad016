//! Takes the mesher's output to Godot: finished on a worker, uploaded on the main thread.

use std::mem::offset_of;
use std::ops::Range;
use std::sync::LazyLock;
use std::time::Duration;

use glam::{IVec3, Vec3, Vec4};
use godot::classes::geometry_instance_3d::ShadowCastingSetting;
use godot::classes::mesh::{ArrayCustomFormat, ArrayFormat, ArrayType, PrimitiveType};
use godot::classes::{ArrayMesh, MeshInstance3D};
use godot::obj::EngineBitfield;
use godot::prelude::*;
use overseer_mesh::{Mesh, Surface, VertexAttributes};

use crate::axes;
use crate::frame::compatibility::reads_packed_attributes;
use crate::frame::materials::Materials;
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
    /// Shown from the end, so that the translucent ones come last. None is empty.
    surfaces: Vec<(Kind, Surface)>,
    /// How many quads of the last surface have been shown.
    shown: usize,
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
        let mut surfaces = vec![
            (Kind::Blended, mesh.blended),
            (Kind::Foliage, mesh.foliage),
            (Kind::Solid, mesh.solid),
        ];
        surfaces.retain(|(_, surface)| !surface.corners.is_empty());
        // A quad's twelve numbers go through as three vectors of four.
        let signs: [[f32; 4]; 3] = bytemuck::cast([axes::point(Vec3::ONE).to_array(); 4]);
        let (mut lows, mut highs) = ([Vec4::MAX; 3], [Vec4::MIN; 3]);
        for (_, surface) in &mut surfaces {
            for quad in bytemuck::cast_slice_mut::<_, [[f32; 4]; 3]>(&mut surface.positions) {
                for at in 0..3 {
                    let numbers = Vec4::from(quad[at]) * Vec4::from(signs[at]);
                    quad[at] = numbers.to_array();
                    (lows[at], highs[at]) = (lows[at].min(numbers), highs[at].max(numbers));
                }
            }
        }
        let points = |vectors: [Vec4; 3]| {
            let corners: [[f32; 3]; 4] = bytemuck::cast(vectors.map(|each| each.to_array()));
            corners.into_iter().map(Vec3::from)
        };
        let low = points(lows).fold(Vec3::MAX, Vec3::min);
        let high = points(highs).fold(Vec3::MIN, Vec3::max);
        let bounds = Aabb::new(
            axes::unchanged(low - WAVE_MARGIN),
            axes::unchanged(high - low + 2.0 * WAVE_MARGIN),
        );
        Self {
            surfaces,
            shown: 0,
            bounds,
        }
    }

    /// Whether there is nothing, or nothing more, to show.
    pub fn is_empty(&self) -> bool {
        self.surfaces.is_empty()
    }

    /// About how long the next [`Self::upload_piece`] will take.
    pub fn next_cost(&self) -> Duration {
        TIME_PER_QUAD * self.next_quads().len() as u32
    }

    fn next_quads(&self) -> Range<usize> {
        (self.surfaces.last()).map_or(0..0, |(_, surface)| piece(surface, self.shown))
    }

    /// All of it as one mesh, whose surfaces are named `solid` and `blended`.
    pub fn upload(&self, materials: &Materials) -> Gd<ArrayMesh> {
        let pieces = self.surfaces.iter().flat_map(|(kind, surface)| {
            let firsts = (0..surface.corners.len()).step_by(PIECE.into());
            firsts.map(move |first| (*kind, surface, piece(surface, first)))
        });
        upload(pieces, self.bounds, materials)
    }

    /// Adds the next piece to `parent`, hidden, with the volume's first cell at `origin`.
    pub fn upload_piece(
        &mut self,
        parent: &mut Gd<Node3D>,
        origin: IVec3,
        materials: &Materials,
    ) -> Option<Owned<MeshInstance3D>> {
        let (&(kind, ref surface), quads) = (self.surfaces.last()?, self.next_quads());
        self.shown = quads.end;
        let mesh = upload([(kind, surface, quads)], self.bounds, materials);
        if self.shown == surface.corners.len() {
            self.surfaces.pop();
            self.shown = 0;
        }
        let mut instance = MeshInstance3D::new_alloc();
        instance.set_mesh(&mesh);
        instance.set_position(axes::point(origin.as_vec3()));
        if kind == Kind::Foliage {
            instance.set_cast_shadows_setting(ShadowCastingSetting::OFF);
            instance.set_visibility_range_end(FOLIAGE_RANGE);
        } else {
            instance.set_cast_shadows_setting(materials.shadows);
        }
        instance.hide();
        parent.add_child(&instance);
        Some(Owned::new(instance))
    }
}

/// A mesh that shows nothing, with a surface of each material.
pub fn speck(materials: &Materials) -> Gd<ArrayMesh> {
    let surface = Surface {
        positions: vec![Default::default()],
        corners: vec![Default::default()],
    };
    let pieces = [Kind::Solid, Kind::Blended].map(|kind| (kind, &surface, 0..1));
    upload(pieces, Aabb::default(), materials)
}

/// Has this frame's uploads sent on with the frame.
///
/// Godot holds uploads back until one of them is drawn or freed. Those of blocks out of sight would
/// pile up until its buffer was full, and the next would then wait while all of them were copied.
pub fn send_uploads(materials: &Materials) {
    drop(speck(materials));
}

/// The quads that are uploaded together with the `first`.
fn piece(surface: &Surface, first: usize) -> Range<usize> {
    first..surface.corners.len().min(first + usize::from(PIECE))
}

fn upload<'a>(
    pieces: impl IntoIterator<Item = (Kind, &'a Surface, Range<usize>)>,
    bounds: Aabb,
    materials: &Materials,
) -> Gd<ArrayMesh> {
    let describe = |(kind, surface, range): (Kind, &Surface, Range<usize>)| {
        let quads = range.len();
        let (name, material) = match kind {
            Kind::Solid | Kind::Foliage => ("solid", &materials.solid),
            Kind::Blended => ("blended", &materials.blended),
        };
        let description = vdict! {
            "name" => name,
            "format" => format(),
            "primitive" => PrimitiveType::TRIANGLES.ord(),
            "vertex_data" => &packed::<u8>(bytemuck::cast_slice(&surface.positions[range.clone()])),
            "attribute_data" => &attributes(&surface.corners[range]),
            "vertex_count" => quads as i64 * 4,
            "index_data" => &packed::<u8>(bytemuck::cast_slice(&INDICES[..quads])),
            "index_count" => quads as i64 * 6,
            "aabb" => bounds,
            "material" => material,
        };
        description.to_variant()
    };
    let surfaces: VarArray = pieces.into_iter().map(describe).collect();
    let mut mesh = ArrayMesh::new_gd();
    // This is how a saved mesh loads. Unlike `add_surface_from_arrays`, it converts nothing.
    mesh.set("_surfaces", &surfaces.to_variant());
    mesh
}

/// A `VertexAttributes` as Godot sees it: a colour, a UV, and two custom attributes of four bytes each.
fn format() -> i64 {
    let parts = ArrayFormat::VERTEX
        | ArrayFormat::COLOR
        | ArrayFormat::TEX_UV
        | ArrayFormat::CUSTOM0
        | ArrayFormat::CUSTOM1
        | ArrayFormat::INDEX;
    let version = godot::classes::rendering_server::ArrayFormat::FLAG_FORMAT_VERSION_2;
    let floats = if reads_packed_attributes() {
        0
    } else {
        float_customs()
    };
    (parts.ord() | version.ord() | floats) as i64
}

fn attributes(quads: &[[VertexAttributes; 4]]) -> Variant {
    if reads_packed_attributes() {
        return packed::<u8>(bytemuck::cast_slice(quads));
    }
    let mut bytes = Vec::new();
    for corner in quads.as_flattened() {
        let (usual, custom) =
            bytemuck::bytes_of(corner).split_at(offset_of!(VertexAttributes, normal));
        bytes.extend(usual);
        bytes.extend(
            custom
                .iter()
                .flat_map(|&byte| (f32::from(byte) / 255.0).to_ne_bytes()),
        );
    }
    packed(&bytes)
}

/// The bits of a format that make its first two custom attributes four floats each.
pub fn float_customs() -> u64 {
    let shifts = [ArrayFormat::CUSTOM0_SHIFT, ArrayFormat::CUSTOM1_SHIFT];
    (shifts
        .iter()
        .map(|shift| (ArrayCustomFormat::RGBA_FLOAT.ord() as u64) << shift.ord()))
    .sum()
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
