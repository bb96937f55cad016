//! Noticing a stock Luanti in a world. It takes no lock, but keeps the world's databases open.

use std::path::{Path, PathBuf};

use anyhow::{Result, bail};

const DATABASES: [&str; 5] = [
    "map.sqlite",
    "mod_storage.sqlite",
    "players.sqlite",
    "auth.sqlite",
    "map.db/LOCK",
];

/// Fails if a program has one of the world's databases open for writing.
pub(super) fn check(dir: &Path) -> Result<()> {
    let databases = DATABASES.iter().map(|name| dir.join(name).canonicalize());
    let databases: Vec<_> = databases.flatten().collect();
    if !databases.is_empty()
        && let Some(program) = writer(&databases)
    {
        bail!(
            "{} is open in {program}; close it there first",
            dir.display()
        );
    }
    Ok(())
}

/// Other users' processes cannot be looked into, and any process may end meanwhile.
#[cfg(target_os = "linux")]
fn writer(databases: &[PathBuf]) -> Option<String> {
    use std::fs;
    use std::os::unix::fs::MetadataExt;

    // A sandbox may know a file by another path, so only its name is compared before its inode.
    let identity = |path: &Path| path.metadata().ok().map(|file| (file.dev(), file.ino()));
    let writes_database = |link: &Path| {
        let is_writable = link.symlink_metadata().ok()?.mode() & 0o200 != 0;
        let target = fs::read_link(link).ok()?;
        let database = (databases.iter()).find(|file| file.file_name() == target.file_name())?;
        Some(is_writable && identity(link)? == identity(database)?)
    };
    fs::read_dir("/proc").ok()?.flatten().find_map(|process| {
        let id: u32 = process.file_name().to_str()?.parse().ok()?;
        let mut links = fs::read_dir(process.path().join("fd")).ok()?.flatten();
        links.find(|link| writes_database(&link.path()) == Some(true))?;
        let name = fs::read_to_string(process.path().join("comm")).ok()?;
        Some(format!("{} (process {id})", name.trim()))
    })
}

#[cfg(all(unix, not(target_os = "linux")))]
fn writer(databases: &[PathBuf]) -> Option<String> {
    let mut lsof = crate::process::command("lsof", &["-t", "--"]);
    let ids = String::from_utf8(lsof.args(databases).output().ok()?.stdout).ok()?;
    Some(format!("another program (process {})", ids.lines().next()?))
}

#[cfg(windows)]
fn writer(databases: &[PathBuf]) -> Option<String> {
    use std::fs::File;
    use std::os::windows::fs::OpenOptionsExt;

    const FILE_SHARE_READ: u32 = 1;
    const ERROR_SHARING_VIOLATION: i32 = 32;
    let is_written = |file: &PathBuf| {
        let opened = File::options()
            .read(true)
            .share_mode(FILE_SHARE_READ)
            .open(file);
        opened.is_err_and(|error| error.raw_os_error() == Some(ERROR_SHARING_VIOLATION))
    };
    (databases.iter().any(is_written)).then(|| "another program".to_owned())
}

#[cfg(test)]
#[cfg(any(target_os = "linux", windows))]
mod tests {
    use std::fs::File;

    use super::*;
    use crate::world::tests::folder;

    #[test]
    fn only_a_writer_of_this_world_counts() {
        let [world, other] = [(); 2].map(|()| folder(&[("map.sqlite", "")]));
        let write = |dir: &Path| File::create(dir.join("map.sqlite")).unwrap();
        let _reader = File::open(world.path().join("map.sqlite")).unwrap();
        let _elsewhere = write(other.path());
        check(world.path()).unwrap();
        let _writer = write(world.path());
        assert!(check(world.path()).is_err());
    }
}
