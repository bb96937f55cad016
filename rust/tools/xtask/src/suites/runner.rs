//! Runs one suite of any kind, setting up only what it needs.

use std::path::{Path, PathBuf};
use std::process::Command;
use std::sync::OnceLock;
use std::time::Duration;

use anyhow::{Result, anyhow, bail, ensure};
use overseer_local_server::world::SCRATCH_SEED;

use super::{Kind, godot_types, scenario, tally};
use crate::process::{self, Watch, cargo};
use crate::script::{Report, Script};
use crate::setup::{Godot, linters};
use crate::{addon, commands, files, paths, translations};

const SUITE_TIMEOUT: Duration = Duration::from_secs(600);
/// Long enough for a first build on a slow machine.
const TOOL_TIMEOUT: Duration = Duration::from_secs(1800);

#[derive(Default)]
pub struct Runner {
    /// A failure is kept too, so that a broken build is tried once and not once for each suite.
    staged: OnceLock<Result<Godot, String>>,
}

impl Runner {
    /// Returns the number of checks where the suite counts them. An error's first line is the cause
    /// of the failure, and the rest is the output.
    pub fn run(&self, kind: &Kind) -> Result<Option<u32>> {
        match kind {
            Kind::Rustfmt => tool(cargo(&["fmt", "--all", "--check"])),
            Kind::Stylua => tool(process::command(
                linters::stylua()?,
                &[
                    "--check",
                    "server",
                    "tests",
                    "rust/luanti/local-server/mod",
                    "rust/tools/xtask/catalogue_dump",
                ],
            )),
            Kind::Gdformat => tool(on_gdscript("gdformat", &["--diff"])?),
            Kind::Clippy => tool(cargo(&[
                "clippy",
                "--workspace",
                "--all-targets",
                "--",
                "-D",
                "warnings",
            ])),
            Kind::Luacheck => tool(process::command(
                linters::luacheck()?,
                &[
                    "--no-color",
                    "--quiet",
                    "server",
                    "tests",
                    "rust/luanti/local-server/mod",
                    "rust/tools/xtask/catalogue_dump",
                ],
            )),
            Kind::Gdlint => tool(on_gdscript("gdlint", &[])?),
            Kind::Translations => translations::check().map(|()| None),
            Kind::LuaTypes => lua_types(),
            Kind::GodotTypes => godot_types::check(self.godot()?).map(Some),
            // The extension has no Rust tests, and naming it would build the bindings once more.
            Kind::Rust => tool(cargo(&[
                "test",
                "--workspace",
                "--exclude",
                "overseer-godot",
                "--no-fail-fast",
                // The zone's tests spend their time waiting for its clock.
                "--",
                "--test-threads=8",
            ])),
            Kind::DebugBuild => addon::build(addon::Profile::Debug).map(|_| None),
            Kind::Scenario(dir) => scenario::run(dir, SUITE_TIMEOUT).map(Some),
            Kind::Script(file) => {
                let report =
                    Script::load(file)?.run(self.godot()?, SCRATCH_SEED, SUITE_TIMEOUT, false)?;
                judge(&report, |output| tally::judge(output).map(Some))
            }
            Kind::Demo => judge(&commands::run::demo(self.godot()?)?, |_| Ok(None)),
            Kind::Missing(pattern) => bail!("there is no {pattern}"),
        }
    }

    fn godot(&self) -> Result<&Godot> {
        let stage = || Godot::get().and_then(|godot| addon::stage(&godot).map(|()| godot));
        let staged = self
            .staged
            .get_or_init(|| stage().map_err(|error| format!("{error:#}")));
        staged.as_ref().map_err(|error| anyhow!("{error}"))
    }
}

/// Requires a clean exit and output that `check` accepts, and attaches the evidence to a failure.
fn judge(report: &Report, check: fn(&str) -> Result<Option<u32>>) -> Result<Option<u32>> {
    let output = &report.outcome.output;
    let verdict = match report.outcome.end.failure() {
        Some(failure) => Err(anyhow!("it {failure}")),
        None => check(output),
    };
    verdict.map_err(|cause| {
        anyhow!(
            "{cause}\n{output}{}",
            report.server_log.as_deref().unwrap_or("")
        )
    })
}

fn tool(mut command: Command) -> Result<Option<u32>> {
    command.current_dir(paths::root());
    let outcome = Watch {
        timeout: Some(TOOL_TIMEOUT),
        ..Watch::default()
    }
    .run(command)?;
    judge(&Report::new(outcome, None)?, |_| Ok(None))
}

fn lua_types() -> Result<Option<u32>> {
    let logs = files::scratch_dir()?;
    let mut command = process::command(linters::lua_language_server()?, &["--checklevel=Warning"]);
    for (flag, path) in [
        ("check", paths::root().join("server")),
        ("configpath", paths::root().join(".luarc.json")),
        ("logpath", logs.path().to_owned()),
    ] {
        // It passes when given nothing to check, and falls back on lax defaults without its settings.
        ensure!(path.exists(), "{} is missing", path.display());
        command.arg(format!("--{flag}={}", path.display()));
    }
    tool(command)
}

/// A gdtoolkit program, given all our scripts.
fn on_gdscript(program: &str, flags: &[&str]) -> Result<Command> {
    let root = paths::root();
    let mut command = process::command(linters::gdtoolkit(program)?, flags);
    for folder in ["addon", "godot_project", "tests", "rust/tools/xtask"] {
        for script in gdscript_in(&root.join(folder))? {
            command.arg(script.strip_prefix(&root)?);
        }
    }
    Ok(command)
}

/// The scripts beneath a folder, apart from addons.
pub fn gdscript_in(dir: &Path) -> Result<Vec<PathBuf>> {
    let mut scripts = files::beneath(dir)?;
    scripts.retain(|file| {
        file.extension().is_some_and(|end| end == "gd") && !file.starts_with(dir.join("addons"))
    });
    Ok(scripts)
}
