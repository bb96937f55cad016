//! `cargo xtask test`

use std::collections::VecDeque;
use std::sync::{Mutex, PoisonError};
use std::thread::{self, ScopedJoinHandle};
use std::time::Instant;

use anyhow::{Result, anyhow};

use crate::process::interrupt;
use crate::suites::{self, Load, Runner, Suite, Tally};

/// How many headless suites run at once, beside the one that draws.
const WAITING_LANES: usize = 2;

/// A suite's line in the summary.
struct Verdict {
    has_passed: bool,
    line: String,
}

pub fn run(names: &[String]) -> Result<u8> {
    let mut chosen = suites::select(suites::all()?, names)?;
    chosen.sort_by_key(Suite::start_order);
    let runner = Runner::default();
    let queue = |load| {
        Mutex::new(VecDeque::from_iter(
            chosen.iter().filter(|suite| suite.kind.load() == load),
        ))
    };
    let [compiling, linting, alone] = [Load::Compiler, Load::Linter, Load::Alone].map(queue);
    let [drawing, waiting] = [Load::Drawing, Load::Waiting].map(queue);
    let work_through = |queue: &Mutex<VecDeque<&Suite>>| {
        let next = || {
            queue
                .lock()
                .unwrap_or_else(PoisonError::into_inner)
                .pop_front()
        };
        Result::<Vec<_>>::from_iter(std::iter::from_fn(next).map(|suite| judge(&runner, suite)))
    };
    let mut verdicts = Vec::new();
    thread::scope(|scope| {
        let lane = scope.spawn(|| {
            let linted = work_through(&linting)?;
            suites::prefetch(&chosen);
            Ok(linted)
        });
        let compiled = work_through(&compiling)?;
        verdicts.extend(join(lane)?);
        verdicts.extend(compiled);
        anyhow::Ok(())
    })?;
    verdicts.extend(work_through(&alone)?);
    // Most of a headless suite's time goes on waiting for its server, which leaves room for others.
    thread::scope(|scope| {
        let lanes = [(); WAITING_LANES].map(|()| scope.spawn(|| work_through(&waiting)));
        verdicts.extend(work_through(&drawing)?);
        // A headless suite is a lighter load than the ones that this lane has finished.
        verdicts.extend(work_through(&waiting)?);
        for lane in lanes {
            verdicts.extend(join(lane)?);
        }
        anyhow::Ok(())
    })?;

    let passed = verdicts.iter().filter(|verdict| verdict.has_passed).count() as u32;
    let tally = Tally {
        passed,
        failed: verdicts.len() as u32 - passed,
    };
    verdicts.sort_by_key(|verdict| !verdict.has_passed);
    let summary = Vec::from_iter(verdicts.into_iter().map(|verdict| verdict.line));
    println!("\n== summary\n{}\n{tally}", summary.join("\n"));
    Ok((tally.failed > 0).into())
}

fn join(lane: ScopedJoinHandle<Result<Vec<Verdict>>>) -> Result<Vec<Verdict>> {
    lane.join()
        .map_err(|_| anyhow!("a suite's thread panicked"))?
}

/// Runs a suite and prints how it went. An error means that the user has interrupted.
fn judge(runner: &Runner, suite: &Suite) -> Result<Verdict> {
    println!("== {}", suite.name);
    let started = Instant::now();
    let result = runner.run(&suite.kind);
    interrupt::check()?;
    let has_passed = result.is_ok();
    let (word, note) = match result {
        Ok(checks) => (
            "ok",
            checks
                .map(|count| format!(", {count} checks"))
                .unwrap_or_default(),
        ),
        Err(error) => {
            // An error's first line is its cause, and the rest is the evidence.
            let text = format!("{error:#}");
            let (cause, evidence) = text.split_once('\n').unwrap_or((&text, ""));
            println!("== the output of {}\n{evidence}", suite.name);
            let lines = [vec![cause.to_owned()], suites::failures(evidence)].concat();
            ("FAILED", format!(": {}", lines.join("\n       ")))
        }
    };
    let line = format!(
        "{word:<7}{} ({:.1} s){note}",
        suite.name,
        started.elapsed().as_secs_f64()
    );
    println!("{line}");
    Ok(Verdict { has_passed, line })
}
