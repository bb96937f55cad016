//! `cargo xtask remove-overseer`

use std::path::Path;

use anyhow::Result;
use overseer_local_server::world::World;

use crate::{paths, setup};

pub fn run(dir: &Path) -> Result<u8> {
    let world = World::resume(dir)?;
    let luanti = setup::luanti(world.game.as_deref())?;
    world.remove_overseer(&luanti, &paths::modpack())?;
    println!("{} holds nothing of Overseer's now.", dir.display());
    Ok(0)
}
