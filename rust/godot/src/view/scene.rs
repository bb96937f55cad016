//! The view's own world: its camera, its light, the level meshes and the sheets over them.

use std::sync::Arc;

use godot::classes::geometry_instance_3d::ShadowCastingSetting;
use godot::classes::viewport::Msaa;
use godot::classes::{Camera3D, DirectionalLight3D, WorldEnvironment};
use godot::prelude::*;
use overseer_channel::{Camera, Facing, Observation, Pos, Preview, Rect, Toggles, View};
use overseer_mesh::Style;
use overseer_view::{Cutaway, Plinth};

use super::charts::Charts;
use super::levels::Levels;
use super::light::{CORNER_FILL, LAMP_COLOUR, Light};
use super::look::OverseerLook;
use super::relief::{Finishes, Sides};
use super::sheets::Sheets;
use super::studio::Studio;
use super::viewing::{HEADSET_PIXELS, Viewing, focus_of};
use crate::assets::Assets;
use crate::axes;
use crate::paint::Painter;
use crate::session::Turn;
use crate::stretch::Stretched;

pub struct Scene {
    pub screen: Stretched,
    /// The parent of the levels, and of borrowed particles.
    pub stage: Gd<Node3D>,
    pub levels: Levels,
    pub charts: Charts,
    studio: Studio,
    camera: Gd<Camera3D>,
    light: Light,
    pub sheets: Sheets,
    sides: Sides,
    usual_look: Gd<OverseerLook>,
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
    plinth: Option<Plinth>,
}

impl Sitting {
    /// Of one layer, with nobody at the desk.
    pub fn still(
        camera: Camera,
        layer: Observation,
        toggles: Toggles,
        plinth: Option<Plinth>,
    ) -> Self {
        Self {
            camera,
            preview: None,
            has_draft: false,
            pointer: None,
            highlight: None,
            kept: vec![layer],
            toggles,
            plinth,
        }
    }

    pub fn of(
        view: &View,
        pointer: Option<Pos>,
        highlight: Option<Pos>,
        plinth: Option<Plinth>,
    ) -> Self {
        Self {
            camera: view.camera().clone(),
            preview: view.desk().preview(pointer),
            has_draft: view.desk().draft().is_some(),
            pointer,
            highlight,
            kept: view.kept().to_vec(),
            toggles: view.desk().toggles(),
            plinth,
        }
    }
}

impl Scene {
    pub fn new(assets: &Assets) -> Self {
        let light = Light::new();
        let mut camera = Camera3D::new_alloc();
        let mut environment = WorldEnvironment::new_alloc();
        environment.set_environment(&light.environment);

        // Faces against the unknown are missing, so the ones that remain must stop light both ways.
        let mut materials = assets.materials();
        materials.shadows = ShadowCastingSetting::DOUBLE_SIDED;
        materials.set("lamp_colour", &LAMP_COLOUR);
        materials.set("corner_fill", &CORNER_FILL);
        let mut stage = Node3D::new_alloc();
        let (mut screen, studio) = (Stretched::new(), Studio::new(assets));
        screen.viewport.add_child(&environment);
        screen.viewport.add_child(&camera);
        screen.viewport.add_child(&light.sun);
        screen.viewport.add_child(&stage);
        screen.viewport.add_child(&studio.viewport);

        let finishes = Finishes::new();
        Self {
            sheets: Sheets::new(&mut camera, screen.picture.clone(), &finishes, &materials),
            sides: Sides::new(&mut stage, &finishes),
            levels: Levels::new(
                stage.clone(),
                Arc::clone(&assets.tables),
                materials,
                finishes,
            ),
            charts: Charts::default(),
            usual_look: OverseerLook::new_gd(),
            screen,
            stage,
            studio,
            camera,
            light,
        }
    }

    /// Sizes the picture, or hides it, and gives it a look.
    pub fn frame(&mut self, viewing: &Viewing, look: &Option<Gd<OverseerLook>>) {
        let Stretched { picture, viewport } = &mut self.screen;
        picture.set_visible(viewing.draws_map);
        let pixels = Vector2i::splat(if viewing.draws_map { 0 } else { HEADSET_PIXELS });
        if viewport.get_size_2d_override() != pixels {
            viewport.set_size_2d_override(pixels);
        }
        // From straight above, every edge is level or upright already.
        let outer = picture
            .get_viewport()
            .filter(|_| viewing.is_relief() && viewing.draws_map);
        viewport.set_msaa_3d(outer.map_or(Msaa::DISABLED, |outer| outer.get_msaa_3d()));
        self.screen.fit(viewing.stretch());
        self.sheets.set_relief(viewing.is_relief());
        let look = look.as_ref().unwrap_or(&self.usual_look).bind();
        self.sheets.wear(look.uniforms());
        self.light.wear(&look, viewing.is_relief());
    }

    /// Closes the block, and cuts off what is outside it.
    pub fn stand_on(&mut self, plinth: Option<Plinth>) {
        if self.sheets.crop(plinth) {
            self.sides.fit(plinth);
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
        viewing: &Viewing,
        ordinary_sun: Option<Gd<DirectionalLight3D>>,
        turn: &Turn,
    ) -> bool {
        // This takes in the icons that the panels wait for.
        Painter::of(turn);
        self.light.follow(ordinary_sun, turn.world.clock.daylight());
        self.aim(&view.camera, viewing);
        self.outline(view, turn);
        let style = if viewing.is_relief() {
            Style::World
        } else {
            Style::Plan
        };
        let mut meshed = self.levels.update(&view.kept, style, turn);
        if let Some((cutaway, plinth)) = meshed.as_mut().zip(view.plinth) {
            cutaway.crop(plinth.cells());
        }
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
        self.sheets.mask(preview);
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
            self.sheets.mark(name, value);
        }
    }

    fn aim(&mut self, camera: &Camera, viewing: &Viewing) {
        viewing.aim(&mut self.camera, camera);
        let focus = axes::point(focus_of(camera));
        self.light
            .reach(self.camera.get_position().distance_to(focus));
        self.sheets.aim(camera, self.screen.viewport.get_size());
    }
}
