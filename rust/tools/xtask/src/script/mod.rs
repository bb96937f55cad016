//! Runs one GDScript file against its own scratch server: for `script`, suites and benchmarks.

mod header;

use std::path::{self, Path, PathBuf};
use std::process::Command;
use std::time::Duration;

use anyhow::{Context, Result};
use overseer_local_server::DEFAULT_GAME;
use overseer_local_server::server::{ADDRESS, Server, settings};
use overseer_local_server::world::World;
use tempfile::TempDir;

use header::{Header, Packages};

use crate::addon::Profile;
use crate::commands::behaviour;
use crate::display::Display;
use crate::process::{End, Outcome, Watch};
use crate::setup::host::{self, Package};
use crate::setup::{self, Godot, Monado};
use crate::{addon, files, package, paths};

/// Godot carries on after these, often for ever. The last two are gdext's and Rust's own panics.
pub const GODOT_FAULTS: &[&str] = &[
    "SCRIPT ERROR",
    "SHADER ERROR",
    "ERROR: [panic",
    "panicked at",
];

pub struct Script {
    file: PathBuf,
    header: Header,
    game: String,
    modpack: PathBuf,
    extra_mods: Vec<PathBuf>,
    variables: Vec<(&'static str, String)>,
}

/// How a run of Godot went.
pub struct Report {
    pub outcome: Outcome,
    /// The end of the server's log, if there was a server.
    pub server_log: Option<String>,
}

impl Report {
    /// Stops the server, so that a Lua error counts even when it comes last or while shutting down.
    pub fn new(mut outcome: Outcome, server: Option<Server>) -> Result<Self> {
        let Some(mut server) = server else {
            return Ok(Self {
                outcome,
                server_log: None,
            });
        };
        server.stop();
        if let Some(error) = server.lua_error()? {
            outcome.end = End::Fault(error);
        }
        Ok(Self {
            outcome,
            server_log: Some(server.log_tail()),
        })
    }

    /// Explains a failed run whose output was shown as it came, and returns the exit code.
    pub fn conclude(&self, subject: &str) -> u8 {
        if let Some(failure) = self.outcome.end.failure() {
            if let Some(log) = &self.server_log {
                eprintln!("{log}");
            }
            eprintln!("error: {subject} {failure}");
        }
        self.outcome.end.code()
    }
}

impl Script {
    pub fn load(file: &Path) -> Result<Self> {
        let header = Header::parse(&files::read_text(file)?)
            .with_context(|| format!("bad header in {}", file.display()))?;
        Ok(Self {
            file: path::absolute(file)?,
            header,
            game: DEFAULT_GAME.into(),
            modpack: paths::modpack(),
            extra_mods: Vec::new(),
            variables: Vec::new(),
        })
    }

    /// Whether it needs a display.
    pub fn draws(&self) -> bool {
        self.header.display
    }

    /// Gives its server another game.
    pub fn in_game(self, game: &str) -> Self {
        Self {
            game: game.into(),
            ..self
        }
    }

    /// Gives its server another copy of the modpack.
    pub fn with_modpack(self, modpack: PathBuf) -> Self {
        Self { modpack, ..self }
    }

    /// Gives its server the mods in these folders too.
    pub fn with_mods(self, extra_mods: Vec<PathBuf>) -> Self {
        Self { extra_mods, ..self }
    }

    /// Adds lines to its server's settings.
    pub fn with_settings(mut self, lines: &str) -> Self {
        self.header.settings += lines;
        self
    }

    /// Adds to its environment.
    pub fn with_variable(mut self, name: &'static str, value: String) -> Self {
        self.variables.push((name, value));
        self
    }

    /// Gets the programs that it needs, apart from Godot.
    pub fn prefetch(&self) -> Result<()> {
        if !self.header.no_server {
            setup::luanti(Some(&self.game))?;
        }
        if self.header.display {
            host::require(Package::Xvfb)?;
        }
        if self.header.behaviours {
            host::require(Package::Clang)?;
        }
        if self.header.headset {
            Monado::prefetch()?;
        }
        if self.header.protector {
            setup::protector()?;
        }
        Ok(())
    }

    /// Runs the script. The addon must be staged.
    pub fn run(&self, godot: &Godot, seed: u64, timeout: Duration, echo: bool) -> Result<Report> {
        // Monado's library needs a newer libc than the user's own Godot may have.
        let unpacked = self.header.headset.then(Godot::unpacked).transpose()?;
        let godot = unpacked.as_ref().unwrap_or(godot);
        let display = self.header.display.then(Display::unattended).transpose()?;
        let mut command = match &display {
            Some(display) => godot.windowed(display)?,
            None => godot.headless(&paths::project()),
        };
        if self.header.opengl {
            command.args(["--rendering-method", "gl_compatibility"]);
        }
        let (cache, worlds) = (files::scratch_dir()?, files::scratch_dir()?);
        command
            .args(["--no-header", "--script"])
            .arg(&self.file)
            .envs(self.variables.iter().cloned())
            .env("OVERSEER_XTASK", paths::xtask()?)
            .env("OVERSEER_CACHE", cache.path())
            .env("OVERSEER_LUANTI_CONF", cache.path().join("minetest.conf"))
            .env("OVERSEER_WORLDS", worlds.path());
        let built = self
            .header
            .behaviours
            .then(behaviour::build_ours)
            .transpose()?;
        command.envs(built.iter().map(|dir| ("OVERSEER_BEHAVIOURS", dir.path())));
        let packed = self.header.packages.map(pack).transpose()?;
        command.envs(packed.iter().map(|dir| ("OVERSEER_PACKAGES", dir.path())));
        let monado = (display.as_ref().filter(|_| self.header.headset))
            .map(|display| Monado::start(godot, display))
            .transpose()?;
        if let Some(monado) = &monado {
            monado.apply(command.args(["--", "--vr"]));
        }

        let mut server = (!self.header.no_server)
            .then(|| self.start_server(seed, &mut command))
            .transpose()?;
        if let Some(server) = &server {
            command
                .env("OVERSEER_ADDRESS", ADDRESS)
                .env("OVERSEER_PORT", server.port.to_string());
            command.env("OVERSEER_SERVER_PID_FILE", server.pid_file());
            command.env("OVERSEER_ZONE_PID_FILE", server.zone_pid_file());
        }
        let watch = Watch {
            echo,
            timeout: Some(timeout),
            faults: GODOT_FAULTS,
        };
        let outcome = watch.run_beside(command, || {
            server.as_mut().map_or(Ok(None), |server| self.tend(server))
        })?;
        Report::new(outcome, server)
    }

    fn start_server(&self, seed: u64, godot: &mut Command) -> Result<Server> {
        let luanti = setup::luanti(Some(&self.game))?;
        luanti.hand_to(godot);
        let world = World::scratch(Some(&self.game), Some(seed))?;
        if !self.header.without_modpack {
            world.install_modpack(&self.modpack)?;
        }
        if self.header.protector {
            world.install_mod(&setup::protector()?)?;
        }
        install_test_mods(&world)?;
        for dir in &self.extra_mods {
            world.install_mod(dir)?;
        }
        let extra = format!("{}{}", settings::ALL_EMBARK, self.header.settings);
        Server::start(&luanti, world, 0, &extra)
    }

    /// A script may stop its server on purpose, so only a Lua error is a fault.
    fn tend(&self, server: &mut Server) -> Result<Option<String>> {
        if self.header.zone {
            server.tend_zone(&addon::zone());
        }
        if server.exited()?.is_none() {
            return Ok(None);
        }
        let error = server.lua_error()?;
        if error.is_none() && self.header.restarts {
            server.restart()?;
        }
        Ok(error)
    }
}

fn pack(wanted: Packages) -> Result<TempDir> {
    let dir = files::scratch_dir()?;
    match wanted {
        Packages::All => drop(package::write_all(dir.path())?),
        Packages::DebugAddon => addon::lay_out(&addon::build(Profile::Debug)?, dir.path())?,
    }
    Ok(dir)
}

/// Adds every mod in `tests/mods`.
pub fn install_test_mods(world: &World) -> Result<()> {
    let mods = files::entries(&paths::root().join("tests/mods"))?;
    mods.iter()
        .filter(|source| source.is_dir())
        .try_for_each(|source| world.install_mod(source))
}

/// The scripts `tests/NAME{suffix}`, each with its name.
pub fn find(suffix: &str) -> Result<Vec<(String, PathBuf)>> {
    let entries = files::entries(&paths::root().join("tests"))?.into_iter();
    Ok(entries
        .filter_map(|file| Some((files::name(&file).strip_suffix(suffix)?.into(), file)))
        .collect())
}
