//! What is laid over the terrain: depth cues, overlays and orders, then caps, then the look of memory.
//! The shaders of a view in relief get the same pictures from here.

use std::collections::HashMap;
use std::f32::consts::FRAC_PI_2;
use std::sync::Arc;
use std::time::Duration;

use crossbeam_channel::Receiver;
use godot::classes::geometry_instance_3d::ShadowCastingSetting;
use godot::classes::image::Format;
use godot::classes::{
    Camera3D, ImageTexture, MeshInstance3D, PlaneMesh, ShaderMaterial, TextureRect,
};
use godot::prelude::*;
use image::RgbaImage;
use image::imageops::{FilterType, resize};
use overseer_channel::{Camera, DryRun, ModOverlay, Rect, Toggles};
use overseer_view::{CropBox, Cutaway, DraftGhost, DraftShapes, ModOverlayImages, dry_run_mask};

use super::cut_faces::CutFaceMaterials;
use crate::frame::context::FrameContext;
use crate::frame::materials::Materials;
use crate::frame::resources;
use crate::planning::view::look::Uniforms;

/// Wider than any window at the farthest zoom.
const PLANE_SIZE: f32 = 1024.0;
/// Over water and particles, and under nametags.
pub const GROUND_PRIORITY: i32 = 50;
/// Over all that the server has sent. Only figures, names and what operators show each other come after.
const CAPS_PRIORITY: i32 = 110;
/// The media library has one of its own for games that do not.
const CRACK_FILE: &str = "crack_anylength.png";
const CRACK_PIXELS: u32 = 64;
const MAX_CRACK_STAGES: u32 = 32;

pub struct OverlayPlanes {
    /// The parent of the two planes, which only the top view has.
    root: Gd<Node3D>,
    picture: Gd<TextureRect>,
    memory: Gd<ShaderMaterial>,
    /// Those that draw the draft and the pointer.
    pointed: [Gd<ShaderMaterial>; 2],
    /// Those that draw orders and overlays.
    marked: [Gd<ShaderMaterial>; 3],
    /// Every one that reads `overseer_columns.gdshaderinc`.
    all: Vec<Gd<ShaderMaterial>>,
    /// These are what the shaders were last told.
    marks: HashMap<&'static str, Variant>,
    toggles: Option<Toggles>,
    mod_overlays: Vec<ModOverlay>,
    dry_run: Option<Arc<DryRun>>,
    look: Option<Uniforms>,
    is_relief: bool,
    crop_box: Option<CropBox>,
    level: Option<i32>,
    daylight: Option<f32>,
    shown: Option<Cutaway>,
    draft: DraftShapes,
    /// For how long it has shown.
    elapsed: Duration,
    /// By uniform. Making a texture costs far more than filling one.
    textures: HashMap<&'static str, ColumnTexture>,
    pictures: Option<Gd<ImageTexture>>,
    cracks: Option<Receiver<Option<RgbaImage>>>,
}

/// One texel a column.
struct ColumnTexture {
    size: (usize, usize),
    texels: Vec<u8>,
    texture: Gd<ImageTexture>,
}

impl OverlayPlanes {
    pub fn new(
        camera: &mut Gd<Camera3D>,
        mut picture: Gd<TextureRect>,
        cut_face_materials: &CutFaceMaterials,
        terrain: &Materials,
    ) -> Self {
        let memory = resources::material("overseer_remembered_tint");
        picture.set_material(&memory);
        let mut root = Node3D::new_alloc();
        root.set_position(Vector3::FORWARD * 2.0 * camera.get_near());
        camera.add_child(&root);
        let caps = add_plane("overseer_overlay_top", CAPS_PRIORITY, &mut root);
        let ground = add_plane("overseer_overlay_ground", GROUND_PRIORITY, &mut root);
        let marked = [caps.clone(), ground, cut_face_materials.skin.clone()];
        let others = [
            &memory,
            &cut_face_materials.rock,
            &cut_face_materials.crop_box,
            &terrain.solid,
            &terrain.blended,
        ];
        Self {
            all: marked.iter().chain(others).cloned().collect(),
            pointed: [caps, cut_face_materials.skin.clone()],
            marked,
            root,
            picture,
            memory,
            marks: HashMap::new(),
            toggles: None,
            mod_overlays: Vec::new(),
            dry_run: None,
            look: None,
            is_relief: false,
            crop_box: None,
            level: None,
            daylight: None,
            shown: None,
            draft: DraftShapes::default(),
            elapsed: Duration::ZERO,
            textures: HashMap::new(),
            pictures: None,
            cracks: None,
        }
    }

    pub fn shown(&self) -> Option<&Cutaway> {
        self.shown.as_ref()
    }

    pub fn apply_look(&mut self, look: Uniforms) {
        if self.look.as_ref() != Some(&look) {
            for (uniform, colour) in &look.colours {
                set(&mut self.all, uniform, colour);
            }
            for (uniform, share) in &look.shares {
                set(&mut self.all, uniform, share);
            }
            self.look = Some(look);
        }
    }

    pub fn set_relief(&mut self, is_relief: bool) {
        if std::mem::replace(&mut self.is_relief, is_relief) != is_relief {
            self.root.set_visible(!is_relief);
            (self.picture).set_material((!is_relief).then_some(&self.memory));
            set(&mut self.all, "is_relief", &is_relief);
        }
    }

    /// Returns whether that is a change.
    pub fn crop(&mut self, crop_box: Option<CropBox>) -> bool {
        let is_new = std::mem::replace(&mut self.crop_box, crop_box) != crop_box;
        if is_new {
            let area = crop_box.map_or(Vector4::ZERO, |CropBox { low, high, .. }| {
                Vector4::new(low.x, low.z, high.x, high.z) + Vector4::splat(0.5)
            });
            set(&mut self.all, "cut_area", &area);
        }
        is_new
    }

    /// Sets a uniform of `overseer_draft.gdshaderinc`.
    pub fn mark(&mut self, uniform: &'static str, value: Variant) {
        if self.marks.get(uniform) != Some(&value) {
            set(&mut self.pointed, uniform, &value);
            self.marks.insert(uniform, value);
        }
    }

    /// `ghosts` gets those that the draft needs.
    pub fn show_draft(&mut self, draft: &DraftShapes, ghosts: &mut Vec<DraftGhost>) {
        if self.draft == *draft {
            return;
        }
        self.draft.clone_from(draft);
        let mut area = Vector4i::new(1, 1, 0, 0);
        if let Some(mask) = draft.mask(ghosts) {
            let (rect, texels) = (mask.rect, mask.texels.as_flattened());
            self.paint("draft_mask", rect, Format::RGBA8, texels);
            area = Vector4i::new(rect.x0, rect.z0, rect.x1, rect.z1);
        }
        self.mark("draft", area.to_variant());
    }

    /// Says where on the sheet each of the layer's pictures is.
    pub fn set_picture_slots(&mut self, slots: &[u8]) {
        let row = Rect {
            x0: 1,
            x1: slots.len() as i32,
            z0: 0,
            z1: 0,
        };
        self.paint("picture_slots", row, Format::R8, slots);
    }

    pub fn set_pictures(&mut self, sheet: Option<Gd<ImageTexture>>) {
        if self.pictures != sheet {
            set(&mut self.all, "pictures", &sheet);
            self.pictures = sheet;
        }
    }

    pub fn toggle(&mut self, toggles: &Toggles) {
        if self.toggles.as_ref() == Some(toggles) {
            return;
        }
        self.toggles = Some(toggles.clone());
        for id in Toggles::BUILT_IN {
            self.set_on_planes(&format!("shows_{id}"), &toggles.is_on(id));
        }
    }

    /// Call it after [`Self::show`], with what that returned.
    pub fn show_mod_overlays(&mut self, overlays: &[ModOverlay], is_new_layer: bool) {
        if self.mod_overlays != overlays {
            self.mod_overlays = overlays.to_vec();
            self.set_on_planes("shows_mod_overlays", &!overlays.is_empty());
        } else if !is_new_layer {
            return;
        }
        if let Some(shown) = self.shown.as_ref().filter(|_| !overlays.is_empty()) {
            let layer = shown.observation();
            let (rect, images) = (layer.rect(), ModOverlayImages::new(layer, overlays));
            self.paint(
                "mod_fills",
                rect,
                Format::RGBA8,
                images.fills.as_flattened(),
            );
            self.paint(
                "mod_points",
                rect,
                Format::RGBA8,
                images.points.as_flattened(),
            );
        }
    }

    /// Call it after [`Self::show`], with what that returned.
    pub fn show_dry_run(&mut self, dry_run: Option<&Arc<DryRun>>, is_new_layer: bool) {
        if self.dry_run.as_ref() == dry_run && !is_new_layer {
            return;
        }
        self.dry_run = dry_run.cloned();
        self.mark("shows_dry_run", dry_run.is_some().to_variant());
        if let Some((shown, dry_run)) = self.shown.as_ref().zip(dry_run) {
            let layer = shown.observation();
            let (rect, texels) = (
                layer.rect(),
                dry_run_mask(dry_run, layer.rect(), layer.level()),
            );
            self.paint("dry_run", rect, Format::RGB8, texels.as_flattened());
        }
    }

    pub fn aim(&mut self, camera: &Camera, pixels: Vector2i) {
        let ((x, z), height) = (camera.centre(), camera.height());
        let window = Vector4::new(x, z, height * pixels.x as f32 / pixels.y as f32, height);
        (self.memory).set_shader_parameter("window", &window.to_variant());
        if self.level.replace(camera.level()) != self.level {
            set(&mut self.all, "cut_level", &(camera.level() as f32));
        }
    }

    /// With no cutaway, every column is capped. Returns whether it is another than before.
    pub fn show(&mut self, cutaway: Option<Cutaway>, ctx: &FrameContext) -> bool {
        let daylight = ctx.world.clock.daylight();
        if self.daylight.replace(daylight) != self.daylight {
            set(&mut self.all, "cut_daylight", &daylight);
        }
        self.load_cracks(ctx);
        let is_same = match (&self.shown, &cutaway) {
            (Some(old), Some(new)) => old.is_same(new),
            (old, new) => old.is_none() && new.is_none(),
        };
        if is_same {
            self.elapsed += Duration::from_secs_f32(ctx.seconds);
            self.animate_digging();
        } else {
            (self.shown, self.elapsed) = (cutaway, Duration::ZERO);
            self.paint_layer();
        }
        !is_same
    }

    fn paint_layer(&mut self) {
        let Some(shown) = self.shown.clone() else {
            return set(&mut self.all, "column_area", &Vector4i::ZERO);
        };
        let (layer, overlays) = (shown.observation(), shown.overlays());
        let rect = layer.rect();
        let area = Vector4i::new(rect.x0, rect.z0, rect.width() as i32, rect.depth() as i32);
        set(&mut self.all, "column_area", &area);
        self.paint("signs", rect, Format::R8, &overlays.signs);
        self.set_on_planes("is_live", &!layer.is_kept());
        self.paint(
            "columns",
            rect,
            Format::RGBA8,
            shown.columns().as_flattened(),
        );
        self.paint(
            "orders",
            rect,
            Format::RGBA8,
            shown.orders(self.elapsed).as_flattened(),
        );
        let features = shown.features().texels.as_flattened();
        self.paint("features", rect, Format::RGBA8, features);
        self.paint(
            "readings",
            rect,
            Format::RGBA8,
            overlays.readings.as_flattened(),
        );
    }

    fn paint(&mut self, uniform: &'static str, rect: Rect, format: Format, texels: &[u8]) {
        let size = (rect.width(), rect.depth());
        let image = || resources::image(size, false, format, texels);
        match self
            .textures
            .get_mut(uniform)
            .filter(|old| old.size == size)
        {
            Some(old) if old.texels == texels => {}
            Some(old) => {
                old.texels.copy_from_slice(texels);
                if let Some(image) = image() {
                    old.texture.update(&image);
                }
            }
            None => {
                let Some(texture) = resources::texture(image()) else {
                    return;
                };
                set(&mut self.all, uniform, &texture);
                self.textures.insert(
                    uniform,
                    ColumnTexture {
                        size,
                        texels: texels.to_vec(),
                        texture,
                    },
                );
            }
        }
    }

    fn set_on_planes(&mut self, uniform: &str, value: &impl ToGodot) {
        set(&mut self.marked, uniform, value);
    }

    fn animate_digging(&mut self) {
        if let Some(shown) = self.shown.as_ref().filter(|shown| shown.is_being_dug()) {
            let (rect, orders) = (shown.observation().rect(), shown.orders(self.elapsed));
            self.paint("orders", rect, Format::RGBA8, orders.as_flattened());
        }
    }

    fn load_cracks(&mut self, ctx: &FrameContext) {
        let job = self.cracks.get_or_insert_with(|| {
            let (library, problems) = (Arc::clone(&ctx.assets.library), ctx.problems.clone());
            ctx.workers.run(move || {
                let report = |error| problems.add(format!("{CRACK_FILE}: {error}"));
                let strip = library.render(CRACK_FILE).map_err(report).ok()?;
                let stages = strip.height().checked_div(strip.width())?;
                let height = CRACK_PIXELS * stages.clamp(1, MAX_CRACK_STAGES);
                Some(resize(&strip, CRACK_PIXELS, height, FilterType::Nearest))
            })
        });
        if let Ok(Some(strip)) = job.try_recv() {
            let size = (strip.width() as usize, strip.height() as usize);
            let texture = resources::texture(resources::image(size, false, Format::RGBA8, &strip));
            self.set_on_planes("cracks", &texture);
        }
    }
}

fn set(materials: &mut [Gd<ShaderMaterial>], uniform: &str, value: &impl ToGodot) {
    let (uniform, value) = (StringName::from(uniform), value.to_variant());
    for material in materials {
        material.set_shader_parameter(&uniform, &value);
    }
}

fn add_plane(shader: &str, priority: i32, root: &mut Gd<Node3D>) -> Gd<ShaderMaterial> {
    let mut material = resources::material(shader);
    material.set_render_priority(priority);
    let mut plane = PlaneMesh::new_gd();
    plane.set_size(Vector2::splat(PLANE_SIZE));
    plane.set_material(&material);
    let mut node = MeshInstance3D::new_alloc();
    node.set_mesh(&plane);
    node.set_cast_shadows_setting(ShadowCastingSetting::OFF);
    node.set_rotation(Vector3::new(FRAC_PI_2, 0.0, 0.0));
    root.add_child(&node);
    material
}
