//! What a game's nodes mean to a blueprint, as far as their definitions tell.

use overseer_blueprint::{Game, Work};
use overseer_channel::{Desk, placed_node};
use overseer_world::{DrawType, NodeDef, Param2Kind, World};

pub struct Definitions<'a> {
    pub world: &'a World,
    pub desk: &'a Desk,
}

impl Definitions<'_> {
    /// Whether a copy leaves this node as it finds it: rock, soil, liquids, trees and plants.
    pub fn is_natural(&self, node: &str) -> bool {
        self.world.defs.by_name(node).is_some_and(|def| {
            let is_growth = ["tree", "leaves", "flora"]
                .iter()
                .any(|group| def.group(group) != 0);
            let is_liquid = matches!(def.draw_type, DrawType::Liquid | DrawType::FlowingLiquid);
            def.draw_type != DrawType::Airlike
                && (is_growth
                    || is_liquid
                    || def.is_ground_content && work_of(def).is_none_or(|work| work == Work::Wall))
        })
    }

    /// The item that a node is placed from. Games name a door's or a wall torch's nodes after theirs.
    fn item_of(&self, node: &str) -> Option<String> {
        let mut names = std::iter::successors(Some(node), |name| Some(name.rsplit_once('_')?.0));
        let is_offered = |name: &&str| {
            let item = self
                .world
                .items
                .by_name(name)
                .filter(|item| item.name == *name);
            item.is_some_and(|item| item.groups.rating("not_in_creative_inventory") == 0)
        };
        names.find(is_offered).map(Into::into)
    }
}

impl Game for Definitions<'_> {
    fn work_for(&self, node: &str) -> Option<(Work, String)> {
        match work_of(self.world.defs.by_name(node)?)? {
            Work::Clear => Some((Work::Clear, String::new())),
            work => Some((work, self.item_of(node)?)),
        }
    }

    fn node_for(&self, work: Work, item: &str) -> String {
        let stocked = work
            .material()
            .and_then(|kind| self.desk.usual_material(kind));
        let item = Some(item)
            .filter(|item| !item.is_empty())
            .or(stocked.map(|usual| usual.name.as_str()));
        let defs = self.world.defs.iter().map(|(_, def)| def);
        // A floor is of the same blocks as a wall.
        let like = Some(if work == Work::Floor {
            Work::Wall
        } else {
            work
        });
        let node = match item {
            Some(item) => placed_node(item, defs.map(|def| def.name.as_str())).or(Some(item)),
            None => (defs.filter(|def| work_of(def) == like && self.item_of(&def.name).is_some()))
                .map(|def| def.name.as_str())
                .min(),
        };
        node.unwrap_or("air").into()
    }
}

/// As the modpack sorts materials. The unseen top of a door and the head of a bed only need room.
fn work_of(def: &NodeDef) -> Option<Work> {
    use DrawType as Draw;
    let is_in = |group| def.group(group) != 0;
    let is_block = matches!(
        def.draw_type,
        Draw::Normal | Draw::Glasslike | Draw::GlasslikeFramed | Draw::GlasslikeFramedOptional
    );
    Some(if def.draw_type == Draw::Airlike || def.group("bed") == 2 {
        Work::Clear
    } else if is_in("bed") {
        Work::Bed
    } else if is_in("door") {
        Work::Door
    } else if is_in("falling_node") {
        return None;
    } else if is_in("stair") {
        Work::Stairs
    } else if def.climbable && def.param2_kind == Param2Kind::Wallmounted {
        Work::Ladder
    } else if def.name.contains("chest") {
        Work::Chest
    } else if def.walkable && is_block {
        Work::Wall
    } else if !def.walkable && ["torch", "flower", "vessel"].into_iter().any(is_in) {
        Work::Ornament
    } else {
        return None;
    })
}
