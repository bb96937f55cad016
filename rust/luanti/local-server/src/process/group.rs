//! A process group that is asked to leave, once, if this program dies.
//!
//! Linux's parent-death signal would not do: it is sent again as each of the parent's threads
//! ends, and programs take a repeated signal as an order to quit at once.
#![cfg(unix)]

use std::io;
use std::os::unix::process::CommandExt;
use std::process::{Child, Command, Stdio};

use rustix::process::{Pid, Signal, kill_process_group};

/// Nothing is ever written to its input, which closes however we end.
const GUARD: &str = "read -r _; kill -TERM 0";

/// Holds the group's leader, which does nothing but wait.
pub struct Group(Child);

impl Group {
    /// Makes a group that `command` will start in.
    pub fn around(command: &mut Command) -> io::Result<Self> {
        let guard = Command::new("/bin/sh")
            .args(["-c", GUARD])
            .process_group(0)
            .stdin(Stdio::piped())
            .stdout(Stdio::null())
            .stderr(Stdio::null())
            .spawn()?;
        command.process_group(Pid::from_child(&guard).as_raw_nonzero().get());
        Ok(Self(guard))
    }

    /// A signal that ends the group ends its guard too, so the guard never repeats it.
    pub fn signal(&self, signal: Signal) {
        // This fails only when the group is already gone.
        let _ = kill_process_group(Pid::from_child(&self.0), signal);
    }
}

impl Drop for Group {
    fn drop(&mut self) {
        // These fail only when the guard is already gone.
        let _ = self.0.kill();
        let _ = self.0.wait();
    }
}
