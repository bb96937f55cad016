//! Unpacks programs from Debian testing into the tool cache, with the newer libc that they need.
//! This takes neither root nor namespaces, and leaves the host's apt sources alone.

use std::env::{self, consts::ARCH};
use std::ffi::OsString;
use std::fs;
use std::io::Read;
use std::path::{Path, PathBuf};
use std::process::Command;

use anyhow::{Context, Result, bail, ensure};
use walkdir::WalkDir;

use super::cache::Entry;
use super::host::{self, Package};
use super::system::System;
use crate::{files, process};

const SUITE: &str = "forky";
/// The host's apt settings that decide whether the archive can be reached and is believed.
const APT_SETTINGS: [&str; 3] = [
    "acquire::check-",
    "acquire::http::proxy",
    "acquire::https::proxy",
];

/// A program and the packages that it needs.
pub struct Bundle {
    /// Its folder in the tool cache.
    pub name: &'static str,
    pub title: &'static str,
    pub packages: &'static str,
    /// The program's path inside the folder.
    pub program: &'static str,
    /// Last changes to the unpacked folder, ending in a check that the program runs.
    pub finish: fn(&Path) -> Result<()>,
}

/// Whether this system can unpack Debian's packages.
pub fn is_available() -> bool {
    System::detect() == Some(System::Apt) && loader().is_some()
}

/// Where a Debian system of this architecture has its libraries, relative to its root.
pub fn library_folder() -> String {
    format!("usr/lib/{ARCH}-linux-gnu")
}

fn loader() -> Option<&'static str> {
    match ARCH {
        "x86_64" => Some("ld-linux-x86-64.so.2"),
        "aarch64" => Some("ld-linux-aarch64.so.1"),
        _ => None,
    }
}

/// The loader of an unpacked folder.
pub fn loader_in(dir: &Path) -> Result<PathBuf> {
    Ok((dir.join(library_folder())).join(loader().context("unknown processor")?))
}

/// Every library that a program of an unpacked folder links, apart from the loader.
pub fn libraries_of(dir: &Path, program: &str) -> Result<Vec<PathBuf>> {
    let loader = loader_in(dir)?;
    let mut command = process::command(&loader, &["--list", "--library-path"]);
    command.arg(search_path(dir)?).arg(dir.join(program));
    let listing = process::answer(command)?;
    // A line reads `NAME => PATH (ADDRESS)`.
    let path_in = |line: &str| {
        Some(PathBuf::from(
            line.split_once(" => ")?.1.rsplit_once(" (")?.0,
        ))
    };
    let found: Vec<_> = (listing
        .lines()
        .filter_map(path_in)
        .filter(|path| *path != loader))
    .collect();
    if let Some(stray) = found.iter().find(|path| !path.starts_with(dir)) {
        bail!("{program} would use this system's own {}", stray.display());
    }
    Ok(found)
}

fn search_path(dir: &Path) -> Result<OsString> {
    let libraries = dir.join(library_folder());
    let others = ["pulseaudio", "lapack", "blas"].map(|folder| libraries.join(folder));
    Ok(env::join_paths(
        [libraries, dir.join("usr/lib")].into_iter().chain(others),
    )?)
}

impl Bundle {
    /// The unpacked folder.
    pub fn get(&self) -> Result<PathBuf> {
        ensure!(
            is_available(),
            "{} comes from Debian's packages, which this system cannot unpack",
            self.title
        );
        let entry = Entry::new(self.name, &format!("{SUITE} {}", self.packages))?;
        entry.install(&format!("{} from Debian testing", self.title), |dir| {
            if env::join_paths([dir]).is_err() {
                bail!("libraries cannot be loaded from a path with a colon; set OVERSEER_TOOLS");
            }
            unpack(SUITE, self.packages, dir)?;
            eprintln!("Linking the program to the unpacked libraries");
            self.relink(dir)?;
            (self.finish)(dir)
        })
    }

    /// Makes the program use the unpacked loader and libraries. Unlike `LD_LIBRARY_PATH`, this does
    /// not reach the host programs that it starts.
    fn relink(&self, dir: &Path) -> Result<()> {
        let libraries = dir.join(library_folder());
        // A library's own search path would hide the program's.
        for entry in WalkDir::new(&libraries) {
            let entry = entry?;
            if entry.file_type().is_file() && is_library(entry.path())? {
                let search_path = patchelf("--print-rpath", entry.path()).output()?.stdout;
                if !search_path.trim_ascii().is_empty() {
                    process::step(&mut patchelf("--remove-rpath", entry.path()))?;
                }
                process::interrupt::check()?;
            }
        }
        let mut command = patchelf("--force-rpath", &dir.join(self.program));
        command.arg("--set-rpath").arg(search_path(dir)?);
        command.arg("--set-interpreter").arg(loader_in(dir)?);
        process::step(&mut command)
    }
}

/// One folder of some packages, under its own name. The rest of what is unpacked is thrown away.
pub fn folder(name: &'static str, suite: &str, packages: &str, path: &str) -> Result<PathBuf> {
    ensure!(
        is_available(),
        "{name} comes from Debian's packages, which this system cannot unpack"
    );
    let entry = Entry::new(name, &format!("{suite} {packages}"))?;
    let dir = entry.install(&format!("{name} from Debian {suite}"), |dir| {
        files::create_dir(dir)?;
        let root = dir.join("root");
        unpack(suite, packages, &root)?;
        files::sync_dir(&root.join(path), &dir.join(name))?;
        files::remove_dir(&root)
    })?;
    Ok(dir.join(name))
}

fn unpack(suite: &str, packages: &str, dir: &Path) -> Result<()> {
    host::require(Package::Unpackers)?;
    // A folder of its own for each attempt: a killed run's apt may still be writing to the last.
    let attempts = dir.with_file_name(".unpacking");
    if let Err(error) = files::remove_dir(&attempts) {
        eprintln!("{error:#}");
    }
    files::create_dir(&attempts)?;
    let attempt = tempfile::tempdir_in(&attempts)?;
    let unpacked = attempt.path().join("root");

    let scratch = files::scratch_dir()?;
    let settings = scratch.path().join("apt.conf");
    let dump = process::answer(process::command("apt-config", &["dump"]))?;
    files::replace(&settings, apt_settings(&dump))?;

    let mut command = process::command("mmdebstrap", &["--mode=chrootless", "--variant=extract"]);
    // The check guards against package scripts, and extracting runs none.
    command.args(host::is_root().then_some("--skip=check/chrootless"));
    command.arg("--aptopt").arg(&settings);
    command.arg(format!("--include=base-files,{packages}"));
    process::step(command.arg(suite).arg(&unpacked)).context(
        "unpacking failed; check the network and the free space, and that the package \
         debian-archive-keyring is up to date",
    )?;
    Ok(fs::rename(unpacked, dir)?)
}

fn patchelf(flag: &str, file: &Path) -> Command {
    let mut command = process::command("patchelf", &[flag]);
    command.arg(file);
    command
}

fn is_library(path: &Path) -> Result<bool> {
    let mut magic = Vec::new();
    files::open(path)?.take(4).read_to_end(&mut magic)?;
    Ok(files::name(path).contains(".so") && magic == b"\x7fELF")
}

fn apt_settings(dump: &str) -> String {
    let wanted = |line: &&str| {
        APT_SETTINGS
            .iter()
            .any(|start| line.to_lowercase().starts_with(start))
    };
    dump.split_inclusive('\n').filter(wanted).collect()
}

#[cfg(test)]
mod tests {
    #[test]
    fn only_the_hosts_archive_settings_are_passed_on() {
        let passed = "Acquire::Check-Valid-Until \"false\";\nAcquire::http::Proxy \"DIRECT\";\n";
        let dump = format!("Dir \"/\";\n{passed}DPkg::Post-Invoke:: \"true\";\n");
        assert_eq!(super::apt_settings(&dump), passed);
    }
}
