//! What stands in for the overlay planes when the map is not seen from straight above: unknown rock, a skin
//! that carries the marks, and a box that closes the sides and the underside.

use godot::classes::geometry_instance_3d::ShadowCastingSetting;
use godot::classes::mesh::{ArrayType, PrimitiveType};
use godot::classes::{ArrayMesh, BoxMesh, MeshInstance3D, ShaderMaterial};
use godot::prelude::*;
use overseer_view::{CropBox, CutFaces, Face};

use super::overlay_planes::GROUND_PRIORITY;
use crate::axes;
use crate::frame::geometry::{packed, surface_arrays};
use crate::frame::resources;
use crate::owned::Owned;

#[derive(Clone)]
pub struct CutFaceMaterials {
    pub rock: Gd<ShaderMaterial>,
    pub skin: Gd<ShaderMaterial>,
    pub crop_box: Gd<ShaderMaterial>,
}

impl CutFaceMaterials {
    pub fn new() -> Self {
        let [rock, mut skin, mut crop_box] = [
            "overseer_unknown_fill",
            "overseer_cut_marks",
            "overseer_unknown_fill",
        ]
        .map(resources::material);
        skin.set_render_priority(GROUND_PRIORITY);
        crop_box.set_shader_parameter("is_plinth", &true.to_variant());
        Self {
            rock,
            skin,
            crop_box,
        }
    }
}

/// A [`CutFaces`] as triangles in Godot's axes, which any thread may make.
pub struct Triangles([(Vec<Vector3>, Vec<Vector3>); 2]);

impl Triangles {
    pub fn of(relief: &CutFaces) -> Self {
        let vertices = |face: &Face| {
            let (corners, normal) = (face.corners(), axes::point(face.normal.as_vec3()));
            [0, 1, 2, 0, 2, 3].map(|at| (axes::point(corners[at]), normal))
        };
        Self([&relief.rock, &relief.skin].map(|faces| faces.iter().flat_map(vertices).unzip()))
    }

    /// The new node is hidden.
    pub fn upload(
        &self,
        parent: &mut Gd<Node3D>,
        materials: &CutFaceMaterials,
    ) -> Owned<MeshInstance3D> {
        let mut mesh = ArrayMesh::new_gd();
        let parts = self.0.iter().zip([&materials.rock, &materials.skin]);
        for (surface, ((positions, normals), material)) in
            (0..).zip(parts.filter(|((positions, _), _)| !positions.is_empty()))
        {
            let arrays = [
                (ArrayType::VERTEX, packed(positions)),
                (ArrayType::NORMAL, packed(normals)),
            ];
            mesh.add_surface_from_arrays(PrimitiveType::TRIANGLES, &surface_arrays(arrays));
            mesh.surface_set_material(surface, material);
        }
        let mut instance = MeshInstance3D::new_alloc();
        instance.set_mesh(&mesh);
        instance.hide();
        parent.add_child(&instance);
        Owned::new(instance)
    }
}

/// A box, whose shader leaves out what is over the ground.
pub struct Sides {
    node: Owned<MeshInstance3D>,
}

impl Sides {
    pub fn new(parent: &mut Gd<Node3D>, materials: &CutFaceMaterials) -> Self {
        let mut node = MeshInstance3D::new_alloc();
        node.set_mesh(&BoxMesh::new_gd());
        node.set_material_override(&materials.crop_box);
        node.set_cast_shadows_setting(ShadowCastingSetting::OFF);
        node.hide();
        parent.add_child(&node);
        Self {
            node: Owned::new(node),
        }
    }

    pub fn fit(&self, crop_box: Option<CropBox>) {
        let Some(mut node) = self.node.get() else {
            return;
        };
        node.set_visible(crop_box.is_some());
        if let Some(CropBox { low, high, .. }) = crop_box {
            let size = Basis::from_scale(axes::unchanged(high - low));
            node.set_transform(Transform3D::new(size, axes::point(low.midpoint(high))));
        }
    }
}
