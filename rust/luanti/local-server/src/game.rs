//! An installed game, and what it lets a new world choose.

use std::io::Read;
use std::path::{Path, PathBuf};

use crate::conf::Conf;
use crate::files;

/// Minetest Game.
pub const DEFAULT_GAME: &str = "minetest";

/// The engine's own, its default first.
const MAPGENS: [&str; 8] = [
    "v7",
    "valleys",
    "carpathian",
    "v5",
    "flat",
    "fractal",
    "singlenode",
    "v6",
];
const MAX_ICON_SIDE: u32 = 4096;
const MAX_ICON_BYTES: u64 = 1 << 20;

/// What a game's `game.conf` says.
#[derive(Clone, Debug)]
pub struct Game {
    /// What a world's `gameid` holds.
    pub id: String,
    /// Its name for people.
    pub title: String,
    /// One line, or nothing.
    pub description: String,
    /// A PNG file.
    pub icon: Option<PathBuf>,
    /// Those that it allows, its default first. Never empty.
    pub mapgens: Vec<String>,
    /// Whether a seed makes any difference.
    pub has_seed: bool,
    /// Set if the game leaves no choice.
    pub creative: Option<bool>,
    /// Set if the game leaves no choice.
    pub damage: Option<bool>,
    /// Whether its map is saved.
    pub keeps_map: bool,
    /// Its folder, unless only Luanti can see that.
    pub(crate) dir: Option<PathBuf>,
}

impl Game {
    /// Reads the game from the first of `folders` that holds it. Luanti may see folders that we
    /// cannot, so one that is in none of them has its id for a title and allows everything.
    pub(crate) fn read(id: &str, folders: &[PathBuf]) -> Self {
        let names = [id.to_owned(), format!("{id}_game")];
        let dir = folders
            .iter()
            .flat_map(|folder| names.iter().map(|name| folder.join(name)))
            .find(|dir| dir.join("game.conf").is_file());
        let conf = dir.as_ref().map(|dir| Conf::read(&dir.join("game.conf")));
        let conf = conf.and_then(Result::ok).unwrap_or_default();
        let fixed = |setting: &str| {
            conf.list("disabled_settings").iter().find_map(|entry| {
                (entry.trim_start_matches('!') == setting).then(|| entry.starts_with('!'))
            })
        };
        let title = conf.get("title").or(conf.get("name"));
        Self {
            id: id.to_owned(),
            title: title.filter(|text| !text.is_empty()).unwrap_or(id).into(),
            description: conf.get("description").unwrap_or_default().into(),
            icon: dir.as_deref().and_then(icon),
            mapgens: mapgens(&conf),
            has_seed: !conf.list("disallowed_mapgen_settings").contains(&"seed"),
            creative: fixed("creative_mode"),
            damage: fixed("enable_damage"),
            keeps_map: conf.flag("map_persistent").unwrap_or(true),
            dir,
        }
    }
}

/// Luanti ignores `_game` at the end of an id.
pub fn same_game(a: &str, b: &str) -> bool {
    a.trim_end_matches("_game") == b.trim_end_matches("_game")
}

fn icon(dir: &Path) -> Option<PathBuf> {
    let file = dir.join("menu/icon.png");
    let mut header = [0; 24];
    files::open(&file).ok()?.read_exact(&mut header).ok()?;
    // A PNG's width and height come last in these.
    let mut sides = header[16..].as_chunks().0.iter();
    let is_small = sides.all(|&side| u32::from_be_bytes(side) <= MAX_ICON_SIDE);
    (is_small && file.metadata().ok()?.len() <= MAX_ICON_BYTES).then_some(file)
}

fn mapgens(conf: &Conf) -> Vec<String> {
    let (allowed, refused) = (
        conf.list("allowed_mapgens"),
        conf.list("disallowed_mapgens"),
    );
    let mut mapgens = MAPGENS.to_vec();
    mapgens
        .retain(|name| (allowed.is_empty() || allowed.contains(name)) && !refused.contains(name));
    mapgens.sort_by_key(|&name| Some(name) != conf.get("default_mapgen"));
    if mapgens.is_empty() {
        // A game that allows none makes its own map.
        mapgens.push("singlenode");
    }
    mapgens.into_iter().map(String::from).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    fn game(conf: &str) -> Game {
        let dir = files::scratch_dir().unwrap();
        files::replace(&dir.path().join("b/arena_game/game.conf"), conf).unwrap();
        Game::read("arena", &["a", "b"].map(|name| dir.path().join(name)))
    }

    #[test]
    fn a_game_narrows_the_choices() {
        let game = game(
            "title = Arena\nallowed_mapgens = v5, flat, v6, odd\ndisallowed_mapgens = v6\n\
             default_mapgen = flat\ndisabled_settings = !enable_damage, creative_mode\n\
             disallowed_mapgen_settings = seed\nmap_persistent = false",
        );
        assert_eq!(game.title, "Arena");
        assert_eq!(game.mapgens, ["flat", "v5"]);
        assert_eq!((game.creative, game.damage), (Some(false), Some(true)));
        assert!(!game.has_seed && !game.keeps_map);
    }

    #[test]
    fn a_small_file_of_a_vast_picture_is_no_icon() {
        let dir = files::scratch_dir().unwrap();
        for (height, is_shown) in [(96_u32, true), (16_384, false)] {
            let header = [&[0; 16][..], &96_u32.to_be_bytes(), &height.to_be_bytes()].concat();
            files::replace(&dir.path().join("menu/icon.png"), header).unwrap();
            assert_eq!(icon(dir.path()).is_some(), is_shown);
        }
    }

    #[test]
    fn a_game_that_says_nothing_allows_everything() {
        let game = game("");
        assert_eq!(game.title, "arena");
        assert_eq!(game.mapgens, MAPGENS);
        assert_eq!((game.creative, game.damage), (None, None));
        assert!(game.has_seed && game.keeps_map);
    }
}
