//! Particles and spawners: feed [`Particles`] the server's events, step it, and draw its batches.

mod environment;
mod material;
mod particle;
mod spawner;
mod values;

use std::collections::{BTreeMap, HashMap};

use fastrand::Rng;
use glam::{UVec2, Vec3};
use overseer_world::{Nodes, Particle, ParticleEvent, World};

use environment::Environment;
pub use material::ParticleMaterial;
use material::UvRect;
use particle::LiveParticle;
pub use particle::Sprite;
use spawner::ActiveSpawner;

/// The most particles alive at once.
pub const MAX_PARTICLES: usize = 16_384;
/// The most spawners at work at once.
pub const MAX_SPAWNERS: usize = 4096;
/// The most [`ParticleMaterial`]s in use at once. Each is a draw call.
pub const MAX_LOOKS: usize = 256;
/// The most particles that spawners try to make in one step.
const MAX_BIRTHS: usize = 4096;
/// A longer frame is slowed down, so that a stall ends in no burst.
const MAX_STEP_SECONDS: f32 = 0.5;

/// A limit that made something be left out.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Overflow {
    /// [`MAX_PARTICLES`], or too many born at once.
    Particles,
    /// [`MAX_SPAWNERS`].
    Spawners,
    /// [`MAX_LOOKS`].
    Looks,
}

impl std::fmt::Display for Overflow {
    fn fmt(&self, to: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        match self {
            Self::Particles => write!(
                to,
                "over {MAX_PARTICLES} particles or {MAX_BIRTHS} new ones"
            ),
            Self::Spawners => write!(to, "over {MAX_SPAWNERS} particle spawners"),
            Self::Looks => write!(to, "over {MAX_LOOKS} particle textures"),
        }
    }
}

/// The particles of one [`ParticleMaterial`]. An empty batch is kept until its place is needed.
pub struct Batch {
    /// No other batch has had this number.
    pub id: u64,
    lives: Vec<LiveParticle>,
}

impl Batch {
    /// Its particles, given the size of its texture.
    pub fn sprites(&self, pixels: UVec2) -> impl ExactSizeIterator<Item = Sprite> {
        self.lives.iter().map(move |live| live.sprite(pixels))
    }

    /// The same for a planning view, where `light` takes the place of the map's light levels.
    /// Particles at points for which it gives none are left out.
    pub fn sprites_from_above(
        &self,
        pixels: UVec2,
        light: impl Fn(Vec3) -> Option<u8>,
    ) -> impl Iterator<Item = Sprite> {
        (self.lives.iter()).filter_map(move |live| live.sprite_from_above(pixels, &light))
    }
}

/// Every particle and spawner. The same seed and inputs give the same result.
pub struct Particles {
    random: Rng,
    sources: BTreeMap<u32, ActiveSpawner>,
    batches:
        HashMap<ParticleMaterial, Batch, std::hash::BuildHasherDefault<std::hash::DefaultHasher>>,
    batches_made: u64,
    count: usize,
    overflow: Option<Overflow>,
    /// Whether the last step was for a planning view.
    is_planning: bool,
}

impl Particles {
    /// None yet.
    pub fn new(seed: u64) -> Self {
        Self {
            random: Rng::with_seed(seed),
            sources: BTreeMap::new(),
            batches: HashMap::default(),
            batches_made: 0,
            count: 0,
            overflow: None,
            is_planning: false,
        }
    }

    /// Applies news from the server. It shows after the next step.
    pub fn handle(&mut self, event: ParticleEvent, world: &World) {
        match event {
            ParticleEvent::Spawn(particle) => self.add(*particle, world),
            ParticleEvent::DeleteSpawner(id) => drop(self.sources.remove(&id)),
            ParticleEvent::AddSpawner(id, spawner) => {
                if self.sources.len() < MAX_SPAWNERS || self.sources.contains_key(&id) {
                    let source = ActiveSpawner::new(*spawner, &mut self.random);
                    self.sources.insert(id, source);
                } else {
                    self.overflow = Some(Overflow::Spawners);
                }
            }
        }
    }

    /// Lets time pass. Returns a limit that has been met since the last step, if any has.
    ///
    /// For a planning view, particles meet `known` in place of the map and the objects.
    pub fn step(
        &mut self,
        seconds: f32,
        world: &World,
        known: Option<&dyn Nodes>,
    ) -> Option<Overflow> {
        if std::mem::replace(&mut self.is_planning, known.is_some()) != known.is_some() {
            self.drop_colliding();
        }
        let seconds = seconds.min(MAX_STEP_SECONDS);
        let mut sources = std::mem::take(&mut self.sources);
        let mut room = MAX_BIRTHS;
        sources.retain(|_, source| {
            let due = source.advance(seconds, &mut self.random);
            let births = due.min(room).min(MAX_PARTICLES - self.count);
            room -= births;
            if births < due {
                self.overflow = Some(Overflow::Particles);
            }
            for _ in 0..births {
                if let Some(particle) = source.spawn(world, &mut self.random) {
                    self.add(particle, world);
                }
            }
            !source.is_over()
        });
        self.sources = sources;

        if self.count > 0 {
            let mut around = Environment::of(world, known);
            self.count = 0;
            for Batch { lives, .. } in self.batches.values_mut() {
                lives.retain_mut(|live| live.step(seconds, &mut around, &mut self.random));
                self.count += lives.len();
                if lives.len() < lives.capacity() / 4 {
                    lives.shrink_to(lives.len() * 2);
                }
            }
        }
        self.overflow.take()
    }

    /// What there is to draw.
    pub fn batches(&self) -> impl ExactSizeIterator<Item = (&ParticleMaterial, &Batch)> {
        self.batches.iter()
    }

    /// How many particles are alive.
    pub fn count(&self) -> usize {
        self.count
    }

    /// How many spawners are at work.
    pub fn spawner_count(&self) -> usize {
        self.sources.len()
    }

    /// Where they are tells of the ground that they have met so far.
    fn drop_colliding(&mut self) {
        self.count = 0;
        for Batch { lives, .. } in self.batches.values_mut() {
            lives.retain(|live| !live.collides());
            self.count += lives.len();
        }
    }

    fn add(&mut self, mut particle: Particle, world: &World) {
        if self.count == MAX_PARTICLES {
            self.overflow = Some(Overflow::Particles);
            return;
        }
        let Some((look, cutout)) = UvRect::of(&mut particle, &world.defs, &mut self.random) else {
            return;
        };
        if self.batches.len() == MAX_LOOKS && !self.batches.contains_key(&look) {
            let mut unused = self.batches.extract_if(|_, batch| batch.lives.is_empty());
            if unused.next().is_none() {
                self.overflow = Some(Overflow::Looks);
                return;
            }
        }
        let batch = self.batches.entry(look).or_insert_with(|| {
            self.batches_made += 1;
            Batch {
                id: self.batches_made,
                lives: Vec::new(),
            }
        });
        batch.lives.push(LiveParticle::new(particle, cutout));
        self.count += 1;
    }
}
