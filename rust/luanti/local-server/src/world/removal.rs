//! Taking out of a world all that we have put in.

use std::fs;
use std::path::Path;

use anyhow::{Result, ensure};
use serde_json::json;

use super::account::KEY;
use super::directory::{MAPGEN_KEY, SEED_KEY};
use super::modpack::{MODPACK, has_copy};
use super::mods::mods_in;
use super::{LOCK, MAP_META, OWN_FOLDER, Players, WORLD_MT, World, leftovers};
use crate::conf::Conf;
use crate::process::interrupt;
use crate::server::{LOCAL_MOD, Server};
use crate::{Luanti, files};

const ZONE_FOLDER: &str = "overseer_zone";
/// What `mod/removal.lua` is to do, and what it logs when it has.
const ORDERS: &str = "removal.json";
const DONE: &str = "Overseer's things are removed";

pub(super) fn has_our_files(dir: &Path) -> bool {
    has_copy(dir) || dir.join(OWN_FOLDER).join(KEY).exists()
}

impl World {
    /// Takes out the modpack with its nodes, items and records, the accounts that need the world's
    /// key, and our files. Those go last, so that a removal that fails can be tried again.
    pub fn remove_overseer(self, luanti: &Luanti, modpack: &Path) -> Result<()> {
        let world = match has_our_files(&self.dir) {
            true => self.remove_saved_things(luanti, modpack)?,
            false => self,
        };
        world.remove_files()
    }

    fn remove_saved_things(self, luanti: &Luanti, modpack: &Path) -> Result<Self> {
        let folders = luanti.folders()?;
        let others = self.other_mods(luanti, &folders)?;
        let mut mods = Vec::new();
        if self.has_modpack() {
            leftovers::check_backend(&self.dir)?;
            self.install_modpack(modpack)?;
            mods.extend(mods_in(modpack, "").into_iter().map(|each| each.name));
            // A world that also enables an installed modpack goes on using that.
            mods.retain(|name| !others.contains(name));
        }
        let orders = json!({
            "mods": mods,
            "blocks": if mods.is_empty() { Vec::new() } else { leftovers::blocks(&self.dir, &mods)? },
            "disposable": if self.is_foreign() { leftovers::empty_handed(&self.dir)? } else { Vec::new() },
        });
        files::replace(&self.file(ORDERS), orders.to_string())?;
        // Mods must load as they do in play. With no administrator, privileges read as stored.
        let name = &self.first_player();
        let password = None;
        let settings = self.chosen_settings(&folders, Players::One { name, password })?
            + &self.protection()?
            + &format!("overseer_local.removal = {OWN_FOLDER}/{ORDERS}\n");
        let world = run_to_end(Server::spawn(luanti, self, 0, &settings)?)?;
        for name in &mods {
            leftovers::erase(&world.dir, name)?;
        }
        Ok(world)
    }

    fn remove_files(self) -> Result<()> {
        let has_our_keys = Conf::read(&self.dir.join(WORLD_MT))?
            .get(SEED_KEY)
            .is_some();
        // Until there is a map, the keys are all that holds the player's choices.
        if has_our_keys && self.dir.join(MAP_META).exists() {
            self.edit_world_mt(|conf| {
                conf.remove(SEED_KEY);
                conf.remove(MAPGEN_KEY);
            })?;
        }
        if self.has_modpack() {
            files::remove_dir(&self.dir.join(MODPACK))?;
        }
        files::remove_dir(&self.dir.join(LOCAL_MOD))?;
        // This fails, as it should, if the player has mods there.
        let _ = fs::remove_dir(self.dir.join("worldmods"));
        files::remove_dir(&self.dir.join(ZONE_FOLDER))?;
        // The lock and its folder go when the world is dropped.
        let own = files::entries(&self.dir.join(OWN_FOLDER))?;
        (own.iter().filter(|file| !file.ends_with(LOCK)))
            .try_for_each(|file| files::remove_file(file))
    }
}

fn run_to_end(mut server: Server) -> Result<World> {
    let status = loop {
        match server.exited()? {
            Some(status) => break status,
            None => interrupt::pause()?,
        }
    };
    ensure!(
        status.success() && server.log()?.contains(DONE),
        "the server that was to clear the world ended with {status}; its log is {}\n{}",
        server.log_file().display(),
        server.cause()
    );
    Ok(server.into_world())
}
