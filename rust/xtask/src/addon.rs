//! Builds the extension and stages it, with its shaders, the zone and the modpack, as the project's addon.

use std::env::consts::{DLL_PREFIX, DLL_SUFFIX};
use std::fmt::Write;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use overseer_host::server::zone_program_name;

use crate::setup::Godot;
use crate::{files, paths, process};

const ADDON: &str = "addons/overseer";
/// The game puts it into the local worlds that it opens.
const MODPACK: &str = "modpack";
const MANIFEST: &str = "overseer.gdextension";
const ACTION_MAP: &str = "action_map.tres";

/// The zone's program, once it is staged.
pub fn zone() -> PathBuf {
    paths::project()
        .join(ADDON)
        .join("bin")
        .join(zone_program_name())
}

/// Leaves the project ready to run.
pub fn stage(godot: &Godot) -> Result<()> {
    let (root, project) = (paths::root(), paths::project());
    ensure!(
        project.join("project.godot").is_file(),
        "{} has no project.godot",
        project.display()
    );
    process::step(&mut process::cargo(&[
        "build",
        "--release",
        "--package",
        "overseer-extension",
        "--package",
        "overseer-zone",
    ]))
    .context("cannot build the extension")?;

    let _lock = files::lock(&project.join(".godot/xtask.lock"), "staging the addon")?;
    let addon = project.join(ADDON);
    let library = format!("{DLL_PREFIX}overseer{DLL_SUFFIX}");
    for built in [library, zone_program_name()] {
        files::sync_file(
            &paths::target()?.join("release").join(&built),
            &addon.join("bin").join(&built),
        )?;
    }
    for file in [MANIFEST, ACTION_MAP] {
        files::sync_file(&root.join(file), &addon.join(file))?;
    }
    for folder in ["shaders", "behaviours", "blueprints"] {
        files::sync_dir(&root.join(folder), &addon.join(folder))?;
    }
    files::sync_dir(&paths::modpack(), &addon.join(MODPACK))?;
    import(godot, &project)
}

/// Has Godot index classes and convert assets, if any have changed.
fn import(godot: &Godot, project: &Path) -> Result<()> {
    let stamp = project.join(".godot/xtask_imported");
    let state = format!("{}{}", describe(&godot.program)?, sources(project)?);
    if files::read_text(&stamp).is_ok_and(|imported| imported == state) {
        return Ok(());
    }
    eprintln!("Importing the Godot project");
    // Godot crashes at the end of an import during which it first meets an extension.
    let list = project.join(".godot/extension_list.cfg");
    let mut known = files::read_text(&list).unwrap_or_default();
    let ours = format!("res://{ADDON}/{MANIFEST}");
    if !known.contains(&ours) {
        writeln!(known, "{ours}")?;
        files::replace(&list, known)?;
    }
    let mut command = godot.headless(project);
    command.arg("--import");
    process::answer(command).context("cannot import the Godot project")?;
    files::replace(&stamp, state)
}

/// Describes every file that an import reads: not the library or the modpack, nor what the import
/// itself writes.
fn sources(project: &Path) -> Result<String> {
    let unread = ["bin", MODPACK].map(|name| project.join(ADDON).join(name));
    let is_written = |file: &Path| {
        file.extension()
            .is_some_and(|end| end == "uid" || end == "import")
    };
    let files = files::beneath(project)?;
    let sources = files
        .iter()
        .filter(|file| !unread.iter().any(|dir| file.starts_with(dir)) && !is_written(file));
    sources.map(|file| describe(file)).collect()
}

fn describe(file: &Path) -> Result<String> {
    let metadata = file.metadata()?;
    Ok(format!(
        "{} {} {:?}\n",
        file.display(),
        metadata.len(),
        metadata.modified()?
    ))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_a_changed_source_calls_for_an_import() {
        let project = files::scratch_dir().unwrap();
        let after_writing = |file: &str, text: &str| {
            files::replace(&project.path().join(file), text).unwrap();
            sources(project.path()).unwrap()
        };
        let before = after_writing("main.gd", "");
        for file in [
            "main.gd.uid",
            "a.png.import",
            ".godot/cache",
            "addons/overseer/bin/liboverseer.so",
            "addons/overseer/modpack/modpack.conf",
        ] {
            assert_eq!(after_writing(file, ""), before, "{file}");
        }
        assert_ne!(after_writing("main.gd", "class_name Main"), before);
    }
}
