//! Turning definitions and media into assets, off the main thread.

use std::path::PathBuf;
use std::sync::Arc;

use crossbeam_channel::{Receiver, bounded, never};
use overseer_media::Library;
use overseer_session::{Event, Session};
use overseer_streaming::Workers;
use overseer_world::{NodeDefs, Update};

use crate::BakedAssets;

const EVENT_CAPACITY: usize = 1024;

/// Bakes once on joining, and again when a file that nodes use comes later.
pub struct Loader {
    /// The session's events up to its media.
    early_events: Receiver<Event>,
    /// Gives `None` when there turned out to be nothing to bake.
    job: Option<Receiver<Option<BakedAssets>>>,
    /// The library's revision when the last job began.
    revision: u64,
}

impl Loader {
    /// A worker follows the session until its media comes, so that baking waits for no frame.
    pub fn start(workers: &Workers, session: &Session, texture_packs: Vec<PathBuf>) -> Self {
        let (events, (sender, early_events)) = (session.events(), bounded(EVENT_CAPACITY));
        let job = workers.run(move || {
            let mut defs = Arc::default();
            let media = loop {
                let event = events.recv().ok()?;
                match event {
                    Event::Media(media) => break media,
                    Event::World(Update::NodeDefs(ref new)) => defs = Arc::clone(new),
                    _ => {}
                }
                sender.send(event).ok()?;
            };
            drop(events);
            Some(BakedAssets::new(defs, media, &texture_packs))
        });
        Self {
            early_events,
            job: Some(job),
            revision: 0,
        }
    }

    pub fn early_event(&self) -> Option<Event> {
        self.early_events.try_recv().ok()
    }

    pub fn has_early_events(&self) -> bool {
        !self.early_events.is_empty()
    }

    /// Looks at the files that have come since the last job, unless one is running.
    pub fn refresh(&mut self, workers: &Workers, defs: &Arc<NodeDefs>, library: &Arc<Library>) {
        if self.job.is_some() || self.revision == library.revision() {
            return;
        }
        let since = std::mem::replace(&mut self.revision, library.revision());
        let (defs, library) = (Arc::clone(defs), Arc::clone(library));
        self.job = Some(workers.run(move || {
            let files = library.changed_since(since);
            let is_stale =
                (defs.iter()).any(|(_, def)| files.iter().any(|file| def.mentions(file)));
            is_stale.then(|| BakedAssets::from_library(defs, library))
        }));
    }

    pub fn finished(&mut self) -> Option<BakedAssets> {
        let assets = self.job.as_ref()?.try_recv().ok()?;
        self.job = None;
        assets
    }

    /// Comes before dropping the session or the workers, which both wait for the job to let go.
    pub fn cancel(&mut self) {
        self.early_events = never();
        self.job = None;
    }
}
