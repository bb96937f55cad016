//! The standalone game: an export with Debian testing's template, and the libraries that it links.

use std::env::consts::ARCH;
use std::fs;
use std::path::Path;

use anyhow::{Context, Result, ensure};

use crate::setup::{Godot, debian};
use crate::{addon, files, paths, process};

/// The release template fails to disconnect its containers' signals, and logs an error for each.
const TEMPLATE: &str = "usr/bin/godot-template-debug";
/// The host's graphics driver may ask for these, and must get those that go with our libc.
const PARTS_OF_LIBC: [&str; 5] = [
    "libdl.so.2",
    "libpthread.so.0",
    "librt.so.1",
    "libresolv.so.2",
    "libutil.so.1",
];

/// Why this system cannot make it.
pub fn obstacle() -> Option<&'static str> {
    let advice = "it is made of Debian's packages, which this system cannot unpack. Export \
                  godot_project from the editor instead, with Godot's own templates.";
    (!debian::is_available()).then_some(advice)
}

pub fn lay_out(dir: &Path) -> Result<()> {
    let (godot, debian) = Godot::unpacked_with_folder()?;
    addon::stage(&godot)?;
    let (game, runtime) = (dir.join("game"), dir.join("runtime"));
    export(&godot, &debian.join(TEMPLATE), &game.join("overseer"))?;

    // The loader takes the program's place, since Godot looks for its pack beside what was started.
    files::create_dir(&runtime)?;
    fs::rename(game.join("overseer"), runtime.join("godot"))?;
    files::sync_file(&debian::loader_in(&debian)?, &game.join("overseer"))?;
    let mut libraries = debian::libraries_of(&debian, TEMPLATE)?;
    libraries.extend(PARTS_OF_LIBC.map(|name| debian.join(debian::library_folder()).join(name)));
    for library in libraries {
        files::sync_file(&library, &runtime.join(files::name(&library)))?;
    }

    for package in files::entries(&debian.join("usr/share/doc"))? {
        let terms = package.join("copyright");
        if terms.is_file() {
            files::sync_file(
                &terms,
                &dir.join("licences/debian").join(files::name(&package)),
            )?;
        }
    }
    files::sync_dir(
        &debian.join("usr/share/common-licenses"),
        &dir.join("licences/common"),
    )?;
    let root = paths::root();
    files::sync_file(&root.join("LICENSE"), &dir.join("LICENSE"))?;
    (files::entries(&root.join("standalone"))?.iter())
        .try_for_each(|file| files::sync_file(file, &dir.join(files::name(file))))
}

/// From a copy of the project, so that a user's own export presets are left alone.
fn export(godot: &Godot, template: &Path, program: &Path) -> Result<()> {
    let copy = addon::copy_project()?;
    let architecture = ARCH.replace("aarch64", "arm64");
    let preset = format!(
        "[preset.0]\nname=\"Linux\"\nplatform=\"Linux\"\nrunnable=true\n\
         export_filter=\"all_resources\"\ninclude_filter=\"\"\nexclude_filter=\"\"\n\
         [preset.0.options]\nbinary_format/architecture=\"{architecture}\"\n\
         custom_template/debug={}\n",
        serde_json::to_string(template)?
    );
    files::replace(&copy.path().join("export_presets.cfg"), preset)?;
    files::create_dir(program.parent().context("the program needs a folder")?)?;
    let mut command = godot.headless(copy.path());
    command.args(["--export-debug", "Linux"]).arg(program);
    let output = process::answer(command).context("cannot export the game")?;
    ensure!(
        !output.contains("ERROR"),
        "the export went wrong:\n{output}"
    );
    Ok(())
}
