//! Facings for furniture, which quickfort does not give, and room for the head of each bed.

use std::collections::BTreeSet;
use std::sync::Arc;

use overseer_translation::tr;

use crate::{Blueprint, BuildSpec, Cell, Import, Work};

const FURNITURE: [Work; 4] = [Work::Door, Work::Bed, Work::Chest, Work::Ornament];

pub struct Piece {
    pub cell: Cell,
    pub material: Arc<str>,
    /// Its cell in the file.
    pub place: String,
}

pub fn is_piece(work: Work) -> bool {
    FURNITURE.contains(&work)
}

/// A blueprint that digs nothing is laid on open ground.
struct Room<'a> {
    blueprint: &'a Blueprint,
    is_dug: bool,
}

impl Room<'_> {
    fn is_open(&self, cell: Cell) -> bool {
        let has = |work| self.blueprint.has(cell.with(0, work));
        !has(Work::Wall) && (!self.is_dug || has(Work::Clear) || has(Work::Ladder))
    }

    fn openings(&self, cell: Cell) -> usize {
        (0..4)
            .filter(|facing| self.is_open(cell.ahead(*facing)))
            .count()
    }
}

/// Doors go first and beds next, so a chest gives way to the head of a bed that has no other room.
pub fn place(mut pieces: Vec<Piece>, import: &mut Import) -> Result<(), String> {
    pieces.sort_by_key(|piece| piece.cell.work);
    let spot = |cell: Cell| cell.with(0, Work::Clear);
    let wanted = BTreeSet::from_iter(pieces.iter().map(|piece| spot(piece.cell)));
    let firm = pieces.iter().filter(|piece| piece.cell.work <= Work::Bed);
    let mut taken = BTreeSet::from_iter(firm.map(|piece| spot(piece.cell)));
    let is_dug = import
        .blueprint
        .cells()
        .any(|(cell, _)| cell.work == Work::Clear);
    for Piece {
        cell,
        material,
        place,
    } in pieces
    {
        let room = Room {
            blueprint: &import.blueprint,
            is_dug,
        };
        let is_open = |facing: &u8| room.is_open(cell.ahead(*facing));
        let facing = match cell.work {
            _ if room.blueprint.has(cell) => continue,
            Work::Door => (0..2)
                .rev()
                .max_by_key(|axis| [*axis, axis + 2].into_iter().filter(is_open).count()),
            // Into a free corner, rather than across the way in.
            Work::Bed => (0..4)
                .filter(is_open)
                .map(|facing| (spot(cell.ahead(facing)), facing))
                .filter(|(head, _)| {
                    !taken.contains(head) && !room.blueprint.has(head.with(0, Work::Ladder))
                })
                .min_by_key(|(head, facing)| (wanted.contains(head), room.openings(*head), *facing))
                .map(|(_, facing)| facing),
            _ if taken.contains(&spot(cell)) => None,
            _ => Some((0..4).find(|facing| is_open(&(facing + 2))).unwrap_or(0)),
        };
        match facing {
            Some(facing) => {
                taken.extend((cell.work == Work::Bed).then(|| spot(cell.ahead(facing))));
                import.blueprint.add(
                    cell,
                    BuildSpec {
                        facing,
                        material,
                        param2: 0,
                    },
                )?;
            }
            None => import.leave_out(tr!(
                "{0}: no room for this {1}, as a bed is two nodes long",
                place,
                cell.work.word()
            )),
        }
    }
    Ok(())
}
