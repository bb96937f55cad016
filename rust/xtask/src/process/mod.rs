//! Starting, watching and stopping other programs.

mod child;
pub mod interrupt;
mod watch;

use std::path::Path;
use std::process::Command;
use std::time::Duration;
use std::{env, io};

use anyhow::{Result, bail, ensure};

pub use child::Child;
pub use watch::{End, Outcome, Watch};

use crate::{files, paths};

const ANSWER_TIMEOUT: Duration = Duration::from_secs(300);

/// Runs a step that shows its own progress, on standard error.
pub fn step(command: &mut Command) -> Result<()> {
    let status = Child::spawn(command.stdout(io::stderr()))?.wait()?;
    ensure!(status.success(), "{} ended with {status}", name(command));
    Ok(())
}

/// Runs a short command and returns what it printed.
pub fn answer(command: Command) -> Result<String> {
    let name = name(&command);
    let outcome = Watch {
        timeout: Some(ANSWER_TIMEOUT),
        ..Watch::default()
    }
    .run(command)?;
    if let Some(failure) = outcome.end.failure() {
        bail!(
            "{}",
            format!("{name} {failure}\n{}", outcome.output).trim_end()
        );
    }
    Ok(outcome.output)
}

/// A program with its arguments.
pub fn command(program: impl AsRef<Path>, args: &[&str]) -> Command {
    let mut command = Command::new(program.as_ref());
    command.args(args);
    command
}

/// The cargo that started us, in the checkout.
pub fn cargo(args: &[&str]) -> Command {
    let mut command = command(env::var_os("CARGO").unwrap_or("cargo".into()), args);
    command.current_dir(paths::root());
    command
}

fn name(command: &Command) -> String {
    files::name(Path::new(command.get_program()))
}
