//! Takes an actor's meshes and textures to Godot.

use std::sync::Arc;

use godot::classes::image::Format;
use godot::classes::mesh::{ArrayFormat, ArrayType, PrimitiveType};
use godot::classes::{ArrayMesh, ImageTexture, ShaderMaterial};
use godot::obj::EngineBitfield;
use godot::prelude::*;
use overseer_entities::{EntityMesh, MaterialImages, MaterialKey, Skeleton};
use overseer_media::Surface;

use crate::axes;
use crate::frame::assets::Assets;
use crate::frame::geometry::{float_customs, packed, surface_arrays};
use crate::frame::resources;

pub const SHADERS: [&str; 4] = [
    "actor_solid",
    "actor_solid_two_sided",
    "actor_blend",
    "actor_blend_two_sided",
];

/// A shape, uploaded.
pub struct Mesh {
    /// `None` for a node that shows nothing.
    pub mesh: Option<Gd<ArrayMesh>>,
    pub parts: Parts,
    pub rig: Option<Arc<Skeleton>>,
}

/// What each surface of a mesh takes.
pub enum Parts {
    /// The material in this slot.
    Slots(Vec<usize>),
    /// The terrain's blended material, or its solid one.
    Terrain(Vec<bool>),
    /// The chequer, on all six sides.
    Placeholder,
}

impl Mesh {
    pub fn of_figure(figure: EntityMesh) -> Self {
        let mut mesh = ArrayMesh::new_gd();
        for surface in &figure.surfaces {
            add_surface(&mut mesh, surface);
        }
        let slots = figure.surfaces.iter().map(|surface| surface.slot);
        Self {
            mesh: Some(mesh),
            parts: match figure.problem {
                Some(_) => Parts::Placeholder,
                None => Parts::Slots(slots.collect()),
            },
            rig: figure.rig,
        }
    }

    pub fn of_node(mesh: Option<Gd<ArrayMesh>>) -> Self {
        let blended = mesh.iter().flat_map(|mesh| {
            (0..mesh.get_surface_count()).map(|surface| mesh.surface_get_name(surface) == "blended")
        });
        Self {
            parts: Parts::Terrain(blended.collect()),
            mesh,
            rig: None,
        }
    }
}

fn add_surface(mesh: &mut Gd<ArrayMesh>, surface: &Surface) {
    let points = |list: &[_]| packed(&Vec::from_iter(list.iter().copied().map(axes::point)));
    let uvs = Vec::from_iter(surface.uvs.iter().map(|uv| Vector2::new(uv.x, uv.y)));
    let indices = Vec::from_iter(surface.indices.iter().map(|&index| index as i32));
    let mut parts = vec![
        (ArrayType::VERTEX, points(&surface.positions)),
        (ArrayType::NORMAL, points(&surface.normals)),
        (ArrayType::TEX_UV, packed(&uvs)),
        (ArrayType::INDEX, packed(&indices)),
    ];
    let mut flags = 0;
    if !surface.joints.is_empty() {
        let bones = Vec::from_iter(surface.joints.as_flattened().iter().copied().map(f32::from));
        parts.push((ArrayType::CUSTOM0, packed(&bones)));
        parts.push((ArrayType::CUSTOM1, packed(surface.weights.as_flattened())));
        flags |= float_customs();
    }
    mesh.add_surface_from_arrays_ex(PrimitiveType::TRIANGLES, &surface_arrays(parts))
        .flags(ArrayFormat::from_ord(flags))
        .done();
}

/// The material of a material.
pub fn material(
    material_key: &MaterialKey,
    paint: &MaterialImages,
    bones: &Gd<ImageTexture>,
    assets: &Assets,
) -> Gd<ShaderMaterial> {
    let (width, height) = paint.image.dimensions();
    let image = resources::image(
        (width as usize, height as usize),
        false,
        Format::RGBA8,
        &paint.image,
    );
    let (size, grid) = (paint.frames.size.as_vec2(), paint.frames.grid.as_vec2());
    let frames = Vector4::new(
        size.x / width as f32,
        size.y / height as f32,
        grid.x,
        grid.x * grid.y,
    );
    let [red, green, blue] = paint.tint;
    let uniforms = [
        (
            "solid_alpha",
            if material_key.blended { 0.99 } else { 0.5 }.to_variant(),
        ),
        ("image", resources::texture(image).to_variant()),
        ("bones", bones.to_variant()),
        ("sky_state", assets.sky_state.to_variant()),
        (
            "tint",
            Color::from_rgba8(red, green, blue, u8::MAX).to_variant(),
        ),
        ("frames", frames.to_variant()),
        ("frame_seconds", paint.frames.seconds.to_variant()),
        ("shaded", material_key.shaded.to_variant()),
    ];
    let sides = if material_key.two_sided {
        "_two_sided"
    } else {
        ""
    };
    let pass = |kind: &str| {
        let mut material = resources::material(&format!("actor_{kind}{sides}"));
        for (uniform, value) in &uniforms {
            material.set_shader_parameter(*uniform, value);
        }
        material
    };
    if !material_key.blended {
        return pass("solid");
    }
    // Only solid texels hide what is behind them. Godot draws a mesh's surfaces in any order, so a
    // translucent shell would otherwise hide its own contents.
    let mut material = pass("blend");
    material.set_next_pass(&pass("solid"));
    material
}
