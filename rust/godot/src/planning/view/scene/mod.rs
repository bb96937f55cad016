//! The view's own world: its camera, its light, the level meshes and the overlays on them.

mod active_camera;
mod cut_faces;
mod ghost_renderer;
mod levels;
pub mod light;
mod minimap;
mod node_pictures;
mod overlay_planes;
mod people;
mod sprite_batch;

use std::sync::Arc;

use godot::classes::geometry_instance_3d::ShadowCastingSetting;
use godot::classes::viewport::Msaa;
use godot::classes::{Camera3D, DirectionalLight3D, WorldEnvironment};
use godot::prelude::*;
use overseer_channel::{Camera, DryRun, ModOverlay, Observation, Pos, Rect, Toggles, ViewState};
use overseer_mesh::Style;
use overseer_view::{CropBox, Cutaway, DraftShapes, PictureSlots, focus_of};

pub use self::active_camera::ActiveCamera;
use self::active_camera::HEADSET_PIXELS;
use self::cut_faces::{CutFaceMaterials, Sides};
use self::ghost_renderer::GhostRenderer;
use self::levels::Levels;
use self::light::{CORNER_FILL, LAMP_COLOUR, Light};
use self::minimap::MinimapCache;
use self::node_pictures::NodePictures;
use self::overlay_planes::OverlayPlanes;
use self::people::People;
pub use self::people::PeopleView;
use super::look::OverseerLook;
use crate::axes;
use crate::frame::assets::Assets;
use crate::frame::canvas::Painter;
use crate::frame::cavalier_viewport::StretchedViewport;
use crate::frame::context::FrameContext;

/// The shaders count on this for the last mipmap that keeps pictures apart.
const PICTURE_PIXELS: i32 = 32;

pub struct Scene {
    pub screen: StretchedViewport,
    /// The parent of the levels, and of entities and particles.
    pub root: Gd<Node3D>,
    pub levels: Levels,
    pub minimap: MinimapCache,
    pub people: People,
    ghost_renderer: GhostRenderer,
    /// Of far ground, ore overhead and what is planned.
    pictures: NodePictures,
    picture_slots: PictureSlots,
    camera: Gd<Camera3D>,
    light: Light,
    pub planes: OverlayPlanes,
    sides: Sides,
    default_look: Gd<OverseerLook>,
}

/// The parts of a [`ViewState`] that are drawn. Cheap to make: observations share their cells.
pub struct ViewSnapshot {
    camera: Camera,
    draft: DraftShapes,
    dry_run: Option<Arc<DryRun>>,
    pointer: Option<Pos>,
    highlight: Option<Pos>,
    kept: Vec<Observation>,
    toggles: Toggles,
    /// These are the mods' overlays that are toggled on.
    mod_overlays: Vec<ModOverlay>,
    crop_box: Option<CropBox>,
}

impl ViewSnapshot {
    /// It shows one layer, with no draft and no pointer.
    pub fn still(
        camera: Camera,
        layer: Observation,
        toggles: Toggles,
        crop_box: Option<CropBox>,
    ) -> Self {
        Self {
            camera,
            draft: DraftShapes::default(),
            dry_run: None,
            pointer: None,
            highlight: None,
            kept: vec![layer],
            mod_overlays: Vec::new(),
            toggles,
            crop_box,
        }
    }

    pub fn of(
        view: &ViewState,
        pointer: Option<Pos>,
        highlight: Option<Pos>,
        crop_box: Option<CropBox>,
    ) -> Self {
        let toggles = view.editor().toggles();
        let mod_overlays = view.fortress().info().overlays.iter();
        Self {
            mod_overlays: mod_overlays
                .filter(|overlay| toggles.is_on(&overlay.id))
                .cloned()
                .collect(),
            camera: view.camera().clone(),
            draft: DraftShapes::of(view, pointer),
            dry_run: view.dry_run().cloned(),
            pointer,
            highlight,
            kept: view.kept().to_vec(),
            toggles: toggles.clone(),
            crop_box,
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
        materials.set("is_cutaway", &true);
        let mut root = Node3D::new_alloc();
        let (mut screen, ghost_renderer) = (StretchedViewport::new(), GhostRenderer::new(assets));
        screen.viewport.add_child(&environment);
        screen.viewport.add_child(&camera);
        screen.viewport.add_child(&light.sun);
        screen.viewport.add_child(&root);
        screen.viewport.add_child(&ghost_renderer.pictures.viewport);
        let pictures = NodePictures::new(assets, PictureSlots::SIDE as i32, PICTURE_PIXELS);
        screen.viewport.add_child(&pictures.viewport);

        let cut_face_materials = CutFaceMaterials::new();
        Self {
            planes: OverlayPlanes::new(
                &mut camera,
                screen.picture.clone(),
                &cut_face_materials,
                &materials,
            ),
            sides: Sides::new(&mut root, &cut_face_materials),
            levels: Levels::new(
                root.clone(),
                Arc::clone(&assets.tables),
                materials,
                cut_face_materials,
            ),
            minimap: MinimapCache::default(),
            people: People::new(&mut root),
            default_look: OverseerLook::new_gd(),
            screen,
            root,
            ghost_renderer,
            pictures,
            picture_slots: PictureSlots::default(),
            camera,
            light,
        }
    }

    /// Sizes the picture, or hides it, and gives it a look.
    pub fn configure(&mut self, active_camera: &ActiveCamera, look: &Option<Gd<OverseerLook>>) {
        let StretchedViewport { picture, viewport } = &mut self.screen;
        picture.set_visible(active_camera.draws_map);
        let pixels = Vector2i::splat(if active_camera.draws_map {
            0
        } else {
            HEADSET_PIXELS
        });
        if viewport.get_size_2d_override() != pixels {
            viewport.set_size_2d_override(pixels);
        }
        // From straight above, every edge is level or upright already.
        let outer = picture
            .get_viewport()
            .filter(|_| active_camera.is_relief() && active_camera.draws_map);
        viewport.set_msaa_3d(outer.map_or(Msaa::DISABLED, |outer| outer.get_msaa_3d()));
        self.screen.fit(active_camera.stretch());
        self.planes.set_relief(active_camera.is_relief());
        let look = look.as_ref().unwrap_or(&self.default_look).bind();
        self.planes.apply_look(look.uniforms());
        self.light.apply_look(&look, active_camera.is_relief());
    }

    /// Closes the block, and cuts off what is outside it.
    pub fn crop(&mut self, crop_box: Option<CropBox>) {
        if self.planes.crop(crop_box) {
            self.sides.fit(crop_box);
        }
    }

    /// The layer on the screen. The view's latest follows as soon as it has been meshed.
    pub fn drawn(&self) -> Option<&Observation> {
        self.cutaway().map(Cutaway::observation)
    }

    pub fn cutaway(&self) -> Option<&Cutaway> {
        self.planes.shown()
    }

    /// Returns whether another layer is drawn now.
    pub fn draw(
        &mut self,
        view: &ViewSnapshot,
        active_camera: &ActiveCamera,
        ordinary_sun: Option<Gd<DirectionalLight3D>>,
        ctx: &FrameContext,
    ) -> bool {
        // This takes in the icons that the panels wait for.
        Painter::of(ctx);
        self.light.follow(ordinary_sun, ctx.world.clock.daylight());
        self.aim(&view.camera, active_camera);
        self.outline(view, ctx);
        let style = if active_camera.is_relief() {
            Style::World
        } else {
            Style::Plan
        };
        let mut meshed = self.levels.update(&view.kept, style, ctx);
        if let Some((cutaway, crop_box)) = meshed.as_mut().zip(view.crop_box) {
            cutaway.crop(crop_box.cells());
        }
        ctx.cutaway.replace(meshed.clone());
        self.planes.toggle(&view.toggles);
        let is_new = self.planes.show(meshed, ctx);
        self.planes.show_mod_overlays(&view.mod_overlays, is_new);
        self.planes.show_dry_run(view.dry_run.as_ref(), is_new);
        if let Some(shown) = self.planes.shown().filter(|_| is_new) {
            let slots = self.picture_slots.assign(&shown.features().pictured);
            self.pictures
                .draw(self.picture_slots.places().collect(), ctx);
            self.planes.set_picture_slots(&slots);
        }
        self.planes.set_pictures(self.pictures.texture());
        is_new
    }

    /// Outlines the cells that are pointed at or highlighted, and shows the draft with its ghosts.
    fn outline(&mut self, view: &ViewSnapshot, ctx: &FrameContext) {
        let level = view.camera.level();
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
        let ends = view.draft.drawn.last().and_then(|shape| shape.ends);
        let ends = ends.filter(|[start, _]| start.y == level);
        let line = ends.map_or(Vector4i::ZERO, |[a, b]| Vector4i::new(a.x, a.z, b.x, b.z));
        self.planes
            .show_draft(&view.draft, &mut self.ghost_renderer.ghosts);
        let ghosts = self.ghost_renderer.work(ctx);
        for (name, value) in [
            ("pointer", cell(view.pointer)),
            ("highlight", cell(view.highlight)),
            ("draft_ends", line.to_variant()),
            ("draft_ghosts", ghosts.to_variant()),
        ] {
            self.planes.mark(name, value);
        }
    }

    fn aim(&mut self, camera: &Camera, active_camera: &ActiveCamera) {
        active_camera.aim(&mut self.camera, camera);
        let focus = axes::point(focus_of(camera));
        self.light
            .reach(self.camera.get_position().distance_to(focus));
        self.planes.aim(camera, self.screen.viewport.get_size());
    }
}
