//! `OverseerView`'s methods for overlays.

use godot::prelude::*;
use overseer_channel::{
    LevelCell, Miasma, ModOverlay, Notes, Observation, OrderMark, OrderState, OverlayShape, Room,
    Toggles, ViewState, WorkerTrail,
};
use overseer_view::{DEFAULT_OVERLAY_COLOUR, OverlayFlag, Way};

use super::dictionaries;
use super::{OverseerView, dry_run};
use crate::planning::view::scene::Scene;

const SIGNS: [(&str, OverlayFlag); 6] = [
    ("forbidden", OverlayFlag::Forbidden),
    ("protected", OverlayFlag::Protected),
    ("refuse", OverlayFlag::Refuse),
    ("lock", OverlayFlag::Lock),
    ("station", OverlayFlag::Station),
    ("watch", OverlayFlag::Watch),
];

#[godot_api(secondary)]
impl OverseerView {
    /// Whether `rooms`, `miasma`, `traffic`, `reach`, `ore` or one of [method get_mod_overlays] shows. Each is
    /// off when the view opens, and choosing a room's tool turns `rooms` on.
    #[func]
    fn is_overlay_shown(&self, name: String) -> bool {
        self.link()
            .read(|view| view.editor().toggles().is_on(&name))
    }

    /// Shows or hides one of the overlays of [method is_overlay_shown]. False for any other name.
    #[func]
    fn set_overlay_shown(&mut self, name: String, shown: bool) -> bool {
        let is_offered = self.link().read(|view| view.overlay_ids().contains(&name));
        if !is_offered && !Toggles::BUILT_IN.contains(&name.as_str()) {
            godot_warn!(
                "The overlays are rooms, miasma, traffic, reach, ore and those of get_mod_overlays(), not {name}."
            );
            return false;
        }
        self.change_toggles(|toggles| toggles.set(&name, shown))
    }

    /// The overlays that the server's mods add. Each has `id`, `title`, `colour` and `kind`, which is
    /// `area`, `point` or `heat`.
    #[func]
    fn get_mod_overlays(&self) -> Array<VarDictionary> {
        self.link().read(|view| {
            view.fortress()
                .info()
                .overlays
                .iter()
                .map(mod_overlay)
                .collect()
        })
    }

    /// The rooms of the drawn layer. Each has `rect` (in x and z), `name`, `title`, `surveyed`,
    /// `valid`, `why`, `tier_name`, and `tier`, `points` and `day`, which are -1 when unknown.
    #[func]
    fn get_rooms(&self) -> Array<VarDictionary> {
        let is_within =
            |layer: &Observation, room: &Room| layer.rect().overlap(&room.rect).is_some();
        (self.drawn().into_iter())
            .flat_map(|layer| {
                layer
                    .overlays()
                    .rooms
                    .iter()
                    .filter(move |r| is_within(layer, r))
            })
            .map(room)
            .collect()
    }

    /// The known levers and linked doors of the drawn layer. Each has `cell` and `lever`, a number
    /// that a lever shares with its doors.
    #[func]
    fn get_links(&self) -> Array<VarDictionary> {
        let Some(layer) = self.drawn() else {
            return Array::new();
        };
        let cell = |LevelCell { x, z }| Vector3i::new(x, layer.level(), z);
        (layer.overlays().links.iter())
            .filter(|link| layer.knows(link.spot()))
            .map(|link| vdict! { "cell" => cell(link.spot()), "lever" => link.lever })
            .collect()
    }

    /// Which signs the drawn layer has, for a legend: any of `forbidden`, `protected`, `refuse`,
    /// `lock`, `station`, `watch` and `proposed`. Marks or a dry run may add `scaffolding`, and a dry run
    /// `way_in`, `removed` and `impossible`. The ground may add `ore`, `up` and `down`.
    #[func]
    fn get_signs(&self) -> PackedStringArray {
        let Some(cutaway) = self.scene.as_ref().and_then(Scene::cutaway) else {
            return PackedStringArray::new();
        };
        let marks = cutaway.observation().marks();
        let has_proposal = marks.iter().any(|mark| mark.state == OrderState::Proposed);
        let mut ghosts: Vec<_> = (self.link()).read(|view| {
            view.dry_run()
                .into_iter()
                .flat_map(|it| dry_run::signs(it))
                .collect()
        });
        if marks.iter().any(OrderMark::is_scaffolding) && !ghosts.contains(&"scaffolding") {
            ghosts.push("scaffolding");
        }
        let features = cutaway.features();
        let has_way = |ways: &[Way]| features.ways().iter().any(|(_, way)| ways.contains(way));
        (SIGNS.into_iter())
            .filter_map(|(name, sign)| cutaway.overlays().has(sign).then_some(name))
            .chain(has_proposal.then_some("proposed"))
            .chain(ghosts)
            .chain(features.has_ore().then_some("ore"))
            .chain(has_way(&[Way::StepUp, Way::LadderUp, Way::Ladder]).then_some("up"))
            .chain(
                has_way(&[Way::StepDown, Way::LadderDown, Way::Ladder, Way::Hole])
                    .then_some("down"),
            )
            .map(GString::from)
            .collect()
    }

    /// What the overlays say about a cell of the shown level, whichever of them show. A key is
    /// there only if it applies.
    ///
    /// `room` is as in [method get_rooms]. `miasma` is the strongest source, with `kind`, `cell`,
    /// `day` and its `band` here from 0 to 3. `traffic` has `visits` and `band`. Each of `workers`
    /// has `name` and `activity`. `levers` holds numbers, `station` is `post` or `held`, and `watch`
    /// is `door` or `night`. `forbidden`, `protected`, `refuse` and `locked` are true. While `reach` shows,
    /// `reachable` says whether workers can walk to the ground there. Each of `notes` is from one of
    /// [method get_mod_overlays], and has its `id` and `title`, with the `text` and `colour` there.
    #[func]
    fn inspect_overlays(&self, x: i32, z: i32) -> VarDictionary {
        let facts = |view: &ViewState| {
            let layer = view.shown()?;
            let found = layer.notes(x, z);
            let mut facts = notes(&found);
            let from_mods = mod_notes(&found.shapes, &view.fortress().info().overlays);
            if !from_mods.is_empty() {
                facts.set("notes", &from_mods);
            }
            if view.editor().toggles().is_on(Toggles::REACH) && layer.knows(LevelCell { x, z }) {
                facts.set("reachable", layer.is_reachable(x, z));
            }
            Some(facts)
        };
        self.link().read(facts).unwrap_or_default()
    }
}

impl OverseerView {
    pub(crate) fn change_toggles(&mut self, change: impl FnOnce(&mut Toggles)) -> bool {
        self.act(|view| {
            change(view.editor_mut().toggles_mut());
            Ok(())
        })
        .is_some()
    }

    pub(super) fn drawn(&self) -> Option<&Observation> {
        self.scene.as_ref()?.drawn()
    }
}

fn overlay_colour(colour: Option<[u8; 3]>) -> Color {
    let [red, green, blue] = colour.unwrap_or(DEFAULT_OVERLAY_COLOUR);
    Color::from_rgba8(red, green, blue, u8::MAX)
}

fn mod_overlay(overlay: &ModOverlay) -> VarDictionary {
    vdict! {
        "id" => overlay.id.as_str(),
        "title" => overlay.title.as_str(),
        "colour" => overlay_colour(overlay.colour),
        "kind" => overlay.kind.name(),
    }
}

/// Where two shapes of one overlay overlap, the later counts.
fn mod_notes(shapes: &[&OverlayShape], overlays: &[ModOverlay]) -> Array<VarDictionary> {
    let note = |overlay: &ModOverlay| {
        let shape = shapes.iter().rfind(|shape| shape.overlay == overlay.id)?;
        Some(vdict! {
            "id" => overlay.id.as_str(),
            "title" => overlay.title.as_str(),
            "text" => shape.text.as_str(),
            "colour" => overlay_colour(shape.colour.or(overlay.colour)),
        })
    };
    overlays.iter().filter_map(note).collect()
}

fn room(room: &Room) -> VarDictionary {
    let rect = room.rect;
    let size = Vector2i::new(rect.width() as i32, rect.depth() as i32);
    vdict! {
        "rect" => Rect2i::new(Vector2i::new(rect.x0, rect.z0), size),
        "name" => room.name.as_str(),
        "title" => room.title.as_str(),
        "surveyed" => room.tier().is_some(),
        "valid" => room.is_valid(),
        "why" => room.why.as_str(),
        "tier" => room.tier().map_or(-1, i64::from),
        "tier_name" => room.tier_name(),
        "points" => room.points.map_or(-1, i64::from),
        "day" => room.day.map_or(-1, i64::from),
    }
}

fn miasma(source: &Miasma, band: u8) -> VarDictionary {
    vdict! {
        "kind" => source.kind.as_str(),
        "cell" => dictionaries::cell(source.pos()),
        "day" => source.day.map_or(-1, i64::from),
        "band" => band,
    }
}

fn notes(notes: &Notes) -> VarDictionary {
    let mut facts = VarDictionary::new();
    if let Some(found) = notes.room {
        facts.set("room", &room(found));
    }
    if let Some((source, band)) = notes.miasma {
        facts.set("miasma", &miasma(source, band));
    }
    if let Some(traffic) = notes.traffic {
        let visits = f64::from(traffic.tenths) / 10.0;
        facts.set(
            "traffic",
            &vdict! { "visits" => visits, "band" => traffic.band() },
        );
    }
    if !notes.workers.is_empty() {
        let worker = |worker: &&WorkerTrail| {
            vdict! { "name" => worker.name.as_str(), "activity" => worker.activity.as_str() }
        };
        facts.set(
            "workers",
            &notes
                .workers
                .iter()
                .map(worker)
                .collect::<Array<VarDictionary>>(),
        );
    }
    if !notes.levers.is_empty() {
        let levers = notes.levers.iter().map(|&lever| i64::from(lever));
        facts.set("levers", &levers.collect::<Array<i64>>());
    }
    if notes.is_held {
        facts.set("station", if notes.is_station { "post" } else { "held" });
    }
    if let Some(watch) = notes.watch {
        facts.set("watch", if watch.is_night() { "night" } else { "door" });
    }
    for (key, applies) in [
        ("forbidden", notes.is_forbidden),
        ("protected", notes.is_protected),
        ("refuse", notes.is_refuse),
        ("locked", notes.is_locked),
    ] {
        if applies {
            facts.set(key, true);
        }
    }
    facts
}
