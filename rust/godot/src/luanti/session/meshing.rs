//! Meshing a layer that a script has, for a view of its own.

use godot::classes::{Json, MeshInstance3D};
use godot::prelude::*;
use overseer_channel::Observation;
use overseer_mesh::Style;
use overseer_view::Cutaway;

use super::GoannaSession;
use crate::axes;
use crate::frame::geometry::Geometry;

#[godot_api(secondary)]
impl GoannaSession {
    /// Meshes a `layer` message of the overseer channel with this server's nodes, as an
    /// [OverseerView] does from above. Gives `meshes`, new nodes that are placed in Godot's
    /// coordinates and are yours to add or free, or else `error`. It uses nothing of the map.
    #[func]
    fn mesh_layer(&self, layer: VarDictionary) -> VarDictionary {
        let Some(assets) = &self.assets else {
            return vdict! { "error" => "No server's definitions have been loaded." };
        };
        let level = layer.get("y").and_then(|y| y.try_to_relaxed::<i16>().ok());
        let Some(level) = level else {
            return vdict! { "error" => "The layer needs its level as `y`." };
        };
        let text = Json::stringify(&layer.to_variant()).to_string();
        let cutaway = match Observation::from_layer(&text, level.into()) {
            Ok(observation) => Cutaway::new(observation, assets.tables.defs()),
            Err(error) => return vdict! { "error" => format!("The layer is refused: {error}.") },
        };
        let (materials, mut meshes) = (assets.materials(), Array::<Gd<MeshInstance3D>>::new());
        for block in cutaway.mesh_changes(&assets.tables, Style::Plan, None) {
            let geometry = Geometry::of(block.mesh);
            if !geometry.is_empty() {
                let mut instance = MeshInstance3D::new_alloc();
                instance.set_mesh(&geometry.upload(&materials));
                instance.set_position(axes::point(block.origin.as_vec3()));
                meshes.push(&instance);
            }
        }
        vdict! { "meshes" => &meshes }
    }
}
