//! Measures what workers get done, and what that costs the server. Each run is `tests/bench/labour.gd`
//! on a fresh server, where the mod in `tests/mods/workload` gives the orders.

use std::fs::File;
use std::time::{Duration, Instant};

use anyhow::{Context, Result, ensure};
use overseer_local_server::world::SCRATCH_SEED;
use serde::Serialize;
use tempfile::TempDir;

use super::table::Samples;
use super::visits::Figures;
use crate::cli::BenchArgs;
use crate::script::Script;
use crate::setup::Godot;
use crate::{files, paths, process};

/// The name of all the runs together.
pub const GROUP: &str = "labour";

/// The commit whose modpack ours is compared with.
const PEER_COMMIT: &str = "6702f74";
const TIMEOUT: Duration = Duration::from_secs(900);

const NO_BUDGET: &str = "fortress_cpu_share = 1\nfortress_step_budget = 100\n";
/// The script's figure for each fortress starts with this, and goes on with its owner and its site.
const FORTRESS_JOBS: &str = "jobs of ";

/// One server's life. The script is given the fields that are not skipped.
#[derive(Clone, Copy, Serialize)]
pub struct Run {
    pub name: &'static str,
    #[serde(skip)]
    is_peer: bool,
    #[serde(skip)]
    settings: &'static [&'static str],
    /// In each fortress that is at work.
    workers: u32,
    views: u32,
    /// Other fortresses at work.
    busy: u32,
    /// Other fortresses, with one blocked order each.
    abandoned: u32,
    warm_seconds: u32,
    seconds: u32,
}

const FIFTY: Run = Run {
    name: "labour/50",
    is_peer: false,
    settings: &[],
    workers: 50,
    views: 4,
    busy: 0,
    abandoned: 0,
    warm_seconds: 25,
    seconds: 45,
};

/// It is long, because a few workers' rate varies by a tenth from one minute to the next.
const ALONE: Run = Run {
    name: "labour/alone",
    workers: 7,
    views: 0,
    warm_seconds: 15,
    seconds: 210,
    ..FIFTY
};

const ABANDONED: Run = Run {
    name: "labour/abandoned",
    abandoned: 60,
    ..ALONE
};

const TEN: Run = Run {
    name: "labour/ten",
    busy: 9,
    seconds: 60,
    ..ALONE
};

/// Time and loaded blocks are all that fortresses share, so here each works as it would alone.
const TEN_UNLIMITED: Run = Run {
    name: "labour/ten-unlimited",
    settings: &[NO_BUDGET, "fortress_loaded_blocks = 4096\n"],
    ..TEN
};

pub const RUNS: [Run; 9] = [
    FIFTY,
    Run {
        name: "labour/50-unlimited",
        settings: &[NO_BUDGET],
        ..FIFTY
    },
    Run {
        name: "labour/peer",
        is_peer: true,
        ..FIFTY
    },
    Run {
        name: "labour/peer-unlimited",
        is_peer: true,
        settings: &["fortress_step_budget = 100\n"],
        ..FIFTY
    },
    Run {
        name: "labour/200",
        settings: &["fortress_worker_limit = 200\n"],
        workers: 200,
        ..FIFTY
    },
    ALONE,
    ABANDONED,
    TEN,
    TEN_UNLIMITED,
];

/// Makes the runs and prints the table. A run that fails leaves its rows out, and the others go on.
/// Returns whether all of them succeeded. The addon must be staged.
pub fn measure(godot: &Godot, runs: &[Run], args: &BenchArgs) -> Result<bool> {
    let needs_peer = runs.iter().any(|run| run.is_peer);
    let peer = needs_peer
        .then(|| export_modpack(PEER_COMMIT))
        .transpose()?;
    let mut results = Vec::new();
    for run in runs {
        println!("== {}", run.name);
        let started = Instant::now();
        let peer = peer.as_ref().filter(|_| run.is_peer);
        if let Some(figures) = make_run(godot, run, peer, args)? {
            results.push((run.name, figures));
        }
        println!("The run took {} s", started.elapsed().as_secs());
    }
    let figures_of = |run: Run| results.iter().find(|(name, _)| *name == run.name);
    let mut samples = Samples::default();
    let mut has_succeeded = results.len() == runs.len();
    for (run, peer) in [(ABANDONED, ALONE), (TEN, TEN_UNLIMITED)] {
        let (Some((_, ours)), Some((_, theirs))) = (figures_of(run), figures_of(peer)) else {
            continue;
        };
        match farthest_from_peer(ours, theirs) {
            Ok(pair) => samples.add(run.name, pair),
            Err(error) => {
                eprintln!("error: {} and {}: {error}", run.name, peer.name);
                has_succeeded = false;
            }
        }
    }
    for (name, figures) in results {
        samples.add(name, figures);
    }
    println!(
        "{}\nThe peer is the modpack at {PEER_COMMIT}.",
        samples.table()
    );
    Ok(has_succeeded)
}

/// Returns no figures if the script failed, which has then been explained.
fn make_run(
    godot: &Godot,
    run: &Run,
    peer: Option<&TempDir>,
    args: &BenchArgs,
) -> Result<Option<Figures>> {
    let scratch = files::scratch_dir()?;
    let output = scratch.path().join("figures.json");
    let mut script = Script::load(&paths::root().join("tests/bench/labour.gd"))?
        .with_settings(&run.settings.concat())
        .with_settings(&args.settings.concat())
        .with_mods(args.mods.clone())
        .with_variable("OVERSEER_LABOUR_RUN", serde_json::to_string(run)?)
        .with_variable("OVERSEER_LABOUR_FIGURES", output.display().to_string());
    if let Some(peer) = peer {
        script = script.with_modpack(peer.path().join("server"));
    }
    let report = script.run(godot, SCRATCH_SEED, TIMEOUT, true)?;
    if report.conclude(run.name) != 0 {
        return Ok(None);
    }
    Ok(Some(serde_json::from_str(&files::read_text(&output)?)?))
}

/// A folder that holds `server/` as it was at a commit.
fn export_modpack(commit: &str) -> Result<TempDir> {
    let dir = files::scratch_dir()?;
    let archive = dir.path().join("server.tar");
    let mut git = process::command("git", &["archive", "--format=tar", "--output"]);
    git.arg(&archive).args([commit, "server"]);
    git.current_dir(paths::root());
    process::answer(git).with_context(|| {
        format!(
            "cannot take the peer's modpack from commit {commit}. It needs a git checkout with its \
             history; in a shallow one, run `git fetch --unshallow`"
        )
    })?;
    tar::Archive::new(File::open(&archive)?).unpack(dir.path())?;
    Ok(dir)
}

/// The rate of the fortress that differs most from itself in the other run, and its rate there.
fn farthest_from_peer(ours: &Figures, theirs: &Figures) -> Result<Figures> {
    let mut pairs = Vec::new();
    for (key, &rate) in ours {
        let Some(fortress) = key.strip_prefix(FORTRESS_JOBS) else {
            continue;
        };
        let peer_rate = *theirs
            .get(key)
            .with_context(|| format!("only one has {fortress}, so their sites differ"))?;
        ensure!(peer_rate > 0.0, "{fortress} did no work to compare with");
        pairs.push((rate, peer_rate));
    }
    let difference = |(rate, peer_rate): &(f64, f64)| (rate / peer_rate - 1.0).abs();
    let (rate, peer_rate) = pairs
        .into_iter()
        .max_by(|a, b| difference(a).total_cmp(&difference(b)))
        .context("no fortress was measured")?;
    Ok([("farthest".into(), rate), ("its peer".into(), peer_rate)].into())
}

#[cfg(test)]
mod tests {
    use super::*;

    fn figures(rates: &[(&str, f64)]) -> Figures {
        let named = |&(name, rate): &(&str, f64)| (format!("{FORTRESS_JOBS}{name}"), rate);
        rates.iter().map(named).collect()
    }

    #[test]
    fn each_fortress_is_compared_with_itself() {
        let ours = figures(&[("slow site", 50.0), ("quick site", 150.0)]);
        let theirs = figures(&[("slow site", 55.0), ("quick site", 200.0)]);
        let pair = farthest_from_peer(&ours, &theirs).unwrap();
        assert_eq!((pair["farthest"], pair["its peer"]), (150.0, 200.0));
    }

    #[test]
    fn other_sites_and_idle_peers_are_not_compared() {
        let ours = figures(&[("here", 50.0)]);
        assert!(farthest_from_peer(&ours, &figures(&[("there", 50.0)])).is_err());
        assert!(farthest_from_peer(&ours, &figures(&[("here", 0.0)])).is_err());
    }

    #[test]
    fn a_missing_commit_is_explained() {
        let error = export_modpack("0000000").unwrap_err().to_string();
        assert!(error.contains("git fetch --unshallow"), "{error}");
    }
}
