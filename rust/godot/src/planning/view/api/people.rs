//! `OverseerView`'s methods for the workers on its map.

use godot::prelude::*;
use overseer_channel::CrewMember;
use overseer_view::{Figure, Pointer};

use super::OverseerView;
use crate::axes;

/// A level has no more rooms and levers than this.
const MAX_LABEL_AREAS: usize = 512;

#[godot_api(secondary)]
impl OverseerView {
    /// The workers whom the map shows now. Each has the `id` of [method get_workers], its `name`, the
    /// `position` of its soles, and its `sign`: `idle`, `work`, `dig`, `build`, `haul`, `craft`, `farm`,
    /// `chop`, `eat`, `sleep`, `fight`, `guard`, `scout` or `stuck`. Empty unless [method is_tiled].
    #[func]
    fn get_figures(&self) -> Array<VarDictionary> {
        let describe = |Figure { worker, place, .. }| {
            vdict! {
                "id" => worker.id.as_str(),
                "name" => worker.name.as_str(),
                "position" => axes::unchanged(place),
                "sign" => worker.sign.name(),
            }
        };
        let figures = self.scene.iter().flat_map(|scene| scene.people.figures());
        figures.map(describe).collect()
    }

    /// Where the server last said that a worker's soles were, on any level. Null if it has not said.
    #[func]
    fn get_worker_position(&self, id: String) -> Variant {
        let place = self.link().read(|view| {
            let mut crew = view.tiles()?.members().iter();
            crew.find(|worker| worker.id == id)
                .map(|worker| worker.place)
        });
        place.map_or_else(Variant::nil, |at| Vector3::from_array(at).to_variant())
    }

    /// The id of one of [method get_figures] who stands in a column, or nothing.
    #[func]
    fn get_worker_at(&self, x: i32, z: i32) -> GString {
        id_of((self.scene.as_ref()).and_then(|scene| scene.people.worker_in(x, z)))
    }

    /// The id of the worker whose figure the pointer is on, or else who stands at
    /// [method get_pointed_cell]. Nothing if there is none.
    #[func]
    pub(crate) fn get_pointed_worker(&self) -> GString {
        let Some(people) = self.scene.as_ref().map(|scene| &scene.people) else {
            return GString::new();
        };
        let under_pixel = match self.input_state.navigation.pointer {
            Some(Pointer::Pixel(pixel)) => people.worker_under(pixel),
            _ => None,
        };
        id_of(under_pixel.or_else(|| {
            let cell = self.pointed_cell()?;
            people.worker_in(cell.x, cell.z)
        }))
    }

    /// Says which of this control's pixels have other words on them. Workers' names keep clear of those.
    #[func]
    fn set_label_areas(&mut self, areas: Array<Rect2>) {
        self.label_areas = areas.iter_shared().take(MAX_LABEL_AREAS).collect();
    }
}

fn id_of(worker: Option<&CrewMember>) -> GString {
    worker.map_or_else(GString::new, |worker| worker.id.as_str().into())
}
