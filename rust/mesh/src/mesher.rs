//! The inner loop: finds the cells that can be seen, and copies their faces out.

use glam::{IVec3, Vec3};
use overseer_world::{Connections, Node};

use crate::shape::{Quad, SIDES};
use crate::tables::{DRAWN, HIDES, LIT, Merges, Variety};
use crate::{Mesh, PADDED, SIZE, Tables, Vertex, Volume};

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

impl Tables {
    /// The faces of the volume's inner 16 cells cubed.
    pub fn mesh(&self, volume: &Volume, style: Style) -> Mesh {
        const INNER: u32 = ((1 << SIZE) - 1) << 1;
        let mut rows = [Row::default(); PADDED * PADDED];
        for (row, cells) in rows.iter_mut().zip(volume.cells.chunks_exact(PADDED)) {
            for (x, cell) in cells.iter().enumerate() {
                let flags = self.flags[usize::from(cell.content)];
                row.drawn |= u32::from(flags & DRAWN != 0) << x;
                row.hides |= u32::from(flags & HIDES != 0) << x;
            }
        }

        let mut mesh = Mesh::default();
        for z in 1..=SIZE {
            for y in 1..=SIZE {
                let index = z * PADDED + y;
                let Row { drawn, hides } = rows[index];
                // In the order of `SIDES`: which cells of this row are covered on that side.
                let covered = [
                    rows[index + 1].hides,
                    rows[index - 1].hides,
                    hides >> 1,
                    hides << 1,
                    rows[index + PADDED].hides,
                    rows[index - PADDED].hides,
                ];
                let buried = covered.iter().fold(hides, |all, side| all & side);
                let mut exposed = drawn & !buried & INNER;
                while exposed != 0 {
                    let x = exposed.trailing_zeros();
                    exposed &= exposed - 1;
                    let at = IVec3::new(x as i32, y as i32, z as i32) - 1;
                    let covered = covered.map(|side| side >> x & 1 != 0);
                    self.mesh_cell(volume, at, covered, style, &mut mesh);
                }
            }
        }
        mesh
    }

    fn mesh_cell(
        &self,
        volume: &Volume,
        at: IVec3,
        covered: [bool; 6],
        style: Style,
        mesh: &mut Mesh,
    ) {
        let node = volume.get(at);
        let Some(look) = self.look(node.content) else {
            return;
        };
        let def = self.defs.get(node.content);
        let neighbour = |side: usize| volume.get(at + SIDES[side]);
        let brightest = |other: Node| {
            let (own, other) = (self.light(node), self.light(other));
            [0, 1].map(|bank| own[bank].max(other[bank]).max(def.light_source).min(15) * 17)
        };
        let (origin, tint) = (at.as_vec3(), look.tint(def, node.param2));

        let connections = match look.variety {
            Variety::Connections => self
                .defs
                .connections(node, |offset| Some(volume.get(at + offset))),
            _ => Connections::NONE,
        };
        if let Some(shape) = look.shape(def, node, connections, style) {
            for (side, quads) in shape.sides.iter().enumerate() {
                if covered[side] {
                    continue;
                }
                let other = neighbour(side);
                let merged = match look.merges {
                    Merges::Never => false,
                    Merges::WithItself => other.content == node.content,
                    Merges::With(liquid) => liquid.includes(other.content),
                };
                if !merged {
                    let light = brightest(other);
                    quads
                        .iter()
                        .for_each(|quad| emit(mesh, quad, origin, tint, light));
                }
            }
            for quad in &shape.inner {
                emit(mesh, quad, origin, tint, brightest(neighbour(0)));
            }
        } else if let Merges::With(liquid) = look.merges {
            for (side, face) in liquid.faces(volume, at) {
                // The surface lies below the cell's top, so a ceiling does not hide it.
                if side == 0 || !covered[side] {
                    let paint = look.paints.special[usize::from(SIDES[side].y == 0)];
                    let light = brightest(neighbour(side));
                    face.quads(paint)
                        .for_each(|quad| emit(mesh, &quad, origin, tint, light));
                }
            }
        }
    }

    /// By day and by night, from 0 to 15.
    fn light(&self, node: Node) -> [u8; 2] {
        match self.flags[usize::from(node.content)] & LIT {
            0 => [0, 0],
            _ => [node.param1 & 15, node.param1 >> 4],
        }
    }
}

#[inline]
fn emit(mesh: &mut Mesh, quad: &Quad, origin: Vec3, tint: [u8; 3], light: [u8; 2]) {
    let surface = match quad.coat.blended {
        true => &mut mesh.blended,
        false => &mut mesh.solid,
    };
    surface.push_quad(std::array::from_fn(|corner| Vertex {
        position: origin + quad.face.corners[corner],
        normal: quad.normal,
        uv: quad.face.uvs[corner],
        tile: quad.coat.texture,
        tint: quad.coat.tint.unwrap_or(tint),
        light,
    }));
}
