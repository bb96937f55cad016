//! What the overlays say about one cell.

use super::{Area, LevelCell, Miasma, OverlayShape, Overlays, Room, Traffic, Watch, WorkerTrail};
use crate::geometry::Pos;
use crate::observation::{Cell, Observation};

/// Only a room can be noted on a cell that is not known.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Notes<'a> {
    /// The room that it is in.
    pub room: Option<&'a Room>,
    /// The strongest source that reaches it, and its band there, from 0 to 3.
    pub miasma: Option<(&'a Miasma, u8)>,
    /// How much it is stood on.
    pub traffic: Option<Traffic>,
    /// Who stands there now.
    pub workers: Vec<&'a WorkerTrail>,
    /// Whether paths avoid it.
    pub is_forbidden: bool,
    /// Whether the militia defends it.
    pub is_protected: bool,
    /// Whether refuse is hauled there.
    pub is_refuse: bool,
    /// Whether it holds a locked door.
    pub is_locked: bool,
    /// The numbers of the levers that it is, or is worked by.
    pub levers: Vec<u32>,
    /// Whether it is a station's post.
    pub is_station: bool,
    /// Whether it is on or inside a station's ring.
    pub is_held: bool,
    /// The watch that is posted there or walks past.
    pub watch: Option<&'a Watch>,
    /// The shapes of mods' overlays that cover it.
    pub shapes: Vec<&'a OverlayShape>,
}

impl Overlays {
    /// The strongest source that reaches a cell, and its band there, from 0 to 3.
    pub fn miasma_at(&self, pos: Pos) -> Option<(&Miasma, u8)> {
        (self.miasma.iter())
            .filter_map(|source| Some((source, source.strength_at(pos)?)))
            .max_by(|a, b| a.1.total_cmp(&b.1))
            .map(|(source, strength)| (source, ((4.0 * strength) as u8).min(3)))
    }
}

impl Observation {
    /// Whether the server has said what a cell of the top level holds.
    pub fn knows(&self, spot: LevelCell) -> bool {
        self.cell(Pos::new(spot.x, self.level(), spot.z)) != Cell::Unknown
    }

    /// Whether workers can walk to the ground that shows in a column, as far as the server has said.
    pub fn is_reachable(&self, x: i32, z: i32) -> bool {
        let down = self
            .rect()
            .index(x, z)
            .and_then(|at| self.overlays().reach.get(at));
        down.is_some_and(|down| (1..=self.column(x, z).depth.max(1)).contains(down))
    }

    /// What the overlays say about a cell of the top level, whichever of them show.
    pub fn notes(&self, x: i32, z: i32) -> Notes<'_> {
        let (lists, spot) = (self.overlays(), LevelCell { x, z });
        let room = (lists.rooms.iter())
            .rfind(|room| room.rect.contains(x, z) && self.rect().contains(x, z));
        if !self.knows(spot) {
            return Notes {
                room,
                ..Notes::default()
            };
        }
        let is_in = |areas: &[Area]| areas.iter().any(|area| area.rect.contains(x, z));
        Notes {
            room,
            miasma: lists.miasma_at(Pos::new(x, self.level(), z)),
            traffic: lists.traffic.iter().rfind(|t| t.spot == spot).copied(),
            workers: (lists.workers.iter())
                .filter(|worker| worker.spot() == Some(spot) && !self.is_kept())
                .collect(),
            is_forbidden: is_in(&lists.forbidden),
            is_protected: is_in(&lists.protected),
            is_refuse: is_in(&lists.refuse),
            is_locked: lists.locks.contains(&spot),
            levers: (lists.links.iter().filter(|link| link.spot() == spot))
                .map(|link| link.lever)
                .collect(),
            is_station: lists.stations.iter().any(|station| station.spot() == spot),
            is_held: lists.stations.iter().any(|station| station.covers(spot)),
            shapes: (lists.shapes.iter())
                .filter(|shape| shape.rect.contains(x, z))
                .collect(),
            watch: (lists.watch.iter())
                .find(|watch| watch.spot() == spot || watch.spots().contains(&spot)),
        }
    }
}
