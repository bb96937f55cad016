//! Media files on disk, each named by the SHA-1 of its contents.

use std::fs::{self, File};
use std::io::{self, Read, Write};
use std::path::{Path, PathBuf};

use sha1::{Digest, Sha1};
use tempfile::NamedTempFile;

use crate::transport::MAX_MESSAGE;

pub(crate) type Hash = [u8; 20];

/// The number is the version of the layout.
const FOLDER: &str = "media-1";

pub(crate) fn hash_of(data: &[u8]) -> Hash {
    Sha1::digest(data).into()
}

#[derive(Debug)]
pub(crate) struct Cache {
    folder: PathBuf,
}

impl Cache {
    pub fn new(cache_dir: &Path) -> Self {
        Self {
            folder: cache_dir.join(FOLDER),
        }
    }

    /// The file with this hash. `None` when it is missing, unreadable or damaged.
    pub fn load(&self, hash: &Hash) -> Option<Vec<u8>> {
        let mut data = Vec::new();
        File::open(self.path(hash))
            .ok()?
            .take(MAX_MESSAGE as u64)
            .read_to_end(&mut data)
            .ok()?;
        (hash_of(&data) == *hash).then_some(data)
    }

    /// Writes a file whole or not at all, so several games can share the folder.
    pub fn store(&self, hash: &Hash, data: &[u8]) -> io::Result<()> {
        fs::create_dir_all(&self.folder)?;
        let mut file = NamedTempFile::new_in(&self.folder)?;
        file.write_all(data)?;
        file.persist(self.path(hash))?;
        Ok(())
    }

    pub fn folder(&self) -> &Path {
        &self.folder
    }

    fn path(&self, hash: &Hash) -> PathBuf {
        self.folder.join(
            hash.iter()
                .map(|byte| format!("{byte:02x}"))
                .collect::<String>(),
        )
    }
}
