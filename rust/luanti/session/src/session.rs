//! The owner's end of a connection that runs on its own thread.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::thread::{self, JoinHandle};

use crossbeam_channel::{Receiver, Sender, TrySendError, bounded};
use tokio::sync::{Notify, oneshot};

use crate::driver::{self, OwnerChannels};
use crate::{Command, Config, Event, Failure};

const EVENT_CAPACITY: usize = 1024;
const COMMAND_CAPACITY: usize = 1024;

/// Why a command was not taken.
#[derive(Debug, Clone, Copy, PartialEq, Eq, thiserror::Error)]
pub enum SendError {
    /// Too many commands are waiting. Try again later.
    #[error("too many commands are waiting to be sent")]
    Full,
    /// The session is over.
    #[error("the session has ended")]
    Ended,
}

/// A connection to a Luanti server. Dropping it says goodbye and joins its thread.
#[derive(Debug)]
pub struct Session {
    events: Receiver<Event>,
    commands: Sender<Command>,
    is_ready: Arc<AtomicBool>,
    wake: Arc<Notify>,
    /// The thread, and the sender whose closing tells it to leave.
    running: Option<(oneshot::Sender<()>, JoinHandle<()>)>,
}

impl Session {
    /// Starts joining and returns at once. Whatever goes wrong arrives as [`Event::Failed`].
    pub fn connect(config: Config) -> Self {
        let (event_sender, events) = bounded(EVENT_CAPACITY);
        let (commands, command_receiver) = bounded(COMMAND_CAPACITY);
        let is_ready = Arc::new(AtomicBool::new(false));
        let wake = Arc::new(Notify::new());
        let (alive, dropped) = oneshot::channel();
        let owner = OwnerChannels {
            commands: command_receiver,
            is_ready: is_ready.clone(),
            wake: wake.clone(),
            dropped,
        };
        let thread_events = event_sender.clone();
        let thread = thread::Builder::new()
            .name("overseer-session".to_owned())
            .spawn(move || driver::run(&config, owner, thread_events))
            .inspect_err(|error| {
                drop(event_sender.send(Event::Failed(Failure::System(error.to_string()))))
            })
            .ok();
        Self {
            events,
            commands,
            is_ready,
            wake,
            running: thread.map(|thread| (alive, thread)),
        }
    }

    /// The next event, if one is waiting. It never blocks.
    pub fn try_recv(&self) -> Option<Event> {
        self.events.try_recv().ok()
    }

    /// The queue that [`Session::try_recv`] takes from, for a thread that wants to wait on it.
    /// Whoever holds it must keep taking events or let go, or dropping the session can block.
    pub fn events(&self) -> Receiver<Event> {
        self.events.clone()
    }

    /// Lets the player enter the world, where [`Config::waits_until_ready`] keeps them out. Call it once
    /// what [`Event::Media`] brought can be shown.
    pub fn set_ready(&self) {
        self.is_ready.store(true, Ordering::Relaxed);
        self.wake.notify_one();
    }

    /// Queues a command. It never blocks.
    pub fn send(&self, command: Command) -> Result<(), SendError> {
        self.commands
            .try_send(command)
            .map_err(|error| match error {
                TrySendError::Full(_) => SendError::Full,
                TrySendError::Disconnected(_) => SendError::Ended,
            })?;
        self.wake.notify_one();
        Ok(())
    }
}

impl Drop for Session {
    fn drop(&mut self) {
        // This frees a thread that waits to hand over its last events.
        self.events = crossbeam_channel::never();
        if let Some((alive, thread)) = self.running.take() {
            drop(alive);
            // A panic there has been printed already, and must not spread from a destructor.
            drop(thread.join());
        }
    }
}
