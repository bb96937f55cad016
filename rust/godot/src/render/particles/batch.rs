//! The particles of one texture and blend mode: one `MultiMesh`.

use std::ops::Range;
use std::sync::Arc;

use crossbeam_channel::Receiver;
use glam::{UVec2, Vec2, Vec3};
use godot::classes::geometry_instance_3d::ShadowCastingSetting;
use godot::classes::image::Format;
use godot::classes::multi_mesh::TransformFormat;
use godot::classes::{MultiMesh, MultiMeshInstance3D, QuadMesh, ShaderMaterial};
use godot::prelude::*;
use image::RgbaImage;
use image::imageops::{FilterType, resize};
use overseer_effects::particles::{Batch, ParticleMaterial, Sprite};
use overseer_media::{Library, placeholder};
use overseer_world::{BlendMode, node_at};

use crate::axes;
use crate::frame::cavalier_viewport;
use crate::frame::context::FrameContext;
use crate::frame::resources;
use crate::owned::Owned;
use overseer_client::Problems;

/// Numbers for each instance: a transform, a colour and custom data.
const STRIDE: usize = 20;
/// A larger texture is shrunk, so that all of them together fit in 256 MiB.
const MAX_PIXELS: u32 = 512 * 512;
/// The light level that matches a planning view's ambient light at night.
const LEAST_PLAN_LIGHT: u8 = 11;

pub enum ParticleBatch {
    /// The job gives the image, and its size before any shrinking.
    Loading(Receiver<(RgbaImage, UVec2)>),
    Ready(Instances),
}

pub struct Instances {
    node: Owned<MultiMeshInstance3D>,
    multimesh: Gd<MultiMesh>,
    buffer: PackedFloat32Array,
    pixels: UVec2,
    shown: usize,
}

impl ParticleBatch {
    pub fn new(look: &ParticleMaterial, ctx: &FrameContext) -> Self {
        if let Some(mode) = approximated(look.blend) {
            ctx.problems.add(format!(
                "particles with the blend mode {mode:?} only come near their colours"
            ));
        }
        let (look, library) = (look.clone(), Arc::clone(&ctx.assets.library));
        let problems = ctx.problems.clone();
        Self::Loading(ctx.workers.run(move || paint(&look, &library, &problems)))
    }

    /// Uploads the texture if it has just been made, and says whether it had.
    pub fn finish(
        &mut self,
        look: &ParticleMaterial,
        ctx: &FrameContext,
        quad: &Gd<QuadMesh>,
        parent: &mut Gd<Node3D>,
        is_away: bool,
    ) -> bool {
        let Self::Loading(job) = self else {
            return false;
        };
        let Ok((image, pixels)) = job.try_recv() else {
            return false;
        };
        let mut multimesh = MultiMesh::new_gd();
        multimesh.set_transform_format(TransformFormat::TRANSFORM_3D);
        multimesh.set_use_colors(true);
        multimesh.set_use_custom_data(true);
        multimesh.set_mesh(quad);
        let mut node = MultiMeshInstance3D::new_alloc();
        node.set_multimesh(&multimesh);
        let mut material = material(look.blend, &image);
        // The ordinary world's fog tells of the node that the player's head is in.
        if !is_away {
            material.set_shader_parameter("sky_state", &ctx.assets.sky_state.to_variant());
        }
        node.set_material_override(&material);
        node.set_cast_shadows_setting(ShadowCastingSetting::OFF);
        parent.add_child(&node);
        *self = Self::Ready(Instances {
            node: Owned::new(node),
            multimesh,
            buffer: PackedFloat32Array::new(),
            pixels,
            shown: 0,
        });
        true
    }

    /// Evenly lit, and only in the cells at `heights`.
    pub fn draw_cavalier(&mut self, batch: &Batch, heights: &Range<i32>) {
        let Self::Ready(instances) = self else {
            return;
        };
        let light = |position| heights.contains(&node_at(position).y).then_some(15);
        let sprites = Vec::from_iter(batch.sprites_from_above(instances.pixels, light));
        instances.draw(sprites.into_iter().map(|sprite| Sprite {
            size: sprite.size / Vec2::new(1.0, cavalier_viewport::CAVALIER),
            ..sprite
        }));
    }

    pub fn draw(&mut self, batch: &Batch, ctx: &FrameContext, is_planning: bool) {
        let Self::Ready(instances) = self else {
            return;
        };
        if !is_planning {
            return instances.draw(batch.sprites(instances.pixels));
        }
        let sky = (ctx.world.clock.daylight() * 15.0) as u8;
        let light = |position: Vec3| {
            let is_seen = ctx.view_allows(|layer| layer.shows_particle(position.into()));
            is_seen.then(|| ctx.known_lamps(position).max(sky).max(LEAST_PLAN_LIGHT))
        };
        let sprites = Vec::from_iter(batch.sprites_from_above(instances.pixels, light));
        instances.draw(sprites.into_iter());
    }
}

impl Instances {
    fn draw(&mut self, sprites: impl ExactSizeIterator<Item = Sprite>) {
        let (count, before) = (sprites.len(), self.shown);
        self.shown = count;
        if (count == 0) != (before == 0)
            && let Some(mut node) = self.node.get()
        {
            node.set_visible(count > 0);
        }
        let room = self.buffer.len() / STRIDE;
        if count > room || room > 4 * count.max(16) {
            let room = count.next_power_of_two().max(16);
            self.multimesh.set_instance_count(room as i32);
            self.buffer.resize(room * STRIDE);
        }
        if count == 0 {
            return;
        }
        let (mut low, mut high) = (Vec3::MAX, Vec3::MIN);
        for (sprite, numbers) in sprites.zip(self.buffer.as_mut_slice().chunks_exact_mut(STRIDE)) {
            let (Vector3 { x, y, z }, size) = (axes::point(sprite.position), sprite.size);
            let upright = if sprite.vertical { -1.0 } else { 1.0 };
            numbers[..4].copy_from_slice(&[size.x, 0.0, 0.0, x]);
            numbers[4..8].copy_from_slice(&[0.0, size.y, 0.0, y]);
            numbers[8..12].copy_from_slice(&[0.0, 0.0, upright, z]);
            sprite.colour.write_to_slice(&mut numbers[12..16]);
            sprite.rectangle.write_to_slice(&mut numbers[16..]);
            let reach = size.abs().max_element();
            (low, high) = (
                low.min(sprite.position - reach),
                high.max(sprite.position + reach),
            );
        }
        // With bounds given, Godot does not work them out from every instance.
        let bounds = Aabb::new(axes::point(low), axes::point(high - low)).abs();
        self.multimesh.set_custom_aabb(bounds);
        self.multimesh.set_buffer(&self.buffer);
        self.multimesh.set_visible_instance_count(count as i32);
    }
}

/// Luanti's name for a mode whose shader has to guess at what is behind the particle.
fn approximated(blend: BlendMode) -> Option<&'static str> {
    match blend {
        BlendMode::Add => Some("add"),
        BlendMode::Subtract => Some("sub"),
        BlendMode::Screen => Some("screen"),
        BlendMode::Alpha | BlendMode::Clip => None,
    }
}

fn material(blend: BlendMode, image: &RgbaImage) -> Gd<ShaderMaterial> {
    let size = (image.width() as usize, image.height() as usize);
    let picture = resources::texture(resources::image(size, false, Format::RGBA8, image));
    let mut material = resources::material(match blend {
        BlendMode::Alpha => "particle_alpha",
        BlendMode::Add => "particle_add",
        BlendMode::Subtract => "particle_subtract",
        BlendMode::Screen => "particle_screen",
        BlendMode::Clip => "particle_clip",
    });
    // After water, which would otherwise paint over the rain in front of it.
    material.set_render_priority(1);
    material.set_shader_parameter("picture", &picture.to_variant());
    material
}

fn paint(look: &ParticleMaterial, library: &Library, problems: &Problems) -> (RgbaImage, UVec2) {
    let render = |name: &str| {
        library.render(name).unwrap_or_else(|error| {
            problems.add(format!("particle texture {name:?}: {error}"));
            placeholder()
        })
    };
    let mut image = render(&look.texture);
    let pixels = UVec2::from(image.dimensions());
    if pixels.element_product() > MAX_PIXELS {
        let name = &look.texture;
        problems.add(format!(
            "particle texture {name:?} is shrunk to {MAX_PIXELS} pixels"
        ));
        let factor = (MAX_PIXELS as f32 / pixels.element_product() as f32).sqrt();
        let small = (pixels.as_vec2() * factor).as_uvec2().max(UVec2::ONE);
        image = resize(&image, small.x, small.y, FilterType::Nearest);
    }
    if let Some((palette, index)) = &look.palette {
        // A palette's pixels are stretched to 256 entries; any left over are white.
        let palette = render(palette);
        let stretch = (256 / palette.pixels().len()).max(1);
        if let Some(tint) = palette.pixels().nth(usize::from(*index) / stretch) {
            for pixel in image.pixels_mut() {
                for channel in 0..3 {
                    pixel[channel] =
                        (u16::from(pixel[channel]) * u16::from(tint[channel]) / 255) as u8;
                }
            }
        }
    }
    (image, pixels)
}
