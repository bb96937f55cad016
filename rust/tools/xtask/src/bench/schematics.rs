//! Has workers build each schematic of a folder, as the client would import it. The mod in
//! `tests/schematics` gives the orders, and compares the results with what the engine places.

use std::path::{Path, PathBuf};

use anyhow::{Result, bail, ensure};
use overseer_blueprint::{Catalogue, Import, StandIns};
use overseer_local_server::server::Server;
use overseer_local_server::world::World;
use serde_json::{Value, json};

use crate::process::interrupt;
use crate::{catalogue, files, paths, setup};

pub const NAME: &str = "schematics";

/// The file in the world to which the mod adds its lines.
const REPORT: &str = "report.txt";

/// Prints a line for each file as it ends, and then the totals. `settings` are lines for Luanti.
pub fn measure(folder: &Path, game: &str, settings: &[String]) -> Result<()> {
    let schematics = list(folder)?;
    let catalogue = catalogue::fetch(game)?;
    let source = paths::root().join("tests").join(NAME);
    let world = World::scratch(Some(game), None)?;
    world.install_modpack(&paths::modpack())?;
    world.install_mod(&source)?;
    let inputs = world.dir.join("worldmods").join(NAME).join("files");
    files::create_dir(&inputs)?;
    for file in &schematics {
        let (name, bytes) = (files::name(file), files::read(file)?);
        let imported = match import(&bytes, &catalogue) {
            Ok(cells) => json!({ "cells": cells }),
            Err(refusal) => json!({ "refusal": refusal }),
        };
        files::replace(&inputs.join(format!("{name}.json")), imported.to_string())?;
        files::replace(&inputs.join(name), bytes)?;
    }
    files::replace(&world.dir.join(REPORT), "")?;
    let extra = files::read_text(&source.join("settings.conf"))? + &settings.join("\n");
    follow(Server::spawn(
        &setup::luanti(Some(game))?,
        world,
        0,
        &extra,
    )?)
}

fn list(folder: &Path) -> Result<Vec<PathBuf>> {
    let mut schematics = files::entries(folder)?;
    schematics.retain(|file| {
        file.extension()
            .is_some_and(|ending| ending.eq_ignore_ascii_case("mts"))
    });
    ensure!(
        !schematics.is_empty(),
        "there is no .mts file in {}",
        folder.display()
    );
    Ok(schematics)
}

/// The cells that the client would plan, about the middle of the lowest level.
fn import(bytes: &[u8], catalogue: &Catalogue) -> Result<Vec<Value>, String> {
    let import = Import::read(bytes, None)?;
    let resolved = import.blueprint.resolve(catalogue, &StandIns::new())?;
    let cells = resolved.blueprint.cells().map(|(cell, make)| {
        json!({
            "x": cell.x,
            "y": cell.y,
            "z": cell.z,
            "tool": cell.work.tool(),
            "node": &*make.material,
            "param2": make.param2,
        })
    });
    Ok(cells.collect())
}

fn follow(mut server: Server) -> Result<()> {
    let mut printed = 0;
    loop {
        interrupt::pause()?;
        let status = server.exited()?;
        let report = files::read_text(&server.world.dir.join(REPORT))?;
        print!("{}", &report[printed..]);
        printed = report.len();
        if let Some(status) = status {
            if let Some(error) = server.lua_error()? {
                bail!(error);
            }
            ensure!(status.success(), "the server ended with {status}");
            return Ok(());
        }
    }
}
