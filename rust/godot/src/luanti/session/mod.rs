//! `GoannaSession`: the connection, as scripts see it.

mod dictionaries;
mod frame;
mod meshing;
mod queries;
mod state;

use std::error::Error;
use std::path::PathBuf;
use std::rc::Rc;
use std::time::Duration;

use glam::Vec2;
use godot::classes::notify::NodeNotification;
use godot::classes::{DirAccess, Os, ProjectSettings};
use godot::prelude::*;
use overseer_session::{Access, Command, Config, language_of};
use overseer_world::{Controls, World};

pub use self::frame::with_frame;
pub use self::state::ConnectionState;
use crate::editor;
use crate::frame::assets::Assets;
use crate::node_ref::NodeRef;
use crate::script_enum::EnumValue;
use overseer_client::{Connection, FrameBudget, SessionSignal};

/// A connection to a Luanti server, the world that it has sent, and the player's body in it.
///
/// Positions are the server's, in nodes, unless a method says that it gives Godot's.
///
/// ```gdscript
/// var session := GoannaSession.new()
/// add_child(session)
/// session.failed.connect(printerr)
/// session.connect_to_server("127.0.0.1", 30000, "ana", "")
/// while session.get_state() != GoannaSession.STATE_PLAYING:
///     await session.state_changed
/// session.send_chat("Hello")
/// ```
#[derive(GodotClass)]
#[class(init, tool, base = Node)]
pub struct GoannaSession {
    /// How far away the server should send the map, in nodes.
    #[export(range = (32.0, 512.0))]
    #[init(val = 120.0)]
    view_range: f32,
    /// How many seconds the server may stay silent before the connection fails.
    #[export(range = (1.0, 120.0))]
    #[init(val = 30.0)]
    timeout: f32,
    /// Folders of textures that replace the server's, the first foremost. Read when connecting.
    #[export]
    texture_packs: PackedStringArray,
    /// Luanti's code for the language of the server's text, such as `de` or `pt_BR`. It begins as
    /// the system's, and counts from the next connection.
    #[var]
    #[init(val = language_of(&Os::singleton().get_locale().to_string()).into())]
    language: GString,
    pub(crate) controls: Controls,
    /// Whether a script has set `controls` since a player controller last did.
    pub(crate) has_script_controls: bool,
    /// Rises whenever a script connects or disconnects.
    pub(crate) visit: u64,
    pub(crate) connection: Option<Connection>,
    /// They are the connection's, once it has baked them.
    assets: Option<Rc<Assets>>,
    pub(crate) budget: FrameBudget,
    base: Base<Node>,
}

#[godot_api]
impl INode for GoannaSession {
    fn on_notification(&mut self, what: NodeNotification) {
        if editor::is_running() {
            return;
        }
        match what {
            NodeNotification::READY => {
                self.base_mut().set_process(true);
                // The renderers draw what this frame brought.
                self.base_mut().set_process_priority(-1);
            }
            NodeNotification::PROCESS => self.advance(),
            _ => {}
        }
    }

    fn get_configuration_warnings(&self) -> PackedStringArray {
        let folders = self.texture_packs.as_slice().iter();
        (folders.filter(|folder| !DirAccess::dir_exists_absolute(*folder)))
            .map(|folder| GString::from(&format!("The texture pack \"{folder}\" is not a folder.")))
            .collect()
    }
}

#[godot_api]
impl GoannaSession {
    /// Not connected.
    #[cfg(false)]
    #[constant]
    const STATE_DISCONNECTED: i32 = 0;
    /// Looking for the server.
    #[cfg(false)]
    #[constant]
    const STATE_CONNECTING: i32 = 1;
    /// Registering, or proving the password.
    #[cfg(false)]
    #[constant]
    const STATE_LOGGING_IN: i32 = 2;
    /// Receiving and decoding definitions and media. The player is not in the world yet.
    #[cfg(false)]
    #[constant]
    const STATE_LOADING: i32 = 3;
    /// In the world.
    #[cfg(false)]
    #[constant]
    const STATE_PLAYING: i32 = 4;

    /// [method get_state] has changed.
    #[signal]
    pub fn state_changed(state: EnumValue<ConnectionState>);
    /// This much of the media is at hand, from 0 to 1.
    #[signal]
    fn progress_changed(fraction: f64);
    /// The connection has ended, for a reason that a player can read.
    #[signal]
    fn failed(reason: GString);
    /// The server has added an image or a model during play.
    #[signal]
    fn media_added(file_name: GString);
    /// A line of chat, translated and without colours.
    #[signal]
    fn chat_received(text: GString);
    /// The same line in pieces, each with its `text` and its `color`.
    #[signal]
    pub fn chat_spans_received(spans: Array<VarDictionary>);
    /// The player has right-clicked a node that has a form of its own.
    #[signal]
    pub fn node_form_wanted(position: Vector3i);
    /// The player has lost hit points, and should notice.
    #[signal]
    pub fn hurt(amount: i32);
    /// The server shows a form, or closes it when the formspec is empty.
    #[signal]
    pub fn formspec_received(form_name: GString, formspec: GString);
    /// The server's answer to [method join_channel].
    #[signal]
    fn channel_joined(channel: GString, ok: bool);
    /// A message on a channel other than the overseer view's. The server's has no sender.
    #[signal]
    fn channel_message_received(channel: GString, sender: GString, message: GString);
    /// A HUD element was added, changed or removed.
    #[signal]
    fn hud_changed();
    /// The player has this many hit points now.
    #[signal]
    fn health_changed(hp: i32);
    /// Whether [method change_password] had the right old password. The chat confirms a change.
    #[signal]
    fn password_answered(is_accepted: bool);

    /// Starts joining, leaving any other server first. A new name is registered.
    #[func]
    fn connect_to_server(&mut self, address: String, port: i64, name: String, password: String) {
        self.join(&address, port, &name, password, Access::LogInOrRegister);
    }

    /// As [method connect_to_server], but it fails if the server has no account of this name.
    #[func]
    fn log_in_to_server(&mut self, address: String, port: i64, name: String, password: String) {
        self.join(&address, port, &name, password, Access::LogIn);
    }

    /// As [method connect_to_server], but it fails if the server has an account of this name.
    #[func]
    fn register_on_server(&mut self, address: String, port: i64, name: String, password: String) {
        self.join(&address, port, &name, password, Access::Register);
    }

    /// Leaves the server.
    #[func]
    fn disconnect_from_server(&mut self) {
        self.visit += 1;
        if let Some(connection) = self.connection.as_mut().filter(|c| c.is_up()) {
            connection.close();
            self.signals()
                .state_changed()
                .emit(EnumValue::from(ConnectionState::Disconnected));
        }
    }

    /// How far joining has got.
    #[func]
    fn get_state(&self) -> EnumValue<ConnectionState> {
        self.state().into()
    }

    /// Says something, or runs a `/command`. Like every `send_` method, false when not sent.
    #[func]
    fn send_chat(&mut self, text: String) -> bool {
        self.send(Command::Chat(text))
    }

    /// Changes the player's password. [signal password_answered] follows.
    #[func]
    fn change_password(&mut self, old: String, new: String) -> bool {
        let (old, new) = (old.into(), new.into());
        self.send(Command::ChangePassword { old, new })
    }

    /// Answers a form with names and values.
    #[func]
    fn send_fields(&mut self, form_name: String, fields: VarDictionary) -> bool {
        let pairs = fields.iter_shared();
        self.send(Command::Fields {
            form: form_name,
            fields: pairs.map(|(k, v)| (k.to_string(), v.to_string())).collect(),
        })
    }

    /// Joins a mod channel. [signal channel_joined] answers.
    #[func]
    fn join_channel(&mut self, channel: String) -> bool {
        self.send(Command::JoinChannel(channel))
    }

    /// Leaves a mod channel.
    #[func]
    fn leave_channel(&mut self, channel: String) -> bool {
        self.send(Command::LeaveChannel(channel))
    }

    /// Writes to a mod channel.
    #[func]
    fn send_channel_message(&mut self, channel: String, message: String) -> bool {
        self.send(Command::ChannelMessage { channel, message })
    }

    /// Holds these controls until the next call. In `walk`, x is right and y is forward.
    /// They have no effect while a [LuantiPlayerController] has this session.
    #[func]
    fn set_controls(&mut self, walk: Vector2, jump: bool, sneak: bool) {
        if walk.is_finite() {
            let walk = Vec2::new(walk.x, walk.y);
            self.has_script_controls = true;
            self.controls = Controls {
                walk,
                jump,
                sneak,
                ..self.controls
            };
        }
    }

    /// Turns the head right by x and down by y, in radians.
    #[func]
    pub(crate) fn turn(&mut self, by: Vector2) {
        if let Some(connection) = self.connection.as_mut().filter(|_| by.is_finite()) {
            let body = &mut connection.world_mut().body;
            body.yaw = (body.yaw - by.x.to_degrees()).rem_euclid(360.0);
            body.pitch = (body.pitch + by.y.to_degrees()).clamp(-89.5, 89.5);
        }
    }

    /// The main thread's time in this session and its renderers, over their latest frame.
    #[func]
    fn get_frame_cpu_ms(&self) -> f64 {
        milliseconds(self.budget.latest())
    }

    /// Counters for the latest connection: `protocol`, `blocks_held`, `blocks_received`,
    /// `blocks_unmeshed`, `mesh_cpu_ms`, `frame_cpu_ms_p99`, `layers_accepted`, `layers_prefetched`,
    /// `layers_late`, `layers_rejected`, `messages_from_players` and `problem_count`. `problems` has a
    /// line for each distinct thing that could not be handled.
    #[func]
    fn get_stats(&self) -> VarDictionary {
        let Some(connection) = &self.connection else {
            return VarDictionary::new();
        };
        let layers = connection.channel.client.stats();
        let faults = layers
            .recent_faults
            .iter()
            .map(|fault| format!("overseer channel: {fault}"));
        let models = self
            .assets
            .iter()
            .flat_map(|assets| assets.library.approximations());
        let lines = connection
            .problems
            .lines()
            .into_iter()
            .chain(models)
            .chain(faults);
        vdict! {
            "protocol" => connection.protocol,
            "blocks_held" => connection.world.map.blocks().len() as i64,
            "blocks_received" => connection.blocks_received as i64,
            "blocks_unmeshed" => connection.unmeshed.borrow().waiting() as i64,
            "mesh_cpu_ms" => milliseconds(connection.workers.mesh_time()),
            "frame_cpu_ms_p99" => milliseconds(self.budget.p99()),
            "layers_accepted" => layers.layers_accepted as i64,
            "layers_prefetched" => layers.layers_prefetched as i64,
            "layers_late" => layers.layers_late as i64,
            "layers_rejected" => layers.layers_rejected as i64,
            "messages_from_players" => layers.from_players as i64,
            "problem_count" => (connection.problems.count() + layers.faults) as i64,
            "problems" => &lines.map(|line| GString::from(&line)).collect::<PackedStringArray>(),
        }
    }
}

impl GoannaSession {
    fn join(&mut self, address: &str, port: i64, name: &str, password: String, access: Access) {
        self.disconnect_from_server();
        match self.start_connection(address, port, name, password, access) {
            Ok(connection) => {
                (self.connection, self.assets) = (Some(connection), None);
                self.warn_if_outside_tree();
            }
            // Deferred like every other failure, so that `await failed` after this call hears it.
            Err(error) => {
                let arguments = vslice!["failed", error.to_string()];
                self.base_mut().call_deferred("emit_signal", arguments);
            }
        }
    }

    fn start_connection(
        &self,
        address: &str,
        port: i64,
        name: &str,
        password: String,
        access: Access,
    ) -> Result<Connection, Box<dyn Error>> {
        let port = u16::try_from(port)
            .map_err(|_| format!("{port} is not a port: it must be from 1 to 65535."))?;
        if editor::is_running() {
            return Err(editor::STAYS_OFFLINE.into());
        }
        let config = Config {
            password: password.into(),
            access,
            language: self.language.to_string(),
            cache_dir: Some(cache_dir()),
            timeout: Duration::try_from_secs_f32(self.timeout)?,
            ..Config::new(address, port, name)
        };
        let settings = ProjectSettings::singleton();
        let packs = (self.texture_packs.as_slice().iter())
            .map(|path| settings.globalize_path(path).to_string().into());
        Connection::start(config, packs.collect())
    }

    fn advance(&mut self) {
        self.budget.next_frame();
        let Some(connection) = &mut self.connection else {
            return;
        };
        let scope = self.budget.begin();
        if let Some(baked) = connection.poll_assets() {
            let assets = Assets::upload(baked);
            // Forms and scripts hold on to the old one's textures.
            if let Some(old) = &self.assets {
                assets.canvas.swap(&old.canvas);
            }
            self.assets = Some(Rc::new(assets));
        }
        let signals = connection.receive(scope.deadline);
        connection.step(self.controls, self.view_range);
        self.budget.end(scope);
        // A handler may leave the server, and then what else it said is void.
        let visit = self.visit;
        for signal in signals {
            if self.visit == visit {
                self.announce(signal);
            }
        }
    }

    pub(crate) fn state(&self) -> ConnectionState {
        match &self.connection {
            Some(connection) if connection.is_up() => connection.state.into(),
            _ => ConnectionState::Disconnected,
        }
    }

    pub(crate) fn is_playing(&self) -> bool {
        self.state() == ConnectionState::Playing
    }

    /// The check waits, because a script may add the node right after connecting it.
    fn warn_if_outside_tree(&self) {
        let session = NodeRef::new(Some(self.to_gd()));
        let check = move |_: &[&Variant]| {
            if session
                .get()
                .is_some_and(|session| !session.is_inside_tree())
            {
                godot_warn!(
                    "This GoannaSession is not in the scene tree, so it cannot finish connecting. Add it to the tree."
                );
            }
        };
        Callable::from_fn("warn_if_outside_tree", check).call_deferred(&[]);
    }

    pub(crate) fn send(&self, command: Command) -> bool {
        self.connection.as_ref().is_some_and(|c| c.send(command))
    }

    pub(crate) fn read<T: Default>(&self, read: impl FnOnce(&World) -> T) -> T {
        self.connection
            .as_ref()
            .map(|c| read(&c.world))
            .unwrap_or_default()
    }

    fn announce(&mut self, signal: SessionSignal) {
        let mut signals = self.signals();
        match signal {
            SessionSignal::State(state) => signals
                .state_changed()
                .emit(EnumValue::from(ConnectionState::from(state))),
            SessionSignal::Progress(fraction) => signals.progress_changed().emit(fraction),
            SessionSignal::Media(name) => signals.media_added().emit(&name),
            SessionSignal::Chat(spans) => {
                let text: String = spans.iter().map(|span| span.text.as_str()).collect();
                signals.chat_received().emit(&text);
                let spans: Array<_> = spans.iter().map(dictionaries::span).collect();
                self.signals().chat_spans_received().emit(&spans);
            }
            SessionSignal::Formspec(name, text) => signals.formspec_received().emit(&name, &text),
            SessionSignal::ChannelMessage(channel, sender, text) => {
                signals
                    .channel_message_received()
                    .emit(&channel, &sender, &text);
            }
            SessionSignal::ChannelJoined(channel, ok) => {
                signals.channel_joined().emit(&channel, ok)
            }
            SessionSignal::Hud => signals.hud_changed().emit(),
            SessionSignal::PasswordAnswered(is_accepted) => {
                signals.password_answered().emit(is_accepted)
            }
            SessionSignal::Health(hp, damage) => {
                signals.health_changed().emit(i32::from(hp));
                if damage > 0 {
                    self.signals().hurt().emit(i32::from(damage));
                }
            }
            SessionSignal::Ended => signals
                .state_changed()
                .emit(EnumValue::from(ConnectionState::Disconnected)),
            SessionSignal::Failed(failure) => signals.failed().emit(&failure.to_string()),
        }
    }
}

fn milliseconds(time: Duration) -> f64 {
    time.as_secs_f64() * 1000.0
}

fn cache_dir() -> PathBuf {
    let own = || PathBuf::from(Os::singleton().get_user_data_dir().to_string()).join("media");
    std::env::var_os("OVERSEER_CACHE").map_or_else(own, PathBuf::from)
}
