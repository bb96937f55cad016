//! The inner loop: finds the cells that can be seen, and copies their faces out.

use std::cell::RefCell;
use std::hash::{BuildHasher, BuildHasherDefault, DefaultHasher};

use glam::{IVec3, Vec3};
use overseer_world::{ContentId, Node, Param2Kind};

use crate::baked_definitions::{DARK, DRAWN, FILLS, HIDES, LEAFY, LIT, STILL};
use crate::baked_node::FaceCulling;
use crate::light::{self, CURVES, Light, Lighting, SOLID, Sample};
use crate::shape::{Quad, SIDES, Shape};
use crate::shapes::{CellContext, VariantKind};
use crate::volume::{CELLS, index, stride};
use crate::{
    BakedDefinitions, Mesh, NeighbourMask, PADDED, SIZE, Surface, VertexAttributes, Volume,
};

/// A thread keeps room for this many quads in each of its scratch buffers.
const SCRATCH_QUADS: usize = 1 << 15;

thread_local! {
    /// Faces are gathered in these, and then copied out at their final size. Touching new memory
    /// costs more than meshing into it does.
    static DRAFTS: RefCell<[Surface; 4]> = RefCell::default();
}

/// Where a mesh will be seen from.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Style {
    /// From anywhere.
    World,
    /// From straight above, where upright plants, doors and ladders would vanish: they lie flat.
    Plan,
}

/// One bit for each cell of a row along x, the border included.
#[derive(Clone, Copy, Default)]
struct Row {
    drawn: u32,
    hides: u32,
    /// Cells of the first still liquid in the volume. Most volumes have no other.
    sea: u32,
}

/// A row that has cells to draw.
struct Exposed {
    y: usize,
    z: usize,
    cells: u32,
    /// In the order of `SIDES`: which of its cells are covered on that side.
    covered: [u32; 6],
}

struct Mesher<'a> {
    tables: &'a BakedDefinitions,
    volume: &'a Volume,
    lighting: Lighting<'a>,
    style: Style,
    mesh: Mesh,
    /// The insides of translucent things. They lie behind the outsides, so they are drawn first.
    insides: Surface,
}

/// What all the quads of one cell share.
struct Cell {
    origin: Vec3,
    tint: [u8; 3],
    glow: u8,
}

impl BakedDefinitions {
    /// The faces of the volume's inner 16 cells cubed.
    pub fn mesh(&self, volume: &Volume, style: Style) -> Mesh {
        let mut mesh = Mesh::default();
        let exposed = self.find_exposed(volume, &mut mesh.reach);
        if exposed.is_empty() {
            return mesh;
        }
        let insides;
        [mesh.solid, mesh.foliage, mesh.blended, insides] = DRAFTS.take();

        let curves = &*CURVES;
        let mut samples = [0; CELLS];
        for (sample, cell) in samples.iter_mut().zip(volume.cells.iter()) {
            let flags = self.flags[usize::from(cell.content)];
            let lit = curves.samples[usize::from(cell.param1)];
            *sample =
                Sample::from(flags & LIT != 0) * lit + Sample::from(flags & DARK != 0) * SOLID;
        }
        let mut mesher = Mesher {
            tables: self,
            volume,
            lighting: Lighting {
                samples: &samples,
                curves,
            },
            style,
            mesh,
            insides,
        };
        mesher.mesh_rows(&exposed);
        let Mesher {
            mut mesh, insides, ..
        } = mesher;
        let (solid, foliage, blended) = (
            Surface::joined([&mesh.solid]),
            Surface::joined([&mesh.foliage]),
            Surface::joined([&insides, &mesh.blended]),
        );
        let drafts = [mesh.solid, mesh.foliage, mesh.blended, insides];
        DRAFTS.set(drafts.map(|draft| draft.emptied(SCRATCH_QUADS)));
        (mesh.solid, mesh.foliage, mesh.blended) = (solid, foliage, blended);
        mesh
    }

    /// One node alone in full daylight, centred on the origin.
    pub fn mesh_node(&self, node: Node, style: Style) -> Mesh {
        let param1 = 15;
        let mut volume = Volume::default();
        volume.cells.fill(Node {
            param1,
            ..Node::AIR
        });
        volume.set(IVec3::ZERO, Node { param1, ..node });
        self.mesh(&volume, style)
    }

    fn find_exposed(&self, volume: &Volume, reach: &mut NeighbourMask) -> Vec<Exposed> {
        const INNER: u32 = ((1 << SIZE) - 1) << 1;
        let mut rows = [Row::default(); PADDED * PADDED];
        let mut sea: Option<ContentId> = None;
        for (row, cells) in rows.iter_mut().zip(volume.cells.as_chunks::<PADDED>().0) {
            let flags = cells.map(|cell| self.flags[usize::from(cell.content)]);
            (row.drawn, row.hides) = (mask(&flags, DRAWN), mask(&flags, HIDES));
            let still = mask(&flags, STILL);
            if still != 0 {
                let sea = *sea.get_or_insert(cells[still.trailing_zeros() as usize].content);
                row.sea = mask(&cells.map(|cell| u8::from(cell.content == sea)), 1);
            }
        }

        let mut exposed = Vec::new();
        for z in 1..=SIZE {
            for y in 1..=SIZE {
                let index = z * PADDED + y;
                let Row { drawn, hides, sea } = rows[index];
                if drawn & INNER == 0 {
                    continue;
                }
                let covers = |row: Row| row.hides | row.sea & sea;
                let covered = [
                    covers(rows[index + 1]),
                    covers(rows[index - 1]),
                    hides >> 1 | sea >> 1 & sea,
                    hides << 1 | sea << 1 & sea,
                    covers(rows[index + PADDED]),
                    covers(rows[index - PADDED]),
                ];
                let buried = covered.iter().fold(hides | sea, |all, side| all & side);
                let cells = drawn & !buried & INNER;
                reach.filled |= NeighbourMask::around(drawn & INNER, y, z);
                if cells != 0 {
                    exposed.push(Exposed {
                        y,
                        z,
                        cells,
                        covered,
                    });
                }
            }
        }
        exposed
    }
}

impl Mesher<'_> {
    fn mesh_rows(&mut self, rows: &[Exposed]) {
        let mut scratch = Shape::default();
        for row in rows {
            let (mut cells, mut shown) = (row.cells, 0);
            while cells != 0 {
                let x = cells.trailing_zeros();
                cells &= cells - 1;
                let before = self.quads();
                if before > Mesh::MAX_QUADS {
                    self.mesh.is_cut_short = true;
                    return;
                }
                let at = IVec3::new(x as i32, row.y as i32, row.z as i32) - 1;
                let open =
                    (0..6).fold(0, |open, side| open | (!row.covered[side] >> x & 1) << side);
                self.mesh_cell(at, open, &mut scratch);
                shown |= u32::from(self.quads() > before) << x;
            }
            self.mesh.reach.shown |= NeighbourMask::around(shown, row.y, row.z);
        }
    }

    /// `open` has a bit for each side that is not covered.
    #[inline]
    fn mesh_cell(&mut self, at: IVec3, mut open: u32, scratch: &mut Shape) {
        let (tables, cell) = (self.tables, index(at));
        let node = self.volume.cells[cell];
        let Some(look) = tables.look(node.content) else {
            return;
        };
        let volume = self.volume;
        let beside =
            |side: usize| volume.cells[cell.wrapping_add_signed(stride(SIDES[side]))].content;
        if !matches!(look.merges, FaceCulling::Never) {
            for side in 0..6 {
                open &= !(u32::from(look.merges.with(node.content, beside(side))) << side);
            }
            // The inside of a lake. A flowing surface may still lie below a ceiling.
            if open == 0 && look.variety != VariantKind::Endless {
                return;
            }
        }

        let site = CellContext {
            volume,
            at,
            node,
            def: tables.defs.get(node.content),
            defs: &tables.defs,
            style: self.style,
        };
        let shape = look.shape(&site, scratch);
        let shared = Cell {
            origin: at.as_vec3() + scatter(&site, look.variety),
            tint: look.tint(site.def, node.param2),
            glow: self.lighting.curves.levels[usize::from(site.def.light_source.min(15))],
        };
        let is_liquid = matches!(look.merges, FaceCulling::With(_));
        let first = self.surfaces().map(|surface| surface.corners.len());

        while open != 0 {
            let side = open.trailing_zeros() as usize;
            open &= open - 1;
            let quads = &shape.sides[side];
            if quads.is_empty() {
                continue;
            }
            let corners = self.lighting.side(cell, side);
            let theirs = tables.flags[usize::from(beside(side))];
            let is_foliage = theirs & tables.flags[usize::from(node.content)] & LEAFY != 0;
            // The neighbour's own face is there, and the two would flicker.
            let skips_backs = is_liquid && theirs & FILLS != 0;
            for quad in quads.iter().filter(|quad| !(quad.is_back && skips_backs)) {
                let lights = match quad.is_whole {
                    true => corners,
                    false => quad
                        .positions
                        .map(|point| light::across_side(corners, side, point)),
                };
                self.emit(quad, &shared, lights, is_foliage);
            }
        }
        if !shape.inner.is_empty() {
            let frame = self.lighting.frame(cell);
            let uniform = frame.uniform();
            for quad in &shape.inner {
                let blend = || quad.positions.map(|point| frame.at(point));
                self.emit(
                    quad,
                    &shared,
                    uniform.map_or_else(blend, |light| [light; 4]),
                    false,
                );
            }
        }
        if is_liquid {
            self.mark_shore(at, first);
        }
    }

    #[inline]
    fn emit(&mut self, quad: &Quad, cell: &Cell, lights: [Light; 4], is_foliage: bool) {
        // Cutting along the diagonal whose ends are more alike keeps a dark corner from streaking.
        let contrast = |a: usize, b: usize| lights[a][0].abs_diff(lights[b][0]);
        let first = usize::from(quad.is_whole & (contrast(1, 3) < contrast(0, 2)));
        let surface = match (quad.blended, quad.is_back) {
            (false, _) if is_foliage => &mut self.mesh.foliage,
            (false, _) => &mut self.mesh.solid,
            (true, false) => &mut self.mesh.blended,
            (true, true) => &mut self.insides,
        };
        // Written where they will lie: copying bytes that have just been changed stalls the processor.
        let (positions, corners) = surface.add_quad();
        for place in 0..4 {
            let at = (first + place) % 4;
            positions[place] = (cell.origin + quad.positions[at]).to_array();
            let corner = &mut corners[place];
            *corner = quad.corners[at];
            corner.light = [lights[at][0].max(cell.glow), lights[at][1].max(cell.glow)];
            if quad.takes_tint {
                corner.tint = cell.tint;
            }
        }
    }

    fn quads(&self) -> usize {
        self.mesh.quads() + self.insides.corners.len()
    }

    fn surfaces(&mut self) -> [&mut Surface; 3] {
        [
            &mut self.mesh.solid,
            &mut self.mesh.blended,
            &mut self.insides,
        ]
    }

    /// Finishes the quads of a liquid cell, which start at `first` in each surface.
    fn mark_shore(&mut self, at: IVec3, first: [usize; 3]) {
        let (tables, volume) = (self.tables, self.volume);
        let is_land = |x: i32, z: i32| {
            let flags = tables.flags[usize::from(volume.get(at + IVec3::new(x, 0, z)).content)];
            flags & (DRAWN | HIDES) == DRAWN | HIDES
        };
        for (surface, first) in self.surfaces().into_iter().zip(first) {
            let positions = surface.positions[first..].as_flattened();
            for (position, corner) in positions
                .iter()
                .zip(surface.corners[first..].as_flattened_mut())
            {
                let way = (Vec3::from(*position) - at.as_vec3()).signum().as_ivec3();
                if is_land(way.x, 0) || is_land(0, way.z) || is_land(way.x, way.z) {
                    corner.shore = u8::MAX;
                }
                // A surface that fell away from a ceiling or from the liquid above would leave a gap.
                if volume.get(at + IVec3::Y).content != overseer_world::AIR {
                    corner.traits &= !VertexAttributes::BOBS;
                }
            }
        }
    }
}

/// One bit for each cell of a row that has `flag`.
#[inline]
fn mask(flags: &[u8; PADDED], flag: u8) -> u32 {
    let bits = flags.chunks(8).rev().map(|chunk| {
        let mut bytes = [0; 8];
        bytes[..chunk.len()].copy_from_slice(chunk);
        let lows = u64::from_le_bytes(bytes) >> flag.trailing_zeros() & 0x0101_0101_0101_0101;
        // The product gathers the low bit of each byte in its top byte.
        (lows.wrapping_mul(0x0102_0408_1020_4080) >> 56) as u32
    });
    bits.fold(0, |mask, bits| mask << 8 | bits)
}

/// The small, fixed shift that a plant's mesh options ask for.
#[inline]
fn scatter(site: &CellContext, variety: VariantKind) -> Vec3 {
    let options = site.node.param2;
    let scatters = site.def.param2_kind == Param2Kind::MeshOptions && site.style == Style::World;
    if variety != VariantKind::Plant
        || !scatters
        || site.def.draw_type != overseer_world::DrawType::Plantlike
    {
        return Vec3::ZERO;
    }
    let [x, y, z, ..] = BuildHasherDefault::<DefaultHasher>::default()
        .hash_one(site.at)
        .to_le_bytes();
    let random = Vec3::new(x.into(), y.into(), z.into()) / 255.0;
    let (sideways, sinks) = (f32::from(options & 8 != 0), f32::from(options & 32 != 0));
    (random - Vec3::new(0.5, 1.0, 0.5)) * Vec3::new(0.29 * sideways, 0.125 * sinks, 0.29 * sideways)
}
