//! `CavalierView`: play, seen from the south and above.

mod api;
mod cursor;
mod input;
mod scene;
mod terrain;

use std::ops::Range;
use std::rc::Rc;

use glam::Vec2;
use godot::classes::control::MouseFilter;
use godot::classes::notify::ControlNotification;
use godot::classes::{Control, IControl, InputEvent, InputEventMouse};
use godot::prelude::*;
use overseer_cavalier::{CameraFollower, Pointer, ViewFrame};
use overseer_player::Interactor;
use overseer_world::{CameraMode, World};

use self::cursor::Cursor;
use self::scene::CavalierScene;
use self::terrain::CavalierTerrain;
use crate::actions;
use crate::editor;
use crate::frame::context::FrameContext;
use crate::frame::render_target::{CavalierClip, RenderTarget, ViewKind};
use crate::luanti::player::LuantiPlayerController;
use crate::luanti::session::{GoannaSession, with_frame};
use crate::node_ref::NodeRef;
use crate::render::entities::EntityRenderer;
use crate::render::particles::LuantiParticleRenderer;
use crate::render::target_switch;

/// Ordinary play in the cavalier projection, centred on the player, over this control's rectangle.
///
/// While it shows, it draws the entities and the particles in its own world, aims the player's hands with the
/// pointer, and switches off its own viewport's 3D. Heights and cells are the server's.
///
/// ```gdscript
/// var cavalier := CavalierView.new()
/// cavalier.session = $Session
/// cavalier.player = $Player
/// add_child(cavalier)
/// cavalier.set_anchors_and_offsets_preset(Control.PRESET_FULL_RECT)
/// cavalier.active = true
/// ```
#[derive(GodotClass)]
#[class(init, tool, base = Control)]
pub struct CavalierView {
    /// The session whose map is drawn.
    #[export]
    session: NodeRef<GoannaSession>,
    /// The player, who then walks along the screen's axes and works at the pointer.
    #[export]
    player: NodeRef<LuantiPlayerController>,
    /// The renderer whose actors are shown.
    #[export]
    entities: NodeRef<EntityRenderer>,
    /// The renderer whose particles are shown.
    #[export]
    particles: NodeRef<LuantiParticleRenderer>,
    /// Whether this is the view to play in. It gives way to an open [OverseerView], and to a game
    /// that has fixed the camera in first person.
    #[export]
    active: bool,
    /// The pixels that a node spans along each axis.
    #[export(range = (16.0, 128.0))]
    #[init(val = 48)]
    pixels_per_node: i32,
    /// Whether what lies 4 steps or more below the player fades.
    #[export]
    #[init(val = true)]
    fog: bool,
    /// Whether things cast shadows.
    #[export]
    #[init(val = true)]
    shadows: bool,
    /// Whether everything from the player's waist up is hidden, whatever is overhead.
    #[export]
    low_cut: bool,
    locked_height: Option<i32>,
    /// In the control's own pixels. `None` until the pointer has moved.
    place: Option<Vector2>,
    scene: Option<CavalierScene>,
    shown: Option<ActiveView>,
    base: Base<Control>,
}

/// What exists only while the view shows.
struct ActiveView {
    follower: CameraFollower,
    terrain: CavalierTerrain,
    cursor: Cursor,
    frame: ViewFrame,
    heights: Range<i32>,
    pointer: Option<Pointer>,
}

/// The properties and the player's input, as one frame sees them.
struct FrameInput {
    scale: f32,
    fog: bool,
    shadows: bool,
    is_cut_low: bool,
    locked_height: Option<i32>,
    /// `None` while something else has the input.
    place: Option<Vec2>,
    /// `None` while the selection is not drawn.
    interactor: Option<Interactor>,
    sees_objects: bool,
}

#[godot_api]
impl IControl for CavalierView {
    fn on_notification(&mut self, what: ControlNotification) {
        if editor::is_running() {
            return;
        }
        match what {
            ControlNotification::READY => {
                actions::add_missing(|name| name.starts_with("cavalier_"));
                self.base_mut().set_process(true);
                // Before the hands act, and before first person's terrain can spend the budget.
                self.base_mut().set_process_priority(-1);
                self.base_mut().set_mouse_filter(MouseFilter::IGNORE);
            }
            ControlNotification::PROCESS => self.advance(),
            ControlNotification::EXIT_TREE => self.close(),
            _ => {}
        }
    }

    fn get_configuration_warnings(&self) -> PackedStringArray {
        editor::needs([
            ("Session", self.session.is_set()),
            ("Player", self.player.is_set()),
        ])
    }

    fn input(&mut self, event: Gd<InputEvent>) {
        if let Ok(mouse) = event.try_cast::<InputEventMouse>() {
            let inwards = (self.base().get_global_transform_with_canvas()).affine_inverse();
            self.place = Some(inwards * mouse.get_position());
        }
    }

    fn unhandled_input(&mut self, event: Gd<InputEvent>) {
        if self.handle(&event)
            && let Some(mut viewport) = self.base().get_viewport()
        {
            viewport.set_input_as_handled();
        }
    }
}

#[godot_api]
impl CavalierView {
    /// A short line for the player, such as "Low cut on".
    #[signal]
    fn announced(text: GString);
}

impl CavalierView {
    /// While it shows: the parent of everything in its world, and the heights that it draws.
    pub(crate) fn world(&self) -> Option<(Gd<Node3D>, Range<i32>)> {
        let scene = self.scene.as_ref().filter(|scene| scene.is_whole())?;
        Some((scene.root.clone(), self.shown.as_ref()?.heights.clone()))
    }

    fn advance(&mut self) {
        if !self.active && self.shown.is_none() {
            return;
        }
        let session = self.session.clone();
        let render_target = with_frame(&session, |ctx| {
            let is_wanted = |ctx: &&FrameContext| !ctx.is_planning && is_allowed(&ctx.world);
            let ctx = ctx.filter(|_| self.active).filter(is_wanted)?;
            self.nudge_pointer(ctx.seconds);
            self.draw(ctx)
        });
        match render_target {
            Some(render_target) => self.take_over(Some(render_target)),
            None => self.close(),
        }
    }

    fn draw(&mut self, ctx: &FrameContext) -> Option<RenderTarget> {
        let frame_input = self.read_input();
        let (scene, mut shown) = (self.scene.take(), self.shown.take());
        let mut base = self.base_mut();
        let mut scene = (scene.filter(CavalierScene::is_whole))
            .unwrap_or_else(|| CavalierScene::new(&mut base));
        shown.take_if(|old| !Rc::ptr_eq(&old.terrain.assets, &ctx.assets));
        let mut shown = shown.unwrap_or_else(|| ActiveView::new(ctx, &mut scene, &frame_input));
        let render_target = shown.update(ctx, &mut scene, &frame_input);
        drop(base);
        (self.scene, self.shown) = (Some(scene), Some(shown));
        render_target
    }

    fn close(&mut self) {
        let Some(shown) = self.shown.take() else {
            return;
        };
        self.take_over(None);
        self.locked_height = None;
        let picture = self.scene.as_mut().and_then(CavalierScene::rest);
        let _reentrant = self.base_mut();
        drop(shown);
        picture.into_iter().for_each(|mut picture| picture.hide());
    }

    /// Takes over from first person for this frame, or hands everything back.
    fn take_over(&mut self, render_target: Option<RenderTarget>) {
        let pointer = self.shown.as_ref().map(|shown| shown.pointer.as_ref());
        if let Some(mut player) = self.player.get() {
            player.bind_mut().point_from_above(pointer);
        }
        let scene = self.scene.as_ref().filter(|scene| scene.is_whole());
        let root = NodeRef::new(scene.map(|scene| scene.root.clone()));
        let (entities, particles) = (self.entities.get(), self.particles.get());
        let viewport = self.base().get_viewport();
        let _reentrant = self.base_mut();
        if let Some(mut viewport) = viewport {
            viewport.set_disable_3d(render_target.is_some());
        }
        match render_target {
            Some(target) => target_switch::begin(entities, particles, target),
            None => target_switch::end(entities, particles, &root),
        }
    }

    fn read_input(&self) -> FrameInput {
        let player = self.player.get();
        let player = player.as_ref().map(Gd::bind);
        let steered = player.as_ref().filter(|player| player.steers());
        // The middle of a pixel is never on the edge between two nodes.
        let place = self.pointer_place().floor() + Vector2::splat(0.5);
        FrameInput {
            scale: self.pixels_per_node.clamp(16, 128) as f32,
            fog: self.fog,
            shadows: self.shadows,
            is_cut_low: self.low_cut,
            locked_height: self.locked_height,
            place: steered.map(|_| Vec2::new(place.x, place.y)),
            interactor: steered.and_then(|player| player.shown_hands().cloned()),
            sees_objects: steered.is_some_and(|player| player.sees_objects()),
        }
    }

    fn pointer_place(&self) -> Vector2 {
        self.place.unwrap_or(self.base().get_size() / 2.0)
    }
}

/// A game that keeps the camera inside the head may have things to hide.
fn is_allowed(world: &World) -> bool {
    world.viewpoint.camera != CameraMode::First
}

impl ActiveView {
    fn new(ctx: &FrameContext, scene: &mut CavalierScene, frame_input: &FrameInput) -> Self {
        let mut follower = CameraFollower::default();
        let top = follower.bounds(&ctx.world, frame_input.is_cut_low).top;
        Self {
            terrain: CavalierTerrain::new(ctx, top),
            cursor: Cursor::new(ctx, &mut scene.root),
            frame: ViewFrame::new(
                follower.focus(&ctx.world, 0.0),
                Vec2::ONE,
                frame_input.scale,
            ),
            heights: top..top,
            pointer: None,
            follower,
        }
    }

    fn update(
        &mut self,
        ctx: &FrameContext,
        scene: &mut CavalierScene,
        frame_input: &FrameInput,
    ) -> Option<RenderTarget> {
        let world = &*ctx.world;
        let focus = self.follower.focus(world, ctx.seconds);
        let bounds = self.follower.bounds(world, frame_input.is_cut_low);
        self.frame = ViewFrame::new(focus, scene.fit(), frame_input.scale);
        let top = (self.terrain).update(ctx, &self.frame, bounds, frame_input.fog, &mut scene.root);
        // After a teleport, the last top may be anywhere until the new meshes are up.
        self.heights = bounds.floor..top.clamp(bounds.floor + 1, bounds.ceiling + 16);
        scene.aim(&self.frame, &self.heights, frame_input.shadows);

        let (frame, heights) = (&self.frame, self.heights.clone());
        let place = frame_input.place.filter(|_| world.hp > 0);
        self.pointer = place.map(|place| match frame_input.locked_height {
            Some(height) => Pointer::locked(world, frame, place, height),
            None => Pointer::free(world, frame, place, heights, frame_input.sees_objects),
        });
        let shown = self.pointer.as_ref().zip(frame_input.interactor.as_ref());
        (self.cursor).show(
            ctx,
            shown,
            frame_input.locked_height.is_some(),
            frame_input.scale,
        );
        scene.is_whole().then(|| RenderTarget {
            parent: NodeRef::new(Some(scene.root.clone())),
            kind: ViewKind::Cavalier(CavalierClip {
                heights: self.heights.clone(),
                fog_from: frame_input.fog.then_some(focus.y),
            }),
        })
    }
}
