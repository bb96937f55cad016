//! The closing line `N passed, M failed`. Without one, a suite that stopped early would pass.

use std::fmt;

use anyhow::{Context, Result, ensure};

const REPEATED_FAILURES: usize = 5;
const REPEATED_CHARACTERS: usize = 300;

#[derive(Debug, Default, PartialEq)]
pub struct Tally {
    pub passed: u32,
    pub failed: u32,
}

impl Tally {
    fn parse(line: &str) -> Option<Self> {
        let (passed, failed) = line
            .trim()
            .strip_suffix(" failed")?
            .split_once(" passed, ")?;
        Some(Self {
            passed: passed.parse().ok()?,
            failed: failed.parse().ok()?,
        })
    }
}

impl fmt::Display for Tally {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        write!(formatter, "{} passed, {} failed", self.passed, self.failed)
    }
}

/// The start of each line that reports a failed check. A log of a whole run may keep only its end,
/// so the summary repeats them.
pub fn failures(output: &str) -> Vec<String> {
    let reports = output.lines().filter(|line| line.starts_with("FAILED"));
    reports
        .take(REPEATED_FAILURES)
        .map(|line| line.chars().take(REPEATED_CHARACTERS).collect())
        .collect()
}

/// The number of checks that a suite passed, if it passed. The engine may print after the line.
pub fn judge(output: &str) -> Result<u32> {
    let mut last = None;
    for tally in output.lines().filter_map(Tally::parse) {
        ensure!(tally.failed == 0, "{tally}");
        last = Some(tally.passed);
    }
    let passed = last.context("it never printed the line `N passed, M failed`")?;
    ensure!(passed > 0, "it checked nothing");
    Ok(passed)
}

#[cfg(test)]
mod tests {
    use super::{failures, judge};

    #[test]
    fn failed_checks_are_picked_out_of_the_output() {
        let output = "ok a\nFAILED b: why\n\tb.lua:1\nFAILED: c\n1 passed, 2 failed";
        assert_eq!(failures(output), ["FAILED b: why", "FAILED: c"]);
    }

    #[test]
    fn a_clean_closing_line_passes() {
        assert_eq!(
            judge("joined\n12 passed, 0 failed\r\nServer: Shutting down\n").unwrap(),
            12
        );
    }

    #[test]
    fn anything_else_fails() {
        for output in [
            "",
            "0 passed, 0 failed",
            "3 passed, 10 failed",
            "3 passed, 1 failed\n3 passed, 0 failed",
            "expected 3 passed, 0 failed",
            "-1 passed, 0 failed",
        ] {
            assert!(judge(output).is_err(), "{output}");
        }
    }
}
