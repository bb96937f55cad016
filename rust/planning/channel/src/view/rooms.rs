//! Zoning a room with one click and fitting a row of bedrooms, from what is known, planned and drafted.

use std::collections::HashMap;

use super::ViewState;
use crate::draft::Blocked;
use crate::editor::{OrderEditor, Picked};
use crate::geometry::{Pos, Rect};
use crate::observation::Cell;
use crate::room_search::find_room;
use crate::shape::Run;
use crate::tools::Tool;

impl ViewState {
    /// Clicks a cell as [`OrderEditor::pick`] does. A row of bedrooms that starts there keeps clear
    /// of what is open around it.
    pub fn pick(&mut self, x: i32, z: i32) -> Result<Picked, Blocked> {
        let picked = self.editor.pick(x, z)?;
        if matches!(picked, Picked::FirstCorner) && self.editor.tool_id() == Tool::BEDROOM_ROW {
            let start = Pos::new(x, self.camera().level(), z);
            let open = self.openness(start.y).map(|mut is_open| {
                let ground = OrderEditor::ground_of_row(start);
                ground.filter(|&(x, z)| is_open(x, z)).collect()
            });
            self.editor.set_open_ground(open.unwrap_or_default());
        }
        Ok(picked)
    }

    /// Ends a press on the map, over `cell` if the pointer is still on one. With a room's tool, a
    /// click that did not move marks the room that it is in.
    pub fn end_drag(&mut self, cell: Option<Pos>) -> Result<(), Blocked> {
        let clicked = self.editor.end_drag(cell)?;
        let is_zoning = self.editor.tool().is_some_and(Tool::takes_name);
        match clicked
            .filter(|_| is_zoning)
            .and_then(|pos| self.room_at(pos))
        {
            Some(room) => self.editor.complete_as(room),
            None => Ok(()),
        }
    }

    fn room_at(&self, pos: Pos) -> Option<Rect> {
        find_room((pos.x, pos.z), self.openness(pos.y)?)
    }

    /// Tells by x and z whether a cell of the shown level is open once all that is planned is done.
    fn openness(&self, y: i32) -> Option<impl FnMut(i32, i32) -> bool> {
        let layer = self.shown().filter(|layer| layer.level() == y)?;
        // By z: each run of cells that is to be dug or closed, and whether it is to be closed.
        let mut planned = HashMap::<i32, Vec<(Run, bool)>>::new();
        let mut note = |tool: &str, run: Run| {
            let closes = matches!(tool, Tool::WALL | Tool::DOOR | Tool::PLACE);
            // Any other work leaves its cell open, or puts furniture in an open one.
            if !tool.starts_with("room:") {
                planned.entry(run.z).or_default().push((run, closes));
            }
        };
        for mark in layer.marks() {
            note(&mark.kind, Run::of_cell(mark.pos.x, mark.pos.z));
        }
        for (key, runs) in self.editor.drafted_runs() {
            if key.y == y || (key.y == y - 1 && key.tool == Tool::DIG) {
                runs.into_iter().for_each(|run| note(key.tool, run));
            }
        }
        let mut known = self.tiles().map(|tiles| tiles.lookup());
        Some(move |x, z| {
            let row = planned.get(&z).into_iter().flatten();
            let here = row.filter(|(run, _)| (run.x..run.x + run.length).contains(&x));
            if let Some(is_closed) = here.map(|(_, closes)| *closes).max() {
                return !is_closed;
            }
            let cell = layer.cell(Pos::new(x, y, z));
            // Furniture has room over it, as a wall and a door have not.
            let above = known.as_mut().and_then(|at| at(Pos::new(x, y + 1, z)));
            cell == Cell::Air || layer.node(cell).into_iter().chain(above).any(|it| it.open)
        })
    }
}
