//! `OverseerView`'s methods for plans and workers. Each request is answered by `replied`.

use std::rc::Rc;

use godot::prelude::*;
use overseer_planning::Desk;
use overseer_world::World;

use super::api::OverseerView;
use super::describe;

#[godot_api(secondary)]
impl OverseerView {
    /// Whether the server offers `priority`, `pause`, `workers` or `recruit` to this player.
    #[func]
    fn has_feature(&self, name: String) -> bool {
        let features = self.read_view(|view| view.desk().features());
        match name.as_str() {
            "priority" => features.priority,
            "pause" => features.pause,
            "workers" => features.workers,
            "recruit" => features.recruit,
            _ => false,
        }
    }

    /// The fortress's plans. Each has `id`, `kind`, `title`, `by`, `state`, `reason`, `done`,
    /// `total`, `priority`, `paused`, `can_cancel`, `can_act` and `act_title`. It may have `cell`,
    /// and `missing` with `name`, `title` and `count`.
    #[func]
    fn get_plans(&self) -> Array<VarDictionary> {
        self.read_view(|view| view.desk().plans().iter().map(describe::plan).collect())
    }

    /// Asks the server to cancel a plan.
    #[func]
    fn cancel_plan(&mut self, id: String) -> bool {
        self.at_desk(|desk| desk.cancel(&id)).is_some()
    }

    /// Asks the server to do what a plan's `act_title` says.
    #[func]
    fn act_on_plan(&mut self, id: String) -> bool {
        self.at_desk(|desk| desk.act(&id)).is_some()
    }

    /// Asks the server to give a plan a priority, from 1 (last) to 5 (first).
    #[func]
    fn set_plan_priority(&mut self, id: String, priority: i64) -> bool {
        self.at_desk(|desk| desk.set_priority(&id, priority))
            .is_some()
    }

    /// Asks the server to pause a plan, or to resume it.
    #[func]
    fn set_plan_paused(&mut self, id: String, paused: bool) -> bool {
        self.at_desk(|desk| desk.set_paused(&id, paused)).is_some()
    }

    /// Whether the plan of the last order can still be cancelled.
    #[func]
    fn can_undo(&self) -> bool {
        let player = self.player_name();
        self.read_view(|view| view.desk().undoable(&player).is_some())
    }

    /// Asks the server to cancel the plan of the last order. The order before that is next.
    #[func]
    pub(super) fn undo(&mut self) -> bool {
        let player = self.player_name();
        self.at_desk(|desk| desk.undo(&player)).is_some()
    }

    /// The fortress's workers, while [member watch_workers] is on. Each has `id`, `name`, `colour`,
    /// `cell`, `activity`, `plan` (an id, or nothing), `health`, `max_health` and `load`.
    #[func]
    fn get_workers(&self) -> Array<VarDictionary> {
        self.read_view(|view| view.desk().workers().iter().map(describe::worker).collect())
    }

    /// Asks the server for another worker.
    #[func]
    fn recruit(&mut self) -> bool {
        self.at_desk(Desk::recruit).is_some()
    }

    /// Whether a request has had no reply. No other can be sent until it has.
    #[func]
    fn is_waiting(&self) -> bool {
        self.read_view(|view| view.desk().is_waiting())
    }

    /// Sends the request that has had no reply again. The server applies it once.
    #[func]
    fn retry(&mut self) {
        self.change_view(|view| view.desk_mut().retry());
    }
}

impl OverseerView {
    fn player_name(&self) -> String {
        let name = |world: Rc<World>| Some(world.objects.get(world.player_id()?)?.name.clone());
        self.world().and_then(name).unwrap_or_default()
    }
}
