//! Large plans, in any shape or from a blueprint, and the messages that carry them.

use std::ops::RangeInclusive;
use std::sync::Arc;

use overseer_blueprint::{AIR, Import, StandIns, Work};

use super::{OrderEditor, Sending};
use crate::draft::{Blocked, Facing, MAX_LARGE_PLAN_CELLS, MAX_NAME_CHARS, MAX_ORDER_CELLS};
use crate::draft_shapes::DraftShape;
use crate::geometry::Rect;
use crate::requests::{MAX_SENT_BYTES, encode};
use crate::shape::{Run, Shape};
use crate::stamp::{Arrangement, Runs, Stamp, StrokeKey};
use crate::tools::{Material, Tool, ToolGroup};
use crate::wire::{CellRuns, Outgoing, Plan};

const MAX_PARTS: usize = 256;
/// With no more runs than this, an entry fits a message, even at the world's edge.
const RUNS_IN_ENTRY: usize = 64;
/// What a message takes besides its cell runs.
const ENVELOPE_BYTES: usize = 128;
const MAX_COPIED_CELLS: usize = 1 << 20;

impl OrderEditor {
    /// The blueprint in hand.
    pub fn stamp(&self) -> Option<&Stamp> {
        self.stamp.as_ref()
    }

    /// Takes a blueprint in hand, unturned. Chooses the Stamp tool if there is one.
    pub fn set_blueprint(&mut self, name: &str, import: Import) -> Result<(), Blocked> {
        if self.is_sent {
            return Err(Blocked::Waiting);
        } else if import.blueprint.has_nodes() {
            self.required_catalogue()?;
        }
        let name = name
            .chars()
            .filter(|letter| !letter.is_control())
            .take(MAX_NAME_CHARS)
            .collect();
        self.stamp = Some(Stamp::new(
            name,
            Arc::new(import),
            StandIns::new(),
            Arrangement::default(),
            &self.catalogue,
        )?);
        (self.draft.is_last_open, self.options.facing) = (false, Facing::North);
        match self.usable(Tool::STAMP) {
            Ok(_) => self.select_tool(Tool::STAMP),
            Err(_) => Ok(()),
        }
    }

    /// Mirrors or repeats the blueprint in hand. The facing turns it.
    pub fn arrange(&mut self, is_flipped: bool, times: u32) -> Result<(), Blocked> {
        self.check_editable()?;
        let stamp = self.stamp.as_mut().ok_or(Blocked::NeedsBlueprint)?;
        let arrangement = Arrangement {
            is_flipped,
            facing: self.options.facing,
            times: times.max(1),
        };
        match stamp.arrangement == arrangement {
            true => Ok(()),
            false => {
                stamp.arrange(arrangement, &self.catalogue)?;
                self.apply_choices_to_last()
            }
        }
    }

    /// Has a node, or air, take the place of one of the blueprint's materials. With none, it is as drawn again.
    pub fn set_stand_in(&mut self, material: &str, node: Option<&str>) -> Result<(), Blocked> {
        self.check_editable()?;
        let stamp = self.stamp.as_ref().ok_or(Blocked::NeedsBlueprint)?;
        if !stamp
            .resolved
            .materials
            .iter()
            .any(|it| it.name == material)
        {
            return Err(Blocked::NoSuchMaterial(material.into()));
        } else if let Some(node) = node.filter(|node| *node != AIR) {
            self.check_placeable(node)?;
        }
        let mut stand_ins = stamp.stand_ins.clone();
        stand_ins.remove(material);
        stand_ins.extend(node.map(|node| (material.into(), node.into())));
        let (name, import) = (stamp.name.clone(), stamp.import.clone());
        self.stamp = Some(Stamp::new(
            name,
            import,
            stand_ins,
            stamp.arrangement,
            &self.catalogue,
        )?);
        self.apply_choices_to_last()
    }

    /// What the server builds with when a blueprint names no material: the most plentiful of the kind.
    pub fn usual_material(&self, kind: &str) -> Option<&Material> {
        let of_kind = self
            .materials
            .iter()
            .filter(|material| material.kind() == kind);
        of_kind.rev().max_by_key(|material| material.count())
    }

    /// Whether the draft could be saved as a project.
    pub fn can_save(&self) -> bool {
        let mut tools = self.draft.parts().iter().map(|part| &part.tool).peekable();
        self.takes_large_plans
            && tools.peek().is_some()
            && tools.all(|it| self.is_planned_by_cell(it))
    }

    /// Whether a tool's shapes can be sent as cells. The server alone knows those of a roof or of taking down.
    pub(super) fn is_planned_by_cell(&self, tool: &Tool) -> bool {
        let is_drawn = !tool.large && !tool.levels && tool.id != Tool::ROOF;
        let builds = tool.fills_cell() || tool.family == ToolGroup::Build && is_drawn;
        tool.shapes
            || matches!(&*tool.id, Tool::STAMP | Tool::BEDROOM_ROW)
            || self.takes_large_plans && builds
    }

    /// Whether the draft could be kept under a name.
    pub(crate) fn check_project(&self, name: &str) -> Result<(), Blocked> {
        if !self.can_save() {
            Err(Blocked::CannotSave)
        } else if name.chars().count() > MAX_NAME_CHARS {
            Err(Blocked::NameTooLong)
        } else {
            Ok(())
        }
    }

    /// Turns the blueprint in hand to the facing, while the Stamp tool is chosen.
    pub(super) fn turn_stamp(&mut self) -> Result<(), Blocked> {
        let facing = self.options.facing;
        let stamp = self.stamp.as_mut().filter(|_| self.tool == Tool::STAMP);
        match stamp.filter(|stamp| stamp.arrangement.facing != facing) {
            Some(stamp) => stamp.arrange(
                Arrangement {
                    facing,
                    ..stamp.arrangement
                },
                &self.catalogue,
            ),
            None => Ok(()),
        }
    }

    /// Lists the tool for a row of bedrooms after that for one, if the server has all that it plans with.
    pub(super) fn offer_bedroom_row(&self, tools: &mut Vec<Tool>) {
        let place = |id: &str| tools.iter().position(|tool| tool.id == id);
        let has_parts = [Tool::DIG, Tool::DOOR, Tool::BED]
            .map(place)
            .iter()
            .all(Option::is_some);
        if let Some(at) =
            place(Work::Bedroom.tool()).filter(|_| self.takes_large_plans && has_parts)
        {
            let disabled = tools[at].disabled.clone();
            tools.insert(
                at + 1,
                Tool {
                    disabled,
                    ..Tool::bedroom_row()
                },
            );
        }
    }

    /// The client's tools for blueprints, as far as the server can serve them.
    pub(super) fn blueprint_tools(&self, offered: &[Tool]) -> impl Iterator<Item = Tool> + use<> {
        let can_plan = self.takes_large_plans && offered.iter().any(|tool| tool.shapes);
        (can_plan.then(Tool::stamp).into_iter()).chain(self.is_tiled.then(Tool::copy))
    }

    pub(super) fn shape(&self, tool: &Tool) -> Shape {
        if tool.shapes {
            self.options.shape
        } else {
            Shape::Box
        }
    }

    /// Whether a shape is more than an `order` can say.
    pub(super) fn is_large_plan(shape: &DraftShape) -> bool {
        let is_plain = shape.runs.is_none() && shape.levels().count() == 1;
        shape.stamp.is_some()
            || shape.tool.shapes && !(is_plain && shape.cells() <= MAX_ORDER_CELLS)
    }

    /// Whether a shape has a size that its tool can take.
    pub(super) fn check_size(&self, shape: &DraftShape, tool: &Tool) -> Result<(), Blocked> {
        let cells = shape.cells();
        match &shape.stamp {
            Some(stamp) if stamp.arranged.is_empty() => Err(Blocked::NothingToBuild),
            Some(stamp) => (stamp.tools.iter()).try_for_each(|id| self.usable(id).map(drop)),
            _ if tool.id == Tool::COPY && cells > MAX_COPIED_CELLS => {
                Err(Blocked::TooManyCells(cells, MAX_COPIED_CELLS))
            }
            _ if tool.large || tool.levels && shape.levels().count() > 1 => Ok(()),
            _ if tool.shapes => shape.corners.check(tool, cells, MAX_LARGE_PLAN_CELLS),
            _ => shape.corners.check(tool, cells, MAX_ORDER_CELLS),
        }
    }

    /// What the Copy tool has marked, with the head room over it.
    pub(crate) fn copied_box(&self) -> Result<(Rect, RangeInclusive<i32>), Blocked> {
        self.check_complete()?;
        let marked = self.draft.last().filter(|it| it.tool.id == Tool::COPY);
        let marked = marked.ok_or(Blocked::NeedsCorners)?;
        self.check_size(marked, &marked.tool)?;
        let (low, high) = marked.levels().into_inner();
        Ok((marked.rect(), low..=high + 1))
    }

    /// The Copy tool's box is no order, so it does not stay in the draft.
    pub(super) fn drop_copied_box(&mut self) {
        if self.draft.last().is_some_and(|it| it.tool.id == Tool::COPY) {
            self.draft
                .edit(|drawn| drawn.retain(|it| it.tool.id != Tool::COPY));
        }
    }

    /// The cells of those of the draft's shapes that could be sent as cells.
    pub(crate) fn drafted_runs(&self) -> impl Iterator<Item = (StrokeKey<'_>, Vec<Run>)> {
        let is_sound = |it: &&DraftShape| {
            self.is_planned_by_cell(&it.tool) && self.check_size(it, &it.tool).is_ok()
        };
        let shapes = self.draft.parts().iter().filter(is_sound);
        shapes.flat_map(|shape| self.runs_of(shape).unwrap_or_default())
    }

    /// The parts, and then the request that they belong to.
    pub(super) fn large_plan(
        &self,
        shapes: &[&DraftShape],
        req: &str,
        sending: Sending,
    ) -> Result<Vec<String>, Blocked> {
        let stamp = shapes.first().and_then(|shape| shape.stamp.as_ref());
        let mut runs = Runs::new();
        for shape in shapes {
            for (key, more) in self.runs_of(shape)? {
                runs.entry(key).or_default().extend(more);
            }
        }
        let (mut parts, mut room): (Vec<Vec<CellRuns>>, usize) = (Vec::new(), 0);
        // From the top down, as the work will go.
        for (key, runs) in runs.iter().rev() {
            for runs in runs.chunks(RUNS_IN_ENTRY) {
                let words: Vec<_> = runs
                    .iter()
                    .map(|run| format!("{},{},{}", run.x, run.z, run.length))
                    .collect();
                let entry = CellRuns {
                    tool: key.tool,
                    node: key.node,
                    facing: key.facing,
                    param2: key.param2,
                    y: key.y,
                    runs: words.join(" "),
                };
                let bytes = serde_json::to_string(&entry)
                    .map_err(|_| Blocked::TooLong)?
                    .len()
                    + 1;
                match parts.last_mut().filter(|_| bytes <= room) {
                    Some(part) => part.push(entry),
                    None => {
                        parts.push(vec![entry]);
                        room = MAX_SENT_BYTES - ENVELOPE_BYTES;
                    }
                }
                room = room.saturating_sub(bytes);
            }
        }
        if parts.len() > MAX_PARTS {
            return Err(Blocked::TooLong);
        }
        let saved_as = match sending {
            Sending::Project(name) => Some(name),
            _ => None,
        };
        let name = saved_as.filter(|name| !name.trim().is_empty());
        let plan = Plan {
            req,
            n: parts.len(),
            name: name
                .or(stamp.map(|stamp| stamp.name.as_str()))
                .unwrap_or_default(),
            way_in: shapes.iter().any(|it| it.tool.way_in) && self.options.way_in,
            save: saved_as.is_some(),
        };
        let request = match sending {
            Sending::DryRun => Outgoing::DryPlan(plan),
            _ => Outgoing::Plan(plan),
        };
        let parts = (1..).zip(&parts).map(|(i, strokes)| Outgoing::Strokes {
            of: req,
            i,
            strokes,
        });
        parts
            .chain([request])
            .map(|message| encode(&message))
            .collect()
    }

    /// Dig takes two levels at a time, and Detail dig any that is left over.
    fn runs_of<'a>(&self, shape: &'a DraftShape) -> Result<Runs<'a>, Blocked> {
        if let Some(stamp) = &shape.stamp {
            return Ok(stamp.runs(shape.corners.first));
        }
        let (tool, options, runs) = (&shape.tool, &shape.options, shape.all_runs());
        let (node, facing) = (self.node(tool, options)?, options.turns(tool));
        let (param2, (low, high)) = (self.param2(tool, options), shape.levels().into_inner());
        let entry = |y, tool| {
            (
                StrokeKey {
                    y,
                    tool,
                    node,
                    facing,
                    param2,
                },
                runs.clone(),
            )
        };
        if tool.id != Tool::DIG {
            return Ok((low..=high).map(|y| entry(y, tool.id.as_str())).collect());
        }
        let id = |y| if y > high { Tool::DETAIL } else { Tool::DIG };
        Ok((low..=high + 1)
            .step_by(2)
            .map(|y| entry(y, id(y)))
            .collect())
    }
}
