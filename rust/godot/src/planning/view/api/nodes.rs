//! `OverseerView`'s methods for choosing any of the game's nodes, and how it is turned.

use godot::prelude::*;
use overseer_channel::{NodeChoice, ViewState};

use super::OverseerView;

#[godot_api(secondary)]
impl OverseerView {
    /// Up to `limit` of the nodes that a player could place, which have every word of `query` in
    /// their title or name. Those in stock come first. Each has `name`, `title`, the `item` that it
    /// is placed from, and the `count` of that in stock. [method select_stock] takes one for a tool
    /// whose `material` is `node`.
    #[func]
    fn find_nodes(&self, query: String, limit: i32) -> Array<VarDictionary> {
        let describe = |NodeChoice { entry, in_stock }: NodeChoice| {
            vdict! {
                "name" => entry.node.as_str(),
                "title" => entry.label(),
                "item" => entry.item.as_str(),
                "count" => in_stock,
            }
        };
        self.link().read(|view| {
            let found = view.editor().find_nodes(&query).into_iter();
            found.take(limit.max(0) as usize).map(describe).collect()
        })
    }

    /// Empty unless the chosen tool places any node, and has one. Otherwise its `name` and `title`,
    /// the `orientations` that [method set_param2] can give it, each with `param2` and `title`, and how
    /// many `colours` it has. For colour `n`, add `n * 256 / colours` to an orientation's `param2`.
    #[func]
    fn get_chosen_node(&self) -> VarDictionary {
        let orientation =
            |(param2, title): (u8, String)| vdict! { "param2" => param2, "title" => title };
        let describe = |view: &ViewState| {
            let entry = view.editor().chosen_node()?;
            let orientations = entry.paramtype2.orientations().into_iter().map(orientation);
            Some(vdict! {
                "name" => entry.node.as_str(),
                "title" => entry.label(),
                "orientations" => &orientations.collect::<Array<VarDictionary>>(),
                "colours" => entry.paramtype2.colours(),
            })
        };
        self.link().read(describe).unwrap_or_default()
    }

    /// See [method set_param2].
    #[func]
    fn get_param2(&self) -> i32 {
        let param2 = self.link().read(|view| view.editor().options().param2);
        param2.map_or(-1, i32::from)
    }

    /// The chosen node's `param2` as it would be facing north, from 0 to 255. [method set_facing]
    /// turns it from there. With -1, as at first, the server turns it as a player would.
    #[func]
    fn set_param2(&mut self, param2: i32) -> bool {
        if !(-1..=255).contains(&param2) {
            godot_warn!("A param2 is from 0 to 255, or -1 for none, not {param2}.");
            return false;
        }
        self.change_options(|options| options.param2 = u8::try_from(param2).ok())
    }
}
