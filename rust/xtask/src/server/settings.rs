//! The settings file of a local server.

use std::path::Path;

use anyhow::{Result, ensure};

use super::ADDRESS;
use crate::files;

/// What a suite or a scenario may override. Worlds start at eight in the morning.
const DEFAULTS: &str = "\
enable_mod_channels = true
enable_damage = true
mg_name = v7
world_start_time = 8000
";

/// For a world with its one player on this machine. Three times the usual steps make workers move
/// smoothly, and give the modpack its budget as often.
pub const PLAYED_LOCALLY: &str = "dedicated_server_step = 0.03\n";

/// Writes the settings. Luanti takes the last value of a key, so `extra` can override the defaults
/// but cannot make the server public.
pub fn render(seed: Option<u64>, port: u16, extra: &str) -> String {
    let seed = seed.map(|seed| seed.to_string()).unwrap_or_default();
    // Debian's build opens a metrics port, and dies if it is taken.
    let private = format!(
        "bind_address = {ADDRESS}\nport = {port}\nipv6_server = false\nserver_announce = false\n\
         prometheus_listener_address = {ADDRESS}:0\n"
    );
    // Also first, because an unclosed group or multi-line value in `extra` swallows what follows.
    format!("{private}{DEFAULTS}fixed_map_seed = {seed}\n{extra}\n{private}")
}

/// Settings under which no new name can join without the password in a file.
pub fn protected_by(password_file: &Path) -> Result<String> {
    let text = files::read_text(password_file)?;
    let password = text.trim();
    ensure!(
        !password.is_empty() && !password.contains('\n'),
        "{} must hold a password, on one line",
        password_file.display()
    );
    Ok(format!(
        "default_password = {password}\ndisallow_empty_password = true\n"
    ))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn extra_settings_override_defaults_but_not_privacy() {
        let text = render(
            Some(7),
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
        let text = render(None, 1234, "motd = {");
        assert!(
            text.split_once("motd")
                .unwrap()
                .0
                .contains("bind_address = 127.0.0.1\n")
        );
    }

    #[test]
    fn an_emptied_password_file_does_not_open_the_server() {
        let dir = files::scratch_dir().unwrap();
        let file = dir.path().join("password");
        files::replace(&file, "\n").unwrap();
        assert!(protected_by(&file).is_err());
    }
}
