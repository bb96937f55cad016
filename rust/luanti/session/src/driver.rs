//! The session's thread: the only code that touches a socket or a clock.

use std::io::{self, ErrorKind};
use std::net::{Ipv4Addr, Ipv6Addr, SocketAddr};
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::{Duration, Instant};

use crossbeam_channel::{Receiver, Sender};
use tokio::net::{UdpSocket, lookup_host};
use tokio::sync::{Notify, oneshot};
use tokio::time::{sleep, timeout};

use crate::client::Client;
use crate::login::check_name;
use crate::outbox::Outbox;
use crate::{Command, Config, Event, Failure, State};

/// How often timers are looked at. Datagrams and commands do not wait for it.
const TICK: Duration = Duration::from_millis(20);
/// How long leaving waits for the last commands to be acked.
const LEAVING_TIME: Duration = Duration::from_millis(200);
/// The engine keeps a player who left for up to half a second. If the same name joins meanwhile,
/// mods are shown the old one, and Minetest Game crashes the server.
const REJOIN_PAUSE: Duration = Duration::from_secs(1);
/// How long one of a host's addresses may stay silent when there is another to try.
const ADDRESS_PATIENCE: Duration = Duration::from_secs(3);
/// The engine reads no more of a datagram either.
const MAX_DATAGRAM: usize = 1500;
/// The most datagrams that are read before their acks go out.
const MAX_BURST: usize = 64;
/// The system's default holds only a part of the server's window, and drops the rest.
const RECEIVE_BUFFER: usize = 4 << 20;

/// The thread's ends of the channels from its [`crate::Session`].
pub(crate) struct OwnerChannels {
    pub commands: Receiver<Command>,
    /// This is no command, because it would wait behind those that are held until the game starts.
    pub is_ready: Arc<AtomicBool>,
    /// Signals that there are commands, or that the owner is ready.
    pub wake: Arc<Notify>,
    /// Closes when the session is dropped.
    pub dropped: oneshot::Receiver<()>,
}

/// Runs a session to its end.
pub(crate) fn run(config: &Config, mut owner: OwnerChannels, events: Sender<Event>) {
    let mut outbox = Outbox::new(events);
    outbox.push(Event::State(State::Connecting), 0);
    let runtime = tokio::runtime::Builder::new_current_thread()
        .enable_all()
        .build();
    let outcome = runtime.map_err(system).and_then(|runtime| {
        let outcome = runtime.block_on(connect(config, &mut owner, &mut outbox));
        // A name lookup cannot be interrupted, and must not hold up the owner.
        runtime.shutdown_background();
        outcome
    });
    drop(owner);
    if let Err(failure) = outcome {
        outbox.finish(Event::Failed(failure));
    }
}

fn system(error: io::Error) -> Failure {
    Failure::System(error.to_string())
}

/// Tries each of the host's addresses until one answers. `Ok` means that the owner left.
async fn connect(
    config: &Config,
    owner: &mut OwnerChannels,
    outbox: &mut Outbox,
) -> Result<(), Failure> {
    check_name(&config.name)?;
    outbox.deliver()?;
    if let Some(left_at) = config.left_at {
        tokio::select! {
            () = sleep(REJOIN_PAUSE.saturating_sub(left_at.elapsed())) => {}
            _ = &mut owner.dropped => return Ok(()),
        }
    }
    let host = config
        .address
        .trim()
        .trim_start_matches('[')
        .trim_end_matches(']');
    let found = tokio::select! {
        found = timeout(config.timeout, lookup_host((host, config.port))) => found,
        _ = &mut owner.dropped => return Ok(()),
    };
    let addresses: Vec<_> = found.into_iter().flatten().flatten().collect();
    let place = format!("{host} port {}", config.port);

    let mut failure = Failure::UnknownHost(config.address.clone());
    for (index, address) in addresses.iter().enumerate() {
        let socket = match open(*address).await {
            Ok(socket) => socket,
            // What another address said tells more than that this machine lacks, say, IPv6.
            Err(_) if index > 0 => continue,
            Err(error) => {
                failure = system(error);
                continue;
            }
        };
        let patience = if index + 1 < addresses.len() {
            ADDRESS_PATIENCE
        } else {
            config.timeout
        };
        outbox.push(Event::Trying(address.ip()), 0);
        let mut link = Link {
            socket,
            client: Client::new(config, address.ip(), outbox, Instant::now()),
        };
        let outcome = link.run(owner, patience).await;
        link.say_goodbye().await;
        failure = match outcome {
            Err(Failure::ServerGone) if !link.client.transport.answered() => {
                Failure::NothingListening(place.clone())
            }
            Err(Failure::TimedOut) if !link.client.transport.answered() => {
                Failure::NoAnswer(place.clone())
            }
            outcome => return outcome,
        };
    }
    Err(failure)
}

async fn open(server: SocketAddr) -> io::Result<UdpSocket> {
    let any = if server.is_ipv4() {
        Ipv4Addr::UNSPECIFIED.into()
    } else {
        Ipv6Addr::UNSPECIFIED.into()
    };
    let socket = UdpSocket::bind(SocketAddr::new(any, 0)).await?;
    // A system that grants less only makes the server resend more.
    socket2::SockRef::from(&socket)
        .set_recv_buffer_size(RECEIVE_BUFFER)
        .ok();
    // Connecting keeps strangers' datagrams out, and lets the system report a closed port.
    socket.connect(server).await?;
    Ok(socket)
}

struct Link<'a> {
    socket: UdpSocket,
    client: Client<'a>,
}

impl Link<'_> {
    /// Runs until the connection fails or the owner leaves. The first answer may take `patience`.
    async fn run(&mut self, owner: &mut OwnerChannels, patience: Duration) -> Result<(), Failure> {
        let started = Instant::now();
        let mut leaving: Option<Instant> = None;
        let mut buffer = [0; MAX_DATAGRAM];
        loop {
            // Until an address has answered, commands stay in the channel for the next one.
            let answered = self.client.transport.answered();
            while answered
                && self.client.takes_commands()
                && let Ok(command) = owner.commands.try_recv()
            {
                self.client.handle_command(command);
            }
            if owner.is_ready.load(Ordering::Relaxed) {
                self.client.set_ready();
            }
            self.client.poll(Instant::now())?;
            self.transmit().await;
            if let Some(since) = leaving {
                if !answered
                    || self.client.transport.backlog() == 0
                    || since.elapsed() >= LEAVING_TIME
                {
                    return Ok(());
                }
            } else if !answered && started.elapsed() >= patience {
                return Err(Failure::TimedOut);
            }

            tokio::select! {
                received = self.socket.recv(&mut buffer) => self.receive(received, &mut buffer)?,
                () = owner.wake.notified() => {}
                _ = &mut owner.dropped, if leaving.is_none() => leaving = Some(Instant::now()),
                () = sleep(if self.client.is_busy() { Duration::ZERO } else { TICK }) => {}
            }
        }
    }

    /// Handles a datagram, and those that are already waiting behind it.
    fn receive(
        &mut self,
        mut received: io::Result<usize>,
        buffer: &mut [u8],
    ) -> Result<(), Failure> {
        for count in 1.. {
            match received {
                Ok(length) => self
                    .client
                    .handle_datagram(&buffer[..length], Instant::now())?,
                Err(error) => {
                    self.note(&error);
                    break;
                }
            }
            if count == MAX_BURST {
                break;
            }
            received = self.socket.try_recv(buffer);
        }
        Ok(())
    }

    async fn transmit(&mut self) {
        for datagram in self.client.transport.poll_transmit(Instant::now()) {
            if let Err(error) = self.socket.send(&datagram).await {
                self.note(&error);
            }
        }
    }

    /// Any other error is like a lost datagram: the network may be back before the timeout.
    fn note(&mut self, error: &io::Error) {
        if matches!(
            error.kind(),
            ErrorKind::ConnectionRefused | ErrorKind::ConnectionReset
        ) {
            self.client.handle_closed_port(Instant::now());
        }
    }

    /// Frees the player's name at once. If this is lost, the server's own timeout does it.
    async fn say_goodbye(&mut self) {
        if self.client.transport.answered() {
            self.transmit().await;
            self.socket
                .send(&self.client.transport.goodbye())
                .await
                .ok();
        }
    }
}
