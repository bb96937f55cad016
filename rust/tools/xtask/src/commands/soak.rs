//! `cargo xtask soak`

use std::time::Duration;

use anyhow::{Result, ensure};
use overseer_local_server::world::SCRATCH_SEED;

use crate::process::End;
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
        .with_variable("OVERSEER_SOAK_MINUTES", minutes.to_string());
    let godot = Godot::get()?;
    addon::stage(&godot)?;
    let timeout = Duration::from_secs(60) * (2 * minutes + SPARE_MINUTES);
    let mut report = script.run(&godot, SCRATCH_SEED, timeout, true)?;
    if let Some(line) = leak_in(&report.outcome.output) {
        report.outcome.end = End::Fault(line.into());
    }
    Ok(report.conclude("the soak"))
}

/// What Godot says at its exit of objects, resources and RIDs that were never freed.
fn leak_in(output: &str) -> Option<&str> {
    (output.lines()).find(|line| line.contains("leaked") || line.contains("still in use at exit"))
}

#[cfg(test)]
mod tests {
    use super::leak_in;

    #[test]
    fn each_of_godots_reports_is_a_leak() {
        for line in [
            "WARNING: ObjectDB instances leaked at exit (run with --verbose for details).",
            "ERROR: 1 resources still in use at exit (run with --verbose for details).",
        ] {
            assert_eq!(
                leak_in(&format!("3 passed, 0 failed\n{line}\n")),
                Some(line)
            );
        }
        assert_eq!(leak_in("3 passed, 0 failed\n"), None);
    }
}
