//! The pair of materials that terrain is drawn with.

use godot::classes::ShaderMaterial;
use godot::classes::geometry_instance_3d::ShadowCastingSetting;
use godot::prelude::*;

use super::resources::material;

/// What a terrain mesh is drawn with.
pub struct Materials {
    pub solid: Gd<ShaderMaterial>,
    pub blended: Gd<ShaderMaterial>,
    pub shadows: ShadowCastingSetting,
}

impl Materials {
    pub fn untextured(has_maps: bool) -> Self {
        let suffix = if has_maps { "_maps" } else { "" };
        let [solid, blended] =
            ["terrain_solid", "terrain_blend"].map(|name| material(&format!("{name}{suffix}")));
        Self {
            solid,
            blended,
            shadows: ShadowCastingSetting::ON,
        }
    }

    /// For a node outside the map: its brightness by day and by night, from 0 to 1.
    pub fn set_light(&mut self, day: f32, night: f32) {
        self.set("fixed_light", &Vector2::new(day, night));
    }

    /// Sets a uniform of both.
    pub fn set(&mut self, uniform: &str, value: &impl ToGodot) {
        for material in [&mut self.solid, &mut self.blended] {
            material.set_shader_parameter(uniform, &value.to_variant());
        }
    }
}
