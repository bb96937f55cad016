//! `cargo xtask bench`

use std::time::Duration;

use anyhow::{Result, ensure};
use overseer_local_server::DEFAULT_GAME;
use overseer_local_server::world::SCRATCH_SEED;

use crate::bench::{labour, schematics};
use crate::cli::BenchArgs;
use crate::script::{self, Script};
use crate::setup::Godot;
use crate::{addon, bench, process};

const TIMEOUT: Duration = Duration::from_secs(900);
const ZONE: &str = "zone";

pub fn run(args: &BenchArgs) -> Result<u8> {
    let mut scripts = script::find("_bench.gd")?;
    let mut known = bench::PARTS.to_vec();
    known.extend([ZONE, schematics::NAME, labour::GROUP]);
    known.extend(labour::RUNS.map(|run| run.name));
    known.extend(scripts.iter().map(|(name, _)| name.as_str()));
    for name in &args.names {
        ensure!(
            known.contains(&name.as_str()),
            "no benchmark is named `{name}`; there are: {}",
            known.join(", ")
        );
    }
    let is_named =
        |name: &str| args.names.is_empty() || args.names.iter().any(|named| named == name);
    scripts.retain(|(name, _)| is_named(name));
    let mut parts = bench::PARTS.to_vec();
    parts.retain(|name| is_named(name));
    let mut labour_runs = labour::RUNS.to_vec();
    labour_runs.retain(|run| is_named(labour::GROUP) || is_named(run.name));

    ensure!(
        args.folder.is_some() || !args.names.iter().any(|name| name == schematics::NAME),
        "the benchmark `{}` needs --folder, with .mts files in it",
        schematics::NAME
    );
    let game = args.game.as_deref().unwrap_or(DEFAULT_GAME);
    if let Some(folder) = args.folder.as_ref().filter(|_| is_named(schematics::NAME)) {
        println!("== {}", schematics::NAME);
        schematics::measure(folder, game, &args.settings)?;
    }
    if is_named(ZONE) {
        println!("== {ZONE}");
        process::step(&mut process::cargo(&[
            "bench",
            "--quiet",
            "--package",
            "overseer-zone",
            "--bench",
            "crowd",
        ]))?;
    }
    if parts.is_empty() && scripts.is_empty() && labour_runs.is_empty() {
        return Ok(0);
    }
    let godot = Godot::get()?;
    addon::stage(&godot)?;
    if !parts.is_empty() {
        let table = bench::measure(&godot, game, &parts, args.repeats)?;
        println!("Game: {game}. Rounds: {}.\n{table}", args.repeats);
        println!("docs/performance.md gives the method, and what is not like for like.");
    }
    let mut failed = false;
    for (name, file) in scripts {
        println!("== {name}");
        let script = Script::load(&file)?.in_game(game);
        let report = script.run(&godot, SCRATCH_SEED, TIMEOUT, true)?;
        failed |= report.conclude(&name) != 0;
    }
    if !labour_runs.is_empty() {
        failed |= !labour::measure(&godot, &labour_runs, args)?;
    }
    Ok(failed.into())
}
