//! Planning values as dictionaries for scripts.

use godot::prelude::*;
use overseer_planning::{ColumnEnd, Desk, Inspection, OrderMark, Plan, Pos, Sight, Tool};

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
        "needs_options" => tool.material.is_some() || tool.facing,
        "way_in" => tool.way_in,
    }
}

pub fn draft(desk: &Desk) -> Option<VarDictionary> {
    let draft = desk.draft()?;
    let rect = draft.rect();
    Some(vdict! {
        "first" => cell(draft.first),
        "complete" => draft.second.is_some(),
        "size" => Vector2i::new(rect.width() as i32, rect.depth() as i32),
        "cells" => desk.tool().map_or(0, |tool| draft.cells(tool) as i64),
        "problem" => desk.can_submit().err().map(|why| why.to_string()).unwrap_or_default(),
        "sent" => desk.is_waiting(),
    })
}

pub fn plan(plan: &Plan) -> VarDictionary {
    vdict! {
        "id" => plan.id.as_str(),
        "title" => if plan.title.is_empty() { plan.kind.as_str() } else { &plan.title },
        "state" => plan.state.as_str(),
        "reason" => plan.reason.as_str(),
        "done" => plan.done,
        "total" => plan.total,
        "can_cancel" => plan.can_cancel,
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
