//! Particles and their spawners, as the server describes them.
//!
//! Lengths are in nodes, apart from a particle's `size`: at 10 it is one node across.

use std::collections::{BTreeMap, VecDeque};

use glam::{Vec2, Vec3};

use crate::{Node, ObjectId, TileAnimation};

/// The most single particles, and the most spawners, that wait for a renderer.
const MAX_WAITING: usize = 16_384;

/// The bounds of a random value.
#[derive(Debug, Clone, Copy, PartialEq, Default)]
pub struct RandomRange<T> {
    /// One bound. It need not be the lower.
    pub min: T,
    /// The other bound.
    pub max: T,
    /// Each axis takes `random ^ (|bias| + 1)` of the way from `min`, or from `max` if negative.
    pub bias: f32,
}

/// How a [`Tween`] runs.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Default)]
pub enum TweenStyle {
    /// From start to end.
    #[default]
    Forward,
    /// From end to start.
    Reverse,
    /// There and back.
    Pulse,
    /// There and back, times a random factor from 0.7 to 1.
    Flicker,
}

/// A value that changes over the life of a spawner or of a particle.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Tween<T> {
    /// How it runs.
    pub style: TweenStyle,
    /// How many times it runs.
    pub repetitions: u16,
    /// The fraction of the life that passes before it begins.
    pub beginning: f32,
    /// The first value.
    pub start: T,
    /// The last value.
    pub end: T,
}

impl<T: Copy> Tween<T> {
    /// One value throughout.
    pub fn constant(value: T) -> Self {
        Self {
            style: TweenStyle::Forward,
            repetitions: 1,
            beginning: 0.0,
            start: value,
            end: value,
        }
    }
}

impl<T: Copy + Default> Default for Tween<T> {
    fn default() -> Self {
        Self::constant(T::default())
    }
}

/// How a particle mixes with what is behind it.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash, Default)]
#[expect(missing_docs, reason = "named as in Luanti's API")]
pub enum BlendMode {
    #[default]
    Alpha,
    Add,
    Subtract,
    Screen,
    Clip,
}

/// A particle's picture.
#[derive(Debug, Clone, PartialEq)]
pub struct ParticleTexture {
    /// A texture name with its modifiers.
    pub name: String,
    /// Its own frames, which replace [`ParticleTraits::animation`].
    pub animation: Option<TileAnimation>,
    /// How it mixes with what is behind it.
    pub blend: BlendMode,
    /// Its opacity over the particle's life.
    pub alpha: Tween<f32>,
    /// Factors for its width and height over the particle's life.
    pub scale: Tween<Vec2>,
}

impl Default for ParticleTexture {
    fn default() -> Self {
        Self {
            name: String::new(),
            animation: None,
            blend: BlendMode::Alpha,
            alpha: Tween::constant(1.0),
            scale: Tween::constant(Vec2::ONE),
        }
    }
}

/// What single particles and spawners both have.
#[derive(Debug, Clone, PartialEq, Default)]
pub struct ParticleTraits {
    /// The picture, unless there is a `node` or a [`Spawner::texture_pool`].
    pub texture: ParticleTexture,
    /// The picture's frames.
    pub animation: TileAnimation,
    /// Shows a random scrap of this node's tile instead of a texture.
    pub node: Option<Node>,
    /// Which tile, from 1 to 6; 0 for any.
    pub node_tile: u8,
    /// Light added to it, from 0 to 14.
    pub glow: u8,
    /// Whether it turns to the camera only around the y axis.
    pub vertical: bool,
    /// Whether it collides with walkable nodes.
    pub collides: bool,
    /// Whether it then collides with objects too.
    pub collides_with_objects: bool,
    /// Whether a collision ends it.
    pub dies_on_collision: bool,
}

/// One particle: Luanti's `add_particle`.
#[derive(Debug, Clone, PartialEq, Default)]
#[expect(missing_docs, reason = "named as in Luanti's API")]
pub struct Particle {
    pub traits: ParticleTraits,
    pub position: Vec3,
    pub velocity: Vec3,
    pub acceleration: Vec3,
    pub drag: Vec3,
    pub jitter: RandomRange<Vec3>,
    pub bounce: RandomRange<f32>,
    /// In seconds.
    pub lifetime: f32,
    /// With a `node`, 0 asks for a random size.
    pub size: f32,
}

/// The shape that particles are drawn to.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
#[expect(missing_docs, reason = "named as in Luanti's API")]
pub enum AttractorKind {
    Point,
    Line,
    Plane,
}

/// What pulls or pushes a spawner's particles at their birth.
#[derive(Debug, Clone, PartialEq)]
pub struct Attractor {
    /// Its shape.
    pub kind: AttractorKind,
    /// A factor for the distance that gives the speed; negative pushes away.
    pub strength: Tween<RandomRange<f32>>,
    /// A point of it.
    pub origin: Tween<Vec3>,
    /// The object that `origin` is relative to.
    pub origin_attached: Option<ObjectId>,
    /// Along the line, or the plane's normal.
    pub direction: Tween<Vec3>,
    /// The object that turns `direction`.
    pub direction_attached: Option<ObjectId>,
    /// Whether reaching it ends a particle.
    pub kills: bool,
}

/// A source of particles: Luanti's `add_particlespawner`. Its tweens run over its `time`.
#[derive(Debug, Clone, PartialEq, Default)]
#[expect(missing_docs, reason = "named as in Luanti's API")]
pub struct Spawner {
    pub traits: ParticleTraits,
    /// Particles in all, or each second when `time` is 0.
    pub amount: u16,
    /// Seconds until it ends by itself; 0 means never. It is not negative.
    pub time: f32,
    /// The object that positions, velocities and accelerations are relative to.
    pub attached: Option<ObjectId>,
    pub position: Tween<RandomRange<Vec3>>,
    pub velocity: Tween<RandomRange<Vec3>>,
    pub acceleration: Tween<RandomRange<Vec3>>,
    pub drag: Tween<RandomRange<Vec3>>,
    pub jitter: Tween<RandomRange<Vec3>>,
    pub radius: Tween<RandomRange<Vec3>>,
    pub bounce: Tween<RandomRange<f32>>,
    /// Each particle's, in seconds.
    pub lifetime: Tween<RandomRange<f32>>,
    pub size: Tween<RandomRange<f32>>,
    pub attractor: Option<Attractor>,
    /// Unless it is empty, each particle takes one of these at random.
    pub texture_pool: Vec<ParticleTexture>,
}

/// One thing that the server has said about particles.
#[derive(Debug, Clone, PartialEq)]
pub enum ParticleEvent {
    /// A single particle.
    Spawn(Box<Particle>),
    /// A spawner, which replaces any other with its id.
    AddSpawner(u32, Box<Spawner>),
    /// This spawner stops, if it exists. Its particles live on.
    DeleteSpawner(u32),
}

/// The events that wait for a renderer. When none takes them, old ones are dropped.
#[derive(Debug, Clone, Default)]
pub struct ParticleQueue {
    particles: VecDeque<ParticleEvent>,
    /// Only the last word on each spawner matters, and a flood of particles cannot push it out.
    spawners: BTreeMap<u32, ParticleEvent>,
}

impl ParticleQueue {
    /// Adds an event.
    pub fn push(&mut self, event: ParticleEvent) {
        match event {
            ParticleEvent::Spawn(_) => {
                if self.particles.len() == MAX_WAITING {
                    self.particles.pop_front();
                }
                self.particles.push_back(event);
            }
            ParticleEvent::AddSpawner(id, _) | ParticleEvent::DeleteSpawner(id) => {
                self.spawners.insert(id, event);
                if self.spawners.len() > MAX_WAITING {
                    self.spawners.pop_first();
                }
            }
        }
    }

    /// Takes the next event; those about spawners come first.
    pub fn pop(&mut self) -> Option<ParticleEvent> {
        let spawner = self.spawners.pop_first().map(|(_, event)| event);
        spawner.or_else(|| self.particles.pop_front())
    }
}
