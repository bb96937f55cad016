//! What a menu needs: local worlds, their server, and other servers' addresses.

mod address;
mod server;
mod worlds;

use std::fmt::Display;
use std::path::{Path, PathBuf};

use godot::classes::{Os, ProjectSettings};
use godot::prelude::*;

/// An error with its causes, as a sentence.
fn sentence(error: impl Display) -> GString {
    let text = format!("{error:#}");
    let mut letters = text.trim_end_matches('.').chars();
    let first: String = letters
        .next()
        .into_iter()
        .flat_map(char::to_uppercase)
        .collect();
    GString::from(&format!("{first}{}.", letters.as_str()))
}

fn path_of(text: &GString) -> PathBuf {
    let os = Os::singleton();
    // An export has the modpack and the zone as plain files, where the manifest has them put.
    if let Some(within) = text.to_string().strip_prefix("res://")
        && os.has_feature("template")
    {
        let program = PathBuf::from(os.get_executable_path().to_string());
        let beside = if os.has_feature("macos") {
            "../Resources"
        } else {
            "."
        };
        return program.with_file_name(beside).join(within);
    }
    let path = ProjectSettings::singleton().globalize_path(text);
    path.to_string().into()
}

fn text_of(path: &Path) -> GString {
    GString::from(&*path.to_string_lossy())
}
