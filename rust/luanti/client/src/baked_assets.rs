//! A server's definitions and media, made ready for a renderer to upload.

use std::path::PathBuf;
use std::sync::Arc;

use overseer_media::Library;
use overseer_mesh::{Baked, BakedDefinitions};
use overseer_session::Media;
use overseer_world::NodeDefs;

/// The slow half of loading, which a worker thread does.
pub struct BakedAssets {
    /// The server's files.
    pub library: Arc<Library>,
    /// The mesher's tables and the atlas.
    pub baked: Baked,
}

impl BakedAssets {
    /// From the files that a server has sent.
    pub fn new(defs: Arc<NodeDefs>, media: Media, texture_packs: &[PathBuf]) -> Self {
        Self::from_library(defs, Arc::new(Library::new(media, texture_packs)))
    }

    /// From files that have been read already.
    pub fn from_library(defs: Arc<NodeDefs>, library: Arc<Library>) -> Self {
        let mut baked = BakedDefinitions::bake(defs, &library);
        baked
            .problems
            .extend(library.pack_errors().iter().map(ToString::to_string));
        library.trim();
        Self { library, baked }
    }
}
