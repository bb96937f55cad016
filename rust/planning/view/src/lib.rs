//! What a planning view draws, made from an observation and the node definitions alone. Nothing
//! here is handed the map.

mod blocks;
mod camera_projection;
mod columns;
mod crop_box;
mod cut_faces;
mod draft_mask;
mod dry_run_mask;
mod features;
mod figures;
mod lamp_light;
mod level;
mod minimap;
mod mod_overlays;
mod navigation;
mod overlays;
mod picture_slots;
mod saved;
mod screen;
mod sprites;
mod ways;
mod worker_following;

use std::sync::Arc;

use glam::{IVec3, Vec3};
use overseer_channel::{Cell, Observation, Rect};
use overseer_world::{AIR, IGNORE, Node, NodeDefs, Nodes, UNKNOWN, node_at};

pub use blocks::MeshedBlock;
pub use camera_projection::{CameraProjection, Ray};
use columns::SurfaceKind;
pub use crop_box::CropBox;
pub use cut_faces::{CutFaces, Face};
pub use draft_mask::{DraftGhost, DraftMask, DraftShapes, GHOSTS_ACROSS};
pub use dry_run_mask::dry_run_mask;
pub use features::Features;
pub use figures::{Figure, FigureTracker, leaves_in_sight};
pub use level::{LevelChanges, LevelJob, LevelState, MeshedLevel, meshing_order};
pub use minimap::MinimapImages;
pub use mod_overlays::{DEFAULT_OVERLAY_COLOUR, ModOverlayImages};
pub use navigation::{Navigation, NavigationState};
pub use overlays::{OverlayFlag, OverlayImages};
pub use picture_slots::PictureSlots;
pub use saved::SavedLayer;
pub use screen::{CameraKind, Pointer, Screen, focus_of};
pub use sprites::{Framing, Person, Sprite};
pub use ways::{Footing, Way, WayFinder};
pub use worker_following::WorkerFollowing;

/// Every cell is meshed as under the open sky. The shader takes the sun from those with a roof.
const DAYLIGHT: u8 = 15;
/// In relief, how far over the middle of the level its walls are cut. At their full height they
/// would hide a whole corridor from the cavalier camera. The shaders have the same number.
pub const CUT: f32 = 1.0 / 16.0;

/// An observation's cells as lit nodes. Clones share their data.
#[derive(Clone, Debug)]
pub struct Cutaway {
    observation: Observation,
    /// Slice after slice from the top, beginning with the air that replaces what is cut away.
    nodes: Arc<[Node]>,
    /// By palette entry.
    finishes: Arc<[SurfaceKind]>,
    overlays: Arc<OverlayImages>,
    features: Arc<Features>,
}

impl Cutaway {
    /// Looks up the nodes, spreads the light of those that shine, and paints the overlays.
    pub fn new(observation: Observation, defs: &NodeDefs) -> Self {
        let palette: Vec<Node> = (observation.palette().iter())
            .map(|entry| Node {
                param2: entry.param2,
                ..Node::new(defs.id_of(&entry.name).unwrap_or(UNKNOWN))
            })
            .collect();
        let rect = observation.rect();
        let cells = (observation.slices().iter()).flat_map(|slice| slice.geometry());
        let mut nodes = vec![Node::new(AIR); rect.area()];
        nodes.extend(cells.map(|cell| match cell {
            Cell::Unknown => Node::new(IGNORE),
            Cell::Air => Node::new(AIR),
            Cell::Node(entry) => palette[usize::from(entry)],
        }));
        let levels = lamp_light::spread(&nodes, rect.width(), rect.depth(), defs);
        for (node, level) in nodes.iter_mut().zip(levels) {
            node.param1 = DAYLIGHT | level << 4;
        }
        let finish = |node: &Node| SurfaceKind::of(defs.get(node.content));
        Self {
            overlays: Arc::new(OverlayImages::new(&observation)),
            features: Arc::new(Features::new(&observation, &palette, defs)),
            observation,
            nodes: nodes.into(),
            finishes: palette.iter().map(finish).collect(),
        }
    }

    /// What it was made from.
    pub fn observation(&self) -> &Observation {
        &self.observation
    }

    /// The pictures of its overlays.
    pub fn overlays(&self) -> &OverlayImages {
        &self.overlays
    }

    /// What its terrain does not show by itself.
    pub fn features(&self) -> &Features {
        &self.features
    }

    /// Lowers everything visible to remembered.
    pub fn demote(&mut self) {
        self.observation = self.observation.demoted();
    }

    /// Hides actors and particles outside the part that is drawn.
    pub fn crop(&mut self, drawn: Rect) {
        self.observation.crop(drawn);
    }

    /// Whether the two are clones, and neither has been demoted without the other.
    pub fn is_same(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.nodes, &other.nodes)
            && self.observation.is_kept() == other.observation.is_kept()
    }

    /// The light that known torches and lava give a point, from 0 to 15. Under a roof it is full,
    /// which leaves no share for the sun.
    pub fn lamp_level(&self, position: Vec3) -> u8 {
        let cell = node_at(position);
        let column = self.observation.rect().index(cell.x, cell.z);
        if column.is_some_and(|at| self.features.is_roofed(at)) {
            return DAYLIGHT;
        }
        self.node(cell).map_or(0, |node| node.param1 >> 4)
    }
}

impl Nodes for Cutaway {
    fn node(&self, position: IVec3) -> Option<Node> {
        let rect = self.observation.rect();
        let slice = (self.observation.level() + 1).checked_sub(position.y)?;
        let first = usize::try_from(slice).ok()?.checked_mul(rect.area())?;
        let index = rect.index(position.x, position.z)?;
        self.nodes.get(first..)?.get(index).copied()
    }
}
