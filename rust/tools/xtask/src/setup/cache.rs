//! The per-user tool cache: one folder for each thing installed.

use std::path::{Path, PathBuf};

use anyhow::{Context, Result};

use crate::{files, paths};

const MARKER: &str = ".complete";
const FORMAT: u32 = 1;

/// A folder of the cache, which counts as installed only once its marker is written.
pub struct Entry {
    pub dir: PathBuf,
    marker: String,
}

impl Entry {
    /// An entry is installed again when its `recipe` changes.
    pub fn new(name: &str, recipe: &str) -> Result<Self> {
        Ok(Self::at(paths::tools()?.join(name), recipe))
    }

    fn at(dir: PathBuf, recipe: &str) -> Self {
        // Installed programs hold their own path, so a cache that was moved is installed again too.
        let marker = format!("format {FORMAT}\n{recipe}\n{}\n", dir.display());
        Self { dir, marker }
    }

    pub fn is_installed(&self) -> bool {
        files::read_text(&self.dir.join(MARKER)).is_ok_and(|marker| marker == self.marker)
    }

    /// Has `install` create the folder, unless an earlier or a simultaneous run finished doing so.
    pub fn install(
        self,
        title: &str,
        install: impl FnOnce(&Path) -> Result<()>,
    ) -> Result<PathBuf> {
        if self.is_installed() {
            return Ok(self.dir);
        }
        // One lock for the whole cache, as installers share apt and their download folders.
        let _lock = files::lock(&self.dir.with_file_name(".lock"), "setting up tools")?;
        if !self.is_installed() {
            eprintln!("Getting {title}, once, into {}", self.dir.display());
            files::remove_dir(&self.dir)?;
            install(&self.dir).with_context(|| format!("cannot get {title}"))?;
            files::replace(&self.dir.join(MARKER), &self.marker)?;
        }
        Ok(self.dir)
    }
}

#[cfg(test)]
mod tests {
    use std::sync::atomic::{AtomicU32, Ordering};

    use anyhow::bail;

    use super::*;

    #[test]
    fn a_broken_off_install_starts_again_from_nothing() {
        let cache = files::scratch_dir().unwrap();
        let entry = |recipe| Entry::at(cache.path().join("tool"), recipe);
        let broken = entry("1").install("tool", |dir| {
            files::replace(&dir.join("half"), "")?;
            bail!("interrupted")
        });
        assert!(broken.is_err() && !entry("1").is_installed());
        let dir = entry("1").install("tool", files::create_dir).unwrap();
        assert!(!dir.join("half").exists());
        assert!(entry("1").is_installed() && !entry("2").is_installed());
    }

    #[test]
    fn simultaneous_runs_install_once() {
        let cache = files::scratch_dir().unwrap();
        let installs = AtomicU32::new(0);
        let install = |dir: &Path| {
            installs.fetch_add(1, Ordering::Relaxed);
            files::create_dir(dir)
        };
        std::thread::scope(|scope| {
            for _ in 0..8 {
                scope.spawn(|| {
                    Entry::at(cache.path().join("tool"), "1")
                        .install("tool", install)
                        .unwrap()
                });
            }
        });
        assert_eq!(installs.into_inner(), 1);
    }
}
