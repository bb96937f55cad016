//! Where things are.

use std::env;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
pub use overseer_local_server::paths::{tools, variable, worlds};

/// The checkout.
pub fn root() -> PathBuf {
    // Cargo's value at run time stays right when the checkout has moved since the build.
    let manifest = variable("CARGO_MANIFEST_DIR").unwrap_or(env!("CARGO_MANIFEST_DIR").into());
    manifest.ancestors().nth(3).unwrap_or(&manifest).to_owned()
}

/// The Godot project.
pub fn project() -> PathBuf {
    root().join("godot_project")
}

/// The server's mods.
pub fn modpack() -> PathBuf {
    root().join("server")
}

/// Cargo's output folder, wherever it is configured to be: this program is in its `debug/`.
pub fn target() -> Result<PathBuf> {
    let program = env::current_exe()?;
    let target = program.ancestors().nth(2).map(Path::to_owned);
    target.context("cannot find cargo's target folder")
}

/// This program. Its own idea of its path is spoilt once Cargo has built it anew.
pub fn xtask() -> Result<PathBuf> {
    Ok(env::current_exe()?.with_file_name(format!("xtask{}", env::consts::EXE_SUFFIX)))
}

/// The world that `run` opens for a game when none is named.
pub fn default_world(game: &str) -> Result<PathBuf> {
    Ok(worlds()?.join(game))
}

/// A path as one word of a shell command, for messages that the reader will paste.
pub fn quoted(path: impl AsRef<Path>) -> String {
    let text = path.as_ref().to_string_lossy();
    shlex::try_quote(&text).map_or_else(|_| text.to_string(), String::from)
}
