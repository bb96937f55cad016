//! The user's texture packs: folders of images that take the place of the server's.

mod overrides;

use std::collections::HashMap;
use std::fs::{self, File};
use std::io::{self, Read};
use std::path::{Path, PathBuf};

pub use overrides::{Override, Target};

const MAX_PACKS: usize = 32;
const MAX_DEPTH: usize = 16;
const MAX_ENTRIES: usize = 100_000;
const MAX_OVERRIDE_BYTES: u64 = 1 << 20;
const MAX_OVERRIDES: usize = 100_000;
/// In one folder, the first of these wins.
const EXTENSIONS: [&str; 3] = [".png", ".jpg", ".tga"];

/// What is wrong with a texture pack.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum PackError {
    /// A folder or an `override.txt` is missing or unreadable. The pack is left out.
    #[error("the texture pack is left out, because {path:?} cannot be read: {cause}")]
    Unreadable {
        /// The folder or file.
        path: PathBuf,
        /// What the system said.
        cause: String,
    },
    /// The pack is over a limit, and is left out.
    #[error("the texture pack {pack:?} is left out: there are more than {limit} {what}")]
    TooLarge {
        /// The pack's folder.
        pack: PathBuf,
        /// What there is too much of.
        what: &'static str,
        /// The most that is allowed.
        limit: usize,
    },
    /// The first faulty line of an `override.txt`. The file's other lines count.
    #[error("{path:?}, line {line}: expected an item's name, known targets and a texture")]
    Override {
        /// The file.
        path: PathBuf,
        /// Counted from 1.
        line: usize,
    },
}

#[derive(Default)]
pub(crate) struct Packs {
    /// By name without extension. Only these paths are ever opened, whatever a server asks for.
    images: HashMap<String, PathBuf>,
    has_maps: bool,
    pub overrides: Vec<Override>,
    pub errors: Vec<PackError>,
}

impl Packs {
    pub fn open(folders: &[PathBuf]) -> Self {
        let mut all = Self::default();
        // Backwards, so that the first pack has the last word.
        for (index, root) in folders.iter().enumerate().rev() {
            let mut scan = Scan {
                root,
                entries: 0,
                found: Self::default(),
            };
            let listed = scan
                .check(index + 1, MAX_PACKS, "packs")
                .and_then(|()| scan.folder(root, 0));
            match listed {
                Ok(()) => {
                    all.images.extend(scan.found.images);
                    all.overrides.extend(scan.found.overrides);
                    all.errors.extend(scan.found.errors);
                }
                Err(error) => all.errors.push(error),
            }
        }
        all.has_maps = all.images.keys().any(|stem| crate::texture::is_map(stem));
        all
    }

    pub fn find(&self, name: &str) -> Option<&Path> {
        self.images.get(stem(name)).map(PathBuf::as_path)
    }

    pub fn has_maps(&self) -> bool {
        self.has_maps
    }
}

/// `name` without its extension, if that is an image's.
pub(crate) fn stem(name: &str) -> &str {
    let mut stems = EXTENSIONS.iter().filter_map(|end| name.strip_suffix(end));
    stems.next().unwrap_or(name)
}

pub(crate) fn read_at_most(path: &Path, limit: u64) -> io::Result<Vec<u8>> {
    let mut bytes = Vec::new();
    File::open(path)?.take(limit + 1).read_to_end(&mut bytes)?;
    if bytes.len() as u64 > limit {
        return Err(io::Error::other(format!("it is over {limit} bytes long")));
    }
    Ok(bytes)
}

struct Scan<'a> {
    root: &'a Path,
    entries: usize,
    found: Packs,
}

impl Scan<'_> {
    /// A folder's own images win over those of its subfolders, which go by name.
    fn folder(&mut self, folder: &Path, depth: usize) -> Result<(), PackError> {
        self.check(depth, MAX_DEPTH, "levels of folders")?;
        let (mut files, mut folders) = (Vec::new(), Vec::new());
        for entry in fs::read_dir(folder).map_err(unreadable(folder))? {
            self.entries += 1;
            self.check(self.entries, MAX_ENTRIES, "files and folders")?;
            let entry = entry.map_err(unreadable(folder))?;
            let (name, path) = (entry.file_name(), entry.path());
            let name = name.to_string_lossy().into_owned();
            // These follow links, and leave out pipes and devices, whose reading might never end.
            if path.is_file() {
                files.push((name, path));
            } else if path.is_dir() && !name.starts_with(['_', '.']) {
                folders.push(path);
            }
        }
        for extension in EXTENSIONS {
            for (name, path) in &files {
                if let Some(stem) = name.strip_suffix(extension) {
                    let image = self.found.images.entry(stem.into());
                    image.or_insert_with(|| path.clone());
                }
            }
        }
        if let Some((_, path)) = files.iter().find(|(name, _)| name == "override.txt") {
            self.overrides(path)?;
        }
        folders.sort();
        folders
            .iter()
            .try_for_each(|folder| self.folder(folder, depth + 1))
    }

    fn overrides(&mut self, path: &Path) -> Result<(), PackError> {
        let bytes = read_at_most(path, MAX_OVERRIDE_BYTES).map_err(unreadable(path))?;
        let (rules, faulty) = overrides::parse(&String::from_utf8_lossy(&bytes));
        self.found.overrides.extend(rules);
        self.found
            .errors
            .extend(faulty.map(|line| PackError::Override {
                path: path.into(),
                line,
            }));
        self.check(self.found.overrides.len(), MAX_OVERRIDES, "overrides")
    }

    fn check(&self, count: usize, limit: usize, what: &'static str) -> Result<(), PackError> {
        if count > limit {
            let pack = self.root.into();
            return Err(PackError::TooLarge { pack, what, limit });
        }
        Ok(())
    }
}

fn unreadable(path: &Path) -> impl Fn(io::Error) -> PackError {
    move |cause| PackError::Unreadable {
        path: path.into(),
        cause: cause.to_string(),
    }
}
