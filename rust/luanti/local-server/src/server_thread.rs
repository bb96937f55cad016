//! A world served for its one player, tended on a thread so that a game never waits for it.

use std::path::{Path, PathBuf};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError, Sender};
use std::thread::{self, JoinHandle};

use anyhow::{Result, bail};

use crate::Luanti;
use crate::process::interrupt::POLL;
use crate::server::Server;
use crate::world::{Modpack, Players, World};

/// The way into a server that has started. It has no `Debug`, because of the password.
pub struct JoinInfo {
    /// On loopback.
    pub port: u16,
    /// The name to join under.
    pub player: String,
    /// That name's password.
    pub password: String,
    /// The server's.
    pub process_id: u32,
}

/// Why a server did not start, or ended unasked.
pub struct Failure {
    /// What happened.
    pub reason: String,
    /// The errors in the server's log, if any.
    pub cause: String,
    /// The log, if the server got that far.
    pub log: Option<PathBuf>,
}

/// What has become of a [`ServerThread`].
pub enum ServerEvent {
    /// It can be joined.
    Started(JoinInfo),
    /// The server is gone and the world is unlocked. Nothing follows this.
    Ended(Result<(), Failure>),
}

/// Dropping it waits until the world is saved.
pub struct ServerThread {
    /// Never sent on: the thread stops the server when it is dropped.
    wanted: Option<Sender<()>>,
    events: Receiver<ServerEvent>,
    thread: Option<JoinHandle<()>>,
}

/// What a [`ServerThread`] is to serve, and to whom.
pub struct ServeRequest {
    /// An existing world.
    pub dir: PathBuf,
    /// The modpack's folder.
    pub modpack: PathBuf,
    /// Whether the world is to have the modpack.
    pub modpack_use: Modpack,
    /// The zone's program, which runs if the world has the modpack.
    pub zone: Option<PathBuf>,
    /// The world's first, if none is named.
    pub player: Option<String>,
    /// The world's key, if none is given.
    pub password: Option<String>,
    /// Whether the player's `minetest.conf` counts.
    pub uses_player_settings: bool,
}

impl ServerThread {
    /// Opens a world and starts its server.
    pub fn start(order: ServeRequest) -> Self {
        Self::run(move |is_wanted, tell| {
            let (mut server, way) = spawn(&order).map_err(|error| failure(&error, None))?;
            let zone = order.zone.filter(|_| server.world.has_modpack());
            tend(&mut server, zone.as_deref(), way, is_wanted, tell)
                .map_err(|error| failure(&error, Some(&server)))
        })
    }

    /// Does [`World::remove_overseer`], which cannot be stopped. Only [`ServerEvent::Ended`] follows.
    pub fn remove_overseer(dir: PathBuf, modpack: PathBuf) -> Self {
        let remove = move || World::resume(&dir)?.remove_overseer(&Luanti::find()?, &modpack);
        Self::run(move |_, _| remove().map_err(|error| failure(&error, None)))
    }

    fn run(
        job: impl FnOnce(&Receiver<()>, &Sender<ServerEvent>) -> Result<(), Failure> + Send + 'static,
    ) -> Self {
        let (wanted, is_wanted) = mpsc::channel();
        let (tell, events) = mpsc::channel();
        let thread = thread::spawn(move || {
            let end = job(&is_wanted, &tell);
            // The receiver outlives this thread.
            let _ = tell.send(ServerEvent::Ended(end));
        });
        Self {
            wanted: Some(wanted),
            events,
            thread: Some(thread),
        }
    }

    /// Has the server save and stop. [`ServerEvent::Ended`] follows.
    pub fn stop(&mut self) {
        self.wanted = None;
    }

    /// Whether [`Self::stop`] has been called.
    pub fn is_stopping(&self) -> bool {
        self.wanted.is_none()
    }

    /// The next thing that has happened, if any has.
    pub fn poll(&self) -> Option<ServerEvent> {
        self.events.try_recv().ok()
    }
}

impl Drop for ServerThread {
    fn drop(&mut self) {
        self.stop();
        if let Some(thread) = self.thread.take() {
            // A panic has been printed, and has stopped the server on its way out.
            let _ = thread.join();
        }
    }
}

fn spawn(order: &ServeRequest) -> Result<(Server, JoinInfo)> {
    let mut world = World::resume(&order.dir)?;
    world.uses_player_settings = order.uses_player_settings;
    let luanti = Luanti::find()?;
    let player = (order.player.clone()).unwrap_or_else(|| world.first_player());
    let players = Players::One {
        name: &player,
        password: order.password.as_deref(),
    };
    let extra = world.prepare(&luanti, &order.modpack, order.modpack_use, players)?;
    let password = order.password.clone().map_or_else(|| world.key(), Ok)?;
    let server = Server::spawn(&luanti, world, 0, &extra)?;
    let way = JoinInfo {
        port: server.port,
        player,
        password,
        process_id: server.process_id(),
    };
    Ok((server, way))
}

/// Watches the server until it is no longer wanted, and stops it.
fn tend(
    server: &mut Server,
    zone: Option<&Path>,
    way: JoinInfo,
    is_wanted: &Receiver<()>,
    tell: &Sender<ServerEvent>,
) -> Result<()> {
    let mut way = Some(way);
    while is_wanted.recv_timeout(POLL) == Err(RecvTimeoutError::Timeout) {
        if way.is_some() {
            let is_listening = server.is_listening()?;
            if let Some(way) = way.take_if(|_| is_listening) {
                tell.send(ServerEvent::Started(way))?;
            }
        } else if let Some(status) = server.exited()? {
            match status.success() {
                true => bail!("the server was shut down"),
                false => bail!("the server ended with {status}"),
            }
        } else if let Some(program) = zone {
            server.tend_zone(program);
        }
    }
    server.stop();
    match server.exited()? {
        // Before it listens there is nothing to lose.
        Some(status) if !status.success() && way.is_none() => {
            bail!("the server ended with {status} while saving the world")
        }
        _ => Ok(()),
    }
}

fn failure(error: &anyhow::Error, server: Option<&Server>) -> Failure {
    Failure {
        reason: format!("{error:#}"),
        cause: server.map(Server::cause).unwrap_or_default(),
        log: server.map(Server::log_file),
    }
}
