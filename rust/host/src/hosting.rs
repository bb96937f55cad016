//! A world served for its one player, tended on a thread so that a game never waits for it.

use std::path::{Path, PathBuf};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError, Sender};
use std::thread::{self, JoinHandle};

use anyhow::{Result, bail};

use crate::Luanti;
use crate::process::interrupt::POLL;
use crate::server::{Server, settings};
use crate::world::{self, World};

/// The way into a server that has started. It has no `Debug`, because of the password.
pub struct Way {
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

/// What has become of a [`Hosting`].
pub enum News {
    /// It can be joined.
    Started(Way),
    /// The server is gone and the world is unlocked. Nothing follows this.
    Ended(Result<(), Failure>),
}

/// Dropping it waits until the world is saved.
pub struct Hosting {
    /// Never sent on: the thread stops the server when it is dropped.
    wanted: Option<Sender<()>>,
    news: Receiver<News>,
    thread: Option<JoinHandle<()>>,
}

impl Hosting {
    /// Opens an existing world, copies the modpack in, and starts its server and the program
    /// `zone`. With no `player`, it is the world's first; with no `password`, it is the world's key.
    pub fn start(
        dir: PathBuf,
        modpack: PathBuf,
        zone: Option<PathBuf>,
        player: Option<String>,
        password: Option<String>,
    ) -> Self {
        let (wanted, is_wanted) = mpsc::channel();
        let (tell, news) = mpsc::channel();
        let thread = thread::spawn(move || {
            let end = match spawn(&dir, &modpack, player, password) {
                Ok((mut server, way)) => tend(&mut server, zone.as_deref(), way, &is_wanted, &tell)
                    .map_err(|error| failure(&error, Some(&server))),
                Err(error) => Err(failure(&error, None)),
            };
            // The receiver outlives this thread.
            let _ = tell.send(News::Ended(end));
        });
        Self {
            wanted: Some(wanted),
            news,
            thread: Some(thread),
        }
    }

    /// Has the server save and stop. [`News::Ended`] follows.
    pub fn stop(&mut self) {
        self.wanted = None;
    }

    /// Whether [`Self::stop`] has been called.
    pub fn is_stopping(&self) -> bool {
        self.wanted.is_none()
    }

    /// The next thing that has happened, if any has.
    pub fn poll(&self) -> Option<News> {
        self.news.try_recv().ok()
    }
}

impl Drop for Hosting {
    fn drop(&mut self) {
        self.stop();
        if let Some(thread) = self.thread.take() {
            // A panic has been printed, and has stopped the server on its way out.
            let _ = thread.join();
        }
    }
}

fn spawn(
    dir: &Path,
    modpack: &Path,
    player: Option<String>,
    password: Option<String>,
) -> Result<(Server, Way)> {
    let world = World::resume(dir)?;
    let luanti = Luanti::find()?;
    if let Some(game) = &world.game {
        luanti.game(game)?;
    }
    world.install_modpack(modpack)?;
    let player = player.unwrap_or_else(|| world::first_player(&world.dir));
    let extra = world.admit(&player, password.as_deref())? + settings::PLAYED_LOCALLY;
    let password = password.map_or_else(|| world.key(), Ok)?;
    let server = Server::spawn(&luanti, world, 0, &extra)?;
    let way = Way {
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
    way: Way,
    is_wanted: &Receiver<()>,
    tell: &Sender<News>,
) -> Result<()> {
    let mut way = Some(way);
    while is_wanted.recv_timeout(POLL) == Err(RecvTimeoutError::Timeout) {
        if way.is_some() {
            let is_listening = server.is_listening()?;
            if let Some(way) = way.take_if(|_| is_listening) {
                tell.send(News::Started(way))?;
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
        // Before it listens there is nothing to lose, and it may not yet know how to stop.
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
