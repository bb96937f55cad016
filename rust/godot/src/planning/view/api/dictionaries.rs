//! Planning values as dictionaries for scripts.

use std::collections::BTreeSet;

use godot::prelude::*;
use overseer_channel::{
    ColumnEnd, DraftExtent, Inspection, Material, Member, OrderMark, Page, Plan, Pos, Sight, Table,
    TableAction, TableRow, Tool, ViewState, Worker,
};
use overseer_world::{DrawType, NodeDefs, World};

const MAX_TITLE_CHARS: usize = 80;

pub fn cell(pos: Pos) -> Vector3i {
    Vector3i::new(pos.x, pos.y, pos.z)
}

pub fn tool(tool: &Tool) -> VarDictionary {
    vdict! {
        "id" => tool.id.as_str(),
        "title" => tool.title.as_str(),
        "help" => tool.help.as_str(),
        "family" => tool.family.name(),
        "disabled" => tool.disabled.is_some(),
        "reason" => tool.disabled.as_deref().unwrap_or_default(),
        "material" => tool.material.as_deref().unwrap_or_default(),
        "facing" => tool.facing,
        "single" => tool.single,
        "named" => tool.takes_name(),
        "joins" => tool.joins_ends(),
        "way_in" => tool.way_in,
        "shapes" => tool.shapes,
        "spans" => tool.spans_levels(),
        "own" => tool.is_own,
    }
}

/// The first line of an item's description, translated and without its colours.
pub fn title(description: &str, world: &World) -> String {
    let text = world.translations.plain(description);
    let line = text.lines().next().unwrap_or_default();
    line.chars().take(MAX_TITLE_CHARS).collect()
}

pub fn material(material: &Material, world: &World) -> VarDictionary {
    vdict! {
        "name" => material.name.as_str(),
        "title" => title(&material.title, world),
        "count" => material.count().map_or(-1, i64::from),
    }
}

pub fn draft(view: &ViewState, pointer: Option<Pos>, defs: &NodeDefs) -> Option<VarDictionary> {
    let editor = view.editor();
    let (draft, mut shapes) = (editor.draft()?, editor.draft_previews());
    // One that is being drawn is measured by itself.
    let drawing = editor.preview(pointer).filter(|_| !draft.is_complete());
    let extent = DraftExtent::of(drawing.as_ref().map_or(&shapes, std::slice::from_ref));
    let rooms: usize = shapes.iter().chain(&drawing).map(|shape| shape.rooms).sum();
    shapes.extend(drawing);
    let added = shapes.iter().filter(|shape| !shape.subtracts);
    let tools: BTreeSet<&str> = added.map(|shape| shape.tool.as_str()).collect();
    let mut facts = vdict! {
        "first" => cell(draft.first()?),
        "complete" => draft.is_complete(),
        "size" => Vector2i::new(extent.width as i32, extent.depth as i32),
        "cells" => extent.cells as i64,
        "shapes" => draft.shape_count() as i64,
        "tools" => &tools.into_iter().map(GString::from).collect::<PackedStringArray>(),
        "rooms" => rooms as i64,
        "orders" => editor.request_count() as i64,
        "fells" => shapes.iter().all(|shape| shape.tool == Tool::FELL),
        "problem" => view.can_submit().err().map(|why| why.to_string()).unwrap_or_default(),
        "joins" => shapes.iter().all(|shape| shape.ends.is_some()),
        "levels" => extent.levels as i64,
        "spans" => editor.tool().is_some_and(Tool::spans_levels),
        "can_save" => editor.can_save(),
        "checking" => view.awaits_dry_run(),
        "sent" => editor.is_draft_outstanding(),
    };
    let is_block = |name: &str| {
        defs.by_name(name)
            .is_some_and(|def| def.walkable && def.draw_type == DrawType::Normal)
    };
    if let Some(cost) = view.item_cost(&shapes, is_block) {
        facts.set("needed", cost.needed);
        facts.set("in_stock", cost.in_stock.map_or(-1, i64::from));
        facts.set("missing", cost.missing());
    }
    Some(facts)
}

pub fn plan(plan: &Plan, pages: &[Page], player: &str) -> VarDictionary {
    let mut facts = vdict! {
        "id" => plan.id.as_str(),
        "kind" => plan.kind.as_str(),
        "title" => if plan.title.is_empty() { plan.kind.as_str() } else { &plan.title },
        "by" => plan.by.as_str(),
        "yours" => plan.by == player,
        "author" => plan.author(),
        "proposed" => plan.is_proposal(),
        "state" => plan.state.as_str(),
        "reason" => plan.reason.as_str(),
        "reason_cells" => plan.reason_cells.unwrap_or_default(),
        "done" => plan.done,
        "total" => plan.total,
        "priority" => plan.priority.number(),
        "paused" => plan.paused,
        "can_cancel" => plan.can_cancel,
        "can_act" => plan.can_act,
        "act_title" => plan.act_title(),
    };
    if let Some(pos) = plan.pos {
        facts.set("cell", cell(pos));
    }
    if plan.is_page() {
        // Wire version 1 gives the level only with the page itself.
        let page = pages.iter().find(|page| page.entry_id() == plan.id);
        let level = plan.level.or(page.map(|page| page.level));
        facts.set("level", level.unwrap_or_default().name());
    }
    if let Some(missing) = &plan.missing {
        let missing = vdict! {
            "name" => missing.name.as_str(),
            "title" => missing.title.as_str(),
            "count" => missing.count,
        };
        facts.set("missing", &missing);
    }
    facts
}

pub fn page(page: &Page) -> VarDictionary {
    let mut facts = vdict! {
        "id" => page.entry_id(),
        "level" => page.level.name(),
        "new" => page.is_new,
        "from" => page.from.as_str(),
        "text" => page.text.as_str(),
        "count" => page.count.unwrap_or(1),
    };
    if let Some(pos) = page.pos {
        facts.set("cell", cell(pos));
    }
    facts
}

pub fn member(member: &Member, player: &str) -> VarDictionary {
    vdict! {
        "name" => member.name.as_str(),
        "role" => member.role.as_str(),
        "online" => member.online,
        "invited" => member.invited,
        "you" => member.name == player,
    }
}

pub fn worker_colour(colour: Option<[u8; 3]>) -> Color {
    colour.map_or(Color::WHITE, |[r, g, b]| Color::from_rgba8(r, g, b, 255))
}

pub fn worker(worker: &Worker) -> VarDictionary {
    vdict! {
        "id" => worker.id.as_str(),
        "name" => worker.name.as_str(),
        "colour" => worker_colour(worker.colour),
        "cell" => cell(worker.pos),
        "activity" => worker.activity.as_str(),
        "idle" => worker.idle,
        "plan" => worker.plan.as_deref().unwrap_or_default(),
        "health" => worker.health,
        "max_health" => worker.max_health,
        "load" => worker.load,
        "enlisted" => worker.enlisted,
        "vigour" => worker.vigour().map_or(-1, i64::from),
    }
}

pub fn inspection(facts: &Inspection) -> VarDictionary {
    let order = |mark: &&OrderMark| {
        vdict! { "kind" => mark.kind.as_str(), "state" => mark.state.name(), "reason" => mark.reason.as_str() }
    };
    vdict! {
        "cell" => cell(facts.pos),
        "sight" => match facts.sight {
            Sight::Unexplored => "unexplored",
            Sight::Remembered => "remembered",
            Sight::Visible => "visible",
            Sight::Unavailable | Sight::Withheld => "unavailable",
        },
        "node" => facts.node.unwrap_or_default(),
        "day" => facts.day.map_or(-1, i64::from),
        "floor" => facts.floor.map_or("", |entry| &entry.name),
        "bottom" => match facts.column.end {
            ColumnEnd::Surface => "surface",
            ColumnEnd::Unexplored | ColumnEnd::UnknownBottom => "unknown",
            ColumnEnd::Unavailable => "unavailable",
            ColumnEnd::ViewLimit => "too_deep",
        },
        "depth" => facts.column.depth,
        "orders" => &facts.marks.iter().map(order).collect::<Array<VarDictionary>>(),
    }
}

pub fn buttons(actions: &[TableAction]) -> Array<VarDictionary> {
    (actions.iter())
        .map(|action| vdict! { "id" => action.id.as_str(), "title" => action.title.as_str() })
        .collect()
}

pub fn table(table: &Table) -> VarDictionary {
    vdict! {
        "id" => table.id.as_str(),
        "title" => table.title.as_str(),
        "columns" => &texts(&table.columns),
        "prompt" => table.prompt.as_str(),
        "actions" => &buttons(&table.actions),
    }
}

pub fn table_row(row: &TableRow) -> VarDictionary {
    let mut facts = vdict! {
        "cells" => &texts(&row.cells),
        "key" => row.key.as_str(),
        "item" => row.item.as_str(),
    };
    if let Some(pos) = row.pos {
        facts.set("cell", cell(pos));
    }
    facts
}

pub fn texts(list: &[String]) -> PackedStringArray {
    list.iter().map(GString::from).collect()
}
