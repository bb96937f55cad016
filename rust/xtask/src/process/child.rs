//! A program that cannot outlive this one.

use std::fs::File;
use std::process::{self, Command, ExitStatus, Stdio};
use std::thread;
use std::time::{Duration, Instant};

use anyhow::{Context, Result};

use super::interrupt;

/// Time to leave in good order before being killed. A server saves its world in this time.
const GRACE: Duration = Duration::from_secs(60);

/// A running program, stopped on drop.
pub struct Child(process::Child);

impl Child {
    /// Starts a program in its own process group. A Ctrl-C then reaches only us, and we pass on one
    /// signal: Luanti takes a second as an order to quit without saving.
    pub fn spawn(command: &mut Command) -> Result<Self> {
        Self::spawn_with_input(command, Stdio::null())
    }

    /// Starts a program that shares a lock, which then lasts until both of us have ended.
    pub fn spawn_holding(command: &mut Command, lock: &File) -> Result<Self> {
        Self::spawn_with_input(command, lock.try_clone()?.into())
    }

    fn spawn_with_input(command: &mut Command, input: Stdio) -> Result<Self> {
        interrupt::check()?;
        #[cfg(unix)]
        std::os::unix::process::CommandExt::process_group(command, 0);
        #[cfg(target_os = "linux")]
        stop_with_parent(command);
        let child = command.stdin(input).spawn();
        Ok(Self(child.with_context(|| {
            format!("cannot start {}", super::name(command))
        })?))
    }

    pub fn id(&self) -> u32 {
        self.0.id()
    }

    pub fn exited(&mut self) -> Result<Option<ExitStatus>> {
        Ok(self.0.try_wait()?)
    }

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
        use rustix::process::{Pid, Signal, kill_process_group};
        let signal = if suspended {
            Signal::STOP
        } else {
            Signal::CONT
        };
        // This fails only when the group is already gone.
        let _ = kill_process_group(Pid::from_child(&self.0), signal);
    }

    /// Other systems let it run.
    #[cfg(not(unix))]
    pub fn suspend(&self, _suspended: bool) {}

    fn is_running(&mut self) -> bool {
        matches!(self.0.try_wait(), Ok(None))
    }

    #[cfg(unix)]
    fn signal(&mut self, kill: bool) {
        use rustix::process::{Pid, Signal, kill_process_group};
        let first = if kill { Signal::KILL } else { Signal::TERM };
        // A suspended program acts on nothing until it is continued.
        for signal in [first, Signal::CONT] {
            // This fails only when the group is already gone.
            let _ = kill_process_group(Pid::from_child(&self.0), signal);
        }
    }

    #[cfg(not(unix))]
    fn signal(&mut self, _kill: bool) {
        // This fails only when the program is already gone.
        let _ = self.0.kill();
    }
}

impl Drop for Child {
    fn drop(&mut self) {
        self.stop();
    }
}

/// Covers the one case that destructors cannot: this process being killed outright.
#[cfg(target_os = "linux")]
#[expect(unsafe_code, reason = "the signal can only be requested by the child")]
fn stop_with_parent(command: &mut Command) {
    use rustix::process::{Signal, set_parent_process_death_signal};
    use std::os::unix::process::CommandExt;
    // SAFETY: the closure makes one system call; it neither allocates nor takes a lock.
    unsafe { command.pre_exec(|| Ok(set_parent_process_death_signal(Some(Signal::TERM))?)) };
}
