//! File chores whose errors name the file.

use std::fs::{self, File, TryLockError};
use std::io::{ErrorKind, Read, Seek, SeekFrom, Write};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use tempfile::{NamedTempFile, TempDir};
use walkdir::WalkDir;

use crate::process::interrupt;

const MAX_TEXT_BYTES: u64 = 16 << 20;

/// Creates a folder, with those above it.
pub fn create_dir(dir: &Path) -> Result<()> {
    fs::create_dir_all(dir).with_context(|| format!("cannot create {}", dir.display()))
}

/// Removes a folder with its contents, if it is there.
pub fn remove_dir(dir: &Path) -> Result<()> {
    match fs::remove_dir_all(dir) {
        Err(error) if error.kind() == ErrorKind::NotFound => Ok(()),
        result => result.with_context(|| format!("cannot remove {}", dir.display())),
    }
}

/// Removes a file, if it is there.
pub fn remove_file(file: &Path) -> Result<()> {
    match fs::remove_file(file) {
        Err(error) if error.kind() == ErrorKind::NotFound => Ok(()),
        result => result.with_context(|| format!("cannot remove {}", file.display())),
    }
}

/// Creates a folder, or takes one that is there, and lets only this user enter it.
pub fn create_private_dir(dir: &Path) -> Result<()> {
    create_dir(dir)?;
    #[cfg(unix)]
    fs::set_permissions(dir, std::os::unix::fs::PermissionsExt::from_mode(0o700))
        .with_context(|| format!("cannot make {} private", dir.display()))?;
    Ok(())
}

/// A folder that only this user can enter, removed on drop.
pub fn scratch_dir() -> Result<TempDir> {
    let mut builder = tempfile::Builder::new();
    builder.prefix("overseer-");
    #[cfg(unix)]
    builder.permissions(std::os::unix::fs::PermissionsExt::from_mode(0o700));
    builder.tempdir().context("cannot create a scratch folder")
}

/// Opens a file for reading.
pub fn open(path: &Path) -> Result<File> {
    File::open(path).with_context(|| format!("cannot read {}", path.display()))
}

/// All of a file.
pub fn read(path: &Path) -> Result<Vec<u8>> {
    fs::read(path).with_context(|| format!("cannot read {}", path.display()))
}

/// A text file of under 16 MiB.
pub fn read_text(path: &Path) -> Result<String> {
    let mut bytes = Vec::new();
    let mut file = open(path)?.take(MAX_TEXT_BYTES);
    file.read_to_end(&mut bytes)
        .with_context(|| format!("cannot read {}", path.display()))?;
    ensure!(file.limit() > 0, "{} is 16 MiB or more", path.display());
    Ok(String::from_utf8_lossy(&bytes).into_owned())
}

/// The end of a log that may have any size.
pub fn read_log(path: &Path) -> Result<String> {
    let mut file = open(path)?;
    let start = file.metadata()?.len().saturating_sub(MAX_TEXT_BYTES);
    file.seek(SeekFrom::Start(start))?;
    let mut bytes = Vec::new();
    file.take(MAX_TEXT_BYTES).read_to_end(&mut bytes)?;
    Ok(String::from_utf8_lossy(&bytes).into_owned())
}

/// Writes a file with mode 0600 and renames it into place. Nobody sees half of it, and a program
/// that has the old file open or loaded keeps the old one.
pub fn replace(path: &Path, contents: impl AsRef<[u8]>) -> Result<()> {
    let write = || -> Result<()> {
        let dir = path.parent().context("it has no folder")?;
        create_dir(dir)?;
        let mut file = NamedTempFile::new_in(dir)?;
        file.write_all(contents.as_ref())?;
        // Otherwise a power cut could leave an empty file in place of a world's key.
        file.as_file().sync_all()?;
        file.persist(path)?;
        Ok(())
    };
    write().with_context(|| format!("cannot write {}", path.display()))
}

/// Every file beneath a folder, sorted, leaving out hidden files and folders.
pub fn beneath(dir: &Path) -> Result<Vec<PathBuf>> {
    let walk = WalkDir::new(dir)
        .min_depth(1)
        .follow_links(true)
        .sort_by_file_name();
    let mut files = Vec::new();
    for entry in walk.into_iter().filter_entry(|entry| !is_hidden(entry)) {
        let entry = entry?;
        if entry.file_type().is_file() {
            files.push(entry.into_path());
        }
    }
    Ok(files)
}

fn is_hidden(entry: &walkdir::DirEntry) -> bool {
    entry.file_name().as_encoded_bytes().starts_with(b".")
}

/// What is directly in a folder, sorted. A missing folder holds nothing.
pub fn entries(dir: &Path) -> Result<Vec<PathBuf>> {
    if !dir.exists() {
        return Ok(Vec::new());
    }
    let walk = WalkDir::new(dir)
        .min_depth(1)
        .max_depth(1)
        .sort_by_file_name();
    walk.into_iter()
        .map(|entry| Ok(entry?.into_path()))
        .collect()
}

/// A path's last part.
pub fn name(path: &Path) -> String {
    path.file_name()
        .unwrap_or_default()
        .to_string_lossy()
        .into_owned()
}

/// Copies a file unless the copy is already the same, so that its timestamp stays meaningful.
pub fn sync_file(from: &Path, to: &Path) -> Result<()> {
    let contents = read(from)?;
    if fs::read(to).is_ok_and(|old| old == contents) {
        return Ok(());
    }
    replace(to, contents)?;
    Ok(fs::set_permissions(to, fs::metadata(from)?.permissions())?)
}

/// Makes `to` hold the visible files of `from` and no others, but for the `.uid` and `.import`
/// files that Godot writes beside them.
pub fn sync_dir(from: &Path, to: &Path) -> Result<()> {
    let wanted = beneath(from)?;
    create_dir(to)?;
    for file in beneath(to)? {
        let source = from.join(file.strip_prefix(to)?);
        let is_godots = (source.extension()).is_some_and(|end| end == "uid" || end == "import");
        let keep = source.is_file() || (is_godots && source.with_extension("").is_file());
        if !keep {
            remove_file(&file)?;
        }
    }
    // Luanti would take a folder left empty for a mod without an init.lua.
    for entry in WalkDir::new(to).min_depth(1).contents_first(true) {
        let entry = entry?;
        if entry.file_type().is_dir() && entries(entry.path())?.is_empty() {
            remove_dir(entry.path())?;
        }
    }
    for file in wanted {
        sync_file(&file, &to.join(file.strip_prefix(from)?))?;
    }
    Ok(())
}

/// Takes a lock that lasts until the file is dropped or this process dies, or `None` if it is held.
pub fn try_lock(path: &Path) -> Result<Option<File>> {
    create_dir(path.parent().context("a lock needs a folder")?)?;
    let failure = || format!("cannot lock {}", path.display());
    let file = File::create(path).with_context(failure)?;
    match file.try_lock() {
        Ok(()) => Ok(Some(file)),
        Err(TryLockError::WouldBlock) => Ok(None),
        Err(TryLockError::Error(error)) => Err(error).with_context(failure),
    }
}

/// Waits for a lock, saying once what the other holder is doing.
pub fn lock(path: &Path, activity: &str) -> Result<File> {
    if let Some(lock) = try_lock(path)? {
        return Ok(lock);
    }
    eprintln!("Waiting for another run that is {activity}");
    loop {
        interrupt::pause()?;
        if let Some(lock) = try_lock(path)? {
            return Ok(lock);
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn syncing_leaves_an_open_file_as_it_was() {
        let dir = scratch_dir().unwrap();
        let (from, to) = (dir.path().join("from"), dir.path().join("to"));
        replace(&from, "new").unwrap();
        replace(&to, "old").unwrap();
        let loaded = open(&to).unwrap();
        sync_file(&from, &to).unwrap();
        assert_eq!(std::io::read_to_string(loaded).unwrap(), "old");
        assert_eq!(read_text(&to).unwrap(), "new");
    }

    #[test]
    fn syncing_a_folder_drops_what_the_source_has_dropped() {
        let dir = scratch_dir().unwrap();
        for file in [
            "from/a.gdshader",
            "to/a.gdshader.uid",
            "to/b.gdshader.uid",
            "to/old/init.lua",
        ] {
            replace(&dir.path().join(file), "").unwrap();
        }
        let to = dir.path().join("to");
        sync_dir(&dir.path().join("from"), &to).unwrap();
        assert_eq!(
            entries(&to).unwrap(),
            [to.join("a.gdshader"), to.join("a.gdshader.uid")]
        );
    }
}
