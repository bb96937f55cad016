//! Who may enter a world.
//!
//! Each world has a random key, which every new name must give. A password that a person has
//! chosen is never written anywhere: the server is given only what it would store in its place.

use std::path::PathBuf;

use anyhow::{Result, ensure};
use base64::Engine;
use base64::engine::general_purpose::STANDARD_NO_PAD;
use sha2::Sha256;
use srp::client::SrpClient;
use srp::groups::G_2048;

use super::{MAP_META, World};
use crate::conf;
use crate::files;

/// The player of a world that has had no other.
pub const DEFAULT_PLAYER: &str = "overseer";
const MAX_NAME_LENGTH: usize = 19;
pub(super) const KEY: &str = "password";

/// Refuses a name that a server would.
pub fn check_player_name(name: &str) -> Result<()> {
    ensure!(
        !name.eq_ignore_ascii_case("singleplayer"),
        "Luanti servers refuse this name"
    );
    let allowed = |c: char| c.is_ascii_alphanumeric() || c == '_' || c == '-';
    ensure!(
        (1..=MAX_NAME_LENGTH).contains(&name.len()) && name.chars().all(allowed),
        "a name has 1 to {MAX_NAME_LENGTH} letters, digits, _ or -"
    );
    Ok(())
}

impl World {
    /// The name under which it was first started.
    pub fn first_player(&self) -> String {
        let about = self.about().unwrap_or_default();
        about.get("player").unwrap_or(DEFAULT_PLAYER).to_owned()
    }

    /// The file that holds this world's key, created on first use.
    pub fn key_file(&self) -> Result<PathBuf> {
        let file = self.file(KEY);
        if !file.exists() {
            let key = format!("{:016x}{:016x}", getrandom::u64()?, getrandom::u64()?);
            files::replace(&file, key)?;
        }
        Ok(file)
    }

    /// The password of every account that was not given one of its own.
    pub fn key(&self) -> Result<String> {
        let file = self.key_file()?;
        let key = files::read_text(&file)?.trim().to_owned();
        ensure!(
            !key.is_empty() && conf::is_one_value(&key),
            "{} must hold a password, on one line",
            file.display()
        );
        Ok(key)
    }

    /// Settings under which no new name can join without the key.
    pub(super) fn protection(&self) -> Result<String> {
        let key = self.key()?;
        Ok(format!(
            "default_password = {key}\ndisallow_empty_password = true\n"
        ))
    }

    /// Settings under which `player` runs the world, with a password of their own or else the key.
    pub(super) fn admit(&self, player: &str, password: Option<&str>) -> Result<String> {
        check_player_name(player)?;
        let settings = format!("{}name = {player}\n", self.protection()?);
        // A later name may turn out to be refused, and must not take the world from its first.
        if !self.dir.join(MAP_META).exists() {
            self.note("player", player)?;
        }
        let Some(password) = password else {
            return Ok(settings);
        };
        ensure!(!password.is_empty(), "the password must not be empty");
        Ok(format!(
            "{settings}overseer_local.account_verifier = {}\n",
            verifier(player, password)?
        ))
    }
}

/// A password as Luanti's accounts hold it.
fn verifier(player: &str, password: &str) -> Result<String> {
    let mut salt = [0; 16];
    getrandom::fill(&mut salt)?;
    let name = player.to_ascii_lowercase();
    let client = SrpClient::<Sha256>::new(&G_2048);
    let verifier = client.compute_verifier(name.as_bytes(), password.as_bytes(), &salt);
    let [salt, verifier] = [&salt[..], &verifier].map(|bytes| STANDARD_NO_PAD.encode(bytes));
    Ok(format!("#1#{salt}#{verifier}"))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[cfg(unix)]
    #[test]
    fn each_world_keeps_its_own_private_key() {
        use std::os::unix::fs::PermissionsExt;
        let worlds = [(); 2].map(|()| World::scratch(None, None).unwrap());
        assert_eq!(worlds[0].key().unwrap(), worlds[0].key().unwrap());
        assert_ne!(worlds[0].key().unwrap(), worlds[1].key().unwrap());
        let mode = |path: &std::path::Path| path.metadata().unwrap().permissions().mode() & 0o777;
        let file = worlds[0].key_file().unwrap();
        assert_eq!([mode(&file), mode(file.parent().unwrap())], [0o600, 0o700]);
    }

    #[test]
    fn an_emptied_key_file_does_not_open_the_server() {
        let world = World::scratch(None, None).unwrap();
        files::replace(&world.key_file().unwrap(), "\n").unwrap();
        assert!(world.protection().is_err());
    }

    #[test]
    fn a_world_stays_its_first_players() {
        let world = World::scratch(None, None).unwrap();
        assert_eq!(world.first_player(), DEFAULT_PLAYER);
        world.admit("bo", None).unwrap();
        files::replace(&world.dir.join(MAP_META), "").unwrap();
        let settings = world.admit("ana", Some("my own words")).unwrap();
        assert!(settings.contains(&world.protection().unwrap()));
        assert!(!settings.contains("my own words"));
        assert_eq!(world.first_player(), "bo");
        assert!(world.admit("a\nserver_announce = true", None).is_err());
    }
}
