//! `cargo xtask soak`

use std::time::Duration;

use anyhow::{Result, ensure};
use overseer_host::world::SCRATCH_SEED;

use crate::script::Script;
use crate::setup::Godot;
use crate::{addon, paths};

/// For founding the fortress, and for a lost packet that makes a reconnect wait out a timeout.
const SPARE_MINUTES: u32 = 10;

pub fn run(minutes: u32) -> Result<u8> {
    ensure!(
        cfg!(target_os = "linux"),
        "the soak reads memory and threads from /proc, and so needs Linux"
    );
    let script = Script::load(&paths::root().join("tests/soak/soak.gd"))?
        .with_variable("OVERSEER_SOAK_MINUTES", minutes.to_string())
        .without_leaks();
    let godot = Godot::get()?;
    addon::stage(&godot)?;
    let timeout = Duration::from_secs(60) * (2 * minutes + SPARE_MINUTES);
    let report = script.run(&godot, SCRATCH_SEED, timeout, true)?;
    Ok(report.conclude("the soak"))
}
