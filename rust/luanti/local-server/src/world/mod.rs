//! A world's folder: checked, locked, and given the modpack.

mod account;
mod directory;
mod in_use;
mod leftovers;
mod modpack;
mod mods;
mod removal;
mod settings;

use std::fs::{self, File};
use std::path::{self, Path, PathBuf};
use std::thread;
use std::time::{Duration, Instant};

use anyhow::{Context, Result, ensure};
use tempfile::TempDir;

pub use account::{DEFAULT_PLAYER, check_player_name};
pub use directory::{MapOptions, WorldDirectory, WorldEntry, WorldOptions};
pub use modpack::{Modpack, needs_consent};
pub use settings::{Players, SETTINGS_FILE};

use crate::conf::Conf;
use crate::process::interrupt::POLL;
use crate::{DEFAULT_GAME, Luanti, files, same_game};

/// The map seed of suites, scripts and the demo.
pub const SCRATCH_SEED: u64 = 42;

const WORLD_MT: &str = "world.mt";
const MAP_META: &str = "map_meta.txt";
/// Our own files in a world: the lock, the key, and the server's settings and log.
const OWN_FOLDER: &str = "xtask";
const LOCK: &str = "lock";
const ABOUT: &str = "about.conf";
const ABOUT_FORMAT: u32 = 1;
/// A run that has just ended leaves its server saving for a moment.
const LOCK_PATIENCE: Duration = Duration::from_secs(1);

/// A world that nobody else has open.
pub struct World {
    /// Its folder, as an absolute path.
    pub dir: PathBuf,
    /// The game that Luanti must have, unless the world carries its own.
    pub game: Option<String>,
    /// Whether it has no `world.mt` yet.
    pub is_new: bool,
    /// Whether the player's `minetest.conf` counts, as it does in all but scratch worlds.
    pub(crate) uses_player_settings: bool,
    pub(crate) land: MapOptions,
    pub(crate) rules: WorldOptions,
    pub(crate) lock: File,
    /// What holds a world that is removed on drop.
    scratch: Option<TempDir>,
}

impl World {
    /// A new world that is removed on drop.
    pub fn scratch(game: Option<&str>, seed: Option<u64>) -> Result<Self> {
        let scratch = files::scratch_dir()?;
        let mut world = Self::open(
            &scratch.path().join("world"),
            game,
            seed.or(Some(SCRATCH_SEED)),
        )?;
        world.scratch = Some(scratch);
        world.uses_player_settings = false;
        Ok(world)
    }

    /// A lasting world, new or not. An existing one keeps its game and its seed.
    pub fn open(dir: &Path, game: Option<&str>, seed: Option<u64>) -> Result<Self> {
        let dir = path::absolute(dir)?;
        let shown = dir.display();
        ensure!(!dir.is_file(), "{shown} is a file, not a world's folder");
        let is_new = !dir.join(WORLD_MT).exists();
        let conf = Conf::read(&dir.join(WORLD_MT))?;
        let mut land = MapOptions::of(&conf);
        let mut game = game.map(String::from);
        if is_new {
            ensure!(
                dir.join(OWN_FOLDER).join(LOCK).exists() || files::entries(&dir)?.is_empty(),
                "{shown} holds other files and is not a Luanti world (it has no world.mt); \
                 name a world, or a new or empty folder"
            );
            game.get_or_insert(DEFAULT_GAME.into());
        } else {
            let own = conf
                .get("gameid")
                .with_context(|| format!("the world.mt of {shown} names no gameid"))?;
            ensure!(
                game.is_none_or(|game| same_game(&game, own)),
                "{shown} is a world of the game `{own}`; leave out --game, or name a new folder with --world"
            );
            game = (!dir.join("game").is_dir()).then(|| own.to_owned());
            let meta = Conf::read(&dir.join(MAP_META))?;
            let waiting = Some(land.seed.as_str()).filter(|seed| !seed.is_empty());
            if let (Some(seed), Some(own)) = (seed, meta.get("seed").or(waiting)) {
                ensure!(
                    own == seed.to_string(),
                    "{shown} already has the seed {own}; leave out --seed, or name a new folder with --world"
                );
            }
        }
        if let Some(seed) = seed {
            land.seed = seed.to_string();
        }
        let lock = Self::await_lock(&dir, LOCK_PATIENCE)?
            .with_context(|| format!("{shown} is open in another run; close that one first"))?;
        files::create_private_dir(&dir.join(OWN_FOLDER))?;
        let world = Self {
            rules: WorldOptions::of(&dir, &conf),
            dir,
            game,
            is_new,
            uses_player_settings: true,
            land,
            lock,
            scratch: None,
        };
        in_use::check(&world.dir)?;
        Ok(world)
    }

    /// A world that must be there already.
    pub fn resume(dir: &Path) -> Result<Self> {
        ensure!(
            dir.join(WORLD_MT).is_file(),
            "{} is not a Luanti world: it has no {WORLD_MT}",
            dir.display()
        );
        Self::open(dir, None, None)
    }

    /// Waits, for at most this long, while a server has the world.
    pub fn await_closing(dir: &Path, patience: Duration) -> Result<()> {
        if dir.join(OWN_FOLDER).join(LOCK).exists() {
            Self::await_lock(dir, patience)?;
        }
        Ok(())
    }

    /// Takes a world's lock, if whoever has it lets go in time.
    fn await_lock(dir: &Path, patience: Duration) -> Result<Option<File>> {
        let deadline = Instant::now() + patience;
        loop {
            let lock = files::try_lock(&dir.join(OWN_FOLDER).join(LOCK))?;
            if lock.is_some() || Instant::now() > deadline {
                return Ok(lock);
            }
            thread::sleep(POLL);
        }
    }

    /// Readies it to be served, and returns the settings for that. Whatever can be refused is
    /// refused before anything is added to the world.
    pub fn prepare(
        &self,
        luanti: &Luanti,
        modpack: &Path,
        modpack_use: Modpack,
        players: Players,
    ) -> Result<String> {
        let folders = luanti.folders()?;
        let others = self.other_mods(luanti, &folders)?;
        let chosen = self.chosen_settings(&folders, players)?;
        self.settle_modpack(modpack, modpack_use, &others)?;
        Ok(chosen + &self.login_settings(players)?)
    }

    /// One of our own files in the world.
    pub(crate) fn file(&self, name: &str) -> PathBuf {
        self.dir.join(OWN_FOLDER).join(name)
    }

    /// What we have noted about it.
    fn about(&self) -> Result<Conf> {
        Conf::read(&self.file(ABOUT))
    }

    fn note(&self, key: &str, value: impl ToString) -> Result<()> {
        let mut about = self.about()?;
        about.set("format", ABOUT_FORMAT);
        about.set(key, value);
        about.write(&self.file(ABOUT))
    }

    /// Adds a test mod to a scratch world.
    pub fn install_mod(&self, source: &Path) -> Result<()> {
        files::sync_dir(
            source,
            &self.dir.join("worldmods").join(files::name(source)),
        )
    }
}

impl Drop for World {
    /// A world that was only looked at is left as it was found.
    fn drop(&mut self) {
        let (folder, lock) = (self.dir.join(OWN_FOLDER), self.file(LOCK));
        if files::entries(&folder).is_ok_and(|entries| entries == [lock.clone()]) {
            // If this fails, what stays is harmless.
            let _ = fs::remove_file(lock).and_then(|()| fs::remove_dir(folder));
        }
    }
}

#[cfg(test)]
pub(crate) mod tests {
    use super::*;

    pub fn folder(contents: &[(&str, &str)]) -> TempDir {
        let dir = files::scratch_dir().unwrap();
        for (name, text) in contents {
            files::replace(&dir.path().join(name), text).unwrap();
        }
        dir
    }

    fn refusal(dir: &TempDir, game: Option<&str>, seed: Option<u64>) -> String {
        World::open(dir.path(), game, seed)
            .err()
            .unwrap()
            .to_string()
    }

    #[test]
    fn an_existing_world_keeps_its_game_and_seed() {
        let meta = "mg_biome_np_heat = {\n\tseed = 5349\n}\nseed = 7\n";
        let dir = folder(&[("world.mt", "gameid = other\n"), ("map_meta.txt", meta)]);
        assert!(refusal(&dir, Some("minetest"), None).contains("the game `other`"));
        assert!(refusal(&dir, None, Some(5349)).contains("the seed 7"));
        let world = World::open(dir.path(), Some("other_game"), Some(7)).unwrap();
        assert_eq!(
            (world.game.as_deref(), world.is_new),
            (Some("other"), false)
        );
    }

    #[test]
    fn a_folder_of_other_files_is_left_alone() {
        let dir = folder(&[("letter.txt", "")]);
        assert!(refusal(&dir, None, None).contains("not a Luanti world"));
        assert_eq!(files::entries(dir.path()).unwrap().len(), 1);
    }

    #[test]
    fn a_world_opens_in_one_run_at_a_time() {
        let dir = folder(&[]);
        let _first = World::open(dir.path(), None, None).unwrap();
        assert!(refusal(&dir, None, None).contains("open in another run"));
    }
}
