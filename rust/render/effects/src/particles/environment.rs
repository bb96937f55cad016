//! The map and the objects, as particles meet them.

use glam::{BVec3, IVec3, Vec3};
use overseer_world::{Aabb, Block, IGNORE, Node, Nodes, World, block_of, node_at};

use crate::light::{self, SUNLIGHT};

/// Boxes that overlap by less than this only touch.
const TOUCH: f32 = 0.004;
/// The most nodes one move looks at. A larger or faster particle passes through the map.
const MAX_NODES: f32 = 512.0;
/// A block with more kinds of node than this is not searched for a walkable one.
const MAX_KINDS: usize = 32;

#[derive(Clone, Copy)]
struct Seen<'a> {
    position: IVec3,
    block: Option<&'a Block>,
    may_block: bool,
}

/// One frame's view of the world.
pub(super) struct Environment<'a> {
    world: &'a World,
    /// What takes the place of the map in a planning view.
    known: Option<&'a dyn Nodes>,
    /// Particles crowd into few blocks. Each has the place that the low bits of its position give.
    seen: [Option<Seen<'a>>; 64],
    daylight: f32,
    brightness: [f32; 16],
    objects: Vec<Aabb>,
    obstacles: Vec<Aabb>,
}

impl<'a> Environment<'a> {
    pub fn of(world: &'a World, known: Option<&'a dyn Nodes>) -> Self {
        // A body that stopped a particle in a planning view might be one that nobody sees.
        let solid = world
            .objects
            .iter()
            .filter(|_| known.is_none())
            .filter(|object| object.properties.physical && object.properties.collide_with_objects);
        Self {
            world,
            known,
            seen: [None; 64],
            daylight: world.clock.daylight(),
            brightness: std::array::from_fn(|level| overseer_mesh::brightness(level as u8)),
            objects: solid
                .map(|object| object.properties.collision_box.moved(object.position))
                .collect(),
            obstacles: Vec::new(),
        }
    }

    /// The node light at a point, with `glow` levels added.
    pub fn brightness(&mut self, position: Vec3, glow: u8) -> f32 {
        let levels = light::levels(self.node(node_at(position)), &self.world.defs);
        let level = light::blended(levels, self.daylight) as usize + usize::from(glow);
        self.brightness[level.min(SUNLIGHT.into())]
    }

    /// How much of `shift` a cube can travel, and the axes on which something stopped it.
    pub fn slide(&mut self, centre: Vec3, size: f32, shift: Vec3, objects: bool) -> (Vec3, BVec3) {
        let mut bounds = Aabb::new(centre - size / 2.0, centre + size / 2.0);
        self.gather(bounds.union(bounds.moved(shift)), objects);
        let mut free = shift;
        if !self.obstacles.is_empty() {
            for axis in [1, 0, 2] {
                free[axis] = (self.obstacles.iter()).fold(shift[axis], |distance, obstacle| {
                    travel(bounds, axis, distance, obstacle)
                });
                bounds = bounds.moved(Vec3::AXES[axis] * free[axis]);
            }
        }
        (free, free.cmpne(shift))
    }

    fn block_around(&mut self, node: IVec3) -> Seen<'a> {
        let position = block_of(node);
        let place = &mut self.seen[(position & 3).dot(IVec3::new(1, 4, 16)) as usize];
        place.take_if(|seen| seen.position != position);
        *place.get_or_insert_with(|| {
            let block = self.world.map.block(position).map(AsRef::as_ref);
            let is_walkable = |node: &Node| self.world.defs.get(node.content).walkable;
            Seen {
                position,
                block,
                may_block: block
                    .map(Block::palette)
                    .is_some_and(|kinds| kinds.len() > MAX_KINDS || kinds.iter().any(is_walkable)),
            }
        })
    }

    fn node(&mut self, position: IVec3) -> Option<Node> {
        if let Some(known) = self.known {
            return known.node(position);
        }
        let block = self.block_around(position).block;
        block.map(|block| block.get(position))
    }

    fn gather(&mut self, path: Aabb, objects: bool) {
        self.obstacles.clear();
        if objects {
            let meets =
                |other: &&Aabb| (path.min.cmple(other.max) & path.max.cmpge(other.min)).all();
            self.obstacles.extend(self.objects.iter().filter(meets));
        }
        let nodes = (path.max - path.min + 1.0).element_product();
        if nodes.is_nan() || nodes > MAX_NODES {
            return;
        }
        let (defs, map) = (&self.world.defs, self.known.unwrap_or(&self.world.map));
        let (low, high) = (node_at(path.min), node_at(path.max));
        if self.known.is_none()
            && block_of(low) == block_of(high)
            && !self.block_around(low).may_block
        {
            return;
        }
        for z in low.z..=high.z {
            for y in low.y..=high.y {
                for x in low.x..=high.x {
                    let at = IVec3::new(x, y, z);
                    let Some(node) = self.node(at).filter(|node| node.content != IGNORE) else {
                        continue;
                    };
                    let def = defs.get(node.content);
                    if def.walkable {
                        let connections = defs.connections(node, |offset| map.node(at + offset));
                        let boxes = def.collision_boxes(node.param2, connections).into_iter();
                        self.obstacles
                            .extend(boxes.map(|bounds| bounds.moved(at.as_vec3())));
                    }
                }
            }
        }
    }
}

/// How much of `distance` a box can travel along an axis. An obstacle that it is in lets it out.
fn travel(bounds: Aabb, axis: usize, distance: f32, obstacle: &Aabb) -> f32 {
    let across =
        (bounds.min.cmplt(obstacle.max - TOUCH) & bounds.max.cmpgt(obstacle.min + TOUCH)).bitmask();
    let ahead = obstacle.min[axis] - bounds.max[axis];
    let behind = bounds.min[axis] - obstacle.max[axis];
    if across | 1 << axis != 0b111 {
        distance
    } else if ahead > -TOUCH {
        distance.min(ahead.max(0.0))
    } else if behind > -TOUCH {
        distance.max(-behind.max(0.0))
    } else {
        distance
    }
}
