//! Results that are slow to make and safe to forget.

use std::collections::HashMap;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

/// What an entry costs apart from its name and its value.
const ENTRY_BYTES: usize = 256;

/// Keeps values and failures by name. Once it has taken in more than its budget, it forgets
/// everything that nobody else holds.
pub(crate) struct Cache<T, E> {
    budget: usize,
    weigh: fn(&T) -> usize,
    state: Mutex<State<T, E>>,
}

struct State<T, E> {
    entries: HashMap<String, Result<Arc<T>, E>>,
    bytes: usize,
    removals: u64,
}

impl<T, E: Clone> Cache<T, E> {
    pub fn new(budget: usize, weigh: fn(&T) -> usize) -> Self {
        let state = Mutex::new(State {
            entries: HashMap::new(),
            bytes: 0,
            removals: 0,
        });
        Self {
            budget,
            weigh,
            state,
        }
    }

    pub fn get(&self, name: &str, make: impl FnOnce() -> Result<T, E>) -> Result<Arc<T>, E> {
        let removals = {
            let state = self.lock();
            if let Some(entry) = state.entries.get(name) {
                return entry.clone();
            }
            state.removals
        };
        // No lock is held here: two threads doing the same file is cheaper than waiting.
        let made = make().map(Arc::new);
        let mut state = self.lock();
        if state.removals != removals {
            // It may have been made from a file that has just been replaced.
            return made;
        }
        let bytes = ENTRY_BYTES + name.len() + made.as_deref().map_or(0, self.weigh);
        if state.bytes + bytes > self.budget {
            state.trim();
        }
        state.bytes += bytes;
        state.entries.entry(name.into()).or_insert(made).clone()
    }

    /// Call this after the file has changed.
    pub fn remove(&self, name: &str) {
        let mut state = self.lock();
        state.entries.remove(name);
        state.removals += 1;
    }

    pub fn trim(&self) {
        self.lock().trim();
    }

    fn lock(&self) -> MutexGuard<'_, State<T, E>> {
        self.state.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

impl<T, E> State<T, E> {
    fn trim(&mut self) {
        self.entries
            .retain(|_, entry| entry.as_ref().is_ok_and(|held| Arc::strong_count(held) > 1));
        self.entries.shrink_to_fit();
        self.bytes = 0;
    }
}
