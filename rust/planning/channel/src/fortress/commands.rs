//! The requests that are not orders: those about plans, workers, members, tables and sheets.

use super::FortressState;
use crate::draft::{Blocked, MAX_NAME_CHARS};
use crate::lists::{Features, Plan, Priority};
use crate::requests::{Purpose, Requests};
use crate::wire::Outgoing;

const ROLES: [&str; 5] = ["owner", "manager", "planner", "viewer", "none"];

/// Each method checks a request against what the server has said, and sends it.
pub struct Commands<'a> {
    pub(crate) fortress: &'a FortressState,
    pub(crate) requests: &'a mut Requests,
}

impl Commands<'_> {
    /// Cancels a listed plan, or drops a page or a proposal.
    pub fn cancel(&mut self, id: &str) -> Result<(), Blocked> {
        self.cancel_for(id, Purpose::Cancel(id.to_owned()))
    }

    /// Cancels [`FortressState::undoable`]. The order before it is next.
    pub fn undo(&mut self, player: &str) -> Result<(), Blocked> {
        let plan = self
            .fortress
            .undoable(player)
            .ok_or(Blocked::NothingToUndo)?;
        self.cancel_for(&plan.id, Purpose::Undo)
    }

    /// Acts on a page, confirms a proposal, or lets a plan go ahead despite a hazard.
    pub fn act(&mut self, id: &str) -> Result<(), Blocked> {
        self.require_plan(id, |plan| plan.can_act, Blocked::CannotChange)?;
        let req = &self.requests.next_id();
        self.send(&Outgoing::Act { req, id })
    }

    /// Has a plan worked on sooner or later.
    pub fn set_priority(&mut self, id: &str, priority: i64) -> Result<(), Blocked> {
        let priority = Priority::new(priority).ok_or(Blocked::NoSuchPriority)?;
        let req = &self.id_if_offered(|features| features.priority)?;
        self.adjust(req, id, Some(priority.number()), None)
    }

    /// Pauses a plan, or resumes it.
    pub fn set_paused(&mut self, id: &str, paused: bool) -> Result<(), Blocked> {
        let req = &self.id_if_offered(|features| features.pause)?;
        self.adjust(req, id, None, Some(paused))
    }

    /// Asks for another worker.
    pub fn recruit(&mut self) -> Result<(), Blocked> {
        let req = &self.id_if_offered(|features| features.recruit)?;
        self.send(&Outgoing::Recruit { req })
    }

    /// Puts a worker in the militia, or takes them out.
    pub fn enlist(&mut self, id: &str, enlisted: bool) -> Result<(), Blocked> {
        let req = &self.id_if_offered(|features| features.enlist)?;
        self.send(&Outgoing::Enlist { req, id, enlisted })
    }

    /// Gives a player a role, which invites a stranger. `none` removes them.
    pub fn set_role(&mut self, name: &str, role: &str) -> Result<(), Blocked> {
        let req = &self.id_if_offered(|features| features.roles)?;
        if !ROLES.contains(&role) {
            return Err(Blocked::NoSuchRole);
        }
        let name = checked(name)?;
        self.send(&Outgoing::Role { req, name, role })
    }

    /// Renames the fortress.
    pub fn rename(&mut self, name: &str) -> Result<(), Blocked> {
        let req = &self.id_if_offered(|features| features.rename)?;
        let name = checked(name)?;
        self.send(&Outgoing::Rename { req, name })
    }

    /// Presses one of a table's buttons for the row with a key.
    pub fn act_on_row(
        &mut self,
        id: &str,
        action: &str,
        key: &str,
        text: &str,
    ) -> Result<(), Blocked> {
        let mut tables = self.fortress.info.tables.iter();
        let table = tables.find(|table| table.id == id);
        if !table.is_some_and(|table| table.actions.iter().any(|it| it.id == action)) {
            return Err(Blocked::NotOffered);
        }
        if text.chars().count().max(key.chars().count()) > MAX_NAME_CHARS {
            return Err(Blocked::NameTooLong);
        }
        let req = &self.requests.next_id();
        self.send(&Outgoing::TableAction {
            req,
            id,
            action,
            key,
            text,
        })
    }

    /// Presses one of a sheet's buttons with a text, or sets one of its switches.
    pub fn act_on_sheet(
        &mut self,
        id: &str,
        action: &str,
        text: &str,
        on: Option<bool>,
    ) -> Result<(), Blocked> {
        let sheets = self.fortress.sheets.iter().filter(|sheet| sheet.id == id);
        let mut actions = sheets.flat_map(|sheet| &sheet.actions);
        if !actions.any(|it| it.id == action && !it.disabled && it.on.is_some() == on.is_some()) {
            return Err(Blocked::NotOffered);
        }
        if text.chars().count() > MAX_NAME_CHARS {
            return Err(Blocked::NameTooLong);
        }
        let req = &self.requests.next_id();
        self.send(&Outgoing::SheetAction {
            req,
            id,
            action,
            text,
            on,
        })
    }

    fn adjust(
        &mut self,
        req: &str,
        id: &str,
        priority: Option<u8>,
        paused: Option<bool>,
    ) -> Result<(), Blocked> {
        self.require_plan(id, |plan| plan.can_cancel, Blocked::CannotChange)?;
        self.send(&Outgoing::Adjust {
            req,
            id,
            priority,
            paused,
        })
    }

    fn cancel_for(&mut self, id: &str, purpose: Purpose) -> Result<(), Blocked> {
        self.require_plan(id, |plan| plan.can_cancel, Blocked::CannotCancel)?;
        let req = &self.requests.next_id();
        self.requests.send(&Outgoing::Cancel { req, id }, purpose)
    }

    fn require_plan(&self, id: &str, test: fn(&Plan) -> bool, why: Blocked) -> Result<(), Blocked> {
        let is_found = self
            .fortress
            .plans
            .iter()
            .any(|plan| plan.id == id && test(plan));
        is_found.then_some(()).ok_or(why)
    }

    fn id_if_offered(&self, feature: fn(Features) -> bool) -> Result<String, Blocked> {
        (feature(self.fortress.info.features).then(|| self.requests.next_id()))
            .ok_or(Blocked::NotOffered)
    }

    fn send(&mut self, message: &Outgoing) -> Result<(), Blocked> {
        self.requests.send(message, Purpose::Other)
    }
}

fn checked(name: &str) -> Result<&str, Blocked> {
    match name.trim() {
        "" => Err(Blocked::NeedsName),
        name if name.chars().count() > MAX_NAME_CHARS => Err(Blocked::NameTooLong),
        name => Ok(name),
    }
}
