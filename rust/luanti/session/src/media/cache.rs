//! Media files on disk, each named by the SHA-1 of its contents.

use std::fs::{self, File};
use std::io::{self, Read, Write};
use std::path::{Path, PathBuf};
use std::time::{Duration, SystemTime};

use sha1::{Digest, Sha1};
use tempfile::NamedTempFile;

use crate::transport::MAX_MESSAGE;

pub(crate) type Hash = [u8; 20];

/// The number is the version of the layout.
const FOLDER: &str = "media-1";
/// A file's date says when it was last used, to within this.
const DATE_PRECISION: Duration = Duration::from_secs(3600);

pub(crate) fn hash_of(data: &[u8]) -> Hash {
    Sha1::digest(data).into()
}

pub(super) fn hex(hash: &Hash) -> String {
    hash.iter().map(|byte| format!("{byte:02x}")).collect()
}

#[derive(Debug)]
pub(super) struct Cache {
    folder: PathBuf,
    limit: u64,
    /// Bytes stored since the folder was last measured.
    stored: u64,
    /// How many may be stored before it is measured again.
    room: u64,
}

impl Cache {
    pub fn new(cache_dir: &Path, limit: u64) -> Self {
        Self {
            folder: cache_dir.join(FOLDER),
            limit,
            stored: 0,
            room: 0,
        }
    }

    /// The file with this hash. `None` when it is missing, unreadable or damaged.
    pub fn load(&self, hash: &Hash) -> Option<Vec<u8>> {
        let mut file = File::open(self.folder.join(hex(hash))).ok()?;
        let metadata = file.metadata().ok()?;
        let length = usize::try_from(metadata.len()).ok();
        let mut data = vec![0; length.filter(|length| *length <= MAX_MESSAGE)?];
        file.read_exact(&mut data).ok()?;
        let age = metadata
            .modified()
            .ok()
            .and_then(|date| date.elapsed().ok());
        if age.is_none_or(|age| age > DATE_PRECISION) {
            // Without this the file is merely pruned too soon.
            file.set_modified(SystemTime::now()).ok();
        }
        (hash_of(&data) == *hash).then_some(data)
    }

    /// Writes a file whole or not at all, so several games can share the folder.
    pub fn store(&mut self, hash: &Hash, data: &[u8]) -> io::Result<()> {
        let mut file = NamedTempFile::new_in(&self.folder).or_else(|_| {
            fs::create_dir_all(&self.folder)?;
            NamedTempFile::new_in(&self.folder)
        })?;
        file.write_all(data)?;
        file.persist(self.folder.join(hex(hash)))?;
        self.stored += data.len() as u64;
        Ok(())
    }

    /// If the folder may have outgrown its limit, removes the files that were used longest ago.
    pub fn prune_if_due(&mut self) {
        if self.stored <= self.room {
            return;
        }
        let entries = fs::read_dir(&self.folder).into_iter().flatten().flatten();
        let mut files: Vec<_> = entries
            .filter_map(|entry| {
                let metadata = entry.metadata().ok().filter(fs::Metadata::is_file)?;
                Some((metadata.modified().ok()?, metadata.len(), entry.path()))
            })
            .collect();
        let mut total: u64 = files.iter().map(|(_, length, _)| length).sum();
        if total > self.limit {
            files.sort_unstable();
            // Some room is left, so that the next file does not start this again.
            for (_, length, path) in files {
                if total > self.limit - self.limit / 8 && fs::remove_file(path).is_ok() {
                    total -= length;
                }
            }
        }
        (self.stored, self.room) = (0, self.limit.saturating_sub(total));
    }

    pub fn folder(&self) -> &Path {
        &self.folder
    }
}
