//! The picture of the things that a draft would build, from above.

use godot::classes::ImageTexture;
use godot::prelude::*;
use overseer_blueprint::head_node;
use overseer_channel::{Facing, placed_node};
use overseer_view::{DraftGhost, GHOSTS_ACROSS};
use overseer_world::{Node as MapNode, NodeDefs, Param2Kind};

use super::node_pictures::{NodePictures, PlacedNode};
use crate::frame::assets::Assets;
use crate::frame::context::FrameContext;

/// Each ghost has its own cell and those around it, as `overseer_draft.gdshaderinc` expects.
const GHOST_CELLS: i32 = 3;
const CELL_PIXELS: i32 = 48;
const ACROSS: i32 = GHOSTS_ACROSS as i32;

pub struct GhostRenderer {
    pub pictures: NodePictures,
    /// A draft's mask adds to these.
    pub ghosts: Vec<DraftGhost>,
    drawn: Vec<DraftGhost>,
}

impl GhostRenderer {
    pub fn new(assets: &Assets) -> Self {
        Self {
            pictures: NodePictures::new(assets, GHOST_CELLS * ACROSS, CELL_PIXELS),
            ghosts: Vec::new(),
            drawn: Vec::new(),
        }
    }

    /// The ghosts, row by row. Each is clear until it has been drawn.
    pub fn work(&mut self, ctx: &FrameContext) -> Option<Gd<ImageTexture>> {
        if self.ghosts != self.drawn {
            let defs = ctx.assets.tables.defs();
            let nodes = self
                .ghosts
                .iter()
                .zip(0..)
                .flat_map(|(ghost, slot)| nodes_of(ghost, slot, defs));
            self.pictures.draw(nodes.collect(), ctx);
            self.drawn.clone_from(&self.ghosts);
        }
        self.pictures.texture()
    }
}

fn nodes_of(ghost: &DraftGhost, slot: i32, defs: &NodeDefs) -> Vec<PlacedNode> {
    let [column, row] = [slot % ACROSS, slot / ACROSS].map(|at| at * GHOST_CELLS + 1);
    let foot = placed_node(&ghost.item, defs.iter().map(|(_, def)| def.name.as_str()));
    let head = foot.filter(|_| ghost.has_head).and_then(head_node);
    let place = |(name, (x, z)): (Option<&str>, (i32, i32))| {
        let mut node = turned(defs, name?, ghost.facing)?;
        node.param2 = ghost.param2.unwrap_or(node.param2);
        Some((node, (column + x, row - z)))
    };
    let parts = [(foot, (0, 0)), (head.as_deref(), ghost.facing.step())];
    parts.into_iter().filter_map(place).collect()
}

/// A node as it stands when placed by someone who looks along `facing`.
fn turned(defs: &NodeDefs, name: &str, facing: Facing) -> Option<MapNode> {
    use Param2Kind as Kind;
    let content = defs.id_of(name)?;
    let param2 = match defs.get(content).param2_kind {
        Kind::Facedir | Kind::ColorFacedir | Kind::FourDir | Kind::ColorFourDir => facing as u8,
        Kind::Wallmounted | Kind::ColorWallmounted => [4, 2, 5, 3][facing as usize],
        _ => 0,
    };
    Some(MapNode {
        param2,
        ..MapNode::new(content)
    })
}
