//! A request to stop becomes an error from the next wait, so that destructors stop the servers
//! and remove the scratch folders.

use std::sync::atomic::{AtomicBool, Ordering};
use std::thread;
use std::time::Duration;

use anyhow::{Result, ensure};

/// How often a wait looks at its condition.
pub const POLL: Duration = Duration::from_millis(25);

static REQUESTED: AtomicBool = AtomicBool::new(false);

/// Breaks off every wait from now on. This is for a signal handler.
pub fn request() {
    REQUESTED.store(true, Ordering::Relaxed);
}

/// Whether [`request`] has been called.
pub fn requested() -> bool {
    REQUESTED.load(Ordering::Relaxed)
}

/// Fails once [`request`] has been called.
pub fn check() -> Result<()> {
    ensure!(!requested(), "interrupted");
    Ok(())
}

/// One turn of a wait.
pub fn pause() -> Result<()> {
    thread::sleep(POLL);
    check()
}
