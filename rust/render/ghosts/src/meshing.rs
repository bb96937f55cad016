//! One block's ghosts as one surface. A corner's light by night holds its state instead.

use glam::{IVec3, Vec3};
use overseer_mesh::{BakedDefinitions, Mesh, PADDED, Style, Surface, VertexAttributes, Volume};
use overseer_world::{BLOCK_SIZE, Node};

use crate::ghost::{Ghost, GhostState};

/// Added to the state on the faces of a marking, which have no texture.
pub const MARKING: u8 = 4;
/// More than a block needs in which every second cell is a cube.
const MAX_QUADS: usize = 16_384;

/// The cells are counted from the block's first, and include the border around it.
pub(crate) fn mesh(ghosts: impl Iterator<Item = Ghost>, tables: &BakedDefinitions) -> Mesh {
    let mut cells: Vec<Option<Ghost>> = vec![None; PADDED.pow(3)];
    for ghost in ghosts {
        let cell = &mut cells[index(ghost.cell)];
        if cell.is_none_or(|other| other.node.is_none()) {
            *cell = Some(ghost);
        }
    }
    let mut mesh = Mesh::default();
    add_markings(&mut mesh.solid, &cells);
    for state in GhostState::ALL {
        add_nodes(&mut mesh.solid, &cells, state, tables);
    }
    mesh.solid.positions.truncate(MAX_QUADS);
    mesh.solid.corners.truncate(MAX_QUADS);
    mesh
}

fn index(cell: IVec3) -> usize {
    let side = PADDED as i32;
    (cell + 1).dot(IVec3::new(1, side, side * side)) as usize
}

/// The mesher leaves out the faces between whole nodes, and joins fences to each other.
fn add_nodes(
    surface: &mut Surface,
    cells: &[Option<Ghost>],
    state: GhostState,
    tables: &BakedDefinitions,
) {
    let ghosts = cells.iter().flatten().filter(|ghost| ghost.state == state);
    let mut nodes = (ghosts.filter_map(|ghost| Some((ghost.cell, ghost.node?)))).peekable();
    if nodes.peek().is_none() {
        return;
    }
    let mut volume = Volume::default();
    for z in -1..=BLOCK_SIZE {
        (-1..=BLOCK_SIZE).for_each(|y| volume.row_mut(y, z).fill(Node::AIR));
    }
    nodes.for_each(|(cell, node)| volume.set(cell, node));
    let Mesh { solid, blended, .. } = tables.mesh(&volume, Style::World);
    for mut part in [solid, blended] {
        for corner in part.corners.as_flattened_mut() {
            corner.light = [u8::MAX, state as u8];
        }
        surface.positions.append(&mut part.positions);
        surface.corners.append(&mut part.corners);
    }
}

/// Only the outside of a mass of marked cells has faces.
fn add_markings(surface: &mut Surface, cells: &[Option<Ghost>]) {
    let is_inside = |cell: IVec3| cell.min_element() >= 0 && cell.max_element() < BLOCK_SIZE;
    let is_marking = |ghost: &Ghost| ghost.node.is_none();
    let markings = cells.iter().flatten().copied().filter(is_marking);
    for ghost in markings.filter(|ghost| is_inside(ghost.cell)) {
        for out in IVec3::AXES.into_iter().flat_map(|step| [step, -step]) {
            if cells[index(ghost.cell + out)]
                .as_ref()
                .is_some_and(is_marking)
            {
                continue;
            }
            let out = out.as_vec3();
            let right = Vec3::new(out.y, out.z, out.x);
            let up = out.cross(right);
            let corners = [-right - up, right - up, right + up, up - right];
            let place = |corner: Vec3| (ghost.cell.as_vec3() + (out + corner) / 2.0).into();
            surface.positions.push(corners.map(place));
            surface.corners.push(
                [VertexAttributes {
                    normal: VertexAttributes::encode(out),
                    light: [u8::MAX, MARKING + ghost.state as u8],
                    ..VertexAttributes::default()
                }; 4],
            );
        }
    }
}
