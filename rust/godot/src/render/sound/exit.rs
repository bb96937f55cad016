//! Holds the program's exit until Godot's mixer has let go of our sounds.

use std::sync::atomic::{AtomicBool, Ordering};
use std::thread;
use std::time::{Duration, Instant};

use godot::classes::AudioServer;
use godot::prelude::*;

/// How long an exit may wait for the mixer.
const PATIENCE: Duration = Duration::from_millis(400);

static HAS_PLAYED: AtomicBool = AtomicBool::new(false);

/// A run that has played nothing need not wait.
pub fn note_played() {
    HAS_PLAYED.store(true, Ordering::Relaxed);
}

/// The mixer lets go of a stopped sound in its next pass. At an exit before that, it would leak.
pub fn await_mixer() {
    if !HAS_PLAYED.load(Ordering::Relaxed) {
        return;
    }
    let (server, start) = (AudioServer::singleton(), Instant::now());
    // The first pass may have begun before the sounds were stopped.
    for _pass in 0..2 {
        let since = Instant::now();
        while server.get_time_since_last_mix() >= since.elapsed().as_secs_f64()
            && start.elapsed() < PATIENCE
        {
            thread::sleep(Duration::from_millis(2));
        }
    }
}
