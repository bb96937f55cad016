//! Getting a Luanti server, with the game that is wanted.

use std::fs;
use std::path::Path;

use anyhow::{Context, Result, bail, ensure};
use overseer_local_server::{DEFAULT_GAME, Luanti, UNPACKED, same_game};

use super::debian::{self, Bundle};
use super::host::{self, Package};
use crate::files;

const BUNDLE: Bundle = Bundle {
    name: UNPACKED.0,
    title: "Luanti and Minetest Game",
    packages: "luanti-server,luanti-game-minetest",
    program: UNPACKED.1,
    finish: use_own_data,
};

/// The user's Luanti, or else Debian testing's, with a game installed if one is named.
pub fn luanti(game: Option<&str>) -> Result<Luanti> {
    let mut luanti = Luanti::at(match Luanti::WANTED.find()? {
        Some(program) => program,
        None if debian::is_available() => BUNDLE.get()?.join(BUNDLE.program),
        None => bail!(
            "{}\nOr set LUANTI_SERVER to a Luanti {} or later, server or client.",
            host::advice(Package::Luanti),
            Luanti::WANTED.oldest
        ),
    })?;
    if let Some(game) = game.filter(|game| luanti.game(game).is_err()) {
        if same_game(game, DEFAULT_GAME) && debian::is_available() {
            luanti.add_games(&BUNDLE.get()?.join("usr/share/luanti/games"))?;
        }
        luanti.game(game)?;
    }
    Ok(luanti)
}

/// A Luanti for the game's menu, which can join servers without one.
pub fn luanti_for_menu() -> Option<Luanti> {
    luanti(Some(DEFAULT_GAME))
        .inspect_err(|error| eprintln!("warning: {error:#}"))
        .ok()
}

/// Makes an unpacked program load its own builtin scripts and games.
pub fn prefer_own_data(dir: &Path, program: &str) -> Result<()> {
    // It prefers a compiled-in folder, where an older Luanti of the host keeps scripts that do not
    // fit, and no setting overrides that. The compiler stores the path's first 16 bytes together,
    // and shares its end with other strings, so only the start may change.
    const HOSTS: &[u8; 16] = b"/usr/share/luant";
    const NOWHERE: &[u8; 16] = b"/dev/share/luant";
    let program = dir.join(program);
    let mut bytes = files::read(&program)?;
    while let Some(start) = bytes
        .windows(HOSTS.len())
        .position(|window| window == HOSTS)
    {
        bytes[start..start + HOSTS.len()].copy_from_slice(NOWHERE);
    }
    fs::write(&program, bytes).context("cannot change the unpacked Luanti")?;
    // Its second choice is beside its own folder.
    #[cfg(unix)]
    std::os::unix::fs::symlink("../share", dir.join("usr/libexec/share"))?;
    Ok(())
}

fn use_own_data(dir: &Path) -> Result<()> {
    prefer_own_data(dir, BUNDLE.program)?;
    let luanti = Luanti::at(dir.join(BUNDLE.program))?;
    ensure!(
        !luanti.games()?.is_empty(),
        "the unpacked server does not find its game"
    );
    Ok(())
}
