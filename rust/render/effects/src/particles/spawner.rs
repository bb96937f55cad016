//! A spawner at work.

use fastrand::Rng;
use glam::{Quat, Vec3};
use overseer_world::{Attractor, AttractorKind, Particle, Spawner, World};

use super::values::{Lerp, at, number, vector};
use crate::random;

/// Nothing is spawned farther than this from the player.
const REACH: f32 = 192.0;

pub(super) struct ActiveSpawner {
    spawner: Spawner,
    age: f32,
    /// For a spawner that ends: how many particles are to come, and the age at which the next does.
    left: u16,
    next: f32,
}

impl ActiveSpawner {
    pub fn new(spawner: Spawner, random: &mut Rng) -> Self {
        let mut source = Self {
            left: spawner.amount,
            spawner,
            age: 0.0,
            next: 0.0,
        };
        source.schedule(random);
        source
    }

    pub fn is_over(&self) -> bool {
        self.spawner.time > 0.0 && self.left == 0
    }

    /// Lets time pass, and says how many particles fell due.
    pub fn advance(&mut self, seconds: f32, random: &mut Rng) -> usize {
        if self.spawner.time <= 0.0 {
            return (f32::from(self.spawner.amount) * seconds + random.f32()) as usize;
        }
        self.age += seconds;
        let before = self.left;
        if self.age >= self.spawner.time {
            (self.age, self.left) = (self.spawner.time, 0);
        }
        while self.left > 0 && self.next <= self.age {
            self.left -= 1;
            self.schedule(random);
        }
        (before - self.left).into()
    }

    /// Draws the earliest of the moments still to come, which lie anywhere in the time left.
    fn schedule(&mut self, random: &mut Rng) {
        let part = 1.0 - random.f32().powf(1.0 / f32::from(self.left.max(1)));
        self.next = self.next.mix(self.spawner.time, part);
    }

    /// `None` when it would be far away, or belongs to an object that is out of range.
    pub fn spawn(&self, world: &World, random: &mut Rng) -> Option<Particle> {
        let (spawner, age, life) = (&self.spawner, self.age, self.spawner.time);
        let (origin, turn) = match spawner.attached {
            Some(id) => (world.objects.get(id)).map(|on| (on.position, on.orientation()))?,
            None => (Vec3::ZERO, Quat::IDENTITY),
        };
        let mut pick = |tween| vector(at(tween, age, life, random), random);
        let position = origin + turn * pick(&spawner.position);
        if position.distance(world.body.position) > REACH {
            return None;
        }
        let mut particle = Particle {
            velocity: turn * pick(&spawner.velocity),
            acceleration: turn * pick(&spawner.acceleration),
            drag: pick(&spawner.drag),
            position: position + pick(&spawner.radius) * random::direction(random),
            jitter: at(&spawner.jitter, age, life, random),
            bounce: at(&spawner.bounce, age, life, random),
            lifetime: number(at(&spawner.lifetime, age, life, random), random),
            size: number(at(&spawner.size, age, life, random), random),
            traits: spawner.traits.clone(),
        };
        if let Some(texture) = random.choice(&spawner.texture_pool) {
            particle.traits.texture.clone_from(texture);
        }
        if let Some(attractor) = &spawner.attractor {
            self.attract(&mut particle, attractor, world, random);
        }
        Some(particle)
    }

    /// An attractor acts once: it adds the speed that gets there in `1 / strength` seconds.
    fn attract(&self, particle: &mut Particle, by: &Attractor, world: &World, random: &mut Rng) {
        let (age, life) = (self.age, self.spawner.time);
        let object = |id: Option<_>| world.objects.get(id?);
        let origin = at(&by.origin, age, life, random)
            + object(by.origin_attached).map_or(Vec3::ZERO, |object| object.position);
        let turn = object(by.direction_attached).map_or(Quat::IDENTITY, |on| on.orientation());
        let axis = (turn * at(&by.direction, age, life, random)).normalize_or_zero();
        let to_origin = origin - particle.position;
        let gap = match by.kind {
            AttractorKind::Point => to_origin,
            AttractorKind::Line => to_origin - axis * axis.dot(to_origin),
            AttractorKind::Plane => axis * axis.dot(to_origin),
        };
        let strength = number(at(&by.strength, age, life, random), random);
        particle.velocity += gap * strength;
        if by.kills && strength > 0.0 && gap != Vec3::ZERO {
            particle.lifetime = particle.lifetime.min(1.0 / strength);
        }
    }
}
