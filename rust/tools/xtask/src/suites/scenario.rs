//! A server scenario: a mod that tests the modpack from inside a real server, then shuts it down.

use std::path::Path;
use std::time::{Duration, Instant};

use anyhow::{Result, anyhow, bail, ensure};
use overseer_local_server::server::Server;
use overseer_local_server::world::World;
use overseer_local_server::{DEFAULT_GAME, Luanti};

use super::tally;
use crate::process::interrupt;
use crate::setup;
use crate::{files, paths};

const MAX_RESTARTS: usize = 5;
const SHOWN_LINES: usize = 1000;
const STORAGE: &str = "mod_storage.sqlite";
/// The folder of a game that a scenario brings, and so that game's id.
const OWN_GAME: &str = "game";
const RESTART: &str = "restart wanted";
const KILL: &str = "kill wanted";

/// Returns the number of checks that passed.
pub fn run(dir: &Path, timeout: Duration) -> Result<u32> {
    let (luanti, game) = choose_game(dir)?;
    let world = World::scratch(Some(game), None)?;
    world.install_modpack(&paths::modpack())?;
    world.install_mod(dir)?;
    if dir.join(STORAGE).exists() {
        files::sync_file(&dir.join(STORAGE), &world.dir.join(STORAGE))?;
    }
    let settings = dir.join("settings.conf");
    let extra = if settings.exists() {
        files::read_text(&settings)?
    } else {
        String::new()
    };
    let mut server = Server::spawn(&luanti, world, 0, &extra)?;
    follow(&mut server, timeout).map_err(|cause| anyhow!("{cause:#}\n{}", evidence(&server)))
}

/// The scenario's own game if it has one, with a Luanti that finds it.
fn choose_game(dir: &Path) -> Result<(Luanti, &'static str)> {
    if !dir.join(OWN_GAME).is_dir() {
        return Ok((setup::luanti(Some(DEFAULT_GAME))?, DEFAULT_GAME));
    }
    let mut luanti = setup::luanti(None)?;
    luanti.add_games(dir)?;
    Ok((luanti, OWN_GAME))
}

/// The scenario's own output is in the server's log, among thousands of lines of digging and placing.
fn evidence(server: &Server) -> String {
    let log = server.log().unwrap_or_else(|error| format!("{error:#}"));
    let lines: Vec<_> = log
        .lines()
        .filter(|line| !line.contains(": ACTION["))
        .collect();
    lines[lines.len().saturating_sub(SHOWN_LINES)..].join("\n")
}

fn wishes(log: &str, wish: &str) -> usize {
    log.lines().filter(|line| line.ends_with(wish)).count()
}

fn follow(server: &mut Server, timeout: Duration) -> Result<u32> {
    let started = Instant::now();
    let (mut restarts, mut kills) = (0, 0);
    loop {
        interrupt::pause()?;
        ensure!(
            started.elapsed() < timeout,
            "it timed out after {timeout:?}"
        );
        let Some(status) = server.exited()? else {
            if wishes(&server.log()?, KILL) > kills {
                kills += 1;
                server.kill();
                server.restart()?;
            }
            continue;
        };
        if let Some(error) = server.lua_error()? {
            bail!(error);
        }
        ensure!(status.success(), "the server ended with {status}");
        let log = server.log()?;
        if wishes(&log, RESTART) <= restarts {
            return tally::judge(&log);
        }
        ensure!(
            restarts < MAX_RESTARTS,
            "it wants more than {MAX_RESTARTS} restarts"
        );
        restarts += 1;
        server.restart()?;
    }
}
