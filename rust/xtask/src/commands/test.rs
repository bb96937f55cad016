//! `cargo xtask test`

use std::time::Instant;

use anyhow::Result;

use crate::process::interrupt;
use crate::suites::{self, Runner, Tally};

pub fn run(names: &[String]) -> Result<u8> {
    let chosen = suites::select(suites::all()?, names)?;
    let runner = Runner::default();
    let mut summary = Vec::new();
    let mut tally = Tally::default();
    for suite in chosen {
        println!("== {}", suite.name);
        let started = Instant::now();
        let result = runner.run(&suite.kind);
        interrupt::check()?;
        let (verdict, note) = match result {
            Ok(checks) => {
                tally.passed += 1;
                (
                    "ok",
                    checks
                        .map(|count| format!(", {count} checks"))
                        .unwrap_or_default(),
                )
            }
            Err(error) => {
                tally.failed += 1;
                // An error's first line is its cause, and the rest is the evidence.
                let text = format!("{error:#}");
                let (cause, evidence) = text.split_once('\n').unwrap_or((&text, ""));
                println!("{evidence}");
                let lines = [vec![cause.to_owned()], suites::failures(evidence)].concat();
                ("FAILED", format!(": {}", lines.join("\n       ")))
            }
        };
        let line = format!(
            "{verdict:<7}{} ({:.1} s){note}",
            suite.name,
            started.elapsed().as_secs_f64()
        );
        println!("{line}");
        summary.push(line);
    }
    println!("\n== summary\n{}\n{tally}", summary.join("\n"));
    Ok((tally.failed > 0).into())
}
