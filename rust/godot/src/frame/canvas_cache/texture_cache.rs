//! Textures and icons: drawn by workers, filled in place, and kept within a budget.

use std::collections::{HashMap, VecDeque};
use std::sync::Arc;
use std::time::{Duration, Instant};

use crossbeam_channel::Receiver;
use godot::classes::image::Format;
use godot::classes::{Engine, Image, ImageTexture, Texture2D};
use godot::prelude::*;
use overseer_hud::{AnimatedImage, Icon};
use overseer_media::{RgbaImage, placeholder};

use super::Sources;
use crate::frame::resources;

/// Each time that this much has been added, what is no longer shown is forgotten.
const SWEEP_BYTES: usize = 64 << 20;
/// Past this, new pictures are refused.
const MAX_BYTES: usize = 512 << 20;
/// What a picture costs apart from its pixels and its name, so that tiny ones are bounded too.
const ENTRY_BYTES: usize = 16 << 10;
/// A sweep leaves this many frames for everything on the screen to be asked for again.
const SWEEP_FRAMES: u64 = 8;
/// With more than these on the workers, the terrain would wait behind them.
const MAX_JOBS: usize = 128;
/// Only the animated icons that were asked for last are played.
const MAX_PLAYING: usize = 96;
/// The main thread's time for uploads in a frame, and again for animations.
const BUDGET: Duration = Duration::from_micros(600);
/// A slow frame gives this share of its length instead, or a page of icons would take seconds.
const SHARE_OF_FRAME: f32 = 0.04;

#[derive(Clone, PartialEq, Eq, Hash)]
pub enum TextureKey {
    Texture(String),
    Icon(Icon),
}

#[derive(Default)]
struct Entry {
    /// Making one costs the main thread, so that waits for the picture unless somebody insists.
    texture: Option<Gd<ImageTexture>>,
    is_ready: bool,
    source_files: Vec<String>,
    bytes: usize,
    /// The frame in which it was last asked for.
    asked: u64,
    animation: Option<Animation>,
}

struct Animation {
    frames: Vec<RgbaImage>,
    frame_seconds: f32,
    shown: usize,
}

/// A picture for a texture.
pub struct FinishedImage {
    texture: Gd<ImageTexture>,
    image: Gd<Image>,
    is_same_size: bool,
}

#[derive(Default)]
pub struct TextureCache {
    pub revision: u64,
    entries: HashMap<TextureKey, Entry>,
    /// The newest go first, as the oldest may be off the screen by now.
    waiting: Vec<TextureKey>,
    jobs: VecDeque<(TextureKey, Receiver<AnimatedImage>)>,
    playing: VecDeque<TextureKey>,
    bytes: usize,
    bytes_after_sweep: usize,
    sweep_began: Option<u64>,
    frame: Option<u64>,
    seconds: f64,
}

impl TextureCache {
    /// A key's texture, which is clear until it has been drawn.
    pub fn get(&mut self, key: TextureKey, sources: &Sources) -> Gd<Texture2D> {
        let clear = || resources::texture(to_image(&RgbaImage::new(1, 1))).unwrap_or_default();
        match self.ask(key, sources) {
            Some(entry) => entry.texture.get_or_insert_with(clear).clone().upcast(),
            None => clear().upcast(),
        }
    }

    /// A key's texture, once it has been drawn.
    pub fn ready(&mut self, key: TextureKey, sources: &Sources) -> Option<Gd<Texture2D>> {
        let entry = self.ask(key, sources).filter(|entry| entry.is_ready)?;
        Some(entry.texture.clone()?.upcast())
    }

    pub fn is_busy(&self) -> bool {
        !self.jobs.is_empty() || !self.waiting.is_empty()
    }

    /// Has whatever names one of these files drawn again.
    pub fn refresh(&mut self, files: &[String]) {
        let names_one = |source: &String| files.iter().any(|file| source.contains(file));
        for (key, entry) in &mut self.entries {
            if entry.source_files.iter().any(names_one) {
                entry.source_files.clear();
                self.waiting.push(key.clone());
            }
        }
        // A job may have read the library just before the file came.
        let begun = self.jobs.drain(..).map(|(key, _)| key);
        self.waiting.extend(begun);
    }

    /// Does one frame's work, however often it is called in that frame.
    pub fn work(&mut self, sources: &Sources) -> Vec<FinishedImage> {
        let frame = Engine::singleton().get_process_frames();
        let mut images = Vec::new();
        if self.frame.replace(frame) == Some(frame) {
            return images;
        }
        self.seconds += f64::from(sources.seconds);
        let budget = BUDGET.max(Duration::from_secs_f32(
            sources.seconds.min(1.0) * SHARE_OF_FRAME,
        ));
        // The uploads come afterwards, so their time is estimated.
        let mut left = budget;
        let began = Instant::now();
        while began.elapsed() < left
            && let Some(image) = self.next_finished(sources)
        {
            left = left.saturating_sub(image.cost());
            images.push(image);
        }
        self.play(budget, &mut images);
        self.sweep(frame);
        self.start_jobs(sources);
        images
    }

    fn ask(&mut self, key: TextureKey, sources: &Sources) -> Option<&mut Entry> {
        if !self.entries.contains_key(&key) {
            if self.bytes > MAX_BYTES {
                sources.problems.add(too_much());
                return None;
            }
            let entry = Entry {
                bytes: key.bytes(),
                ..Entry::default()
            };
            self.bytes += entry.bytes;
            self.entries.insert(key.clone(), entry);
            if key != TextureKey::Texture(String::new()) {
                self.waiting.push(key.clone());
                self.start_jobs(sources);
            }
        }
        let entry = self.entries.get_mut(&key)?;
        entry.asked = self.frame.unwrap_or(0);
        if entry.animation.is_some() && !self.playing.contains(&key) {
            self.playing.push_back(key);
        }
        Some(entry)
    }

    fn start_jobs(&mut self, sources: &Sources) {
        while self.jobs.len() < MAX_JOBS
            && let Some(key) = self.waiting.pop()
        {
            let (items, nodes) = (
                Arc::clone(&sources.world.items),
                Arc::clone(&sources.world.defs),
            );
            let (library, wanted) = (Arc::clone(sources.library), key.clone());
            let job = sources.workers.run(move || match wanted {
                TextureKey::Texture(texture) => AnimatedImage::of_texture(&texture, &library),
                TextureKey::Icon(icon) => icon.draw(&items, &nodes, &library),
            });
            self.jobs.push_back((key, job));
        }
    }

    fn next_finished(&mut self, sources: &Sources) -> Option<FinishedImage> {
        let mut jobs = self.jobs.iter().enumerate();
        let (index, mut drawn) =
            jobs.find_map(|(at, (_, job))| Some((at, job.try_recv().ok()?)))?;
        let (key, _) = self.jobs.remove(index)?;
        let entry = self.entries.get_mut(&key)?;
        let pixels = |frames: &[RgbaImage]| frames.iter().map(|frame| frame.len()).sum::<usize>();
        self.bytes -= entry.bytes;
        if self.bytes + pixels(&drawn.frames) > MAX_BYTES {
            drawn.frames = vec![placeholder()];
            drawn.problems.push(too_much());
        }
        drawn
            .problems
            .iter()
            .for_each(|line| sources.problems.add(line));
        let names = drawn.sources.iter().map(String::len).sum::<usize>();
        entry.bytes = key.bytes() + names + pixels(&drawn.frames);
        self.bytes += entry.bytes;
        self.revision += 1;
        (entry.is_ready, entry.source_files) = (true, drawn.sources);
        let image = to_image(drawn.frames.first()?)?;
        entry.animation = (drawn.frames.len() > 1).then_some(Animation {
            frames: drawn.frames,
            frame_seconds: drawn.frame_seconds,
            shown: 0,
        });
        if entry.animation.is_some() && !self.playing.contains(&key) {
            self.playing.push_back(key);
        }
        Some(FinishedImage {
            texture: entry.texture.get_or_insert_default().clone(),
            image,
            is_same_size: false,
        })
    }

    /// Those that the budget leaves out come first in the next frame.
    fn play(&mut self, mut budget: Duration, images: &mut Vec<FinishedImage>) {
        if self.playing.len() > MAX_PLAYING {
            let asked = |key: &TextureKey| self.entries.get(key).map(|entry| entry.asked);
            self.playing.make_contiguous().sort_by_cached_key(asked);
            self.playing.drain(..self.playing.len() - MAX_PLAYING);
        }
        for _ in 0..self.playing.len() {
            let entry = self
                .playing
                .front()
                .and_then(|next| self.entries.get_mut(next));
            if let Some(image) = entry.and_then(|entry| entry.advance(self.seconds)) {
                budget = budget.saturating_sub(image.cost());
                images.push(image);
            }
            self.playing.rotate_left(1);
            if budget.is_zero() {
                break;
            }
        }
    }

    /// A canvas does not hold the textures drawn on it. So everything is first made to draw again,
    /// and only what was then neither asked for nor held is forgotten.
    fn sweep(&mut self, frame: u64) {
        match self.sweep_began {
            None if self.bytes > (self.bytes_after_sweep + SWEEP_BYTES).min(MAX_BYTES) => {
                self.sweep_began = Some(frame);
                self.revision += 1;
            }
            Some(began) if frame > began + SWEEP_FRAMES => {
                self.entries
                    .retain(|_, entry| entry.asked >= began || entry.is_held());
                self.waiting.retain(|key| self.entries.contains_key(key));
                self.jobs.retain(|(key, _)| self.entries.contains_key(key));
                self.playing.retain(|key| self.entries.contains_key(key));
                self.bytes = self.entries.values().map(|entry| entry.bytes).sum();
                (self.bytes_after_sweep, self.sweep_began) = (self.bytes, None);
            }
            _ => {}
        }
    }
}

impl TextureKey {
    fn bytes(&self) -> usize {
        ENTRY_BYTES
            + match self {
                Self::Texture(texture) => texture.len(),
                Self::Icon(icon) => icon.bytes(),
            }
    }
}

impl Entry {
    fn is_held(&self) -> bool {
        (self.texture.as_ref()).is_some_and(|texture| texture.get_reference_count() > 1)
    }

    fn advance(&mut self, seconds: f64) -> Option<FinishedImage> {
        let animation = self.animation.as_mut()?;
        let due = (seconds / f64::from(animation.frame_seconds)) as usize % animation.frames.len();
        (std::mem::replace(&mut animation.shown, due) != due).then_some(())?;
        Some(FinishedImage {
            texture: self.texture.clone()?,
            image: to_image(&animation.frames[due])?,
            is_same_size: true,
        })
    }
}

impl FinishedImage {
    pub fn upload(mut self) {
        match self.is_same_size {
            true => self.texture.update(&self.image),
            false => self.texture.set_image(&self.image),
        }
    }

    /// An estimate of the main thread's time.
    fn cost(&self) -> Duration {
        let pixels = self.image.get_width() as u64 * self.image.get_height() as u64;
        Duration::from_nanos(30_000 + pixels)
    }
}

fn to_image(picture: &RgbaImage) -> Option<Gd<Image>> {
    let size = (picture.width() as usize, picture.height() as usize);
    resources::image(size, false, Format::RGBA8, picture)
}

fn too_much() -> String {
    format!("the interface's pictures take over {} MiB", MAX_BYTES >> 20)
}
