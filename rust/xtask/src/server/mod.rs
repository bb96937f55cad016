//! A private Luanti server on loopback.

pub mod settings;
mod world;

use std::fs::File;
use std::net::UdpSocket;
use std::path::PathBuf;
use std::process::ExitStatus;
use std::time::{Duration, Instant};

use anyhow::{Context, Result, bail};
use tempfile::TempDir;

pub use world::World;

use crate::files;
use crate::process::{Child, interrupt};
use crate::setup::Luanti;

pub const ADDRESS: &str = "127.0.0.1";
/// The map seed of suites, scripts and the demo.
pub const SCRATCH_SEED: u64 = 42;

const START_TIMEOUT: Duration = Duration::from_secs(180);
const TAIL_LINES: usize = 40;
const LOG: &str = "server.log";
const SETTINGS: &str = "luanti.conf";

/// A running server. Dropping it stops it, which saves the world.
pub struct Server {
    // First, so that it has stopped before the folders are removed and the world is unlocked.
    child: Child,
    pub port: u16,
    pub world: World,
    luanti: Luanti,
    /// Holds the settings, which may include the password and which Luanti rewrites with any mode.
    private: TempDir,
}

/// The port, if it is free. For 0, any free port.
pub fn free_port(port: u16) -> Result<u16> {
    let socket = UdpSocket::bind((ADDRESS, port))
        .with_context(|| format!("cannot listen on port {port}"))?;
    Ok(socket.local_addr()?.port())
}

impl Server {
    /// Starts a server without waiting for it. `extra` holds more lines of settings.
    pub fn spawn(luanti: &Luanti, world: World, port: u16, extra: &str) -> Result<Self> {
        let port = free_port(port)?;
        let private = files::scratch_dir()?;
        files::replace(
            &private.path().join(SETTINGS),
            settings::render(world.seed, port, extra),
        )?;
        files::replace(&world.file(LOG), "")?;
        let child = launch(luanti, &world, &private)?;
        Ok(Self {
            child,
            port,
            world,
            luanti: luanti.clone(),
            private,
        })
    }

    /// Starts a server and waits until it listens.
    pub fn start(luanti: &Luanti, world: World, port: u16, extra: &str) -> Result<Self> {
        let mut server = Self::spawn(luanti, world, port, extra)?;
        let deadline = Instant::now() + START_TIMEOUT;
        loop {
            if let Some(status) = server.exited()? {
                bail!(
                    "the server ended with {status} while starting\n{}",
                    server.log_tail()
                );
            }
            if server.log()?.contains(" listening on ") {
                return Ok(server);
            }
            if Instant::now() > deadline {
                bail!(
                    "the server is not listening after {START_TIMEOUT:?}\n{}",
                    server.log_tail()
                );
            }
            interrupt::pause()?;
        }
    }

    /// Starts the server again on the same world and port, without waiting for it.
    pub fn restart(&mut self) -> Result<()> {
        self.stop();
        self.child = launch(&self.luanti, &self.world, &self.private)?;
        Ok(())
    }

    pub fn exited(&mut self) -> Result<Option<ExitStatus>> {
        self.child.exited()
    }

    pub fn stop(&mut self) {
        self.child.stop();
    }

    /// Ends the server without letting it save.
    pub fn kill(&mut self) {
        self.child.kill();
    }

    /// A file that holds the current process's id.
    pub fn pid_file(&self) -> PathBuf {
        pid_file(&self.private)
    }

    pub fn log_file(&self) -> PathBuf {
        self.world.file(LOG)
    }

    /// What the server has printed, over all its restarts.
    pub fn log(&self) -> Result<String> {
        files::read_log(&self.log_file())
    }

    /// The end of the log, under a heading.
    pub fn log_tail(&self) -> String {
        let log = self.log().unwrap_or_else(|error| format!("{error:#}"));
        let lines: Vec<_> = log.lines().collect();
        let tail = lines[lines.len().saturating_sub(TAIL_LINES)..].join("\n");
        format!("--- end of the server's log ---\n{tail}")
    }

    /// The first line of the log that reports a fatal Lua error.
    pub fn lua_error(&self) -> Result<Option<String>> {
        Ok(self
            .log()?
            .lines()
            .find(|line| is_lua_error(line))
            .map(String::from))
    }
}

fn is_lua_error(line: &str) -> bool {
    line.split_once("ERROR[Main]: ")
        .is_some_and(|(_, text)| text.starts_with("ServerError") || text.starts_with("ModError"))
}

fn pid_file(private: &TempDir) -> PathBuf {
    private.path().join("pid")
}

fn launch(luanti: &Luanti, world: &World, private: &TempDir) -> Result<Child> {
    let log = File::options().append(true).open(world.file(LOG))?;
    let mut command = luanti.command();
    command
        .arg("--config")
        .arg(private.path().join(SETTINGS))
        .arg("--world")
        .arg(&world.dir);
    if let Some(game) = world.game.as_ref().filter(|_| world.is_new) {
        command.args(["--gameid", game]);
    }
    command.stdout(log.try_clone()?).stderr(log);
    // If we are killed, the world stays locked until the server has finished saving it.
    let child = Child::spawn_holding(&mut command, &world.lock)?;
    files::replace(&pid_file(private), child.id().to_string())?;
    Ok(child)
}
