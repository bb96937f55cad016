//! The textures, icons and fonts made so far, which everything drawn flat for one session shares.

mod fonts;
mod texture_cache;

use std::sync::Arc;

use overseer_media::Library;
use overseer_world::World;

use self::fonts::Fonts;
pub use self::texture_cache::{FinishedImage, TextureCache, TextureKey};
use overseer_client::Problems;
use overseer_streaming::Workers;

#[derive(Default)]
pub struct CanvasCache {
    pub textures: TextureCache,
    pub fonts: Fonts,
    media_revision: u64,
}

/// What the cache makes its contents from, in one frame.
pub struct Sources<'a> {
    pub world: &'a World,
    pub library: &'a Arc<Library>,
    pub workers: &'a Workers,
    pub problems: &'a Problems,
    /// The real time since the last frame.
    pub seconds: f32,
}

impl CanvasCache {
    /// Forgets what new media has replaced, and returns the images that are ready to upload.
    pub fn update(&mut self, sources: &Sources) -> Vec<FinishedImage> {
        let before = std::mem::replace(&mut self.media_revision, sources.library.revision());
        if before != self.media_revision {
            let files = sources.library.changed_since(before);
            self.textures.refresh(&files);
            self.fonts.refresh(&files);
        }
        self.textures.work(sources)
    }
}
