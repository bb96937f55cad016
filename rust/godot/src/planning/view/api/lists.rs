//! `OverseerView`'s methods for workers, members and mods' tables. Each request is answered by `replied`.

use godot::prelude::*;

use super::OverseerView;
use super::dictionaries;

#[godot_api(secondary)]
impl OverseerView {
    /// The fortress's workers, while [member watch_workers] is on. Each has `id`, `name`, `colour`,
    /// `cell`, `activity`, `idle`, `plan` (an id, or nothing), `health`, `max_health`, `load`,
    /// `enlisted` and `vigour`, which is from 0 to 100, or -1 when the server does not say.
    #[func]
    fn get_workers(&self) -> Array<VarDictionary> {
        self.link().read(|view| {
            view.fortress()
                .workers()
                .iter()
                .map(dictionaries::worker)
                .collect()
        })
    }

    /// Asks the server for another worker.
    #[func]
    fn recruit(&mut self) -> bool {
        self.act(|view| view.commands().recruit()).is_some()
    }

    /// Asks the server to put a worker in the militia, or to take them out.
    #[func]
    fn set_worker_enlisted(&mut self, id: String, enlisted: bool) -> bool {
        self.act(|view| view.commands().enlist(&id, enlisted))
            .is_some()
    }

    /// The players who share the fortress, while [member watch_members] is on. Each has `name`,
    /// `role`, `online`, `invited` until they accept, and `you` for this session's player.
    #[func]
    fn get_members(&self) -> Array<VarDictionary> {
        let player = self.link().player_name();
        self.link().read(|view| {
            let members = view.fortress().members().iter();
            members
                .map(|member| dictionaries::member(member, &player))
                .collect()
        })
    }

    /// Asks the server to make a player an `owner`, `manager`, `planner` or `viewer`, which invites
    /// a stranger. `none` removes them.
    #[func]
    fn set_member_role(&mut self, name: String, role: String) -> bool {
        self.act(|view| view.commands().set_role(&name, &role))
            .is_some()
    }

    /// The tables that the server's mods offer. Each has `id`, `title`, `columns` (the headings),
    /// `actions` (each with an `id` and a `title`) and `prompt`, which says what to type for them.
    #[func]
    fn get_tables(&self) -> Array<VarDictionary> {
        self.link().read(|view| {
            view.fortress()
                .info()
                .tables
                .iter()
                .map(dictionaries::table)
                .collect()
        })
    }

    /// The rows that last came of a table, which is asked for while it is the [member watched_table].
    /// Each has `cells`, the text in each column, and a `key` and an `item`, which may be empty. It may
    /// have `cell`, the place that it is about.
    #[func]
    fn get_table_rows(&self, id: String) -> Array<VarDictionary> {
        self.link().read(|view| {
            view.fortress()
                .table_rows(&id)
                .iter()
                .map(dictionaries::table_row)
                .collect()
        })
    }

    /// Presses one of a table's actions for the row with a `key`, with up to 80 characters of text.
    ///
    /// ```gdscript
    /// var view: OverseerView = $View
    /// view.act_on_table_row("stocks", "keep", "default:torch", "20")
    /// ```
    #[func]
    fn act_on_table_row(&mut self, id: String, action: String, key: String, text: String) -> bool {
        self.act(|view| view.commands().act_on_row(&id, &action, &key, &text))
            .is_some()
    }

    /// Asks the server to rename the fortress, in up to 80 characters.
    #[func]
    fn rename_fortress(&mut self, name: String) -> bool {
        self.act(|view| view.commands().rename(&name)).is_some()
    }
}
