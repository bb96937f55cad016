//! The thread that listens, ticks, and renews the certificate.

use std::cell::{Cell, RefCell};
use std::collections::BTreeMap;
use std::net::SocketAddr;
use std::path::PathBuf;
use std::rc::Rc;
use std::sync::mpsc::{self, Receiver, SyncSender};
use std::thread::{self, JoinHandle};
use std::time::{Duration, Instant, SystemTime};

use anyhow::{Context, Result, anyhow};
use overseer_htn::Domain;
use overseer_presence::{TICK, Ticket, TicketError, transport};
use tokio::sync::oneshot;
use tokio::task::{LocalSet, yield_now};
use tokio::time::{MissedTickBehavior, interval, sleep, timeout};
use wtransport::endpoint::endpoint_side;
use wtransport::tls::self_signed::time::OffsetDateTime;
use wtransport::{Endpoint, Identity, ServerConfig};

use crate::connection::{Participant, Peer};
use crate::fortress::Fortress;
use crate::handshake;
use crate::zone_file::ZoneFile;

const MAX_CONNECTIONS: usize = 256;
const DAY: Duration = Duration::from_secs(24 * 3600);
/// WebTransport pins only certificates that last this long or less.
const CERTIFICATE_DAYS: u32 = 14;
const FAREWELL: Duration = Duration::from_millis(100);
const TICK_TIMES_KEPT: usize = 4096;

/// How a zone is run.
pub struct Settings {
    /// The Luanti world's folder.
    pub world: PathBuf,
    /// UDP.
    pub listen: SocketAddr,
    /// What players are told, or nothing for the Luanti server's own host.
    pub public_address: String,
    /// What players are told, if not the port that it listens on.
    pub public_port: Option<u16>,
    /// From [`crate::read_domain`].
    pub domain: Domain,
}

/// A running zone. Dropping it stops it, without waiting.
pub struct Service {
    address: SocketAddr,
    tick_times: Receiver<Duration>,
    wanted: oneshot::Sender<()>,
    thread: JoinHandle<Result<()>>,
}

impl Service {
    /// Listens, and tells the modpack so.
    pub fn start(settings: Settings) -> Result<Self> {
        let zone_file = ZoneFile::claim(&settings.world)?;
        let runtime = tokio::runtime::Builder::new_current_thread()
            .enable_all()
            .build()?;
        let (config, certificate) = configure(settings.listen)?;
        let endpoint = {
            let _inside = runtime.enter();
            Endpoint::server(config)
        };
        let endpoint = endpoint.with_context(|| format!("cannot listen on {}", settings.listen))?;
        let address = endpoint.local_addr()?;
        let port = settings.public_port.unwrap_or(address.port());
        zone_file.publish(&settings.public_address, port, &certificate)?;

        let (wanted, is_wanted) = oneshot::channel();
        let (times, tick_times) = mpsc::sync_channel(TICK_TIMES_KEPT);
        let serve = move || {
            let zone = Rc::new(Zone::new(settings.domain, zone_file.key.clone()));
            let publish =
                |certificate: &[u8]| zone_file.publish(&settings.public_address, port, certificate);
            LocalSet::new().block_on(&runtime, async {
                let ended = tokio::select! {
                    _ = is_wanted => Ok(()),
                    () = handshake::keep(&endpoint, &zone) => Ok(()),
                    () = zone.keep_time(times) => Ok(()),
                    failure = renew_certificates(&endpoint, publish) => failure,
                };
                endpoint.close(0u8.into(), b"the zone has stopped");
                let _ = timeout(FAREWELL, endpoint.wait_idle()).await;
                ended
            })
        };
        let thread = thread::Builder::new()
            .name("overseer-zone".into())
            .spawn(serve)?;
        Ok(Self {
            address,
            tick_times,
            wanted,
            thread,
        })
    }

    /// Where it listens.
    pub fn address(&self) -> SocketAddr {
        self.address
    }

    /// False once it has failed. [`Self::stop`] then says why.
    pub fn is_running(&self) -> bool {
        !self.thread.is_finished()
    }

    /// How long each tick since the last call has taken, with the sending of its datagrams.
    pub fn take_tick_times(&self) -> Vec<Duration> {
        self.tick_times.try_iter().collect()
    }

    /// Tells the clients, takes the modpack's file away, and waits.
    pub fn stop(self) -> Result<()> {
        drop(self.wanted);
        self.thread
            .join()
            .map_err(|_| anyhow!("the zone has crashed"))?
    }
}

/// With a new certificate, and its hash.
fn configure(listen: SocketAddr) -> Result<(ServerConfig, [u8; 32])> {
    let identity = Identity::self_signed_builder()
        .subject_alt_names(["overseer-zone"])
        // Players' clocks may be behind.
        .not_before(OffsetDateTime::now_utc() - 3 * DAY)
        .validity_days(CERTIFICATE_DAYS)
        .build()?;
    let hash = *identity.certificate_chain().as_slice()[0].hash().as_ref();
    let builder = ServerConfig::builder().with_bind_address(listen);
    Ok((
        builder
            .with_custom_transport(identity, transport::config())
            .build(),
        hash,
    ))
}

async fn renew_certificates(
    endpoint: &Endpoint<endpoint_side::Server>,
    publish: impl Fn(&[u8]) -> Result<()>,
) -> Result<()> {
    loop {
        // Timers stand still while a machine sleeps, and certificates do not.
        let due = unix_time() + 7 * DAY;
        while unix_time() < due {
            sleep(Duration::from_secs(60)).await;
        }
        let (config, certificate) = configure(endpoint.local_addr()?)?;
        endpoint.reload_config(config, false)?;
        publish(&certificate)?;
    }
}

pub fn unix_time() -> Duration {
    SystemTime::UNIX_EPOCH.elapsed().unwrap_or_default()
}

/// What the thread's tasks share.
pub struct Zone {
    domain: Domain,
    key: String,
    /// When it began, and the time of day then.
    began: (Instant, Duration),
    fortresses: RefCell<BTreeMap<u32, Fortress>>,
    /// By visit.
    peers: RefCell<BTreeMap<u64, Peer>>,
    visits: Cell<u64>,
}

impl Zone {
    fn new(domain: Domain, key: String) -> Self {
        Self {
            domain,
            key,
            began: (Instant::now(), unix_time()),
            fortresses: RefCell::default(),
            peers: RefCell::default(),
            visits: Cell::default(),
        }
    }

    /// Counted from 1970, in whole steps from the zone's start.
    pub fn tick(&self) -> u64 {
        let ticks = |time: Duration| time.div_duration_f64(TICK) as u64;
        ticks(self.began.1) + ticks(self.began.0.elapsed())
    }

    pub fn verify(&self, ticket: &str) -> Result<Ticket, TicketError> {
        Ticket::verify(ticket, &self.key, unix_time().as_secs())
    }

    /// `None` if it is full.
    pub fn join(
        &self,
        ticket: &Ticket,
        token: u64,
        peer: impl FnOnce() -> Peer,
    ) -> Option<Participant> {
        let (mut fortresses, mut peers) = (self.fortresses.borrow_mut(), self.peers.borrow_mut());
        let visit = self.visits.replace(self.visits.get() + 1);
        let fortress = (peers.len() < MAX_CONNECTIONS)
            .then(|| fortresses.entry(ticket.fortress).or_default())?;
        let owner = fortress.join(ticket.fortress, &ticket.name, token, visit, self.tick())?;
        peers.insert(visit, peer());
        Some(Participant {
            fortress: ticket.fortress,
            owner,
            visit,
        })
    }

    pub fn leave(&self, participant: Participant) {
        self.peers.borrow_mut().remove(&participant.visit);
        if let Some(fortress) = self.fortresses.borrow_mut().get_mut(&participant.fortress) {
            fortress.leave(participant.owner, participant.visit, self.tick());
        }
    }

    pub fn handle_datagram(&self, participant: Participant, datagram: &[u8]) {
        if let Some(fortress) = self.fortresses.borrow_mut().get_mut(&participant.fortress) {
            fortress.handle_datagram(
                &self.domain,
                participant.owner,
                participant.visit,
                datagram,
                self.tick(),
            );
        }
    }

    async fn keep_time(&self, times: SyncSender<Duration>) {
        let mut ticks = interval(TICK);
        ticks.set_missed_tick_behavior(MissedTickBehavior::Skip);
        loop {
            ticks.tick().await;
            let began = Instant::now();
            self.step();
            // The connections' own tasks encrypt and send before this comes back.
            yield_now().await;
            let _ = times.try_send(began.elapsed());
        }
    }

    fn step(&self) {
        let (mut fortresses, tick) = (self.fortresses.borrow_mut(), self.tick());
        let posts = fortresses
            .values_mut()
            .flat_map(|fortress| fortress.tick(&self.domain, tick));
        let mut posts = BTreeMap::from_iter(posts.map(|post| (post.visit, post)));
        // A visit with no post has been replaced by a newer one, and ends once its peer is dropped.
        (self.peers.borrow_mut())
            .retain(|visit, peer| posts.remove(visit).map(|post| peer.deliver(post)).is_some());
        fortresses.retain(|_, fortress| !fortress.is_empty());
    }
}
