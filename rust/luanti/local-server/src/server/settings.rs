//! The settings file of a local server.

use super::ADDRESS;
use crate::world::{MapOptions, WorldOptions};

/// What a suite or a scenario may override. Worlds start at eight in the morning.
const DEFAULTS: &str = "\
enable_mod_channels = true
world_start_time = 8000
";

/// Lets every new name in a scratch world found a fortress.
pub const ALL_EMBARK: &str = "default_privs = interact, shout, embark\n";

/// Writes the settings. Luanti takes the last value of a key, so `extra` can override the defaults
/// but cannot make the server public.
pub(super) fn render(rules: &WorldOptions, land: &MapOptions, port: u16, extra: &str) -> String {
    let MapOptions { seed, mapgen } = land;
    let mapgen = if mapgen.is_empty() { "v7" } else { mapgen };
    // The server reads these from here alone, and a map that exists keeps its own.
    let world = format!(
        "fixed_map_seed = {seed}\nmg_name = {mapgen}\ncreative_mode = {}\nenable_damage = {}\n",
        rules.creative, rules.damage
    );
    // Debian's build opens a metrics port, and dies if it is taken.
    let private = format!(
        "bind_address = {ADDRESS}\nport = {port}\nipv6_server = false\nserver_announce = false\n\
         prometheus_listener_address = {ADDRESS}:0\noverseer_local.active = true\n"
    );
    // Also first, because an unclosed group or multi-line value in `extra` swallows what follows.
    format!("{private}{DEFAULTS}{world}{extra}\n{private}")
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn extra_settings_override_defaults_but_not_privacy() {
        let text = render(
            &WorldOptions::usual("world".as_ref()),
            &MapOptions {
                seed: "7".into(),
                ..MapOptions::default()
            },
            1234,
            "enable_mod_channels = false\nserver_announce = true",
        );
        let value = |key: &str| {
            text.lines()
                .rev()
                .find_map(|line| line.strip_prefix(&format!("{key} = ")))
        };
        assert_eq!(value("enable_mod_channels"), Some("false"));
        assert_eq!(value("server_announce"), Some("false"));
        assert_eq!(value("bind_address"), Some("127.0.0.1"));
        assert_eq!(value("fixed_map_seed"), Some("7"));
    }

    #[test]
    fn an_unclosed_value_cannot_swallow_the_address() {
        let text = render(
            &WorldOptions::usual("world".as_ref()),
            &MapOptions::default(),
            1234,
            "motd = {",
        );
        assert!(
            text.split_once("motd")
                .unwrap()
                .0
                .contains("bind_address = 127.0.0.1\n")
        );
    }
}
