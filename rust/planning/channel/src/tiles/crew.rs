//! What the `W`, `A` and `N` records say of the fortress's workers.

use std::f32::consts::TAU;

use crate::geometry::Pos;
use crate::wire::{first_line, hex_colour};

const ACTION_BYTES: usize = 8;
/// An offset from a cell is in these parts of a node.
const PARTS: f32 = 16.0;
const MAX_ID_BYTES: usize = 64;

/// What a worker is doing, as the map shows it. They are in the order of their numbers on the wire.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[expect(missing_docs, reason = "the names say it")]
pub enum Sign {
    Idle,
    Work,
    Dig,
    Build,
    Haul,
    Craft,
    Farm,
    Chop,
    Eat,
    Sleep,
    Fight,
    Guard,
    Scout,
    Stuck,
}

impl Sign {
    const NAMED: [(Self, &str); 14] = [
        (Self::Idle, "idle"),
        (Self::Work, "work"),
        (Self::Dig, "dig"),
        (Self::Build, "build"),
        (Self::Haul, "haul"),
        (Self::Craft, "craft"),
        (Self::Farm, "farm"),
        (Self::Chop, "chop"),
        (Self::Eat, "eat"),
        (Self::Sleep, "sleep"),
        (Self::Fight, "fight"),
        (Self::Guard, "guard"),
        (Self::Scout, "scout"),
        (Self::Stuck, "stuck"),
    ];

    /// What scripts and mods call it.
    pub fn name(self) -> &'static str {
        Self::NAMED[self as usize].1
    }

    /// A later server may have more kinds of work.
    fn numbered(number: u8) -> Self {
        (Self::NAMED.get(usize::from(number))).map_or(Self::Work, |&(sign, _)| sign)
    }
}

/// How a worker holds itself while it is not walking.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Pose {
    /// Upright and still.
    Standing,
    /// Swinging a tool.
    Working,
    /// In a bed.
    Lying,
}

/// One worker, as the server last told of it.
#[derive(Clone, Debug, PartialEq)]
pub struct CrewMember {
    /// As in the list of workers.
    pub id: String,
    /// One line.
    pub name: String,
    /// What it wears, in sRGB.
    pub colour: Option<[u8; 3]>,
    /// Where its soles are.
    pub place: [f32; 3],
    /// The cell that holds its feet.
    pub cell: Pos,
    /// Luanti's, in radians.
    pub yaw: f32,
    /// What it is doing.
    pub sign: Sign,
    /// How it holds itself.
    pub pose: Pose,
    /// Its object, which the client is sent only if it is near the player's body.
    pub object: Option<u16>,
}

/// Joins the three records. A worker whom one of them lacks is left out.
pub(super) fn members(cells: &[Pos], actions: &[u8], names: &str) -> Vec<CrewMember> {
    let actions = actions.as_chunks::<ACTION_BYTES>().0;
    (cells.iter().zip(actions).zip(names.lines()))
        .filter_map(|((cell, action), line)| member(*cell, *action, line))
        .collect()
}

fn member(cell: Pos, action: [u8; ACTION_BYTES], line: &str) -> Option<CrewMember> {
    let [dx, dy, dz, yaw, sign, pose, low, high] = action;
    let mut words = line.splitn(3, ' ');
    let id = (words.next()).filter(|id| (1..=MAX_ID_BYTES).contains(&id.len()))?;
    Some(CrewMember {
        id: id.into(),
        colour: hex_colour(words.next()?),
        name: first_line(words.next()?),
        place: [(cell.x, dx), (cell.y, dy), (cell.z, dz)]
            .map(|(node, offset)| node as f32 + f32::from(offset.cast_signed()) / PARTS),
        cell,
        yaw: f32::from(yaw) / 256.0 * TAU,
        sign: Sign::numbered(sign),
        pose: match pose {
            1 => Pose::Working,
            2 => Pose::Lying,
            _ => Pose::Standing,
        },
        object: Some(u16::from_le_bytes([low, high])).filter(|&id| id != 0),
    })
}
