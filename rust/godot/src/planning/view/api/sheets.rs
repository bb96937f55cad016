//! `OverseerView`'s methods for the sheets of what has been clicked. Each action is answered by `replied`.

use godot::prelude::*;
use overseer_channel::{Blocked, Pos, Sheet, SheetAction, SheetSubject, Tool};

use super::{OverseerView, dictionaries};

/// The server's ids are no longer than this.
const MAX_ID_BYTES: usize = 64;

#[godot_api(secondary)]
impl OverseerView {
    /// What the server says of the things that were last clicked with Inspect, or of the one given to
    /// [method open_sheet]. It is kept up to date until another tool is chosen.
    ///
    /// Each has `id`, `title`, `subtitle`, `item`, `worker` (an id, or nothing), `colour`, `overlay`,
    /// `items_title`, and perhaps `cell`. Each of its `facts` has `label`, `text` and `percent` (or -1), and
    /// each of its `items` has `name`, `title` and `count`. Each of its `actions` has `id`, `title`,
    /// `disabled`, `group`, `prompt`, `text` and `choices` (each with `id` and `title`). A switch has `on`.
    #[func]
    fn get_sheets(&self) -> Array<VarDictionary> {
        self.link()
            .read(|view| view.fortress().sheets().iter().map(sheet).collect())
    }

    /// Chooses Inspect, and asks for one sheet by its id. A worker's is `worker:` and its own id.
    ///
    /// ```gdscript
    /// var view: OverseerView = $View
    /// view.open_sheet("worker:w1")
    /// while view.get_sheets().is_empty():
    ///     await view.sheets_changed
    /// view.act_on_sheet("worker:w1", "rename", "Urist")
    /// ```
    #[func]
    fn open_sheet(&mut self, id: String) -> bool {
        let is_offered = self.act(|view| {
            let is_offered = view.fortress().info().features.sheets && id.len() <= MAX_ID_BYTES;
            is_offered.then_some(()).ok_or(Blocked::NotOffered)
        });
        if is_offered.is_none() || !self.select_tool(Tool::INSPECT.into()) {
            return false;
        }
        self.highlight = None;
        self.ask_for_sheets(Some(id), None);
        self.signals().sheet_opened().emit();
        true
    }

    /// Presses one of a sheet's buttons, with up to 80 characters of text or the id of a choice.
    #[func]
    fn act_on_sheet(&mut self, id: String, action: String, text: String) -> bool {
        self.act(|view| view.commands().act_on_sheet(&id, &action, &text, None))
            .is_some()
    }

    /// Sets one of a sheet's switches.
    #[func]
    fn set_sheet_switch(&mut self, id: String, action: String, on: bool) -> bool {
        self.act(|view| view.commands().act_on_sheet(&id, &action, "", Some(on)))
            .is_some()
    }
}

impl OverseerView {
    /// Asks for the sheets of a cell that has been inspected, and of the worker who was clicked.
    pub(crate) fn inspect_things(&mut self, pos: Pos) {
        let worker = self.get_pointed_worker();
        let is_clicked = !worker.is_empty() && self.pointed_cell() == Some(pos);
        self.ask_for_sheets(is_clicked.then(|| format!("worker:{worker}")), Some(pos));
    }

    /// Stops asking once another tool has been chosen.
    pub(crate) fn drop_unwanted_sheets(&mut self) {
        if (self.link()).read(|view| view.editor().tool_id() != Tool::INSPECT) {
            self.ask_for_sheets(None, None);
        }
    }

    fn ask_for_sheets(&mut self, id: Option<String>, pos: Option<Pos>) {
        let subject = SheetSubject { id, pos };
        let is_changed = self
            .link()
            .change(|view| view.fortress_mut().set_sheet_subject(subject));
        if is_changed == Some(true) {
            self.signals().sheets_changed().emit();
        }
    }
}

fn sheet(sheet: &Sheet) -> VarDictionary {
    let facts = sheet.facts.iter().map(|fact| {
        let percent = fact.percent.map_or(-1, |it| i64::from(it.min(100)));
        vdict! { "label" => fact.label.as_str(), "text" => fact.text.as_str(), "percent" => percent }
    });
    let items = sheet.items.iter().map(|item| {
        vdict! { "name" => item.name.as_str(), "title" => item.title.as_str(), "count" => item.count }
    });
    let mut fields = vdict! {
        "id" => sheet.id.as_str(),
        "title" => sheet.title.as_str(),
        "subtitle" => sheet.subtitle.as_str(),
        "item" => sheet.item.as_str(),
        "worker" => sheet.worker.as_str(),
        "colour" => dictionaries::worker_colour(sheet.colour),
        "overlay" => sheet.overlay.as_str(),
        "facts" => &facts.collect::<Array<VarDictionary>>(),
        "items_title" => sheet.items_title.as_str(),
        "items" => &items.collect::<Array<VarDictionary>>(),
        "actions" => &sheet.actions.iter().map(action).collect::<Array<VarDictionary>>(),
    };
    if let Some(pos) = sheet.pos {
        fields.set("cell", dictionaries::cell(pos));
    }
    fields
}

fn action(action: &SheetAction) -> VarDictionary {
    let mut fields = vdict! {
        "id" => action.id.as_str(),
        "title" => action.title.as_str(),
        "disabled" => action.disabled,
        "group" => action.group.as_str(),
        "prompt" => action.prompt.as_str(),
        "text" => action.text.as_str(),
        "choices" => &dictionaries::buttons(&action.choices),
    };
    if let Some(on) = action.on {
        fields.set("on", on);
    }
    fields
}
