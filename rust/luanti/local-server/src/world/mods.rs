//! Which mods Luanti will load in a world. It would start without one that is missing, and the
//! map would fill with unknown nodes.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};

use anyhow::{Result, ensure};

use super::modpack::MODPACK;
use super::{WORLD_MT, World};
use crate::conf::Conf;
use crate::luanti::{Folders, mod_path};
use crate::{Luanti, files};

const ENABLING: &str = "load_mod_";
/// Ends the search of a modpack that is linked into itself.
const MAX_DEPTH: usize = 8;

pub(super) struct Mod {
    pub name: String,
    /// What `world.mt` calls this copy, such as `mods/mesecons/mesecons_wires`.
    place: String,
}

impl World {
    /// Fails if its game or one of the mods that it enables is not installed.
    pub fn check_mods(&self, luanti: &Luanti) -> Result<()> {
        self.other_mods(luanti, &luanti.folders()?).map(drop)
    }

    /// The names of its mods, apart from our copy of the modpack, if all are installed.
    pub(super) fn other_mods(
        &self,
        luanti: &Luanti,
        folders: &Folders,
    ) -> Result<BTreeSet<String>> {
        let Some(id) = &self.game else {
            // Luanti gives a world that carries its game none of the installed mods.
            return self.resolve(Some(&self.dir.join("game")), &[]);
        };
        let game = luanti.game(id)?.dir;
        let mut installed = mods_in(&folders.user.join("mods"), "mods");
        let is_users = |game: &PathBuf| game.starts_with(folders.user.join("games"));
        if !game.as_ref().is_some_and(is_users) {
            installed.extend(mods_in(&folders.share.join("mods"), "share"));
        }
        for dir in mod_path().iter().flat_map(std::path::absolute) {
            installed.extend(mods_in(&dir, &dir.to_string_lossy()));
        }
        self.resolve(game.as_deref(), &installed)
    }

    fn resolve(&self, game: Option<&Path>, installed: &[Mod]) -> Result<BTreeSet<String>> {
        let is_ours =
            |each: &Mod| self.has_modpack() && Path::new(&each.place).starts_with(MODPACK);
        let (ours, mut carried): (Vec<_>, Vec<_>) =
            (mods_in(&self.dir.join("worldmods"), "worldmods").into_iter()).partition(is_ours);
        carried.extend(game.iter().flat_map(|dir| mods_in(&dir.join("mods"), "")));
        let mut names: BTreeSet<_> = carried.into_iter().map(|each| each.name).collect();

        let conf = Conf::read(&self.dir.join(WORLD_MT))?;
        let mut missing = BTreeSet::new();
        for key in conf.keys() {
            let (Some(name), Some(value)) = (key.strip_prefix(ENABLING), conf.get(key)) else {
                continue;
            };
            let is_any_copy = conf.flag(key) == Some(true);
            let is_meant = |each: &Mod| each.name == name && (is_any_copy || each.place == value);
            let is_carried = names.contains(name) || ours.iter().any(|each| each.name == name);
            if installed.iter().any(is_meant) {
                names.insert(name.to_owned());
            } else if is_any_copy && !is_carried {
                missing.insert(name.to_owned());
            } else if value.contains(['/', '\\']) && !is_carried {
                missing.insert(format!("{name} (in {value})"));
            }
        }
        ensure!(
            missing.is_empty(),
            "this world uses mods that are not installed: {}. Install them, or switch them off in {}",
            Vec::from_iter(missing).join(", "),
            self.dir.join(WORLD_MT).display()
        );
        Ok(names)
    }
}

/// The mods in a folder and in its modpacks. As in Luanti, what cannot be read holds none.
pub(super) fn mods_in(dir: &Path, place: &str) -> Vec<Mod> {
    let (mut found, mut packs) = (Vec::new(), vec![(dir.to_owned(), place.to_owned(), 0)]);
    while let Some((pack, place, depth)) = packs.pop() {
        for dir in files::entries(&pack).unwrap_or_default() {
            let folder = files::name(&dir);
            let place = format!("{place}/{folder}");
            let has = |file: &str| dir.join(file).is_file();
            if folder.starts_with('.') || depth > MAX_DEPTH {
                continue;
            } else if has("modpack.conf") || has("modpack.txt") {
                packs.push((dir, place, depth + 1));
            } else if has("init.lua") {
                let conf = Conf::read(&dir.join("mod.conf")).unwrap_or_default();
                let name = conf.get("name").map_or(folder, String::from);
                found.push(Mod { name, place });
            }
        }
    }
    found
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::world::tests::folder;

    fn resolve(enabled: &str) -> Result<BTreeSet<String>> {
        let dir = folder(&[
            ("world/world.mt", &format!("gameid = g\r\n{enabled}")),
            ("world/worldmods/carried/init.lua", ""),
            ("game/mods/default/init.lua", ""),
            ("mods/pack/modpack.txt", ""),
            ("mods/pack/wires-master/init.lua", ""),
            ("mods/pack/wires-master/mod.conf", "name = wires"),
            ("mods/unused/init.lua", ""),
        ]);
        let installed = mods_in(&dir.path().join("mods"), "mods");
        World::resume(&dir.path().join("world"))?
            .resolve(Some(&dir.path().join("game")), &installed)
    }

    #[test]
    fn a_mod_is_found_wherever_luanti_looks() {
        for wires in ["true", "mods/pack/wires-master"] {
            let enabled = format!(
                "load_mod_wires={wires}\r\nload_mod_default = true\nload_mod_carried = mods/old\n\
                 load_mod_gone = false\nload_mod_unused = nil"
            );
            let names = Vec::from_iter(resolve(&enabled).unwrap());
            assert_eq!(names, ["carried", "default", "wires"]);
        }
    }

    #[test]
    fn each_missing_mod_is_named() {
        let error = resolve("load_mod_gone = true\nload_mod_wires = mods/wires").unwrap_err();
        let error = error.to_string();
        assert!(error.contains(": gone, wires (in mods/wires)."), "{error}");
    }
}
