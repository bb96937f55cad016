//! Steps, ladders and holes: where they show on a level, and where they lead.

use glam::IVec3;
use overseer_world::NodeDef;

const SIDES: [IVec3; 4] = [IVec3::NEG_X, IVec3::X, IVec3::NEG_Z, IVec3::Z];
const UP: IVec3 = IVec3::Y;
/// Anything wider is a slope or a pit, which shows by its shading.
const MAX_WIDTH: i32 = 3;
/// Steps are followed no further than a floor with more cells than this.
const LANDING_CELLS: usize = 9;
const MAX_LEVELS: usize = 1024;

/// What a cell is like to someone on foot.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Footing {
    /// Nobody has seen it.
    Unknown,
    /// A body fits in it.
    Open,
    /// A body fits in it, and can climb.
    Ladder,
    /// A body can stand on it.
    Solid,
    /// The same, and it was made to be walked up.
    Stair,
}

/// A way off a level, at one column.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Way {
    /// The column is a step up from the floor beside it.
    StepUp = 1,
    /// It is a step down.
    StepDown,
    /// A ladder that goes only up.
    LadderUp,
    /// A ladder that goes only down.
    LadderDown,
    /// A ladder that goes both ways.
    Ladder,
    /// A narrow drop of two levels or more.
    Hole,
}

/// Finds ways through cells whose footing a function gives.
pub struct WayFinder<F>(pub F);

impl Footing {
    /// Of a known node.
    pub fn of(def: &NodeDef) -> Self {
        if def.climbable {
            Self::Ladder
        } else if !def.walkable || def.group("door") > 0 {
            Self::Open
        } else if def.group("stair") > 0 {
            Self::Stair
        } else if def.buildable_to {
            // Snow is waded through.
            Self::Open
        } else {
            Self::Solid
        }
    }
}

impl<F: FnMut(IVec3) -> Footing> WayFinder<F> {
    /// The way at a cell. Under the open sky, steps must lead on, or every ditch would have a sign.
    pub fn way_at(&mut self, cell: IVec3, is_roofed: bool) -> Option<Way> {
        if self.is_ladder(cell) || self.is_open(cell) && self.is_ladder(cell - UP) {
            let goes_up =
                self.is_ladder(cell) && (self.is_ladder(cell + UP) || self.has_exit(cell + UP));
            return match (goes_up, self.is_ladder(cell - UP)) {
                (true, true) => Some(Way::Ladder),
                (true, false) => Some(Way::LadderUp),
                (false, true) => Some(Way::LadderDown),
                (false, false) => None,
            };
        }
        for (way, rise) in [(Way::StepUp, UP), (Way::StepDown, -UP)] {
            if self.can_stand(cell + rise)
                && SIDES
                    .into_iter()
                    .any(|side| self.is_flight(cell - side, side, rise, is_roofed))
            {
                return Some(way);
            }
        }
        self.is_hole(cell).then_some(Way::Hole)
    }

    /// Where someone ends up who takes the way at a cell as far as the next floor.
    pub fn follow(&mut self, cell: IVec3, way: Way, prefers_up: bool) -> IVec3 {
        match way {
            Way::StepUp => self.walk(cell + UP, UP),
            Way::StepDown => self.walk(cell - UP, -UP),
            Way::LadderUp => self.climb(cell, UP),
            Way::Ladder if prefers_up => self.climb(cell, UP),
            Way::Ladder | Way::LadderDown => self.climb(cell, -UP),
            Way::Hole => (1..MAX_LEVELS as i32)
                .map(|depth| cell - UP * depth)
                .take_while(|&below| self.is_open(below))
                .last()
                .unwrap_or(cell),
        }
    }

    fn walk(&mut self, mut at: IVec3, rise: IVec3) -> IVec3 {
        for _ in 0..MAX_LEVELS {
            let floor = self.floor_around(at);
            let next = (floor.iter().filter(|_| floor.len() <= LANDING_CELLS))
                .find_map(|&from| self.next_step(from, rise));
            match next {
                Some(next) => at = next,
                None => break,
            }
        }
        at
    }

    fn climb(&mut self, mut at: IVec3, rise: IVec3) -> IVec3 {
        for _ in 0..MAX_LEVELS {
            at += rise;
            if self.has_exit(at) || !self.is_ladder(at) || !self.is_open(at + rise) {
                break;
            }
        }
        at
    }

    /// The places to stand that join one on its own level, up to one more than a landing has.
    fn floor_around(&mut self, start: IVec3) -> Vec<IVec3> {
        let (mut cells, mut done) = (vec![start], 0);
        while done < cells.len() && cells.len() <= LANDING_CELLS {
            for next in SIDES.map(|side| cells[done] + side) {
                if !cells.contains(&next) && self.can_stand(next) {
                    cells.push(next);
                }
            }
            done += 1;
        }
        cells
    }

    fn next_step(&mut self, from: IVec3, rise: IVec3) -> Option<IVec3> {
        let side = (SIDES.into_iter()).find(|&side| self.is_step(from, side, rise))?;
        Some(from + side + rise)
    }

    fn is_step(&mut self, from: IVec3, side: IVec3, rise: IVec3) -> bool {
        let to = from + side + rise;
        let lower = if rise == UP { from } else { to };
        self.can_stand(from) && self.can_stand(to) && self.is_open(lower + UP * 2)
    }

    /// Whether a step is part of a stairway, and not of the lie of the land.
    fn is_flight(&mut self, from: IVec3, side: IVec3, rise: IVec3, is_roofed: bool) -> bool {
        if !self.is_step(from, side, rise) {
            return false;
        }
        let to = from + side + rise;
        let higher = if rise == UP { to } else { from };
        if self.0(higher - UP) == Footing::Stair {
            return true;
        }
        let across = IVec3::new(side.z, 0, side.x);
        let Some(flanks) = self.flanks(to, across, Self::can_stand) else {
            return false;
        };
        let is_walled = !flanks.into_iter().any(|flank| self.is_open(flank));
        let leads_on = self.next_step(to, rise).is_some();
        if leads_on {
            return is_walled || is_roofed;
        }
        // The pit that a mined ore leaves leads nowhere.
        is_walled && is_roofed && self.floor_around(to).len() > MAX_WIDTH as usize
    }

    fn is_hole(&mut self, cell: IVec3) -> bool {
        let is_deep = matches!(self.0(cell - UP * 2), Footing::Open | Footing::Unknown);
        self.is_open(cell)
            && self.is_open(cell - UP)
            && is_deep
            && !self.is_over_steps(cell)
            && self.has_exit(cell)
            && [IVec3::X, IVec3::Z]
                .into_iter()
                .all(|axis| self.flanks(cell - UP, axis, Self::is_open).is_some())
    }

    /// Whether a drop is only the next part of a stairway, which is as deep as a hole.
    fn is_over_steps(&mut self, cell: IVec3) -> bool {
        let has_bottom = self.can_stand(cell - UP * 3);
        SIDES.into_iter().any(|side| {
            self.can_stand(cell + side - UP) || (has_bottom && self.can_stand(cell + side - UP * 2))
        })
    }

    /// The two cells that end a row of like ones through `cell`, unless it is too wide.
    fn flanks(
        &mut self,
        cell: IVec3,
        axis: IVec3,
        is_alike: fn(&mut Self, IVec3) -> bool,
    ) -> Option<[IVec3; 2]> {
        let mut end =
            |sign: i32| (1..=MAX_WIDTH).find(|far| !is_alike(self, cell + axis * sign * *far));
        let (ahead, behind) = (end(1)?, end(-1)?);
        (ahead + behind - 1 <= MAX_WIDTH).then_some([cell + axis * ahead, cell - axis * behind])
    }

    fn has_exit(&mut self, cell: IVec3) -> bool {
        SIDES.into_iter().any(|side| self.can_stand(cell + side))
    }

    fn can_stand(&mut self, cell: IVec3) -> bool {
        self.is_open(cell)
            && matches!(self.0(cell - UP), Footing::Solid | Footing::Stair)
            && !matches!(self.0(cell + UP), Footing::Solid | Footing::Stair)
    }

    fn is_open(&mut self, cell: IVec3) -> bool {
        matches!(self.0(cell), Footing::Open | Footing::Ladder)
    }

    fn is_ladder(&mut self, cell: IVec3) -> bool {
        self.0(cell) == Footing::Ladder
    }
}
