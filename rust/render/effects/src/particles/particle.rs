//! One living particle.

use fastrand::Rng;
use glam::{UVec2, Vec2, Vec3, Vec4};
use overseer_world::Particle;

use super::environment::Environment;
use super::material::UvRect;
use super::values::{at, number, vector};

/// A particle's `size` when it is one node across.
const SIZE_OF_A_NODE: f32 = 10.0;
/// Beyond every map.
const FAR: f32 = 1e5;

/// A particle, ready to draw.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Sprite {
    /// Its middle.
    pub position: Vec3,
    /// Its width and height, in nodes.
    pub size: Vec2,
    /// Whether it stays upright as it turns to the camera.
    pub vertical: bool,
    /// A factor for its texture, with the light and the opacity in it.
    pub colour: Vec4,
    /// The corner and the size of what it shows, as fractions of the texture.
    pub rectangle: Vec4,
}

pub(super) struct LiveParticle {
    particle: Particle,
    cutout: UvRect,
    age: f32,
    size: Vec2,
    opacity: f32,
    /// From the map's light.
    brightness: f32,
}

impl LiveParticle {
    pub fn new(particle: Particle, cutout: UvRect) -> Self {
        Self {
            particle,
            cutout,
            age: 0.0,
            size: Vec2::ZERO,
            opacity: 0.0,
            brightness: 0.0,
        }
    }

    /// Returns whether it lives on.
    pub fn step(&mut self, seconds: f32, around: &mut Environment<'_>, random: &mut Rng) -> bool {
        // Even the shortest life lasts for one frame.
        if self.age > self.particle.lifetime || !self.travel(seconds, around, random) {
            return false;
        }
        let particle = &self.particle;
        if !particle.position.abs().cmplt(Vec3::splat(FAR)).all() {
            return false;
        }
        let (texture, age) = (&particle.traits.texture, self.age.min(particle.lifetime));
        self.opacity = at(&texture.alpha, age, particle.lifetime, random).clamp(0.0, 1.0);
        self.brightness = around.brightness(particle.position, particle.traits.glow);
        self.size =
            at(&texture.scale, age, particle.lifetime, random) * particle.size / SIZE_OF_A_NODE;
        self.age += seconds;
        true
    }

    fn travel(&mut self, seconds: f32, around: &mut Environment<'_>, random: &mut Rng) -> bool {
        let particle = &mut self.particle;
        // A long frame must not turn drag into a push backwards.
        particle.velocity *= (1.0 - particle.drag * seconds).max(Vec3::ZERO);
        particle.velocity += vector(particle.jitter, random) * seconds;
        let mut shift = (particle.velocity + particle.acceleration * seconds / 2.0) * seconds;
        particle.velocity += particle.acceleration * seconds;
        if particle.traits.collides {
            let size = particle.size.abs() / SIZE_OF_A_NODE;
            let objects = particle.traits.collides_with_objects;
            let (free, blocked) = around.slide(particle.position, size, shift, objects);
            shift = free;
            if blocked.any() {
                if particle.traits.dies_on_collision {
                    return false;
                }
                let rebound = particle.velocity * -number(particle.bounce, random).max(0.0);
                particle.velocity = Vec3::select(blocked, rebound, particle.velocity);
            }
        }
        particle.position += shift;
        true
    }

    pub fn collides(&self) -> bool {
        self.particle.traits.collides
    }

    pub fn sprite(&self, pixels: UVec2) -> Sprite {
        self.sprite_lit(pixels, self.brightness)
    }

    pub fn sprite_from_above(
        &self,
        pixels: UVec2,
        light: impl Fn(Vec3) -> Option<u8>,
    ) -> Option<Sprite> {
        let level = light(self.particle.position)?.saturating_add(self.particle.traits.glow);
        Some(Sprite {
            // An upright one would be seen edge on.
            vertical: false,
            ..self.sprite_lit(pixels, overseer_mesh::brightness(level))
        })
    }

    fn sprite_lit(&self, pixels: UVec2, brightness: f32) -> Sprite {
        let lifetime = self.particle.lifetime;
        Sprite {
            position: self.particle.position,
            size: self.size,
            vertical: self.particle.traits.vertical,
            colour: (self.cutout.tint * brightness).extend(self.opacity),
            rectangle: (self.cutout).rectangle(pixels, self.age.min(lifetime), lifetime),
        }
    }
}
