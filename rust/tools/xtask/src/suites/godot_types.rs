//! Godot's type check of the game's scripts, with untyped declarations as errors.

use std::path::{Path, PathBuf};

use anyhow::{Result, anyhow, ensure};

use super::runner::gdscript_in;
use super::tally;
use crate::addon::{self, ADDON};
use crate::setup::Godot;
use crate::{files, paths, process};

const STRICT: &str = "[debug]\ngdscript/warnings/untyped_declaration=2\n";
const UNTYPED: &str = "extends Node\nvar untyped = 1\n";

/// Returns the number of scripts checked.
pub fn check(godot: &Godot) -> Result<u32> {
    // The setting would also reject test scripts, so it goes into a copy of the project.
    let copy = addon::copy_project()?;
    let copy = copy.path();
    files::replace(&copy.join("override.cfg"), STRICT)?;
    let scripts = [gdscript_in(copy)?, gdscript_in(&copy.join(ADDON))?].concat();
    let checked = compile(godot, copy, &scripts)?;

    // Godot ignores a setting that it does not know, so each run shows that this one works.
    let untyped = copy.join("untyped.gd");
    files::replace(&untyped, UNTYPED)?;
    let refusal = compile(godot, copy, &[untyped]).err();
    ensure!(
        refusal.is_some_and(|error| error.to_string().contains("\"untyped\" has no static type")),
        "this Godot does not reject an untyped variable, so the check proves nothing"
    );
    Ok(checked)
}

fn compile(godot: &Godot, project: &Path, scripts: &[PathBuf]) -> Result<u32> {
    let mut command = godot.headless(project);
    command
        .arg("--script")
        .arg(paths::root().join("rust/tools/xtask/src/suites/load_scripts.gd"))
        .arg("--");
    for script in scripts {
        command.arg(format!("res://{}", script.strip_prefix(project)?.display()));
    }
    let output = process::answer(command)?;
    ensure!(
        !output.contains("SCRIPT ERROR"),
        "a script does not compile\n{output}"
    );
    tally::judge(&output).map_err(|cause| anyhow!("{cause}\n{output}"))
}
