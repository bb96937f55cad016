//! What the mesher makes of small arrangements of nodes.

mod boxes;
mod cards;
mod light;
mod liquids;
mod models;
mod plans;

use std::sync::Arc;

use glam::{IVec3, Vec2, Vec3};
use overseer_media::Library;
use overseer_mesh::{Atlas, Baked, BakedDefinitions, Mesh, Style, VertexAttributes, Volume};
use overseer_world::{DrawType, Node, NodeDef, NodeDefs, Param2Kind};

/// The ids of the node under test and of plain stone. Further nodes count on from there.
const IT: u16 = 1;
const STONE: u16 = 2;
const HERE: IVec3 = IVec3::new(4, 5, 6);

/// A texture that tests can tell by its red.
fn red(value: u8) -> String {
    format!("[fill:4x4:#{value:02x}0000")
}

/// A node whose six tiles have the reds 1 to 6.
fn node(draw_type: DrawType, param2_kind: Param2Kind) -> NodeDef {
    let mut def = NodeDef::solid("it", "");
    (def.draw_type, def.param2_kind) = (draw_type, param2_kind);
    def.stores_light = draw_type != DrawType::Normal;
    (1..)
        .zip(&mut def.tiles)
        .for_each(|(pips, tile)| tile.name = red(pips));
    def
}

/// Nodes in sunlit air, placed relative to `HERE`.
struct Scene {
    baked: Baked,
    volume: Volume,
}

/// A quad, relative to `HERE`.
#[derive(Clone, Debug)]
struct Quad {
    positions: [Vec3; 4],
    corners: [VertexAttributes; 4],
    red: u8,
    blended: bool,
}

impl Scene {
    fn of(def: NodeDef, param2: u8) -> Self {
        Self::with(def, [], &Library::default()).put([0, 0, 0], IT, param2)
    }

    fn with(def: NodeDef, more: impl IntoIterator<Item = NodeDef>, library: &Library) -> Self {
        let defs = [def, NodeDef::solid("stone", &red(100))]
            .into_iter()
            .chain(more);
        let mut volume = Volume::default();
        for (y, z) in (-1..=16).flat_map(|y| (-1..=16).map(move |z| (y, z))) {
            volume.row_mut(y, z).fill(Node {
                param1: 15,
                ..Node::AIR
            });
        }
        let baked = BakedDefinitions::bake(Arc::new(NodeDefs::new((IT..).zip(defs))), library);
        Self { baked, volume }
    }

    fn put(mut self, offset: [i32; 3], content: u16, param2: u8) -> Self {
        let param1 = 15;
        self.volume.set(
            HERE + IVec3::from(offset),
            Node {
                content,
                param1,
                param2,
            },
        );
        self
    }

    fn mesh(&self) -> Mesh {
        self.baked.tables.mesh(&self.volume, Style::World)
    }

    /// All but the stone's.
    fn quads(&self) -> Vec<Quad> {
        self.quads_in(Style::World)
    }

    fn quads_in(&self, style: Style) -> Vec<Quad> {
        let mesh = self.baked.tables.mesh(&self.volume, style);
        let surfaces = [
            (&mesh.solid, false),
            (&mesh.foliage, false),
            (&mesh.blended, true),
        ]
        .into_iter();
        let quads = surfaces.flat_map(|(surface, blended)| {
            surface
                .positions
                .iter()
                .zip(&surface.corners)
                .map(move |(positions, &corners)| Quad {
                    positions: positions.map(|position| Vec3::from(position) - HERE.as_vec3()),
                    corners,
                    red: red_of(&self.baked.atlas, corners[0].tile),
                    blended,
                })
        });
        quads.filter(|quad| quad.red != 100).collect()
    }

    /// The last quad whose front looks that way.
    fn facing(&self, way: Vec3) -> Quad {
        let found = self
            .quads()
            .into_iter()
            .rfind(|quad| quad.front().dot(way) > 0.7);
        found.unwrap_or_else(|| panic!("nothing faces {way}"))
    }
}

impl Quad {
    /// From its winding.
    fn front(&self) -> Vec3 {
        let [a, b, c, _] = self.positions;
        (b - a).cross(c - a).normalize()
    }

    fn centre(&self) -> Vec3 {
        self.positions.iter().sum::<Vec3>() / 4.0
    }

    #[track_caller]
    fn assert_shows(&self, uv: [f32; 2], at: [f32; 3]) {
        let index =
            (0..4).find(|&index| Vec2::from(self.corners[index].uv).abs_diff_eq(uv.into(), 1e-4));
        let found = index.map(|index| self.positions[index]);
        assert!(
            found.is_some_and(|found| found.abs_diff_eq(at.into(), 2e-3)),
            "{uv:?} is at {found:?}, not {at:?}"
        );
    }

    fn corner_at(&self, at: [f32; 3]) -> VertexAttributes {
        let index = (0..4).find(|&index| self.positions[index].abs_diff_eq(at.into(), 1e-4));
        self.corners[index.unwrap_or_else(|| panic!("{at:?} is not in {:?}", self.positions))]
    }
}

fn red_of(atlas: &Atlas, tile: u16) -> u8 {
    let [left, top, ..] = atlas.tiles[usize::from(tile)].rect;
    atlas.pixels[4 * (top * atlas.width + left) as usize]
}
