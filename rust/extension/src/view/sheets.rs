//! What is laid over the terrain: depth cues, overlays and orders, then caps, then the look of memory.

use std::f32::consts::FRAC_PI_2;
use std::sync::Arc;
use std::time::Duration;

use crossbeam_channel::Receiver;
use godot::classes::geometry_instance_3d::ShadowCastingSetting;
use godot::classes::image::Format;
use godot::classes::{
    Camera3D, Image, ImageTexture, Material, MeshInstance3D, PlaneMesh, ShaderMaterial,
    SubViewportContainer,
};
use godot::prelude::*;
use image::RgbaImage;
use image::imageops::{FilterType, resize};
use overseer_cutaway::Cutaway;
use overseer_planning::{Camera, Observation, Rect, Toggle, Toggles};

use crate::assets;
use crate::session::Turn;

/// Wider than any window at the farthest zoom.
const SHEET_SIZE: f32 = 1024.0;
/// Over water and particles, and under nametags.
const GROUND_PRIORITY: i32 = 50;
/// The media library has one of its own for games that do not.
const CRACK_FILE: &str = "crack_anylength.png";
const CRACK_PIXELS: u32 = 64;
const MAX_CRACK_STAGES: u32 = 32;

pub struct Sheets {
    /// It also draws the draft and the pointer.
    pub caps: Gd<ShaderMaterial>,
    ground: Gd<ShaderMaterial>,
    memory: Gd<ShaderMaterial>,
    shown: Option<Cutaway>,
    /// For how long it has shown.
    elapsed: Duration,
    orders: Option<Gd<ImageTexture>>,
    cracks: Option<Receiver<Option<RgbaImage>>>,
}

impl Sheets {
    pub fn new(camera: &mut Gd<Camera3D>, container: &mut Gd<SubViewportContainer>) -> Self {
        let memory = assets::material("overseer_memory");
        container.set_material(&memory);
        Self {
            caps: hang("overseer_caps", Material::RENDER_PRIORITY_MAX, camera),
            ground: hang("overseer_ground", GROUND_PRIORITY, camera),
            memory,
            shown: None,
            elapsed: Duration::ZERO,
            orders: None,
            cracks: None,
        }
    }

    pub fn shown(&self) -> Option<&Cutaway> {
        self.shown.as_ref()
    }

    pub fn toggle(&mut self, toggles: Toggles) {
        for (uniform, toggle) in [
            ("shows_rooms", Toggle::Rooms),
            ("shows_miasma", Toggle::Miasma),
            ("shows_traffic", Toggle::Traffic),
        ] {
            self.set_on_sheets(uniform, &toggles.is_on(toggle));
        }
    }

    pub fn aim(&mut self, camera: &Camera, pixels: Vector2i) {
        let ((x, z), height) = (camera.centre(), camera.height());
        let window = Vector4::new(x, z, height * pixels.x as f32 / pixels.y as f32, height);
        (self.memory).set_shader_parameter("window", &window.to_variant());
        let level = camera.level() as f32;
        (self.ground).set_shader_parameter("level", &level.to_variant());
    }

    /// With no cutaway, every column is capped. Returns whether it is another than before.
    pub fn show(&mut self, cutaway: Option<Cutaway>, turn: &Turn) -> bool {
        let daylight = turn.world.clock.daylight();
        (self.ground).set_shader_parameter("daylight", &daylight.to_variant());
        self.load_cracks(turn);
        let is_same = match (&self.shown, &cutaway) {
            (Some(old), Some(new)) => old.is_same(new),
            (old, new) => old.is_none() && new.is_none(),
        };
        if is_same {
            self.elapsed += Duration::from_secs_f32(turn.seconds);
            self.dig();
        } else {
            (self.shown, self.elapsed) = (cutaway, Duration::ZERO);
            self.describe_columns();
            self.describe_overlays();
        }
        !is_same
    }

    fn describe_columns(&mut self) {
        let shown = self.shown.as_ref();
        let area = shown
            .map(Cutaway::observation)
            .map(Observation::rect)
            .map_or(Vector4i::ZERO, |rect| {
                Vector4i::new(rect.x0, rect.z0, rect.width() as i32, rect.depth() as i32)
            });
        let columns = assets::texture(shown.and_then(|shown| {
            let (size, texels) = (size(shown.observation().rect()), shown.columns());
            assets::image(size, false, Format::RGBA8, texels.as_flattened())
        }));
        self.orders = assets::texture(self.order_picture());
        for material in [&mut self.caps, &mut self.ground, &mut self.memory] {
            material.set_shader_parameter("columns", &columns.to_variant());
            material.set_shader_parameter("column_area", &area.to_variant());
        }
        self.set_on_sheets("orders", &self.orders.clone());
    }

    fn describe_overlays(&mut self) {
        let Some(shown) = &self.shown else { return };
        let (layer, pictures) = (shown.observation(), shown.overlays());
        let upload = |format, bytes| {
            assets::texture(assets::image(size(layer.rect()), false, format, bytes))
        };
        let readings = upload(Format::RGBA8, pictures.readings.as_flattened());
        let (signs, is_live) = (upload(Format::R8, &pictures.signs), !layer.is_kept());
        self.set_on_sheets("readings", &readings);
        self.set_on_sheets("signs", &signs);
        self.set_on_sheets("is_live", &is_live);
    }

    fn set_on_sheets(&mut self, uniform: &str, value: &impl ToGodot) {
        for material in [&mut self.caps, &mut self.ground] {
            material.set_shader_parameter(uniform, &value.to_variant());
        }
    }

    fn dig(&mut self) {
        if self.shown.as_ref().is_some_and(Cutaway::is_being_dug)
            && let Some((picture, texture)) = self.order_picture().zip(self.orders.as_mut())
        {
            texture.update(&picture);
        }
    }

    fn order_picture(&self) -> Option<Gd<Image>> {
        let shown = self.shown.as_ref()?;
        let (size, texels) = (size(shown.observation().rect()), shown.orders(self.elapsed));
        assets::image(size, false, Format::RG8, texels.as_flattened())
    }

    fn load_cracks(&mut self, turn: &Turn) {
        let job = self.cracks.get_or_insert_with(|| {
            let (library, problems) = (Arc::clone(&turn.assets.library), turn.problems.clone());
            turn.workers.run(move || {
                let report = |error| problems.add(format!("{CRACK_FILE}: {error}"));
                let strip = library.render(CRACK_FILE).map_err(report).ok()?;
                let stages = strip.height().checked_div(strip.width())?;
                let height = CRACK_PIXELS * stages.clamp(1, MAX_CRACK_STAGES);
                Some(resize(&strip, CRACK_PIXELS, height, FilterType::Nearest))
            })
        });
        if let Ok(Some(strip)) = job.try_recv() {
            let size = (strip.width() as usize, strip.height() as usize);
            let texture = assets::texture(assets::image(size, false, Format::RGBA8, &strip));
            self.set_on_sheets("cracks", &texture);
        }
    }
}

fn size(rect: Rect) -> (usize, usize) {
    (rect.width(), rect.depth())
}

/// Hangs a sheet just in front of the camera.
fn hang(shader: &str, priority: i32, camera: &mut Gd<Camera3D>) -> Gd<ShaderMaterial> {
    let mut material = assets::material(shader);
    material.set_render_priority(priority);
    let mut plane = PlaneMesh::new_gd();
    plane.set_size(Vector2::splat(SHEET_SIZE));
    plane.set_material(&material);
    let mut sheet = MeshInstance3D::new_alloc();
    sheet.set_mesh(&plane);
    sheet.set_cast_shadows_setting(ShadowCastingSetting::OFF);
    sheet.set_rotation(Vector3::new(FRAC_PI_2, 0.0, 0.0));
    sheet.set_position(Vector3::FORWARD * 2.0 * camera.get_near());
    camera.add_child(&sheet);
    material
}
