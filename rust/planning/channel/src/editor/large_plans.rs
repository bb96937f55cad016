//! Large plans, in any shape or from a blueprint, and the messages that carry them.

use std::ops::RangeInclusive;
use std::sync::Arc;

use overseer_blueprint::{AIR, Import, StandIns};

use super::{OrderEditor, Sending};
use crate::draft::{Blocked, Draft, Facing, MAX_LARGE_PLAN_CELLS, MAX_NAME_CHARS, MAX_ORDER_CELLS};
use crate::geometry::Rect;
use crate::requests::{MAX_SENT_BYTES, encode};
use crate::shape::Shape;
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

    /// Takes a blueprint in hand, unturned, in place of any draft. Chooses the Stamp tool if there is one.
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
        (self.draft, self.options.facing) = (None, Facing::North);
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
            false => stamp.arrange(arrangement, &self.catalogue),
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
        Ok(())
    }

    /// What the server builds with when a blueprint names no material: the most plentiful of the kind.
    pub fn usual_material(&self, kind: &str) -> Option<&Material> {
        let of_kind = self
            .materials
            .iter()
            .filter(|material| material.kind() == kind);
        of_kind.rev().max_by_key(|material| material.count())
    }

    /// Whether a draft of the chosen tool could be saved as a project.
    pub fn can_save(&self) -> bool {
        // A project is sent as cells, and the server alone knows those of a roof or of taking down.
        let is_drawn = |tool: &Tool| !tool.large && !tool.levels && tool.id != Tool::ROOF;
        let is_planned = |tool: &Tool| {
            tool.shapes
                || tool.id == Tool::STAMP
                || tool.family == ToolGroup::Build && is_drawn(tool)
        };
        self.takes_large_plans && self.tool().is_some_and(is_planned)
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
        match self.stamp.as_ref().filter(|_| self.tool == Tool::STAMP) {
            Some(stamp) => self.arrange(stamp.arrangement.is_flipped, stamp.arrangement.times),
            None => Ok(()),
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

    /// Whether a draft is more than an `order` can say.
    pub(super) fn is_large_plan(&self, draft: Draft, tool: &Tool) -> bool {
        let is_plain = self.shape(tool) == Shape::Box && draft.levels().count() == 1;
        tool.id == Tool::STAMP
            || tool.shapes && !(is_plain && draft.cells(tool, Shape::Box) <= MAX_ORDER_CELLS)
    }

    /// Whether a draft has a size that its tool can take.
    pub(super) fn check_size(&self, draft: Draft, tool: &Tool) -> Result<(), Blocked> {
        let cells = draft.cells(tool, self.shape(tool));
        match tool.id.as_str() {
            Tool::STAMP => {
                let stamp = self.stamp.as_ref().ok_or(Blocked::NeedsBlueprint)?;
                if stamp.arranged.is_empty() {
                    return Err(Blocked::NothingToBuild);
                }
                stamp
                    .tools
                    .iter()
                    .try_for_each(|id| self.usable(id).map(drop))
            }
            Tool::COPY if cells > MAX_COPIED_CELLS => {
                Err(Blocked::TooManyCells(cells, MAX_COPIED_CELLS))
            }
            _ if tool.large || tool.levels && draft.levels().count() > 1 => Ok(()),
            _ => draft.check(
                tool,
                cells,
                if tool.shapes {
                    MAX_LARGE_PLAN_CELLS
                } else {
                    MAX_ORDER_CELLS
                },
            ),
        }
    }

    /// What the Copy tool has marked, with the head room over it.
    pub(crate) fn copied_box(&self) -> Result<(Rect, RangeInclusive<i32>), Blocked> {
        let (draft, _) = self.checked_draft()?;
        Ok((
            draft.rect(),
            *draft.levels().start()..=draft.levels().end() + 1,
        ))
    }

    /// The parts, and then the request that they belong to.
    pub(super) fn large_plan(
        &self,
        draft: Draft,
        tool: &Tool,
        req: &str,
        sending: Sending,
    ) -> Result<Vec<String>, Blocked> {
        let stamp = self.stamp.as_ref().filter(|_| tool.id == Tool::STAMP);
        let runs = match stamp {
            Some(stamp) => stamp.runs(draft.first),
            None => self.shaped_runs(draft, tool)?,
        };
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
            way_in: tool.way_in && self.options.way_in,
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
    fn shaped_runs<'a>(&'a self, draft: Draft, tool: &'a Tool) -> Result<Runs<'a>, Blocked> {
        let (node, facing, param2) = (self.node(tool)?, self.options.turns(tool), self.param2());
        let runs = self
            .shape(tool)
            .runs(draft.first, draft.second.unwrap_or(draft.first));
        let (low, high) = draft.levels().into_inner();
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
