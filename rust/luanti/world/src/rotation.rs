//! The 24 ways a node can be turned. Collision and meshing both take them from here.

use glam::{Mat3, Vec3};

use crate::Aabb;

/// One of the 24 rotations of a cube, numbered as Luanti's `facedir`: four times the direction of
/// the node's top (+y, +z, -z, +x, -x, -y), plus the quarter turns around that direction.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash, Default)]
pub struct Facedir(u8);

impl Facedir {
    /// Not turned.
    pub const IDENTITY: Self = Self(0);

    /// From the `param2` of a `facedir` node. Colour bits are ignored.
    pub const fn new(param2: u8) -> Self {
        Self((param2 & 31) % 24)
    }

    /// From the `param2` of a `4dir` node.
    pub const fn from_4dir(param2: u8) -> Self {
        Self(param2 & 3)
    }

    /// From the `param2` of a `wallmounted` node: the node's bottom is turned to its support.
    pub const fn from_wallmounted(param2: u8) -> Self {
        Self([20, 0, 17, 15, 8, 6, 21, 1][(param2 & 7) as usize])
    }

    /// The number, from 0 to 23.
    pub const fn index(self) -> u8 {
        self.0
    }

    /// Where a point of the unturned node ends up. Exact: it only swaps and negates coordinates.
    pub fn apply(self, point: Vec3) -> Vec3 {
        let Vec3 { x, y, z } = point;
        let (x, z) = match self.0 % 4 {
            0 => (x, z),
            1 => (z, -x),
            2 => (-x, -z),
            _ => (-z, x),
        };
        match self.0 / 4 {
            0 => Vec3::new(x, y, z),
            1 => Vec3::new(x, -z, y),
            2 => Vec3::new(x, z, -y),
            3 => Vec3::new(y, -x, z),
            4 => Vec3::new(-y, x, z),
            _ => Vec3::new(-x, -y, z),
        }
    }

    /// The turned box.
    pub fn apply_to_box(self, bounds: Aabb) -> Aabb {
        Aabb::new(self.apply(bounds.min), self.apply(bounds.max))
    }

    /// The same rotation as a matrix. Its transpose undoes it.
    pub fn matrix(self) -> Mat3 {
        Mat3::from_cols(
            self.apply(Vec3::X),
            self.apply(Vec3::Y),
            self.apply(Vec3::Z),
        )
    }
}
