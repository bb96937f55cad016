//! The per-column picture that `overseer_memory.gdshaderinc` reads.

use godot::classes::ShaderMaterial;
use godot::classes::image::Format;
use godot::prelude::*;
use overseer_planning::{ColumnEnd, Observation, OrderState};

use crate::assets;

/// Tells each material about the columns of `observation`. With none, every column is capped.
pub fn show<'a>(
    observation: Option<&Observation>,
    materials: impl IntoIterator<Item = &'a mut Gd<ShaderMaterial>>,
) {
    let area = observation
        .map(Observation::rect)
        .map_or(Vector4i::ZERO, |rect| {
            Vector4i::new(rect.x0, rect.z0, rect.width() as i32, rect.depth() as i32)
        });
    let texture = observation.and_then(|observation| {
        let size = (area.z as usize, area.w as usize);
        let texels = texels(observation);
        assets::texture(assets::image(
            size,
            false,
            Format::RGBA8,
            texels.as_flattened(),
        ))
    });
    for material in materials {
        material.set_shader_parameter("columns", &texture.to_variant());
        material.set_shader_parameter("column_area", &area.to_variant());
    }
}

fn texels(observation: &Observation) -> Vec<[u8; 4]> {
    let mut texels: Vec<_> = observation
        .columns()
        .map(|column| {
            let kind = match column.end {
                ColumnEnd::Surface => 0,
                ColumnEnd::Unexplored => 1,
                ColumnEnd::Unavailable => 2,
                ColumnEnd::UnknownBottom => 3,
                ColumnEnd::ViewLimit => 4,
            };
            [kind, column.depth, column.remembered.into(), 0]
        })
        .collect();
    for mark in observation.marks() {
        if let Some(index) = observation.rect().index(mark.pos.x, mark.pos.z) {
            texels[index][3] = match mark.state {
                OrderState::Accepted => 1,
                OrderState::InProgress => 2,
                OrderState::Blocked => 3,
                OrderState::Done => 4,
                OrderState::Proposed => 5,
            };
        }
    }
    texels
}
