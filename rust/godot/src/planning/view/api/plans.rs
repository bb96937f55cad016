//! `OverseerView`'s methods for plans, proposals and pages. Each request is answered by `replied`.

use godot::prelude::*;

use super::OverseerView;
use super::dictionaries;

#[godot_api(secondary)]
impl OverseerView {
    /// Whether the server offers `priority`, `pause`, `workers`, `recruit`, `enlist`, `members`,
    /// `roles`, `rename` or `dry_run` to this player. With `propose`, their orders become proposals.
    #[func]
    fn has_feature(&self, name: String) -> bool {
        self.link()
            .read(|view| view.fortress().info().features.has(&name))
    }

    /// The fortress's pages, proposals and plans. Each has `id`, `kind`, `title`, `by`, `author`,
    /// `state`, `reason`, `reason_cells`, `done`, `total`, `priority`, `paused`, `proposed`,
    /// `can_cancel`, `can_act`, `act_title`, and `yours` if `by` is this player. `reason_cells` is how many cells the reason holds for,
    /// or 0 if the server does not say. It may have `cell`, and `missing` with `name`, `title` and
    /// `count`. A page has the kind `page` and a `level`, and its `total` is how often it was raised.
    #[func]
    fn get_plans(&self) -> Array<VarDictionary> {
        let player = self.link().player_name();
        self.link().read(|view| {
            let (plans, pages) = (view.fortress().plans(), view.fortress().pages());
            plans
                .iter()
                .map(|plan| dictionaries::plan(plan, pages, &player))
                .collect()
        })
    }

    /// The open pages. Each has `id` (as in [method get_plans]), `level` (`danger`, `urgent` or
    /// `note`), `new`, `from`, `text` and `count`. It may have `cell`.
    #[func]
    fn get_pages(&self) -> Array<VarDictionary> {
        self.link().read(|view| {
            view.fortress()
                .pages()
                .iter()
                .map(dictionaries::page)
                .collect()
        })
    }

    /// The newest unseen page of danger, as in [method get_pages]. Empty when there is none.
    #[func]
    fn get_alarm(&self) -> VarDictionary {
        self.link()
            .read(|view| view.fortress().alarm().map(dictionaries::page))
            .unwrap_or_default()
    }

    /// Marks a page as seen by this player. It has no reply, and need not wait for one.
    #[func]
    fn mark_page_seen(&mut self, id: String) -> bool {
        let is_marked = self.act(|view| view.fortress_mut().see(&id)).is_some();
        if is_marked {
            self.signals().pages_changed().emit();
        }
        is_marked
    }

    /// Asks the server to cancel a plan, or to drop a page or a proposal.
    #[func]
    fn cancel_plan(&mut self, id: String) -> bool {
        self.act(|view| view.commands().cancel(&id)).is_some()
    }

    /// Asks the server to do what an entry's `act_title` says, such as confirming a proposal.
    #[func]
    fn act_on_plan(&mut self, id: String) -> bool {
        self.act(|view| view.commands().act(&id)).is_some()
    }

    /// Asks the server to give a plan a priority, from 1 (last) to 5 (first).
    #[func]
    fn set_plan_priority(&mut self, id: String, priority: i64) -> bool {
        self.act(|view| view.commands().set_priority(&id, priority))
            .is_some()
    }

    /// Asks the server to pause a plan, or to resume it.
    #[func]
    fn set_plan_paused(&mut self, id: String, paused: bool) -> bool {
        self.act(|view| view.commands().set_paused(&id, paused))
            .is_some()
    }

    /// Whether there is a draft, or the plan or the proposal of the last order can still be cancelled.
    #[func]
    fn can_undo(&self) -> bool {
        let player = self.link().player_name();
        self.has_draft()
            || self
                .link()
                .read(|view| view.fortress().undoable(&player).is_some())
    }

    /// Asks the server to cancel the plan of the last order. The order before that is next.
    /// While there is a draft, it is [method undo_shape].
    #[func]
    pub(crate) fn undo(&mut self) -> bool {
        if self.has_draft() {
            return self.undo_shape();
        }
        let player = self.link().player_name();
        self.act(|view| view.commands().undo(&player)).is_some()
    }

    /// Whether a request has had no reply. No other can be sent until it has.
    #[func]
    fn is_waiting(&self) -> bool {
        self.link().read(|view| view.requests().is_waiting())
    }

    /// Sends the request that has had no reply again. The server applies it once.
    #[func]
    fn retry(&mut self) {
        self.link().change(|view| view.requests_mut().retry());
    }
}
