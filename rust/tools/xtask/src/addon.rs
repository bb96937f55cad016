//! Builds the extension, and lays it out with its shaders, the zone and the modpack as an addon.

use std::env::consts::{DLL_PREFIX, DLL_SUFFIX};
use std::fmt::Write;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use overseer_local_server::server::zone_program_name;
use tempfile::TempDir;

use crate::setup::Godot;
use crate::{files, paths, process};

pub const ADDON: &str = "addons/overseer";
/// The game puts it into the local worlds that it opens.
const MODPACK: &str = "modpack";
const MANIFEST: &str = "overseer.gdextension";
/// Has an icon follow the editor's scale and its light or dark theme. Godot fills in the rest.
const ICON_IMPORT: &str = "[remap]\n\nimporter=\"texture\"\n\n[params]\n\n\
                           editor/scale_with_editor_scale=true\n\
                           editor/convert_colors_with_editor_theme=true\n";

#[derive(Clone, Copy)]
pub enum Profile {
    Release,
    /// Slow, but a running editor can reload it.
    Debug,
}

/// The zone's program, once it is staged.
pub fn zone() -> PathBuf {
    paths::project()
        .join(ADDON)
        .join("bin")
        .join(zone_program_name())
}

/// Leaves the project ready to run.
pub fn stage(godot: &Godot) -> Result<()> {
    stage_as(godot, Profile::Release)
}

pub fn stage_as(godot: &Godot, profile: Profile) -> Result<()> {
    let project = paths::project();
    check_project(&project)?;
    let built = build(profile)?;
    let _lock = files::lock(&project.join(".godot/xtask.lock"), "staging the addon")?;
    lay_out(&built, &project)?;
    import(godot, &project)
}

pub fn check_project(dir: &Path) -> Result<()> {
    ensure!(
        dir.join("project.godot").is_file(),
        "{} has no project.godot; name the folder of a Godot project",
        dir.display()
    );
    Ok(())
}

/// Returns the folder that holds the library and the zone.
pub fn build(profile: Profile) -> Result<PathBuf> {
    let (name, folder) = match profile {
        Profile::Release => ("release", "release"),
        Profile::Debug => ("dev", "debug"),
    };
    let mut cargo = process::cargo(&["build", "--profile", name]);
    cargo.args(["--package", "overseer-godot", "--package", "overseer-zone"]);
    process::step(&mut cargo).context("cannot build the extension")?;
    Ok(paths::target()?.join(folder))
}

/// Puts the addon into a project. Files that are already right keep their timestamps.
pub fn lay_out(built: &Path, project: &Path) -> Result<()> {
    let (root, addon) = (paths::root(), project.join(ADDON));
    let mut parts = files::entries(&root.join("addon"))?;
    parts.extend(
        [MANIFEST, "LICENSE", "shaders", "behaviours", "blueprints"].map(|name| root.join(name)),
    );
    for part in parts {
        let sync = if part.is_dir() {
            files::sync_dir
        } else {
            files::sync_file
        };
        sync(&part, &addon.join(files::name(&part)))?;
    }
    list_dependencies(&addon)?;
    files::sync_dir(&paths::modpack(), &addon.join(MODPACK))?;
    for icon in files::entries(&root.join("addon/icons"))? {
        let settings = addon.join(format!("icons/{}.import", files::name(&icon)));
        if !settings.exists() {
            files::replace(&settings, ICON_IMPORT)?;
        }
    }
    // Last, since a running editor reloads when the library changes.
    for program in [
        zone_program_name(),
        format!("{DLL_PREFIX}overseer{DLL_SUFFIX}"),
    ] {
        files::sync_file(&built.join(&program), &addon.join("bin").join(&program))?;
    }
    Ok(())
}

/// Writes the resource through which the addon's scenes name the manifest, scripts and translations.
/// An export of selected scenes registers only the libraries and classes that it finds so.
fn list_dependencies(addon: &Path) -> Result<()> {
    let source = paths::root().join("addon");
    let (mut folders, mut paths) = (vec![source.clone()], vec![MANIFEST.to_owned()]);
    while let Some(folder) = folders.pop() {
        for entry in files::entries(&folder)? {
            if entry.is_dir() && files::name(&entry) != "examples" {
                folders.push(entry);
            } else if entry
                .extension()
                .is_some_and(|ending| ending == "gd" || ending == "po")
            {
                let path = entry.strip_prefix(&source)?.to_string_lossy();
                paths.push(path.replace('\\', "/"));
            }
        }
    }
    paths.sort();
    let (mut text, mut list) = (
        String::from("[gd_resource type=\"Resource\" format=3]\n\n"),
        Vec::new(),
    );
    for (id, path) in paths.iter().enumerate() {
        let kind = if path == MANIFEST {
            "GDExtension"
        } else if path.ends_with(".po") {
            "Translation"
        } else {
            "Script"
        };
        writeln!(
            text,
            "[ext_resource type=\"{kind}\" path=\"res://{ADDON}/{path}\" id=\"{id}\"]"
        )?;
        list.push(format!("ExtResource(\"{id}\")"));
    }
    writeln!(text, "\n[resource]\nmetadata/files = [{}]", list.join(", "))?;
    let file = addon.join("dependencies.tres");
    if files::read_text(&file).is_ok_and(|old| old == text) {
        return Ok(());
    }
    files::replace(&file, text)
}

/// A throw-away copy of the staged project.
pub fn copy_project() -> Result<TempDir> {
    let (project, copy) = (paths::project(), files::scratch_dir()?);
    files::sync_dir(&project, copy.path())?;
    files::sync_dir(&project.join(".godot"), &copy.path().join(".godot"))?;
    Ok(copy)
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
