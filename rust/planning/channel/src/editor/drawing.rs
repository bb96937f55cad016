//! Clicks, drags and brush strokes, which add shapes to the draft or take cells out of it.

use std::collections::HashSet;

use overseer_blueprint::{Blueprint, Import, RoomSides, StandIns};
use overseer_translation::tr;

use super::{OrderEditor, Picked};
use crate::draft::{Blocked, Corners, Facing, MAX_DRAFT_ORDERS, MAX_DRAFT_SHAPES};
use crate::draft_shapes::{DraftShape, OpenCorner};
use crate::geometry::{Pos, Rect, WORLD_EDGE};
use crate::shape::{self, Shape};
use crate::stamp::{Arrangement, Stamp};
use crate::tools::Tool;

/// A row of bedrooms keeps to one side when its drag strays this many cells to that side.
const LEAN: i32 = 2;

/// A press on the map that has marked something, and has not ended.
#[derive(Clone, Copy, Debug)]
pub(super) enum Press {
    /// It marked the first corner here.
    Corner(Pos),
    /// It placed something here, which a drag turns.
    Placed(Pos),
    /// The brush was last here.
    Painting(Pos),
}

/// The x and z of the cell that is so far to the right and ahead, for someone who faces that way.
fn along(start: Pos, facing: Facing, (right, ahead): (i32, i32)) -> (i32, i32) {
    let (x, z) = facing.step();
    (
        start.x + ahead * x + right * z,
        start.z + ahead * z - right * x,
    )
}

impl OrderEditor {
    /// Whether the next shape takes cells out of the chosen tool's earlier ones.
    pub fn is_subtracting(&self) -> bool {
        self.is_subtracting
    }

    /// See [`Self::is_subtracting`]. It ends with the draft, and when the tool changes.
    pub fn set_subtracting(&mut self, is_on: bool) {
        self.is_subtracting = is_on;
    }

    /// Clicks a cell of the shown level with the chosen tool.
    pub fn pick(&mut self, x: i32, z: i32) -> Result<Picked, Blocked> {
        self.press = None;
        let world = -WORLD_EDGE..=WORLD_EDGE;
        if !world.contains(&x) || !world.contains(&z) {
            return Err(Blocked::OutsideWorld);
        }
        let pos = Pos::new(x, self.level, z);
        if self.tool == Tool::INSPECT {
            return Ok(Picked::Inspect(pos));
        } else if self.tool().is_some_and(|tool| tool.is_own) {
            return Ok(Picked::Own(pos));
        }
        self.check_editable()?;
        let tool = self.usable(&self.tool)?;
        let is_one_click = tool.single || self.shape(tool) == Shape::Brush;
        let corner = self.draft.corner.unwrap_or(self.corner_at(pos));
        let is_drawn = |part: &DraftShape| part.tool.id == self.tool;
        if corner.pos.y != pos.y && !tool.spans_levels() {
            return Err(Blocked::OtherLevel(corner.pos.y));
        } else if corner.subtracts && !self.draft.parts().iter().any(is_drawn) {
            return Err(Blocked::NothingToSubtract);
        } else if self.draft.corner.is_none() && !is_one_click {
            (self.draft.corner, self.draft.is_last_open) = (Some(corner), false);
            return Ok(Picked::FirstCorner);
        }
        self.add_shape(corner, pos).map(|()| Picked::SecondCorner)
    }

    /// Call it when a press has [picked](Self::pick) a cell, so that a drag may follow.
    pub fn begin_drag(&mut self, pos: Pos) {
        let Some(tool) = self.tool().filter(|tool| tool.drafts()) else {
            return;
        };
        let is_painting = self.shape(tool) == Shape::Brush;
        let is_turned = tool.single && tool.facing && tool.id != Tool::STAMP;
        let follows_drag = tool.follows_drag() && !self.is_facing_chosen;
        self.press = match &mut self.draft.corner {
            Some(corner) => {
                corner.follows_drag = follows_drag;
                Some(Press::Corner(pos))
            }
            None if is_painting => Some(Press::Painting(pos)),
            None => is_turned.then_some(Press::Placed(pos)),
        };
    }

    /// Whether a press is going on that has marked something.
    pub fn is_dragging(&self) -> bool {
        self.press.is_some()
    }

    /// Moves the pointer during a press. Says whether a brush has painted.
    pub fn drag_to(&mut self, pos: Pos) -> bool {
        let Some(Press::Painting(from)) = self.press else {
            return false;
        };
        if from == pos || from.y != pos.y || !self.draft.is_last_open || self.is_sent {
            return false;
        }
        self.press = Some(Press::Painting(pos));
        let stroke = Shape::Line.runs(from, pos);
        self.change_last(|last| last.runs = Some(shape::join(&last.all_runs(), &stroke)));
        true
    }

    /// A press that marked the first corner marks the second too, if it ends somewhere else.
    /// Returns the corner of one that ends where it began, and would add a shape.
    pub(crate) fn end_drag(&mut self, cell: Option<Pos>) -> Result<Option<Pos>, Blocked> {
        if let Some(cell) = cell {
            self.drag_to(cell);
        }
        match self.press.take().zip(cell) {
            Some((Press::Corner(start), cell)) => match self.draft.corner {
                Some(corner) if cell == start && !corner.subtracts => return Ok(Some(start)),
                Some(_) if cell != start => drop(self.pick(cell.x, cell.z)?),
                _ => {}
            },
            Some((Press::Placed(start), cell)) if self.draft.is_last_open => {
                if let Some(facing) = Facing::between(start, cell) {
                    self.set_facing(facing)?;
                }
            }
            _ => {}
        }
        Ok(None)
    }

    /// Makes the shape that is being drawn cover this area.
    pub(crate) fn complete_as(&mut self, area: Rect) -> Result<(), Blocked> {
        let mut corner = self.draft.corner.ok_or(Blocked::NeedsCorners)?;
        (corner.pos.x, corner.pos.z) = (area.x0, area.z0);
        self.add_shape(corner, Pos::new(area.x1, corner.pos.y, area.z1))
    }

    /// Leaves the last shape as it is, so that a change of the choices is for the next.
    pub fn finish_shape(&mut self) {
        self.draft.is_last_open = false;
    }

    /// Has a change of the choices go to the last shape if `pointer` is on it, and otherwise to the next.
    pub fn choose_for(&mut self, pointer: Pos) {
        let is_on = |last: &DraftShape| {
            last.tool.id == self.tool
                && last.levels().contains(&pointer.y)
                && (self.preview_of(last).footprint()).contains(pointer.x, pointer.z)
        };
        self.draft.is_last_open = self.draft.is_complete() && self.draft.last().is_some_and(is_on);
    }

    /// Takes back the lone corner, or else the last shape.
    pub fn undo_shape(&mut self) -> Result<(), Blocked> {
        self.check_editable()?;
        (self.press, self.draft.is_last_open) = (None, false);
        if self.draft.corner.take().is_none() {
            self.draft.edit(|drawn| drop(drawn.pop()));
        }
        self.is_subtracting &= !self.draft.is_empty();
        Ok(())
    }

    /// Drops the draft, and says whether there was one. An order already sent is not recalled.
    pub fn discard_draft(&mut self) -> bool {
        let had_draft = !self.draft.is_empty();
        (self.press, self.draft.corner, self.is_subtracting) = (None, None, false);
        self.draft.edit(Vec::clear);
        had_draft
    }

    /// Drops the lone corner, which may be a stray click, or else the draft. Says whether there was either.
    pub(crate) fn escape(&mut self) -> bool {
        match self.draft.corner {
            Some(_) => self.undo_shape().is_ok(),
            None => self.discard_draft(),
        }
    }

    pub(super) fn corner_at(&self, pos: Pos) -> OpenCorner {
        OpenCorner {
            pos,
            subtracts: self.is_subtracting,
            follows_drag: false,
        }
    }

    /// What the chosen tool and choices would mark from a corner to a cell.
    pub(super) fn shape_between(&self, from: OpenCorner, to: Pos) -> Result<DraftShape, Blocked> {
        let (tool, mut options) = (self.usable(&self.tool)?, self.options.clone());
        let (first, shape) = (from.pos, self.shape(tool));
        let heading = Facing::between(first, to);
        if let Some(facing) = heading.filter(|_| from.follows_drag && first.y == to.y) {
            options.facing = facing;
        }
        let stamp = match &*tool.id {
            _ if from.subtracts => None,
            Tool::STAMP => Some(self.stamp.clone().ok_or(Blocked::NeedsBlueprint)?),
            Tool::BEDROOM_ROW => Some(self.bedroom_row(first, to, heading.unwrap_or_default())?),
            _ => None,
        };
        Ok(DraftShape {
            tool: tool.clone(),
            options,
            corners: Corners { first, second: to },
            runs: (shape != Shape::Box).then(|| shape.runs(first, to)),
            stamp,
            subtracts: from.subtracts,
        })
    }

    /// Gives the last shape the present choices, unless it has been finished.
    pub(super) fn apply_choices_to_last(&mut self) -> Result<(), Blocked> {
        let Some(last) = self.draft.last().filter(|_| self.draft.is_last_open) else {
            return Ok(());
        };
        let corner = OpenCorner {
            subtracts: last.subtracts,
            ..self.corner_at(last.corners.first)
        };
        let mut shape = self.shape_between(corner, last.corners.second)?;
        // A brush's cells do not follow from its corners.
        if shape.options.shape == last.options.shape {
            shape.runs.clone_from(&last.runs);
        }
        self.change_last(|last| *last = shape);
        Ok(())
    }

    fn change_last(&mut self, change: impl FnOnce(&mut DraftShape)) {
        self.draft.edit(|drawn| {
            if let Some(last) = drawn.last_mut() {
                change(last);
            }
        });
    }

    fn add_shape(&mut self, from: OpenCorner, to: Pos) -> Result<(), Blocked> {
        let shape = self.shape_between(from, to)?;
        let (facing, is_copy) = (shape.options.facing, shape.tool.id == Tool::COPY);
        self.draft.corner = None;
        if self.draft.shape_count() >= MAX_DRAFT_SHAPES {
            return Err(Blocked::DraftFull);
        } else if is_copy {
            self.drop_copied_box();
        }
        self.draft.edit(|drawn| drawn.push(shape));
        if self.requests().len() > MAX_DRAFT_ORDERS {
            return self.undo_shape().and(Err(Blocked::DraftFull));
        }
        (self.options.facing, self.is_facing_chosen) = (facing, false);
        self.draft.is_last_open = true;
        self.is_subtracting &= !self.draft.is_empty();
        Ok(())
    }

    /// The cells that a row of bedrooms from `start` could touch, whichever way it is dragged.
    pub(crate) fn ground_of_row(start: Pos) -> impl Iterator<Item = (i32, i32)> {
        let facings = [Facing::North, Facing::East, Facing::South, Facing::West];
        Blueprint::bedroom_row_ground()
            .flat_map(move |cell| facings.map(|facing| along(start, facing, cell)))
    }

    /// Says which of [those](Self::ground_of_row) are open, or are to be dug.
    pub(crate) fn set_open_ground(&mut self, cells: HashSet<(i32, i32)>) {
        self.open_ground = cells;
    }

    fn bedroom_row(&self, start: Pos, end: Pos, facing: Facing) -> Result<Stamp, Blocked> {
        let ((ahead_x, ahead_z), (x, z)) = (facing.step(), (end.x - start.x, end.z - start.z));
        let sides = match x * ahead_z - z * ahead_x {
            right if right >= LEAN => RoomSides::Right,
            right if right <= -LEAN => RoomSides::Left,
            _ => RoomSides::Both,
        };
        let length = x * ahead_x + z * ahead_z + 1;
        let is_open = |x, z| self.open_ground.contains(&along(start, facing, (x, z)));
        let import = Import {
            blueprint: Blueprint::bedroom_row(length, sides, is_open)
                .map_err(Blocked::Blueprint)?,
            ..Import::default()
        };
        let arrangement = Arrangement {
            facing,
            ..Arrangement::default()
        };
        let (name, stand_ins) = (tr!("Bedrooms"), StandIns::new());
        Stamp::new(name, import.into(), stand_ins, arrangement, &self.catalogue)
    }
}
