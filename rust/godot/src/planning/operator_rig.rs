//! `OperatorRig`: a camera that surveys a planning view from an angle, or follows someone in it.

use std::f32::consts::TAU;

use glam::{Vec2, Vec3, Vec3Swizzles};
use godot::classes::camera_3d::ProjectionType;
use godot::classes::notify::Node3DNotification;
use godot::classes::{Camera3D, INode3D, InputEvent, SpringArm3D};
use godot::prelude::*;
use overseer_channel::Pos;
use overseer_operator_camera::{Follow, Orbit, Sighting};
use overseer_world::{Object, ObjectId};

use crate::actions::{self, exists, strength};
use crate::axes;
use crate::editor;
use crate::frame::context::FrameContext;
use crate::luanti::session::with_frame;
use crate::node_ref::NodeRef;
use crate::planning::view::OverseerView;

/// In perspective, this shows as much around the rig as the orthographic camera does.
const FIELD_OF_VIEW: f32 = 53.13;
/// A move of the focus by more than this, in nodes, is the player going somewhere else.
const JUMP: f32 = 3.0;

/// The operator's camera for an [OverseerView]. Give it a pivot, with a [SpringArm3D] under that
/// and a [Camera3D] under that, and make the camera the view's.
///
/// It stands on the view's focus. In Survey it turns by quarters, zooms and pans. In Follow it keeps
/// up with a worker or a player, across levels.
///
/// ```gdscript
/// var rig: OperatorRig = $OperatorRig
/// rig.view.camera = rig.camera
/// rig.turn(1)
/// rig.follow_nearest()
/// ```
#[derive(GodotClass)]
#[class(init, tool, base = Node3D)]
pub struct OperatorRig {
    /// The view that it looks at. The rig takes input only while its camera is that view's.
    #[export]
    view: NodeRef<OverseerView>,
    /// Turned by the twist and the swing.
    #[export]
    pivot: NodeRef<Node3D>,
    /// As long as the zoom.
    #[export]
    arm: NodeRef<SpringArm3D>,
    /// At the end of the arm.
    #[export]
    camera: NodeRef<Camera3D>,
    /// Whether the camera has perspective.
    #[export]
    perspective: bool,
    orbit: Orbit,
    pursuit: Option<FollowState>,
    base: Base<Node3D>,
}

struct FollowState {
    id: ObjectId,
    /// To tell the target from a later object with its id.
    name: String,
    follow: Follow,
    /// Where the view's focus was left in the last frame.
    focus: Vec3,
}

#[godot_api]
impl INode3D for OperatorRig {
    fn on_notification(&mut self, what: Node3DNotification) {
        if editor::is_running() {
            return;
        }
        match what {
            Node3DNotification::READY => {
                actions::add_missing(|name| name.starts_with("operator_"));
                self.base_mut().set_process(true);
                // After the session has moved the objects, and before the view draws.
                self.base_mut().set_process_priority(-1);
                if let Some(mut view) = self.view.get() {
                    view.connect("zoom_wanted", &self.base().callable("zoom"));
                }
            }
            Node3DNotification::PROCESS => self.advance(),
            _ => {}
        }
    }

    fn get_configuration_warnings(&self) -> PackedStringArray {
        editor::needs([
            ("View", self.view.is_set()),
            ("Pivot", self.pivot.is_set()),
            ("Arm", self.arm.is_set()),
            ("Camera", self.camera.is_set()),
        ])
    }

    /// This comes before the view's own input, with which the rig shares keys.
    fn shortcut_input(&mut self, event: Gd<InputEvent>) {
        let Some(mut viewport) = self.base().get_viewport().filter(|_| self.has_input()) else {
            return;
        };
        let presses = |name: &str| exists(name) && event.is_action_pressed(name);
        if presses("operator_turn_left") {
            self.turn(-1);
        } else if presses("operator_turn_right") {
            self.turn(1);
        } else if presses("operator_projection") {
            self.perspective = !self.perspective;
        } else if presses("operator_follow") {
            self.follow_nearest();
        } else if presses("overseer_back") && self.is_following() {
            self.stop_following();
        } else {
            return;
        }
        viewport.set_input_as_handled();
    }
}

#[godot_api]
impl OperatorRig {
    /// Adds quarters to the twist, unless it is following.
    #[func]
    fn turn(&mut self, quarters: i32) {
        if !self.is_following() {
            self.orbit.turn(quarters);
        }
    }

    /// Comes 5 nodes nearer for each notch, unless it is following.
    #[func]
    fn zoom(&mut self, notches: f32) {
        if !self.is_following() {
            self.orbit.zoom_in(notches);
        }
    }

    /// In turns, from 0 up to 1. At 0 the camera faces north, and at 0.25 west.
    #[func]
    fn get_twist(&self) -> f32 {
        self.orbit.twist()
    }

    /// `north`, `west`, `south` or `east`: where the camera faces once it has turned.
    #[func]
    fn get_heading(&self) -> GString {
        self.orbit.heading().into()
    }

    /// The length of the arm and the height of the picture, from 10 to 60 nodes.
    #[func]
    fn get_zoom(&self) -> f32 {
        self.orbit.zoom()
    }

    /// Follows the worker or player in sight who is nearest to the rig, other than the one it is
    /// following. False, changing nothing, when there is none.
    #[func]
    pub(crate) fn follow_nearest(&mut self) -> bool {
        let Some(focus) = self.focus() else {
            return false;
        };
        let followed = self.pursuit.as_ref().map(|pursuit| pursuit.id);
        let found = self.with_turn(|ctx| {
            let is_someone =
                |object: &&Object| object.is_player || !object.properties.nametag.is_empty();
            let people = ctx.world.objects.iter().filter(is_someone);
            let seen = people.filter(|object| {
                Some(object.id) != followed && sighting(object, ctx).is_seen == Some(true)
            });
            let nearest = seen.min_by(|a, b| {
                a.position
                    .distance(focus)
                    .total_cmp(&b.position.distance(focus))
            })?;
            Some(FollowState {
                id: nearest.id,
                name: nearest.name.clone(),
                follow: Follow::new(sighting(nearest, ctx)),
                focus,
            })
        });
        let has_found = found.is_some();
        self.pursuit = found.or(self.pursuit.take());
        has_found
    }

    /// Goes back to Survey, and stays where it is.
    #[func]
    pub(crate) fn stop_following(&mut self) {
        self.pursuit = None;
    }

    /// Whether it is in Follow.
    #[func]
    pub(crate) fn is_following(&self) -> bool {
        self.pursuit.is_some()
    }

    /// The name of who is followed, or nothing.
    #[func]
    fn get_followed_name(&self) -> String {
        let name = self.with_turn(|ctx| {
            let object = ctx.world.objects.get(self.pursuit.as_ref()?.id)?;
            Some(match object.properties.nametag.as_str() {
                "" => object.name.clone(),
                tag => ctx.world.translations.plain(tag),
            })
        });
        name.unwrap_or_default()
    }
}

impl OperatorRig {
    /// `None` unless the view is open and ready.
    fn focus(&self) -> Option<Vec3> {
        let view = self.view.get()?;
        let view = view.bind();
        view.is_ready()
            .then(|| Vec3::from(view.get_focus().to_array()))
    }

    fn with_turn<T>(&self, read: impl FnOnce(&FrameContext) -> Option<T>) -> Option<T> {
        let session = self.view.get()?.bind().session.clone();
        with_frame(&session, |ctx| read(ctx?))
    }

    fn is_in_use(&self) -> bool {
        let theirs = self.view.get().and_then(|view| view.bind().camera.get());
        self.focus().is_some() && theirs.is_some() && theirs == self.camera.get()
    }

    /// Keys belong to the panels while one of those has the focus.
    fn has_input(&self) -> bool {
        self.is_in_use() && !actions::are_keys_taken(&self.base())
    }

    fn advance(&mut self) {
        let seconds = self.base().get_process_delta_time() as f32;
        self.orbit.step(seconds);
        let (Some(mut view), Some(focus)) = (self.view.get(), self.focus()) else {
            return self.stop_following();
        };
        let wanted = match self.is_following() {
            true => self.pursue(focus, seconds),
            false => self.has_input().then(|| self.pan(focus, seconds)),
        };
        if let Some(wanted) = wanted.filter(|wanted| *wanted != focus) {
            // A new level is announced to scripts, which may call this rig.
            let _reentrant = self.base_mut();
            view.bind_mut().set_focus(axes::unchanged(wanted));
        }
        let Some(focus) = self.focus() else { return };
        if let Some(pursuit) = &mut self.pursuit {
            pursuit.focus = focus;
        }
        if self.is_in_use() {
            view.bind_mut()
                .set_span(self.orbit.zoom() / (Orbit::SWING * TAU).sin());
        }
        self.place(focus);
    }

    fn pan(&self, focus: Vec3, seconds: f32) -> Vec3 {
        let [left, right, down, up] =
            ["left", "right", "down", "up"].map(|way| strength(&format!("overseer_pan_{way}")));
        let by = self.orbit.pan(Vec2::new(right - left, up - down), seconds);
        focus + Vec3::new(by.x, 0.0, by.y)
    }

    fn pursue(&mut self, focus: Vec3, seconds: f32) -> Option<Vec3> {
        let is_undisturbed = |pursuit: &FollowState| {
            pursuit.focus.y == focus.y && pursuit.focus.distance(focus) < JUMP
        };
        let mut pursuit = self.pursuit.take().filter(is_undisturbed)?;
        let target = self.with_turn(|ctx| {
            let object = ctx.world.objects.get(pursuit.id)?;
            (object.name == pursuit.name).then(|| sighting(object, ctx))
        })?;
        let wanted = pursuit.follow.step(focus, target, seconds)?;
        self.pursuit = Some(pursuit);
        Some(wanted)
    }

    fn place(&mut self, focus: Vec3) {
        self.base_mut().set_global_position(axes::point(focus));
        let zoom = self.orbit.zoom();
        if let Some(mut pivot) = self.pivot.get() {
            pivot.set_rotation(Vector3::new(-Orbit::SWING, self.orbit.twist(), 0.0) * TAU);
        }
        if let Some(mut arm) = self.arm.get() {
            arm.set_length(zoom);
        }
        if let Some(mut camera) = self.camera.get() {
            // The arm would move it only at the next physics tick.
            camera.set_position(Vector3::BACK * zoom);
            camera.set_size(zoom);
            camera.set_fov(FIELD_OF_VIEW);
            camera.set_projection(if self.perspective {
                ProjectionType::PERSPECTIVE
            } else {
                ProjectionType::ORTHOGONAL
            });
        }
    }
}

fn sighting(object: &Object, ctx: &FrameContext) -> Sighting {
    let bottom = object.properties.collision_box.min.y;
    let live_layer = ctx.observation.as_ref().filter(|layer| !layer.is_kept());
    Sighting {
        place: object.position.xz(),
        // Someone who stands on a slab or in snow is still on that level.
        level: Pos::node_at(object.position.y + bottom + 0.01),
        is_seen: live_layer.map(|layer| {
            object.properties.is_visible
                && layer.shows_actor(object.position.to_array(), bottom, |_| true)
        }),
    }
}
