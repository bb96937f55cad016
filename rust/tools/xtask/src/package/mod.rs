//! What is handed to users. Each package is laid out in a scratch folder, and then packed.

mod archive;
mod game;
mod notices;

use std::env::consts::{ARCH, OS};
use std::path::{Path, PathBuf};

use anyhow::Result;
use overseer_local_server::server::zone_program_name;

use crate::addon::{self, ADDON, Profile};
use crate::{files, paths};

const NOTICES: &str = "THIRD-PARTY.txt";
/// It is only for the type check.
const LUA_DECLARATIONS: &str = "luanti.meta.lua";

/// Returns the files that it has written in `out`.
pub fn write_all(out: &Path) -> Result<Vec<PathBuf>> {
    files::create_dir(out)?;
    let built = addon::build(Profile::Release)?;
    let notices = notices::of_crates()?;
    let mut written = vec![
        write(out, "overseer-addon.zip", |dir| {
            addon(dir, &built, &notices)
        })?,
        write(out, "overseer-modpack.zip", modpack)?,
        write(out, &for_this_system("overseer-zone"), |dir| {
            zone(dir, &built, &notices)
        })?,
    ];
    match game::obstacle() {
        Some(obstacle) => eprintln!("The standalone game is left out: {obstacle}"),
        None => written.push(write(out, &for_this_system("overseer"), |dir| {
            game::lay_out(&dir.join("overseer"))?;
            files::replace(&dir.join("overseer/licences").join(NOTICES), &notices)
        })?),
    }
    Ok(written)
}

fn write(out: &Path, name: &str, lay_out: impl FnOnce(&Path) -> Result<()>) -> Result<PathBuf> {
    eprintln!("Packing {name}");
    let (scratch, file) = (files::scratch_dir()?, out.join(name));
    lay_out(scratch.path())?;
    archive::pack(scratch.path(), &file)?;
    Ok(file)
}

fn for_this_system(name: &str) -> String {
    let ending = if cfg!(windows) { "zip" } else { "tar.gz" };
    format!("{name}-{OS}-{ARCH}.{ending}")
}

/// Godot's Asset Library wants everything in `addons/NAME/`, with its own README and licence.
fn addon(dir: &Path, built: &Path, notices: &str) -> Result<()> {
    addon::lay_out(built, dir)?;
    files::replace(&dir.join(ADDON).join(NOTICES), notices)
}

/// ContentDB wants one folder, named as in its `modpack.conf`.
fn modpack(dir: &Path) -> Result<()> {
    let (root, dir) = (paths::root(), dir.join("overseer_modpack"));
    files::sync_dir(&paths::modpack(), &dir)?;
    files::sync_file(&paths::modpack().join(".cdb.json"), &dir.join(".cdb.json"))?;
    std::fs::remove_file(dir.join(LUA_DECLARATIONS))?;
    files::sync_file(&root.join("LICENSE"), &dir.join("LICENSE.txt"))?;
    files::sync_file(
        &root.join("docs/pictures/sample.png"),
        &dir.join("screenshot.png"),
    )
}

fn zone(dir: &Path, built: &Path, notices: &str) -> Result<()> {
    let (root, dir) = (paths::root(), dir.join("overseer-zone"));
    files::sync_file(
        &built.join(zone_program_name()),
        &dir.join(zone_program_name()),
    )?;
    files::sync_file(&root.join("LICENSE"), &dir.join("LICENSE"))?;
    files::sync_file(
        &root.join("rust/presence/zone/README.md"),
        &dir.join("README.md"),
    )?;
    files::replace(&dir.join(NOTICES), notices)
}
