//! A bounded cache of things that a worker prepares and the main thread uploads.

use std::collections::HashMap;
use std::hash::Hash;
use std::rc::Rc;
use std::time::Instant;

use crossbeam_channel::Receiver;

use crate::workers::Workers;

/// Jobs at a time, so that terrain does not queue behind a crowd.
const MAX_JOBS: usize = 16;
/// This much is kept although nothing uses it. A server can make up textures for ever.
const SPARE_ENTRIES: usize = 256;
const SPARE_BYTES: usize = 16 << 20;
/// The most that one cache holds, in use or not.
pub const MAX_CACHE_BYTES: usize = 512 << 20;
/// Frames between sweeps. An entry that was asked for since the last one stays.
const SWEEP_FRAMES: u64 = 32;

/// An entry stays for as long as someone holds it. Of the others, only the recent ones are kept.
pub struct AsyncCache<Key, Prepared, Uploaded> {
    jobs: Vec<(Key, Receiver<Prepared>)>,
    entries: HashMap<Key, Entry<Uploaded>>,
    bytes: usize,
    frame: u64,
}

struct Entry<T> {
    value: Rc<T>,
    bytes: usize,
    asked: u64,
}

impl<Key, Prepared, Uploaded> Default for AsyncCache<Key, Prepared, Uploaded> {
    fn default() -> Self {
        Self {
            jobs: Vec::new(),
            entries: HashMap::new(),
            bytes: 0,
            frame: 0,
        }
    }
}

impl<Key: Clone + Eq + Hash + Send + 'static, Prepared: Send + 'static, Uploaded>
    AsyncCache<Key, Prepared, Uploaded>
{
    /// `None` until it is ready: ask again in a later frame.
    pub fn get(
        &mut self,
        key: &Key,
        workers: &Workers,
        prepare: impl FnOnce(&Key) -> Prepared + Send + 'static,
    ) -> Option<Rc<Uploaded>> {
        if let Some(entry) = self.entries.get_mut(key) {
            entry.asked = self.frame;
            return Some(Rc::clone(&entry.value));
        }
        if self.jobs.len() < MAX_JOBS && self.jobs.iter().all(|(begun, _)| begun != key) {
            let copy = key.clone();
            self.jobs
                .push((key.clone(), workers.run(move || prepare(&copy))));
        }
        None
    }

    /// Call it once a frame. `upload` is told how many bytes are free, and says how many it took.
    pub fn update(
        &mut self,
        deadline: Instant,
        mut upload: impl FnMut(&Key, Prepared, usize) -> (Uploaded, usize),
    ) {
        self.frame += 1;
        if self.frame.is_multiple_of(SWEEP_FRAMES) {
            self.sweep();
        }
        let mut has_time = true;
        self.jobs.retain(|(key, job)| {
            let Some(prepared) = has_time.then(|| job.try_recv().ok()).flatten() else {
                return true;
            };
            let (value, bytes) = upload(key, prepared, MAX_CACHE_BYTES.saturating_sub(self.bytes));
            let (value, asked) = (Rc::new(value), self.frame);
            self.entries.insert(
                key.clone(),
                Entry {
                    value,
                    bytes,
                    asked,
                },
            );
            self.bytes += bytes;
            has_time = Instant::now() < deadline;
            false
        });
    }

    /// Drops what is out of date, so that it is prepared again.
    pub fn forget(&mut self, is_stale: impl Fn(&Key) -> bool) {
        self.jobs.retain(|(key, _)| !is_stale(key));
        for (_, entry) in self.entries.extract_if(|key, _| is_stale(key)) {
            self.bytes -= entry.bytes;
        }
    }

    fn sweep(&mut self) {
        let is_spare = |entry: &Entry<_>| Rc::strong_count(&entry.value) == 1;
        let spares = self.entries.values().filter(|entry| is_spare(entry));
        let mut spares = Vec::from_iter(spares.map(|entry| (entry.asked, entry.bytes)));
        spares.sort_unstable();
        let mut kept_bytes = 0;
        let mut newest_first = spares.into_iter().rev().enumerate();
        let Some((_, (too_old, _))) = newest_first.find(|&(kept, (asked, bytes))| {
            kept_bytes += bytes;
            asked + SWEEP_FRAMES < self.frame && (kept >= SPARE_ENTRIES || kept_bytes > SPARE_BYTES)
        }) else {
            return;
        };
        for (_, entry) in self
            .entries
            .extract_if(|_, entry| is_spare(entry) && entry.asked <= too_old)
        {
            self.bytes -= entry.bytes;
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    type Cache = AsyncCache<u32, u32, u32>;

    fn fetch(cache: &mut Cache, workers: &Workers, key: u32, bytes: usize) -> Rc<u32> {
        loop {
            if let Some(value) = cache.get(&key, workers, |key| key * 10) {
                return value;
            }
            cache.update(Instant::now(), |_, value, _| (value, bytes));
        }
    }

    #[test]
    fn an_old_entry_goes_past_the_limit_unless_it_is_held() {
        let (mut cache, workers) = (Cache::default(), Workers::start().unwrap());
        let held = fetch(&mut cache, &workers, 1, SPARE_BYTES);
        for key in [2, 3] {
            fetch(&mut cache, &workers, key, SPARE_BYTES);
        }
        for _ in 0..3 * SWEEP_FRAMES {
            cache.update(Instant::now(), |_, value, _| (value, 0));
        }
        let kept = [1, 2, 3].map(|key| cache.entries.contains_key(&key));
        assert_eq!(
            (*held, kept, cache.bytes),
            (10, [true, false, true], 2 * SPARE_BYTES)
        );
    }
}
