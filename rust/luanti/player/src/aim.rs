//! What a view needs in order to point from somewhere other than the player's eye.

use glam::{IVec3, Vec3};
use overseer_world::{Aabb, ItemStack, Node, Object, Pointable, Target, World, node_at};

use crate::placing::{self, PlacePrediction};
use crate::pointing;
use crate::wielded_item::WieldedItem;

/// A server allows 2.6 nodes over the range, and measures to an object's position.
const OBJECT_LEEWAY: f32 = 2.0;

/// What each button acts on.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Default)]
pub struct Aim {
    /// What is dug, punched or used on.
    pub dig: Target,
    /// What is built against or right-clicked.
    pub place: Target,
}

/// The held block, where a right click would put it.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct PlacementPreview {
    /// Where.
    pub cell: IVec3,
    /// Turned as the server would turn it.
    pub node: Node,
    /// False when it would not be placed.
    pub fits: bool,
}

impl Aim {
    /// The same for both buttons.
    pub fn at(target: Target) -> Self {
        Self {
            dig: target,
            place: target,
        }
    }
}

impl PlacementPreview {
    /// `None` unless a right click on the target tries to place a block.
    pub fn at(world: &World, target: Target) -> Option<Self> {
        let Target::Node { under, above } = target else {
            return None;
        };
        let stack = world.wielded().filter(|_| !is_worked(world, under))?;
        let is_replaced = world.defs.get(world.map.node(under)?.content).buildable_to;
        match placing::prediction(world, stack, under, above) {
            PlacePrediction::Unknown => None,
            PlacePrediction::Fails | PlacePrediction::InTheWay => {
                Self::refused(world, if is_replaced { under } else { above })
            }
            PlacePrediction::Places(cell, node) => Some(Self {
                cell,
                node,
                fits: true,
            }),
        }
    }

    /// The held block, if it is one, in a cell where it cannot go.
    pub fn refused(world: &World, cell: IVec3) -> Option<Self> {
        let item = |stack: &ItemStack| world.items.get(&stack.name);
        let name = &world.wielded().map(item)?.node_placement_prediction;
        Some(Self {
            cell,
            node: Node::new(world.defs.id_of(name)?),
            fits: false,
        })
    }
}

/// Whether the wielded item reaches a target from the player's eye, with no regard to walls.
pub fn reaches(world: &World, target: Target) -> bool {
    let (eye, range) = (world.body.eye(), WieldedItem::of(world).range());
    let touches = |bounds: Aabb| eye.max(bounds.min).min(bounds.max).distance(eye) <= range;
    match target {
        Target::Nothing => false,
        Target::Node { under, .. } => touches(Aabb::NODE.moved(under.as_vec3())),
        Target::Object(id) => world.objects.get(id).is_some_and(|object| {
            touches(object.properties.selection_box.moved(object.position))
                && object.position.distance(eye) <= range + OBJECT_LEEWAY
        }),
    }
}

/// Whether the wielded item can select the node in a cell.
pub fn is_pointable(world: &World, cell: IVec3) -> bool {
    let rule = |node| pointing::node_rule(world, WieldedItem::of(world).def, node);
    world.map.node(cell).map(rule) == Some(Pointable::Yes)
}

/// Whether a right click works the node in a cell, in place of building against it.
pub fn is_worked(world: &World, cell: IVec3) -> bool {
    let answers = |node: Node| world.defs.get(node.content).rightclickable;
    let has_form = (world.meta(cell)).is_some_and(|meta| !meta.field("formspec").is_empty());
    !world.body.controls.sneak && (has_form || world.map.node(cell).is_some_and(answers))
}

/// The height of the cell that an object stands in.
pub fn standing_height(object: &Object) -> i32 {
    node_at(object.position + Vec3::Y * (object.properties.collision_box.min.y + 0.1)).y
}
