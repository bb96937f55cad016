//! One mesh of the sky, with its material.

use glam::{Vec3, Vec4};
use godot::classes::geometry_instance_3d::ShadowCastingSetting;
use godot::classes::mesh::{ArrayType, PrimitiveType};
use godot::classes::{ArrayMesh, Mesh, MeshInstance3D, ShaderMaterial};
use godot::prelude::*;

use crate::axes;
use crate::frame::assets::Assets;
use crate::frame::geometry::{packed, surface_arrays};
use crate::frame::resources;
use crate::owned::Owned;

/// The shaders move the sky to the camera, so its bounds hold every place that a camera can be.
const BOUNDS: f32 = 1e7;

pub struct SkyMesh {
    node: Owned<MeshInstance3D>,
    material: Gd<ShaderMaterial>,
}

impl SkyMesh {
    /// Blended parts are drawn by rising `order`, and before anything else that is blended.
    pub fn new(parent: &mut Gd<Node>, assets: &Assets, shader: &str, order: i32) -> Self {
        let mut material = resources::material(shader);
        material.set_render_priority(order - 100);
        material.set_shader_parameter("sky_state", &assets.sky_state.to_variant());
        let mut node = MeshInstance3D::new_alloc();
        node.set_as_top_level(true);
        node.set_material_override(&material);
        node.set_cast_shadows_setting(ShadowCastingSetting::OFF);
        let corner = Vector3::splat(BOUNDS);
        node.set_custom_aabb(Aabb::new(-corner, corner * 2.0));
        node.hide();
        parent.add_child(&node);
        Self {
            node: Owned::new(node),
            material,
        }
    }

    pub fn set_mesh(&mut self, mesh: Gd<impl Inherits<Mesh>>) {
        if let Some(mut node) = self.node.get() {
            node.set_mesh(&mesh.upcast());
        }
    }

    /// Each quad has a number, which the shader gets as `UV.x`.
    pub fn set_quads(&mut self, quads: impl Iterator<Item = ([Vec3; 4], f32)>) {
        let (points, uvs): (Vec<_>, Vec<_>) = quads
            .flat_map(|(corners, number)| {
                [0, 1, 2, 0, 2, 3].map(|at| (axes::point(corners[at]), Vector2::new(number, 0.0)))
            })
            .unzip();
        let mut mesh = ArrayMesh::new_gd();
        if !points.is_empty() {
            let arrays = surface_arrays([
                (ArrayType::VERTEX, packed(&points)),
                (ArrayType::TEX_UV, packed(&uvs)),
            ]);
            mesh.add_surface_from_arrays(PrimitiveType::TRIANGLES, &arrays);
        }
        self.set_mesh(mesh);
    }

    /// Shows it there, or hides it.
    pub fn place(&mut self, place: Option<Transform3D>) {
        if let Some(mut node) = self.node.get() {
            node.set_visible(place.is_some());
            if let Some(place) = place {
                node.set_transform(place);
            }
        }
    }

    pub fn set(&mut self, uniform: &str, value: impl ToGodot) {
        (self.material).set_shader_parameter(uniform, &value.to_variant());
    }

    /// As a vector, because Godot would make a `Color` linear.
    pub fn set_colour(&mut self, uniform: &str, colour: Vec4) {
        self.set(uniform, Vector4::from_array(colour.to_array()));
    }
}
