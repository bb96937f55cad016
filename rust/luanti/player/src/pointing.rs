//! What a ray selects.

use std::ops::Range;

use glam::{IVec3, Quat};
use overseer_world::{
    Aabb, ItemDef, LiquidKind, MAX_ATTACHMENT_DEPTH, Node, Object, Pointable, Target, World,
};

use crate::wielded_item::WieldedItem;
use crate::{Ray, standing_height};

/// In squared nodes. An object wins over a node a little before it, such as the grass it lies in.
const OBJECT_ADVANTAGE: f32 = 1.0;

/// A line of sight.
#[derive(Debug, Clone, PartialEq)]
pub struct PointingRay {
    /// Where it runs.
    pub ray: Ray,
    /// How far, in nodes.
    pub range: f32,
    /// It passes through the nodes, and the objects that stand, at any other height.
    pub heights: Range<i32>,
}

impl PointingRay {
    /// The first thing along it that the wielded item can select.
    pub fn target(&self, world: &World, sees_objects: bool) -> Target {
        point(world, &WieldedItem::of(world), self, sees_objects)
    }
}

/// The boxes by which the node at a position is pointed at, around its centre.
pub fn selection_boxes(world: &World, cell: IVec3, node: Node) -> Vec<Aabb> {
    let connections = world.connections(cell, node);
    world
        .defs
        .get(node.content)
        .selection_boxes(node.param2, connections)
}

fn point(
    world: &World,
    wielded: &WieldedItem<'_>,
    sight: &PointingRay,
    sees_objects: bool,
) -> Target {
    let (ray, range) = (sight.ray, sight.range);
    let rule_at = |node| node_rule(world, wielded.def, node);
    let node = ray.first_node(world, range, |cell, node| match rule_at(node) {
        Pointable::No => Vec::new(),
        _ if !sight.heights.contains(&cell.y) => Vec::new(),
        _ => selection_boxes(world, cell, node),
    });
    let objects = world.objects.iter().filter(|_| sees_objects);
    let object = objects
        .filter_map(|object| {
            let distance = distance_to(object, ray).filter(|distance| *distance <= range)?;
            let rule = object_rule(world, wielded.def, object);
            let carrier = world.objects.root(object.id).unwrap_or(object);
            let is_shown = sight.heights.contains(&standing_height(carrier));
            (is_shown && rule != Pointable::No).then_some((distance, object.id, rule))
        })
        .min_by(|a, b| a.0.total_cmp(&b.0))
        .filter(|(distance, ..)| {
            let to_node = node
                .as_ref()
                .map_or(f32::INFINITY, |node| node.hit.distance);
            distance.powi(2) - OBJECT_ADVANTAGE < to_node.powi(2)
        });
    match (object, node) {
        (Some((_, id, Pointable::Yes)), _) => Target::Object(id),
        (None, Some(found)) if world.map.node(found.cell).map(rule_at) == Some(Pointable::Yes) => {
            Target::Node {
                under: found.cell,
                above: found.entered + found.hit.normal.as_ivec3(),
            }
        }
        _ => Target::Nothing,
    }
}

fn distance_to(object: &Object, ray: Ray) -> Option<f32> {
    let turn = match object.properties.rotate_selection_box {
        true => object.orientation().inverse(),
        false => Quat::IDENTITY,
    };
    let local = Ray {
        origin: turn * (ray.origin - object.position),
        direction: turn * ray.direction,
    };
    Some(local.enters(object.properties.selection_box)?.distance)
}

pub(crate) fn node_rule(world: &World, item: &ItemDef, node: Node) -> Pointable {
    let def = world.defs.get(node.content);
    let wished = item.pointabilities.as_ref().and_then(|rules| {
        by_name(&rules.nodes, &def.name)
            .or_else(|| by_group(&rules.node_groups, |name| def.group(name)))
    });
    let is_wanted_liquid = item.liquids_pointable && def.liquid.kind != LiquidKind::None;
    wished.unwrap_or(if is_wanted_liquid {
        Pointable::Yes
    } else {
        def.pointable
    })
}

fn object_rule(world: &World, item: &ItemDef, object: &Object) -> Pointable {
    let parent = |child: &&Object| world.objects.get(child.attachment.as_ref()?.parent);
    let is_part_of_us = std::iter::successors(Some(object), parent)
        .take(MAX_ATTACHMENT_DEPTH)
        .any(|link| world.player_id() == Some(link.id));
    if is_part_of_us || !object.properties.is_visible {
        return Pointable::No;
    }
    let rating = |name: &str| object.armor_groups.get(name).copied().unwrap_or(0);
    let wished = item.pointabilities.as_ref().and_then(|rules| {
        let named = by_name(&rules.objects, &object.name).filter(|_| !object.is_player);
        named.or_else(|| by_group(&rules.object_groups, rating))
    });
    wished.unwrap_or(object.properties.pointable)
}

fn by_name(rules: &[(String, Pointable)], name: &str) -> Option<Pointable> {
    rules
        .iter()
        .find(|(of, _)| of == name)
        .map(|(_, rule)| *rule)
}

fn by_group(rules: &[(String, Pointable)], rating: impl Fn(&str) -> i16) -> Option<Pointable> {
    let applies = |rule: &Pointable| {
        rules
            .iter()
            .any(|(group, of)| of == rule && rating(group) > 0)
    };
    [Pointable::Yes, Pointable::No, Pointable::Blocking]
        .into_iter()
        .find(applies)
}
