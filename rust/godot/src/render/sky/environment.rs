//! What the sky does to everything else: light, fog, exposure, and the tint inside a node.

use glam::{Vec3, Vec4};
use godot::classes::control::{LayoutPreset, MouseFilter};
use godot::classes::environment::{AmbientSource, BgMode, FogMode, ReflectionSource};
use godot::classes::image::Format;
use godot::classes::light_3d::Param;
use godot::classes::{CanvasLayer, ColorRect, DirectionalLight3D, Environment, WorldEnvironment};
use godot::prelude::*;
use overseer_effects::sky::{SkyCamera, SkyFrame, Sunlight};

use crate::axes;
use crate::frame::context::FrameContext;
use crate::frame::resources;
use crate::owned::Owned;

/// Brings Godot's fog close to `sky_fog` in the shaders.
const FOG_CURVE: f32 = 2.0;

pub struct SkyEnvironment {
    environment: Gd<Environment>,
    veil: Owned<ColorRect>,
    /// As `sky_state.gdshaderinc` reads it.
    state: [Vec4; 8],
    _nodes: (Owned<WorldEnvironment>, Owned<CanvasLayer>),
}

impl SkyEnvironment {
    pub fn new(parent: &mut Gd<Node>) -> Self {
        // A `Sky` resource would redraw its radiance map whenever a colour changed.
        let mut environment = Environment::new_gd();
        environment.set_background(BgMode::COLOR);
        environment.set_ambient_source(AmbientSource::COLOR);
        environment.set_reflection_source(ReflectionSource::DISABLED);
        environment.set_fog_enabled(true);
        environment.set_fog_mode(FogMode::DEPTH);
        environment.set_fog_density(1.0);
        environment.set_fog_depth_curve(FOG_CURVE);
        environment.set_fog_sky_affect(0.0);
        let mut holder = WorldEnvironment::new_alloc();
        holder.set_environment(&environment);
        parent.add_child(&holder);

        let mut veil = ColorRect::new_alloc();
        veil.set_anchors_preset(LayoutPreset::FULL_RECT);
        veil.set_mouse_filter(MouseFilter::IGNORE);
        let mut layer = CanvasLayer::new_alloc();
        layer.set_layer(-1);
        layer.add_child(&veil);
        parent.add_child(&layer);
        Self {
            environment,
            veil: Owned::new(veil),
            state: [Vec4::ZERO; 8],
            _nodes: (Owned::new(holder), Owned::new(layer)),
        }
    }

    pub fn update(&mut self, ctx: &FrameContext, sky_frame: &SkyFrame, observer: &SkyCamera) {
        let SkyFrame { fog, gradient, .. } = sky_frame;
        let [east, west] = gradient.horizon;
        let horizon = west.lerp(east, observer.look.x * 0.5 + 0.5);
        let (ambient, energy) = colour_and_energy(sky_frame.sunlight.ambient);
        let saturation = ctx.world.sky.lighting.saturation;
        let environment = &mut self.environment;
        environment.set_bg_color(colour(horizon));
        environment.set_ambient_light_color(ambient);
        environment.set_ambient_light_energy(energy);
        environment.set_fog_light_color(colour(fog.colour.unwrap_or(horizon)));
        environment.set_fog_depth_begin(fog.begin);
        environment.set_fog_depth_end(fog.end);
        environment.set_tonemap_exposure(sky_frame.exposure);
        if environment.get_adjustment_saturation() != saturation {
            environment.set_adjustment_enabled(saturation != 1.0);
            environment.set_adjustment_saturation(saturation);
        }
        if let Some(mut veil) = self.veil.get() {
            veil.set_visible(sky_frame.veil.w > 0.0);
            veil.set_color(colour(sky_frame.veil.truncate()).with_alpha(sky_frame.veil.w));
        }
        self.share(ctx, sky_frame);
    }

    fn share(&mut self, ctx: &FrameContext, sky_frame: &SkyFrame) {
        let SkyFrame { fog, gradient, .. } = sky_frame;
        let towards = axes::point(sky_frame.sunlight.direction);
        let state = [
            gradient.horizon[0].extend(1.0),
            gradient.horizon[1].extend(1.0),
            gradient.zenith[0].extend(1.0),
            gradient.zenith[1].extend(1.0),
            fog.colour.map_or(Vec4::ZERO, |own| own.extend(1.0)),
            Vec3::from(towards.to_array()).extend(fog.begin),
            sky_frame.sunlight.direct.extend(fog.end),
            Vec4::ZERO,
        ];
        if std::mem::replace(&mut self.state, state) != state {
            let numbers = state.iter().flat_map(Vec4::to_array);
            let bytes: Vec<u8> = numbers.flat_map(f32::to_ne_bytes).collect();
            let image = resources::image((state.len(), 1), false, Format::RGBAF, &bytes);
            if let (Some(mut texture), Some(image)) = (ctx.assets.sky_state.clone(), image) {
                texture.update(&image);
            }
        }
    }
}

pub fn shine(light: &mut Gd<DirectionalLight3D>, sunlight: &Sunlight) {
    let towards = axes::point(sunlight.direction);
    // The sun's path never crosses the north, but a server's own direction may.
    let up = if towards.z.abs() < 0.999 {
        Vector3::FORWARD
    } else {
        Vector3::UP
    };
    let right = up.cross(towards).normalized();
    light.set_global_basis(Basis::from_cols(right, towards.cross(right), towards));
    let (colour, energy) = colour_and_energy(sunlight.direct);
    light.set_color(colour);
    light.set_param(Param::ENERGY, energy);
}

/// Godot takes a light's colour as sRGB.
fn colour_and_energy(linear: Vec3) -> (Color, f32) {
    let energy = linear.max_element();
    let hue = if energy > 0.0 {
        linear / energy
    } else {
        Vec3::ONE
    };
    (colour(hue).linear_to_srgb(), energy)
}

fn colour(Vec3 { x, y, z }: Vec3) -> Color {
    Color::from_rgb(x, y, z)
}
