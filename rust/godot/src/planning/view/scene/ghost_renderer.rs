//! The picture of what a draft would build, from above.

use std::f32::consts::FRAC_PI_2;

use glam::{Mat4, Vec3};
use godot::classes::camera_3d::ProjectionType;
use godot::classes::image::Format;
use godot::classes::sub_viewport::UpdateMode;
use godot::classes::{Camera3D, Engine, Image, ImageTexture, MeshInstance3D, SubViewport};
use godot::prelude::*;
use overseer_blueprint::head_node;
use overseer_channel::{Facing, Preview, placed_node};
use overseer_mesh::Style;
use overseer_world::{Node as MapNode, NodeDefs, Param2Kind};

use crate::axes;
use crate::frame::assets::Assets;
use crate::frame::context::FrameContext;
use crate::frame::geometry::Geometry;
use crate::frame::materials::Materials;
use crate::frame::resources;
use crate::owned::Owned;

/// A ghost's picture shows its own cell and those around it, as `overseer_overlay_top` expects.
const GHOST_CELLS: f32 = 3.0;
const PIXELS: i32 = 192;

pub struct GhostRenderer {
    pub viewport: Gd<SubViewport>,
    materials: Materials,
    ghost: Option<(Ghost, Gd<ImageTexture>)>,
    pose: Option<Pose>,
}

#[derive(PartialEq)]
struct Ghost {
    item: String,
    facing: Option<Facing>,
    param2: Option<u8>,
    has_head: bool,
}

struct Pose {
    /// The picture is ready once another frame has been drawn.
    frames_drawn: i32,
    _models: Vec<Owned<MeshInstance3D>>,
}

impl GhostRenderer {
    pub fn new(assets: &Assets) -> Self {
        let mut camera = Camera3D::new_alloc();
        camera.set_projection(ProjectionType::ORTHOGONAL);
        camera.set_rotation(Vector3::new(-FRAC_PI_2, 0.0, 0.0));
        camera.set_position(Vector3::UP * 4.0);
        camera.set_size(GHOST_CELLS);
        let mut viewport = SubViewport::new_alloc();
        viewport.set_size(Vector2i::splat(PIXELS));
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
            ghost: None,
            pose: None,
        }
    }

    /// The ghost for `preview`, which is clear until it has been drawn.
    pub fn work(
        &mut self,
        preview: Option<&Preview>,
        ctx: &FrameContext,
    ) -> Option<Gd<ImageTexture>> {
        self.develop();
        let preview = preview?;
        let wanted = Ghost {
            item: preview.item.clone()?,
            facing: preview.facing,
            param2: preview.param2,
            has_head: preview.has_head,
        };
        if self
            .ghost
            .as_ref()
            .is_none_or(|(ghost, _)| *ghost != wanted)
        {
            let blank = Image::create_empty(PIXELS, PIXELS, false, Format::RGBA8);
            self.pose = Some(self.pose(&wanted, ctx));
            self.ghost = Some((wanted, resources::texture(blank)?));
        }
        self.ghost.as_ref().map(|(_, texture)| texture.clone())
    }

    fn pose(&mut self, ghost: &Ghost, ctx: &FrameContext) -> Pose {
        let (defs, facing) = (ctx.assets.tables.defs(), ghost.facing.unwrap_or_default());
        let foot = placed_node(&ghost.item, defs.iter().map(|(_, def)| def.name.as_str()));
        let head = foot.filter(|_| ghost.has_head).and_then(head_node);
        let model = |(name, (x, z)): (Option<&str>, (i32, i32))| {
            let mut node = turned(defs, name?, facing)?;
            node.param2 = ghost.param2.unwrap_or(node.param2);
            let mesh = ctx.assets.tables.mesh_node(node, Style::Plan);
            let place = Mat4::from_translation(Vec3::new(x as f32, 0.0, z as f32));
            let mut model = MeshInstance3D::new_alloc();
            model.set_mesh(&Geometry::of(mesh).upload(&self.materials));
            model.set_transform(axes::transform(place));
            self.viewport.add_child(&model);
            Some(Owned::new(model))
        };
        let parts = [(foot, (0, 0)), (head.as_deref(), facing.step())];
        let models = parts.into_iter().filter_map(model).collect();
        self.viewport.set_update_mode(UpdateMode::ONCE);
        Pose {
            frames_drawn: Engine::singleton().get_frames_drawn(),
            _models: models,
        }
    }

    fn develop(&mut self) {
        let is_drawn =
            |pose: &mut Pose| pose.frames_drawn != Engine::singleton().get_frames_drawn();
        if self.pose.take_if(is_drawn).is_some()
            && let Some((_, texture)) = &mut self.ghost
            && let Some(mut picture) = self.viewport.get_texture().and_then(|own| own.get_image())
        {
            picture.convert(Format::RGBA8);
            texture.set_image(&picture);
        }
    }
}

/// A node as it stands when placed by someone who looks along `facing`.
fn turned(defs: &NodeDefs, name: &str, facing: Facing) -> Option<MapNode> {
    use Param2Kind as Kind;
    let content = defs.id_of(name)?;
    let param2 = match defs.get(content).param2_kind {
        Kind::Facedir | Kind::ColorFacedir | Kind::FourDir | Kind::ColorFourDir => facing as u8,
        Kind::Wallmounted | Kind::ColorWallmounted => [4, 2, 5, 3][facing as usize],
        _ => 0,
    };
    Some(MapNode {
        param2,
        ..MapNode::new(content)
    })
}
