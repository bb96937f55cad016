//! Cuts a cutaway into blocks, and meshes those that have changed.

use glam::{IVec3, Vec3};
use overseer_mesh::{BakedDefinitions, Mesh, Style, Volume};
use overseer_world::{AIR, Aabb, BLOCK_SIZE, DrawType, IGNORE, Node, NodeDef, Nodes, block_of};

use crate::columns::SurfaceKind;
use crate::{CUT, Cutaway};

/// The shown level is the top of each volume.
const TOP: i32 = BLOCK_SIZE - 1;

/// A block whose cells or light have changed.
pub struct MeshedBlock {
    /// The position of its first cell.
    pub origin: IVec3,
    /// Clipped to the level and the rectangle.
    pub mesh: Mesh,
}

impl Cutaway {
    /// Meshes the blocks that differ from those of `drawn`, which is of the same level and was
    /// meshed in the same style. Only the blocks around changed tiles are looked at.
    pub fn mesh_changes(
        &self,
        tables: &BakedDefinitions,
        style: Style,
        drawn: Option<&Self>,
    ) -> Vec<MeshedBlock> {
        let (low, high) = self.corners();
        let (first, last) = (block_of(low), block_of(high));
        let versions = self.observation.versions();
        let mut meshed = Vec::new();
        for z in first.z..=last.z {
            for x in first.x..=last.x {
                if drawn
                    .is_some_and(|old| !versions.differ_around(old.observation.versions(), x, z))
                {
                    continue;
                }
                let origin = IVec3::new(x * BLOCK_SIZE, low.y, z * BLOCK_SIZE);
                let (volume, bounds) = (self.volume(origin), self.bounds(origin));
                if drawn
                    .is_some_and(|old| old.bounds(origin) == bounds && old.volume(origin) == volume)
                {
                    continue;
                }
                let mut mesh = match style {
                    Style::Plan => tables.mesh(&volume, style),
                    Style::World => mesh_in_relief(tables, volume, bounds),
                };
                mesh.clip(bounds);
                meshed.push(MeshedBlock { origin, mesh });
            }
        }
        meshed
    }

    /// Whether it has a block with this origin. One that it has not is no longer to be drawn.
    pub fn has_block(&self, origin: IVec3) -> bool {
        let rect = self.observation.rect();
        (rect.x0 - TOP..=rect.x1).contains(&origin.x)
            && (rect.z0 - TOP..=rect.z1).contains(&origin.z)
    }

    /// The lowest and highest cells of all its blocks.
    fn corners(&self) -> (IVec3, IVec3) {
        let (rect, level) = (self.observation.rect(), self.observation.level());
        (
            IVec3::new(rect.x0, level - TOP, rect.z0),
            IVec3::new(rect.x1, level, rect.z1),
        )
    }

    /// Where the rectangle cuts a block, counted from the block's origin.
    fn bounds(&self, origin: IVec3) -> Aabb {
        let (low, high) = self.corners();
        let [low, high] = [low, high]
            .map(|cell| (cell - origin).clamp(IVec3::splat(-2), IVec3::splat(BLOCK_SIZE + 1)));
        Aabb::new(low.as_vec3() - 0.5, high.as_vec3() + 0.5)
    }

    fn volume(&self, origin: IVec3) -> Volume {
        let lowest = TOP + 1 - self.observation.slices().len() as i32;
        let mut volume = Volume::default();
        for z in -1..=BLOCK_SIZE {
            for y in lowest..=TOP + 1 {
                for (x, cell) in (-1..).zip(volume.row_mut(y, z)) {
                    *cell = self.node(origin + IVec3::new(x, y, z)).unwrap_or(*cell);
                }
            }
        }
        volume
    }
}

/// Walls and liquids are cut low, and the level's doors, stairs and plants stand out over them.
fn mesh_in_relief(tables: &BakedDefinitions, mut low: Volume, bounds: Aabb) -> Mesh {
    let mut tall = Volume::default();
    for at in (-1..=BLOCK_SIZE).flat_map(|z| (-1..=BLOCK_SIZE).map(move |x| IVec3::new(x, TOP, z)))
    {
        let node = low.get(at);
        let air = Node {
            content: AIR,
            ..node
        };
        for y in [-1, 0, 1] {
            tall.set(at + IVec3::Y * y, air);
        }
        if node.content != IGNORE && stands(tables.defs().get(node.content)) {
            low.set(at, air);
            tall.set(at, node);
        }
    }
    let [mut low, tall] = [(low, CUT), (tall, 0.5)].map(|(volume, height)| {
        let mut mesh = tables.mesh(&volume, Style::World);
        cut_off(&mut mesh, bounds, TOP as f32 + height);
        mesh
    });
    for (both, more) in [
        (&mut low.solid, tall.solid),
        (&mut low.blended, tall.blended),
    ] {
        both.positions.extend(more.positions);
        both.corners.extend(more.corners);
    }
    low
}

fn stands(def: &NodeDef) -> bool {
    matches!(SurfaceKind::of(def), SurfaceKind::Fitting)
        && !matches!(def.draw_type, DrawType::Liquid | DrawType::FlowingLiquid)
}

/// Lying faces that are over the cut come down onto it, and so close it.
fn cut_off(mesh: &mut Mesh, mut bounds: Aabb, height: f32) {
    for quad in (mesh.solid.positions.iter_mut()).chain(&mut mesh.blended.positions) {
        let [a, b, c, _] = quad.map(Vec3::from);
        if (b - a).cross(c - a).normalize_or_zero().y.abs() > 0.8 {
            for [_, y, _] in quad {
                *y = y.min(height);
            }
        }
    }
    bounds.max.y = height;
    mesh.clip(bounds);
}
