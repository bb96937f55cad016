//! Draws every figure and sign of a planning view in one call.

use godot::classes::geometry_instance_3d::ShadowCastingSetting;
use godot::classes::multi_mesh::TransformFormat;
use godot::classes::{Image, MultiMesh, MultiMeshInstance3D, QuadMesh};
use godot::prelude::*;
use overseer_view::Sprite;

use crate::frame::resources;
use crate::render::entities::ViewCamera;

/// It is built in, since an export of selected scenes would leave out a file that none of them names.
const SHEET: &str = include_str!("figures.svg");
/// Over the caps, and under names.
const PRIORITY: i32 = 111;
/// A transform, a colour and the custom data.
const FLOATS: usize = 20;
/// Past the edge of any world.
const REACH: f32 = 40_000.0;

pub struct SpriteBatch {
    multimesh: Gd<MultiMesh>,
    /// What is being gathered for this frame, and what Godot has.
    next: Vec<f32>,
    shown: Vec<f32>,
}

impl SpriteBatch {
    pub fn new(parent: &mut Gd<Node3D>) -> Self {
        let mut material = resources::material("worker_figure");
        material.set_render_priority(PRIORITY);
        let mut sheet = Image::new_gd();
        sheet.load_svg_from_string(SHEET);
        sheet.fix_alpha_edges();
        sheet.generate_mipmaps();
        material.set_shader_parameter("sheet", &resources::texture(Some(sheet)).to_variant());
        let mut square = QuadMesh::new_gd();
        square.set_material(&material);
        let mut multimesh = MultiMesh::new_gd();
        multimesh.set_transform_format(TransformFormat::TRANSFORM_3D);
        multimesh.set_use_colors(true);
        multimesh.set_use_custom_data(true);
        multimesh.set_mesh(&square);
        multimesh.set_custom_aabb(Aabb::default().grow(REACH));
        let mut node = MultiMeshInstance3D::new_alloc();
        node.set_multimesh(&multimesh);
        node.set_cast_shadows_setting(ShadowCastingSetting::OFF);
        parent.add_child(&node);
        Self {
            multimesh,
            next: Vec::new(),
            shown: Vec::new(),
        }
    }

    /// Adds a sprite over those before it, this far in front of the camera.
    pub fn push(&mut self, sprite: &Sprite, depth: f32, eye: &ViewCamera) {
        let pixel = eye.pixel_at(depth);
        let in_view = |shown: glam::Vec2| Vector3::new(shown.x * eye.stretch, shown.y, 0.0) * pixel;
        let right = glam::Vec2::from_angle(sprite.turn) * sprite.side;
        let square = Transform3D::from_cols(
            in_view(if sprite.is_flipped { -right } else { right }),
            in_view(right.perp()),
            Vector3::BACK,
            in_view(sprite.middle) + Vector3::FORWARD * depth,
        );
        let Transform3D { basis, origin } = eye.transform * square;
        for (row, shift) in basis.rows.into_iter().zip(origin.to_array()) {
            self.next.extend([row.x, row.y, row.z, shift]);
        }
        let [red, green, blue] = sprite.clothes.map(|part| f32::from(part) / 255.0);
        let (frame, beard) = (sprite.frame.into(), sprite.beard.into());
        self.next
            .extend([red, green, blue, 1.0, frame, beard, 0.0, 0.0]);
    }

    /// Shows what has been pushed since the last call.
    pub fn flush(&mut self) {
        if self.next != self.shown {
            let count = self.next.len() / FLOATS;
            let room =
                (self.multimesh.get_instance_count() as usize).max(count.next_power_of_two());
            if room != self.multimesh.get_instance_count() as usize {
                self.multimesh.set_instance_count(room as i32);
            }
            let mut buffer = PackedFloat32Array::from(self.next.as_slice());
            buffer.resize(room * FLOATS);
            self.multimesh.set_buffer(&buffer);
            self.multimesh.set_visible_instance_count(count as i32);
            std::mem::swap(&mut self.next, &mut self.shown);
        }
        self.next.clear();
    }
}
