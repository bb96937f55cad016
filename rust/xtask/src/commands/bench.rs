//! `cargo xtask bench`

use std::time::Duration;

use anyhow::{Result, ensure};

use crate::addon;
use crate::script::{self, Script};
use crate::server::SCRATCH_SEED;
use crate::setup::Godot;

const TIMEOUT: Duration = Duration::from_secs(900);

pub fn run(names: &[String]) -> Result<u8> {
    let mut benchmarks = script::find("_bench.gd")?;
    ensure!(!benchmarks.is_empty(), "there is no tests/NAME_bench.gd");
    let known: Vec<_> = benchmarks.iter().map(|(name, _)| name.as_str()).collect();
    for name in names {
        ensure!(
            known.contains(&name.as_str()),
            "no benchmark is named `{name}`; there are: {}",
            known.join(", ")
        );
    }
    benchmarks.retain(|(name, _)| names.is_empty() || names.contains(name));

    let godot = Godot::get()?;
    addon::stage(&godot)?;
    let mut failed = false;
    for (name, file) in benchmarks {
        println!("== {name}");
        let report = Script::load(&file)?.run(&godot, SCRATCH_SEED, TIMEOUT, true)?;
        failed |= report.conclude(&name) != 0;
    }
    Ok(failed.into())
}
