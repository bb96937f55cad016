//! Finding somewhere to stand.

use glam::{IVec2, Vec3, Vec3Swizzles};

/// In nodes and seconds. The farthest throw over level ground is about 13 nodes.
const SPEED: f32 = 11.0;
const GRAVITY: f32 = 9.8;
const STEP_SECONDS: f32 = 0.015;
const MOST_STEPS: usize = 200;
/// In cells, each way.
const SEARCH_REACH: i32 = 16;

/// The top of what is drawn in one column.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Ground {
    /// Its height in the map.
    pub top: f32,
    /// Whether it is known to be firm, and open above.
    pub is_floor: bool,
}

/// The arc that a teleport is aimed with.
#[derive(Debug, Clone, PartialEq, Default)]
pub struct TeleportArc {
    /// From the hand to whatever stopped it, in the map.
    pub points: Vec<Vec3>,
    /// The middle of the floor that it came down on, if it did.
    pub landing: Option<Vec3>,
}

impl TeleportArc {
    /// `ground` describes the column at an x and z, or gives `None` where nothing is drawn.
    pub fn new(from: Vec3, direction: Vec3, ground: impl Fn(IVec2) -> Option<Ground>) -> Self {
        let mut throw = Self::default();
        let mut before = from;
        for step in 0..MOST_STEPS {
            let time = step as f32 * STEP_SECONDS;
            let point = from + (direction * SPEED - Vec3::Y * GRAVITY * time / 2.0) * time;
            throw.points.push(point);
            let cell = point.xz().round().as_ivec2();
            if let Some(hit) = ground(cell).filter(|ground| point.y <= ground.top) {
                // Anything else has struck the column's side.
                let is_from_above = before.y > hit.top;
                throw.landing = (hit.is_floor && is_from_above).then(|| spot(cell, hit));
                break;
            }
            before = point;
        }
        throw
    }
}

/// The middle of the floor that is nearest to a point, seen from above.
pub fn nearest_floor(to: Vec3, ground: impl Fn(IVec2) -> Option<Ground>) -> Option<Vec3> {
    let (centre, offsets) = (to.xz().round().as_ivec2(), -SEARCH_REACH..=SEARCH_REACH);
    let distance = |spot: &Vec3| spot.xz().distance_squared(to.xz());
    (offsets.clone())
        .flat_map(|x| offsets.clone().map(move |z| centre + IVec2::new(x, z)))
        .filter_map(|cell| Some(spot(cell, ground(cell).filter(|ground| ground.is_floor)?)))
        .min_by(|a, b| distance(a).total_cmp(&distance(b)))
}

fn spot(cell: IVec2, ground: Ground) -> Vec3 {
    Vec3::new(cell.x as f32, ground.top, cell.y as f32)
}
