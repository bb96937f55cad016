//! The shapes that a draft holds, and what is left of each once the later ones are laid over it.

use std::ops::RangeInclusive;

use crate::draft::{Corners, OrderOptions};
use crate::geometry::{Pos, Rect};
use crate::shape::{self, Run, Shape};
use crate::stamp::Stamp;
use crate::tools::Tool;

/// What one drag or one click has marked, with the choices that it was drawn with.
#[derive(Clone, Debug)]
pub(crate) struct DraftShape {
    pub tool: Tool,
    pub options: OrderOptions,
    pub corners: Corners,
    /// Its cells on each of its levels, unless it is the whole box or a blueprint.
    pub runs: Option<Vec<Run>>,
    /// The blueprint that it lays at its first corner.
    pub stamp: Option<Stamp>,
    pub subtracts: bool,
}

/// The first corner of a shape that is still being drawn.
#[derive(Clone, Copy, Debug)]
pub(crate) struct OpenCorner {
    pub pos: Pos,
    pub subtracts: bool,
    /// Whether the shape will face the way that it is drawn.
    pub follows_drag: bool,
}

/// Orders that have not been sent: any number of shapes, of any tools and on any levels.
#[derive(Debug, Default)]
pub struct Draft {
    /// In the order in which they were drawn.
    drawn: Vec<DraftShape>,
    /// What is left of them. None subtracts.
    parts: Vec<DraftShape>,
    pub(crate) corner: Option<OpenCorner>,
    /// Whether a change of the choices changes the last shape too.
    pub(crate) is_last_open: bool,
    /// Rises whenever the parts change.
    revision: u64,
}

impl DraftShape {
    /// The area that holds it.
    pub fn rect(&self) -> Rect {
        match self.stamp_box() {
            Some([low, high]) => Rect::between(low, high),
            None => (self.runs.as_deref().and_then(shape::bounds)).unwrap_or(self.corners.rect()),
        }
    }

    pub fn levels(&self) -> RangeInclusive<i32> {
        self.stamp_box()
            .map_or(self.corners.levels(), |[low, high]| low.y..=high.y)
    }

    /// How many cells are marked, on all its levels.
    pub fn marked(&self) -> usize {
        self.cells_of_height(1)
    }

    /// How many cells it affects, counting every level of its tool.
    pub fn cells(&self) -> usize {
        match self.tool.joins_ends() {
            true => self.rect().area().min(2),
            false => self.cells_of_height(self.tool.height),
        }
    }

    /// Its cells on each level. For a blueprint, those of its bounds.
    pub fn all_runs(&self) -> Vec<Run> {
        self.runs.clone().unwrap_or_else(|| {
            let Rect { x0, x1, z0, z1 } = self.rect();
            Shape::Box.runs(Pos::new(x0, 0, z0), Pos::new(x1, 0, z1))
        })
    }

    fn cells_of_height(&self, height: usize) -> usize {
        if let Some(stamp) = &self.stamp {
            return stamp.arranged.len();
        }
        let area = match &self.runs {
            Some(runs) => runs.iter().map(|run| run.length as usize).sum(),
            None => self.rect().area(),
        };
        area.saturating_mul((self.levels().count() - 1).saturating_add(height))
    }

    fn stamp_box(&self) -> Option<[Pos; 2]> {
        let start = self.corners.first;
        let place = |[x, y, z]: [i32; 3]| Pos::new(start.x + x, start.y + y, start.z + z);
        Some(self.stamp.as_ref()?.bounds.map(place))
    }

    fn on_levels(&self, low: i32, high: i32) -> Option<Self> {
        let mut part = (low <= high).then(|| self.clone())?;
        (part.corners.first.y, part.corners.second.y) = (low, high);
        Some(part)
    }

    /// The levels on which it takes its cells from an earlier shape, if it takes any.
    fn levels_taken_from(&self, earlier: &Self) -> Option<RangeInclusive<i32>> {
        let (low, high) = self.levels().into_inner();
        let headroom = self.tool.height as i32 - 1;
        let is_same_tool = self.tool.id == earlier.tool.id;
        let meets = |high: i32| low <= *earlier.levels().end() && *earlier.levels().start() <= high;
        self.rect().overlap(&earlier.rect())?;
        if is_same_tool && self.subtracts {
            // A dig on the level below would clear this one as its headroom.
            meets(high).then_some(low - headroom..=high + headroom)
        } else if self.subtracts {
            None
        } else if is_same_tool {
            let is_replaced = earlier.tool.shapes || earlier.corners == self.corners;
            (is_replaced && meets(high)).then_some(low..=high)
        } else {
            let is_rival = self.tool.fills_cell() && earlier.tool.fills_cell();
            (is_rival && meets(high + headroom)).then_some(low..=high + headroom)
        }
    }

    /// What is left of it under a later shape. Only a tool with shapes can keep some of its cells.
    fn under(self, later: &Self) -> Vec<Self> {
        let Some(taken) = later.levels_taken_from(&self) else {
            return vec![self];
        };
        let before = self.all_runs();
        let left = shape::subtract(&before, &later.all_runs());
        if left == before {
            return vec![self];
        } else if !self.tool.shapes {
            return Vec::new();
        }
        let (low, high) = self.levels().into_inner();
        let (from, to) = (low.max(*taken.start()), high.min(*taken.end()));
        let cut = self.on_levels(from, to).filter(|_| !left.is_empty());
        let cut = cut.map(|part| Self {
            runs: Some(left),
            ..part
        });
        let parts = [
            self.on_levels(low, from - 1),
            cut,
            self.on_levels(to + 1, high),
        ];
        parts.into_iter().flatten().collect()
    }
}

impl Draft {
    /// The first corner of the shape that is being drawn, or else of the last.
    pub fn first(&self) -> Option<Pos> {
        let last = self.drawn.last().map(|shape| shape.corners.first);
        self.corner.map(|corner| corner.pos).or(last)
    }

    /// Whether no shape is waiting for its second corner.
    pub fn is_complete(&self) -> bool {
        self.corner.is_none()
    }

    /// How many shapes have been drawn, those that subtract too.
    pub fn shape_count(&self) -> usize {
        self.drawn.len()
    }

    pub(crate) fn is_empty(&self) -> bool {
        self.parts.is_empty() && self.corner.is_none()
    }

    pub(crate) fn parts(&self) -> &[DraftShape] {
        &self.parts
    }

    pub(crate) fn last(&self) -> Option<&DraftShape> {
        self.drawn.last()
    }

    pub(crate) fn revision(&self) -> u64 {
        self.revision
    }

    /// Changes the list of shapes, and lays them over each other afresh.
    pub(crate) fn edit(&mut self, change: impl FnOnce(&mut Vec<DraftShape>)) {
        change(&mut self.drawn);
        let mut parts: Vec<DraftShape> = Vec::new();
        for shape in &self.drawn {
            parts = parts.into_iter().flat_map(|it| it.under(shape)).collect();
            parts.extend((!shape.subtracts).then(|| shape.clone()));
        }
        if parts.is_empty() {
            self.drawn.clear();
        }
        self.parts = parts;
        self.revision += 1;
    }

    /// Drops the parts with these indices. The rest take the place of the shapes that were drawn.
    pub(crate) fn remove_parts(&mut self, indices: &[usize]) {
        let parts = std::mem::take(&mut self.parts).into_iter().enumerate();
        let rest = parts.filter(|(index, _)| !indices.contains(index));
        self.is_last_open = false;
        self.edit(|drawn| *drawn = rest.map(|(_, part)| part).collect());
    }
}
