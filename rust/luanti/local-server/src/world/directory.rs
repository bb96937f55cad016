//! The folder of local worlds: listing them, making one, and changing one.

use std::cmp::Reverse;
use std::fs;
use std::io::ErrorKind;
use std::path::{Path, PathBuf};
use std::time::SystemTime;

use anyhow::{Context, Result, ensure};
use overseer_translation::tr;

use super::{OWN_FOLDER, WORLD_MT, World, removal};
use crate::conf::{self, Conf};
use crate::server::LOG;
use crate::{Game, files};

const MAX_WORLDS: usize = 1000;
const MAX_NAME_CHARS: usize = 60;
const MAX_SEED_CHARS: usize = 100;
/// These wait in `world.mt` for the first start. Only Luanti can write the map's own settings as
/// mods expect them, with a seed's text made into a number.
pub(super) const SEED_KEY: &str = "overseer_seed";
pub(super) const MAPGEN_KEY: &str = "overseer_mapgen";
/// Lists the worlds that are kept in other folders, one a line, after its heading.
const ELSEWHERE: &str = "elsewhere.txt";
const ELSEWHERE_HEADING: &str = "# Overseer's worlds in other folders, format 1";

/// What can be changed about a world at any time.
#[derive(Clone, Debug, PartialEq)]
pub struct WorldOptions {
    /// Its name for people.
    pub name: String,
    /// Whether the game gives items freely.
    pub creative: bool,
    /// Whether players can be hurt.
    pub damage: bool,
}

/// What is chosen once, for a new world.
#[derive(Default)]
pub struct MapOptions {
    /// A number or any other text. Empty for a random one.
    pub seed: String,
    /// Empty for the game's default.
    pub mapgen: String,
}

/// A world, as a list shows it.
pub struct WorldEntry {
    /// Its folder.
    pub dir: PathBuf,
    /// Its game's id.
    pub game: String,
    /// Whether it carries its game, which then need not be installed.
    pub has_own_game: bool,
    /// Its name and its rules.
    pub rules: WorldOptions,
    /// Whether it holds anything that [`World::remove_overseer`] would take out.
    pub has_our_files: bool,
    /// When it was last open here, or else when it was made.
    pub played: SystemTime,
}

impl WorldOptions {
    /// Survival, under the name of the world's folder.
    pub fn usual(dir: &Path) -> Self {
        Self::of(dir, &Conf::default())
    }

    pub(super) fn of(dir: &Path, conf: &Conf) -> Self {
        let name = conf.get("world_name").filter(|name| !name.is_empty());
        let name = name.map_or_else(|| files::name(dir), String::from);
        Self {
            name: name.chars().take(MAX_NAME_CHARS).collect(),
            creative: conf.flag("creative_mode").unwrap_or(false),
            damage: conf.flag("enable_damage").unwrap_or(true),
        }
    }

    fn check(&self) -> Result<()> {
        ensure!(!self.name.trim().is_empty(), tr!("Give the world a name."));
        check_text(&tr!("A world's name"), &self.name, MAX_NAME_CHARS)
    }

    fn put_in(&self, conf: &mut Conf) {
        conf.set("world_name", self.name.trim());
        conf.set("creative_mode", self.creative);
        conf.set("enable_damage", self.damage);
    }
}

impl MapOptions {
    pub(super) fn of(conf: &Conf) -> Self {
        Self {
            seed: conf.get(SEED_KEY).unwrap_or_default().into(),
            mapgen: conf.get(MAPGEN_KEY).unwrap_or_default().into(),
        }
    }

    fn check(&self, game: &Game) -> Result<()> {
        ensure!(
            self.mapgen.is_empty() || game.mapgens.contains(&self.mapgen),
            tr!(
                "{0} does not allow the map generator {1}.",
                game.title,
                self.mapgen
            )
        );
        check_text(&tr!("A seed"), &self.seed, MAX_SEED_CHARS)
    }
}

fn check_text(what: &str, text: &str, limit: usize) -> Result<()> {
    ensure!(
        text.chars().count() <= limit,
        tr!("{0} has at most {1} characters.", what, limit)
    );
    ensure!(
        conf::is_one_value(text.trim()),
        tr!(
            "{0} cannot be a lone {, or hold a line break or three quotation marks.",
            what
        )
    );
    Ok(())
}

impl World {
    /// Writes the file that makes a new world's folder a world. Luanti adds the rest.
    pub fn found(&mut self, game: &Game, rules: &WorldOptions, land: &MapOptions) -> Result<()> {
        ensure!(self.is_new, "{} is a world already", self.dir.display());
        rules.check()?;
        land.check(game)?;
        let land = MapOptions {
            seed: land.seed.trim().to_owned(),
            mapgen: match land.mapgen.as_str() {
                "" => game.mapgens[0].clone(),
                mapgen => mapgen.to_owned(),
            },
        };
        let mut conf = Conf::default();
        conf.set("gameid", &game.id);
        conf.set("backend", if game.keeps_map { "sqlite3" } else { "dummy" });
        for backend in ["player_backend", "auth_backend", "mod_storage_backend"] {
            conf.set(backend, "sqlite3");
        }
        let rules = WorldOptions {
            name: rules.name.clone(),
            creative: game.creative.unwrap_or(rules.creative),
            damage: game.damage.unwrap_or(rules.damage),
        };
        rules.put_in(&mut conf);
        conf.set(SEED_KEY, &land.seed);
        conf.set(MAPGEN_KEY, &land.mapgen);
        conf.write(&self.dir.join(WORLD_MT))?;
        (self.is_new, self.rules, self.land) = (false, rules, land);
        Ok(())
    }

    /// Changes the name and the rules, and nothing else.
    pub fn set_rules(&mut self, rules: WorldOptions) -> Result<()> {
        rules.check()?;
        self.edit_world_mt(|conf| rules.put_in(conf))?;
        self.rules = rules;
        Ok(())
    }

    pub(super) fn edit_world_mt(&self, edit: impl FnOnce(&mut Conf)) -> Result<()> {
        let file = self.dir.join(WORLD_MT);
        let mut conf = Conf::read(&file)?;
        ensure!(
            str::from_utf8(&files::read(&file)?).is_ok(),
            "{} is not UTF-8, so rewriting it would spoil its other lines; edit it by hand",
            file.display()
        );
        edit(&mut conf);
        conf.write(&file)
    }
}

/// A folder of worlds, which also knows of some that are kept elsewhere.
pub struct WorldDirectory(pub PathBuf);

impl WorldDirectory {
    /// The worlds, the last played first. A folder that is no readable world is left out.
    pub fn list(&self) -> Result<Vec<WorldEntry>> {
        let dirs = files::entries(&self.0)?.into_iter().chain(self.elsewhere());
        let worlds = dirs.filter_map(|dir| listing(&dir));
        let mut worlds: Vec<_> = worlds.take(MAX_WORLDS).collect();
        worlds.sort_by_key(|world| Reverse(world.played));
        Ok(worlds)
    }

    /// Makes a world in a new folder, and returns that.
    pub fn create(&self, game: &Game, rules: &WorldOptions, land: &MapOptions) -> Result<PathBuf> {
        rules.check()?;
        land.check(game)?;
        let dir = self.new_folder(&rules.name)?;
        World::open(&dir, Some(&game.id), None)?.found(game, rules, land)?;
        Ok(dir)
    }

    /// Lists a world from now on, wherever it is kept.
    pub fn remember(&self, dir: &Path) -> Result<()> {
        let mut dirs = self.elsewhere();
        let dir = dir.canonicalize()?;
        if dirs.contains(&dir) || dir.parent() == self.0.canonicalize().ok().as_deref() {
            return Ok(());
        }
        dirs.insert(0, dir);
        let lines = dirs.iter().take(MAX_WORLDS).filter_map(|dir| dir.to_str());
        let lines: Vec<_> = [ELSEWHERE_HEADING].into_iter().chain(lines).collect();
        files::replace(&self.0.join(ELSEWHERE), lines.join("\n") + "\n")
    }

    fn elsewhere(&self) -> Vec<PathBuf> {
        let text = files::read_text(&self.0.join(ELSEWHERE)).unwrap_or_default();
        let dirs = text.lines().map(PathBuf::from);
        dirs.filter(|dir| dir.is_absolute()).collect()
    }

    /// It always ends in a number, which leaves each game's id free for `cargo xtask run`.
    fn new_folder(&self, name: &str) -> Result<PathBuf> {
        let words = name.split(|c: char| !c.is_ascii_alphanumeric());
        let words: Vec<_> = words.filter(|word| !word.is_empty()).collect();
        let stem = match words[..] {
            [] => "world".to_owned(),
            _ => words.join("-").to_ascii_lowercase(),
        };
        files::create_dir(&self.0)?;
        let mut number = 1_u64;
        loop {
            let dir = self.0.join(format!("{stem}-{number}"));
            match fs::create_dir(&dir) {
                Err(error) if error.kind() == ErrorKind::AlreadyExists => number += 1,
                made => {
                    made.with_context(|| format!("cannot create {}", dir.display()))?;
                    return Ok(dir);
                }
            }
        }
    }
}

fn listing(dir: &Path) -> Option<WorldEntry> {
    let conf = Conf::read(&dir.join(WORLD_MT)).ok()?;
    let changed = |file: PathBuf| file.metadata().ok()?.modified().ok();
    Some(WorldEntry {
        dir: dir.to_owned(),
        game: conf.get("gameid")?.to_owned(),
        has_own_game: dir.join("game").is_dir(),
        has_our_files: removal::has_our_files(dir),
        rules: WorldOptions::of(dir, &conf),
        played: changed(dir.join(OWN_FOLDER).join(LOG)).or_else(|| changed(dir.join(WORLD_MT)))?,
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    fn rules(name: &str) -> WorldOptions {
        WorldOptions {
            name: name.into(),
            creative: true,
            damage: false,
        }
    }

    fn names(directory: &WorldDirectory) -> Vec<String> {
        let worlds = directory.list().unwrap().into_iter();
        let mut names: Vec<_> = worlds.map(|world| world.rules.name).collect();
        names.sort();
        names
    }

    #[test]
    fn any_name_gets_a_folder_of_its_own_on_the_shelf() {
        let dir = files::scratch_dir().unwrap();
        let directory = WorldDirectory(dir.path().join("worlds"));
        let game = Game::read("arena", &[]);
        let create = |name| {
            directory
                .create(&game, &rules(name), &MapOptions::default())
                .unwrap()
        };
        let folders = ["../My World", "my world", "山の砦"].map(create);
        let expected = ["my-world-1", "my-world-2", "world-1"].map(|name| directory.0.join(name));
        assert_eq!(folders, expected);
        assert_eq!(names(&directory), ["../My World", "my world", "山の砦"]);
    }

    #[test]
    fn a_refused_world_leaves_nothing() {
        let dir = files::scratch_dir().unwrap();
        let directory = WorldDirectory(dir.path().to_owned());
        for (name, seed, mapgen, cause) in [
            (" ", "", "", "Give the world a name"),
            ("a\nbackend = dummy", "", "", "line break"),
            ("{", "", "", "lone {"),
            (&"a".repeat(61), "", "", "at most 60"),
            ("a", "\"\"\"", "", "A seed"),
            ("a", "", "v9", "does not allow"),
        ] {
            let (seed, mapgen) = (seed.into(), mapgen.into());
            let made = directory.create(
                &Game::read("g", &[]),
                &rules(name),
                &MapOptions { seed, mapgen },
            );
            assert!(made.unwrap_err().to_string().contains(cause), "{cause}");
        }
        assert!(files::entries(dir.path()).unwrap().is_empty());
    }

    #[test]
    fn a_world_in_another_encoding_is_not_rewritten() {
        let dir = files::scratch_dir().unwrap();
        let (file, text) = (dir.path().join(WORLD_MT), b"gameid = g\npath = caf\xe9\n");
        files::replace(&file, text).unwrap();
        let refusal = World::resume(dir.path()).unwrap().set_rules(rules("a"));
        assert!(refusal.unwrap_err().to_string().contains("not UTF-8"));
        assert_eq!(files::read(&file).unwrap(), text);
    }

    #[test]
    fn a_game_has_the_last_word_on_its_rules() {
        let mut world = World::scratch(None, None).unwrap();
        let game = Game {
            damage: Some(true),
            ..Game::read("arena", &[])
        };
        world
            .found(&game, &rules("a"), &MapOptions::default())
            .unwrap();
        let found = listing(&world.dir).unwrap().rules;
        assert_eq!((found.creative, found.damage), (true, true));
    }

    #[test]
    fn a_world_elsewhere_is_listed_once_and_keeps_its_other_lines() {
        let dir = files::scratch_dir().unwrap();
        let directory = WorldDirectory(dir.path().join("worlds"));
        let (near, far) = (directory.0.join("near"), dir.path().join("far"));
        for world in [&near, &far, &far] {
            files::replace(&world.join(WORLD_MT), "gameid = g\nload_mod_a = true\n").unwrap();
            directory.remember(world).unwrap();
        }
        assert_eq!(names(&directory), ["far", "near"]);
        let mut world = World::open(&far, None, None).unwrap();
        world.set_rules(rules("Far away")).unwrap();
        assert_eq!(listing(&far).unwrap().rules, rules("Far away"));
        let conf = Conf::read(&far.join(WORLD_MT)).unwrap();
        assert_eq!(conf.flag("load_mod_a"), Some(true));
    }
}
