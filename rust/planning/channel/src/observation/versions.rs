//! Which tiles of a layer have changed, so that only their meshes are made again.

use std::collections::HashMap;
use std::hash::{DefaultHasher, Hash, Hasher};

use crate::geometry::Rect;

/// A number for each column of tiles in a layer. Two layers of one level have the same terrain
/// in a column if they have the same number for it.
#[derive(Clone, Debug, Default)]
pub struct TileVersions(HashMap<(i32, i32), u64>);

impl TileVersions {
    /// `hash_tile` is given a tile's x and z and its part of `rect`. It hashes whatever stands for
    /// the terrain there.
    pub(crate) fn new(
        rect: Rect,
        mut hash_tile: impl FnMut(i32, i32, Rect, &mut DefaultHasher),
    ) -> Self {
        let version = |(x, z, part): (i32, i32, Rect)| {
            let mut hasher = DefaultHasher::new();
            [part.x0, part.x1, part.z0, part.z1].hash(&mut hasher);
            hash_tile(x, z, part, &mut hasher);
            ((x, z), hasher.finish())
        };
        Self(rect.tiles().map(version).collect())
    }

    /// Whether a tile or one beside it differs. Light and shaft walls reach no farther than that.
    pub fn differ_around(&self, other: &Self, x: i32, z: i32) -> bool {
        let mut around = (z - 1..=z + 1).flat_map(|z| (x - 1..=x + 1).map(move |x| (x, z)));
        around.any(|tile| self.0.get(&tile) != other.0.get(&tile))
    }
}

/// Versions are no part of what a layer shows: a tile may be sent again with nothing new in it.
impl PartialEq for TileVersions {
    fn eq(&self, _: &Self) -> bool {
        true
    }
}

impl Eq for TileVersions {}
