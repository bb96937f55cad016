//! Plays both clients over the course in `tests/mods/course`. The mod says which keys to press and
//! does the measuring, so both are treated alike.

use std::time::Instant;

use anyhow::{Context, Result};
use overseer_local_server::DEFAULT_GAME;
use overseer_local_server::server::{ADDRESS, Server};
use overseer_local_server::world::World;

use super::profile::Profile;
use super::table::Samples;
use super::visits::{Figures, wait_until_ready};
use crate::client::Client;
use crate::display::Display;
use crate::setup::host::{self, Package};
use crate::setup::{self, Godot, Stock};
use crate::{files, paths, process};

/// Clients report their position once a server step, or once a frame if that is slower.
const SERVER_SETTINGS: &str = "\
course_trials = true
mg_name = singlenode
static_spawnpoint = 0, 0, 0
dedicated_server_step = 0.005
server_unload_unused_data_timeout = 1000000
";

/// Its movement depends on its frame rate, so it is given next to nothing to draw.
const STOCK_SETTINGS: &str = "\
screen_w = 160
screen_h = 120
viewing_range = 20
enable_clouds = false
fps_max = 60
fps_max_unfocused = 60
profiler_print_interval = 1
";

const PREFIX: &str = "course: ";

struct Course {
    server: Server,
    /// How many of the mod's lines have been acted on.
    heard: usize,
}

pub fn measure(godot: &Godot, repeats: u32, samples: &mut Samples) -> Result<()> {
    host::require(Package::Xdotool)?;
    let stock = Stock::get()?;
    let mut course = Course::open()?;
    for round in 1..=repeats {
        eprintln!("Course, round {round} of {repeats}");
        samples.add("stock course", course.stock(&stock, round)?);
        samples.add("ours course", course.ours(godot, round)?);
    }
    Ok(())
}

impl Course {
    fn open() -> Result<Self> {
        let luanti = setup::luanti(Some(DEFAULT_GAME))?;
        let world = World::scratch(Some(DEFAULT_GAME), None)?;
        world.install_mod(&paths::root().join("tests/mods/course"))?;
        let mut server = Server::start(&luanti, world, 0, SERVER_SETTINGS)?;
        wait_until_ready(&mut server, "course")?;
        Ok(Self { server, heard: 0 })
    }

    fn stock(&mut self, stock: &Stock, round: u32) -> Result<Figures> {
        let (home, name) = (files::scratch_dir()?, format!("stock{round}"));
        let (display, port) = (Display::sized(160, 120)?, self.server.port);
        let mut command = stock.join(&display, home.path(), port, &name, STOCK_SETTINGS)?;
        command.arg("--info");
        let mut client = Client::start("the stock client", command)?;
        let frames = |client: &Client| Ok(Profile::of(&client.log()?).frames());
        let first = client.wait_for("the first frames", &mut self.server, |client| {
            frames(client).map(|frames| (frames > 0.0).then_some(frames))
        })?;
        let started = Instant::now();
        let mut figures = self.play(&mut client, &display)?;
        let rate = (frames(&client)? - first) / started.elapsed().as_secs_f64();
        figures.insert("rate".into(), rate);
        Ok(figures)
    }

    fn ours(&mut self, godot: &Godot, round: u32) -> Result<Figures> {
        let (cache, display) = (files::scratch_dir()?, Display::sized(1600, 900)?);
        let mut command = godot.windowed(&display)?;
        command
            .arg("--script")
            .arg(paths::root().join("tests/bench/runner.gd"))
            .args(["--", "--address", ADDRESS, "--settings", ""])
            .args(["--port", &self.server.port.to_string()])
            .args(["--name", &format!("ours{round}")])
            .env("OVERSEER_CACHE", cache.path());
        self.play(&mut Client::start("our client", command)?, &display)
    }

    /// Presses keys as the mod asks, until it gives its figures. Each client needs a display of its
    /// own, because there is no window manager to pass the keyboard on.
    fn play(&mut self, client: &mut Client, display: &Display) -> Result<Figures> {
        let log = self.server.log_file();
        client.wait_for("the trials", &mut self.server, |_| {
            let text = files::read_log(&log)?;
            let lines = text.split_inclusive('\n');
            let said = lines.filter_map(|line| line.strip_suffix('\n')?.split_once(PREFIX));
            for (_, line) in said.skip(self.heard) {
                self.heard += 1;
                match line.split_once(' ') {
                    Some((how @ ("key" | "keydown" | "keyup"), keys)) => {
                        // A tap has to last for a frame.
                        let mut xdotool = process::command("xdotool", &[how, "--delay", "80"]);
                        display.apply(xdotool.args(keys.split(' ')));
                        process::answer(xdotool)?;
                    }
                    Some(("figures", json)) => {
                        let figures = serde_json::from_str(json);
                        return figures.with_context(|| format!("the player stood still: {json}"));
                    }
                    _ => {}
                }
            }
            Ok(None)
        })
    }
}
