//! Formatters and linters at pinned versions, fetched only when a check needs them.

use std::path::PathBuf;

use anyhow::{Context, Result};

use super::cache::Entry;
use super::host::{self, Package};
use crate::{paths, process};

const STYLUA: &str = "2.5.2";
const LUA_LANGUAGE_SERVER: &str = "3.17.1";
const GDTOOLKIT: &str = "4.5.0";

pub fn luacheck() -> Result<PathBuf> {
    host::require(Package::Luacheck)?;
    Ok("luacheck".into())
}

pub fn stylua() -> Result<PathBuf> {
    let otherwise = format!("`cargo install --locked stylua@{STYLUA} --features luajit`");
    from_conda_forge("stylua", STYLUA, "bin", &otherwise)
}

pub fn lua_language_server() -> Result<PathBuf> {
    let otherwise = "your system's package or a release of the LuaLS project";
    // The wrapper in `bin` breaks on a path with a space.
    let folder = "libexec/lua-language-server/bin";
    from_conda_forge(
        "lua-language-server",
        LUA_LANGUAGE_SERVER,
        folder,
        otherwise,
    )
}

/// `gdformat` or `gdlint`.
pub fn gdtoolkit(program: &str) -> Result<PathBuf> {
    let requirement = format!("gdtoolkit=={GDTOOLKIT}");
    let programs = if cfg!(windows) { "Scripts" } else { "bin" };
    let dir = Entry::new("gdtoolkit", &requirement)?.install("gdtoolkit", |dir| {
        host::require(Package::PythonVenv)?;
        process::step(process::command("python3", &["-m", "venv"]).arg(dir))?;
        let python = dir.join(programs).join("python");
        process::step(&mut process::command(
            python,
            &["-m", "pip", "install", "--quiet", &requirement],
        ))
    })?;
    Ok(dir.join(programs).join(program))
}

/// The pinned version where micromamba can get it, otherwise the user's own.
fn from_conda_forge(name: &str, version: &str, folder: &str, otherwise: &str) -> Result<PathBuf> {
    let requirement = format!("{name}={version}");
    let entry = Entry::new(name, &requirement)?;
    if !entry.is_installed() && !host::has("micromamba") {
        return which::which(name).ok().with_context(|| {
            format!(
                "{name} is missing. Put micromamba (from the Mamba project) on PATH and it is \
                 fetched for you, or put {name} {version} there yourself: {otherwise}."
            )
        });
    }
    let dir = entry.install(name, |dir| {
        let mut command = process::command("micromamba", &["create", "--yes", "--quiet"]);
        command.args([
            "--override-channels",
            "--channel",
            "conda-forge",
            &requirement,
        ]);
        command
            .arg("--root-prefix")
            .arg(paths::tools()?.join("mamba"));
        process::step(command.arg("--prefix").arg(dir))
    })?;
    Ok(dir.join(folder).join(name))
}
