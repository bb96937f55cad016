//! What could not be handled, for the stats.

use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

const MAX_LINES: usize = 500;
const MAX_CHARS: usize = 400;

/// Each distinct line once, in the order of arrival. Clones share the list, on any thread.
#[derive(Clone, Default)]
pub struct Problems(Arc<Mutex<List>>);

#[derive(Default)]
struct List {
    lines: Vec<String>,
    count: u64,
}

impl Problems {
    /// Notes a problem.
    pub fn add(&self, line: impl AsRef<str>) {
        let line: String = line.as_ref().chars().take(MAX_CHARS).collect();
        let mut list = self.list();
        list.count += 1;
        if list.lines.len() < MAX_LINES && !list.lines.contains(&line) {
            list.lines.push(line);
        }
    }

    /// The distinct lines.
    pub fn lines(&self) -> Vec<String> {
        self.list().lines.clone()
    }

    /// Repeats, and lines past the limit, included.
    pub fn count(&self) -> u64 {
        self.list().count
    }

    fn list(&self) -> MutexGuard<'_, List> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }
}
