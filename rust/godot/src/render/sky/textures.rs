//! The sky's textures, which a worker makes whenever the server names others.

use std::sync::Arc;

use crossbeam_channel::Receiver;
use godot::classes::ImageTexture;
use godot::classes::image::Format;
use godot::prelude::*;
use image::RgbaImage;
use overseer_effects::sky::{Tonemaps, plain_moon, plain_sun};
use overseer_media::{Library, placeholder};
use overseer_world::{Moon, SkyKind, Sun};

use crate::frame::context::FrameContext;
use crate::frame::resources;
use overseer_client::Problems;

const GLOW: usize = 0;
const SUN: usize = 1;
const MOON: usize = 2;
const SUN_TONEMAP: usize = 3;
const MOON_TONEMAP: usize = 4;
/// The first of six.
const SKYBOX: usize = 5;

/// A body that is drawn without a texture of the server's.
#[derive(Clone, Copy)]
pub enum UntexturedBody {
    Sun,
    Moon,
}

type Painted = (RgbaImage, Option<UntexturedBody>);

pub struct Picture {
    pub texture: Gd<ImageTexture>,
    pub plain: Option<UntexturedBody>,
}

/// One texture. It keeps showing the old one until the new one is ready.
#[derive(Default)]
struct Slot {
    name: Option<String>,
    job: Option<Receiver<Option<Painted>>>,
    picture: Option<Picture>,
    /// Only a tonemap is read here; the rest go to the GPU.
    strip: Option<RgbaImage>,
}

#[derive(Default)]
pub struct SkyTextures {
    slots: [Slot; SKYBOX + 6],
    library_revision: u64,
}

impl SkyTextures {
    pub fn update(&mut self, ctx: &FrameContext) {
        let (sky, library) = (&ctx.world.sky, &ctx.assets.library);
        let (seen, now) = (self.library_revision, library.revision());
        let changed = (seen != now).then(|| library.changed_since(seen));
        self.library_revision = now;
        for (index, slot) in self.slots.iter_mut().enumerate() {
            let name = match (index, &sky.backdrop.kind) {
                (GLOW, _) => &sky.sun.sunrise,
                (SUN, _) => &sky.sun.texture,
                (MOON, _) => &sky.moon.texture,
                (SUN_TONEMAP, _) => &sky.sun.tonemap,
                (MOON_TONEMAP, _) => &sky.moon.tonemap,
                (_, SkyKind::Skybox(faces)) if faces.len() == 6 => &faces[index - SKYBOX],
                _ => {
                    *slot = Slot::default();
                    continue;
                }
            };
            if changed.iter().flatten().any(|file| name.contains(file)) {
                slot.name = None;
            }
            if let Some(Ok(made)) = slot.job.as_ref().map(Receiver::try_recv) {
                slot.job = None;
                slot.fill(index, made);
            }
            if slot.job.is_none() && slot.name.as_ref() != Some(name) {
                slot.name = Some(name.clone());
                let (name, library) = (name.clone(), Arc::clone(library));
                let problems = ctx.problems.clone();
                let job = move || make(index, &name, &library, &problems);
                slot.job = Some(ctx.workers.run(job));
            }
        }
    }

    pub fn is_loaded(&self) -> bool {
        self.slots.iter().all(|slot| slot.job.is_none())
    }

    pub fn tonemaps(&self) -> Tonemaps<'_> {
        Tonemaps {
            sun: self.slots[SUN_TONEMAP].strip.as_ref(),
            moon: self.slots[MOON_TONEMAP].strip.as_ref(),
        }
    }

    /// The glow, the sun and the moon.
    pub fn bodies(&self) -> [Option<&Picture>; 3] {
        [GLOW, SUN, MOON].map(|index| self.slots[index].picture.as_ref())
    }

    /// All six faces, once they are ready.
    pub fn skybox(&self) -> Option<[&Gd<ImageTexture>; 6]> {
        let face = |side: usize| Some(&self.slots[SKYBOX + side].picture.as_ref()?.texture);
        Some([face(0)?, face(1)?, face(2)?, face(3)?, face(4)?, face(5)?])
    }
}

impl Slot {
    fn fill(&mut self, index: usize, made: Option<Painted>) {
        if matches!(index, SUN_TONEMAP | MOON_TONEMAP) {
            self.strip = made.map(|(image, _)| image);
        } else {
            self.picture = made.and_then(|(image, plain)| {
                let size = (image.width() as usize, image.height() as usize);
                let texture =
                    resources::texture(resources::image(size, false, Format::RGBA8, &image))?;
                Some(Picture { texture, plain })
            });
        }
    }
}

fn make(index: usize, name: &str, library: &Library, problems: &Problems) -> Option<Painted> {
    // A game need not bring the files that Luanti names by default.
    let lacks = |default: String| name.is_empty() || name == default && !library.has(name);
    let name = match index {
        SUN if lacks(Sun::default().texture) => {
            return Some((plain_sun(), Some(UntexturedBody::Sun)));
        }
        MOON if lacks(Moon::default().texture) => {
            return Some((plain_moon(), Some(UntexturedBody::Moon)));
        }
        SUN_TONEMAP | MOON_TONEMAP if !library.has(name) => return None,
        GLOW if name.is_empty() => &Sun::default().sunrise,
        _ => name,
    };
    let image = library.render(name).unwrap_or_else(|error| {
        problems.add(format!("sky texture {name:?}: {error}"));
        placeholder()
    });
    Some((image, None))
}
