//! The mod that a world holds while we serve it. Its source is in this crate's `mod/`.

use std::fs;
use std::path::{Path, PathBuf};

use anyhow::Result;

use crate::files;

/// Its place in a world.
pub const FOLDER: &str = "worldmods/zz_overseer_local";

const FILES: [(&str, &str); 7] = [
    ("accounts.lua", include_str!("../../mod/accounts.lua")),
    ("in_use.lua", include_str!("../../mod/in_use.lua")),
    ("lifeline.lua", include_str!("../../mod/lifeline.lua")),
    ("removal.lua", include_str!("../../mod/removal.lua")),
    (
        "single_player.lua",
        include_str!("../../mod/single_player.lua"),
    ),
    ("mod.conf", include_str!("../../mod/mod.conf")),
    // Last, so that no Luanti runs half of it.
    ("init.lua", include_str!("../../mod/init.lua")),
];

/// Dropping it takes the mod away again.
pub(super) struct LocalMod(PathBuf);

impl LocalMod {
    pub fn install(world: &Path) -> Result<Self> {
        let installed = Self(world.join(FOLDER));
        for (name, text) in FILES {
            files::replace(&installed.0.join(name), text)?;
        }
        Ok(installed)
    }
}

impl Drop for LocalMod {
    fn drop(&mut self) {
        // A copy that stays does nothing in another Luanti. `worldmods` goes only if it is empty.
        let _ = files::remove_dir(&self.0);
        let _ = self.0.parent().map(fs::remove_dir);
    }
}
