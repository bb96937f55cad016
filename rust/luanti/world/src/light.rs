//! Mending the light around a changed node. The server sends the node alone, and never the light.

use std::collections::VecDeque;
use std::sync::Arc;

use foldhash::{HashMap, HashMapExt};
use glam::IVec3;

use crate::{Block, Map, Node, NodeDefs, Side, block_of};

const SUNLIGHT: u8 = 15;
/// The most nodes looked at for one change. A torch in the open needs about 4,000 a bank, and a
/// lid on a deep shaft about 400 for each node of its depth.
const MAX_VISITS: usize = 40_000;

/// Where a bank's four bits are in `param1`.
#[derive(Clone, Copy, PartialEq)]
enum Bank {
    Day = 0,
    Night = 4,
}

/// Puts a node in the map and mends the light. Returns each block whose light changed elsewhere
/// than in that node, as it was before. `None`, changing nothing, where the map is not loaded.
pub(crate) fn place(
    map: &mut Map,
    defs: &NodeDefs,
    position: IVec3,
    mut node: Node,
) -> Option<Vec<(IVec3, Arc<Block>)>> {
    let old = map.node(position)?;
    let (was, is) = (defs.get(old.content), defs.get(node.content));
    let optics = |def: &crate::NodeDef| {
        let passes = [def.light_propagates, def.sunlight_propagates];
        (def.stores_light, passes, def.light_source)
    };
    let is_alike = optics(was) == optics(is);
    if is.stores_light {
        node.param1 = if is_alike { old.param1 } else { 0 };
    }
    map.set_node(position, node);
    if is_alike {
        return Some(Vec::new());
    }
    let mut relit = HashMap::new();
    for bank in [Bank::Day, Bank::Night] {
        let mut flood = Flood {
            map,
            defs,
            bank,
            levels: HashMap::new(),
            visits_left: MAX_VISITS,
        };
        flood.mend(position, old);
        for (at, level) in flood.levels {
            let Some(before) = map.node(at) else { continue };
            let param1 = before.param1 & !(15 << bank as u8) | level << bank as u8;
            if param1 != before.param1 && defs.get(before.content).stores_light {
                if let Some(block) = map.block(block_of(at)).filter(|_| at != position) {
                    let entry = relit.entry(block_of(at));
                    entry.or_insert_with(|| Arc::clone(block));
                }
                map.set_node(at, Node { param1, ..before });
            }
        }
    }
    Some(relit.into_iter().collect())
}

/// One bank's light, worked out beside the map so that only real changes are written.
struct Flood<'a> {
    map: &'a Map,
    defs: &'a NodeDefs,
    bank: Bank,
    levels: HashMap<IVec3, u8>,
    visits_left: usize,
}

impl Flood<'_> {
    fn mend(&mut self, origin: IVec3, old: Node) {
        let had = self.stored(old);
        let mut sources = self.darken(origin, had);
        // The sky above the loaded map is taken to be as it was.
        let is_open = had == SUNLIGHT && self.map.node(origin + IVec3::Y).is_none();
        if is_open && let Some(level) = self.passed_to(origin, SUNLIGHT, Side::Bottom) {
            self.levels.insert(origin, level);
        }
        sources.push_front(origin);
        if self.brighten(sources).is_none() {
            // Stale light is better than a dark patch that was never filled in again.
            self.levels.clear();
            self.levels.insert(origin, had);
        }
    }

    /// Puts out the light that may have come through `origin`. Returns the lit nodes around that.
    fn darken(&mut self, origin: IVec3, had: u8) -> VecDeque<IVec3> {
        let mut sources = VecDeque::new();
        let mut queue = VecDeque::from([(origin, had)]);
        while let Some((at, had)) = queue.pop_front().filter(|_| self.visit().is_some()) {
            for side in Side::ALL {
                let next = at + side.offset();
                let Some(node) = self.map.node(next) else {
                    continue;
                };
                let (level, own) = (self.level(next), self.defs.get(node.content).light_source);
                let came_from_here = level < had || had == SUNLIGHT && side == Side::Bottom;
                if came_from_here && level > own {
                    self.levels.insert(next, own);
                    queue.push_back((next, level));
                }
                if own > 0 || !came_from_here && level > 0 {
                    sources.push_back(next);
                }
            }
        }
        sources
    }

    /// Spreads light from these nodes. `None` when the work was too much.
    fn brighten(&mut self, mut queue: VecDeque<IVec3>) -> Option<()> {
        while let Some(at) = queue.pop_front() {
            self.visit()?;
            let level = self.level(at);
            if level == 0 {
                continue;
            }
            self.levels.insert(at, level);
            for side in Side::ALL {
                let next = at + side.offset();
                if let Some(passed) = self.passed_to(next, level, side)
                    && passed > self.level(next)
                {
                    self.levels.insert(next, passed);
                    queue.push_back(next);
                }
            }
        }
        Some(())
    }

    /// What is left of a level that travels towards `side` into `target`, if light can enter.
    fn passed_to(&self, target: IVec3, level: u8, side: Side) -> Option<u8> {
        let def = self.defs.get(self.map.node(target)?.content);
        let undimmed = level == SUNLIGHT && side == Side::Bottom && def.sunlight_propagates;
        (def.stores_light && def.light_propagates).then(|| level - u8::from(!undimmed))
    }

    fn level(&self, at: IVec3) -> u8 {
        let in_map = || self.map.node(at).map_or(0, |node| self.stored(node));
        self.levels.get(&at).copied().unwrap_or_else(in_map)
    }

    fn stored(&self, node: Node) -> u8 {
        let def = self.defs.get(node.content);
        let both = if def.stores_light { node.param1 } else { 0 };
        (both >> self.bank as u8 & 15).max(def.light_source)
    }

    fn visit(&mut self) -> Option<()> {
        self.visits_left = self.visits_left.checked_sub(1)?;
        Some(())
    }
}
