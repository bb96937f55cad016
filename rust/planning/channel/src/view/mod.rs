//! An open view: the camera, what it has asked for, and what has come back.

mod blueprints;
mod dry_runs;
mod orders;
mod rooms;

use std::sync::Arc;
use std::time::Duration;

use overseer_blueprint::Catalogue;

use self::dry_runs::DryRuns;
use crate::camera::Camera;
use crate::editor::OrderEditor;
use crate::fault::{LayerError, TileError};
use crate::fortress::FortressState;
use crate::geometry::{Claim, Pos, Rect};
use crate::levels::Levels;
use crate::observation::{Observation, OrderMark};
use crate::overlays::Toggles;
use crate::pacer::Pacer;
use crate::requests::Requests;
use crate::tiles::{ComposeJob, ComposedLayer, TileStore, TileSync, TileUpdate};
use crate::wire::{Capabilities, Hello, LayerMessage, Outgoing};

const PAN_INTERVAL: Duration = Duration::from_millis(200);
const STALE_AFTER: Duration = Duration::from_secs(6);

/// Numbers that keep rising from one opening to the next.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Counters {
    pub seq: i64,
    pub request: u64,
}

/// What became of a valid layer, or of a message of tiles.
pub(crate) enum LayerOutcome {
    Late,
    Prefetched,
    Accepted,
}

/// The state of the view from the server's `hello` until it closes.
#[derive(Debug)]
pub struct ViewState {
    camera: Camera,
    editor: OrderEditor,
    fortress: FortressState,
    requests: Requests,
    dry_runs: DryRuns,
    pacer: Pacer,
    levels: Levels,
    tiled: Option<TileSync>,
    seq: i64,
    asked: Option<ViewRequest>,
    stale_at: Option<Duration>,
    is_stale: bool,
}

/// The latest `view` message.
#[derive(Clone, Copy, Debug)]
struct ViewRequest {
    level: i32,
    rect: Rect,
    reach: bool,
    at: Duration,
    last_rev: Option<i64>,
}

impl ViewState {
    /// Everything that the server may show.
    pub fn claim(&self) -> Claim {
        self.camera.claim()
    }

    /// Where the player is looking.
    pub fn camera(&self) -> &Camera {
        &self.camera
    }

    /// Pans, zooms or changes level. A kept level shows at once; any request goes out with the
    /// client's next tick.
    pub fn move_camera(&mut self, movement: impl FnOnce(&mut Camera)) {
        let before = self.camera.level();
        movement(&mut self.camera);
        let level = self.camera.level();
        if level != before {
            self.levels.show_kept(level);
            self.editor.follow_level(level);
        }
        if let Some(tiled) = &mut self.tiled {
            tiled.rect = self.camera.wide_rect(Some(tiled.rect));
            if level != before {
                tiled.leave_level();
            }
        }
    }

    /// Where the worker with this id was last said to be. Without tiles, the list of workers
    /// must be watched.
    pub fn find_worker(&self, id: &str) -> Option<Pos> {
        if let Some(store) = self.tiles().filter(|store| !store.members().is_empty()) {
            return Some(store.members().iter().find(|it| it.id == id)?.cell);
        }
        let listed = self.fortress.workers().iter().find(|it| it.id == id);
        listed.map(|worker| worker.pos)
    }

    /// The tools and the draft.
    pub fn editor(&self) -> &OrderEditor {
        &self.editor
    }

    /// For drawing up an order.
    pub fn editor_mut(&mut self) -> &mut OrderEditor {
        &mut self.editor
    }

    /// The fortress's lists and pages.
    pub fn fortress(&self) -> &FortressState {
        &self.fortress
    }

    /// For watching lists and marking pages as seen.
    pub fn fortress_mut(&mut self) -> &mut FortressState {
        &mut self.fortress
    }

    /// The ids of the overlays that can be turned on, in the order in which one button steps through them.
    pub fn overlay_ids(&self) -> Vec<String> {
        let built_in = (Toggles::BUILT_IN.into_iter())
            .filter(|id| ![Toggles::REACH, Toggles::ORE].contains(id) || self.tiled.is_some());
        let from_mods = self
            .fortress
            .info()
            .overlays
            .iter()
            .map(|overlay| overlay.id.as_str());
        built_in.chain(from_mods).map(String::from).collect()
    }

    /// What to draw. It is always for the camera's level; `None` means draw nothing.
    pub fn shown(&self) -> Option<&Observation> {
        self.levels.shown()
    }

    /// Whether a layer is the server's word on all that the camera needs.
    pub fn is_current(&self, layer: &Observation) -> bool {
        layer.is_confirmed()
            && self
                .tiled
                .as_ref()
                .is_none_or(|tiled| tiled.rect == layer.rect())
    }

    /// All the ground that has been received. `None` unless the channel is tiled.
    pub fn tiles(&self) -> Option<&TileStore> {
        self.tiled.as_ref().map(|tiled| &tiled.store)
    }

    /// Up to eight levels, each as it would show if stepped to.
    pub fn kept(&self) -> &[Observation] {
        self.levels.kept()
    }

    /// The rectangle last asked for.
    pub fn requested(&self) -> Option<Rect> {
        self.asked.map(|asked| asked.rect)
    }

    pub(crate) fn new(hello: Hello, counters: Counters, catalogue: Arc<Catalogue>) -> Self {
        let camera = Camera::new(hello.claim, hello.body, hello.y, hello.is_tiled);
        let mut view = Self {
            tiled: hello.is_tiled.then(|| TileSync::new(&camera)),
            editor: OrderEditor::new(hello.tools, camera.level(), hello.is_tiled, catalogue),
            fortress: FortressState::default(),
            requests: Requests::after(counters.request),
            camera,
            dry_runs: DryRuns::default(),
            pacer: Pacer::default(),
            levels: Levels::default(),
            seq: counters.seq,
            asked: None,
            stale_at: None,
            is_stale: false,
        };
        view.editor.set_materials(hello.materials);
        for page in hello.pages {
            view.fortress.hold_page(page);
        }
        if let Some(capabilities) = hello.capabilities {
            view.set_capabilities(capabilities);
        }
        view
    }

    /// Says whether anything changed.
    pub(crate) fn set_capabilities(&mut self, capabilities: Capabilities) -> bool {
        let Capabilities {
            info,
            tools,
            bottom,
        } = capabilities;
        let has_grown = bottom.is_some_and(|bottom| self.camera.deepen(bottom));
        if let Some(tiled) = self.tiled.as_mut().filter(|_| has_grown) {
            tiled.forget_composed();
        }
        self.editor.set_tools(tools, info.features.large_plans) | self.fortress.set_info(info)
    }

    pub(crate) fn counters(&self) -> Counters {
        Counters {
            seq: self.seq,
            request: self.requests.last_number(),
        }
    }

    /// The `view` message to send now, if the camera needs one.
    pub(crate) fn poll_view(&mut self, now: Duration) -> Option<String> {
        let jumped = self.camera.take_jump();
        let level = self.camera.level();
        let rect = match &self.tiled {
            Some(tiled) => tiled.rect,
            None => self.camera.rect(self.requested()),
        };
        let reach = self.tiled.is_some() && self.editor.toggles().is_on(Toggles::REACH);
        let afresh = (self.tiled.as_mut()).is_some_and(|tiled| tiled.take_broken(now));
        let is_owed = self.tiled.as_ref().is_some_and(|tiled| !tiled.has_asked());
        if let Some(asked) = self.asked.filter(|_| !afresh && !is_owed) {
            let may_move = jumped || now >= asked.at + PAN_INTERVAL;
            if (level, reach) == (asked.level, asked.reach) && (rect == asked.rect || !may_move) {
                return None;
            }
            if rect != asked.rect && self.tiled.is_none() {
                self.levels.clear();
            }
        }
        self.seq += 1;
        self.asked = Some(ViewRequest {
            level,
            rect,
            reach,
            at: now,
            last_rev: None,
        });
        if let Some(tiled) = &mut self.tiled {
            tiled.note_asked(self.seq, rect);
        }
        // Stepping between kept levels must not keep old terrain on show for ever.
        self.stale_at.get_or_insert(now + STALE_AFTER);
        Some(
            Outgoing::View {
                seq: self.seq,
                y: level,
                rect,
                reach,
                afresh,
            }
            .text(),
        )
    }

    /// Whether layers have stopped coming, and none has come since.
    pub fn is_stale(&self) -> bool {
        self.is_stale
    }

    /// Hides what is no longer confirmed when layers have stopped coming, and says whether it just did.
    pub(crate) fn expire(&mut self, now: Duration) -> bool {
        let stale = self.stale_at.take_if(|at| *at <= now).is_some();
        self.is_stale |= stale;
        match &mut self.tiled {
            Some(tiled) if stale => {
                tiled.lose_sight();
                self.levels.show_kept(self.camera.level());
            }
            None if stale => self.levels.clear(),
            _ => {}
        }
        stale
    }

    /// Also says whether the materials have changed.
    pub(crate) fn handle_tiles(
        &mut self,
        now: Duration,
        update: Result<TileUpdate, TileError>,
    ) -> Result<(LayerOutcome, bool), TileError> {
        let Some(tiled) = &mut self.tiled else {
            return Ok((LayerOutcome::Late, false));
        };
        tiled.set_broken(update.is_err());
        let update = update?;
        tiled.store = update.store;
        let outcome = match update.confirmed {
            Some(seq) if tiled.confirm(seq) => {
                self.note_confirmed(now);
                LayerOutcome::Accepted
            }
            Some(_) => LayerOutcome::Late,
            None => LayerOutcome::Prefetched,
        };
        Ok((
            outcome,
            update
                .materials
                .is_some_and(|materials| self.editor.set_materials(materials)),
        ))
    }

    pub(crate) fn poll_compose_job(&mut self, now: Duration) -> Option<ComposeJob> {
        self.tiled
            .as_mut()?
            .poll_compose_job(now, &self.camera, &self.levels)
    }

    pub(crate) fn handle_composed(&mut self, now: Duration, composed: ComposedLayer) {
        let (Some(tiled), before) = (&mut self.tiled, self.levels.shown().cloned()) else {
            return;
        };
        tiled.take(now, composed, self.camera.level(), &mut self.levels);
        if before
            .zip(self.shown())
            .is_some_and(|(old, new)| has_work_moved(&old, new))
        {
            self.fortress.hurry_plans();
        }
    }

    /// Also says whether the materials have changed.
    pub(crate) fn handle_layer(
        &mut self,
        now: Duration,
        layer: LayerMessage,
    ) -> Result<(LayerOutcome, bool), LayerError> {
        if layer.seq > self.seq {
            return Err(LayerError::UnaskedSeq {
                seq: layer.seq,
                latest: self.seq,
            });
        }
        let (claim, level) = (self.claim(), self.camera.level());
        let Some(asked) = self
            .asked
            .as_mut()
            .filter(|_| layer.seq == self.seq && self.tiled.is_none())
        else {
            return Ok((LayerOutcome::Late, false));
        };
        let contents = layer.contents?;
        if let Some(rect) = contents.as_ref().map(Observation::rect) {
            if !claim.rect().encloses(&rect) || !claim.has_level(layer.y) {
                return Err(LayerError::OutsideClaim { rect, y: layer.y });
            }
            if !asked.rect.encloses(&rect) {
                return Err(LayerError::OutsideRequest(rect));
            }
        }

        // The camera may have changed level since the last tick, and not asked yet.
        if layer.y != asked.level || layer.y != level {
            match &contents {
                Some(observation) => self.levels.keep(observation, level),
                None => self.levels.forget(layer.y),
            }
            return Ok((LayerOutcome::Prefetched, false));
        }

        let rev = layer.rev.ok_or_else(|| {
            LayerError::Malformed("`rev` must be a whole number, 0 or more".into())
        })?;
        if let Some(last) = asked.last_rev.filter(|&last| rev <= last) {
            return Err(LayerError::OldRevision { rev, last });
        }
        asked.last_rev = Some(rev);
        self.note_confirmed(now);
        match &contents {
            Some(observation) => self.levels.keep(observation, level),
            None => self.levels.clear(),
        }
        if self
            .shown()
            .zip(contents.as_ref())
            .is_some_and(|(old, new)| has_work_moved(old, new))
        {
            self.fortress.hurry_plans();
        }
        self.levels.show(contents);
        Ok((
            LayerOutcome::Accepted,
            self.editor.set_materials(layer.materials),
        ))
    }

    fn note_confirmed(&mut self, now: Duration) {
        self.stale_at = Some(now + STALE_AFTER);
        self.is_stale = false;
    }
}

/// Whether an order has come, gone or changed state. Progress on one cell does not count.
fn has_work_moved(old: &Observation, new: &Observation) -> bool {
    let state = |mark: &OrderMark| (mark.pos, mark.state);
    !old.marks()
        .iter()
        .map(state)
        .eq(new.marks().iter().map(state))
}
