//! The user's own folders.

use std::env;
use std::path::{self, PathBuf};

use anyhow::{Context, Result};

/// The cache of downloaded programs.
pub fn tools() -> Result<PathBuf> {
    let tools = variable("OVERSEER_TOOLS")
        .or_else(|| Some(dirs::cache_dir()?.join("overseer/tools")))
        .context("this user has no home folder; name a folder for tools in OVERSEER_TOOLS")?;
    Ok(path::absolute(tools)?)
}

/// The folder of local worlds.
pub fn worlds() -> Result<PathBuf> {
    let worlds = variable("OVERSEER_WORLDS")
        .or_else(|| Some(dirs::data_dir()?.join("overseer/worlds")))
        .context("this user has no home folder; name a folder for worlds in OVERSEER_WORLDS")?;
    Ok(path::absolute(worlds)?)
}

/// An environment variable that holds a path. Empty counts as unset.
pub fn variable(name: &str) -> Option<PathBuf> {
    env::var_os(name)
        .filter(|value| !value.is_empty())
        .map(PathBuf::from)
}
