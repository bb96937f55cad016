//! An actor's mesh node. It remembers what Godot has been told, and tells it only what changed.

use std::rc::Rc;

use glam::Vec4;
use godot::classes::MeshInstance3D;
use godot::prelude::*;
use overseer_entities::Animator;
use overseer_mesh::brightness;
use overseer_world::Object;

use super::asset_cache::{EntityAssetCache, EntityAssets, Lighting};
use super::bone_texture::{BoneTexture, MAX_BONES};
use super::upload::Parts;
use crate::owned::Owned;
use overseer_client::Problems;

/// A posed mesh's bounds are this much too large, so that they seldom have to grow.
const BOUNDS_SLACK: f32 = 1.25;
const MAX_REACH: f32 = 10_000.0;
const WHOLE_SHEET: Vec4 = Vec4::new(0.0, 0.0, 1.0, 1.0);

pub struct MeshNode {
    pub node: Gd<MeshInstance3D>,
    _owned: Owned<MeshInstance3D>,
    pub animator: Option<Animator>,
    entity_assets: Option<EntityAssets>,
    transform: Transform3D,
    is_shown: bool,
    shows_through: bool,
    lighting: Option<Lighting>,
    cell: Vec4,
    /// Where its bones are in the texture, if it was posed in the last frame, and which pose.
    posed: Option<(usize, u64)>,
    reach: f32,
}

impl MeshNode {
    /// Hidden, and without a mesh.
    pub fn new(object: &Object, parent: &mut Gd<Node3D>) -> Self {
        let mut node = MeshInstance3D::new_alloc();
        node.hide();
        node.set_meta("object_name", &object.name.to_variant());
        node.set_meta("is_player", &object.is_player.to_variant());
        parent.add_child(&node);
        Self {
            _owned: Owned::new(node.clone()),
            node,
            animator: None,
            entity_assets: None,
            transform: Transform3D::IDENTITY,
            is_shown: false,
            shows_through: false,
            lighting: None,
            cell: WHOLE_SHEET,
            posed: None,
            reach: 0.0,
        }
    }

    pub fn is_placeholder(&self) -> bool {
        let parts = self
            .entity_assets
            .as_ref()
            .map(|entity_assets| &entity_assets.mesh.parts);
        matches!(parts, Some(Parts::Placeholder))
    }

    pub fn use_assets(&mut self, entity_assets: Option<EntityAssets>) {
        let mesh_of = |entity_assets: &Option<EntityAssets>| {
            entity_assets
                .as_ref()
                .map(|applied| Rc::as_ptr(&applied.mesh))
        };
        if mesh_of(&entity_assets) != mesh_of(&self.entity_assets) {
            let mesh = entity_assets
                .as_ref()
                .map(|entity_assets| &entity_assets.mesh);
            self.node.set_mesh(mesh.and_then(|mesh| mesh.mesh.as_ref()));
            self.animator = mesh.and_then(|mesh| mesh.rig.clone()).map(Animator::new);
            self.node.set_custom_aabb(Aabb::default());
            self.set("first_bone", -1);
            (self.lighting, self.posed, self.reach) = (None, None, 0.0);
        }
        for (surface, material) in (0..).zip(
            entity_assets
                .iter()
                .flat_map(|entity_assets| &entity_assets.materials),
        ) {
            self.node
                .set_surface_override_material(surface, &**material);
        }
        self.entity_assets = entity_assets;
    }

    pub fn place(&mut self, transform: Transform3D) {
        if std::mem::replace(&mut self.transform, transform) != transform {
            self.node.set_transform(transform);
        }
    }

    pub fn light(&mut self, lighting: Lighting, asset_cache: &mut EntityAssetCache) {
        if self.lighting.replace(lighting) == Some(lighting) {
            return;
        }
        if let Some(Parts::Terrain(surfaces)) = self
            .entity_assets
            .as_ref()
            .map(|applied| &applied.mesh.parts)
        {
            let materials = asset_cache.terrain(lighting);
            for (surface, &is_blended) in (0..).zip(surfaces) {
                let material = if is_blended {
                    &materials.blended
                } else {
                    &materials.solid
                };
                self.node.set_surface_override_material(surface, material);
            }
        } else {
            self.set(
                "node_light",
                Vector2::from_array(lighting.levels.map(brightness)),
            );
            self.set("fogged", lighting.fogged);
            self.set("steps_below", f32::from(lighting.steps_below));
        }
    }

    /// Whether it shows as a silhouette where something is in front of it.
    pub fn show_through(&mut self, is_wanted: bool, asset_cache: &mut EntityAssetCache) {
        if std::mem::replace(&mut self.shows_through, is_wanted) != is_wanted {
            (self.node).set_material_overlay(is_wanted.then(|| asset_cache.silhouette()));
        }
    }

    /// Shows one cell of a sprite sheet, or else the whole texture.
    pub fn crop(&mut self, cell: Option<Vec4>) {
        let cell = cell.unwrap_or(WHOLE_SHEET);
        if std::mem::replace(&mut self.cell, cell) != cell {
            self.set("cell", Vector4::from_array(cell.to_array()));
        }
    }

    /// Needed in every frame in which it shows.
    pub fn pose(&mut self, bones: &mut BoneTexture, problems: &Problems) {
        let Some(animator) = &mut self.animator else {
            return;
        };
        let first = bones.take(animator.skin().len());
        let posed = first.map(|first| (first, animator.pose()));
        let before = std::mem::replace(&mut self.posed, posed);
        match first {
            None => problems.add(format!(
                "actors past {MAX_BONES} bones in all are not posed"
            )),
            Some(first) if posed != before => {
                bones.write(first, animator.skin());
                let reach = animator.reach().min(MAX_REACH);
                if reach > self.reach {
                    self.reach = reach * BOUNDS_SLACK;
                    self.node.set_custom_aabb(Aabb::default().grow(self.reach));
                }
            }
            Some(_) => {}
        }
        if first.is_none() || first != before.map(|(first, _)| first) {
            self.set("first_bone", first.map_or(-1, |first| first as i32));
        }
    }

    /// This runs scripts, which may free the node.
    pub fn show(&mut self, is_shown: bool) {
        self.posed = self.posed.filter(|_| is_shown);
        if std::mem::replace(&mut self.is_shown, is_shown) != is_shown {
            self.node.set_visible(is_shown);
        }
    }

    fn set(&mut self, uniform: &str, value: impl ToGodot) {
        self.node
            .set_instance_shader_parameter(uniform, &value.to_variant());
    }
}
