//! The models and materials that actors share.

use std::collections::HashMap;
use std::rc::Rc;
use std::sync::Arc;

use godot::classes::base_material_3d::{
    CullMode, SpecularMode, TextureFilter, TextureParam, Transparency,
};
use godot::classes::image::Format;
use godot::classes::mesh::{ArrayType, PrimitiveType};
use godot::classes::{ArrayMesh, Skin, StandardMaterial3D};
use godot::prelude::*;
use overseer_media::{Model, Surface, placeholder};
use overseer_world::Object;

use crate::assets::{self, Assets};
use crate::axes;
use crate::geometry::{packed, surface_arrays};
use crate::session::Problems;

/// Past this, materials that no actor uses are dropped: a server can make up textures for ever.
const SPARE_MATERIALS: usize = 256;

/// A model, uploaded.
pub struct Figure {
    pub model: Arc<Model>,
    pub mesh: Gd<ArrayMesh>,
    pub skin: Option<Gd<Skin>>,
    /// For each surface of `mesh`, which of an object's textures it takes.
    pub texture_slots: Vec<usize>,
}

#[derive(PartialEq, Eq, Hash)]
struct Finish {
    texture: String,
    blended: bool,
    two_sided: bool,
}

pub struct Library {
    pub assets: Rc<Assets>,
    figures: HashMap<String, Option<Rc<Figure>>>,
    materials: HashMap<Finish, Gd<StandardMaterial3D>>,
}

impl Library {
    pub fn new(assets: Rc<Assets>) -> Self {
        Self {
            assets,
            figures: HashMap::new(),
            materials: HashMap::new(),
        }
    }

    pub fn figure(&mut self, name: &str, problems: &Problems) -> Option<Rc<Figure>> {
        let load = || {
            (self.assets.library.model(name))
                .map(|model| Rc::new(Figure::new(model)))
                .map_err(|error| problems.add(format!("model {name:?}: {error}")))
                .ok()
        };
        self.figures.entry(name.into()).or_insert_with(load).clone()
    }

    /// One of `object`'s textures, with its modifier and its kind of alpha.
    pub fn material(
        &mut self,
        texture: &str,
        object: &Object,
        problems: &Problems,
    ) -> Gd<StandardMaterial3D> {
        if self.materials.len() > SPARE_MATERIALS {
            self.materials
                .retain(|_, material| material.get_reference_count() > 1);
        }
        let finish = Finish {
            texture: format!("{texture}{}", object.texture_modifier),
            blended: object.properties.use_texture_alpha,
            two_sided: !object.properties.backface_culling,
        };
        let material = self.materials.entry(finish);
        material
            .or_insert_with_key(|finish| finish.material(&self.assets, problems))
            .clone()
    }
}

impl Finish {
    fn material(&self, assets: &Assets, problems: &Problems) -> Gd<StandardMaterial3D> {
        let pixels = assets
            .library
            .render(&self.texture)
            .unwrap_or_else(|error| {
                problems.add(format!("texture {:?}: {error}", self.texture));
                placeholder()
            });
        let size = (pixels.width() as usize, pixels.height() as usize);
        let texture = assets::texture(assets::image(size, false, Format::RGBA8, &pixels));
        let mut material = StandardMaterial3D::new_gd();
        material.set_texture(TextureParam::ALBEDO, texture.as_ref());
        material.set_texture_filter(TextureFilter::NEAREST);
        material.set_specular_mode(SpecularMode::DISABLED);
        material.set_transparency(match self.blended {
            true => Transparency::ALPHA_DEPTH_PRE_PASS,
            false => Transparency::ALPHA_SCISSOR,
        });
        if self.two_sided {
            material.set_cull_mode(CullMode::DISABLED);
        }
        material
    }
}

impl Figure {
    fn new(model: Arc<Model>) -> Self {
        let mut mesh = ArrayMesh::new_gd();
        let mut texture_slots = Vec::new();
        for surface in &model.surfaces {
            if !surface.indices.is_empty() {
                mesh.add_surface_from_arrays(PrimitiveType::TRIANGLES, &arrays(surface));
                texture_slots.push(surface.slot);
            }
        }
        let skin = (!model.joints.is_empty()).then(|| {
            let mut skin = Skin::new_gd();
            for (bone, joint) in (0..).zip(&model.joints) {
                skin.add_bind(bone, axes::transform(joint.inverse_bind));
            }
            skin
        });
        Self {
            model,
            mesh,
            skin,
            texture_slots,
        }
    }
}

fn arrays(surface: &Surface) -> VarArray {
    let points = |list: &[_]| packed(&Vec::from_iter(list.iter().copied().map(axes::point)));
    let uvs = Vec::from_iter(surface.uvs.iter().map(|uv| Vector2::new(uv.x, uv.y)));
    let indices = Vec::from_iter(surface.indices.iter().map(|&index| index as i32));
    let bones = Vec::from_iter(surface.joints.as_flattened().iter().map(|&j| i32::from(j)));
    let mut parts = vec![
        (ArrayType::VERTEX, points(&surface.positions)),
        (ArrayType::NORMAL, points(&surface.normals)),
        (ArrayType::TEX_UV, packed(&uvs)),
        (ArrayType::INDEX, packed(&indices)),
    ];
    if !bones.is_empty() {
        parts.push((ArrayType::BONES, packed(&bones)));
        parts.push((ArrayType::WEIGHTS, packed(surface.weights.as_flattened())));
    }
    surface_arrays(parts)
}
