//! A world folder: checked against the flags, locked, and given the checkout's modpack.

use std::fs::File;
use std::path::{self, Path, PathBuf};

use anyhow::{Context, Result, ensure};
use tempfile::TempDir;

use super::SCRATCH_SEED;
use crate::setup::{DEFAULT_GAME, same_game};
use crate::{files, paths};

/// Our own files in a world: the lock, the password and the server's log.
const OWN_FOLDER: &str = "xtask";
const MODPACK: &str = "worldmods/overseer_modpack";
/// Marks the modpack's folder as a copy that may be overwritten.
const COPY_MARKER: &str = ".copied_by_xtask";

pub struct World {
    pub dir: PathBuf,
    /// The game that Luanti must have, unless the world carries its own.
    pub game: Option<String>,
    pub is_new: bool,
    pub seed: Option<u64>,
    pub lock: File,
    _scratch: Option<TempDir>,
}

impl World {
    /// A new world that is removed on drop.
    pub fn scratch(game: Option<&str>, seed: Option<u64>) -> Result<Self> {
        let scratch = files::scratch_dir()?;
        let world = Self::open(
            &scratch.path().join("world"),
            game,
            seed.or(Some(SCRATCH_SEED)),
        )?;
        Ok(Self {
            _scratch: Some(scratch),
            ..world
        })
    }

    /// A lasting world, new or not. An existing one keeps its game and its seed.
    pub fn open(dir: &Path, game: Option<&str>, seed: Option<u64>) -> Result<Self> {
        let dir = path::absolute(dir)?;
        let shown = dir.display();
        ensure!(!dir.is_file(), "{shown} is a file, not a world's folder");
        let is_new = !dir.join("world.mt").exists();
        let mut game = game.map(String::from);
        if is_new {
            ensure!(
                dir.join(OWN_FOLDER).join("lock").exists() || files::entries(&dir)?.is_empty(),
                "{shown} holds other files and is not a Luanti world (it has no world.mt); \
                 name a world, or a new or empty folder"
            );
            game.get_or_insert(DEFAULT_GAME.into());
        } else {
            let own = setting(&dir.join("world.mt"), "gameid")?
                .with_context(|| format!("the world.mt of {shown} names no gameid"))?;
            ensure!(
                game.is_none_or(|game| same_game(&game, &own)),
                "{shown} is a world of the game `{own}`; leave out --game, or name a new folder with --world"
            );
            game = (!dir.join("game").is_dir()).then_some(own);
            if let (Some(seed), Some(own)) = (seed, setting(&dir.join("map_meta.txt"), "seed")?) {
                ensure!(
                    own == seed.to_string(),
                    "{shown} already has the seed {own}; leave out --seed, or name a new folder with --world"
                );
            }
        }
        let lock = files::try_lock(&dir.join(OWN_FOLDER).join("lock"))?.with_context(|| {
            format!("{shown} is open in another run; close that one, or name another folder with --world")
        })?;
        Ok(Self {
            dir,
            game,
            is_new,
            seed,
            lock,
            _scratch: None,
        })
    }

    /// One of our own files in the world.
    pub fn file(&self, name: &str) -> PathBuf {
        self.dir.join(OWN_FOLDER).join(name)
    }

    /// The file that holds this world's random password, created on first use.
    pub fn password_file(&self) -> Result<PathBuf> {
        let file = self.file("password");
        if !file.exists() {
            files::replace(
                &file,
                format!("{:016x}{:016x}", getrandom::u64()?, getrandom::u64()?),
            )?;
        }
        Ok(file)
    }

    /// Brings the world's copy of the modpack up to date.
    pub fn install_modpack(&self) -> Result<()> {
        let copy = self.dir.join(MODPACK);
        ensure!(
            copy.join(COPY_MARKER).exists() || files::entries(&copy)?.is_empty(),
            "{} was not put there by this command; move it away, so that it is not overwritten",
            copy.display()
        );
        files::replace(&copy.join(COPY_MARKER), "")?;
        files::sync_dir(&paths::root().join("server"), &copy)
    }

    /// Adds a test mod to a scratch world.
    pub fn install_mod(&self, source: &Path) -> Result<()> {
        files::sync_dir(
            source,
            &self.dir.join("worldmods").join(files::name(source)),
        )
    }
}

/// A value from one of Luanti's `key = value` files.
fn setting(file: &Path, key: &str) -> Result<Option<String>> {
    if !file.exists() {
        return Ok(None);
    }
    // Nested groups, which have seeds of their own, are indented.
    Ok(files::read_text(file)?.lines().find_map(|line| {
        let (name, value) = line.split_once('=')?;
        (name.trim_end() == key).then(|| value.trim().to_owned())
    }))
}

#[cfg(test)]
mod tests {
    use super::*;

    fn folder(contents: &[(&str, &str)]) -> TempDir {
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

    #[test]
    fn the_users_mods_are_never_overwritten() {
        let mine = format!("{MODPACK}/mine.lua");
        let dir = folder(&[("world.mt", "gameid = minetest"), (&mine, "")]);
        assert!(
            World::open(dir.path(), None, None)
                .unwrap()
                .install_modpack()
                .is_err()
        );
        assert!(dir.path().join(mine).exists());
    }

    #[cfg(unix)]
    #[test]
    fn each_world_keeps_its_own_private_password() {
        use std::os::unix::fs::PermissionsExt;
        let worlds = [(); 2].map(|()| World::scratch(None, None).unwrap());
        let password = |world: &World| files::read_text(&world.password_file().unwrap()).unwrap();
        assert_eq!(password(&worlds[0]), password(&worlds[0]));
        assert_ne!(password(&worlds[0]), password(&worlds[1]));
        let metadata = worlds[0].password_file().unwrap().metadata().unwrap();
        assert_eq!(metadata.permissions().mode() & 0o777, 0o600);
    }
}
