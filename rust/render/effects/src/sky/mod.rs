//! The sky: call [`Atmosphere::look`] once a frame, and draw the [`SkyFrame`].

mod clouds;
mod colours;
mod default_textures;
mod orbit;
mod sunlight;
mod visibility;

use glam::{Quat, Vec2, Vec3, Vec3Swizzles, Vec4};
use overseer_world::{DrawType, Exposure, IGNORE, SkyKind, World, node_at};

use crate::light::{self, rgb, rgba};
pub use clouds::{CLOUD_CELL, CLOUD_RADIUS, CloudFace, cloud_cell, cloud_faces};
pub use colours::{Gradient, Tonemaps};
pub use default_textures::{plain_moon, plain_sun};
pub use orbit::{SkyQuad, stars};
pub use sunlight::Sunlight;
use visibility::SkyVisibility;

/// The fraction of the range at which fog begins, unless the server says.
const FOG_START: f32 = 0.4;
/// How far one sees inside a cloud.
const CLOUD_SIGHT: f32 = 32.0;
/// How quickly the sky fades on entering or leaving a cave, per second.
const FADE_RATE: f32 = 3.0;

/// Who looks at the sky, and what they prefer where the server has no opinion.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct SkyCamera {
    /// Where the camera is.
    pub eye: Vec3,
    /// The way it faces.
    pub look: Vec3,
    /// How far the map is drawn, in nodes.
    pub range: f32,
    /// Degrees that the sun's path leans to the north.
    pub orbit_tilt: f32,
    /// From 0 for no shadows to 1 for black ones.
    pub shadow_intensity: f32,
    /// Whether to follow an exposure that depends on the scene. It has no effect otherwise.
    pub automatic_exposure: bool,
    /// Whether a planning view shares the exposure, which must then tell nothing of the map.
    pub is_planning: bool,
}

/// Distance fog.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Fog {
    /// Where it begins, in nodes.
    pub begin: f32,
    /// Where it hides everything.
    pub end: f32,
    /// Its own colour. Without one, it has the colour of the sky behind it.
    pub colour: Option<Vec3>,
}

/// The sun, the moon or the glow of sunrise.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct CelestialBody {
    /// Where it is.
    pub pane: SkyQuad,
    /// A factor for its picture.
    pub tint: Vec3,
}

/// Everything about one frame's sky. What is `None` is not drawn.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct SkyFrame {
    /// The colours behind everything.
    pub gradient: Gradient,
    /// Whether the server's six textures cover the gradient.
    pub has_skybox: bool,
    /// The slope below which the sun, the moon and the stars are hidden.
    pub horizon: f32,
    /// The sun.
    pub sun: Option<CelestialBody>,
    /// The colour of the rim of [`plain_sun`].
    pub sun_rim: Vec3,
    /// The moon.
    pub moon: Option<CelestialBody>,
    /// The glow of sunrise or sunset.
    pub glow: Option<CelestialBody>,
    /// How the [`stars`] are turned, and their colour and opacity.
    pub stars: Option<(Quat, Vec4)>,
    /// How far the clouds have drifted along x and z, and their colour and opacity.
    pub clouds: Option<(Vec2, Vec4)>,
    /// The fog.
    pub fog: Fog,
    /// The light on what is under the open sky.
    pub sunlight: Sunlight,
    /// What the node around the eye lays over the whole picture.
    pub veil: Vec4,
    /// A linear factor for the whole picture.
    pub exposure: f32,
}

/// The part of the sky that carries over from frame to frame.
#[derive(Default)]
pub struct Atmosphere {
    cover: SkyVisibility,
    drift: Vec2,
    /// From 0 under the sky to 1 in a cave, and the brightness at the eye. Both lag.
    shelter: Option<Vec2>,
    /// As a power of two.
    exposure: Option<f32>,
}

impl Atmosphere {
    /// Lets some seconds pass, and says what is to be seen.
    pub fn look(
        &mut self,
        world: &World,
        observer: &SkyCamera,
        tonemaps: Tonemaps<'_>,
        seconds: f32,
    ) -> SkyFrame {
        let (sky, daylight) = (&world.sky, world.clock.daylight());
        let backdrop = &sky.backdrop;
        let levels = light::levels(world.map.node(node_at(observer.eye)), &world.defs);
        let at_eye = light::brightness_between(light::blended(levels, daylight));
        let is_open = !backdrop.auto_dim_skybox
            || self.cover.sees_daylight(world, observer.eye, observer.look);
        let now = Vec2::new(f32::from(!is_open), at_eye);
        let shelter = self.shelter.get_or_insert(now);
        *shelter = now.lerp(*shelter, (-FADE_RATE * seconds).exp());
        self.drift += sky.clouds.speed * seconds;

        let hour = colours::TimeOfDayTint::new(world, tonemaps);
        let (gradient, horizon) = match &backdrop.kind {
            SkyKind::Regular(colours) => {
                let cave = Gradient::flat(rgb(colours.indoors) * shelter.y);
                (hour.gradient(colours).mixed(cave, shelter.x), -0.02)
            }
            _ => (Gradient::flat(rgb(backdrop.base_color)), -1e4),
        };
        let phase = orbit::phase(world.clock.time);
        let tilt = backdrop.body_orbit_tilt.unwrap_or(observer.orbit_tilt);
        let turn = orbit::turn(phase, tilt);
        let body = |pane: SkyQuad, half_size: f32, tint: Option<Vec3>| {
            let (pane, tint) = (pane.placed(turn, half_size), tint.unwrap_or(Vec3::ONE));
            (half_size != 0.0).then_some(CelestialBody { pane, tint })
        };
        let darkness = ((0.25 - phase.min(1.0 - phase)) * 20.0).max(sky.stars.day_opacity);
        let starlight = rgba(sky.stars.color) * Vec3::ONE.extend(darkness.clamp(0.0, 1.0));
        let cloud = hour.cloud(&sky.clouds);
        let end = backdrop
            .fog_distance
            .unwrap_or(f32::MAX)
            .min(observer.range);
        let exposure = Some(sky.lighting.exposure)
            .filter(|limits| observer.automatic_exposure || !limits.is_automatic())
            .unwrap_or_default();
        let adapted_to = if observer.is_planning {
            // A lag would carry over the light that the eye was in.
            self.exposure = None;
            light::brightness_between(light::blended(light::OPEN_SKY, daylight))
        } else {
            at_eye
        };

        let mut sky_frame = SkyFrame {
            gradient,
            has_skybox: matches!(&backdrop.kind, SkyKind::Skybox(faces) if faces.len() == 6),
            horizon,
            sun: body(SkyQuad::EAST, 0.119 * sky.sun.scale, hour.sun).filter(|_| sky.sun.visible),
            sun_rim: hour.sun_rim(),
            moon: body(SkyQuad::WEST, 0.076 * sky.moon.scale, hour.moon)
                .filter(|_| sky.moon.visible),
            glow: (orbit::glow(phase).filter(|_| sky.sun.sunrise_visible)).map(|pane| {
                CelestialBody {
                    pane,
                    tint: Vec3::ONE,
                }
            }),
            stars: (sky.stars.visible && starlight.w > 0.0).then_some((turn, starlight)),
            clouds: (backdrop.clouds && sky.clouds.density > 0.0).then_some((self.drift, cloud)),
            fog: Fog {
                begin: end.max(1.0) * backdrop.fog_start.unwrap_or(FOG_START).clamp(0.0, 0.99),
                end: end.max(1.0),
                colour: backdrop.fog_color.map(rgb),
            },
            sunlight: Sunlight::new(world, phase, tilt, observer.shadow_intensity),
            veil: Vec4::ZERO,
            exposure: self.adapt(&exposure, adapted_to, seconds),
        };
        let above_base = observer.eye.y - sky.clouds.height;
        if !is_open {
            sky_frame.hide_features();
        } else if sky_frame.clouds.is_some()
            && (0.0..sky.clouds.thickness).contains(&above_base)
            && clouds::is_cloudy(
                cloud_cell(observer.eye.xz() - self.drift),
                sky.clouds.density,
            )
        {
            sky_frame.close_in(Gradient::flat(cloud.truncate() * 0.9), CLOUD_SIGHT);
        }
        sky_frame.immerse(world, observer.eye, at_eye);
        sky_frame
    }

    /// The scene's luminance is judged from the light at the eye, not read back from the picture.
    fn adapt(&mut self, limits: &Exposure, at_eye: f32, seconds: f32) -> f32 {
        let luminance = (0.18 * at_eye.powf(2.2)).log2();
        let luminance = luminance
            .max(limits.luminance_min)
            .min(limits.luminance_max);
        let wanted = (limits.correction - luminance - 3.0).clamp(-8.0, 8.0);
        let stops = self.exposure.get_or_insert(wanted);
        let speed = if wanted < *stops {
            limits.speed_dark_bright
        } else {
            limits.speed_bright_dark
        };
        // An eye that adapts at once makes the picture jump from one node to the next.
        *stops = wanted + (*stops - wanted) * (-speed.clamp(0.0, FADE_RATE) * seconds).exp();
        stops.exp2()
    }
}

impl SkyFrame {
    fn hide_features(&mut self) {
        (self.sun, self.moon, self.glow) = (None, None, None);
        (self.stars, self.clouds, self.has_skybox) = (None, None, false);
    }

    /// Thick fog, with nothing to see beyond it.
    fn close_in(&mut self, gradient: Gradient, sight: f32) {
        self.hide_features();
        self.gradient = gradient;
        self.fog = Fog {
            begin: 0.0,
            end: self.fog.end.min(sight),
            colour: None,
        };
    }

    /// Applies the node that the eye is in.
    fn immerse(&mut self, world: &World, eye: Vec3, at_eye: f32) {
        let node = world.map.node(node_at(eye));
        let Some(node) = node.filter(|node| node.content != IGNORE) else {
            return;
        };
        let def = world.defs.get(node.content);
        let (colour, opacity) = (rgb(def.post_effect_color), rgba(def.post_effect_color).w);
        // A buried player must not see through the ground. A camera that roams may.
        if def.draw_type == DrawType::Normal && node_at(eye) == node_at(world.body.eye()) {
            self.veil = Vec4::W;
        } else if opacity > 0.0 {
            let shade = if def.post_effect_shaded { at_eye } else { 1.0 };
            self.veil = (colour * shade).extend(opacity);
            let murk = colour * at_eye.sqrt();
            let gradient = Gradient {
                horizon: [murk; 2],
                zenith: self.gradient.zenith.map(|sky| sky.lerp(murk, opacity)),
            };
            // About 40 nodes in Minetest Game's water, and 9 in its lava.
            self.close_in(gradient, 2.0 + 110.0 * (1.0 - opacity).powi(2));
        }
    }
}

/// From 0 at `from` to 1 at `to`, which may be the lower.
fn smoothstep(from: f32, to: f32, value: f32) -> f32 {
    let part = ((value - from) / (to - from)).clamp(0.0, 1.0);
    part * part * (3.0 - 2.0 * part)
}
