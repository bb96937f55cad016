//! Everything that the server has sent on the tiled channel, by place.

use std::collections::HashMap;
use std::sync::Arc;

use super::{CrewMember, SIDE};
use crate::geometry::{Claim, Pos};
use crate::observation::{OrderMark, PaletteEntry};
use crate::overlays::Overlays;

/// By a record's x, y and z. A change copies the map, and shares the rest of its entries.
pub(crate) type RecordMap<T> = Arc<HashMap<[i32; 3], Arc<T>>>;

/// The known ground. Clones share their data, and may be sent to other threads.
#[derive(Clone, Debug, Default)]
pub struct TileStore {
    /// Rises with every change but that of a worker, from which nothing is composed.
    pub(super) revision: u64,
    pub(super) terrain: RecordMap<Terrain>,
    /// A row of bits along x for each y and z.
    pub(super) sight: RecordMap<Vec<u16>>,
    /// These three are by level, not by the tile's y.
    pub(super) marks: RecordMap<Vec<OrderMark>>,
    pub(super) reach: RecordMap<Vec<u8>>,
    pub(super) overlays: RecordMap<Overlays>,
    pub(super) crew: Arc<[Pos]>,
    pub(super) members: Arc<[CrewMember]>,
}

/// What is known of one tile. Every index in it has been checked.
#[derive(Debug)]
pub(super) struct Terrain {
    /// The store's revision when this record came.
    pub revision: u64,
    /// The pattern of each column.
    pub columns: Vec<u8>,
    /// Sixteen cells each, upwards: 0 where unknown, or else one more than an index of `kinds`.
    pub patterns: Vec<u16>,
    pub kinds: Vec<PaletteEntry>,
}

impl Terrain {
    /// An index of `kinds`.
    pub fn kind_at(&self, pos: Pos) -> Option<usize> {
        let pattern = usize::from(self.columns[column_of(pos.x, pos.z)]);
        usize::from(self.patterns[pattern * SIDE as usize + within(pos.y)]).checked_sub(1)
    }
}

impl TileStore {
    /// Differs after any change to the ground or to what is marked on it.
    pub fn revision(&self) -> u64 {
        self.revision
    }

    pub(crate) fn mark_records(&self) -> &RecordMap<Vec<OrderMark>> {
        &self.marks
    }

    /// Where the fortress's workers stood when the server last said.
    pub fn crew(&self) -> &[Pos] {
        &self.crew
    }

    /// The workers as they were at the last confirmation, if the server says more than where they
    /// stand. It is another allocation after any change.
    pub fn members(&self) -> &Arc<[CrewMember]> {
        &self.members
    }

    /// The smallest box of whole tiles that holds all that is known.
    pub fn bounds(&self) -> Option<Claim> {
        let corner = |pick: fn(i32, i32) -> i32, rest| {
            let places = self.terrain.keys().copied();
            let [x, y, z] = places
                .reduce(|a, b| [0, 1, 2].map(|axis| pick(a[axis], b[axis])))?
                .map(|tile| tile * SIDE + rest);
            Some(Pos::new(x, y, z))
        };
        Some(Claim {
            min: corner(i32::min, 0)?,
            max: corner(i32::max, SIDE - 1)?,
        })
    }

    /// The ordered cells of one level, as far as the view has been there.
    pub fn marks(&self, level: i32) -> impl Iterator<Item = &OrderMark> {
        (self.marks.iter())
            .filter(move |(place, _)| place[1] == level)
            .flat_map(|(_, marks)| marks.iter())
    }

    /// Says what a cell is known to hold, which may be `air`. It is quickest for neighbours.
    pub fn lookup<'a>(&'a self) -> impl FnMut(Pos) -> Option<&'a PaletteEntry> {
        let mut last = (None, None);
        move |pos| {
            let place = [pos.x, pos.y, pos.z].map(tile_of);
            if last.0 != Some(place) {
                last = (Some(place), self.terrain.get(&place));
            }
            Some(&last.1?.kinds[last.1?.kind_at(pos)?])
        }
    }
}

pub(super) fn tile_of(coordinate: i32) -> i32 {
    coordinate.div_euclid(SIDE)
}

pub(super) fn within(coordinate: i32) -> usize {
    coordinate.rem_euclid(SIDE) as usize
}

pub(super) fn column_of(x: i32, z: i32) -> usize {
    within(z) * SIDE as usize + within(x)
}
