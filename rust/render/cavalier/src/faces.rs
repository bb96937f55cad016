//! Marks a mesh's outlines and cut faces, and drops the faces that neither eye nor light meets.

use glam::{IVec3, Vec3};
use overseer_mesh::{Mesh, Surface, VertexAttributes, Volume};
use overseer_world::{BLOCK_SIZE, DrawType, IGNORE, NodeDefs, node_at};

use crate::model_edges::{ModelEdges, is_triangle};

/// What `cavalier.gdshaderinc` reads from a corner, in place of its light by night. On a model, the
/// directions only tell a face's edges and corners apart.
pub mod mark {
    /// The face's western edge is outlined.
    pub const WEST: u8 = 1;
    /// Its eastern edge is.
    pub const EAST: u8 = 2;
    /// The edge that is shown lowest is.
    pub const LOW: u8 = 4;
    /// The edge that is shown highest is.
    pub const HIGH: u8 = 8;
    /// This corner is on the eastern edge.
    pub const AT_EAST: u8 = 16;
    /// This corner is on the highest edge.
    pub const AT_HIGH: u8 = 32;
    /// The face is there only because what lies against it is hidden, or not loaded.
    pub const CUT: u8 = 64;
    /// The face belongs to leaves.
    pub const LEAVES: u8 = 128;
}

/// Less than the thinnest part of any node.
pub(crate) const NUDGE: f32 = 0.01;
const SOUTH: Vec3 = Vec3::NEG_Z;

pub(crate) type Quad = [Vec3; 4];

struct Cells<'a> {
    shown: &'a Volume,
    real: &'a Volume,
    defs: &'a NodeDefs,
    models: ModelEdges,
}

pub(crate) fn finish(mesh: &mut Mesh, shown: &Volume, real: &Volume, defs: &NodeDefs) {
    let quads = [&mesh.solid, &mesh.blended]
        .into_iter()
        .flat_map(|surface| surface.positions.iter().zip(&surface.corners));
    let of_models = quads.filter(|(_, corners)| is_model(corners));
    let models = ModelEdges::of(of_models.map(|(quad, _)| quad.map(Vec3::from)));
    let cells = Cells {
        shown,
        real,
        defs,
        models,
    };
    for surface in [&mut mesh.solid, &mut mesh.blended] {
        for (quad, corners) in take_quads(surface) {
            if ![Vec3::NEG_Y, Vec3::X]
                .into_iter()
                .any(|way| faces(quad, way))
            {
                surface.positions.push(quad.map(Into::into));
                surface.corners.push(cells.marked(quad, corners));
            }
        }
    }
    // Leaves are drawn solid, so nothing shows of those within.
    mesh.foliage = Surface::default();
}

fn take_quads(
    surface: &mut Surface,
) -> impl Iterator<Item = (Quad, [VertexAttributes; 4])> + use<> {
    let Surface { positions, corners } = std::mem::take(surface);
    (positions.into_iter().map(|quad| quad.map(Vec3::from))).zip(corners)
}

pub(crate) fn normal([a, b, c, d]: Quad) -> Vec3 {
    (c - a).cross(d - b).normalize_or_zero()
}

fn is_model(corners: &[VertexAttributes; 4]) -> bool {
    corners[0].traits & VertexAttributes::MODEL != 0
}

fn faces(quad: Quad, way: Vec3) -> bool {
    normal(quad).dot(way) > 0.999
}

impl Cells<'_> {
    fn marked(&self, quad: Quad, mut corners: [VertexAttributes; 4]) -> [VertexAttributes; 4] {
        if is_model(&corners) {
            let marks = self.models.marks(quad, |point| self.is_in_block(point));
            for (corner, marks) in corners.iter_mut().zip(marks) {
                // A model is neither cut nor liquid, so the shader takes a shore to mean a triangle.
                (corner.light[1], corner.shore) = (marks, u8::MAX * u8::from(is_triangle(quad)));
            }
            return corners;
        }
        let cell = within(node_at(quad[0].midpoint(quad[2]) - normal(quad) * NUDGE));
        let def = self.defs.get(self.shown.get(cell).content);
        let leaves = mark::LEAVES * u8::from(def.draw_type == DrawType::AllFacesOptional);
        let marks = self.marks(quad);
        let is_plain = marks[0] & mark::CUT != 0 && self.is_buried(cell);
        for (corner, marks) in corners.iter_mut().zip(marks) {
            corner.light[1] = marks | leaves;
            if is_plain {
                // With no traits it is no liquid, so the shader takes a shore to mean this.
                (corner.tint, corner.traits, corner.shore) = ([u8::MAX; 3], 0, u8::MAX);
            }
        }
        corners
    }

    fn marks(&self, quad: Quad) -> [u8; 4] {
        // Each with the way that is shown upwards on it.
        let kinds = [(Vec3::Y, Vec3::Z), (SOUTH, Vec3::Y)];
        let Some((out, up)) = kinds.into_iter().find(|(out, _)| faces(quad, *out)) else {
            return [0; 4];
        };
        let middle = quad[0].midpoint(quad[2]);
        let inside = middle - out * NUDGE;
        if !self.is_in_block(inside) {
            return [0; 4];
        }
        let half = (quad[0] - middle).abs() + NUDGE;
        let edges = [
            (mark::WEST, Vec3::NEG_X),
            (mark::EAST, Vec3::X),
            (mark::LOW, -up),
            (mark::HIGH, up),
        ];
        let mut marks = 0;
        for (edge, way) in edges {
            // A top's southern edge has drawn that line already.
            let is_drawn = out == SOUTH && edge == mark::HIGH;
            marks |= edge * u8::from(!is_drawn && !self.is_in_block(inside + way * half));
        }
        marks |= mark::CUT * u8::from(self.is_cut(middle + out * NUDGE, out));
        quad.map(|corner| {
            let is_at = |way: Vec3| u8::from((corner - middle).dot(way) > 0.0);
            marks | (mark::AT_EAST * is_at(Vec3::X)) | (mark::AT_HIGH * is_at(up))
        })
    }

    /// Whether no open cell touches it. Showing such a node would give away every ore at the cut.
    fn is_buried(&self, cell: IVec3) -> bool {
        let mut steps = IVec3::AXES.into_iter().flat_map(|step| [step, -step]);
        steps.all(|step| {
            let content = self.real.get(within(cell + step)).content;
            content == IGNORE || self.defs.get(content).draw_type == DrawType::Normal
        })
    }

    fn is_cut(&self, before: Vec3, out: Vec3) -> bool {
        let content = self.real.get(within(node_at(before))).content;
        match content {
            // Servers do not send distant air, so over the ground that is likely to be sky.
            IGNORE => out == SOUTH,
            _ => self.defs.get(content).draw_type == DrawType::Normal,
        }
    }

    /// Plants, liquids and models are no blocks.
    fn is_in_block(&self, point: Vec3) -> bool {
        use DrawType as Draw;
        let cell = within(node_at(point));
        let node = self.shown.get(cell);
        let def = self.defs.get(node.content);
        match def.draw_type {
            Draw::Normal
            | Draw::PlantlikeRooted
            | Draw::AllFaces
            | Draw::AllFacesOptional
            | Draw::Glasslike
            | Draw::GlasslikeFramed
            | Draw::GlasslikeFramedOptional => true,
            Draw::NodeBox => {
                let beside = |step| Some(self.shown.get(within(cell + step)));
                let local = point - cell.as_vec3();
                let boxes = def.boxes(node.param2, self.defs.connections(node, beside));
                (boxes.iter()).any(|part| (local.cmpge(part.min) & local.cmple(part.max)).all())
            }
            _ => false,
        }
    }
}

/// A node's boxes may overhang the volume.
fn within(cell: IVec3) -> IVec3 {
    cell.clamp(IVec3::NEG_ONE, IVec3::splat(BLOCK_SIZE))
}
