//! How the server wants the sky to look. Every `Default` is the engine's.

use glam::{Vec2, Vec3};

use crate::Rgba;

/// The colours of a [`SkyKind::Regular`] sky.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
#[expect(missing_docs, reason = "named as in Luanti's API")]
pub struct SkyColors {
    pub day_sky: Rgba,
    pub day_horizon: Rgba,
    pub dawn_sky: Rgba,
    pub dawn_horizon: Rgba,
    pub night_sky: Rgba,
    pub night_horizon: Rgba,
    pub indoors: Rgba,
}

impl Default for SkyColors {
    fn default() -> Self {
        Self {
            day_sky: [97, 181, 245, 255],
            day_horizon: [144, 211, 246, 255],
            dawn_sky: [180, 186, 250, 255],
            dawn_horizon: [186, 193, 240, 255],
            night_sky: [0, 107, 255, 255],
            night_horizon: [64, 144, 255, 255],
            indoors: [100, 100, 100, 255],
        }
    }
}

/// What is behind everything else.
#[derive(Debug, Clone, PartialEq, Eq)]
pub enum SkyKind {
    /// A gradient that follows the time of day.
    Regular(SkyColors),
    /// Textures for +y, -y, +x, -x, -z and +z. With other than six, the sky is plain.
    Skybox(Vec<String>),
    /// [`SkyParams::base_color`] alone.
    Plain,
}

/// The sky itself and the fog: Luanti's `set_sky`.
#[derive(Debug, Clone, PartialEq)]
pub struct SkyParams {
    /// Gradient, textures or one colour.
    pub kind: SkyKind,
    /// The fog's colour under a skybox or a plain sky, and a plain sky's own.
    pub base_color: Rgba,
    /// Whether there are clouds.
    pub clouds: bool,
    /// Whether the two tints below replace the engine's tone maps (`fog_tint_type = "custom"`).
    pub custom_fog_tint: bool,
    /// The fog towards the sun at sunrise and sunset.
    pub fog_sun_tint: Rgba,
    /// The fog towards the moon at sunrise and sunset.
    pub fog_moon_tint: Rgba,
    /// The tilt of the sun's and the moon's path, in degrees, if the server chose one.
    pub body_orbit_tilt: Option<f32>,
    /// The most that the player may see, in nodes.
    pub fog_distance: Option<f32>,
    /// The fraction of the view's range at which fog begins.
    pub fog_start: Option<f32>,
    /// Replaces the fog's colour at every time of day.
    pub fog_color: Option<Rgba>,
    /// Whether a skybox darkens at night and indoors.
    pub auto_dim_skybox: bool,
}

impl Default for SkyParams {
    fn default() -> Self {
        Self {
            kind: SkyKind::Regular(SkyColors::default()),
            base_color: [255; 4],
            clouds: true,
            custom_fog_tint: false,
            fog_sun_tint: [244, 125, 29, 255],
            fog_moon_tint: [128, 153, 204, 255],
            body_orbit_tilt: None,
            fog_distance: None,
            fog_start: None,
            fog_color: None,
            auto_dim_skybox: true,
        }
    }
}

/// Luanti's `set_sun`. A server need not have the default textures.
#[derive(Debug, Clone, PartialEq)]
#[expect(missing_docs, reason = "named as in Luanti's API")]
pub struct Sun {
    pub visible: bool,
    pub texture: String,
    pub tonemap: String,
    pub sunrise: String,
    pub sunrise_visible: bool,
    pub scale: f32,
}

impl Default for Sun {
    fn default() -> Self {
        Self {
            visible: true,
            texture: "sun.png".to_owned(),
            tonemap: "sun_tonemap.png".to_owned(),
            sunrise: "sunrisebg.png".to_owned(),
            sunrise_visible: true,
            scale: 1.0,
        }
    }
}

/// Luanti's `set_moon`. A server need not have the default textures.
#[derive(Debug, Clone, PartialEq)]
#[expect(missing_docs, reason = "named as in Luanti's API")]
pub struct Moon {
    pub visible: bool,
    pub texture: String,
    pub tonemap: String,
    pub scale: f32,
}

impl Default for Moon {
    fn default() -> Self {
        Self {
            visible: true,
            texture: "moon.png".to_owned(),
            tonemap: "moon_tonemap.png".to_owned(),
            scale: 1.0,
        }
    }
}

/// Luanti's `set_stars`.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Stars {
    /// Whether there are any.
    pub visible: bool,
    /// How many. It is the server's word, and may be absurd.
    pub count: u32,
    /// Their colour and opacity.
    pub color: Rgba,
    /// A factor for their size.
    pub scale: f32,
    /// How much they show by day, from 0 to 1.
    pub day_opacity: f32,
    /// Fixes their places, unless it is 0.
    pub seed: u64,
}

impl Default for Stars {
    fn default() -> Self {
        Self {
            visible: true,
            count: 1000,
            color: [235, 235, 255, 105],
            scale: 1.0,
            day_opacity: 0.0,
            seed: 0,
        }
    }
}

/// Luanti's `set_clouds`. [`SkyParams::clouds`] turns them on and off.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Clouds {
    /// How much of the sky they cover, from 0 to 1.
    pub density: f32,
    /// Their colour and opacity in full light.
    pub color: Rgba,
    /// Their darkest colour.
    pub ambient: Rgba,
    /// A factor for the colour of their undersides.
    pub shadow: Rgba,
    /// The height of their undersides, in nodes.
    pub height: f32,
    /// In nodes; 0 makes them flat.
    pub thickness: f32,
    /// Along x and z, in nodes a second.
    pub speed: Vec2,
}

impl Default for Clouds {
    fn default() -> Self {
        Self {
            density: 0.4,
            color: [240, 240, 255, 229],
            ambient: [0, 0, 0, 255],
            shadow: [204, 204, 204, 255],
            height: 120.0,
            thickness: 16.0,
            speed: Vec2::new(0.0, -2.0),
        }
    }
}

/// Automatic exposure. The first three are powers of two: the exposure is
/// `2^correction / clamp(luminance, 2^luminance_min, 2^luminance_max)`.
#[derive(Debug, Clone, Copy, PartialEq)]
#[expect(missing_docs, reason = "named as in Luanti's API")]
pub struct Exposure {
    pub luminance_min: f32,
    pub luminance_max: f32,
    pub correction: f32,
    pub speed_dark_bright: f32,
    pub speed_bright_dark: f32,
    pub center_weight_power: f32,
}

impl Exposure {
    /// Whether it depends on how bright the scene is.
    pub fn is_automatic(&self) -> bool {
        self.luminance_min < self.luminance_max
    }
}

impl Default for Exposure {
    fn default() -> Self {
        Self {
            luminance_min: -3.0,
            luminance_max: -3.0,
            correction: 0.0,
            speed_dark_bright: 1000.0,
            speed_bright_dark: 1000.0,
            center_weight_power: 1.0,
        }
    }
}

/// Luanti's `set_lighting`.
#[derive(Debug, Clone, Copy, PartialEq)]
#[expect(missing_docs, reason = "named as in Luanti's API")]
pub struct Lighting {
    pub shadow_intensity: f32,
    pub shadow_tint: Rgba,
    /// Replaces the direction of the sun and the moon for shadows.
    pub shadow_direction: Option<Vec3>,
    pub saturation: f32,
    pub exposure: Exposure,
    pub volumetric_light_strength: f32,
    pub bloom_intensity: f32,
    pub bloom_strength_factor: f32,
    pub bloom_radius: f32,
}

impl Default for Lighting {
    fn default() -> Self {
        Self {
            shadow_intensity: 0.0,
            shadow_tint: [0, 0, 0, 255],
            shadow_direction: None,
            saturation: 1.0,
            exposure: Exposure::default(),
            volumetric_light_strength: 0.0,
            bloom_intensity: 0.05,
            bloom_strength_factor: 1.0,
            bloom_radius: 1.0,
        }
    }
}

/// A new value for one part of the [`Sky`].
#[derive(Debug, Clone, PartialEq)]
#[expect(missing_docs, reason = "named after the fields")]
pub enum SkyChange {
    Backdrop(SkyParams),
    Sun(Sun),
    Moon(Moon),
    Stars(Stars),
    Clouds(Clouds),
    Lighting(Lighting),
}

/// Everything overhead, and the light that it gives.
#[derive(Debug, Clone, PartialEq, Default)]
#[expect(missing_docs, reason = "named after their types")]
pub struct Sky {
    pub backdrop: SkyParams,
    pub sun: Sun,
    pub moon: Moon,
    pub stars: Stars,
    pub clouds: Clouds,
    pub lighting: Lighting,
    /// Starts at 0, and rises only when a value above really changes.
    pub revision: u64,
}

impl Sky {
    /// Takes in a new value.
    pub fn change(&mut self, change: SkyChange) {
        use crate::objects::replace;
        self.revision += u64::from(match change {
            SkyChange::Backdrop(value) => replace(&mut self.backdrop, value),
            SkyChange::Sun(value) => replace(&mut self.sun, value),
            SkyChange::Moon(value) => replace(&mut self.moon, value),
            SkyChange::Stars(value) => replace(&mut self.stars, value),
            SkyChange::Clouds(value) => replace(&mut self.clouds, value),
            SkyChange::Lighting(value) => replace(&mut self.lighting, value),
        });
    }
}
