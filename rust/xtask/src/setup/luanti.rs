//! The Luanti server to use, and its games.

use std::path::{Path, PathBuf};
use std::process::Command;
use std::{env, fs};

use anyhow::{Context, Result, bail, ensure};

use super::debian::{self, Bundle};
use super::find::Wanted;
use super::host::{self, Package};
use super::version::Version;
use crate::{files, paths, process};

/// Minetest Game.
pub const DEFAULT_GAME: &str = "minetest";

const WANTED: Wanted = Wanted {
    title: "Luanti",
    variable: "LUANTI_SERVER",
    names: &[
        "luantiserver",
        "luanti-server",
        "luanti",
        "minetestserver",
        "minetest",
    ],
    oldest: Version(5, 11),
};

const BUNDLE: Bundle = Bundle {
    name: "luanti",
    title: "Luanti and Minetest Game",
    packages: "luanti-server,luanti-game-minetest",
    program: "usr/libexec/luanti/luantiserver",
    finish: use_own_data,
};

/// Older versions know only the second name.
const GAME_PATH_VARIABLES: [&str; 2] = ["LUANTI_GAME_PATH", "MINETEST_GAME_PATH"];

#[derive(Clone)]
pub struct Luanti {
    program: PathBuf,
    /// The program is the client, which serves when given `--server`.
    is_client: bool,
    /// Folders of games to search beside Luanti's own.
    game_path: Option<std::ffi::OsString>,
}

impl Luanti {
    /// The user's Luanti, or else Debian testing's, with a game installed if one is named.
    pub fn get(game: Option<&str>) -> Result<Self> {
        let program = match WANTED.find()? {
            Some(program) => program,
            None if debian::is_available() => BUNDLE.get()?.join(BUNDLE.program),
            None => bail!(
                "{}\nOr set LUANTI_SERVER to a Luanti {} or later, server or client.",
                host::advice(Package::Luanti),
                WANTED.oldest
            ),
        };
        let help = process::answer(process::command(&program, &["--help"]))?;
        let mut luanti = Self {
            program,
            is_client: offers_server_flag(&help),
            // Passed on under both names, whichever the user has set.
            game_path: GAME_PATH_VARIABLES
                .into_iter()
                .find_map(paths::variable)
                .map(PathBuf::into_os_string),
        };
        if let Some(game) = game {
            luanti.require_game(game)?;
        }
        Ok(luanti)
    }

    /// The server, logging only to its standard streams.
    pub fn command(&self) -> Command {
        let mut command = process::command(&self.program, &["--logfile", "", "--color", "never"]);
        command.args(self.is_client.then_some("--server"));
        if let Some(path) = &self.game_path {
            command.envs(GAME_PATH_VARIABLES.map(|name| (name, path)));
        }
        command
    }

    fn games(&self) -> Result<Vec<String>> {
        let mut command = self.command();
        command.args(["--gameid", "list"]);
        // Log lines have spaces and ids have none.
        let output = process::answer(command)?;
        Ok(output
            .lines()
            .filter(|line| !line.is_empty() && !line.contains(' '))
            .map(String::from)
            .collect())
    }

    fn require_game(&mut self, game: &str) -> Result<()> {
        let is_among = |games: &[String]| games.iter().any(|id| same_game(id, game));
        let mut games = self.games()?;
        let is_default = same_game(game, DEFAULT_GAME);
        if !is_among(&games) && is_default && debian::is_available() {
            let mut folders: Vec<_> = self.game_path.iter().flat_map(env::split_paths).collect();
            folders.push(BUNDLE.get()?.join("usr/share/luanti/games"));
            self.game_path = Some(env::join_paths(folders)?);
            games = self.games()?;
        }
        ensure!(
            is_among(&games),
            "{} has no game `{game}` (it has: {}).\nInstall {} from the Content tab of the Luanti \
             client, or put its folder in ~/.minetest/games, or name the folder above it in \
             LUANTI_GAME_PATH.",
            self.program.display(),
            if games.is_empty() {
                "none".into()
            } else {
                games.join(", ")
            },
            if is_default {
                "Minetest Game"
            } else {
                "the game"
            },
        );
        Ok(())
    }
}

/// Luanti ignores `_game` at the end of an id.
pub fn same_game(a: &str, b: &str) -> bool {
    a.trim_end_matches("_game") == b.trim_end_matches("_game")
}

fn offers_server_flag(help: &str) -> bool {
    help.lines()
        .any(|line| line.split_whitespace().next() == Some("--server"))
}

/// Makes an unpacked program load its own builtin scripts and games.
pub fn prefer_own_data(dir: &Path, program: &str) -> Result<()> {
    // It prefers a compiled-in folder, where an older Luanti of the host keeps scripts that do not
    // fit, and no setting overrides that. The compiler stores the path's first 16 bytes together,
    // and shares its end with other strings, so only the start may change.
    const HOSTS: &[u8; 16] = b"/usr/share/luant";
    const NOWHERE: &[u8; 16] = b"/dev/share/luant";
    let program = dir.join(program);
    let mut bytes = files::read(&program)?;
    while let Some(start) = bytes
        .windows(HOSTS.len())
        .position(|window| window == HOSTS)
    {
        bytes[start..start + HOSTS.len()].copy_from_slice(NOWHERE);
    }
    fs::write(&program, bytes).context("cannot change the unpacked Luanti")?;
    // Its second choice is beside its own folder.
    #[cfg(unix)]
    std::os::unix::fs::symlink("../share", dir.join("usr/libexec/share"))?;
    Ok(())
}

fn use_own_data(dir: &Path) -> Result<()> {
    prefer_own_data(dir, BUNDLE.program)?;
    let luanti = Luanti {
        program: dir.join(BUNDLE.program),
        is_client: false,
        game_path: None,
    };
    ensure!(
        !luanti.games()?.is_empty(),
        "the unpacked server does not find its game"
    );
    Ok(())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_client_is_known_by_its_help() {
        assert!(offers_server_flag(
            "  --port <value>  Set port\n  --server  Be a server\n"
        ));
        assert!(!offers_server_flag(
            "  --migrate <value>  Migrate (requires --server flag)\n"
        ));
    }
}
