//! The meshes and materials that actors share.

use std::collections::HashMap;
use std::rc::Rc;
use std::sync::Arc;
use std::time::Instant;

use godot::classes::ShaderMaterial;
use godot::prelude::*;
use overseer_entities::{Appearance, EntityMesh, MaterialImages, MaterialKey, Shape, Tint};
use overseer_mesh::brightness;

use super::bone_texture::BoneTexture;
use super::nametag::Backgrounds;
use super::upload::{self, Mesh, Parts};
use crate::frame::assets::Assets;
use crate::frame::context::FrameContext;
use crate::frame::materials::Materials;
use crate::frame::render_target::CavalierClip;
use crate::frame::resources;
use overseer_streaming::{AsyncCache, MAX_CACHE_BYTES};

/// About what a vertex takes, with its share of the indices.
const VERTEX_BYTES: usize = 72;

/// Everything that a look needs, uploaded.
pub struct EntityAssets {
    pub mesh: Rc<Mesh>,
    /// One for each surface. A node has none: its materials depend on its light.
    pub materials: Vec<Rc<Gd<ShaderMaterial>>>,
}

/// How an actor is lit.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Lighting {
    /// By day and by night.
    pub levels: [u8; 2],
    /// Whether the ordinary world's fog hides it.
    pub fogged: bool,
    /// How deep it is in a cavalier view's fog.
    pub steps_below: u8,
}

impl Lighting {
    /// For feet at a height in a cavalier view.
    pub fn even(clip: &CavalierClip, feet: f32) -> Self {
        Self {
            levels: [15, 0],
            fogged: false,
            steps_below: clip.fog_from.map_or(0, |from| (from - feet).round() as u8),
        }
    }
}

pub struct EntityAssetCache {
    pub assets: Rc<Assets>,
    pub bones: BoneTexture,
    pub backgrounds: Backgrounds,
    meshes: AsyncCache<Shape, EntityMesh, Mesh>,
    materials: AsyncCache<MaterialKey, MaterialImages, Gd<ShaderMaterial>>,
    terrain: HashMap<Lighting, Materials>,
    placeholder: Rc<Gd<ShaderMaterial>>,
    silhouette: Option<Gd<ShaderMaterial>>,
    media_revision: u64,
}

impl EntityAssetCache {
    pub fn new(assets: Rc<Assets>) -> Self {
        let (bones, chequer) = (BoneTexture::new(), MaterialImages::placeholder(None));
        let placeholder =
            upload::material(&MaterialKey::plain(""), &chequer, &bones.texture, &assets);
        Self {
            media_revision: assets.library.revision(),
            assets,
            bones,
            backgrounds: Backgrounds::default(),
            meshes: AsyncCache::default(),
            materials: AsyncCache::default(),
            terrain: HashMap::new(),
            silhouette: None,
            placeholder: Rc::new(placeholder),
        }
    }

    /// Drops what was made before a file that it names arrived. Returns whether any file has.
    pub fn follow_media(&mut self) -> bool {
        let library = &self.assets.library;
        let before = std::mem::replace(&mut self.media_revision, library.revision());
        if before == self.media_revision {
            return false;
        }
        let files = library.changed_since(before);
        let names_one = |text: &str| files.iter().any(|file| text.contains(file));
        self.meshes.forget(|shape| match shape {
            Shape::Model(name) => names_one(name),
            Shape::Extruded { picture, .. } => names_one(&picture.texture),
            _ => false,
        });
        self.materials.forget(|material_key| {
            names_one(&material_key.picture.texture)
                || matches!(&material_key.tint, Tint::Palette(name, _) if names_one(name))
        });
        true
    }

    /// Uploads what the workers have finished.
    pub fn update(&mut self, ctx: &FrameContext, deadline: Instant) {
        let full = |kind| format!("actors' {kind} take over {} MiB", MAX_CACHE_BYTES >> 20);
        self.meshes.update(deadline, |shape, mut figure, room| {
            if let Shape::Node(node) = shape {
                return (Mesh::of_node(self.assets.node_mesh(*node)), 0);
            }
            let vertices = figure
                .surfaces
                .iter()
                .map(|surface| surface.positions.len());
            let mut bytes = vertices.sum::<usize>() * VERTEX_BYTES;
            if bytes > room {
                (figure, bytes) = (EntityMesh::placeholder(full("models")), 0);
            }
            figure
                .problem
                .iter()
                .for_each(|line| ctx.problems.add(line));
            (Mesh::of_figure(figure), bytes)
        });
        self.materials
            .update(deadline, |material_key, mut paint, room| {
                if paint.image.len() > room {
                    paint = MaterialImages::placeholder(Some(full("textures")));
                }
                paint.problem.iter().for_each(|line| ctx.problems.add(line));
                let material =
                    upload::material(material_key, &paint, &self.bones.texture, &self.assets);
                (
                    material,
                    paint.image.len() + material_key.picture.texture.len(),
                )
            });
    }

    /// `None` until the workers have prepared all of it.
    pub fn assets_for(
        &mut self,
        appearance: &Appearance,
        ctx: &FrameContext,
    ) -> Option<EntityAssets> {
        let library = Arc::clone(&self.assets.library);
        let build = move |shape: &Shape| EntityMesh::build(shape, &library);
        let mesh = self.meshes.get(&appearance.shape, &ctx.workers, build)?;
        let materials = match &mesh.parts {
            // Collected twice, so that one that is not ready does not hold up the asking.
            Parts::Slots(slots) => Vec::from_iter(slots.iter().map(|&slot| {
                let library = Arc::clone(&self.assets.library);
                let mix =
                    move |material_key: &MaterialKey| MaterialImages::mix(material_key, &library);
                self.materials
                    .get(&appearance.material(slot)?, &ctx.workers, mix)
            }))
            .into_iter()
            .collect::<Option<_>>()?,
            Parts::Terrain(_) => Vec::new(),
            Parts::Placeholder => vec![Rc::clone(&self.placeholder); 6],
        };
        Some(EntityAssets { mesh, materials })
    }

    /// Draws the parts of an actor that lie behind something.
    pub fn silhouette(&mut self) -> &Gd<ShaderMaterial> {
        self.silhouette.get_or_insert_with(|| {
            let mut material = resources::material("actor_silhouette");
            material.set_shader_parameter("bones", &self.bones.texture.to_variant());
            material
        })
    }

    /// What a node is drawn with in this light.
    pub fn terrain(&mut self, lighting: Lighting) -> &Materials {
        self.terrain.entry(lighting).or_insert_with(|| {
            let mut materials = self.assets.materials();
            let [day, night] = lighting.levels.map(brightness);
            materials.set_light(day, night);
            materials.set("steps_below", &f32::from(lighting.steps_below));
            if lighting.fogged {
                materials.set("sky_state", &self.assets.sky_state);
            }
            materials
        })
    }
}
