//! `LuantiPlayerController`: the player's camera and hands.

mod cavalier_mode;
mod commands;
mod keys;
mod selection;

use godot::classes::notify::Node3DNotification;
use godot::classes::{Camera3D, ICamera3D, InputEvent, InputEventMouseMotion};
use godot::prelude::*;
use overseer_player::{Camera, CameraFrame, CameraSettings, Interactor, animate_own_model};
use overseer_world::{CameraMode, Controls, Target, World};

use self::cavalier_mode::CavalierMode;
use self::keys::Keys;
pub use self::keys::look;
use self::selection::SelectionMarks;
pub use self::selection::{Boxes, Cracks, edges};
use crate::axes;
use crate::editor;
use crate::frame::context::FrameContext;
use crate::luanti::session::{GoannaSession, with_frame};
use crate::node_ref::NodeRef;
use crate::render::entities::WieldedItem;
use overseer_client::Connection;

/// At a sensitivity of 1.
const RADIANS_A_PIXEL: f32 = 0.003;
const RADIANS_A_SECOND: f32 = 3.0;

/// The camera of a [GoannaSession]'s player. It steers the body, points, digs and places by the
/// project's input actions, and draws the wielded item, the selection and the cracks.
///
/// ```gdscript
/// var player := LuantiPlayerController.new()
/// player.session = $Session
/// add_child(player)
/// Input.mouse_mode = Input.MOUSE_MODE_CAPTURED
/// ```
#[derive(GodotClass)]
#[class(init, tool, base = Camera3D)]
pub struct LuantiPlayerController {
    /// The session whose player this is.
    #[export]
    session: NodeRef<GoannaSession>,
    /// Whether input reaches the player. Switching it off lets go of everything.
    #[export]
    #[init(val = true)]
    steering: bool,
    /// Up and down, in degrees, unless the server or zooming changes it.
    #[export(range = (30.0, 160.0))]
    #[init(val = 72.0)]
    field_of_view: f32,
    /// A factor on how far the mouse and the stick turn the head.
    #[export(range = (0.05, 10.0))]
    #[init(val = 1.0)]
    mouse_sensitivity: f32,
    /// Whether moving the mouse forward looks down.
    #[export]
    invert_mouse: bool,
    /// Whether the camera sways while walking and jolts when the player is hurt.
    #[export]
    #[init(val = true)]
    view_bobbing: bool,
    /// Whether the wielded item and the selection are drawn.
    #[export]
    #[init(val = true)]
    shows_hands: bool,
    state: PlayerState,
    /// Set while a `CavalierView` aims the hands.
    above: Option<CavalierMode>,
    /// Whether a script has been told that this overrides its controls.
    has_warned: bool,
    drawn: Option<(WieldedItem, SelectionMarks)>,
    base: Base<Camera3D>,
}

/// What starts afresh with each connection.
#[derive(Default)]
struct PlayerState {
    number: u64,
    keys: Keys,
    interactor: Interactor,
    camera: Camera,
    hp: u16,
    stride: f32,
}

#[godot_api]
impl ICamera3D for LuantiPlayerController {
    fn on_notification(&mut self, what: Node3DNotification) {
        if editor::is_running() {
            return;
        }
        match what {
            Node3DNotification::READY => {
                keys::add_missing_actions();
                self.base_mut().set_process(true);
            }
            Node3DNotification::PROCESS => {
                self.play();
                self.draw();
            }
            _ => {}
        }
    }

    fn get_configuration_warnings(&self) -> PackedStringArray {
        editor::needs([("Session", self.session.is_set())])
    }

    fn unhandled_input(&mut self, event: Gd<InputEvent>) {
        let Some(mut session) = self.session.get().filter(|_| self.steers()) else {
            return;
        };
        if let Ok(motion) = event.clone().try_cast::<InputEventMouseMotion>() {
            return self.turn_head(
                &mut session.bind_mut(),
                motion.get_screen_relative() * RADIANS_A_PIXEL,
            );
        }
        let action = keys::action_of(&event);
        self.state.keys.note(&event);
        // The body moves before our next turn, and should not be a frame late.
        let controls = self.controls(&mut session.bind_mut(), 0.0);
        session.bind_mut().controls = controls;
        let said = action.and_then(|action| {
            let mut session = session.bind_mut();
            commands::carry_out(
                action,
                session.connection.as_mut()?,
                &mut self.state.camera,
                controls.sneak,
            )
        });
        if let Some(text) = said {
            self.signals().announced().emit(&text);
        }
    }
}

#[godot_api]
impl LuantiPlayerController {
    /// A short line for the player, such as "Fly mode on".
    #[signal]
    fn announced(text: GString);

    /// What the player points at. Its `type` is `nothing`, `node` (with `name`, `under` and
    /// `above`) or `object` (with `name` and `is_player`).
    #[func]
    pub(crate) fn get_pointed(&self) -> VarDictionary {
        let cell = |cell: glam::IVec3| Vector3i::from_array(cell.to_array());
        let described = self.read(|world| match self.state.interactor.target() {
            Target::Nothing => None,
            Target::Node { under, above } => {
                let name = &world.defs.get(world.map.node(under)?.content).name;
                Some(vdict! { "type" => "node", "name" => name.as_str(), "under" => cell(under), "above" => cell(above) })
            }
            Target::Object(id) => {
                let object = world.objects.get(id)?;
                Some(vdict! { "type" => "object", "name" => object.name.as_str(), "is_player" => object.is_player })
            }
        });
        described.unwrap_or_else(|| vdict! { "type" => "nothing" })
    }

    /// The `infotext` of what the player points at, with the server's escapes.
    #[func]
    pub(crate) fn get_info_text(&self) -> String {
        let text = self.read(|world| match self.state.interactor.target() {
            Target::Nothing => None,
            Target::Node { under, .. } => Some(world.meta(under)?.field("infotext").to_owned()),
            Target::Object(id) => Some(world.objects.get(id)?.properties.infotext.clone()),
        });
        text.unwrap_or_default()
    }

    /// How far digging has got, from 0 to 1, or -1 when nothing is being dug.
    #[func]
    fn get_dig_progress(&self) -> f32 {
        self.state
            .interactor
            .crack()
            .map_or(-1.0, |(_, progress)| progress)
    }

    /// `first`, `third`, `third_front`, or `cavalier` while a [CavalierView] shows.
    #[func]
    pub(crate) fn get_camera_mode(&self) -> GString {
        match self.read(|world| self.state.camera.mode(world)) {
            _ if self.above.is_some() => "cavalier".into(),
            CameraMode::Third => "third".into(),
            CameraMode::ThirdFront => "third_front".into(),
            _ => "first".into(),
        }
    }

    /// The wielded slot of the hotbar, counted from 0.
    #[func]
    fn get_wield_index(&self) -> i64 {
        self.read(|world| world.wield_index as i64)
    }

    /// Wields a slot of the hotbar, if there is such a slot.
    #[func]
    fn wield(&mut self, index: i64) {
        if let (Some(mut session), Ok(index)) = (self.session.get(), usize::try_from(index))
            && let Some(connection) = &mut session.bind_mut().connection
        {
            connection.wield(index);
        }
    }
}

impl LuantiPlayerController {
    fn read<T: Default>(&self, read: impl FnOnce(&World) -> T) -> T {
        self.session
            .get()
            .map(|session| session.bind().read(read))
            .unwrap_or_default()
    }

    /// A planning view has the input for as long as it is open, whatever `steering` says.
    pub(crate) fn steers(&self) -> bool {
        let is_free = |connection: &Connection| connection.is_up() && !connection.is_planning();
        self.steering
            && self.base().is_processing()
            && self
                .session
                .get()
                .is_some_and(|session| session.bind().connection.as_ref().is_some_and(is_free))
    }

    fn turn_head(&self, session: &mut GoannaSession, turn: Vector2) {
        // A narrow view turns as far on the screen as a wide one.
        let zoom = (self.base().get_fov() / self.field_of_view).min(1.0);
        let down = if self.invert_mouse { -1.0 } else { 1.0 };
        if self.above.is_none() {
            session.turn(turn * Vector2::new(1.0, down) * self.mouse_sensitivity * zoom);
        }
    }

    fn window(&self) -> Vector2 {
        let viewport = self.base().get_viewport();
        viewport.map_or(Vector2::ONE, |viewport| viewport.get_visible_rect().size)
    }

    fn play(&mut self) {
        let Some(mut session) = self.session.get() else {
            return;
        };
        let (steers, window) = (self.steers(), self.window());
        let mut bound = session.bind_mut();
        if self.state.number != bound.visit {
            self.state = PlayerState {
                number: bound.visit,
                ..PlayerState::default()
            };
        }
        let Some(seconds) = bound.connection.as_ref().map(|c| c.frame_seconds) else {
            return;
        };
        let scope = bound.budget.begin();
        if steers {
            self.turn_head(
                &mut bound,
                keys::look() * RADIANS_A_SECOND * seconds.min(0.1),
            );
            self.state.keys.drop_released();
        } else {
            self.state.keys = Keys::default();
        }
        let settings = CameraSettings {
            field_of_view: self.field_of_view,
            aspect: window.x.max(1.0) / window.y.max(1.0),
            stride: self.view_bobbing.then_some(self.state.stride),
        };
        let played = bound
            .connection
            .as_mut()
            .map(|connection| self.state.step(connection, settings, self.above.as_mut()));
        self.state.keys.end_frame();
        if std::mem::take(&mut bound.has_script_controls)
            && !std::mem::replace(&mut self.has_warned, true)
        {
            godot_warn!(
                "set_controls has no effect, because a LuantiPlayerController steers this session. Unset that node's session."
            );
        }
        bound.controls = if steers {
            self.controls(&mut bound, seconds)
        } else {
            Controls::default()
        };
        bound.budget.end(scope);
        drop(bound);
        let Some((shot, form)) = played else { return };
        let rotation = Basis::from_quaternion(axes::rotation(shot.rotation));
        self.base_mut()
            .set_global_transform(Transform3D::new(rotation, axes::point(shot.position)));
        self.base_mut().set_fov(shot.field_of_view);
        if let Some(position) = form {
            let _reentrant = self.base_mut();
            session
                .signals()
                .node_form_wanted()
                .emit(Vector3i::from_array(position.to_array()));
        }
    }

    fn draw(&mut self) {
        let (session, mut drawn) = (self.session.clone(), self.drawn.take());
        let is_shown = self.shows_hands && self.base().is_current() && self.above.is_none();
        let window = self.window();
        let (interactor, stride) = (self.state.interactor.clone(), self.state.stride);
        let mut parent = self.to_gd().upcast::<Node>();
        let reentrant = self.base_mut();
        let has_new_item = with_frame(&session, |ctx| {
            drawn.take_if(|(held, _)| FrameContext::outdates(ctx, &held.asset_cache.assets));
            let Some(ctx) = ctx else { return false };
            let (held, marks) = drawn.get_or_insert_with(|| {
                (
                    WieldedItem::new(ctx, &mut parent),
                    SelectionMarks::new(&mut parent),
                )
            });
            let (world, is_shown) = (&ctx.world, is_shown && !ctx.is_planning);
            marks.show(ctx, is_shown.then_some(&interactor));
            let has_new_item = held.apply_appearance(ctx);
            let is_before_the_eye = is_shown && world.hp > 0 && !world.viewpoint.is_outside;
            held.show(
                world,
                (is_before_the_eye && !has_new_item).then(|| interactor.arm.pose(stride)),
                window,
            );
            has_new_item
        });
        drop(reentrant);
        self.drawn = drawn;
        if has_new_item {
            self.state.interactor.arm.draw();
        }
    }
}

impl PlayerState {
    /// Gives the camera, and the node whose form should open.
    fn step(
        &mut self,
        connection: &mut Connection,
        settings: CameraSettings,
        above: Option<&mut CavalierMode>,
    ) -> (CameraFrame, Option<glam::IVec3>) {
        let seconds = connection.frame_seconds;
        self.stride = connection.mover.stride();
        if std::mem::replace(&mut self.hp, connection.world.hp) > self.hp {
            self.camera.flinch();
        }
        let last_slot = connection.world.hotbar_len().saturating_sub(1);
        connection.wield(connection.world.wield_index.min(last_slot));
        let mut shot = self.camera.step(&connection.world, settings, seconds);
        let half_height = (shot.field_of_view.to_radians() / 2.0).tan();
        connection.field_of_view =
            2.0 * (half_height * settings.aspect.max(1.0)).atan().to_degrees();
        connection.looks_back = shot.aim.is_none();
        let aim = above.map(|above| above.step(connection, &mut shot));
        let world = connection.world_mut();
        world.viewpoint.is_outside = aim.is_some() || self.camera.mode(world) != CameraMode::First;
        if world.viewpoint.is_outside {
            animate_own_model(world);
        }
        let actions = match aim {
            Some(aim) => self
                .interactor
                .step_at(world, aim, self.keys.buttons(), seconds),
            None => self
                .interactor
                .step(world, shot.aim, self.keys.buttons(), seconds),
        };
        let form = actions
            .into_iter()
            .filter_map(|action| connection.carry_out(action))
            .last();
        (shot, form)
    }
}
