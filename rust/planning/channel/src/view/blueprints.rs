//! Blueprints to and from this server's game: files, and copies of known ground.

use overseer_blueprint::{Import, quickfort, schematic};

use super::ViewState;
use crate::draft::Blocked;
use crate::geometry::Pos;

impl ViewState {
    /// The blueprint in hand as it is arranged, as a schematic or as quickfort's CSV.
    pub fn write_blueprint(&self, as_schematic: bool) -> Result<Vec<u8>, Blocked> {
        let blueprint = &self.editor.stamp().ok_or(Blocked::NeedsBlueprint)?.arranged;
        let bytes = if as_schematic {
            let usual = |kind: &str| Some(self.editor.usual_material(kind)?.name.as_str());
            schematic::write(blueprint, self.editor.required_catalogue()?, &usual)
        } else {
            quickfort::write(blueprint).map(String::into_bytes)
        };
        bytes.map_err(Blocked::Blueprint)
    }

    /// What is known to be dug and built in the box that the Copy tool has marked.
    pub fn copy(&self) -> Result<Import, Blocked> {
        let catalogue = self.editor.required_catalogue()?;
        let is_natural = |name: &str| {
            catalogue
                .get(name)
                .is_some_and(|entry| entry.natural && !entry.needs_room)
        };
        let (rect, levels) = self.editor.copied_box()?;
        let mut node_at = self.tiles().ok_or(Blocked::NotOffered)?.lookup();
        let (low, size) = (
            *levels.start(),
            [rect.width(), levels.clone().count(), rect.depth()],
        );
        let cells = levels.flat_map(|y| rect.cells().map(move |(x, z)| Pos::new(x, y, z)));
        let nodes = cells.filter_map(|pos| {
            let node = node_at(pos).filter(|node| !is_natural(&node.name))?;
            Some((
                [pos.x - rect.x0, pos.y - low, pos.z - rect.z0],
                node.name.as_str(),
                node.param2,
            ))
        });
        let import =
            Import::of_nodes(size.map(|side| side as i32), nodes).map_err(Blocked::Blueprint)?;
        Some(import)
            .filter(|import| !import.blueprint.is_empty())
            .ok_or(Blocked::NothingToCopy)
    }
}
