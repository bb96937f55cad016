//! `OverseerView`'s methods for steps, ladders and holes.

use glam::IVec3;
use godot::prelude::*;
use overseer_channel::{PaletteEntry, Pos};
use overseer_view::{Footing, Way, WayFinder};

use super::OverseerView;

/// A way that ends further than this from where it was taken moves the camera, in cells.
const NEAR: i32 = 6;

#[godot_api(secondary)]
impl OverseerView {
    /// The way off the shown level at a cell: `steps_up`, `steps_down`, `ladder_up`, `ladder_down`,
    /// `ladder` for one that goes both ways, `hole`, or nothing.
    #[func]
    fn get_way(&self, x: i32, z: i32) -> GString {
        self.way_at(x, z).map_or("", name_of).into()
    }

    /// Goes along the way at a cell to the next floor, as a click on it with Inspect does. A ladder that
    /// goes both ways is taken the way that the last one was. False if there is no way there.
    #[func]
    pub(crate) fn follow_way(&mut self, x: i32, z: i32) -> bool {
        let start = IVec3::new(x, self.get_level(), z);
        let Some(end) = self.way_at(x, z).and_then(|way| self.end_of(start, way)) else {
            return false;
        };
        self.input_state.is_climbing = end.y > start.y;
        if (end - start).with_y(0).abs().max_element() > NEAR {
            self.locate(Vector3i::new(end.x, end.y, end.z));
        } else {
            self.step_level(end.y - start.y);
            self.highlight = Some(Pos::new(end.x, end.y, end.z));
        }
        true
    }
}

impl OverseerView {
    fn way_at(&self, x: i32, z: i32) -> Option<Way> {
        let cutaway = self.scene.as_ref()?.cutaway()?;
        let index = cutaway.observation().rect().index(x, z)?;
        let mut ways = cutaway.features().ways().iter();
        ways.find(|(at, _)| *at == index).map(|(_, way)| *way)
    }

    fn end_of(&self, start: IVec3, way: Way) -> Option<IVec3> {
        let (world, layer) = (self.link().world()?, self.drawn()?);
        let tiles = self.link().read(|view| view.tiles().cloned());
        let mut known = tiles.as_ref().map(|tiles| tiles.lookup());
        let footing = |entry: &PaletteEntry| match world.defs.by_name(&entry.name) {
            Some(def) => Footing::of(def),
            None => Footing::Solid,
        };
        let mut finder = WayFinder(|cell: IVec3| {
            let pos = Pos::new(cell.x, cell.y, cell.z);
            match &mut known {
                Some(lookup) => lookup(pos).map_or(Footing::Unknown, footing),
                None if layer.cell(pos) == overseer_channel::Cell::Air => Footing::Open,
                None => (layer.node(layer.cell(pos))).map_or(Footing::Unknown, footing),
            }
        });
        Some(finder.follow(start, way, self.input_state.is_climbing))
    }
}

fn name_of(way: Way) -> &'static str {
    match way {
        Way::StepUp => "steps_up",
        Way::StepDown => "steps_down",
        Way::LadderUp => "ladder_up",
        Way::LadderDown => "ladder_down",
        Way::Ladder => "ladder",
        Way::Hole => "hole",
    }
}
