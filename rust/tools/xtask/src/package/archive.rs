//! Packs a folder. No owner or date of this machine goes into the archive.

use std::fs::File;
use std::io;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use flate2::Compression;
use flate2::write::GzEncoder;
use walkdir::WalkDir;
use zip::ZipWriter;
use zip::write::SimpleFileOptions;

use crate::files;
use crate::process::interrupt;

/// In seconds since 1970. `tar` warns of files that are dated zero.
const DATE: u64 = 1_000_000_000;

struct Member {
    source: PathBuf,
    name: String,
    mode: u32,
}

/// As a zip if `file` ends so, and otherwise as a gzipped tar. A broken-off run leaves the old file.
pub fn pack(dir: &Path, file: &Path) -> Result<()> {
    let entries = WalkDir::new(dir).sort_by_file_name().into_iter();
    let files =
        entries.filter(|entry| !entry.as_ref().is_ok_and(|entry| entry.file_type().is_dir()));
    let members = files.map(|entry| {
        interrupt::check()?;
        let source = entry?.into_path();
        let name = source
            .strip_prefix(dir)?
            .to_string_lossy()
            .replace('\\', "/");
        let mode = if is_program(&source)? { 0o755 } else { 0o644 };
        Ok(Member { source, name, mode })
    });
    let partial = file.with_extension("partial");
    let write = || -> Result<()> {
        match file.extension().is_some_and(|end| end == "zip") {
            true => zip(members, File::create(&partial)?)?,
            false => tar(members, File::create(&partial)?)?,
        }
        Ok(std::fs::rename(&partial, file)?)
    };
    let written = write().inspect_err(|_| drop(std::fs::remove_file(&partial)));
    written.with_context(|| format!("cannot write {}", file.display()))
}

fn zip(members: impl Iterator<Item = Result<Member>>, file: File) -> Result<()> {
    let mut archive = ZipWriter::new(file);
    for member in members {
        let Member { source, name, mode } = member?;
        archive.start_file(name, SimpleFileOptions::default().unix_permissions(mode))?;
        io::copy(&mut files::open(&source)?, &mut archive)?;
    }
    archive.finish()?;
    Ok(())
}

fn tar(members: impl Iterator<Item = Result<Member>>, file: File) -> Result<()> {
    let mut archive = tar::Builder::new(GzEncoder::new(file, Compression::new(4)));
    for member in members {
        let Member { source, name, mode } = member?;
        let mut header = tar::Header::new_gnu();
        header.set_size(source.metadata()?.len());
        header.set_mode(mode);
        header.set_mtime(DATE);
        archive.append_data(&mut header, name, files::open(&source)?)?;
    }
    archive.into_inner()?.finish()?;
    Ok(())
}

#[cfg(unix)]
fn is_program(file: &Path) -> io::Result<bool> {
    Ok(std::os::unix::fs::MetadataExt::mode(&file.metadata()?) & 0o100 != 0)
}

#[cfg(not(unix))]
fn is_program(file: &Path) -> io::Result<bool> {
    Ok(file.extension().is_some_and(|end| end == "exe"))
}
