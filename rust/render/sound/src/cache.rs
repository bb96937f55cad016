//! Decoded sounds, of which only the recent ones are kept.

use std::collections::HashMap;

/// Keeps values by name, up to a weight in bytes.
#[derive(Debug)]
pub struct SoundCache<T> {
    limit: usize,
    bytes: usize,
    clock: u64,
    entries: HashMap<String, Entry<T>>,
}

#[derive(Debug)]
struct Entry<T> {
    value: T,
    bytes: usize,
    used: u64,
}

impl<T> SoundCache<T> {
    /// An empty one.
    pub fn new(limit: usize) -> Self {
        Self {
            limit,
            bytes: 0,
            clock: 0,
            entries: HashMap::new(),
        }
    }

    /// This counts as a use.
    pub fn get(&mut self, name: &str) -> Option<&mut T> {
        let entry = self.entries.get_mut(name)?;
        self.clock += 1;
        entry.used = self.clock;
        Some(&mut entry.value)
    }

    /// Adds a value, and forgets those used longest ago to make room for it.
    pub fn put(&mut self, name: &str, value: T, bytes: usize) {
        self.remove(name);
        while self.bytes + bytes > self.limit
            && let Some((oldest, _)) = self.entries.iter().min_by_key(|(_, entry)| entry.used)
        {
            self.remove(&oldest.clone());
        }
        self.clock += 1;
        self.bytes += bytes;
        let used = self.clock;
        (self.entries).insert(name.into(), Entry { value, bytes, used });
    }

    fn remove(&mut self, name: &str) {
        self.bytes -= self.entries.remove(name).map_or(0, |entry| entry.bytes);
    }
}
