//! The outline of the selected node, and the cracks in the one being dug.

use glam::{IVec3, Vec3};
use godot::classes::base_material_3d::ShadingMode;
use godot::classes::geometry_instance_3d::ShadowCastingSetting;
use godot::classes::multi_mesh::TransformFormat;
use godot::classes::{
    BoxMesh, Material, MultiMesh, MultiMeshInstance3D, ShaderMaterial, StandardMaterial3D,
};
use godot::prelude::*;
use overseer_player::{Interactor, selection_boxes};
use overseer_world::{Aabb, DrawType, Target, World};

use crate::axes;
use crate::frame::canvas::Painter;
use crate::frame::context::FrameContext;
use crate::frame::resources;
use crate::owned::Owned;

/// The width of the outline, in nodes: two pixels or so at arm's length.
const LINE: f32 = 0.009;
/// Keeps the cracks clear of the node's own faces.
const LIFT: f32 = 0.002;
const MAX_BOXES: usize = 64;

pub struct SelectionMarks {
    outline: Boxes,
    cracks: Cracks,
}

pub struct Cracks {
    boxes: Boxes,
    material: Gd<ShaderMaterial>,
}

/// Some boxes around a node's centre.
pub struct Boxes {
    node: Owned<MultiMeshInstance3D>,
    instances: Gd<MultiMesh>,
    shown: Option<(IVec3, Vec<Aabb>)>,
}

impl SelectionMarks {
    pub fn new(parent: &mut Gd<Node>) -> Self {
        let mut ink = StandardMaterial3D::new_gd();
        ink.set_shading_mode(ShadingMode::UNSHADED);
        ink.set_albedo(Color::BLACK);
        Self {
            outline: Boxes::new("Outline", ink.upcast(), parent),
            cracks: Cracks::new(parent),
        }
    }

    /// Shows what the hands are at, or nothing.
    pub fn show(&mut self, ctx: &FrameContext, interactor: Option<&Interactor>) {
        let world = &*ctx.world;
        let selected = interactor.and_then(|interactor| match interactor.target() {
            Target::Node { under, .. } => Some((under, world.map.node(under)?)),
            _ => None,
        });
        self.outline.show(selected.map(|(cell, node)| {
            (
                cell,
                edges(&selection_boxes(world, cell, node), Vec3::splat(LINE)),
            )
        }));
        self.cracks.show(ctx, interactor);
    }
}

impl Cracks {
    pub fn new(parent: &mut Gd<Node>) -> Self {
        let material = resources::material("crack");
        Self {
            boxes: Boxes::new("Cracks", material.clone().upcast(), parent),
            material,
        }
    }

    /// Shows how far the hands have dug, or nothing.
    pub fn show(&mut self, ctx: &FrameContext, interactor: Option<&Interactor>) {
        let world = &*ctx.world;
        let picture = Painter::of(ctx).ready_texture("crack_anylength.png");
        let crack = interactor.and_then(Interactor::crack).zip(picture);
        self.boxes
            .show(crack.and_then(|((cell, progress), picture)| {
                let material = &mut self.material;
                material.set_shader_parameter("stages", &picture.to_variant());
                material.set_shader_parameter("progress", &progress.to_variant());
                material.set_shader_parameter("centre", &axes::point(cell.as_vec3()).to_variant());
                Some((cell, surfaces(world, cell)?))
            }));
    }
}

impl Boxes {
    pub fn new(name: &str, material: Gd<Material>, parent: &mut Gd<Node>) -> Self {
        let mut instances = MultiMesh::new_gd();
        instances.set_transform_format(TransformFormat::TRANSFORM_3D);
        instances.set_mesh(&BoxMesh::new_gd());
        let mut node = MultiMeshInstance3D::new_alloc();
        node.set_name(name);
        node.set_multimesh(&instances);
        node.set_material_override(&material);
        node.set_cast_shadows_setting(ShadowCastingSetting::OFF);
        node.set_as_top_level(true);
        node.hide();
        parent.add_child(&node);
        Self {
            node: Owned::new(node),
            instances,
            shown: None,
        }
    }

    pub fn show(&mut self, wanted: Option<(IVec3, Vec<Aabb>)>) {
        let Some(mut node) = self.node.get().filter(|_| wanted != self.shown) else {
            return;
        };
        if let Some((cell, boxes)) = &wanted {
            node.set_position(axes::point(cell.as_vec3()));
            self.instances.set_instance_count(boxes.len() as i32);
            for (index, bounds) in (0..).zip(boxes) {
                let size = Basis::from_scale(axes::unchanged(bounds.max - bounds.min));
                let centre = axes::point(bounds.min.midpoint(bounds.max));
                self.instances
                    .set_instance_transform(index, Transform3D::new(size, centre));
            }
        }
        node.set_visible(wanted.is_some());
        self.shown = wanted;
    }
}

/// The twelve edges of each box, as thin boxes.
pub fn edges(boxes: &[Aabb], width: Vec3) -> Vec<Aabb> {
    let all =
        (boxes.iter().take(MAX_BOXES)).flat_map(|bounds| (0..12).map(move |edge| (bounds, edge)));
    all.map(|(bounds, edge): (_, usize)| {
        let along = edge % 3;
        let mut start = bounds.min;
        for (bit, axis) in [(1, (along + 1) % 3), (2, (along + 2) % 3)] {
            if (edge / 3) & bit != 0 {
                start[axis] = bounds.max[axis];
            }
        }
        let mut end = start;
        end[along] = bounds.max[along];
        Aabb::new(start - width / 2.0, end + width / 2.0)
    })
    .collect()
}

/// The boxes that are drawn where there are such, and else those that are pointed at.
fn surfaces(world: &World, cell: IVec3) -> Option<Vec<Aabb>> {
    let node = world.map.node(cell)?;
    let def = world.defs.get(node.content);
    let boxes = match def.draw_type {
        DrawType::NodeBox => def.boxes(node.param2, world.connections(cell, node)),
        _ => selection_boxes(world, cell, node),
    };
    let lifted = |bounds: Aabb| Aabb::new(bounds.min - Vec3::splat(LIFT), bounds.max + LIFT);
    Some(boxes.into_iter().take(MAX_BOXES).map(lifted).collect())
}
