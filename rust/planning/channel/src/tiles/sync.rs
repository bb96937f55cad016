//! A view's side of the tiled channel: what has been confirmed, and which layer to compose next.

use std::collections::{HashMap, VecDeque};
use std::time::Duration;

use super::compose::{ComposeJob, ComposedLayer, LayerKey};
use super::store::TileStore;
use crate::camera::Camera;
use crate::geometry::Rect;
use crate::levels::Levels;

/// The levels around the shown one that are kept ready, in order.
const AROUND: [i32; 4] = [-1, 1, -2, 2];
/// Those are composed again this often at most, unless the rectangle has changed.
const AROUND_INTERVAL: Duration = Duration::from_secs(2);
/// A request to start afresh is given this long to work.
const AFRESH_INTERVAL: Duration = Duration::from_secs(2);
const MAX_UNANSWERED: usize = 32;

#[derive(Debug)]
pub(crate) struct TileSync {
    pub store: TileStore,
    /// It follows the camera at once, and the request follows it.
    pub rect: Rect,
    /// The `seq` and the rectangle of each request since the level changed, from the last answered.
    asked: VecDeque<(i64, Rect)>,
    sighted: Option<Rect>,
    /// By level, with when.
    composed: HashMap<i32, (LayerKey, Duration)>,
    is_composing: bool,
    is_broken: bool,
    next_afresh: Duration,
}

impl TileSync {
    pub fn new(camera: &Camera) -> Self {
        Self {
            store: TileStore::default(),
            rect: camera.wide_rect(None),
            asked: VecDeque::new(),
            sighted: None,
            composed: HashMap::new(),
            is_composing: false,
            is_broken: false,
            next_afresh: Duration::ZERO,
        }
    }

    pub fn note_asked(&mut self, seq: i64, rect: Rect) {
        if self.asked.len() == MAX_UNANSWERED {
            self.asked.pop_front();
        }
        self.asked.push_back((seq, rect));
    }

    /// Says whether `seq` is a request for the shown level.
    pub fn confirm(&mut self, seq: i64) -> bool {
        let Some(at) = self.asked.iter().position(|asked| asked.0 == seq) else {
            return false;
        };
        self.asked.drain(..at);
        self.sighted = Some(self.asked[0].1);
        true
    }

    /// Nothing counts as seen until the server confirms it again.
    pub fn lose_sight(&mut self) {
        self.sighted = None;
        // Whatever is shown meanwhile has been demoted, so it is no longer what was composed.
        self.composed
            .retain(|_, (layer_key, _)| layer_key.sighted.is_none());
    }

    /// Has every level composed again, since what lies under the claim shows differently.
    pub fn forget_composed(&mut self) {
        self.composed.clear();
    }

    pub fn leave_level(&mut self) {
        self.asked.clear();
        self.lose_sight();
    }

    pub fn has_asked(&self) -> bool {
        !self.asked.is_empty()
    }

    /// Says whether the stream has broken, if the server is not already starting it afresh.
    pub fn take_broken(&mut self, now: Duration) -> bool {
        let is_due = self.is_broken && now >= self.next_afresh;
        if is_due {
            (self.is_broken, self.next_afresh) = (false, now + AFRESH_INTERVAL);
        }
        is_due
    }

    pub fn set_broken(&mut self, is_broken: bool) {
        self.is_broken = is_broken;
    }

    /// One is out at a time, so that changes meanwhile are taken together.
    pub fn poll_compose_job(
        &mut self,
        now: Duration,
        camera: &Camera,
        levels: &Levels,
    ) -> Option<ComposeJob> {
        if self.is_composing || self.store.revision == 0 {
            return None;
        }
        let (shown, claim) = (camera.level(), camera.claim());
        self.composed
            .retain(|level, _| levels.kept_at(*level).is_some());
        let layer_key = |level| LayerKey {
            level,
            rect: self.rect,
            revision: self.store.revision,
            sighted: self.sighted.filter(|_| level == shown),
        };
        let is_due = |layer_key: &LayerKey| {
            self.composed.get(&layer_key.level).is_none_or(|(old, at)| {
                old != layer_key
                    && (layer_key.level == shown
                        || old.rect != layer_key.rect
                        || now >= *at + AROUND_INTERVAL)
            })
        };
        let around = AROUND
            .map(|step| shown + step)
            .into_iter()
            .filter(|&level| claim.has_level(level));
        let layer_key = std::iter::once(shown)
            .chain(around)
            .map(layer_key)
            .find(is_due)?;
        self.is_composing = true;
        let previous = levels.shown().filter(|_| layer_key.level == shown);
        Some(ComposeJob {
            layer_key,
            store: self.store.clone(),
            bottom: claim.min.y,
            previous: previous.or(levels.kept_at(layer_key.level)).cloned(),
        })
    }

    pub fn take(
        &mut self,
        now: Duration,
        composed: ComposedLayer,
        shown: i32,
        levels: &mut Levels,
    ) {
        let ComposedLayer {
            mut layer_key,
            mut layer,
        } = composed;
        self.is_composing = false;
        // Sight may have been lost while it was being composed.
        if layer_key.level != shown || self.sighted.is_none() {
            (layer_key.sighted, layer) = (None, layer.demoted());
        }
        self.composed.insert(layer_key.level, (layer_key, now));
        levels.keep(&layer, shown);
        if layer_key.level == shown {
            levels.replace(layer);
        }
    }
}
