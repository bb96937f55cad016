//! One server's images, models, fonts and sounds, with the user's texture packs over them.

use std::collections::{BTreeSet, HashMap};
use std::path::PathBuf;
use std::sync::{Arc, PoisonError, RwLock, RwLockReadGuard};

use image::RgbaImage;

use crate::cache::Cache;
use crate::model::{Model, ModelError};
use crate::packs::{Override, PackError, Packs};
use crate::texture::{self, Maps, TextureError, builtin};

const IMAGE_CACHE_BYTES: usize = 8 << 20;
const MODEL_CACHE_BYTES: usize = 16 << 20;
/// The session has read these already.
const NOT_KEPT: [&str; 2] = [".tr", ".po"];
const SOUND_ENDING: &str = ".ogg";

/// Turns names and texture strings into pixels and models. Share one between threads.
///
/// An image is looked for in the texture packs, then among the server's files, then among the few
/// that every client is expected to have.
pub struct Library {
    server: RwLock<Server>,
    pub(crate) packs: Packs,
    images: Cache<RgbaImage, TextureError>,
    models: Cache<Model, ModelError>,
    approximations: RwLock<BTreeSet<String>>,
}

struct Server {
    files: HashMap<String, Arc<[u8]>>,
    /// When each file that came after the start last came.
    arrivals: HashMap<String, u64>,
    /// The files of each sound, whether or not they have come.
    sounds: HashMap<String, BTreeSet<String>>,
    revision: u64,
}

impl Default for Library {
    /// Only the built-in images.
    fn default() -> Self {
        Self::new([], &[])
    }
}

impl Library {
    /// Takes the server's files by name, and lists the folders of `packs`; the first pack that has
    /// an image supplies it. What is wrong with a pack goes into [`Self::pack_errors`].
    pub fn new(files: impl IntoIterator<Item = (String, Vec<u8>)>, packs: &[PathBuf]) -> Self {
        let files = files
            .into_iter()
            .filter(|(name, _)| is_kept(name))
            .map(|(name, bytes)| (name, bytes.into()));
        Self {
            server: RwLock::new(Server {
                files: files.collect(),
                arrivals: HashMap::new(),
                sounds: HashMap::new(),
                revision: 0,
            }),
            packs: Packs::open(packs),
            approximations: RwLock::default(),
            images: Cache::new(IMAGE_CACHE_BYTES, |image| image.len()),
            models: Cache::new(MODEL_CACHE_BYTES, Model::bytes),
        }
    }

    /// Adds or replaces a file that the server sent later. Any but a sound raises the revision.
    pub fn insert(&self, name: String, bytes: Vec<u8>) {
        if !is_kept(&name) {
            return;
        }
        let mut server = self.server.write().unwrap_or_else(PoisonError::into_inner);
        if server.list_sound(&name) {
            server.files.insert(name, bytes.into());
            return;
        }
        self.images.remove(&name);
        self.models.remove(&name);
        let revision = server.revision + 1;
        server.revision = revision;
        server.arrivals.insert(name.clone(), revision);
        server.files.insert(name, bytes.into());
    }

    /// Notes the sound files that the server has. Their contents come by [`Self::insert`].
    pub fn offer_sounds(&self, files: &[String]) {
        let mut server = self.server.write().unwrap_or_else(PoisonError::into_inner);
        for file in files {
            server.list_sound(file);
        }
    }

    /// The files that a sound's name stands for: `name.ogg`, and `name.0.ogg` to `name.9.ogg`.
    pub fn sound_files(&self, name: &str) -> Vec<String> {
        let server = self.server();
        let files = server.sounds.get(name).into_iter().flatten();
        files.cloned().collect()
    }

    /// Starts at 0 and rises with each [`Self::insert`].
    pub fn revision(&self) -> u64 {
        self.server().revision
    }

    /// The files inserted after `revision`, in no order. Whatever was made from a texture string or
    /// a model name that contains one of these is out of date.
    pub fn changed_since(&self, revision: u64) -> Vec<String> {
        let server = self.server();
        let later = server.arrivals.iter().filter(|(_, at)| **at > revision);
        later.map(|(name, _)| name.clone()).collect()
    }

    /// Whether there is a file with this name. It may still be damaged.
    pub fn has(&self, name: &str) -> bool {
        self.packs.find(name).is_some() || self.file(name).is_some() || builtin::has(name)
    }

    /// The image that `texture` describes: sRGB, straight alpha, top row first.
    pub fn render(&self, texture: &str) -> Result<RgbaImage, TextureError> {
        texture::render(self, texture)
    }

    /// Whether any texture pack has a normal or specular map.
    pub fn has_maps(&self) -> bool {
        self.packs.has_maps()
    }

    /// The maps that line up with `render(texture)`, if a pack has any for the files it names.
    pub fn maps(&self, texture: &str) -> Result<Option<Maps>, TextureError> {
        if self.has_maps() {
            texture::maps(self, texture)
        } else {
            Ok(None)
        }
    }

    /// The model in the file `name`. It is read once for as long as anyone holds it.
    pub fn model(&self, name: &str) -> Result<Arc<Model>, ModelError> {
        self.models.get(name, || {
            let model = Model::load(name, &self.file(name).ok_or(ModelError::Missing)?)?;
            let lines = model
                .approximations
                .iter()
                .map(|what| format!("model {name:?}: {what}"));
            let mut noted = self
                .approximations
                .write()
                .unwrap_or_else(PoisonError::into_inner);
            noted.extend(lines);
            Ok(model)
        })
    }

    /// A line for each thing in the models read so far that is not shown as Luanti would show it.
    pub fn approximations(&self) -> BTreeSet<String> {
        self.approximations
            .read()
            .unwrap_or_else(PoisonError::into_inner)
            .clone()
    }

    /// The rules in the packs' `override.txt` files. Apply them in order.
    pub fn overrides(&self) -> &[Override] {
        &self.packs.overrides
    }

    /// The packs that were left out, and the lines of `override.txt` that were.
    pub fn pack_errors(&self) -> &[PackError] {
        &self.packs.errors
    }

    /// Frees the decoded images, and the models that nobody holds.
    pub fn trim(&self) {
        self.images.trim();
        self.models.trim();
    }

    pub(crate) fn image(&self, name: &str) -> Result<Arc<RgbaImage>, TextureError> {
        self.images.get(name, || {
            if let Some(path) = self.packs.find(name) {
                texture::read(path)
            } else if let Some(bytes) = self.file(name) {
                texture::decode(name, &bytes)
            } else {
                builtin::draw(name).ok_or_else(|| TextureError::Missing(name.into()))
            }
        })
    }

    /// A server's file is not decoded for this.
    pub(crate) fn image_size(&self, name: &str) -> Result<(u32, u32), TextureError> {
        match self.file(name).filter(|_| self.packs.find(name).is_none()) {
            Some(bytes) => texture::size(name, &bytes),
            None => Ok(self.image(name)?.dimensions()),
        }
    }

    /// The names of the server's files that have come, in no order.
    pub fn file_names(&self) -> Vec<String> {
        self.server().files.keys().cloned().collect()
    }

    /// A server's file as it came.
    pub fn file(&self, name: &str) -> Option<Arc<[u8]>> {
        self.server().files.get(name).cloned()
    }

    fn server(&self) -> RwLockReadGuard<'_, Server> {
        self.server.read().unwrap_or_else(PoisonError::into_inner)
    }
}

impl Server {
    /// Says whether the file is a sound.
    fn list_sound(&mut self, file: &str) -> bool {
        let Some(stem) = file.strip_suffix(SOUND_ENDING) else {
            return false;
        };
        let name = stem
            .strip_suffix(|last: char| last.is_ascii_digit())
            .and_then(|rest| rest.strip_suffix('.'))
            .unwrap_or(stem);
        let files = self.sounds.entry(name.into()).or_default();
        files.insert(file.into());
        true
    }
}

fn is_kept(name: &str) -> bool {
    !NOT_KEPT.iter().any(|ending| name.ends_with(ending))
}
