//! The colours of the sky and the clouds at a time of day.

use std::f32::consts::PI;

use glam::{Vec3, Vec4};
use image::RgbaImage;
use overseer_world::{Clouds, SkyColors, World};

use super::smoothstep;
use crate::light::{SUNLIGHT, brightness_between, rgb, rgba};

const MOON_TINT: Vec3 = Vec3::new(0.5, 0.6, 0.8);
const DAWN_CLOUD: Vec3 = Vec3::new(1.06, 0.93, 0.75);

/// The sky's own colours. Each pair is to the east and to the west.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Gradient {
    /// At and below the horizon.
    pub horizon: [Vec3; 2],
    /// From about 22 degrees up.
    pub zenith: [Vec3; 2],
}

impl Gradient {
    pub(super) fn flat(colour: Vec3) -> Self {
        Self {
            horizon: [colour; 2],
            zenith: [colour; 2],
        }
    }

    pub(super) fn mixed(self, other: Self, part: f32) -> Self {
        Self {
            horizon: [0, 1].map(|side| self.horizon[side].lerp(other.horizon[side], part)),
            zenith: [0, 1].map(|side| self.zenith[side].lerp(other.zenith[side], part)),
        }
    }
}

/// Strips of colour that run from midnight to noon, for those bodies that have one.
#[derive(Clone, Copy, Default)]
pub struct Tonemaps<'a> {
    /// The sun's.
    pub sun: Option<&'a RgbaImage>,
    /// The moon's.
    pub moon: Option<&'a RgbaImage>,
}

/// What the time of day does to colours.
pub(super) struct TimeOfDayTint {
    brightness: f32,
    /// How near sunrise or sunset is, from 0 to 1.
    twilight: f32,
    /// What twilight adds in the east and in the west.
    tints: [Vec3; 2],
    sun_tint: Vec3,
    /// The colours in the tonemaps.
    pub sun: Option<Vec3>,
    pub moon: Option<Vec3>,
}

impl TimeOfDayTint {
    pub fn new(world: &World, tonemaps: Tonemaps<'_>) -> Self {
        let (time, backdrop) = (world.clock.time, &world.sky.backdrop);
        let brightness = brightness_between(world.clock.daylight() * f32::from(SUNLIGHT));
        let [sun, moon] = [tonemaps.sun, tonemaps.moon].map(|strip| {
            let x = (1.0 - ((time - 0.5) * PI).sin().abs()) * 511.0;
            strip.map(|strip| rgb(strip.get_pixel((x as u32).min(strip.width() - 1), 0).0))
        });
        let strength = (brightness * 3.0).clamp(0.2, 1.0);
        let mut tints = if backdrop.custom_fog_tint {
            let moon = rgb(backdrop.fog_moon_tint) * strength;
            [rgb(backdrop.fog_sun_tint), moon]
        } else {
            // From red through yellow to white, as the day brightens.
            let blue = (0.25 + (brightness - 0.25) * 1.5).clamp(0.25, 1.0);
            let green = blue * strength * 0.375 + ((brightness - 0.05) * 6.25).clamp(0.0, 0.625);
            let plain = Vec3::new(1.0, green, blue);
            [sun.unwrap_or(plain), moon.unwrap_or(MOON_TINT)].map(|tint| tint * strength)
        };
        let sun_tint = tints[0];
        if time > 0.5 {
            tints.reverse();
        }
        Self {
            brightness,
            twilight: (1.0 - (time.min(1.0 - time) - 0.2).abs() * 20.0).max(0.0),
            tints,
            sun_tint,
            sun,
            moon,
        }
    }

    pub fn gradient(&self, colours: &SkyColors) -> Gradient {
        let night = smoothstep(0.15, 0.11, self.brightness);
        let pair = |[by_day, at_dawn, by_night]: [_; 3], tinted: f32| {
            let colour = rgb(by_day).lerp(rgb(at_dawn), self.dawn());
            let colour = colour.lerp(rgb(by_night), night) * self.brightness;
            (self.tints).map(|tint| colour.lerp(tint, self.twilight * tinted))
        };
        let horizon = [
            colours.day_horizon,
            colours.dawn_horizon,
            colours.night_horizon,
        ];
        Gradient {
            horizon: pair(horizon, 0.5),
            zenith: pair([colours.day_sky, colours.dawn_sky, colours.night_sky], 0.25),
        }
    }

    pub fn cloud(&self, clouds: &Clouds) -> Vec4 {
        // Clouds catch more of a dim light than the sky does.
        let boosted = self.brightness + 0.3 * self.brightness.min(0.5 - self.brightness.min(0.5));
        let lit = (self.brightness + self.twilight * 0.15)
            .max(boosted)
            .min(1.0);
        let light = (Vec3::ONE.lerp(DAWN_CLOUD, self.dawn()) * lit)
            .lerp(self.sun_tint, self.twilight * 0.25);
        let colour = (light * rgb(clouds.color)).clamp(rgb(clouds.ambient), Vec3::ONE);
        colour.extend(rgba(clouds.color).w)
    }

    pub fn sun_rim(&self) -> Vec3 {
        Vec3::new(
            1.0,
            (0.85 + self.brightness / 2.0).min(1.0),
            self.brightness,
        )
    }

    fn dawn(&self) -> f32 {
        smoothstep(0.18, 0.22, self.brightness) * smoothstep(0.38, 0.32, self.brightness)
    }
}
