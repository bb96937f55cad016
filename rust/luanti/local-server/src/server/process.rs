//! A server's process, and the one way in which it is stopped.
//!
//! Its output is a pipe, to which `mod/lifeline.lua` keeps writing a zero byte. When a write
//! fails, the server saves and stops. We close the pipe to ask for that, and every system closes
//! it for us when we die.

use std::fs::File;
use std::io::{self, ErrorKind, PipeReader, Read, Write};
use std::path::Path;
use std::process::{Child, Command, ExitStatus};
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::thread::{self, JoinHandle};
use std::time::{Duration, Instant};

use anyhow::{Context, Result};

use crate::process::interrupt::{self, POLL};

/// A server that has not gone by then is stuck in a mod, and will never save.
const STOP_PATIENCE: Duration = Duration::from_secs(300);
/// For the last of its output. A program that a mod has started may hold the pipe open for ever.
const OUTPUT_PATIENCE: Duration = Duration::from_secs(1);

/// Dropping it waits until the server has saved and gone.
pub(super) struct Process {
    child: Child,
    is_wanted: Arc<AtomicBool>,
    reader: Option<JoinHandle<()>>,
}

impl Process {
    /// Starts a server that appends to `log`, and shares `lock` until both of us have ended.
    pub fn spawn(server: &Command, lock: &File, log: &Path) -> Result<Self> {
        interrupt::check()?;
        let log = File::options().append(true).open(log)?;
        let (pipe, output) = io::pipe()?;
        let child = detached(server)
            .args(server.get_args())
            .envs((server.get_envs()).filter_map(|(name, value)| Some((name, value?))))
            .stdin(lock.try_clone()?)
            .stdout(output)
            .stderr(log.try_clone()?)
            .spawn()
            .with_context(|| format!("cannot start {}", crate::process::name(server)))?;
        let is_wanted = Arc::new(AtomicBool::new(true));
        let is_still_wanted = Arc::clone(&is_wanted);
        Ok(Self {
            child,
            is_wanted,
            reader: Some(thread::spawn(move || copy(pipe, log, &is_still_wanted))),
        })
    }

    pub fn id(&self) -> u32 {
        self.child.id()
    }

    /// How it ended, if it has. Its log is complete by then.
    pub fn exited(&mut self) -> Result<Option<ExitStatus>> {
        let status = self.child.try_wait()?;
        if let Some(reader) = self.reader.take_if(|_| status.is_some()) {
            let deadline = Instant::now() + OUTPUT_PATIENCE;
            while !reader.is_finished() && Instant::now() < deadline {
                thread::sleep(POLL);
            }
        }
        Ok(status)
    }

    /// Waits until it has saved and gone.
    pub fn stop(&mut self) {
        self.is_wanted.store(false, Ordering::Relaxed);
        let deadline = Instant::now() + STOP_PATIENCE;
        while matches!(self.exited(), Ok(None)) {
            if Instant::now() > deadline {
                self.end();
            }
            thread::sleep(POLL);
        }
    }

    /// Ends it without letting it save, and waits until it has gone.
    pub fn kill(&mut self) {
        if matches!(self.exited(), Ok(None)) {
            self.end();
        }
        self.stop();
    }

    /// The whole group, because Flatpak runs the server as a child.
    #[cfg(unix)]
    fn end(&mut self) {
        use rustix::process::{Pid, Signal, kill_process_group};
        // This fails only when it is already gone.
        let _ = kill_process_group(Pid::from_child(&self.child), Signal::KILL);
    }

    #[cfg(not(unix))]
    fn end(&mut self) {
        // This fails only when it is already gone.
        let _ = self.child.kill();
    }
}

impl Drop for Process {
    fn drop(&mut self) {
        self.stop();
    }
}

/// Passes on what mods print, and closes the pipe once the server is not wanted.
fn copy(mut pipe: PipeReader, mut log: File, is_wanted: &AtomicBool) {
    let mut buffer = [0; 8192];
    while is_wanted.load(Ordering::Relaxed) {
        match pipe.read(&mut buffer) {
            Err(error) if error.kind() == ErrorKind::Interrupted => {}
            Ok(0) | Err(_) => return,
            Ok(count) => {
                let mut printed = buffer[..count].to_vec();
                printed.retain(|&byte| byte != 0);
                // A full disk must not stop the game.
                let _ = log.write_all(&printed);
            }
        }
    }
}

/// The program, out of the reach of a Ctrl-C. Luanti 5.11 would die of SIGPIPE at the failed
/// write, so it inherits an order to ignore that.
#[cfg(unix)]
fn detached(server: &Command) -> Command {
    use std::os::unix::process::CommandExt;
    let mut command = Command::new("/bin/sh");
    command
        .args(["-c", r#"trap "" PIPE; exec "$0" "$@""#])
        .arg(server.get_program())
        .process_group(0);
    command
}

/// The program, with a console of its own, so that a Ctrl-C or the closing of ours does not end it.
#[cfg(windows)]
fn detached(server: &Command) -> Command {
    use std::os::windows::process::CommandExt;
    const CREATE_NO_WINDOW: u32 = 0x0800_0000;
    let mut command = Command::new(server.get_program());
    command.creation_flags(CREATE_NO_WINDOW);
    command
}

#[cfg(test)]
#[cfg(unix)]
mod tests {
    use super::*;
    use crate::{files, process};

    #[test]
    fn a_server_that_would_die_of_a_closed_pipe_lives_to_save() {
        let dir = files::scratch_dir().unwrap();
        let log = dir.path().join("log");
        files::replace(&log, "").unwrap();
        let script = r"echo printed; while printf '\0' 2>&-; do sleep 0.01; done; echo saved >&2";
        let server = process::command("sh", &["-c", script]);
        let mut process = Process::spawn(&server, &files::open(&log).unwrap(), &log).unwrap();
        while files::read_text(&log).unwrap().is_empty() {
            assert!(process.exited().unwrap().is_none());
            thread::sleep(POLL);
        }
        process.stop();
        assert_eq!(files::read_text(&log).unwrap(), "printed\nsaved\n");
    }
}
