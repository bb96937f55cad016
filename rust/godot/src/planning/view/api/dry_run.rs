//! `OverseerView`'s methods for what a draft would do.

use godot::prelude::*;
use overseer_blueprint::MAX_CELLS;
use overseer_channel::{BillLine, CellGroup, ChainLine, DryRun, ViewState, Warning};

use super::{OverseerView, dictionaries};

#[godot_api(secondary)]
impl OverseerView {
    /// Asks the server afresh what the draft would do, and changes nothing. [signal dry_run_answered]
    /// follows, unless the draft changes first. The view also asks by itself whenever a complete draft
    /// has changed, if the server has the feature `dry_run` and the tool has `way_in`.
    ///
    /// ```gdscript
    /// var view: OverseerView = $View
    /// if view.request_dry_run():
    ///     await view.dry_run_answered
    ///     var report := view.get_dry_run()
    ///     if report.ok and report.impossible.is_empty():
    ///         view.submit()
    /// ```
    #[func]
    fn request_dry_run(&mut self) -> bool {
        self.apply_way_in();
        self.act(ViewState::request_dry_run).is_some()
    }

    /// What the draft would do, from what the fortress knows. It is empty until the server has
    /// answered for the draft as it stands.
    ///
    /// `ok` (bool) says whether it would be accepted, and `reason` (String) why not. The ints `cells`,
    /// `way` and `scaffolding` count the ordered cells that need work, those dug for a way in, and
    /// those of scaffolding. `cut` (bool) says that lists were shortened; counts never are.
    ///
    /// The rest are arrays of dictionaries. A line of `bill` has `name`, `title`, `needed`,
    /// `in_stock`, `missing`, and `returned` for scaffolding. One of `removed` has `name`, `title` and
    /// `count`. One of `impossible` has `reason` and `count`. One of `warnings` has `text`. Those three
    /// have a `cell` (Vector3i) to look at, if the server names one. `chain` says how what the bill lacks
    /// would be made. Its lines have an item's `name`, `text`, and `is_missing` for what is lacking.
    /// `trees` is how many a draft fells that does nothing else, or -1.
    #[func]
    fn get_dry_run(&self) -> VarDictionary {
        let report = self
            .link()
            .read(|view| view.dry_run().map(|it| describe(it)));
        report.unwrap_or_default()
    }

    /// The cells of one part of [method get_dry_run]: `way`, `scaffolding`, `removed` or `impossible`.
    #[func]
    fn get_dry_run_cells(&self, part: String) -> Array<Vector3i> {
        let dry_run = self
            .link()
            .read(|view| view.dry_run().cloned())
            .unwrap_or_default();
        let groups = match &*part {
            "way" => std::slice::from_ref(&dry_run.way),
            "scaffolding" => std::slice::from_ref(&dry_run.scaffolding),
            "removed" => &dry_run.removed,
            "impossible" => &dry_run.impossible,
            _ => {
                godot_warn!("The parts are way, scaffolding, removed and impossible, not {part}.");
                &[]
            }
        };
        let cells = groups.iter().flat_map(|group| group.runs.cells());
        cells.take(MAX_CELLS).map(dictionaries::cell).collect()
    }
}

impl OverseerView {
    /// Gives the editor the property's value, and returns whether that is a change.
    pub(crate) fn apply_way_in(&self) -> bool {
        self.link()
            .change(|view| view.editor_mut().set_way_in(self.way_in))
            == Some(true)
    }
}

/// The names in a legend of the ghosts that a dry run has.
pub(super) fn signs(dry_run: &DryRun) -> impl Iterator<Item = &'static str> + use<> {
    let signs = [
        ("way_in", dry_run.way.count > 0),
        ("scaffolding", dry_run.scaffolding.count > 0),
        ("removed", !dry_run.removed.is_empty()),
        ("impossible", !dry_run.impossible.is_empty()),
    ];
    signs
        .into_iter()
        .filter_map(|(name, is_there)| is_there.then_some(name))
}

fn describe(dry_run: &DryRun) -> VarDictionary {
    let line = |line: &BillLine| {
        vdict! {
            "name" => line.name.as_str(),
            "title" => line.title.as_str(),
            "needed" => line.count,
            "in_stock" => line.have,
            "missing" => line.count.saturating_sub(line.have),
            "returned" => line.returned,
        }
    };
    let step = |line: &ChainLine| {
        vdict! { "name" => line.name.as_str(), "text" => line.text.as_str(), "is_missing" => line.is_missing }
    };
    let located = |mut facts: VarDictionary, pos| {
        if let Some(pos) = pos {
            facts.set("cell", dictionaries::cell(pos));
        }
        facts
    };
    let removed = |group: &CellGroup| {
        let facts = vdict! { "name" => group.name.as_str(), "title" => group.title.as_str(), "count" => group.count };
        located(facts, group.runs.cells().next())
    };
    let impossible = |group: &CellGroup| {
        let facts = vdict! { "reason" => group.reason.as_str(), "count" => group.count };
        located(facts, group.runs.cells().next())
    };
    let warning =
        |warning: &Warning| located(vdict! { "text" => warning.text.as_str() }, warning.pos);
    vdict! {
        "ok" => dry_run.ok,
        "reason" => dry_run.reason.as_str(),
        "cells" => dry_run.cells,
        "trees" => dry_run.trees.map_or(-1, i64::from),
        "way" => dry_run.way.count,
        "scaffolding" => dry_run.scaffolding.count,
        "cut" => dry_run.cut,
        "bill" => &dry_run.bill.iter().map(line).collect::<Array<VarDictionary>>(),
        "chain" => &dry_run.chain.iter().map(step).collect::<Array<VarDictionary>>(),
        "removed" => &dry_run.removed.iter().map(removed).collect::<Array<VarDictionary>>(),
        "impossible" => &dry_run.impossible.iter().map(impossible).collect::<Array<VarDictionary>>(),
        "warnings" => &dry_run.warnings.iter().map(warning).collect::<Array<VarDictionary>>(),
    }
}
