//! The boxes near the body, and how far it can go among them.

use glam::{BVec3, DVec3, IVec3, Vec3};
use overseer_world::{Aabb, IGNORE, Object, World, node_at};

use super::cell_at;

/// Boxes that overlap by less than this only touch. It is above the rounding of a position that the
/// server gives at the edge of the world.
const TOUCH: f32 = 0.002;
/// A body that is no deeper than this in a box is pushed out of it. Deeper in, it can walk out.
const MAX_DEPTH: f32 = 0.2;
/// Feet this near a box's top stand on it.
const CONTACT: f32 = 0.005;
/// A node's boxes may reach this far into the next cells, as a fence's do.
const OVERHANG: f32 = 1.0;
/// The most nodes that one move looks at, however large the body.
const MAX_NODES: f32 = 4096.0;
/// Objects farther away than this are out of reach within one frame.
const PROP_RANGE: f64 = 32.0;

#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Owner {
    Node(IVec3),
    Object,
    /// It stops the body like a wall, but does not hurt.
    Unloaded,
}

#[derive(Debug, Clone, Copy)]
pub struct Collider {
    pub bounds: Aabb,
    pub owner: Owner,
}

/// The positions and boxes of the objects that stop the body. They stand still during a frame.
pub struct ObjectBoxes(Vec<(DVec3, Aabb)>);

impl ObjectBoxes {
    pub fn near(world: &World, position: DVec3) -> Self {
        let player = world.player_id();
        let is_in_the_way = |object: &&Object| {
            let parent = object.attachment.as_ref().map(|link| link.parent);
            let is_ours = Some(object.id) == player || parent == player;
            object.properties.physical && object.properties.collide_with_objects && !is_ours
        };
        let boxes = world.objects.iter().filter(is_in_the_way).map(|object| {
            let at = object.motion.position.as_dvec3();
            (at, object.properties.collision_box)
        });
        Self(Vec::from_iter(
            boxes.filter(|(at, _)| at.distance(position) < PROP_RANGE),
        ))
    }
}

/// All is relative to `origin`, which keeps full precision far from the world's centre.
pub struct Colliders {
    pub origin: DVec3,
    list: Vec<Collider>,
}

impl Colliders {
    /// What the body may meet on a `shift` from `position`. `None` when it is in unloaded map, or
    /// too large to check.
    pub fn around(
        world: &World,
        props: &ObjectBoxes,
        position: DVec3,
        shift: Vec3,
    ) -> Option<Self> {
        let centre = cell_at(position, 0.0);
        let origin = centre.as_dvec3();
        let start = (world.body.collision_box).moved((position - origin).as_vec3());
        let path = start.union(start.moved(shift));
        let reach = Aabb::new(path.min - OVERHANG, path.max + OVERHANG);
        let extent = reach.min.abs().max(reach.max.abs()).max_element();
        if !((reach.max - reach.min + 1.0).element_product() <= MAX_NODES && extent <= MAX_NODES) {
            return None;
        }
        let mut colliders = Self {
            origin,
            list: Vec::new(),
        };
        let (low, high) = (node_at(reach.min), node_at(reach.max));
        for z in low.z..=high.z {
            for y in low.y..=high.y {
                for x in low.x..=high.x {
                    colliders.add_node(world, centre, IVec3::new(x, y, z));
                }
            }
        }
        for (at, bounds) in &props.0 {
            let (bounds, owner) = (bounds.moved((*at - origin).as_vec3()), Owner::Object);
            if overlap(reach, bounds).all() {
                colliders.list.push(Collider { bounds, owner });
            }
        }
        let is_lost = (colliders.inside(start)).any(|solid| solid.owner == Owner::Unloaded);
        (!is_lost).then_some(colliders)
    }

    fn add_node(&mut self, world: &World, centre: IVec3, offset: IVec3) {
        let cell = centre + offset;
        let solid = |bounds: Aabb, owner| Collider {
            bounds: bounds.moved(offset.as_vec3()),
            owner,
        };
        let Some(node) = world.map.node(cell).filter(|node| node.content != IGNORE) else {
            return self.list.push(solid(Aabb::NODE, Owner::Unloaded));
        };
        let def = world.defs.get(node.content);
        if def.walkable {
            let joins = world.connections(cell, node);
            let boxes = def.collision_boxes(node.param2, joins).into_iter();
            (self.list).extend(boxes.map(|bounds| solid(bounds, Owner::Node(cell))));
        }
    }

    /// Those that a box more than touches.
    pub fn inside(&self, bounds: Aabb) -> impl Iterator<Item = &Collider> {
        (self.list.iter()).filter(move |solid| overlap(bounds, solid.bounds).all())
    }

    /// The first thing that a box meets in `distance` along an axis, and how far it gets.
    pub fn first_met(&self, bounds: Aabb, axis: usize, distance: f32) -> Option<(f32, Collider)> {
        let gaps = self.list.iter().filter_map(|solid| {
            let Aabb { min, max } = solid.bounds;
            let gap = if distance > 0.0 {
                min[axis] - bounds.max[axis]
            } else {
                bounds.min[axis] - max[axis]
            };
            let depth = ((max[axis] - min[axis]) / 2.0).clamp(TOUCH, MAX_DEPTH);
            let is_met = -depth < gap && gap < distance.abs() && distance != 0.0;
            (is_met && is_in_line(bounds, solid.bounds, axis)).then_some((gap, *solid))
        });
        // Of two nodes side by side, the one under the body's middle counts.
        let rank = |(gap, solid): &(f32, Collider)| gap + 1e-5 * apart(bounds, solid.bounds);
        let (gap, solid) = gaps.min_by(|a, b| rank(a).total_cmp(&rank(b)))?;
        Some((gap * distance.signum(), solid))
    }

    /// What a box stands on.
    pub fn under(&self, bounds: Aabb) -> Option<Owner> {
        let bears = |solid: &&Collider| {
            (solid.bounds.max.y - bounds.min.y).abs() < CONTACT
                && is_in_line(bounds, solid.bounds, 1)
        };
        let nearer = |a: &&Collider, b: &&Collider| {
            apart(bounds, a.bounds).total_cmp(&apart(bounds, b.bounds))
        };
        Some(self.list.iter().filter(bears).min_by(nearer)?.owner)
    }

    /// How far a box must rise to get from `from` to `to`, if that is a step it can take.
    pub fn step_up(&self, from: Aabb, to: Aabb, step_height: f32) -> Option<f32> {
        let is_new = |solid: &&Collider| !overlap(from, solid.bounds).all();
        let tops = self.inside(to).filter(is_new).map(|met| met.bounds.max.y);
        let rise = tops.reduce(f32::max)? - from.min.y;
        let is_clear = || {
            !self
                .inside(to.moved(Vec3::Y * rise))
                .any(|met| is_new(&met))
        };
        (rise < step_height && is_clear()).then_some(rise)
    }
}

/// The axes on which two boxes more than touch.
fn overlap(a: Aabb, b: Aabb) -> BVec3 {
    (a.min + TOUCH).cmplt(b.max) & (a.max - TOUCH).cmpgt(b.min)
}

/// Whether moving along an axis could bring two boxes together.
fn is_in_line(a: Aabb, b: Aabb, axis: usize) -> bool {
    let overlaps = overlap(a, b);
    overlaps.test((axis + 1) % 3) && overlaps.test((axis + 2) % 3)
}

/// Between their middles.
fn apart(a: Aabb, b: Aabb) -> f32 {
    (a.min + a.max).distance(b.min + b.max) / 2.0
}
