//! Turning definitions and media into assets, off the main thread.

use std::path::PathBuf;
use std::sync::Arc;

use crossbeam_channel::Receiver;
use overseer_media::Library;
use overseer_session::Media;
use overseer_world::{NodeDef, NodeDefs};

use crate::assets::Prepared;
use crate::workers::Workers;

/// Bakes once on joining, and again when a file that nodes use comes later.
pub struct Loader {
    texture_packs: Vec<PathBuf>,
    /// Gives `None` when baking again turned out to be needless.
    job: Option<Receiver<Option<Prepared>>>,
    /// The library's revision when the last job began.
    revision: u64,
}

impl Loader {
    pub fn new(texture_packs: Vec<PathBuf>) -> Self {
        Self {
            texture_packs,
            job: None,
            revision: 0,
        }
    }

    pub fn is_busy(&self) -> bool {
        self.job.is_some()
    }

    pub fn start(&mut self, workers: &Workers, defs: &Arc<NodeDefs>, media: Media) {
        let (defs, packs) = (Arc::clone(defs), self.texture_packs.clone());
        self.job = Some(workers.run(move || Some(Prepared::new(defs, media, &packs))));
    }

    /// Looks at the files that have come since the last job, unless one is running.
    pub fn refresh(&mut self, workers: &Workers, defs: &Arc<NodeDefs>, library: &Arc<Library>) {
        if self.is_busy() || self.revision == library.revision() {
            return;
        }
        let since = std::mem::replace(&mut self.revision, library.revision());
        let (defs, library) = (Arc::clone(defs), Arc::clone(library));
        self.job = Some(workers.run(move || {
            let files = library.changed_since(since);
            let is_stale = defs.iter().any(|(_, def)| names_any(def, &files));
            is_stale.then(|| Prepared::from_library(defs, library))
        }));
    }

    pub fn finished(&mut self) -> Option<Prepared> {
        let prepared = self.job.as_ref()?.try_recv().ok()?;
        self.job = None;
        prepared
    }

    pub fn cancel(&mut self) {
        self.job = None;
    }
}

fn names_any(def: &NodeDef, files: &[String]) -> bool {
    let tiles = [&def.tiles, &def.overlay_tiles, &def.special_tiles];
    let textures = tiles.into_iter().flatten().map(|tile| &tile.name);
    textures
        .chain([&def.mesh, &def.palette])
        .any(|text| files.iter().any(|file| text.contains(file)))
}
