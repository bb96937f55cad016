//! The Luanti server to use, and its games.

use std::env;
use std::ffi::OsString;
use std::path::{Path, PathBuf};
use std::process::Command;

use anyhow::{Context, Result, bail};

use crate::{DEFAULT_GAME, Game, ProgramSpec, Version, flatpak, paths, process, same_game};

/// Where `cargo xtask` unpacks a server: a folder of the tool cache, and the program within it.
pub const UNPACKED: (&str, &str) = ("luanti", "usr/libexec/luanti/luantiserver");

/// Older versions know only the second name.
const GAME_PATH_VARIABLES: [&str; 2] = ["LUANTI_GAME_PATH", "MINETEST_GAME_PATH"];

const MOD_PATH_VARIABLES: [&str; 2] = ["LUANTI_MOD_PATH", "MINETEST_MOD_PATH"];

/// Where a Luanti keeps what is installed.
pub(crate) struct Folders {
    /// The player's own games, mods and `minetest.conf`.
    pub user: PathBuf,
    /// What came with the program.
    pub share: PathBuf,
}

/// A program that can serve a world.
#[derive(Clone)]
pub struct Luanti {
    program: PathBuf,
    /// The program is the client, which serves when given `--server`.
    is_client: bool,
    /// Folders of games to search beside Luanti's own.
    game_path: Option<OsString>,
}

impl Luanti {
    /// How to find the user's own.
    pub const WANTED: ProgramSpec = ProgramSpec {
        title: "Luanti",
        variable: "LUANTI_SERVER",
        names: &[
            "luantiserver",
            "luanti-server",
            "luanti",
            "minetestserver",
            "minetest",
            flatpak::APPS[0],
            flatpak::APPS[1],
        ],
        oldest: Version(5, 11),
    };

    /// The user's own, or else one that `cargo xtask` has unpacked.
    pub fn find() -> Result<Self> {
        let unpacked = || {
            let program = paths::tools().ok()?.join(UNPACKED.0).join(UNPACKED.1);
            program.is_file().then_some(program)
        };
        Self::at(Self::WANTED.find()?.or_else(unpacked).with_context(|| {
            format!(
                "Luanti was not found. Get Luanti {} or later from your system's packages, Flathub or \
                 https://www.luanti.org/downloads/, and put it on PATH or name its program in {}",
                Self::WANTED.oldest,
                Self::WANTED.variable
            )
        })?)
    }

    /// This program, be it the server or the client.
    pub fn at(program: PathBuf) -> Result<Self> {
        let help = process::answer(process::command(&program, &["--help"]))?;
        Ok(Self {
            program,
            is_client: offers_server_flag(&help),
            // Passed on under both names, whichever the user has set.
            game_path: GAME_PATH_VARIABLES
                .into_iter()
                .find_map(paths::variable)
                .map(PathBuf::into_os_string),
        })
    }

    /// Also looks for games in this folder.
    pub fn add_games(&mut self, folder: &Path) -> Result<()> {
        let folders = self.game_folders().chain([folder.to_owned()]);
        self.game_path = Some(env::join_paths(folders)?);
        Ok(())
    }

    /// Makes [`Self::find`] in another program give this Luanti, with these games.
    pub fn hand_to(&self, command: &mut Command) {
        command.env(Self::WANTED.variable, &self.program);
        self.set_game_path(command);
    }

    /// The server, logging only to its standard streams, and able to write in `world`.
    pub(crate) fn command(&self, world: Option<&Path>) -> Command {
        let readable = self.game_folders().chain(mod_path());
        let mut command = flatpak::command(&self.program, world, readable)
            .unwrap_or_else(|| Command::new(&self.program));
        command.args(["--logfile", "", "--color", "never"]);
        command.args(self.is_client.then_some("--server"));
        self.set_game_path(&mut command);
        command
    }

    /// The games that Luanti itself lists.
    pub fn games(&self) -> Result<Vec<Game>> {
        let output = self.report()?;
        let Folders { user, share } = self.folders_in(&output)?;
        let own = [user.join("games"), share.join("games")];
        let folders: Vec<_> = self.game_folders().chain(own).collect();
        // Log lines have spaces and ids have none.
        let ids = output
            .lines()
            .filter(|line| !line.is_empty() && !line.contains(' '));
        Ok(ids.map(|id| Game::read(id, &folders)).collect())
    }

    /// Its folders, as Luanti itself names them.
    pub(crate) fn folders(&self) -> Result<Folders> {
        self.folders_in(&self.report()?)
    }

    /// One game, or how to install it.
    pub fn game(&self, id: &str) -> Result<Game> {
        let games = self.games()?;
        if let Some(game) = games.iter().find(|game| same_game(&game.id, id)) {
            return Ok(game.clone());
        }
        let ids: Vec<_> = games.iter().map(|game| game.id.as_str()).collect();
        bail!(
            "{} has no game `{id}` (it has: {}).\nInstall {} from the Content tab of the Luanti \
             client, or put its folder in ~/.minetest/games, or name the folder above it in \
             LUANTI_GAME_PATH.",
            self.program.display(),
            if ids.is_empty() {
                "none".into()
            } else {
                ids.join(", ")
            },
            if same_game(id, DEFAULT_GAME) {
                "Minetest Game"
            } else {
                "the game"
            },
        )
    }

    fn report(&self) -> Result<String> {
        let mut command = self.command(None);
        command.args(["--info", "--gameid", "list"]);
        process::answer(command)
    }

    fn folders_in(&self, report: &str) -> Result<Folders> {
        let folder = |label: &str| {
            let line = report.lines().find_map(|line| line.split_once(label));
            line.map(|(_, folder)| PathBuf::from(folder))
                .with_context(|| format!("{} does not name its folders", self.program.display()))
        };
        Ok(Folders {
            user: folder("Detected user path: ")?,
            share: folder("Detected share path: ")?,
        })
    }

    fn game_folders(&self) -> impl Iterator<Item = PathBuf> {
        self.game_path.iter().flat_map(env::split_paths)
    }

    fn set_game_path(&self, command: &mut Command) {
        if let Some(path) = &self.game_path {
            command.envs(GAME_PATH_VARIABLES.map(|name| (name, path)));
        }
    }
}

/// The folders of mods that the environment names.
pub(crate) fn mod_path() -> Vec<PathBuf> {
    let path = MOD_PATH_VARIABLES.into_iter().find_map(paths::variable);
    path.iter().flat_map(env::split_paths).collect()
}

fn offers_server_flag(help: &str) -> bool {
    help.lines()
        .any(|line| line.split_whitespace().next() == Some("--server"))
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
