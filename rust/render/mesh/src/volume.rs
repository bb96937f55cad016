//! The mesher's input.

use glam::IVec3;
use overseer_world::{IGNORE, Node};

/// Cells along each edge of the part of a volume that is meshed.
pub const SIZE: usize = 16;
/// Cells along each edge, counting the border.
pub const PADDED: usize = SIZE + 2;
pub(crate) const CELLS: usize = PADDED * PADDED * PADDED;

/// 16 cells cubed, inside a border one cell thick that is read but not drawn.
///
/// Positions run from -1 to 16 on each axis. `ignore` stands for a cell about which nothing is
/// known: it is not drawn, and neither is any face against it.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Volume {
    pub(crate) cells: Box<[Node; CELLS]>,
}

impl Default for Volume {
    /// Every cell is unknown.
    fn default() -> Self {
        Self {
            cells: Box::new([Node::new(IGNORE); CELLS]),
        }
    }
}

impl Volume {
    /// Changes one cell.
    pub fn set(&mut self, position: IVec3, cell: Node) {
        self.cells[index(position)] = cell;
    }

    /// The cell at a position.
    pub fn get(&self, position: IVec3) -> Node {
        self.cells[index(position)]
    }

    /// The cells from x = -1 to x = 16, for filling a volume quickly.
    #[inline]
    pub fn row_mut(&mut self, y: i32, z: i32) -> &mut [Node] {
        let start = index(IVec3::new(-1, y, z));
        &mut self.cells[start..start + PADDED]
    }
}

/// Where a position is stored: x varies fastest, then y, as in a map block.
#[inline]
pub(crate) fn index(position: IVec3) -> usize {
    stride(position + 1) as usize
}

/// How far apart two cells are stored.
#[inline]
pub(crate) const fn stride(offset: IVec3) -> isize {
    let padded = PADDED as isize;
    (offset.z as isize * padded + offset.y as isize) * padded + offset.x as isize
}
