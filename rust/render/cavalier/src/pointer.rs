//! What lies under the pointer, and what the two buttons would do there.

use std::f32::consts::{FRAC_1_SQRT_2, SQRT_2};
use std::ops::Range;

use glam::{IVec3, Vec2, Vec3};
use overseer_player::{
    Aim, PlacementPreview, PointingRay, Ray, is_pointable, is_worked, reaches, selection_boxes,
};
use overseer_world::{Aabb, Target, World, node_at};

use crate::ViewFrame;

/// The line of sight: north and down.
const SIGHT: Vec3 = Vec3::new(0.0, -FRAC_1_SQRT_2, FRAC_1_SQRT_2);
/// What a block at a locked height is built against, the first that is there.
const SUPPORTS: [IVec3; 6] = [
    IVec3::NEG_Y,
    IVec3::Z,
    IVec3::NEG_X,
    IVec3::X,
    IVec3::NEG_Z,
    IVec3::Y,
];

/// The pointer in one frame.
#[derive(Debug, Clone, PartialEq)]
pub struct Pointer {
    /// What it is on, if anything.
    pub spot: Option<PointerTarget>,
    /// What the hands may act on. It has nothing that is out of reach.
    pub aim: Aim,
    /// The held block, where it would go.
    pub ghost: Option<PlacementPreview>,
    /// What the body faces while it works.
    pub point: Vec3,
}

/// A node, an object, or a cell at the locked height.
#[derive(Debug, Clone, PartialEq)]
pub struct PointerTarget {
    /// Whatever its distance. `Nothing` for an empty cell.
    pub target: Target,
    /// The cell that it is in.
    pub cell: IVec3,
    /// Its shape, around that cell's centre.
    pub boxes: Vec<Aabb>,
    /// How far a node's top, or an object's feet, are above the player's feet.
    pub steps: i32,
    /// Whether the wielded item reaches it.
    pub is_in_reach: bool,
}

impl Pointer {
    /// On the nearest thing that is shown at a place in the picture. `heights` are those drawn.
    pub fn free(
        world: &World,
        frame: &ViewFrame,
        place: Vec2,
        heights: Range<i32>,
        sees_objects: bool,
    ) -> Self {
        // From well above the cut, which those who stand under it may rise through.
        let start = heights.end as f32 + 2.0;
        let sight = PointingRay {
            ray: Ray {
                origin: frame.unproject(place, start),
                direction: SIGHT,
            },
            range: (start + 0.5 - heights.start as f32) * SQRT_2,
            heights,
        };
        let target = sight.target(world, sees_objects);
        let spot = PointerTarget::of(world, target);
        let reached = spot.as_ref().filter(|spot| spot.is_in_reach);
        let target = reached.map_or(Target::Nothing, |spot| spot.target);
        let level = || frame.unproject(place, world.body.eye().y);
        Self {
            aim: Aim::at(target),
            ghost: PlacementPreview::at(world, target),
            point: (spot.as_ref()).map_or_else(level, |spot| spot.point(world, frame, place)),
            spot,
        }
    }

    /// On the cell at a height whose top lies at a place in the picture, be it hidden or empty.
    pub fn locked(world: &World, frame: &ViewFrame, place: Vec2, height: i32) -> Self {
        let cell = node_at(frame.unproject(place, height as f32 + 0.5)).with_y(height);
        let from_above = Target::Node {
            under: cell,
            above: cell + IVec3::Y,
        };
        let is_in_reach = reaches(world, from_above);
        let only_if = |holds: bool, target| if holds { target } else { Target::Nothing };
        let target = only_if(is_pointable(world, cell), from_above);
        let def = |cell| Some(world.defs.get(world.map.node(cell)?.content));
        let is_free = def(cell).is_some_and(|def| def.buildable_to);
        let bears = |under: &IVec3| {
            def(*under).is_some_and(|def| def.walkable && !def.buildable_to)
                && !is_worked(world, *under)
        };
        // With nothing to build against, the server builds in the air as it would in grass.
        let support = SUPPORTS.into_iter().map(|step| cell + step).find(bears);
        let building = support.map_or(from_above, |under| Target::Node { under, above: cell });
        let (place, ghost) = if is_worked(world, cell) {
            (target, None)
        } else if is_free && is_in_reach {
            (building, PlacementPreview::at(world, building))
        } else {
            (Target::Nothing, PlacementPreview::refused(world, cell))
        };
        Self {
            spot: Some(PointerTarget {
                target,
                cell,
                boxes: vec![Aabb::NODE],
                steps: steps(world, height as f32 + 0.5),
                is_in_reach,
            }),
            aim: Aim {
                dig: only_if(is_in_reach, target),
                place: only_if(is_in_reach, place),
            },
            ghost,
            point: cell.as_vec3(),
        }
    }
}

impl PointerTarget {
    fn of(world: &World, target: Target) -> Option<Self> {
        let (cell, boxes, height) = match target {
            Target::Nothing => return None,
            Target::Node { under, .. } => {
                let boxes = selection_boxes(world, under, world.map.node(under)?);
                let top = boxes.iter().map(|part| part.max.y).reduce(f32::max)?;
                (under, boxes, under.y as f32 + top)
            }
            Target::Object(id) => {
                let object = world.objects.get(id)?;
                let (cell, shape) = (node_at(object.position), &object.properties);
                let bounds = (shape.selection_box).moved(object.position - cell.as_vec3());
                let feet = object.position.y + shape.collision_box.min.y;
                (cell, vec![bounds], feet)
            }
        };
        Some(Self {
            target,
            cell,
            boxes,
            steps: steps(world, height),
            is_in_reach: reaches(world, target),
        })
    }

    /// Where on it the pointer is. Games read the half of a face from the player's look.
    fn point(&self, world: &World, frame: &ViewFrame, place: Vec2) -> Vec3 {
        let whole = self.boxes.iter().copied().reduce(Aabb::union);
        let Some(Aabb { min, max }) = whole.map(|whole| whole.moved(self.cell.as_vec3())) else {
            return world.body.eye();
        };
        let on_top = frame.unproject(place, max.y);
        on_top + Vec3::new(0.0, -1.0, 1.0) * (min.z - on_top.z).max(0.0)
    }
}

fn steps(world: &World, height: f32) -> i32 {
    (height - world.body.position.y).round() as i32
}
