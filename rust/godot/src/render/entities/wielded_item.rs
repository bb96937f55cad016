//! The wielded item, drawn over the world so that it never sinks into a wall.

use std::rc::Rc;
use std::time::{Duration, Instant};

use glam::{Affine3A, Vec3};
use godot::classes::control::MouseFilter;
use godot::classes::{Camera3D, CanvasLayer, SubViewport, SubViewportContainer};
use godot::prelude::*;
use overseer_entities::{Appearance, light_on};
use overseer_mesh::brightness;
use overseer_world::{HudFlags, ItemStack, Object, World};

use super::asset_cache::{EntityAssetCache, Lighting};
use super::mesh_node::MeshNode;
use crate::axes;
use crate::frame::context::FrameContext;
use crate::owned::Owned;

/// Half the height of Luanti's 72° view, one node away.
const HALF_HEIGHT: f32 = 0.7265;
/// The corner of the window in which an item moves, in half heights left of and above its centre.
/// Drawing only that spares most of the pixels.
const CORNER: Vector2 = Vector2::new(0.35, 0.45);
const NEAR: f32 = 0.5;
const UPLOAD_TIME: Duration = Duration::from_micros(250);

pub struct WieldedItem {
    body: MeshNode,
    pub asset_cache: EntityAssetCache,
    /// What is in the hand, less what does not show.
    stack: Option<ItemStack>,
    /// Its look, until the workers have prepared that.
    awaited: Option<Appearance>,
    scale: Vec3,
    window: Vector2,
    camera: Gd<Camera3D>,
    frame: Gd<SubViewportContainer>,
    layer: Owned<CanvasLayer>,
}

impl WieldedItem {
    pub fn new(ctx: &FrameContext, parent: &mut Gd<Node>) -> Self {
        let (mut root, camera) = (Node3D::new_alloc(), Camera3D::new_alloc());
        root.add_child(&camera);
        let mut viewport = SubViewport::new_alloc();
        viewport.set_use_own_world_3d(true);
        viewport.set_transparent_background(true);
        viewport.set_disable_input(true);
        viewport.add_child(&root);
        let mut frame = SubViewportContainer::new_alloc();
        frame.set_stretch(true);
        frame.set_mouse_filter(MouseFilter::IGNORE);
        frame.hide();
        frame.add_child(&viewport);
        let mut layer = CanvasLayer::new_alloc();
        layer.set_layer(0);
        layer.add_child(&frame);
        parent.add_child(&layer);
        Self {
            body: MeshNode::new(&Object::default(), &mut root),
            asset_cache: EntityAssetCache::new(Rc::clone(&ctx.assets)),
            stack: None,
            awaited: None,
            scale: Vec3::ONE,
            window: Vector2::ZERO,
            camera,
            frame,
            layer: Owned::new(layer),
        }
    }

    /// Follows what is wielded. Says whether another item has just come into the hand.
    pub fn apply_appearance(&mut self, ctx: &FrameContext) -> bool {
        if self.layer.get().is_none() {
            return false;
        }
        let world = &*ctx.world;
        let stack = world
            .wielded()
            .or(world.hand())
            .cloned()
            .unwrap_or_default();
        let stack = ItemStack {
            count: 1,
            wear: 0,
            ..stack
        };
        if self.asset_cache.follow_media() || self.stack.as_ref() != Some(&stack) {
            self.awaited = Appearance::of_wielded(&stack, world, ctx.assets.library.overrides());
            if self.awaited.is_none() {
                self.body.use_assets(None);
            }
            self.stack = Some(stack);
        }
        self.asset_cache.update(ctx, Instant::now() + UPLOAD_TIME);
        let Some(appearance) = &self.awaited else {
            return false;
        };
        let Some(entity_assets) = self.asset_cache.assets_for(appearance, ctx) else {
            return false;
        };
        self.scale = appearance.scale;
        self.awaited = None;
        self.body.use_assets(Some(entity_assets));
        true
    }

    /// Shows it at a pose before the eye, or hides it.
    pub fn show(&mut self, world: &World, pose: Option<Affine3A>, window: Vector2) {
        if self.layer.get().is_none() {
            return;
        }
        let pose = pose.filter(|_| world.screen.flags.has(HudFlags::WIELDITEM) && window.y >= 8.0);
        self.frame.set_visible(pose.is_some());
        self.body.show(pose.is_some());
        let Some(pose) = pose else { return };
        if std::mem::replace(&mut self.window, window) != window {
            self.fit_window();
        }
        let sized = pose
            * Affine3A::from_scale(self.scale.abs().max(Vec3::splat(1e-3)) * self.scale.signum());
        self.body.place(axes::transform(sized.into()));
        let lighting = Lighting {
            levels: [light_at_player(world); 2],
            fogged: false,
            steps_below: 0,
        };
        self.body.light(lighting, &mut self.asset_cache);
    }

    fn fit_window(&mut self) {
        let half = self.window / 2.0;
        let corner = (half - CORNER * half.y).coord_max(Vector2::ZERO).round();
        let size = self.window - corner;
        self.frame.set_position(corner);
        self.frame.set_size(size);
        let nodes_a_pixel = HALF_HEIGHT * NEAR / half.y;
        let middle = (corner + size / 2.0 - half) * nodes_a_pixel;
        self.camera.set_frustum(
            size.y * nodes_a_pixel,
            Vector2::new(middle.x, -middle.y),
            NEAR,
            100.0,
        );
    }
}

/// Its world has no sun, so it is lit as if by lamps, at the level nearest to the player's light.
fn light_at_player(world: &World) -> u8 {
    let Some(player) = world.player() else {
        return 15;
    };
    let levels = light_on(
        &player.properties,
        player.position,
        Some(&world.map),
        &world.defs,
    );
    let [day, night] = levels.map(brightness);
    let now = night + (day - night) * world.clock.daylight();
    let miss = |level: &u8| (brightness(*level) - now).abs();
    (0..=15)
        .min_by(|a, b| miss(a).total_cmp(&miss(b)))
        .unwrap_or(15)
}
