//! The sounds that are ready to play. Each is fetched and read on its first use.

use std::collections::{HashMap, HashSet};
use std::sync::Arc;
use std::task::Poll;

use overseer_sound::{Readiness, SoundCache};

use super::upload::{Stream, Upload};
use crate::frame::context::FrameContext;

/// Minutes of short sounds, and some music.
const CACHE_BYTES: usize = 32 << 20;
/// What an entry costs apart from its samples.
const ENTRY_BYTES: usize = 1024;
/// More at once would hold up the meshing.
const MAX_DECODING: usize = 4;
/// A loop of less than this many seconds would keep the mixer busy with wrapping around.
const MIN_LENGTH: f64 = 0.001;

type File = Arc<[u8]>;

pub struct Streams {
    asked: HashSet<String>,
    wanted: Vec<String>,
    decoding: HashMap<String, (File, Upload)>,
    /// Each with the file that it was made from, which the server may replace.
    cache: SoundCache<(File, Option<Stream>)>,
}

impl Streams {
    pub fn new() -> Self {
        Self {
            asked: HashSet::new(),
            wanted: Vec::new(),
            decoding: HashMap::new(),
            cache: SoundCache::new(CACHE_BYTES),
        }
    }

    /// The files of a sound. All of them are then fetched.
    pub fn files(&mut self, name: &str, ctx: &FrameContext) -> Vec<String> {
        let files = ctx.assets.library.sound_files(name);
        let new = files
            .iter()
            .filter(|file| self.asked.insert((*file).clone()));
        self.wanted.extend(new.cloned());
        files
    }

    /// The files to ask the session for.
    pub fn take_wanted(&mut self) -> Vec<String> {
        std::mem::take(&mut self.wanted)
    }

    pub fn prepare(&mut self, name: &str, ctx: &FrameContext) -> Readiness {
        let Some(file) = ctx.assets.library.file(name) else {
            return Readiness::Fetching;
        };
        if let Some((source, stream)) = self.cache.get(name)
            && Arc::ptr_eq(source, &file)
        {
            let ready = |stream: &Stream| Readiness::Ready(stream.once.get_length() as f32);
            return stream.as_ref().map_or(Readiness::Never, ready);
        }
        if self.decoding.len() < MAX_DECODING && !self.decoding.contains_key(name) {
            let upload = Upload::start(Arc::clone(&file), &ctx.workers);
            self.decoding.insert(name.into(), (file, upload));
        }
        Readiness::Decoding
    }

    pub fn get(&mut self, name: &str) -> Option<&Stream> {
        self.cache.get(name)?.1.as_ref()
    }

    /// Takes in one of the files that have been read.
    pub fn take_decoded(&mut self, ctx: &FrameContext) {
        let done = self.decoding.iter_mut().find_map(|(name, (file, upload))| {
            let Poll::Ready(result) = upload.poll() else {
                return None;
            };
            Some((name.clone(), Arc::clone(file), result))
        });
        let Some((name, file, result)) = done else {
            return;
        };
        self.decoding.remove(&name);
        let stream = result
            .inspect_err(|error| ctx.problems.add(format!("sound {name:?}: {error}")))
            .ok()
            .filter(|stream| stream.once.get_length() >= MIN_LENGTH);
        let bytes = stream.as_ref().map_or(0, |stream| stream.bytes);
        self.cache.put(&name, (file, stream), ENTRY_BYTES + bytes);
    }
}
