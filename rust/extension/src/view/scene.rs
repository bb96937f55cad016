//! The view's own world: its camera, its light, the level meshes and the sheet over them.

use std::f32::consts::FRAC_PI_2;
use std::sync::Arc;

use glam::Vec3;
use godot::classes::camera_3d::ProjectionType;
use godot::classes::control::{LayoutPreset, MouseFilter};
use godot::classes::directional_light_3d::ShadowMode;
use godot::classes::environment::{AmbientSource, BgMode, ReflectionSource};
use godot::classes::geometry_instance_3d::ShadowCastingSetting;
use godot::classes::light_3d::Param;
use godot::classes::{
    Camera3D, DirectionalLight3D, Environment, Material, MeshInstance3D, PlaneMesh, ShaderMaterial,
    SubViewport, SubViewportContainer,
};
use godot::prelude::*;
use overseer_planning::{Camera, Facing, Observation, Pos, Preview, Rect, View};

use super::columns;
use super::levels::Levels;
use super::studio::Studio;
use crate::assets::{self, Assets};
use crate::axes;
use crate::session::Turn;

/// How far above the level the camera is. Taller actors are cut off.
const CAMERA_HEIGHT: f32 = 8.0;
/// Reaches past the lowest slice.
const CAMERA_REACH: f32 = CAMERA_HEIGHT + 12.0;
/// Wider than any window at the farthest zoom.
const SHEET_SIZE: f32 = 1024.0;
const BACKGROUND: Color = Color::from_rgb(0.1, 0.1, 0.11);
/// Enough to plan by at night and in shadow.
const AMBIENT_FILL: f32 = 0.55;

pub struct Scene {
    pub container: Gd<SubViewportContainer>,
    pub viewport: Gd<SubViewport>,
    pub levels: Levels,
    pub studio: Studio,
    camera: Gd<Camera3D>,
    sun: Gd<DirectionalLight3D>,
    sheet: Gd<ShaderMaterial>,
    /// The [`View::changes`] that is drawn, if anything is.
    drawn: Option<u64>,
}

/// The parts of a [`View`] that are drawn. Cheap to make: observations share their cells.
pub struct Sitting {
    camera: Camera,
    preview: Option<Preview>,
    has_draft: bool,
    pointer: Option<Pos>,
    highlight: Option<Pos>,
    kept: Vec<Observation>,
    changes: u64,
}

impl Sitting {
    pub fn of(view: &View, pointer: Option<Pos>, highlight: Option<Pos>) -> Self {
        Self {
            camera: view.camera().clone(),
            preview: view.desk().preview(pointer),
            has_draft: view.desk().draft().is_some(),
            pointer,
            highlight,
            kept: view.kept().to_vec(),
            changes: view.changes(),
        }
    }
}

impl Scene {
    pub fn new(assets: &Assets) -> Self {
        let mut environment = Environment::new_gd();
        environment.set_background(BgMode::COLOR);
        environment.set_bg_color(BACKGROUND);
        environment.set_ambient_source(AmbientSource::COLOR);
        environment.set_ambient_light_color(Color::WHITE);
        environment.set_ambient_light_energy(AMBIENT_FILL);
        environment.set_reflection_source(ReflectionSource::DISABLED);

        let mut camera = Camera3D::new_alloc();
        camera.set_projection(ProjectionType::ORTHOGONAL);
        camera.set_rotation(Vector3::new(-FRAC_PI_2, 0.0, 0.0));
        camera.set_far(CAMERA_REACH);
        camera.set_environment(&environment);

        let mut sheet = assets::material("overseer_columns");
        sheet.set_render_priority(Material::RENDER_PRIORITY_MAX);
        let mut plane = PlaneMesh::new_gd();
        plane.set_size(Vector2::splat(SHEET_SIZE));
        plane.set_material(&sheet);
        let mut cover = MeshInstance3D::new_alloc();
        cover.set_mesh(&plane);
        cover.set_cast_shadows_setting(ShadowCastingSetting::OFF);
        cover.set_rotation(Vector3::new(FRAC_PI_2, 0.0, 0.0));
        cover.set_position(Vector3::FORWARD * 2.0 * camera.get_near());
        camera.add_child(&cover);

        let mut sun = DirectionalLight3D::new_alloc();
        sun.set_shadow(true);
        sun.set_shadow_mode(ShadowMode::ORTHOGONAL);
        sun.hide();

        // Faces against the unknown are missing, so the ones that remain must stop light both ways.
        let mut materials = assets.materials();
        materials.shadows = ShadowCastingSetting::DOUBLE_SIDED;
        let terrain = Node3D::new_alloc();
        let mut viewport = SubViewport::new_alloc();
        viewport.set_use_own_world_3d(true);
        viewport.set_disable_input(true);
        viewport.add_child(&camera);
        viewport.add_child(&sun);
        viewport.add_child(&terrain);
        let studio = Studio::new(assets);
        viewport.add_child(&studio.viewport);

        let mut container = SubViewportContainer::new_alloc();
        container.set_stretch(true);
        container.set_mouse_filter(MouseFilter::IGNORE);
        container.set_anchors_preset(LayoutPreset::FULL_RECT);
        container.add_child(&viewport);
        Self {
            container,
            viewport,
            levels: Levels::new(terrain, Arc::clone(&assets.tables), materials),
            studio,
            camera,
            sun,
            sheet,
            drawn: None,
        }
    }

    pub fn is_drawn(&self) -> bool {
        self.drawn.is_some()
    }

    /// Returns whether what is drawn has changed.
    pub fn draw(&mut self, view: &Sitting, turn: &Turn) -> bool {
        self.aim(&view.camera);
        self.outline(view, turn);
        let shown = turn.observation.as_ref();
        let level = shown.map(Observation::level);
        let is_meshed = self
            .levels
            .update(&view.kept, level, &turn.workers, turn.deadline);
        let drawn = is_meshed.then_some(view.changes);
        let changed = std::mem::replace(&mut self.drawn, drawn) != drawn;
        if changed {
            let terrain = &mut self.levels.materials;
            let materials = [&mut self.sheet, &mut terrain.solid, &mut terrain.blended];
            columns::show(shown.filter(|_| is_meshed), materials);
        }
        changed
    }

    /// Outlines the cells that are pointed at or highlighted, and shows the draft with its ghost.
    fn outline(&mut self, view: &Sitting, turn: &Turn) {
        let (level, preview) = (view.camera.level(), view.preview.as_ref());
        let area = |rect: Option<Rect>| {
            let empty = Vector4i::new(1, 1, 0, 0);
            rect.map_or(empty, |r| Vector4i::new(r.x0, r.z0, r.x1, r.z1))
                .to_variant()
        };
        let cell = |pos: Option<Pos>| {
            area(
                pos.filter(|pos| pos.y == level)
                    .map(|pos| Rect::between(pos, pos)),
            )
        };
        let strength = match preview {
            Some(preview) if preview.level != level => 0.25,
            _ if view.has_draft => 1.0,
            _ => 0.75,
        };
        let facing = preview
            .and_then(|preview| preview.facing)
            .map_or((0, 0), Facing::step);
        let ghost = self.studio.work(preview, turn);
        for (name, value) in [
            ("pointer", cell(view.pointer)),
            ("highlight", cell(view.highlight)),
            ("draft", area(preview.map(|preview| preview.rect))),
            ("draft_strength", strength.to_variant()),
            ("draft_fits", preview.is_none_or(|p| p.fits).to_variant()),
            ("draft_facing", Vector2i::from_tuple(facing).to_variant()),
            (
                "draft_has_head",
                preview.is_some_and(|p| p.has_head).to_variant(),
            ),
            ("ghost", ghost.to_variant()),
        ] {
            self.sheet.set_shader_parameter(name, &value);
        }
    }

    pub fn follow_sky(&mut self, ordinary: Option<Gd<DirectionalLight3D>>, daylight: f32) {
        self.sheet
            .set_shader_parameter("daylight", &daylight.to_variant());
        self.sun.set_visible(ordinary.is_some());
        if let Some(ordinary) = ordinary {
            self.sun.set_basis(ordinary.get_global_basis());
            self.sun.set_color(ordinary.get_color());
            self.sun
                .set_param(Param::ENERGY, ordinary.get_param(Param::ENERGY));
        }
    }

    fn aim(&mut self, camera: &Camera) {
        let (x, z) = camera.centre();
        let above = camera.level() as f32 + CAMERA_HEIGHT;
        self.camera
            .set_position(axes::point(Vec3::new(x, above, z)));
        self.camera.set_size(camera.height());
    }
}
