//! Places and areas, in Luanti node coordinates. Node `n` spans `n - 0.5` to `n + 0.5`.

use serde::{Deserialize, Serialize};

use crate::wire::coordinate;

/// The farthest coordinate that may be asked for.
pub(crate) const WORLD_EDGE: i32 = 30_999;

/// The length of a tile's sides, in nodes.
pub(crate) const TILE_SIDE: i32 = 16;

/// One node.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Deserialize, Serialize)]
pub struct Pos {
    /// Rightwards on screen.
    #[serde(deserialize_with = "coordinate")]
    pub x: i32,
    /// The level.
    #[serde(deserialize_with = "coordinate")]
    pub y: i32,
    /// Upwards on screen.
    #[serde(deserialize_with = "coordinate")]
    pub z: i32,
}

impl Pos {
    /// The node at these coordinates.
    pub const fn new(x: i32, y: i32, z: i32) -> Self {
        Self { x, y, z }
    }

    /// The coordinate of the node that holds a point, along one axis.
    pub fn node_at(coordinate: f32) -> i32 {
        (coordinate + 0.5).floor() as i32
    }
}

/// An area of one level, with its bounds included.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Deserialize, Serialize)]
pub struct Rect {
    /// The lowest x.
    #[serde(deserialize_with = "coordinate")]
    pub x0: i32,
    /// The highest x.
    #[serde(deserialize_with = "coordinate")]
    pub x1: i32,
    /// The lowest z.
    #[serde(deserialize_with = "coordinate")]
    pub z0: i32,
    /// The highest z.
    #[serde(deserialize_with = "coordinate")]
    pub z1: i32,
}

impl Rect {
    /// The x and z of each column of tiles that it overlaps, with its part of that.
    pub(crate) fn tiles(self) -> impl Iterator<Item = (i32, i32, Self)> {
        let [x0, x1, z0, z1] =
            [self.x0, self.x1, self.z0, self.z1].map(|at| at.div_euclid(TILE_SIDE));
        Self { x0, x1, z0, z1 }.cells().filter_map(move |(x, z)| {
            let [x0, z0] = [x * TILE_SIDE, z * TILE_SIDE];
            let [x1, z1] = [x0, z0].map(|low| low + TILE_SIDE - 1);
            Some((x, z, self.overlap(&Self { x0, x1, z0, z1 })?))
        })
    }

    /// The area between two corners, given in any order.
    pub fn between(a: Pos, b: Pos) -> Self {
        Self {
            x0: a.x.min(b.x),
            x1: a.x.max(b.x),
            z0: a.z.min(b.z),
            z1: a.z.max(b.z),
        }
    }

    /// The area of one cell.
    pub fn of_cell(x: i32, z: i32) -> Self {
        Self {
            x0: x,
            x1: x,
            z0: z,
            z1: z,
        }
    }

    /// The smallest area that holds both.
    pub fn union(&self, other: &Rect) -> Rect {
        Self {
            x0: self.x0.min(other.x0),
            x1: self.x1.max(other.x1),
            z0: self.z0.min(other.z0),
            z1: self.z1.max(other.z1),
        }
    }

    /// The number of cells along x.
    pub fn width(&self) -> usize {
        self.x1.abs_diff(self.x0) as usize + 1
    }

    /// The number of cells along z.
    pub fn depth(&self) -> usize {
        self.z1.abs_diff(self.z0) as usize + 1
    }

    /// The number of cells.
    pub fn area(&self) -> usize {
        self.width().saturating_mul(self.depth())
    }

    /// Whether the cell is inside.
    pub fn contains(&self, x: i32, z: i32) -> bool {
        (self.x0..=self.x1).contains(&x) && (self.z0..=self.z1).contains(&z)
    }

    /// Whether all of `other` is inside.
    pub fn encloses(&self, other: &Rect) -> bool {
        self.contains(other.x0, other.z0) && self.contains(other.x1, other.z1)
    }

    /// The cells that are in both, if any are.
    pub fn overlap(&self, other: &Rect) -> Option<Rect> {
        let both = Self {
            x0: self.x0.max(other.x0),
            x1: self.x1.min(other.x1),
            z0: self.z0.max(other.z0),
            z1: self.z1.min(other.z1),
        };
        (both.x0 <= both.x1 && both.z0 <= both.z1).then_some(both)
    }

    /// A cell's place in the per-cell lists: x varies fastest, and the first row is `z0`.
    pub fn index(&self, x: i32, z: i32) -> Option<usize> {
        self.contains(x, z)
            .then(|| z.abs_diff(self.z0) as usize * self.width() + x.abs_diff(self.x0) as usize)
    }

    /// Each cell's `(x, z)`, in the order of [`Rect::index`].
    pub fn cells(self) -> impl Iterator<Item = (i32, i32)> {
        (self.z0..=self.z1).flat_map(move |z| (self.x0..=self.x1).map(move |x| (x, z)))
    }
}

/// Everything that the server may show, with its bounds included.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
pub struct Claim {
    /// The lowest corner.
    pub min: Pos,
    /// The highest corner.
    pub max: Pos,
}

impl Claim {
    /// The claim as seen from above.
    pub fn rect(&self) -> Rect {
        Rect::between(self.min, self.max)
    }

    /// Whether the level is inside.
    pub fn has_level(&self, y: i32) -> bool {
        (self.min.y..=self.max.y).contains(&y)
    }

    /// The part that may be asked for, or `None` when the corners are the wrong way round.
    pub(crate) fn checked(self) -> Option<Self> {
        let Self { min, max } = self;
        let limit = |n: i32| n.clamp(-WORLD_EDGE, WORLD_EDGE);
        let inside = |p: Pos| Pos::new(limit(p.x), limit(p.y), limit(p.z));
        (min.x <= max.x && min.y <= max.y && min.z <= max.z).then(|| Self {
            min: inside(min),
            max: inside(max),
        })
    }
}
