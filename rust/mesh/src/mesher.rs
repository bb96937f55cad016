//! The inner loop: finds the cells that can be seen, and copies their faces out.

use std::hash::{BuildHasher, BuildHasherDefault, DefaultHasher};

use glam::{IVec3, Vec3};
use overseer_world::{Node, Param2Kind};

use crate::light::{self, CURVES, Light, Lighting, SOLID, Sample};
use crate::look::Merges;
use crate::shape::{Quad, SIDES, Shape};
use crate::shapes::{Site, Variety};
use crate::tables::{DARK, DRAWN, FILLS, HIDES, LEAFY, LIT};
use crate::volume::{CELLS, index, stride};
use crate::{Corner, Mesh, PADDED, Reach, SIZE, Surface, Tables, Volume};

/// Where a mesh will be seen from.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Style {
    /// From anywhere.
    World,
    /// From straight above, where upright plants would vanish: they lie flat instead.
    Plan,
}

/// One bit for each cell of a row along x, the border included.
#[derive(Clone, Copy, Default)]
struct Row {
    drawn: u32,
    hides: u32,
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
    tables: &'a Tables,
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

impl Tables {
    /// The faces of the volume's inner 16 cells cubed.
    pub fn mesh(&self, volume: &Volume, style: Style) -> Mesh {
        let mut mesh = Mesh::default();
        let exposed = self.find_exposed(volume, &mut mesh.reach);
        if exposed.is_empty() {
            return mesh;
        }
        // Right for cubes, which most cells are, and growing a list costs more than filling it.
        let open_sides = |row: &Exposed| -> u32 {
            row.covered
                .iter()
                .map(|covered| (row.cells & !covered).count_ones())
                .sum()
        };
        let quads = exposed.iter().map(open_sides).sum::<u32>() as usize;
        mesh.solid.positions.reserve(quads);
        mesh.solid.corners.reserve(quads);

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
            insides: Surface::default(),
        };
        mesher.mesh_rows(&exposed);
        let Mesher {
            mut mesh, insides, ..
        } = mesher;
        mesh.blended.positions.splice(..0, insides.positions);
        mesh.blended.corners.splice(..0, insides.corners);
        mesh
    }

    /// One node alone in full daylight, centred on the origin.
    pub fn mesh_node(&self, node: Node) -> Mesh {
        let param1 = 15;
        let mut volume = Volume::default();
        volume.cells.fill(Node {
            param1,
            ..Node::AIR
        });
        volume.set(IVec3::ZERO, Node { param1, ..node });
        self.mesh(&volume, Style::World)
    }

    fn find_exposed(&self, volume: &Volume, reach: &mut Reach) -> Vec<Exposed> {
        const INNER: u32 = ((1 << SIZE) - 1) << 1;
        let mut rows = [Row::default(); PADDED * PADDED];
        for (row, cells) in rows.iter_mut().zip(volume.cells.as_chunks::<PADDED>().0) {
            // Both masks grow in one word: `DRAWN` in its low half and `HIDES` in its high one.
            let both = cells.iter().rev().fold(0u64, |both, cell| {
                let flags = u64::from(self.flags[usize::from(cell.content)]);
                both << 1 | flags & u64::from(DRAWN) | (flags & u64::from(HIDES)) << 31
            });
            (row.drawn, row.hides) = (both as u32, (both >> 32) as u32);
        }

        let mut exposed = Vec::new();
        for z in 1..=SIZE {
            for y in 1..=SIZE {
                let index = z * PADDED + y;
                let Row { drawn, hides } = rows[index];
                let covered = [
                    rows[index + 1].hides,
                    rows[index - 1].hides,
                    hides >> 1,
                    hides << 1,
                    rows[index + PADDED].hides,
                    rows[index - PADDED].hides,
                ];
                let buried = covered.iter().fold(hides, |all, side| all & side);
                let cells = drawn & !buried & INNER;
                reach.filled |= Reach::around(drawn & INNER, y, z);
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
            self.mesh.reach.shown |= Reach::around(shown, row.y, row.z);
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
        if !matches!(look.merges, Merges::Never) {
            for side in 0..6 {
                open &= !(u32::from(look.merges.with(node.content, beside(side))) << side);
            }
            // The inside of a lake. A flowing surface may still lie below a ceiling.
            if open == 0 && look.variety != Variety::Endless {
                return;
            }
        }

        let site = Site {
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
        let is_liquid = matches!(look.merges, Merges::With(_));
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
        let mut positions = quad
            .positions
            .map(|position| (cell.origin + position).to_array());
        let mut corners = quad.corners;
        for (corner, light) in corners.iter_mut().zip(lights) {
            corner.light = light.map(|bank| bank.max(cell.glow));
            if quad.takes_tint {
                corner.tint = cell.tint;
            }
        }
        // Cutting along the diagonal whose ends are more alike keeps a dark corner from streaking.
        let contrast = |a: usize, b: usize| lights[a][0].abs_diff(lights[b][0]);
        if quad.is_whole && contrast(1, 3) < contrast(0, 2) {
            positions = [1, 2, 3, 0].map(|at| positions[at]);
            corners = [1, 2, 3, 0].map(|at| corners[at]);
        }
        let surface = match (quad.blended, quad.is_back) {
            (false, _) if is_foliage => &mut self.mesh.foliage,
            (false, _) => &mut self.mesh.solid,
            (true, false) => &mut self.mesh.blended,
            (true, true) => &mut self.insides,
        };
        surface.positions.push(positions);
        surface.corners.push(corners);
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
                    corner.traits &= !Corner::BOBS;
                }
            }
        }
    }
}

/// The small, fixed shift that a plant's mesh options ask for.
#[inline]
fn scatter(site: &Site, variety: Variety) -> Vec3 {
    let options = site.node.param2;
    let scatters = site.def.param2_kind == Param2Kind::MeshOptions && site.style == Style::World;
    if variety != Variety::Plant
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
