//! The thread that keeps a [`Client`] connected to whichever zone is on offer.

use std::convert::Infallible;
use std::error::Error;
use std::io;
use std::net::{IpAddr, Ipv4Addr, Ipv6Addr, SocketAddr};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::thread::{self, JoinHandle};
use std::time::{Duration, Instant};

use serde::Deserialize;
use tokio::io::BufReader;
use tokio::sync::watch;
use tokio::time::{MissedTickBehavior, interval, sleep, timeout};
use wtransport::endpoint::{ConnectOptions, endpoint_side};
use wtransport::error::{ConnectingError, ConnectionError};
use wtransport::{ClientConfig, Connection, Endpoint};

use crate::client::{Client, ZoneStatus};
use crate::clock::TICK;
use crate::{notice, transport};

const MAX_OFFER_BYTES: usize = 1024;
const PATIENCE: Duration = Duration::from_secs(8);
const FIRST_PAUSE: Duration = Duration::from_millis(250);
const LONGEST_PAUSE: Duration = Duration::from_secs(5);
/// Long enough for the last packet to go out, so that the others see us leave at once.
const FAREWELL: Duration = Duration::from_millis(2);

/// The way into a zone, as the modpack hands it out. It has no `Debug`, because of the ticket.
#[derive(Clone, PartialEq, Eq, Deserialize)]
pub struct ZoneOffer {
    /// A host, or nothing for the game server's own.
    pub address: String,
    /// UDP.
    pub port: u16,
    /// The SHA-256 of the only certificate to trust.
    #[serde(with = "hex")]
    pub certificate: [u8; 32],
    /// See [`crate::Ticket`].
    pub ticket: String,
}

impl ZoneOffer {
    /// The name of the HUD element whose text it is.
    pub const HUD_NAME: &str = "overseer:zone";

    /// Reads that text.
    pub fn parse(text: &str) -> Result<Self, String> {
        if text.len() > MAX_OFFER_BYTES {
            return Err(format!("it is over {MAX_OFFER_BYTES} bytes"));
        }
        serde_json::from_str(text).map_err(|error| error.to_string())
    }

    fn zone(&self) -> (&str, u16, [u8; 32]) {
        (&self.address, self.port, self.certificate)
    }
}

struct Shared {
    client: Mutex<Client>,
    began: Instant,
    server: IpAddr,
    may_reach: fn(IpAddr, IpAddr) -> bool,
}

/// A client on a thread of its own. Dropping it leaves the zone.
pub struct ClientThread {
    shared: Arc<Shared>,
    offers: watch::Sender<Option<ZoneOffer>>,
    thread: Option<JoinHandle<()>>,
}

impl ClientThread {
    /// `server` is the game server's address. `may_reach` is given that and one that it has offered.
    pub fn start(server: IpAddr, may_reach: fn(IpAddr, IpAddr) -> bool) -> io::Result<Self> {
        let shared = Arc::new(Shared {
            client: Mutex::default(),
            began: Instant::now(),
            server,
            may_reach,
        });
        let (offers, offered) = watch::channel(None);
        let runtime = tokio::runtime::Builder::new_current_thread()
            .enable_all()
            .build()?;
        let own = Arc::clone(&shared);
        let thread = thread::Builder::new()
            .name("overseer-presence".into())
            .spawn(move || {
                runtime.block_on(own.stay_connected(offered));
                // Looking a name up cannot be interrupted.
                runtime.shutdown_background();
            })?;
        Ok(Self {
            shared,
            offers,
            thread: Some(thread),
        })
    }

    /// Joins this zone, renews our ticket there, or with `None` leaves.
    pub fn offer(&self, offer: Option<ZoneOffer>) {
        self.offers.send_replace(offer);
    }

    /// The thread waits while this is held.
    pub fn client(&self) -> MutexGuard<'_, Client> {
        self.shared.client()
    }

    /// The client's time.
    pub fn now(&self) -> Duration {
        self.shared.began.elapsed()
    }
}

impl Drop for ClientThread {
    fn drop(&mut self) {
        // A closed channel with no offer in it ends the thread's loop.
        self.offer(None);
        self.offers = watch::Sender::new(None);
        drop(self.thread.take().map(JoinHandle::join));
    }
}

type Ended = Result<Infallible, Box<dyn Error>>;

impl Shared {
    fn client(&self) -> MutexGuard<'_, Client> {
        self.client.lock().unwrap_or_else(PoisonError::into_inner)
    }

    async fn stay_connected(&self, mut offers: watch::Receiver<Option<ZoneOffer>>) {
        while let Ok(Some(offer)) = offers.wait_for(Option::is_some).await.map(|it| it.clone()) {
            self.client()
                .handle_loss(ZoneStatus::Connecting(String::new()));
            let (tickets, mut endpoint) = (offers.clone(), None);
            let is_other =
                |new: &Option<ZoneOffer>| new.as_ref().map(ZoneOffer::zone) != Some(offer.zone());
            tokio::select! {
                () = self.keep_trying(&offer, tickets, &mut endpoint) => {}
                _ = offers.wait_for(is_other) => {}
            }
            let has_another = offers.borrow().is_some();
            let standing = has_another.then(|| ZoneStatus::Connecting(String::new()));
            self.client().handle_loss(standing.unwrap_or_default());
            if let Some(endpoint) = endpoint {
                endpoint.close(0u8.into(), b"left");
                sleep(FAREWELL).await;
            }
        }
    }

    async fn keep_trying(
        &self,
        offer: &ZoneOffer,
        mut tickets: watch::Receiver<Option<ZoneOffer>>,
        endpoint: &mut Option<Endpoint<endpoint_side::Client>>,
    ) {
        let mut pause = FIRST_PAUSE;
        for attempt in 0.. {
            let began = Instant::now();
            let joining = self.connect(offer, attempt, latest_ticket(&mut tickets), endpoint);
            let Err(cause) = match timeout(PATIENCE, joining).await {
                Ok(Ok(connection)) => self.converse(&connection, &mut tickets).await,
                Ok(Err(error)) => Err(error),
                Err(_) => Err("the zone does not answer".into()),
            };
            self.client()
                .handle_loss(ZoneStatus::Connecting(cause.to_string()));
            pause = if began.elapsed() > PATIENCE {
                FIRST_PAUSE
            } else {
                LONGEST_PAUSE.min(pause * 2)
            };
            sleep(pause).await;
        }
    }

    async fn connect(
        &self,
        offer: &ZoneOffer,
        attempt: usize,
        ticket: String,
        endpoint: &mut Option<Endpoint<endpoint_side::Client>>,
    ) -> Result<Connection, Box<dyn Error>> {
        let address = self.resolve(offer, attempt).await?;
        let local = match address.ip() {
            ip if ip.is_loopback() => ip,
            IpAddr::V4(_) => Ipv4Addr::UNSPECIFIED.into(),
            IpAddr::V6(_) => Ipv6Addr::UNSPECIFIED.into(),
        };
        let mut config = ClientConfig::builder()
            .with_bind_address(SocketAddr::new(local, 0))
            .with_server_certificate_hashes([offer.certificate.into()])
            .build();
        config
            .quic_config_mut()
            .transport_config(Arc::new(transport::config()));
        let request = ConnectOptions::builder(format!("https://{address}{}", transport::PATH))
            .add_header(transport::TICKET_HEADER, ticket)
            .add_header(transport::TOKEN_HEADER, self.client().token());
        match endpoint
            .insert(Endpoint::client(config)?)
            .connect(request)
            .await
        {
            Err(ConnectingError::SessionRejected) => Err("the zone has refused our ticket".into()),
            outcome => Ok(outcome?),
        }
    }

    /// Each attempt takes the next of a host's addresses.
    async fn resolve(
        &self,
        offer: &ZoneOffer,
        attempt: usize,
    ) -> Result<SocketAddr, Box<dyn Error>> {
        if offer.address.is_empty() {
            return Ok(SocketAddr::new(self.server.to_canonical(), offer.port));
        }
        let found = tokio::net::lookup_host((&*offer.address, offer.port)).await?;
        let allowed = Vec::from_iter(found.filter(|at| (self.may_reach)(self.server, at.ip())));
        let index = attempt.checked_rem(allowed.len());
        Ok(allowed[index.ok_or("the zone's address is nearer to you than the server is")?])
    }

    async fn converse(
        &self,
        connection: &Connection,
        tickets: &mut watch::Receiver<Option<ZoneOffer>>,
    ) -> Ended {
        let (mut output, input) = connection.accept_bi().await.map_err(explain)?;
        let hear = async {
            let mut input = BufReader::new(input);
            loop {
                let notice = notice::read(&mut input).await?;
                self.client().handle_notice(notice);
            }
        };
        let watch = async {
            loop {
                let datagram = connection.receive_datagram().await?;
                self.client()
                    .handle_datagram(self.began.elapsed(), &datagram);
            }
        };
        let speak = async {
            let mut ticks = interval(TICK);
            ticks.set_missed_tick_behavior(MissedTickBehavior::Skip);
            loop {
                ticks.tick().await;
                let datagrams = self.client().poll_datagrams(self.began.elapsed());
                datagrams
                    .iter()
                    .try_for_each(|datagram| connection.send_datagram(datagram))?;
            }
        };
        let renew = async {
            loop {
                tickets.changed().await?;
                // There is none when we are about to leave.
                let ticket = latest_ticket(tickets);
                if !ticket.is_empty() {
                    notice::write(&mut output, &ticket).await?;
                }
            }
        };
        tokio::select! {
            // The others would fail too, and say less.
            biased;
            error = connection.closed() => Err(explain(error)),
            ended = hear => ended,
            ended = watch => ended,
            ended = speak => ended,
            ended = renew => ended,
        }
    }
}

fn latest_ticket(offers: &mut watch::Receiver<Option<ZoneOffer>>) -> String {
    let offer = offers.borrow_and_update();
    offer
        .as_ref()
        .map(|offer| offer.ticket.clone())
        .unwrap_or_default()
}

fn explain(error: ConnectionError) -> Box<dyn Error> {
    match error {
        ConnectionError::ApplicationClosed(close) => {
            format!("{:.200}", String::from_utf8_lossy(close.reason())).into()
        }
        other => other.into(),
    }
}
