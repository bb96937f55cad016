//! `LocalServer`: a private server for one world.

use godot::classes::notify::NodeNotification;
use godot::prelude::*;
use overseer_host::server::{ADDRESS, zone_program_name};
use overseer_host::{Hosting, News, Way};

use super::{path_of, sentence, text_of};
use crate::editor;
use crate::session::GoannaSession;

/// A Luanti server for one local world, on loopback, unannounced and behind the world's key.
///
/// It saves and stops when this node is freed, and when the program ends in any way.
#[derive(GodotClass)]
#[class(init, tool, base = Node)]
pub struct LocalServer {
    /// The folder of the Overseer modpack, which is copied into a world at each start.
    #[export(dir)]
    #[init(val = "res://addons/overseer/modpack".into())]
    modpack: GString,
    /// The folder of the program `overseer-zone`, which is run beside the server. With none, there
    /// are no markers.
    #[export(dir)]
    #[init(val = "res://addons/overseer/bin".into())]
    zone_folder: GString,
    hosting: Option<Hosting>,
    /// Present while it can be joined.
    way: Option<Way>,
    base: Base<Node>,
}

#[godot_api]
impl INode for LocalServer {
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

#[godot_api]
impl LocalServer {
    /// It can be joined.
    #[signal]
    fn started();
    /// After [method stop], the world is saved and free.
    #[signal]
    fn stopped();
    /// It did not start, or has ended badly or unasked. The cause is the errors in its log, and
    /// that and the log's path may be empty.
    #[signal]
    fn failed(reason: GString, cause: GString, log_file: GString);

    /// Starts serving an existing world, unless it is running. With no name, the player is
    /// the world's first; with no password, it is the world's key.
    #[func]
    fn start(&mut self, folder: GString, player_name: String, password: String) -> bool {
        if editor::is_running() {
            godot_warn!("{}", editor::STAYS_OFFLINE);
            return false;
        }
        if self.is_running() {
            return false;
        }
        let given = |text: String| (!text.is_empty()).then_some(text);
        self.hosting = Some(Hosting::start(
            path_of(&folder),
            path_of(&self.modpack),
            (!self.zone_folder.is_empty())
                .then(|| path_of(&self.zone_folder).join(zone_program_name())),
            given(player_name),
            given(password),
        ));
        self.base_mut().set_process(true);
        true
    }

    /// Connects a session as the world's player, if the server has started.
    #[func]
    fn join(&mut self, mut session: Gd<GoannaSession>) -> bool {
        let Some(way) = &self.way else { return false };
        let arguments = [
            ADDRESS.to_variant(),
            way.port.to_variant(),
            way.player.to_variant(),
            way.password.to_variant(),
        ];
        let _reentrant = self.base_mut();
        session.call("connect_to_server", &arguments);
        true
    }

    /// Has a running server save and stop. [signal stopped] or [signal failed] follows.
    #[func]
    fn stop(&mut self) {
        self.way = None;
        if let Some(hosting) = &mut self.hosting {
            hosting.stop();
        }
    }

    /// True from [method start] until [signal stopped] or [signal failed].
    #[func]
    fn is_running(&self) -> bool {
        self.hosting.is_some()
    }

    /// Its UDP port on 127.0.0.1, or 0 while it cannot be joined.
    #[func]
    fn get_port(&self) -> i64 {
        self.way.as_ref().map_or(0, |way| way.port.into())
    }

    /// Its process id, or 0 while it cannot be joined.
    #[func]
    fn get_process_id(&self) -> i64 {
        self.way.as_ref().map_or(0, |way| way.process_id.into())
    }
}

impl LocalServer {
    fn advance(&mut self) {
        let Some(hosting) = &self.hosting else { return };
        match hosting.poll() {
            Some(News::Started(way)) if !hosting.is_stopping() => {
                self.way = Some(way);
                self.signals().started().emit();
            }
            Some(News::Ended(end)) => {
                (self.hosting, self.way) = (None, None);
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
