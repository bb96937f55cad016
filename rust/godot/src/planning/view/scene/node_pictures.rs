//! Draws nodes from straight above into a square picture, for the overlay shaders.

use std::f32::consts::FRAC_PI_2;

use glam::{Mat4, Vec3};
use godot::classes::camera_3d::ProjectionType;
use godot::classes::image::Format;
use godot::classes::rendering_server::ViewportUpdateMode;
use godot::classes::sub_viewport::UpdateMode;
use godot::classes::{Camera3D, Image, ImageTexture, MeshInstance3D, RenderingServer, SubViewport};
use godot::prelude::*;
use overseer_mesh::Style;
use overseer_world::Node as MapNode;

use crate::axes;
use crate::frame::assets::Assets;
use crate::frame::context::FrameContext;
use crate::frame::geometry::Geometry;
use crate::frame::materials::Materials;
use crate::frame::resources;
use crate::owned::Owned;

/// A node, and its cell's column and row from the picture's top left.
pub type PlacedNode = (MapNode, (i32, i32));

pub struct NodePictures {
    pub viewport: Gd<SubViewport>,
    materials: Materials,
    nodes: Vec<PlacedNode>,
    texture: Option<Gd<ImageTexture>>,
    /// These stand in the viewport until it has been drawn.
    models: Option<Vec<Owned<MeshInstance3D>>>,
}

impl NodePictures {
    /// The picture has `cells` each way, each `pixels` across.
    pub fn new(assets: &Assets, cells: i32, pixels: i32) -> Self {
        let middle = (cells - 1) as f32 / 2.0;
        let mut camera = Camera3D::new_alloc();
        camera.set_projection(ProjectionType::ORTHOGONAL);
        camera.set_rotation(Vector3::new(-FRAC_PI_2, 0.0, 0.0));
        camera.set_position(Vector3::new(middle, 4.0, middle));
        camera.set_size(cells as f32);
        let mut viewport = SubViewport::new_alloc();
        viewport.set_size(Vector2i::splat(cells * pixels));
        viewport.set_use_own_world_3d(true);
        viewport.set_transparent_background(true);
        viewport.set_update_mode(UpdateMode::DISABLED);
        viewport.add_child(&camera);
        // As if by a lamp, so that its viewport needs no light.
        let mut materials = assets.materials();
        materials.set_light(1.0, 1.0);
        Self {
            viewport,
            materials,
            nodes: Vec::new(),
            texture: None,
            models: None,
        }
    }

    /// Has these drawn, unless they are already. The texture changes a frame later.
    pub fn draw(&mut self, nodes: Vec<PlacedNode>, ctx: &FrameContext) {
        if nodes == self.nodes {
            return;
        }
        let model = |&(node, (column, row)): &PlacedNode| {
            let mesh = ctx.assets.tables.mesh_node(node, Style::Plan);
            let place = Mat4::from_translation(Vec3::new(column as f32, 0.0, -row as f32));
            let mut model = MeshInstance3D::new_alloc();
            model.set_mesh(&Geometry::of(mesh).upload(&self.materials));
            model.set_transform(axes::transform(place));
            self.viewport.add_child(&model);
            Owned::new(model)
        };
        self.models = Some(nodes.iter().map(model).collect());
        self.viewport.set_update_mode(UpdateMode::ONCE);
        // Nodes that have only been joined by others go on showing meanwhile.
        if self.texture.is_none() || !nodes.starts_with(&self.nodes) {
            self.texture = resources::texture(Image::create_empty(1, 1, false, Format::RGBA8));
        }
        self.nodes = nodes;
    }

    /// Call it in every frame. It is clear until the nodes have been drawn.
    pub fn texture(&mut self) -> Option<Gd<ImageTexture>> {
        // The renderer turns the viewport off once it has drawn it.
        let is_drawn = |_: &mut _| {
            let viewport = self.viewport.get_viewport_rid();
            RenderingServer::singleton().viewport_get_update_mode(viewport)
                == ViewportUpdateMode::DISABLED
        };
        if self.models.take_if(is_drawn).is_some()
            && let Some(texture) = &mut self.texture
            && let Some(mut picture) = self.viewport.get_texture().and_then(|own| own.get_image())
        {
            picture.convert(Format::RGBA8);
            picture.generate_mipmaps();
            texture.set_image(&picture);
        }
        self.texture.clone()
    }
}
