//! `LuantiLocalServer`: a private server for one world.

use godot::classes::notify::NodeNotification;
use godot::prelude::*;
use overseer_local_server::server::{ADDRESS, zone_program_name};
use overseer_local_server::world::Modpack;
use overseer_local_server::{JoinInfo, ServeRequest, ServerEvent, ServerThread};

use super::{path_of, sentence, text_of};
use crate::editor;
use crate::luanti::session::GoannaSession;
use crate::script_enum::{EnumValue, ScriptEnum};

/// A Luanti server for one local world, on loopback, unannounced and behind the world's key.
///
/// It saves and stops when this node is freed, and when the program ends in any way.
///
/// ```gdscript
/// var server := LuantiLocalServer.new()
/// add_child(server)
/// server.start("user://worlds/valley", "", "")
/// await server.started
/// server.join($Session)
/// ```
#[derive(GodotClass)]
#[class(init, tool, base = Node)]
pub struct LuantiLocalServer {
    /// The folder of the Overseer modpack, which is copied into a world at each start, if the
    /// world is to have it.
    #[export(dir)]
    #[init(val = "res://addons/overseer/modpack".into())]
    modpack: GString,
    /// The folder of the program `overseer-zone`, which is run beside the server. With none, there
    /// are no markers.
    #[export(dir)]
    #[init(val = "res://addons/overseer/bin".into())]
    zone_folder: GString,
    /// Whether worlds take the settings in the player's own `minetest.conf`.
    #[export]
    #[init(val = true)]
    uses_player_settings: bool,
    server_thread: Option<ServerThread>,
    /// Present while it can be joined.
    join_info: Option<JoinInfo>,
    base: Base<Node>,
}

#[godot_api]
impl INode for LuantiLocalServer {
    fn on_notification(&mut self, what: NodeNotification) {
        if what == NodeNotification::PROCESS {
            self.advance();
        }
    }

    fn get_configuration_warnings(&self) -> PackedStringArray {
        let zone = path_of(&self.zone_folder).join(zone_program_name());
        let lacks_zone = !self.zone_folder.is_empty() && !zone.is_file();
        let lacks_modpack = !path_of(&self.modpack).join("modpack.conf").is_file();
        let warnings = [
            lacks_modpack.then_some("Modpack must be a folder that holds a modpack.conf."),
            lacks_zone.then_some(
                "Zone Folder has no overseer-zone for this system, so there will be no markers.",
            ),
        ];
        warnings.into_iter().flatten().map(GString::from).collect()
    }
}

impl ScriptEnum for Modpack {
    type Class = LuantiLocalServer;
    const NAME: &str = "ModpackUse";
    const VALUES: &[(Self, i64, &str)] = &[
        (Self::IfAgreed, 0, "MODPACK_IF_AGREED"),
        (Self::Add, 1, "MODPACK_ADD"),
        (Self::Skip, 2, "MODPACK_SKIP"),
    ];
}

#[godot_api]
impl LuantiLocalServer {
    /// The world gets the modpack, unless [method LuantiLocalWorlds.needs_consent].
    #[cfg(false)]
    #[constant]
    const MODPACK_IF_AGREED: i32 = 0;
    /// The player has agreed that the world gets the modpack.
    #[cfg(false)]
    #[constant]
    const MODPACK_ADD: i32 = 1;
    /// The world is played without the modpack. One that has it already fails to start.
    #[cfg(false)]
    #[constant]
    const MODPACK_SKIP: i32 = 2;

    /// It can be joined.
    #[signal]
    fn started();
    /// After [method stop] or [method remove_overseer], the world is saved and free.
    #[signal]
    fn stopped();
    /// It did not start, or has ended badly or unasked. The cause is the errors in its log, and
    /// that and the log's path may be empty.
    #[signal]
    fn failed(reason: GString, cause: GString, log_file: GString);

    /// Starts serving an existing world, unless it is running. With no name, the player is
    /// the world's first; with no password, it is the world's key.
    #[func]
    fn start(
        &mut self,
        folder: GString,
        player_name: String,
        password: String,
        #[opt(default = EnumValue::from(Modpack::IfAgreed))] modpack_use: EnumValue<Modpack>,
    ) -> bool {
        let Some(modpack_use) = modpack_use.get() else {
            return false;
        };
        let given = |text: String| (!text.is_empty()).then_some(text);
        let order = ServeRequest {
            dir: path_of(&folder),
            modpack: path_of(&self.modpack),
            modpack_use,
            zone: (!self.zone_folder.is_empty())
                .then(|| path_of(&self.zone_folder).join(zone_program_name())),
            player: given(player_name),
            password: given(password),
            uses_player_settings: self.uses_player_settings,
        };
        self.begin(|| ServerThread::start(order))
    }

    /// Starts taking the modpack, its nodes and records, and our files and accounts out of a closed
    /// world, unless it is running. [signal stopped] or [signal failed] follows.
    #[func]
    fn remove_overseer(&mut self, folder: GString) -> bool {
        let (dir, modpack) = (path_of(&folder), path_of(&self.modpack));
        self.begin(|| ServerThread::remove_overseer(dir, modpack))
    }

    /// Connects a session as the world's player, if the server has started.
    #[func]
    fn join(&mut self, mut session: Gd<GoannaSession>) -> bool {
        let Some(join_info) = &self.join_info else {
            return false;
        };
        let arguments = [
            ADDRESS.to_variant(),
            join_info.port.to_variant(),
            join_info.player.to_variant(),
            join_info.password.to_variant(),
        ];
        let _reentrant = self.base_mut();
        session.call("connect_to_server", &arguments);
        true
    }

    /// Has a running server save and stop. [signal stopped] or [signal failed] follows.
    #[func]
    fn stop(&mut self) {
        self.join_info = None;
        if let Some(server_thread) = &mut self.server_thread {
            server_thread.stop();
        }
    }

    /// True from [method start] or [method remove_overseer] until [signal stopped] or [signal failed].
    #[func]
    fn is_running(&self) -> bool {
        self.server_thread.is_some()
    }

    /// Its UDP port on 127.0.0.1, or 0 while it cannot be joined.
    #[func]
    fn get_port(&self) -> i64 {
        self.join_info
            .as_ref()
            .map_or(0, |join_info| join_info.port.into())
    }

    /// Its process id, or 0 while it cannot be joined.
    #[func]
    fn get_process_id(&self) -> i64 {
        self.join_info
            .as_ref()
            .map_or(0, |join_info| join_info.process_id.into())
    }
}

impl LuantiLocalServer {
    fn begin(&mut self, server_thread: impl FnOnce() -> ServerThread) -> bool {
        if editor::is_running() {
            godot_warn!("{}", editor::STAYS_OFFLINE);
            return false;
        }
        if self.is_running() {
            return false;
        }
        self.server_thread = Some(server_thread());
        self.base_mut().set_process(true);
        true
    }

    fn advance(&mut self) {
        let Some(server_thread) = &self.server_thread else {
            return;
        };
        match server_thread.poll() {
            Some(ServerEvent::Started(join_info)) if !server_thread.is_stopping() => {
                self.join_info = Some(join_info);
                self.signals().started().emit();
            }
            Some(ServerEvent::Ended(end)) => {
                (self.server_thread, self.join_info) = (None, None);
                match end {
                    Ok(()) => self.signals().stopped().emit(),
                    Err(failure) => self.signals().failed().emit(
                        &sentence(failure.reason),
                        &failure.cause,
                        &failure.log.as_deref().map(text_of).unwrap_or_default(),
                    ),
                }
            }
            _ => {}
        }
    }
}
