//! Moving an object's box through the map, between the server's updates.

use glam::{BVec3, IVec3, Vec3};

use crate::{Aabb, IGNORE, NodeDefs, Nodes, node_at};

/// Boxes that overlap by less than this only touch. It is above the rounding of a position at the
/// edge of the world, so a body that rests on the ground there never counts as inside it.
const TOUCH: f32 = 0.004;
/// The most nodes one move looks at, however large the box or long the move.
const MAX_NODES: f32 = 4096.0;
/// The largest coordinate that the protocol can give a node.
const MAP_EDGE: f32 = 32_768.0;

/// The map with the definitions that give it a shape.
#[derive(Clone, Copy)]
pub(crate) struct Terrain<'a> {
    pub map: &'a dyn Nodes,
    pub defs: &'a NodeDefs,
}

/// Where a move ended.
pub(crate) struct Slide {
    pub position: Vec3,
    /// The axes on which something was in the way.
    pub blocked: BVec3,
    /// Whether the move reached into unloaded map, which stops it like a wall.
    pub met_unloaded: bool,
}

impl Terrain<'_> {
    /// Moves `bounds` from `position` by `shift`, sliding along what it meets and walking up
    /// ledges of `step_height`. Boxes it is already inside do not hold it, so it can get out.
    /// `None` when it starts in unloaded map, or the move is too large to check.
    pub fn slide(
        self,
        bounds: Aabb,
        position: Vec3,
        shift: Vec3,
        step_height: f32,
    ) -> Option<Slide> {
        // Working near zero keeps full precision far from the world's centre.
        let origin = position.round();
        let start = bounds.moved(position - origin);
        let path = start.union(start.moved(shift));
        // A fence reaches half a node into the cell above it, so look beyond the path.
        let reach = Aabb::new(
            path.min - 0.5,
            path.max + Vec3::new(0.5, 0.5 + step_height.max(0.0), 0.5),
        );
        let checkable = (reach.max - reach.min + 2.0).element_product() <= MAX_NODES
            && (origin + reach.min).abs().max_element() < MAP_EDGE;
        if !checkable {
            return None;
        }
        let (mut obstacles, unloaded) = self.obstacles(origin.as_ivec3(), reach);
        if unloaded.iter().any(|cell| overlap(start, *cell).all()) {
            return None;
        }
        let met_unloaded = unloaded
            .iter()
            .any(|cell| path.min.cmplt(cell.max).all() && path.max.cmpgt(cell.min).all());
        obstacles.extend(unloaded);

        let fall = free_travel(start, 1, shift.y, &obstacles);
        let fallen = start.moved(Vec3::Y * fall);
        let mut walk = walk_level(fallen, shift, &obstacles);
        if step_height > 0.0 && walk != shift.with_y(0.0) {
            let rise = free_travel(fallen, 1, step_height, &obstacles);
            let above = walk_level(fallen.moved(Vec3::Y * rise), shift, &obstacles);
            if above.length_squared() > walk.length_squared() {
                let drop = free_travel(fallen.moved(above.with_y(rise)), 1, -rise, &obstacles);
                walk = above.with_y(rise + drop);
            }
        }
        Some(Slide {
            position: position + walk + Vec3::Y * fall,
            blocked: walk.with_y(fall).cmpne(shift),
            met_unloaded,
        })
    }

    /// The collision boxes and the unloaded cells in `reach`, all relative to `origin`.
    fn obstacles(self, origin: IVec3, reach: Aabb) -> (Vec<Aabb>, Vec<Aabb>) {
        let (mut solid, mut unloaded) = (Vec::new(), Vec::new());
        let (low, high) = (node_at(reach.min - TOUCH), node_at(reach.max));
        for z in low.z..=high.z {
            for y in low.y..=high.y {
                for x in low.x..=high.x {
                    let cell = IVec3::new(x, y, z);
                    let at = origin + cell;
                    let Some(node) = self.map.node(at).filter(|node| node.content != IGNORE) else {
                        unloaded.push(Aabb::NODE.moved(cell.as_vec3()));
                        continue;
                    };
                    let connections = self
                        .defs
                        .connections(node, |offset| self.map.node(at + offset));
                    let boxes = self
                        .defs
                        .get(node.content)
                        .collision_boxes(node.param2, connections);
                    solid.extend(boxes.into_iter().map(|bounds| bounds.moved(cell.as_vec3())));
                }
            }
        }
        (solid, unloaded)
    }
}

/// The axes on which two boxes more than touch.
fn overlap(a: Aabb, b: Aabb) -> BVec3 {
    (a.min + TOUCH).cmplt(b.max) & (a.max - TOUCH).cmpgt(b.min)
}

/// How much of `distance` a box can travel along one axis.
fn free_travel(bounds: Aabb, axis: usize, mut distance: f32, obstacles: &[Aabb]) -> f32 {
    for obstacle in obstacles {
        let overlaps = overlap(bounds, *obstacle);
        if overlaps.test(axis) || !overlaps.test((axis + 1) % 3) || !overlaps.test((axis + 2) % 3) {
            continue;
        }
        let ahead = obstacle.min[axis] - bounds.max[axis];
        let behind = bounds.min[axis] - obstacle.max[axis];
        if ahead > behind {
            distance = distance.min(ahead.max(0.0));
        } else {
            distance = distance.max(-behind.max(0.0));
        }
    }
    distance
}

/// How much of the level part of `shift` a box can travel.
fn walk_level(bounds: Aabb, shift: Vec3, obstacles: &[Aabb]) -> Vec3 {
    let x = free_travel(bounds, 0, shift.x, obstacles);
    let z = free_travel(bounds.moved(Vec3::X * x), 2, shift.z, obstacles);
    Vec3::new(x, 0.0, z)
}
