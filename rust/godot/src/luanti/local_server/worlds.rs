//! `LuantiLocalWorlds`: the installed games, and the worlds on this machine.

use std::time::UNIX_EPOCH;

use godot::classes::notify::NodeNotification;
use godot::prelude::*;
use overseer_local_server::world::{
    self, MapOptions, SETTINGS_FILE, World, WorldDirectory, WorldEntry, WorldOptions,
};
use overseer_local_server::{Game, GameSearch, paths, same_game};
use overseer_translation::tr;

use super::{path_of, sentence, text_of};

/// The installed Luanti games, and the worlds that a [LuantiLocalServer] can open.
///
/// Worlds are kept in `overseer/worlds` in the user's data folder, or in `OVERSEER_WORLDS`.
///
/// ```gdscript
/// var worlds := LuantiLocalWorlds.new()
/// add_child(worlds)
/// worlds.find_games()
/// await worlds.games_found
/// print(worlds.list_worlds())
/// ```
#[derive(GodotClass)]
#[class(init, tool, base = Node)]
pub struct LuantiLocalWorlds {
    games: Vec<Game>,
    search: Option<GameSearch>,
    base: Base<Node>,
}

#[godot_api]
impl INode for LuantiLocalWorlds {
    fn on_notification(&mut self, what: NodeNotification) {
        if what == NodeNotification::PROCESS
            && let Some(result) = self.search.as_mut().and_then(GameSearch::poll)
        {
            self.search = None;
            let problem = result.as_ref().err().map(sentence).unwrap_or_default();
            self.games = result.unwrap_or_default();
            self.signals().games_found().emit(&problem);
        }
    }

    fn get_configuration_warnings(&self) -> PackedStringArray {
        PackedStringArray::from_iter(paths::worlds().err().map(sentence))
    }
}

#[godot_api]
impl LuantiLocalWorlds {
    /// [method find_games] is done. The problem is empty unless Luanti could not be asked.
    #[signal]
    fn games_found(problem: GString);

    /// Starts looking for Luanti and its games.
    #[func]
    fn find_games(&mut self) {
        self.search.get_or_insert_with(GameSearch::start);
        self.base_mut().set_process(true);
    }

    /// The games found: `id`, `title`, `description`, `icon` (a file, or empty), `mapgens` with
    /// the default first, `has_seed`, and `creative` and `damage` where the game leaves no choice.
    #[func]
    fn get_games(&self) -> Array<VarDictionary> {
        self.games.iter().map(describe_game).collect()
    }

    /// Gives `worlds`, the last played first, or else `error`. Each has `folder`, `name`, `game`
    /// (an id), `has_own_game`, `creative`, `damage`, `played` in Unix time, `has_overseer` if
    /// there is anything to remove, and `settings_file`, which need not exist.
    #[func]
    fn list_worlds(&self) -> VarDictionary {
        match paths::worlds().and_then(|dir| WorldDirectory(dir).list()) {
            Ok(worlds) => {
                let worlds = worlds.iter().map(|world| self.describe_world(world));
                vdict! { "worlds" => &worlds.collect::<Array<VarDictionary>>() }
            }
            Err(error) => vdict! { "error" => &sentence(error) },
        }
    }

    /// Makes a world in one of the games found, from `name`, `game`, and optionally `seed`,
    /// `mapgen`, `creative`, `damage`, and another folder to make it `within`. Gives `folder`, or
    /// else `error`.
    #[func]
    fn create_world(&self, choices: VarDictionary) -> VarDictionary {
        let id = text(&choices, "game");
        let Some(game) = self.game(&id) else {
            return vdict! { "error" => tr!("No installed game has the id \"{0}\". Luanti's Content tab installs games.", id) };
        };
        let land = MapOptions {
            seed: text(&choices, "seed"),
            mapgen: text(&choices, "mapgen"),
        };
        let within = match text(&choices, "within") {
            folder if folder.is_empty() => paths::worlds(),
            folder => Ok(path_of(&GString::from(&folder))),
        };
        match within.and_then(|dir| WorldDirectory(dir).create(game, &rules(&choices), &land)) {
            Ok(dir) => vdict! { "folder" => &text_of(&dir) },
            Err(error) => vdict! { "error" => &sentence(error) },
        }
    }

    /// Whether the player must be asked before this world gets the modpack, because Overseer did
    /// not create it.
    #[func]
    fn needs_consent(folder: GString) -> bool {
        world::needs_consent(&path_of(&folder))
    }

    /// Sets a closed world's `name`, `creative` and `damage`. Returns why it could not, or nothing.
    #[func]
    fn change_world(&self, folder: GString, choices: VarDictionary) -> GString {
        let world = World::resume(&path_of(&folder));
        let changed = world.and_then(|mut world| world.set_rules(rules(&choices)));
        changed.err().map(sentence).unwrap_or_default()
    }
}

impl LuantiLocalWorlds {
    fn game(&self, id: &str) -> Option<&Game> {
        self.games.iter().find(|game| same_game(&game.id, id))
    }

    fn describe_world(&self, world: &WorldEntry) -> VarDictionary {
        let played = world.played.duration_since(UNIX_EPOCH).unwrap_or_default();
        vdict! {
            "folder" => &text_of(&world.dir),
            "name" => world.rules.name.as_str(),
            "game" => self.game(&world.game).map_or(&world.game, |game| &game.id).as_str(),
            "has_own_game" => world.has_own_game,
            "creative" => world.rules.creative,
            "damage" => world.rules.damage,
            "has_overseer" => world.has_our_files,
            "settings_file" => &text_of(&world.dir.join(SETTINGS_FILE)),
            "played" => played.as_secs_f64(),
        }
    }
}

fn describe_game(game: &Game) -> VarDictionary {
    let mut described = vdict! {
        "id" => game.id.as_str(),
        "title" => game.title.as_str(),
        "description" => game.description.as_str(),
        "icon" => &game.icon.as_deref().map(text_of).unwrap_or_default(),
        "mapgens" => &game.mapgens.iter().map(GString::from).collect::<PackedStringArray>(),
        "has_seed" => game.has_seed,
    };
    for (key, fixed) in [("creative", game.creative), ("damage", game.damage)] {
        if let Some(fixed) = fixed {
            described.set(key, fixed);
        }
    }
    described
}

fn text(choices: &VarDictionary, key: &str) -> String {
    choices.get(key).map(|v| v.to_string()).unwrap_or_default()
}

fn rules(choices: &VarDictionary) -> WorldOptions {
    WorldOptions {
        name: text(choices, "name"),
        creative: choices.get("creative").is_some_and(|on| on.booleanize()),
        damage: choices.get("damage").is_none_or(|on| on.booleanize()),
    }
}
