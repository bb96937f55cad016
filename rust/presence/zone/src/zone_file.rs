//! The file in the world's folder that tells the modpack of this zone, and holds their shared key.

use std::fs::{self, File};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use overseer_local_server::files;
use serde_json::json;

const FOLDER: &str = "overseer_zone";

/// The file goes when this is dropped.
pub struct ZoneFile {
    /// New at each start, so no ticket outlasts its zone.
    pub key: String,
    file: PathBuf,
    _lock: File,
}

impl ZoneFile {
    pub fn claim(world: &Path) -> Result<Self> {
        let shown = world.display();
        ensure!(
            world.join("world.mt").is_file(),
            "{shown} is not a Luanti world: it has no world.mt"
        );
        let folder = world.join(FOLDER);
        files::create_private_dir(&folder)?;
        let lock = files::try_lock(&folder.join("lock"))?;
        Ok(Self {
            _lock: lock.with_context(|| format!("another zone is running for {shown}"))?,
            key: hex::encode(rand::random::<[u8; 32]>()),
            file: folder.join("zone.json"),
        })
    }

    pub fn publish(&self, address: &str, port: u16, certificate: &[u8]) -> Result<()> {
        let certificate = hex::encode(certificate);
        let zone_file = json!({"version": 1, "key": self.key, "address": address, "port": port, "certificate": certificate});
        files::replace(&self.file, zone_file.to_string())
    }
}

impl Drop for ZoneFile {
    fn drop(&mut self) {
        // One that is left behind only has clients knock in vain.
        let _ = fs::remove_file(&self.file);
    }
}
