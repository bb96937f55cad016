//! A game's catalogue of nodes, as the modpack would send it to a client.

use std::time::{Duration, Instant};

use anyhow::{Context, Result, ensure};
use overseer_blueprint::Catalogue;
use overseer_local_server::server::Server;
use overseer_local_server::world::World;

use crate::process::interrupt;
use crate::{files, paths, setup};

const TIMEOUT: Duration = Duration::from_secs(180);

/// Starts a scratch server, whose `catalogue_dump` mod writes it out and then shuts down.
pub fn fetch(game: &str) -> Result<Catalogue> {
    let luanti = setup::luanti(Some(game))?;
    let world = World::scratch(Some(game), None)?;
    world.install_modpack(&paths::modpack())?;
    world.install_mod(&paths::root().join("rust/tools/xtask/catalogue_dump"))?;
    let (mut server, started) = (Server::spawn(&luanti, world, 0, "")?, Instant::now());
    while server.exited()?.is_none() {
        interrupt::pause()?;
        ensure!(
            started.elapsed() < TIMEOUT,
            "the server has not listed the game's nodes after {TIMEOUT:?}"
        );
    }
    let lists = files::read_text(&server.world.dir.join("catalogue.jsonl")).with_context(|| {
        format!(
            "the server did not list the game's nodes\n{}",
            server.log_tail()
        )
    })?;
    let mut catalogue = Catalogue::default();
    for list in lists.lines() {
        catalogue.extend(serde_json::from_str(list)?);
    }
    Ok(catalogue)
}
