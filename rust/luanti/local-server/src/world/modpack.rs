//! A world's copy of the modpack, which a foreign world gets only with its player's consent.
//!
//! A world is foreign unless we created it, or it had our copy before we began to ask.

use std::collections::BTreeSet;
use std::path::Path;

use anyhow::{Result, ensure};

use super::directory::SEED_KEY;
use super::mods::mods_in;
use super::{ABOUT, OWN_FOLDER, WORLD_MT, World, leftovers};
use crate::conf::Conf;
use crate::files;

pub(super) const MODPACK: &str = "worldmods/overseer_modpack";
/// Marks the modpack's folder as a copy that may be overwritten.
const COPY_MARKER: &str = ".copied_by_xtask";
const FOREIGN: &str = "foreign";

/// Whether a world is to have the modpack.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Modpack {
    /// Yes, unless it [`needs_consent`].
    IfAgreed,
    /// Yes: the player has agreed.
    Add,
    /// No. A world that has it already is refused.
    Skip,
}

/// Whether the player must agree before this world gets the modpack.
pub fn needs_consent(dir: &Path) -> bool {
    !has_copy(dir) && is_foreign(dir)
}

pub(super) fn has_copy(dir: &Path) -> bool {
    dir.join(MODPACK).join(COPY_MARKER).exists()
}

fn is_foreign(dir: &Path) -> bool {
    let read = |file: &Path| Conf::read(file).unwrap_or_default();
    let world_mt = dir.join(WORLD_MT);
    let is_marked = !world_mt.exists() || has_copy(dir) || read(&world_mt).get(SEED_KEY).is_some();
    !is_marked || read(&dir.join(OWN_FOLDER).join(ABOUT)).flag(FOREIGN) == Some(true)
}

impl World {
    /// Whether it has our copy of the modpack.
    pub fn has_modpack(&self) -> bool {
        has_copy(&self.dir)
    }

    /// Whether it was there before us, so that nothing is founded in it unasked.
    pub fn is_foreign(&self) -> bool {
        is_foreign(&self.dir)
    }

    /// Refuses [`Modpack::Skip`] where the modpack's nodes would be left unknown.
    pub fn check_modpack_use(&self, wanted: Modpack) -> Result<()> {
        ensure!(
            wanted != Modpack::Skip || !self.has_modpack(),
            "{} has the Overseer modpack already; to play without it, remove Overseer from the \
             world first, in the menu or with `cargo xtask remove-overseer`",
            self.dir.display()
        );
        Ok(())
    }

    /// Brings the world's copy of the modpack up to date.
    pub fn install_modpack(&self, source: &Path) -> Result<()> {
        ensure!(
            source.join("modpack.conf").is_file(),
            "the Overseer modpack is missing from {}",
            source.display()
        );
        let copy = self.dir.join(MODPACK);
        ensure!(
            self.has_modpack() || files::entries(&copy)?.is_empty(),
            "{} was not put there by Overseer; move it away, so that it is not overwritten",
            copy.display()
        );
        files::replace(&copy.join(COPY_MARKER), "")?;
        files::sync_dir(source, &copy)
    }

    /// Installs the modpack or leaves it out. `others` names the world's other mods.
    pub(super) fn settle_modpack(
        &self,
        source: &Path,
        wanted: Modpack,
        others: &BTreeSet<String>,
    ) -> Result<()> {
        self.check_modpack_use(wanted)?;
        let is_asked = needs_consent(&self.dir);
        if is_asked && wanted == Modpack::Add {
            check_names(source, others)?;
            leftovers::check_backend(&self.dir)?;
        }
        // Noted first, since the copy would make the world look like one of ours.
        if is_asked || wanted == Modpack::Skip {
            self.note(FOREIGN, true)?;
        }
        match wanted {
            Modpack::Skip => Ok(()),
            Modpack::IfAgreed if is_asked => Ok(()),
            Modpack::IfAgreed | Modpack::Add => self.install_modpack(source),
        }
    }
}

/// Of two mods with one name, Luanti loads only one.
fn check_names(source: &Path, others: &BTreeSet<String>) -> Result<()> {
    let ours = BTreeSet::from_iter(mods_in(source, "").into_iter().map(|each| each.name));
    let shared: Vec<_> = ours.intersection(others).map(String::as_str).collect();
    ensure!(
        shared.is_empty(),
        "this world has its own mods under names that the Overseer modpack uses ({}), so it can \
         only be played as it is",
        shared.join(", ")
    );
    Ok(())
}

#[cfg(test)]
mod tests {
    use tempfile::TempDir;

    use super::*;
    use crate::world::tests::folder;

    fn settle(dir: &TempDir, wanted: Modpack, others: &[&str]) -> Result<World> {
        let source = folder(&[("modpack.conf", ""), ("rooms/init.lua", "")]);
        let others = others.iter().map(|&name| name.to_owned()).collect();
        let world = World::open(dir.path(), None, None)?;
        world.settle_modpack(source.path(), wanted, &others)?;
        Ok(world)
    }

    #[test]
    fn worlds_that_were_made_or_opened_before_are_not_asked_about() {
        let marker = format!("{MODPACK}/{COPY_MARKER}");
        for dir in [
            folder(&[]),
            folder(&[("world.mt", "gameid = g\noverseer_seed = \n")]),
            folder(&[("world.mt", "gameid = g\n"), (&marker, "")]),
        ] {
            let world = settle(&dir, Modpack::IfAgreed, &[]).unwrap();
            assert!(world.has_modpack() && !world.is_foreign());
        }
    }

    #[test]
    fn a_foreign_world_needs_consent_once_and_stays_foreign() {
        let dir = folder(&[("world.mt", "gameid = g\n")]);
        assert!(!settle(&dir, Modpack::IfAgreed, &[]).unwrap().has_modpack());
        assert!(needs_consent(dir.path()));
        assert!(settle(&dir, Modpack::Add, &[]).unwrap().is_foreign());
        assert!(!needs_consent(dir.path()));
        assert!(settle(&dir, Modpack::Skip, &[]).is_err());
    }

    #[test]
    fn a_world_of_ours_that_was_played_without_it_is_asked_about() {
        let dir = folder(&[("world.mt", "gameid = g\noverseer_seed = 7\n")]);
        settle(&dir, Modpack::Skip, &[]).unwrap();
        assert!(needs_consent(dir.path()));
    }

    #[test]
    fn it_is_not_added_where_it_would_harm_or_could_not_be_removed() {
        for (backend, other, cause) in [("sqlite3", "rooms", "(rooms)"), ("redis", "a", "redis")] {
            let dir = folder(&[("world.mt", &format!("gameid = g\nbackend = {backend}"))]);
            let refusal = settle(&dir, Modpack::Add, &[other]).err().unwrap();
            assert!(refusal.to_string().contains(cause), "{refusal}");
            assert_eq!(files::entries(dir.path()).unwrap().len(), 1);
        }
    }

    #[test]
    fn the_users_mods_are_never_overwritten() {
        let mine = format!("{MODPACK}/mine.lua");
        let dir = folder(&[("world.mt", "gameid = minetest"), (&mine, "")]);
        let refusal = settle(&dir, Modpack::Add, &[]).err().unwrap();
        assert!(refusal.to_string().contains("move it away"));
        assert!(dir.path().join(mine).exists());
    }
}
