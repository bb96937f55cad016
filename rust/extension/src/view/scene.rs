//! The view's own world: its camera, its light, the level meshes and the sheets over them.

use std::f32::consts::FRAC_PI_2;
use std::sync::Arc;

use glam::Vec3;
use godot::classes::camera_3d::ProjectionType;
use godot::classes::control::{LayoutPreset, MouseFilter};
use godot::classes::geometry_instance_3d::ShadowCastingSetting;
use godot::classes::{Camera3D, DirectionalLight3D, SubViewport, SubViewportContainer};
use godot::prelude::*;
use overseer_cutaway::Cutaway;
use overseer_planning::{Camera, Facing, Observation, Pos, Preview, Rect, Toggles, View};

use super::levels::Levels;
use super::light::{CORNER_FILL, LAMP_COLOUR, Light};
use super::sheets::Sheets;
use super::studio::Studio;
use crate::assets::Assets;
use crate::axes;
use crate::session::Turn;

/// How far above the level the camera is. Taller actors are cut off.
const CAMERA_HEIGHT: f32 = 8.0;
/// Reaches past the lowest slice.
const CAMERA_REACH: f32 = CAMERA_HEIGHT + 12.0;

pub struct Scene {
    pub container: Gd<SubViewportContainer>,
    pub viewport: Gd<SubViewport>,
    /// The parent of the levels, and of borrowed particles.
    pub stage: Gd<Node3D>,
    pub levels: Levels,
    pub studio: Studio,
    camera: Gd<Camera3D>,
    light: Light,
    sheets: Sheets,
}

/// The parts of a [`View`] that are drawn. Cheap to make: observations share their cells.
pub struct Sitting {
    camera: Camera,
    preview: Option<Preview>,
    has_draft: bool,
    pointer: Option<Pos>,
    highlight: Option<Pos>,
    kept: Vec<Observation>,
    toggles: Toggles,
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
            toggles: view.desk().toggles(),
        }
    }
}

impl Scene {
    pub fn new(assets: &Assets) -> Self {
        let light = Light::new();
        let mut camera = Camera3D::new_alloc();
        camera.set_projection(ProjectionType::ORTHOGONAL);
        camera.set_rotation(Vector3::new(-FRAC_PI_2, 0.0, 0.0));
        camera.set_far(CAMERA_REACH);
        camera.set_environment(&light.environment);

        // Faces against the unknown are missing, so the ones that remain must stop light both ways.
        let mut materials = assets.materials();
        materials.shadows = ShadowCastingSetting::DOUBLE_SIDED;
        materials.set("lamp_colour", &LAMP_COLOUR);
        materials.set("corner_fill", &CORNER_FILL);
        let stage = Node3D::new_alloc();
        let mut viewport = SubViewport::new_alloc();
        viewport.set_use_own_world_3d(true);
        viewport.set_disable_input(true);
        viewport.add_child(&camera);
        viewport.add_child(&light.sun);
        viewport.add_child(&stage);
        let studio = Studio::new(assets);
        viewport.add_child(&studio.viewport);

        let mut container = SubViewportContainer::new_alloc();
        container.set_stretch(true);
        container.set_mouse_filter(MouseFilter::IGNORE);
        container.set_anchors_preset(LayoutPreset::FULL_RECT);
        container.add_child(&viewport);
        Self {
            sheets: Sheets::new(&mut camera, &mut container),
            levels: Levels::new(stage.clone(), Arc::clone(&assets.tables), materials),
            container,
            viewport,
            stage,
            studio,
            camera,
            light,
        }
    }

    /// The layer on the screen. The view's latest follows as soon as it has been meshed.
    pub fn drawn(&self) -> Option<&Observation> {
        self.cutaway().map(Cutaway::observation)
    }

    pub fn cutaway(&self) -> Option<&Cutaway> {
        self.sheets.shown()
    }

    /// Returns whether another layer is drawn now.
    pub fn draw(
        &mut self,
        view: &Sitting,
        ordinary_sun: Option<Gd<DirectionalLight3D>>,
        turn: &Turn,
    ) -> bool {
        self.light.follow(ordinary_sun, turn.world.clock.daylight());
        self.aim(&view.camera);
        self.outline(view, turn);
        let meshed = self.levels.update(&view.kept, turn);
        turn.cutaway.replace(meshed.clone());
        self.sheets.toggle(view.toggles);
        self.sheets.show(meshed, turn)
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
        let ends = preview.and_then(|preview| preview.ends);
        let line = ends.map_or(Vector4i::ZERO, |[a, b]| Vector4i::new(a.x, a.z, b.x, b.z));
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
            ("draft_joins", ends.is_some().to_variant()),
            ("draft_ends", line.to_variant()),
            ("ghost", ghost.to_variant()),
        ] {
            self.sheets.caps.set_shader_parameter(name, &value);
        }
    }

    fn aim(&mut self, camera: &Camera) {
        let (x, z) = camera.centre();
        let above = camera.level() as f32 + CAMERA_HEIGHT;
        self.camera
            .set_position(axes::point(Vec3::new(x, above, z)));
        self.camera.set_size(camera.height());
        self.sheets.aim(camera, self.viewport.get_size());
    }
}
