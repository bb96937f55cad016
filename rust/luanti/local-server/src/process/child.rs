//! A program that cannot outlive this one.

use std::process::{self, Command, ExitStatus, Stdio};
use std::thread;
use std::time::{Duration, Instant};

use anyhow::{Context, Result};
#[cfg(unix)]
use rustix::process::Signal;

#[cfg(unix)]
use super::group::Group;
use super::interrupt;

/// Time to leave in good order before being killed.
const GRACE: Duration = Duration::from_secs(60);

/// A running program, stopped on drop.
pub struct Child {
    process: process::Child,
    #[cfg(unix)]
    group: Group,
}

impl Child {
    /// Starts a program in its own process group. A Ctrl-C then reaches only us, and we pass on one
    /// signal.
    pub fn spawn(command: &mut Command) -> Result<Self> {
        interrupt::check()?;
        let failure = format!("cannot start {}", super::name(command));
        Ok(Self {
            #[cfg(unix)]
            group: Group::around(command).context(failure.clone())?,
            process: command.stdin(Stdio::null()).spawn().context(failure)?,
        })
    }

    /// Its process id.
    pub fn id(&self) -> u32 {
        self.process.id()
    }

    /// How it ended, if it has.
    pub fn exited(&mut self) -> Result<Option<ExitStatus>> {
        Ok(self.process.try_wait()?)
    }

    /// Waits until it ends by itself.
    pub fn wait(&mut self) -> Result<ExitStatus> {
        loop {
            if let Some(status) = self.exited()? {
                return Ok(status);
            }
            interrupt::pause()?;
        }
    }

    /// Asks the program to leave, and waits until it has.
    pub fn stop(&mut self) {
        let deadline = Instant::now() + GRACE;
        if self.is_running() {
            self.signal(false);
        }
        while self.is_running() {
            if Instant::now() > deadline {
                self.signal(true);
            }
            thread::sleep(interrupt::POLL);
        }
    }

    /// Ends the program at once, and waits until it has gone.
    pub fn kill(&mut self) {
        self.signal(true);
        self.stop();
    }

    /// Stops the program in its tracks, or lets it carry on.
    #[cfg(unix)]
    pub fn suspend(&self, suspended: bool) {
        self.group.signal(if suspended {
            Signal::STOP
        } else {
            Signal::CONT
        });
    }

    /// Other systems let it run.
    #[cfg(not(unix))]
    pub fn suspend(&self, _suspended: bool) {}

    fn is_running(&mut self) -> bool {
        matches!(self.process.try_wait(), Ok(None))
    }

    #[cfg(unix)]
    fn signal(&mut self, kill: bool) {
        self.group
            .signal(if kill { Signal::KILL } else { Signal::TERM });
        // A suspended program acts on nothing until it is continued.
        self.suspend(false);
    }

    #[cfg(not(unix))]
    fn signal(&mut self, _kill: bool) {
        // This fails only when the program is already gone.
        let _ = self.process.kill();
    }
}

impl Drop for Child {
    fn drop(&mut self) {
        self.stop();
    }
}
