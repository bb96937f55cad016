//! Sorts the draft into requests: one plan for all that a plan can hold, and an order for each other shape.

use super::{OrderEditor, Sending};
use crate::draft::{Blocked, MAX_LARGE_PLAN_CELLS};
use crate::draft_shapes::DraftShape;
use crate::requests::{Requests, encode};
use crate::tools::Tool;
use crate::wire::{Order, Outgoing};

/// Tells one state of a draft from another.
#[derive(Debug, PartialEq)]
pub(crate) struct DraftKey {
    revision: u64,
    way_in: bool,
}

impl OrderEditor {
    /// How many requests the draft would be sent as.
    pub fn request_count(&self) -> usize {
        self.requests().len()
    }

    /// Whether the draft has been sent, and has had no reply.
    pub fn is_draft_outstanding(&self) -> bool {
        // No draft can be started or changed while an order is out, so this one is that order's.
        !self.draft.is_empty() && self.is_sent
    }

    /// Why the draft could not be submitted.
    pub(crate) fn check_draft(&self, requests: &Requests) -> Result<(), Blocked> {
        self.check_complete()?;
        // A large plan takes too long to write out each time that this is asked.
        if let Some(shape) = Self::plain_order(&self.request(Sending::Order)?) {
            self.order(shape, &requests.next_id(), Sending::Order)?;
            requests.check_idle()?;
        }
        Ok(())
    }

    /// The messages that carry the draft's next request, from whatever level it is looked at.
    pub(crate) fn messages(&self, req: &str, sending: Sending) -> Result<Vec<String>, Blocked> {
        let shapes = self.request(sending)?;
        match Self::plain_order(&shapes) {
            Some(shape) if shape.tool.id == Tool::COPY => Err(Blocked::NotOffered),
            Some(shape) if !matches!(sending, Sending::Project(_)) => {
                Ok(vec![self.order(shape, req, sending)?])
            }
            _ => self.large_plan(&shapes, req, sending),
        }
    }

    /// Fails unless the draft has shapes that plan work, and one request holds them all.
    pub(crate) fn draft_key(&self) -> Result<DraftKey, Blocked> {
        self.request(Sending::DryRun)?;
        Ok(DraftKey {
            revision: self.draft.revision(),
            way_in: self.options.way_in,
        })
    }

    pub(crate) fn check_complete(&self) -> Result<(), Blocked> {
        self.check_editable()?;
        match self.draft.corner {
            Some(corner) if corner.pos.y != self.level && !self.spans_levels() => {
                Err(Blocked::OtherLevel(corner.pos.y))
            }
            Some(_) => Err(Blocked::NeedsCorners),
            None => Ok(()),
        }
    }

    pub(crate) fn is_order_outstanding(&self) -> bool {
        self.is_sent
    }

    pub(crate) fn note_sent(&mut self) {
        self.is_sent = true;
        self.sent_parts = self.requests().into_iter().next().unwrap_or_default();
    }

    /// What was refused stays, to be changed and sent again.
    pub(crate) fn note_answered(&mut self, is_accepted: bool) {
        self.is_sent = false;
        if is_accepted {
            self.draft.remove_parts(&self.sent_parts);
            self.options.name.clear();
            self.is_subtracting = false;
        }
    }

    /// The indices of the draft's parts, request by request.
    pub(super) fn requests(&self) -> Vec<Vec<usize>> {
        let (mut requests, mut plan) = (Vec::new(), Vec::new());
        for (index, part) in self.draft.parts().iter().enumerate() {
            if self.is_planned_by_cell(&part.tool) {
                plan.push(index);
                continue;
            }
            // Work and erasing keep their turn. A zone goes first, so that a way in keeps out of it.
            if (part.tool.way_in || part.tool.large) && !plan.is_empty() {
                requests.push(std::mem::take(&mut plan));
            }
            requests.push(vec![index]);
        }
        requests.extend((!plan.is_empty()).then_some(plan));
        requests
    }

    /// The shapes to send next, once all of the draft has been checked. A dry run is of those that plan work.
    pub(super) fn request(&self, sending: Sending) -> Result<Vec<&DraftShape>, Blocked> {
        let parts = self.draft.parts();
        let mut requests = Vec::new();
        for indices in self.requests() {
            let shapes: Vec<_> = indices.into_iter().map(|index| &parts[index]).collect();
            self.check_request(&shapes)?;
            requests.push(shapes);
        }
        if sending == Sending::DryRun && !requests.is_empty() {
            requests.retain(|shapes| shapes.iter().any(|it| it.tool.way_in || it.tool.large));
            if requests.len() != 1 || !requests[0].iter().any(|it| it.tool.way_in) {
                return Err(Blocked::NoDryRun);
            }
        }
        requests.into_iter().next().ok_or(Blocked::NeedsCorners)
    }

    fn check_request(&self, shapes: &[&DraftShape]) -> Result<(), Blocked> {
        let mut cells = 0_usize;
        for shape in shapes {
            let tool = self.usable(&shape.tool.id)?;
            self.check_size(shape, tool)?;
            self.node(tool, &shape.options)?;
            cells = cells.saturating_add(shape.cells());
        }
        match shapes.len() > 1 && cells > MAX_LARGE_PLAN_CELLS {
            true => Err(Blocked::TooManyCells(cells, MAX_LARGE_PLAN_CELLS)),
            false => Ok(()),
        }
    }

    /// The one shape of a request that an `order` can say.
    fn plain_order<'a>(shapes: &[&'a DraftShape]) -> Option<&'a DraftShape> {
        match shapes {
            [shape] if !Self::is_large_plan(shape) => Some(shape),
            _ => None,
        }
    }

    fn order(&self, shape: &DraftShape, req: &str, sending: Sending) -> Result<String, Blocked> {
        let (tool, options) = (&shape.tool, &shape.options);
        let order = Order {
            req,
            tool: &tool.id,
            a: shape.corners.first,
            b: shape.corners.second,
            name: options.room_name(tool)?,
            node: self.node(tool, options)?,
            facing: options.turns(tool),
            param2: self.param2(tool, options),
            way_in: tool.way_in && self.options.way_in,
        };
        encode(&match sending {
            Sending::DryRun => Outgoing::DryOrder(order),
            _ => Outgoing::Order(order),
        })
    }
}
