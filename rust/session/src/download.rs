//! Gathering a server's media: from the cache first, then from the server.

use std::collections::BTreeMap;

use crate::cache::{Cache, Hash, hash_of};
use crate::{Failure, Media, Progress};

/// All media is held in memory. The largest games have about a tenth of this.
const MAX_MEDIA_BYTES: usize = 1 << 30;
/// The cache is read in portions of this many files or bytes, so that acks go out in between.
const PORTION_FILES: usize = 128;
const PORTION_BYTES: usize = 4 << 20;

#[derive(Debug)]
pub(crate) struct Download {
    cache: Option<Cache>,
    /// Not yet looked for in the cache.
    unchecked: BTreeMap<String, Hash>,
    missing: BTreeMap<String, Hash>,
    bytes: usize,
    pub media: Media,
    pub progress: Progress,
    /// What went wrong with single files.
    pub problems: Vec<String>,
}

impl Download {
    pub fn new(list: Vec<(String, Hash)>, cache: Option<Cache>) -> Self {
        let unchecked: BTreeMap<_, _> = list.into_iter().collect();
        Self {
            cache,
            progress: Progress {
                total: unchecked.len(),
                ..Progress::default()
            },
            unchecked,
            missing: BTreeMap::new(),
            bytes: 0,
            media: Media::new(),
            problems: Vec::new(),
        }
    }

    /// Reads a portion of the cache. After the last, it returns the names to ask the server for.
    pub fn read_cache(&mut self) -> Result<Option<Vec<String>>, Failure> {
        let enough = self.bytes + PORTION_BYTES;
        for _ in 0..PORTION_FILES {
            let Some((name, hash)) = self.unchecked.pop_first() else {
                return Ok(Some(self.missing.keys().cloned().collect()));
            };
            if let Some(data) = self.cache.as_ref().and_then(|cache| cache.load(&hash)) {
                self.progress.cached += 1;
                self.keep(name, data)?;
            } else {
                self.missing.insert(name, hash);
            }
            if self.bytes >= enough {
                break;
            }
        }
        Ok(None)
    }

    /// Takes a file from the server.
    pub fn receive(&mut self, name: String, data: Vec<u8>) -> Result<(), Failure> {
        let Some(hash) = self.missing.remove(&name) else {
            self.problems
                .push(format!("media file {name:?} was not asked for"));
            return Ok(());
        };
        if hash_of(&data) != hash {
            self.problems
                .push(format!("media file {name:?} does not match its hash"));
            return Ok(());
        }
        if let Some(cache) = &self.cache
            && let Err(error) = cache.store(&hash, &data)
        {
            self.problems.push(format!(
                "the media cache in {} cannot be written: {error}",
                cache.folder().display()
            ));
            // The same would be said of every other file.
            self.cache = None;
        }
        self.keep(name, data)
    }

    /// The server has sent all that it will. It leaves out files that it cannot read.
    pub fn give_up_on_the_rest(&mut self) {
        let names = std::mem::take(&mut self.missing).into_keys();
        self.problems
            .extend(names.map(|name| format!("media file {name:?} never came")));
    }

    fn keep(&mut self, name: String, data: Vec<u8>) -> Result<(), Failure> {
        self.bytes += data.len();
        if self.bytes > MAX_MEDIA_BYTES {
            return Err(Failure::Protocol(format!(
                "its media is over {} MiB",
                MAX_MEDIA_BYTES >> 20
            )));
        }
        self.media.insert(name, data);
        self.progress.done += 1;
        Ok(())
    }
}
