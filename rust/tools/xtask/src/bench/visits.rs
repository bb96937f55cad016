//! One server, and the visits that clients pay it, one at a time.

use std::collections::BTreeMap;
use std::mem;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::time::{Duration, Instant};

use anyhow::{Context, Result, ensure};
use overseer_local_server::server::{ADDRESS, Server};
use overseer_local_server::world::World;
use tempfile::TempDir;

use super::profile::Profile;
use super::usage;
use crate::client::Client;
use crate::display::Display;
use crate::process::interrupt;
use crate::setup::{self, Godot, Stock};
use crate::{files, paths};

/// Small, because both clients draw in software.
const WIDTH: u32 = 640;
const HEIGHT: u32 = 400;
const RANGE: u32 = 120;
/// Frames are timed for this long, here and in our client's script.
const TIMED: Duration = Duration::from_secs(3);
const GENERATION_TIMEOUT: Duration = Duration::from_secs(900);

/// Nothing changes, nothing is unloaded, and nothing more is generated.
const SERVER_SETTINGS: &str = "\
enable_damage = false
time_speed = 0
world_start_time = 12000
liquid_update = 1000000
nodetimer_interval = 1000000
abm_interval = 1000000
server_unload_unused_data_timeout = 1000000
max_block_generate_distance = 0
max_users = 1000
";

pub type Figures = BTreeMap<String, f64>;

pub struct BenchServer<'a> {
    godot: &'a Godot,
    server: Server,
    display: Display,
    /// The media cache of the visits that do not time their join.
    cache: TempDir,
    visitors: u32,
}

fn source() -> PathBuf {
    paths::root().join("tests/bench")
}

impl<'a> BenchServer<'a> {
    /// Returns once the world is generated.
    pub fn open(godot: &'a Godot, game: &str) -> Result<Self> {
        let display = Display::sized(WIDTH, HEIGHT)?;
        let luanti = setup::luanti(Some(game))?;
        let world = World::scratch(Some(game), None)?;
        world.install_mod(&source())?;
        let mut server = Server::start(&luanti, world, 0, SERVER_SETTINGS)?;
        wait_until_ready(&mut server, "bench")?;
        Ok(Self {
            godot,
            server,
            display,
            cache: files::scratch_dir()?,
            visitors: 0,
        })
    }

    /// The stock client streams the land with an empty cache, and then only joins.
    pub fn stock(&mut self, stock: &Stock) -> Result<Figures> {
        let home = files::scratch_dir()?;
        let (mut client, cold) = self.join_stock(stock, home.path())?;
        let blocks = client.wait_for("the last mesh", &mut self.server, |client| {
            Ok(Profile::of(&client.log()?).blocks())
        })?;
        let frame = self.stock_frame(&mut client)?;
        let log = client.log()?;
        let profile = Profile::of(&log);
        let threads = usage::thread_milliseconds(client.child.id(), "MeshUpdate")?;
        let memory = usage::peak_mib(client.child.id())?;
        drop(client);
        let (_, warm) = self.join_stock(stock, home.path())?;
        let figures = [
            ("blocks", blocks),
            ("mesh", profile.mesh_milliseconds() / blocks),
            ("threads", threads / blocks),
            ("frame", frame),
            (
                "calls",
                profile.draw_calls().context("no draw calls were logged")?,
            ),
            ("memory", memory),
            ("cold", cold),
            ("warm", warm),
        ];
        Ok(figures.map(|(key, value)| (key.into(), value)).into())
    }

    /// Ours does the same.
    pub fn ours(&mut self) -> Result<Figures> {
        let cache = files::scratch_dir()?;
        let mut figures = self.visit("land", cache.path())?;
        let warm = self.visit("join", cache.path())?["join"];
        let empty = self.empty_project()?;
        let more = [
            ("cold", figures["join"]),
            ("warm", warm),
            ("empty", empty),
            ("memory", figures["peak"] - empty),
        ];
        figures.extend(more.map(|(key, value)| (key.into(), value)));
        Ok(figures)
    }

    /// One of the visits that the stock client has no counterpart to.
    pub fn alone(&mut self, kind: &str) -> Result<Figures> {
        let cache = self.cache.path().to_owned();
        self.visit(kind, &cache)
    }

    fn new_name(&mut self, kind: &str) -> String {
        self.visitors += 1;
        format!("{kind}{}", self.visitors)
    }

    fn join_stock(&mut self, stock: &Stock, home: &Path) -> Result<(Client, f64)> {
        let name = self.new_name("stock");
        let settings = format!(
            "screen_w = {WIDTH}\nscreen_h = {HEIGHT}\nviewing_range = {RANGE}\nfps_max = 60\n\
             fps_max_unfocused = 60\nmesh_generation_threads = 1\nprofiler_print_interval = 1\n"
        );
        let mut command = stock.join(&self.display, home, self.server.port, &name, &settings)?;
        command.arg("--info");
        let mut client = Client::start("the stock client", command)?;
        let join = self.join_time(&mut client, &name)?;
        Ok((client, join))
    }

    /// The time between two reports of the stock client, over the frames that it drew meanwhile.
    fn stock_frame(&mut self, client: &mut Client) -> Result<f64> {
        let started = Instant::now();
        let mut frames = Profile::of(&client.log()?).frames();
        let first = frames;
        client.wait_for("some frames", &mut self.server, |client| {
            let before = mem::replace(&mut frames, Profile::of(&client.log()?).frames());
            let is_done = frames > before && started.elapsed() >= TIMED;
            Ok(is_done.then(|| started.elapsed().as_secs_f64() * 1000.0 / (frames - first)))
        })
    }

    fn join_time(&mut self, client: &mut Client, name: &str) -> Result<f64> {
        let log = self.server.log_file();
        let time = client.wait_for("the join", &mut self.server, |_| {
            Ok(said(&files::read_log(&log)?, &format!("bench: {name} ")))
        })?;
        Ok(time.parse()?)
    }

    fn visit(&mut self, kind: &str, cache: &Path) -> Result<Figures> {
        let name = self.new_name(kind);
        let mut command = self.godot("visitor.gd")?;
        command
            .args(["--", "--address", ADDRESS, "--name", &name])
            .args(["--port", &self.server.port.to_string()])
            .args(["--range", &RANGE.to_string()])
            .env("OVERSEER_CACHE", cache);
        let mut client = Client::start("our client", command)?;
        let join = self.join_time(&mut client, &name)?;
        let mut figures = self.figures(&mut client)?;
        figures.insert("join".into(), join);
        Ok(figures)
    }

    /// The peak memory of a project that has our renderer's settings and nothing else.
    fn empty_project(&mut self) -> Result<f64> {
        let ours = files::read_text(&paths::project().join("project.godot"))?;
        let rendering = ours
            .split("\n[")
            .find(|section| section.starts_with("rendering]"))
            .context("project.godot has no rendering section")?;
        let project = files::scratch_dir()?;
        let settings = format!("config_version=5\n[{rendering}");
        files::replace(&project.path().join("project.godot"), settings)?;
        let mut command = self.godot("empty.gd")?;
        command.arg("--path").arg(project.path());
        let mut client = Client::start("the empty project", command)?;
        Ok(self.figures(&mut client)?["peak"])
    }

    fn godot(&self, script: &str) -> Result<Command> {
        let mut command = self.godot.windowed(&self.display)?;
        command
            .args(["--resolution", &format!("{WIDTH}x{HEIGHT}"), "--script"])
            .arg(source().join(script));
        Ok(command)
    }

    /// What a script prints at its end, and its peak memory.
    fn figures(&mut self, client: &mut Client) -> Result<Figures> {
        let line = client.wait_for("the figures", &mut self.server, |client| {
            Ok(said(&client.log()?, "bench: "))
        })?;
        let mut figures: Figures = serde_json::from_str(&line)?;
        figures.insert("peak".into(), usage::peak_mib(client.child.id())?);
        Ok(figures)
    }
}

/// Waits for a mod to say that it has made its world.
pub fn wait_until_ready(server: &mut Server, speaker: &str) -> Result<()> {
    let deadline = Instant::now() + GENERATION_TIMEOUT;
    while !server.log()?.contains(&format!("{speaker}: ready")) {
        ensure!(
            server.exited()?.is_none() && Instant::now() < deadline,
            "the world was not generated\n{}",
            server.log_tail()
        );
        interrupt::pause()?;
    }
    Ok(())
}

/// The rest of the first finished line that holds `start`.
fn said(log: &str, start: &str) -> Option<String> {
    Some(log.split_once(start)?.1.split_once('\n')?.0.into())
}
