//! A client that runs in the background, with its output in a log.

use std::fs::File;
use std::process::Command;
use std::time::{Duration, Instant};

use anyhow::{Result, bail, ensure};
use overseer_local_server::server::Server;
use tempfile::NamedTempFile;

use crate::files;
use crate::process::{Child, interrupt};
use crate::script::GODOT_FAULTS;

const TIMEOUT: Duration = Duration::from_secs(300);
const TAIL_LINES: usize = 30;

/// Dropping it stops it.
pub struct Client {
    title: &'static str,
    pub child: Child,
    log: NamedTempFile,
}

impl Client {
    pub fn start(title: &'static str, mut command: Command) -> Result<Self> {
        let log = NamedTempFile::new()?;
        let output = File::options().append(true).open(log.path())?;
        let child = Child::spawn(command.stdout(output.try_clone()?).stderr(output))?;
        Ok(Self { title, child, log })
    }

    pub fn log(&self) -> Result<String> {
        files::read_log(self.log.path())
    }

    fn log_tail(&self) -> Result<String> {
        let log = self.log()?;
        let lines: Vec<_> = log.lines().collect();
        let tail = lines[lines.len().saturating_sub(TAIL_LINES)..].join("\n");
        Ok(format!("--- end of {}'s log ---\n{tail}", self.title))
    }

    /// Waits until `look` finds something. Fails if the client or the server does.
    pub fn wait_for<T>(
        &mut self,
        what: &str,
        server: &mut Server,
        mut look: impl FnMut(&Self) -> Result<Option<T>>,
    ) -> Result<T> {
        let (title, started) = (self.title, Instant::now());
        let mut checked = started;
        loop {
            if let Some(found) = look(self)? {
                return Ok(found);
            }
            if checked.elapsed() > Duration::from_secs(1) {
                checked = Instant::now();
                if let Some(status) = server.exited()? {
                    bail!("the server ended with {status}\n{}", server.log_tail());
                }
                if let Some(status) = self.child.exited()? {
                    bail!("{title} ended with {status}\n{}", self.log_tail()?);
                }
                let log = self.log()?;
                let is_fault = |line: &&str| GODOT_FAULTS.iter().any(|fault| line.contains(fault));
                if let Some(fault) = log.lines().find(is_fault) {
                    bail!("{title} was stopped by {fault}\n{}", self.log_tail()?);
                }
                ensure!(
                    started.elapsed() < TIMEOUT,
                    "waited {TIMEOUT:?} for {what} of {title}\n{}\n{}",
                    self.log_tail()?,
                    server.log_tail()
                );
            }
            interrupt::pause()?;
        }
    }
}
