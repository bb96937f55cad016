//! Ctrl-C, SIGTERM and SIGHUP become an error from the next wait, so that destructors stop the
//! servers and remove the scratch folders.

use std::sync::atomic::{AtomicBool, Ordering};
use std::thread;
use std::time::Duration;

use anyhow::{Result, ensure};

/// How often a wait looks at its condition.
pub const POLL: Duration = Duration::from_millis(25);

static REQUESTED: AtomicBool = AtomicBool::new(false);

pub fn listen() -> Result<()> {
    Ok(ctrlc::set_handler(|| {
        REQUESTED.store(true, Ordering::Relaxed)
    })?)
}

pub fn requested() -> bool {
    REQUESTED.load(Ordering::Relaxed)
}

pub fn check() -> Result<()> {
    ensure!(!requested(), "interrupted");
    Ok(())
}

/// One turn of a wait.
pub fn pause() -> Result<()> {
    thread::sleep(POLL);
    check()
}
