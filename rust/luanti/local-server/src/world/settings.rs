//! The settings of a lasting world: the player's own, ours, and the world's, in rising rank.

use std::path::Path;

use anyhow::{Context, Result, ensure};

use super::World;
use crate::luanti::Folders;
use crate::{conf, files, paths};

/// The file in a world that holds its own settings. We only read it.
pub const SETTINGS_FILE: &str = "overseer.conf";

const MAX_FILE_BYTES: u64 = 1 << 20;

/// A client is sent no more than its view range, so these only lift the server's own limits to
/// the longest range: 512 nodes, and one block for the edge.
const ANY_RANGE: &str = "\
max_block_send_distance = 33
max_block_generate_distance = 33
active_object_send_range_blocks = 33
";

/// Luanti checks no single player for cheating. Three times the usual steps make workers move
/// smoothly.
const SINGLE_PLAYER: &str = "\
overseer_local.single_player = true
anticheat_flags = nodigging, nointeraction, nomovement
dedicated_server_step = 0.03
";

/// No file may set these: they keep the server private and joinable, or are in `world.mt`.
const RESERVED: [&str; 19] = [
    "bind_address",
    "port",
    "ipv6_server",
    "server_announce",
    "serverlist_url",
    "prometheus_listener_address",
    "remote_media",
    "name",
    "default_password",
    "disallow_empty_password",
    "strict_protocol_version_checking",
    "protocol_version_min",
    "enable_mod_channels",
    "random_mod_load_order",
    "map-dir",
    "creative_mode",
    "enable_damage",
    "fixed_map_seed",
    "mg_name",
];

/// Luanti lets no mod set these, nor any `secure.` key. Mods can write a world's file, and worlds
/// are downloaded, so that file may not either.
const NOT_FOR_MODS: [&str; 3] = ["texture_path", "curl_verify_cert", "contentdb_url"];

/// Who is to play in a world. Any new name must give the world's key.
#[derive(Clone, Copy)]
pub enum Players<'a> {
    /// A single player, who is its administrator.
    One {
        /// The player's.
        name: &'a str,
        /// Their own, if they do not use the key.
        password: Option<&'a str>,
    },
    /// Several, who may each found a fortress.
    Several,
}

impl World {
    /// How the world plays.
    pub(super) fn chosen_settings(&self, folders: &Folders, players: Players) -> Result<String> {
        let mut settings = String::new();
        if self.uses_player_settings {
            let file = paths::variable("OVERSEER_LUANTI_CONF");
            let file = file.unwrap_or_else(|| folders.user.join("minetest.conf"));
            settings += &read(&file, is_the_players_to_set)?;
        }
        settings += ANY_RANGE;
        settings += match players {
            Players::One { .. } => SINGLE_PLAYER,
            Players::Several => "overseer_local.all_embark = true\n",
        };
        Ok(settings + &read(&self.dir.join(SETTINGS_FILE), is_the_worlds_to_set)?)
    }

    /// Who may enter it.
    pub(super) fn login_settings(&self, players: Players) -> Result<String> {
        let Players::One { name, password } = players else {
            return self.protection();
        };
        let mut settings = self.admit(name, password)?;
        if self.is_foreign() {
            settings += "overseer_local.foreign = true\n";
        }
        Ok(settings)
    }
}

fn is_reserved(key: &str) -> bool {
    RESERVED.contains(&key) || key.starts_with("overseer_local.")
}

fn is_the_players_to_set(key: &str) -> bool {
    // Luanti's menu keeps here the boxes that were ticked for its last new world.
    let is_left_over = key.starts_with("mg") && key.ends_with("flags");
    !is_reserved(key) && !is_left_over
}

fn is_the_worlds_to_set(key: &str) -> bool {
    !is_reserved(key) && !key.starts_with("secure.") && !NOT_FOR_MODS.contains(&key)
}

/// A missing file holds nothing.
fn read(file: &Path, is_wanted: fn(&str) -> bool) -> Result<String> {
    if !file.exists() {
        return Ok(String::new());
    }
    let shown = file.display();
    ensure!(file.is_file(), "{shown} is not a file");
    ensure!(
        file.metadata()?.len() <= MAX_FILE_BYTES,
        "{shown} is over 1 MiB, which is too large for settings"
    );
    conf::select(&files::read_text(file)?, is_wanted).with_context(|| format!("cannot use {shown}"))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::world::tests::folder;

    #[test]
    fn a_scratch_world_does_not_read_the_players_file() {
        let user = folder(&[("minetest.conf", "mobs_spawn = false")]);
        let folders = Folders {
            user: user.path().to_owned(),
            share: user.path().to_owned(),
        };
        let has_it = |world: World| {
            let settings = world.chosen_settings(&folders, Players::Several).unwrap();
            settings.contains("mobs_spawn = false\n")
        };
        assert!(has_it(World::open(folder(&[]).path(), None, None).unwrap()));
        assert!(!has_it(World::scratch(None, None).unwrap()));
    }

    #[test]
    fn only_the_player_can_trust_a_mod_and_nobody_can_open_the_server() {
        let text = "secure.trusted_mods = a\nbind_address =\nmg_flags = nocaves\nname = b\n";
        let dir = folder(&[("file", text)]);
        let kept = |is_wanted| read(&dir.path().join("file"), is_wanted).unwrap();
        assert_eq!(kept(is_the_players_to_set), "secure.trusted_mods = a\n");
        assert_eq!(kept(is_the_worlds_to_set), "mg_flags = nocaves\n");
    }

    #[test]
    fn a_file_past_the_limit_is_refused_by_name() {
        let dir = folder(&[("large", &"#".repeat(MAX_FILE_BYTES as usize + 1))]);
        let error = read(&dir.path().join("large"), |_| true).unwrap_err();
        assert!(error.to_string().contains("large is over 1 MiB"));
    }
}
