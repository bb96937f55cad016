//! `OverseerView`'s methods for workers and members. Each request is answered by `replied`.

use godot::prelude::*;
use overseer_channel::Desk;

use super::api::OverseerView;
use super::dictionaries;

#[godot_api(secondary)]
impl OverseerView {
    /// The fortress's workers, while [member watch_workers] is on. Each has `id`, `name`, `colour`,
    /// `cell`, `activity`, `plan` (an id, or nothing), `health`, `max_health`, `load`, `enlisted`
    /// and `vigour`, which is from 0 to 100, or -1 when the server does not say.
    #[func]
    fn get_workers(&self) -> Array<VarDictionary> {
        self.read_view(|view| {
            view.desk()
                .workers()
                .iter()
                .map(dictionaries::worker)
                .collect()
        })
    }

    /// Asks the server for another worker.
    #[func]
    fn recruit(&mut self) -> bool {
        self.at_desk(Desk::recruit).is_some()
    }

    /// Asks the server to put a worker in the militia, or to take them out.
    #[func]
    fn set_worker_enlisted(&mut self, id: String, enlisted: bool) -> bool {
        self.at_desk(|desk| desk.enlist(&id, enlisted)).is_some()
    }

    /// The players who share the fortress, while [member watch_members] is on. Each has `name`,
    /// `role`, `online`, `invited` until they accept, and `you` for this session's player.
    #[func]
    fn get_members(&self) -> Array<VarDictionary> {
        let player = self.player_name();
        self.read_view(|view| {
            let members = view.desk().members().iter();
            members
                .map(|member| dictionaries::member(member, &player))
                .collect()
        })
    }

    /// Asks the server to make a player an `owner`, `manager`, `planner` or `viewer`, which invites
    /// a stranger. `none` removes them.
    #[func]
    fn set_member_role(&mut self, name: String, role: String) -> bool {
        self.at_desk(|desk| desk.set_role(&name, &role)).is_some()
    }

    /// Asks the server to rename the fortress, in up to 80 characters.
    #[func]
    fn rename_fortress(&mut self, name: String) -> bool {
        self.at_desk(|desk| desk.rename(&name)).is_some()
    }
}
