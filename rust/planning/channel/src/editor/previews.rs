//! What the draft's shapes would cover and look like.

use overseer_blueprint::Work;

use super::OrderEditor;
use crate::draft_shapes::DraftShape;
use crate::geometry::Pos;
use crate::preview::{MarkedCells, Preview};
use crate::tools::Tool;

impl OrderEditor {
    /// The shape that is being drawn, out to `pointer`, or else the one that a click there would start.
    pub fn preview(&self, pointer: Option<Pos>) -> Option<Preview> {
        let tool = self.tool().filter(|tool| tool.drafts())?;
        let corner = self.draft.corner.or(pointer.map(|at| self.corner_at(at)))?;
        let loose = pointer.filter(|pointer| pointer.y == corner.pos.y || tool.spans_levels());
        // Until there is a drag, a row has no direction to show.
        if tool.id == Tool::BEDROOM_ROW && self.draft.is_complete() {
            return None;
        }
        let shape = self.shape_between(corner, loose.unwrap_or(corner.pos));
        Some(self.preview_of(&shape.ok()?))
    }

    /// What is left of the shapes that have been drawn, the earliest first.
    pub fn draft_previews(&self) -> Vec<Preview> {
        let parts = self.draft.parts().iter();
        parts.map(|part| self.preview_of(part)).collect()
    }

    pub(super) fn preview_of(&self, shape: &DraftShape) -> Preview {
        let (tool, levels, corners) = (&shape.tool, shape.levels(), shape.corners);
        // Of several, the one that is looked at, or the nearest to it.
        let level = self.level.clamp(*levels.start(), *levels.end());
        let is_built = shape.stamp.is_none() && !shape.subtracts;
        let has_head = is_built && tool.id == Tool::BED;
        let material = self.node(tool, &shape.options).ok();
        let material = material.filter(|name| is_built && !name.is_empty());
        let usual = |work: Work| Some((work, self.usual_material(work.material()?)?.name.clone()));
        Preview {
            tool: tool.id.clone(),
            rect: shape.rect(),
            level,
            levels: levels.clone().count(),
            lowest: *levels.start(),
            figure: match (&shape.stamp, &shape.runs) {
                (Some(stamp), _) => MarkedCells::Stamp(
                    stamp.arranged.clone(),
                    level - corners.first.y,
                    self.catalogue.clone(),
                ),
                (_, Some(runs)) => MarkedCells::Runs(runs.clone()),
                _ => MarkedCells::Whole,
            },
            marked: shape.marked(),
            cells: shape.cells().saturating_add(has_head.into()),
            rooms: match shape
                .stamp
                .as_ref()
                .filter(|_| tool.id == Tool::BEDROOM_ROW)
            {
                Some(row) => row
                    .bill
                    .get(&(Tool::DOOR, String::new()))
                    .map_or(0, |n| *n as usize),
                None => usize::from(is_built && tool.takes_name()),
            },
            fits: shape.subtracts || self.check_size(shape, tool).is_ok(),
            subtracts: shape.subtracts,
            facing: (is_built && tool.facing).then_some(shape.options.facing),
            has_head,
            material: material.map(String::from),
            furniture: (shape.stamp.iter())
                .flat_map(|_| [Work::Door, Work::Bed].into_iter().filter_map(usual))
                .collect(),
            param2: self.param2(tool, &shape.options),
            ends: tool.joins_ends().then_some([corners.first, corners.second]),
        }
    }
}
