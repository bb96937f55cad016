//! A corridor of any length, with furnished bedrooms along it.

use crate::blueprint::{Blueprint, BuildSpec, Cell, Work};

/// In cells, which is enough for 32 rooms.
const MAX_LENGTH: i32 = 48;
/// A room is two cells along the corridor, and a wall parts it from the next.
const PITCH: i32 = 3;
const DEPTH: i32 = 3;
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

impl Blueprint {
    /// A corridor that runs north from the start. Each room is dug and zoned, with a door and a bed.
    pub fn bedroom_row(length: i32, sides: RoomSides) -> Result<Self, String> {
        let (mut row, length) = (Self::default(), length.clamp(1, MAX_LENGTH));
        for z in 0..length {
            row.dig(0, z)?;
            match (sides, z % PITCH) {
                (RoomSides::Left | RoomSides::Both, 0) => row.add_bedroom(z, WEST)?,
                (RoomSides::Right, 0) => row.add_bedroom(z, EAST)?,
                (RoomSides::Both, 2) => row.add_bedroom(z - 2, EAST)?,
                _ => {}
            }
        }
        Ok(row)
    }

    fn add_bedroom(&mut self, door_z: i32, facing: u8) -> Result<(), String> {
        let outward = if facing == EAST { 1 } else { -1 };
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
