//! The choice of tool, material and facing.

use super::OrderEditor;
use crate::draft::{Blocked, Facing, OrderOptions};
use crate::overlays::Toggles;
use crate::tools::{Material, Tool, ToolGroup};

impl OrderEditor {
    /// Chooses a tool, and with it the material last used of its kind, or else the most plentiful.
    /// A room's tool turns the rooms on, since its result shows nowhere else. The draft keeps its shapes.
    pub fn select_tool(&mut self, id: &str) -> Result<(), Blocked> {
        if id == self.tool {
            return Ok(());
        }
        if id != Tool::INSPECT {
            self.usable(id)?;
        }
        let kind = self.tool().and_then(|tool| tool.material.clone());
        self.last_used
            .extend(kind.zip(self.options.material.clone()));
        self.drop_copied_box();
        (self.draft.corner, self.draft.is_last_open, self.press) = (None, false, None);
        (self.is_subtracting, self.is_facing_chosen) = (false, false);
        id.clone_into(&mut self.tool);
        if id == Tool::BEDROOM_ROW || self.tool().is_some_and(Tool::takes_name) {
            self.toggles.set(Toggles::ROOMS, true);
        } else if self
            .tool()
            .is_some_and(|tool| matches!(tool.family, ToolGroup::Zones | ToolGroup::Gather))
        {
            // A mod's overlay of the zones that a tool marks has that tool's id.
            self.toggles.set(id, true);
        }
        (self.options.material, self.options.param2) = (self.first_choice(), None);
        self.turn_stamp()
    }

    fn first_choice(&self) -> Option<String> {
        let tool = self.tool()?;
        let last_used = self.last_used.get(tool.material.as_ref()?);
        if tool.places_nodes() {
            let most = || Some(self.find_nodes("").first()?.entry.node.clone());
            return last_used.cloned().or_else(most);
        }
        let best = (self.stock().rev()).max_by_key(|m| (last_used == Some(&m.name), m.count()));
        best.map(|material| material.name.clone())
    }

    fn places_nodes(&self) -> bool {
        self.tool().is_some_and(Tool::places_nodes)
    }

    /// Lists these after the server's, in place of any others of the client's. Says whether that is
    /// a change.
    pub fn set_own_tools(&mut self, own: &[Tool]) -> bool {
        if self.tools.iter().filter(|tool| tool.is_own).eq(own) {
            return false;
        }
        self.tools.retain(|tool| !tool.is_own);
        self.tools.extend_from_slice(own);
        if self.tool().is_none() && self.draft.is_complete() {
            self.tool = Tool::INSPECT.into();
        }
        true
    }

    /// Chooses the usable tool that is `steps` further on, family by family and round again.
    pub fn step_tool(&mut self, steps: i32) -> Result<(), Blocked> {
        let mut usable: Vec<_> = self.tools.iter().filter(|t| t.disabled.is_none()).collect();
        usable.sort_by_key(|tool| tool.family);
        let ids: Vec<_> = usable.iter().map(|tool| &tool.id).collect();
        step(&ids, Some(&self.tool), steps).map_or(Ok(()), |id| self.select_tool(&id))
    }

    /// The materials that the chosen tool can use.
    pub fn stock(&self) -> impl DoubleEndedIterator<Item = &Material> {
        let kind = self.tool().and_then(|tool| tool.material.as_deref());
        (self.materials.iter()).filter(move |material| Some(material.kind()) == kind)
    }

    /// The chosen material, while it is in [`OrderEditor::stock`], or the item of the chosen node.
    pub fn material(&self) -> Option<&Material> {
        if let Some(node) = self.chosen_node() {
            return self
                .materials
                .iter()
                .find(|material| material.name == node.item);
        }
        let name = self.options.material.as_ref()?;
        self.stock().find(|material| material.name == *name)
    }

    /// Chooses a material from [`OrderEditor::stock`], or any node for a tool that places them.
    pub fn select_material(&mut self, name: &str) -> Result<(), Blocked> {
        if self.places_nodes() {
            self.check_placeable(name)?;
        } else if !self.stock().any(|material| material.name == name) {
            return Err(Blocked::MaterialGone(name.to_owned()));
        }
        self.check_editable()?;
        self.replace_missing_material(name);
        // An orientation is kept for a node that is turned in the same way.
        let kind = |node: &str| self.catalogue.get(node).map(|entry| entry.paramtype2);
        let is_alike = self.options.material.as_deref().and_then(kind) == kind(name);
        self.set_options(OrderOptions {
            material: Some(name.to_owned()),
            param2: self.options.param2.filter(|_| is_alike),
            ..self.options.clone()
        })
    }

    /// Chooses the material that is `steps` further on among those in stock, and round again.
    pub fn step_material(&mut self, steps: i32) -> Result<(), Blocked> {
        let names: Vec<_> = if self.places_nodes() {
            let stocked = self.find_nodes("").into_iter().filter(|it| it.in_stock > 0);
            stocked.map(|choice| &choice.entry.node).collect()
        } else {
            self.stock().map(|material| &material.name).collect()
        };
        step(&names, self.options.material.as_ref(), steps)
            .map_or(Ok(()), |name| self.select_material(&name))
    }

    /// Turns the next shape, which then keeps this facing whichever way it is dragged.
    pub fn set_facing(&mut self, facing: Facing) -> Result<(), Blocked> {
        self.set_options(OrderOptions {
            facing,
            ..self.options.clone()
        })?;
        self.is_facing_chosen = !self.draft.is_last_open || self.draft.is_empty();
        if let Some(corner) = &mut self.draft.corner {
            corner.follows_drag = false;
        }
        Ok(())
    }

    /// Gives a material to each shape of the chosen tool that has none which can be used.
    fn replace_missing_material(&mut self, name: &str) {
        let parts = self.draft.parts().iter();
        let missing: Vec<_> = parts
            .filter(|it| it.tool.id == self.tool && self.node(&it.tool, &it.options).is_err())
            .map(|it| it.options.material.clone())
            .collect();
        if missing.is_empty() {
            return;
        }
        self.draft.edit(|drawn| {
            for shape in drawn.iter_mut().filter(|it| it.tool.id == self.tool) {
                if missing.contains(&shape.options.material) {
                    shape.options.material = Some(name.into());
                }
            }
        });
    }
}

fn step(names: &[&String], current: Option<&String>, steps: i32) -> Option<String> {
    let at = names.iter().position(|&name| Some(name) == current);
    let next = at.map_or(0, |at| at as i64 + i64::from(steps));
    Some(names[next.checked_rem_euclid(names.len() as i64)? as usize].clone())
}
