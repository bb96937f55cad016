//! Starting, watching and stopping other programs.

mod child;
mod group;
pub mod interrupt;
mod watch;

use std::path::Path;
use std::process::Command;
use std::time::Duration;

use anyhow::{Result, bail};

pub use child::Child;
pub use watch::{End, Outcome, Watch};

use crate::files;

const ANSWER_TIMEOUT: Duration = Duration::from_secs(300);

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

/// What to call a command in a message.
pub fn name(command: &Command) -> String {
    files::name(Path::new(command.get_program()))
}
