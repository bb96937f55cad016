//! When each player last left a world, so that joining again can give the server time to notice.
//!
//! Sessions share this, since a new node may join under the name of one that has just been freed.

use std::collections::BTreeMap;
use std::sync::{Mutex, MutexGuard, PoisonError};
use std::time::{Duration, Instant};

/// Longer than any join waits.
const KEPT_FOR: Duration = Duration::from_secs(10);

static LEFT_AT: Mutex<BTreeMap<String, Instant>> = Mutex::new(BTreeMap::new());

pub fn note(player: &str) {
    recent().insert(player.to_owned(), Instant::now());
}

pub fn latest(player: &str) -> Option<Instant> {
    recent().get(player).copied()
}

fn recent() -> MutexGuard<'static, BTreeMap<String, Instant>> {
    let mut players = LEFT_AT.lock().unwrap_or_else(PoisonError::into_inner);
    players.retain(|_, left_at| left_at.elapsed() < KEPT_FOR);
    players
}
