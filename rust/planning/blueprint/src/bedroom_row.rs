//! A corridor of any length, with furnished bedrooms along it.

use crate::blueprint::{Blueprint, BuildSpec, Cell, Work};

/// In cells, which is enough for 32 rooms.
const MAX_LENGTH: i32 = 48;
/// A room is two cells along the corridor, and a wall parts it from the next.
const PITCH: i32 = 3;
const DEPTH: i32 = 3;
/// How far from the corridor the wall behind a room is.
const FAR_WALL: i32 = 2 + DEPTH;
const EAST: u8 = 1;
const WEST: u8 = 3;

/// The sides of a corridor that have rooms, for someone who walks along it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum RoomSides {
    /// The left only.
    Left,
    /// The right only.
    Right,
    /// Each in turn, so that any number of rooms can be had.
    Both,
}

fn outward(facing: u8) -> i32 {
    if facing == EAST { 1 } else { -1 }
}

impl Blueprint {
    /// A corridor that runs north from the start. Each room is dug and zoned, with a door and a bed.
    /// Rooms are left out where they or their walls would meet a cell whose x and z are open.
    pub fn bedroom_row(
        length: i32,
        sides: RoomSides,
        is_open: impl Fn(i32, i32) -> bool,
    ) -> Result<Self, String> {
        let (mut row, length) = (Self::default(), length.clamp(1, MAX_LENGTH));
        (0..length).try_for_each(|z| row.dig(0, z))?;
        // Each side has the end of the stretch in which its doors may lie.
        let stretches: &[_] = match sides {
            RoomSides::Left => &[(WEST, length)],
            RoomSides::Right => &[(EAST, length)],
            RoomSides::Both => &[(WEST, length), (EAST, length - 2)],
        };
        for &(facing, end) in stretches {
            let mut z = 0;
            while z < end {
                let meets_opening =
                    |away: i32| (z - 1..z + PITCH).any(|z| is_open(away * outward(facing), z));
                if (1..=FAR_WALL).any(meets_opening) {
                    z += 1;
                } else {
                    row.add_bedroom(z, facing)?;
                    z += PITCH;
                }
            }
        }
        Ok(row)
    }

    /// The x and z of each cell that [`Self::bedroom_row`] may ask about.
    pub fn bedroom_row_ground() -> impl Iterator<Item = (i32, i32)> {
        (-FAR_WALL..=FAR_WALL).flat_map(|x| (-1..MAX_LENGTH + PITCH).map(move |z| (x, z)))
    }

    fn add_bedroom(&mut self, door_z: i32, facing: u8) -> Result<(), String> {
        let outward = outward(facing);
        let turned = BuildSpec {
            facing,
            ..BuildSpec::default()
        };
        self.dig(outward, door_z)?;
        self.add(Cell::new([outward, 0, door_z], Work::Door), turned.clone())?;
        for x in (2..2 + DEPTH).map(|away| away * outward) {
            for z in door_z..door_z + PITCH - 1 {
                self.dig(x, z)?;
                self.add(Cell::new([x, 0, z], Work::Bedroom), BuildSpec::default())?;
            }
        }
        let foot = [DEPTH * outward, 0, door_z + 1];
        self.add(Cell::new(foot, Work::Bed), turned)
    }

    fn dig(&mut self, x: i32, z: i32) -> Result<(), String> {
        (0..2).try_for_each(|y| self.add(Cell::new([x, y, z], Work::Clear), BuildSpec::default()))
    }
}
