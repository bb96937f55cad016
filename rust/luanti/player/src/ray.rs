//! Where a ray meets boxes.

use glam::{IVec3, Vec3};
use overseer_world::{Aabb, Node, World, node_at};

/// No item reaches farther than this, whatever it says.
const MAX_RANGE: f32 = 256.0;
/// A ray's cells are within one of a cell at each whole step, and a box may overhang by one more.
const SEARCH_RADIUS: i32 = 2;

/// A half-line.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Ray {
    /// Where it starts.
    pub origin: Vec3,
    /// A unit vector.
    pub direction: Vec3,
}

/// Where a ray enters a box.
#[derive(Debug, Clone, Copy)]
pub(crate) struct Hit {
    pub distance: f32,
    /// Zero when the ray starts inside.
    pub normal: Vec3,
}

/// Where a ray enters one of a node's boxes.
pub(crate) struct NodeHit {
    pub cell: IVec3,
    pub hit: Hit,
    /// The cell of the point just inside that box, which may overhang.
    pub entered: IVec3,
}

impl Ray {
    pub(crate) fn enters(self, bounds: Aabb) -> Option<Hit> {
        let mut hit = Hit {
            distance: 0.0,
            normal: Vec3::ZERO,
        };
        let mut leaves = f32::INFINITY;
        for (axis, unit) in Vec3::AXES.into_iter().enumerate() {
            let (from, along) = (self.origin[axis], self.direction[axis]);
            let (low, high) = (bounds.min[axis] - from, bounds.max[axis] - from);
            if along == 0.0 {
                if low > 0.0 || high < 0.0 {
                    return None;
                }
                continue;
            }
            let (a, b) = (low / along, high / along);
            if a.min(b) > hit.distance {
                hit = Hit {
                    distance: a.min(b),
                    normal: unit * -along.signum(),
                };
            }
            leaves = leaves.min(a.max(b));
        }
        (hit.distance <= leaves).then_some(hit)
    }

    /// The nearest of the boxes that `boxes_of` gives, around each node's centre.
    pub(crate) fn first_node(
        self,
        world: &World,
        range: f32,
        boxes_of: impl Fn(IVec3, Node) -> Vec<Aabb>,
    ) -> Option<NodeHit> {
        // Working near zero keeps full precision far from the world's centre.
        let home = node_at(self.origin.clamp(Vec3::splat(-1e6), Vec3::splat(1e6)));
        let ray = Self {
            origin: self.origin - home.as_vec3(),
            ..self
        };
        let range = range.min(MAX_RANGE);
        let (mut nearest, mut searched) = (None::<NodeHit>, None::<IVec3>);
        for step in 0..=range.ceil() as i32 {
            if nearest
                .as_ref()
                .is_some_and(|found| found.hit.distance < step as f32 - 1.0)
            {
                break;
            }
            let centre = node_at(ray.origin + ray.direction * step as f32);
            let before = searched.replace(centre);
            let is_new = |offset: &IVec3| {
                before.is_none_or(|before| (*offset - before).abs().max_element() > SEARCH_RADIUS)
            };
            for offset in cells_around(centre).filter(is_new) {
                let cell = home + offset;
                let boxes = world.map.node(cell).map(|node| boxes_of(cell, node));
                for bounds in boxes.into_iter().flatten() {
                    let bounds = bounds.moved(offset.as_vec3());
                    let is_nearest = |hit: &Hit| match &nearest {
                        Some(found) => hit.distance < found.hit.distance,
                        None => hit.distance <= range,
                    };
                    if let Some(hit) = ray.enters(bounds).filter(is_nearest) {
                        let point = ray.origin + ray.direction * hit.distance;
                        let inwards = (bounds.min.midpoint(bounds.max) - point).signum() * 0.002;
                        let entered = home + node_at(point + inwards);
                        nearest = Some(NodeHit { cell, hit, entered });
                    }
                }
            }
        }
        nearest
    }
}

fn cells_around(centre: IVec3) -> impl Iterator<Item = IVec3> {
    const SIDE: i32 = 2 * SEARCH_RADIUS + 1;
    (0..SIDE.pow(3)).map(move |index| {
        centre - SEARCH_RADIUS + IVec3::new(index % SIDE, index / SIDE % SIDE, index / SIDE / SIDE)
    })
}
