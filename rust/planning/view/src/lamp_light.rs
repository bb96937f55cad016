//! The light of torches and lava, spread as Luanti spreads it but only through known cells.

use overseer_world::{IGNORE, Node, NodeDefs};

const BRIGHTEST: u8 = 14;

/// A level for each node. The first slice is the air over the cut: no light travels through it,
/// but it takes that of the cells under it, so that the tops of a lit room's walls are lit too.
pub fn spread(nodes: &[Node], width: usize, depth: usize, defs: &NodeDefs) -> Vec<u8> {
    let area = width * depth;
    let beside = |at: usize| {
        let (x, z) = (at % width, at % area / width);
        [
            (x > 0).then(|| at - 1),
            (x + 1 < width).then_some(at + 1),
            (z > 0).then(|| at - width),
            (z + 1 < depth).then_some(at + width),
        ]
        .into_iter()
        .flatten()
    };
    let mut levels = vec![0; nodes.len()];
    // The cells that have yet to pass their light on, by level.
    let mut waiting: [Vec<usize>; BRIGHTEST as usize + 1] = Default::default();
    for (at, node) in nodes.iter().enumerate().skip(area) {
        levels[at] = defs.get(node.content).light_source.min(BRIGHTEST);
        if levels[at] > 0 {
            waiting[usize::from(levels[at])].push(at);
        }
    }
    let passes = |node: &Node| node.content != IGNORE && defs.get(node.content).light_propagates;
    for level in (1..BRIGHTEST).rev() {
        for at in std::mem::take(&mut waiting[usize::from(level + 1)]) {
            for next in beside(at).chain([at - area, at + area]) {
                if next >= area && nodes.get(next).is_some_and(passes) && levels[next] < level {
                    levels[next] = level;
                    waiting[usize::from(level)].push(next);
                }
            }
        }
    }
    for at in 0..area {
        let around = beside(at).map(|next| levels[next + area].saturating_sub(1));
        levels[at] = around.fold(levels[at + area], u8::max);
    }
    levels
}
