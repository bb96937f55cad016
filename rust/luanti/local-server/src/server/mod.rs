//! A private Luanti server on loopback.

mod local_mod;
mod log;
mod process;
pub mod settings;
mod zone;

use std::net::UdpSocket;
use std::path::{Path, PathBuf};
use std::process::ExitStatus;
use std::time::{Duration, Instant};

use anyhow::{Context, Result, anyhow, bail, ensure};

pub(crate) use self::local_mod::FOLDER as LOCAL_MOD;
use self::local_mod::LocalMod;
use self::process::Process;
use self::zone::Zone;
pub use self::zone::zone_program_name;
use crate::process::interrupt;
use crate::world::World;
use crate::{Luanti, files};

/// Where every local server listens.
pub const ADDRESS: &str = "127.0.0.1";

const START_TIMEOUT: Duration = Duration::from_secs(180);
const TAIL_LINES: usize = 40;
pub(crate) const LOG: &str = "server.log";
/// Luanti rewrites it with any mode, but it lies in a private folder.
const SETTINGS: &str = "luanti.conf";
const PID: &str = "pid";

/// A running server. Dropping it stops it, which saves the world.
pub struct Server {
    // First, so that both have stopped before the folders are removed and the world is unlocked.
    zone: Option<Zone>,
    process: Process,
    _local_mod: LocalMod,
    /// Its UDP port.
    pub port: u16,
    /// What it serves.
    pub world: World,
    luanti: Luanti,
    spawned: Instant,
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
        files::replace(
            &world.file(SETTINGS),
            settings::render(&world.rules, &world.land, port, extra),
        )?;
        files::replace(&world.file(LOG), "")?;
        let local_mod = LocalMod::install(&world.dir)?;
        let process = launch(luanti, &world)?;
        Ok(Self {
            zone: None,
            process,
            _local_mod: local_mod,
            port,
            world,
            luanti: luanti.clone(),
            spawned: Instant::now(),
        })
    }

    /// Starts a server and waits until it listens.
    pub fn start(luanti: &Luanti, world: World, port: u16, extra: &str) -> Result<Self> {
        let mut server = Self::spawn(luanti, world, port, extra)?;
        loop {
            match server.is_listening() {
                Ok(true) => return Ok(server),
                Ok(false) => interrupt::pause()?,
                Err(error) => return Err(anyhow!("{error:#}\n{}", server.log_tail())),
            }
        }
    }

    /// Whether it has started. Fails if it has ended instead, or is taking too long.
    pub(crate) fn is_listening(&mut self) -> Result<bool> {
        if let Some(status) = self.exited()? {
            bail!("the server ended with {status} while starting");
        }
        let is_listening = self.log()?.contains(" listening on ");
        ensure!(
            is_listening || self.spawned.elapsed() < START_TIMEOUT,
            "the server is not listening after {START_TIMEOUT:?}"
        );
        Ok(is_listening)
    }

    /// Starts the server again on the same world and port, without waiting for it.
    pub fn restart(&mut self) -> Result<()> {
        self.stop();
        self.process = launch(&self.luanti, &self.world)?;
        Ok(())
    }

    /// Keeps a zone running beside it, on loopback. Call it again and again once the server listens.
    /// Without a zone all else works, so a failure is only printed.
    pub fn tend_zone(&mut self, program: &Path) {
        let zone = self.zone.get_or_insert_with(|| Zone::new(program));
        if let Err(error) = zone.tend(&self.world) {
            eprintln!("warning: there will be no markers: {error:#}");
        }
    }

    /// A file that holds the id of the zone's process, once that has started.
    pub fn zone_pid_file(&self) -> PathBuf {
        self.world.file(zone::PID)
    }

    /// How it ended, if it has.
    pub fn exited(&mut self) -> Result<Option<ExitStatus>> {
        self.process.exited()
    }

    /// Waits until it has saved the world and gone.
    pub fn stop(&mut self) {
        self.process.stop();
    }

    /// Stops it, and gives back its world, which is still locked.
    pub(crate) fn into_world(self) -> World {
        self.world
    }

    /// Ends the server without letting it save.
    pub fn kill(&mut self) {
        self.process.kill();
    }

    /// A file that holds the current process's id.
    pub fn pid_file(&self) -> PathBuf {
        self.world.file(PID)
    }

    /// The current process's id.
    pub fn process_id(&self) -> u32 {
        self.process.id()
    }

    /// Where its output goes.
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
        let tail = log::tail(&log, TAIL_LINES).join("\n");
        format!("--- end of the server's log ---\n{tail}")
    }

    /// The first line of the log that reports a fatal Lua error.
    pub fn lua_error(&self) -> Result<Option<String>> {
        Ok(log::lua_error(&self.log()?).map(String::from))
    }

    /// The errors with which its log ends.
    pub(crate) fn cause(&self) -> String {
        log::cause(&self.log().unwrap_or_default())
    }
}

fn launch(luanti: &Luanti, world: &World) -> Result<Process> {
    let mut command = luanti.command(Some(&world.dir));
    command
        .arg("--config")
        .arg(world.file(SETTINGS))
        .arg("--world")
        .arg(&world.dir);
    if let Some(game) = world.game.as_ref().filter(|_| world.is_new) {
        command.args(["--gameid", game]);
    }
    // If we are killed, the world stays locked until the server has finished saving it.
    let process = Process::spawn(&command, &world.lock, &world.file(LOG))?;
    files::replace(&world.file(PID), process.id().to_string())?;
    Ok(process)
}
