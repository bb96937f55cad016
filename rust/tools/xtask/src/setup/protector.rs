//! Getting the Protector mod, which the modpack is tested beside.

use std::path::PathBuf;

use anyhow::Result;

use super::debian;

/// The last release of Debian that has it.
const SUITE: &str = "bookworm";
/// The mod needs some Minetest, and the server is the smaller download.
const PACKAGES: &str = "minetest-server,minetest-mod-protector";

/// The mod's folder.
pub fn protector() -> Result<PathBuf> {
    debian::folder(
        "protector",
        SUITE,
        PACKAGES,
        "usr/share/games/minetest/mods/protector",
    )
}
