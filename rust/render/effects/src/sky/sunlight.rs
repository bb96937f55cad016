//! Luanti's daylight, split into a directional and an ambient light.

use glam::Vec3;
use overseer_world::World;

use super::{orbit, smoothstep};
use crate::light::{linear, rgb};

/// Luanti multiplies sRGB, and a renderer linear light. The two agree exactly for this grey.
const TYPICAL_SURFACE: f32 = 0.35;
/// The light moves this many times a day. Between moves, the edges of shadows do not crawl.
const STEPS_A_DAY: f32 = 1440.0;
/// A sun lower than this sine stops making up for its slant, which would make walls glare.
const LOW_SUN: f32 = 0.6;
/// Linear.
const HIGH_SUN_COLOUR: Vec3 = Vec3::new(1.0, 0.96, 0.86);
const LOW_SUN_COLOUR: Vec3 = Vec3::new(1.0, 0.68, 0.4);
/// Weak, because night leaves little light for a shadow to take away.
const MOON_COLOUR: Vec3 = Vec3::splat(0.6);

/// Two lights that together give level, open ground the brightness that Luanti does.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Sunlight {
    /// A unit vector towards the sun, or by night the moon.
    pub direction: Vec3,
    /// Its linear light on a surface that faces it.
    pub direct: Vec3,
    /// The linear light that shadows keep.
    pub ambient: Vec3,
}

impl Sunlight {
    pub(super) fn new(world: &World, phase: f32, tilt: f32, default_intensity: f32) -> Self {
        let (sky, ratio) = (&world.sky, world.clock.daylight());
        let daylight = Vec3::new(ratio - 0.04, ratio - 0.04, ratio * 0.98 + 0.078);
        let surface = Vec3::splat(TYPICAL_SURFACE);
        let total = linear(daylight.clamp(Vec3::ZERO, Vec3::ONE) * surface) / linear(surface);

        let sun = orbit::turn((phase * STEPS_A_DAY).round() / STEPS_A_DAY, tilt) * Vec3::X;
        let fixed = sky.lighting.shadow_direction.and_then(Vec3::try_normalize);
        let (direction, is_visible, colour) = match fixed {
            Some(direction) => (direction, true, Vec3::ONE),
            None if (0.25..0.75).contains(&phase) => {
                let colour = LOW_SUN_COLOUR.lerp(HIGH_SUN_COLOUR, smoothstep(0.1, 0.6, sun.y));
                (sun, sky.sun.visible, colour)
            }
            None => (-sun, sky.moon.visible, MOON_COLOUR),
        };
        let intensity = match sky.lighting.shadow_intensity {
            0.0 => default_intensity,
            chosen => chosen,
        };
        let kept = (1.0 - intensity.clamp(0.0, 1.0)).powf(2.2);
        let share = (1.0 - kept) * smoothstep(0.0, 0.15, direction.y) * f32::from(is_visible);
        let untinted = 1.0 - linear(rgb(sky.lighting.shadow_tint));
        let direct = total * colour * untinted * share / direction.y.max(LOW_SUN);
        Self {
            direction,
            direct,
            ambient: (total - direct * direction.y).max(Vec3::ZERO),
        }
    }
}
