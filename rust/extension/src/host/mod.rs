//! What a menu needs: local worlds, their server, and other servers' addresses.

mod address;
mod server;
mod worlds;

use std::fmt::Display;
use std::path::{Path, PathBuf};

use godot::classes::ProjectSettings;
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
    let path = ProjectSettings::singleton().globalize_path(text);
    path.to_string().into()
}

fn text_of(path: &Path) -> GString {
    GString::from(&*path.to_string_lossy())
}
