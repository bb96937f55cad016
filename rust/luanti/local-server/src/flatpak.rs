//! Luanti from Flatpak, which sees only the folders that it is given.

use std::path::{Path, PathBuf};
use std::process::Command;

use crate::{files, paths};

/// Luanti's ids on Flathub, the newer first. Each app has a launcher of that name.
pub const APPS: [&str; 2] = ["org.luanti.luanti", "net.minetest.Minetest"];

/// Where the user's and the system's launchers are. Neither is usually on `PATH`.
pub fn launcher_folders() -> impl Iterator<Item = PathBuf> {
    let user = paths::variable("FLATPAK_USER_DIR").or(dirs::data_dir().map(|d| d.join("flatpak")));
    let system = paths::variable("FLATPAK_SYSTEM_DIR").unwrap_or("/var/lib/flatpak".into());
    (user.into_iter().chain([system])).map(|dir| dir.join("exports/bin"))
}

/// If `program` is a launcher, a command for its app that is given these folders.
pub fn command(
    program: &Path,
    writable: Option<&Path>,
    readable: impl Iterator<Item = PathBuf>,
) -> Option<Command> {
    let app = APPS.into_iter().find(|app| files::name(program) == *app)?;
    let mut command = Command::new("flatpak");
    command
        .arg("run")
        .args(readable.filter_map(|dir| grant(&dir, "ro")))
        .args(writable.and_then(|dir| grant(dir, "rw")))
        .arg(app);
    Some(command)
}

fn grant(dir: &Path, mode: &str) -> Option<String> {
    let dir = std::path::absolute(dir).ok()?;
    let escaped = dir.to_str()?.replace('\\', r"\\").replace(':', r"\:");
    Some(format!("--filesystem={escaped}:{mode}"))
}

#[cfg(test)]
#[cfg(unix)]
mod tests {
    use super::*;

    #[test]
    fn only_a_launcher_is_given_folders() {
        let of = |program: &str| {
            let games = [PathBuf::from("/games")].into_iter();
            command(program.as_ref(), Some("/my world:1".as_ref()), games)
        };
        assert!(of("/usr/bin/luanti").is_none());
        let command = of("/var/lib/flatpak/exports/bin/org.luanti.luanti").unwrap();
        assert_eq!(
            command.get_args().collect::<Vec<_>>(),
            [
                "run",
                "--filesystem=/games:ro",
                r"--filesystem=/my world\:1:rw",
                "org.luanti.luanti"
            ]
        );
    }
}
