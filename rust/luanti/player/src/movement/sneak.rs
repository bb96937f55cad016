//! Sneaking: the body keeps to one node, and lets go of it only for a neighbour.

use glam::{DVec3, IVec3, Vec2, Vec3, Vec3Swizzles};
use overseer_world::{Aabb, Body, Connections, World};

use super::colliders::{Colliders, ObjectBoxes, Owner};
use super::collision::MoveResult;
use super::{TICK, cell_at, def_at};

/// The share of its width by which the body leans out: all but a toe.
const LEAN: f32 = 0.49;
/// With `new_move` off, and on a ladder of `sneak_glitch`, it leans out this many nodes instead.
const OLD_LEAN: f32 = 0.4;
/// A node is caught from this far beyond that, measured from its middle.
const CATCH: f32 = 0.55;
/// The body pulls itself up from no deeper than this, except by `sneak_glitch`.
const MAX_PULL: f32 = 0.6;
/// In each tick it rises by this much, and by this share of the rest in a second.
const PULL_STEP: f32 = 0.01;
const PULL_RATE: f32 = 22.0;
/// How far below the feet a ledge is looked for.
const SOLE: f32 = 0.02;
/// Walls may be brushed by this much on the way up.
const SQUEEZE: f32 = 0.1;

#[derive(Debug, Clone, Copy)]
pub struct SneakNode {
    cell: IVec3,
    /// Around all the node's boxes, relative to the cell.
    bounds: Aabb,
    /// Whether the next ledge is two nodes above, so that `sneak_glitch` can climb to it.
    is_rung: bool,
}

impl SneakNode {
    /// The node to keep to from here on. It is `held` for as long as the body is over that.
    pub fn find(world: &World, position: DVec3, held: Option<Self>) -> Option<Self> {
        let depth = held.map_or(SOLE, |ledge| ledge.bounds.max.y - SOLE);
        let below = cell_at(position, -depth);
        if held.is_some_and(|ledge| ledge.cell == below) && is_walkable(world, below) == Some(true)
        {
            return held;
        }
        let reach = lean(&world.body, held.is_some_and(|ledge| ledge.is_rung)) + CATCH;
        let around = (0..9).map(|index| below + IVec3::new(index % 3 - 1, 0, index / 3 - 1));
        let away = |ledge: &Self| {
            let middle = ledge.bounds.min.midpoint(ledge.bounds.max);
            (ledge.feet(position) - middle).xz().abs()
        };
        around
            .filter_map(|cell| Self::at(world, cell))
            .filter(|ledge| away(ledge).cmple(reach).all())
            .min_by(|a, b| away(a).length().total_cmp(&away(b).length()))
    }

    /// The node in `cell`, if there is room to stand on it.
    fn at(world: &World, cell: IVec3) -> Option<Self> {
        let node = world.map.node(cell)?;
        let boxes = (world.defs.get(node.content)).collision_boxes(node.param2, Connections::NONE);
        let bounds = boxes.into_iter().reduce(Aabb::union)?;
        let Body {
            physics,
            collision_box,
            ..
        } = &world.body;
        let height = (collision_box.max.y - collision_box.min.y).ceil() as i32;
        let room = if physics.sneak_glitch { 1 } else { height };
        let above = |nodes| is_walkable(world, cell + IVec3::Y * nodes);
        let ledge = Self {
            cell,
            bounds,
            is_rung: physics.sneak_glitch && (above(2), above(3)) == (Some(true), Some(false)),
        };
        (1..=room)
            .all(|nodes| above(nodes) == Some(false))
            .then_some(ledge)
    }

    /// Undoes whatever part of a trip would take the body off the ledge.
    pub fn hold(
        self,
        world: &World,
        props: &ObjectBoxes,
        position: &mut DVec3,
        velocity: &mut Vec3,
        trip: &mut MoveResult,
    ) {
        let physics = world.body.physics;
        let (Aabb { min, max }, mut feet) = (self.bounds, self.feet(*position));
        let depth = max.y - feet.y;
        let is_within_reach = depth < MAX_PULL || !physics.new_move;
        if is_within_reach {
            let lean = lean(&world.body, self.is_rung);
            let kept = feet.xz().max(min.xz() - lean).min(max.xz() + lean);
            let kept = Vec3::new(kept.x, feet.y, kept.y);
            *velocity = Vec3::select(kept.cmpne(feet), Vec3::ZERO, *velocity);
            feet = kept;
        }
        if depth > 0.0 && velocity.y <= 0.0 {
            let pull = if physics.new_move {
                depth * PULL_RATE * TICK + PULL_STEP
            } else {
                depth
            };
            let raised = feet.with_y((feet.y + pull).min(max.y));
            if is_within_reach || (physics.sneak_glitch && self.has_room(world, props, raised)) {
                if physics.new_move {
                    trip.land(Owner::Node(self.cell), -velocity.y, 0);
                }
                (feet, velocity.y) = (raised, 0.0);
            }
        }
        *position = self.cell.as_dvec3() + feet.as_dvec3();
        trip.floor = Some(self.cell);
        trip.hangs = velocity.y == 0.0 || self.is_rung;
        trip.on_ground |= trip.hangs && !physics.new_move;
    }

    fn feet(self, position: DVec3) -> Vec3 {
        (position - self.cell.as_dvec3()).as_vec3()
    }

    fn has_room(self, world: &World, props: &ObjectBoxes, feet: Vec3) -> bool {
        let position = self.cell.as_dvec3() + feet.as_dvec3();
        Colliders::around(world, props, position, Vec3::ZERO).is_some_and(|colliders| {
            let Aabb { min, max } = world.body.collision_box;
            let core = Aabb::new(min + SQUEEZE, max - SQUEEZE);
            let core = core.moved((position - colliders.origin).as_vec3());
            colliders.inside(core).next().is_none()
        })
    }
}

/// How far the body's middle may be beyond a ledge, along x and z.
fn lean(body: &Body, is_rung: bool) -> Vec2 {
    if is_rung || !body.physics.new_move {
        Vec2::splat(OLD_LEAN)
    } else {
        (body.collision_box.max - body.collision_box.min).xz() * LEAN
    }
}

/// `None` where the map is not loaded.
fn is_walkable(world: &World, cell: IVec3) -> Option<bool> {
    def_at(world, cell).map(|def| def.walkable)
}
