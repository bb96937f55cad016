//! One connection, from its ticket being taken until it ends.

use std::cell::Cell;
use std::convert::Infallible;
use std::time::Duration;

use anyhow::{Context, Result, bail, ensure};
use overseer_presence::datagram::{self, Channel};
use overseer_presence::notice::{self, Notice};
use overseer_presence::{Record, Ticket, transport};
use tokio::io::BufReader;
use tokio::sync::mpsc;
use tokio::time::sleep;
use wtransport::Connection;

use crate::fortress::Outgoing;
use crate::logging;
use crate::service::{Zone, unix_time};
use crate::token_bucket::TokenBucket;

/// Notices that a client has not read yet.
const MAX_UNREAD: usize = 256;
/// In bytes: two datagrams.
const SHORT_QUEUE: usize = 2400;

/// The sending end of a visit.
pub struct Peer {
    connection: Connection,
    notices: mpsc::Sender<Notice>,
}

impl Peer {
    pub fn deliver(&self, post: Outgoing) {
        if post
            .notices
            .into_iter()
            .any(|notice| self.notices.try_send(notice).is_err())
        {
            self.dismiss("the client does not read what it is sent");
        }
        // A path that has not kept up gets only the first records, which matter most.
        let space = self
            .connection
            .quic_connection()
            .datagram_send_buffer_space();
        let most = match transport::SEND_BUFFER.saturating_sub(space) {
            ..Record::SIZE => usize::MAX,
            Record::SIZE..=SHORT_QUEUE => 1,
            _ => 0,
        };
        for records in post.records.chunks(datagram::MAX_RECORDS).take(most) {
            // It fails only on a connection that has ended, which the visit hears of too.
            let _ = self
                .connection
                .send_datagram(datagram::write(Channel::Interest, records));
        }
    }

    fn dismiss(&self, reason: &str) {
        self.connection.close(0u8.into(), reason.as_bytes());
    }
}

impl Drop for Peer {
    /// One that has ended in any other way is closed already.
    fn drop(&mut self) {
        self.dismiss("the player has joined again");
    }
}

/// Whose visit it is.
#[derive(Clone, Copy)]
pub struct Participant {
    pub fortress: u32,
    pub owner: u16,
    pub visit: u64,
}

pub async fn serve(zone: &Zone, connection: Connection, ticket: Ticket, token: u64) {
    let (notices, unread) = mpsc::channel(MAX_UNREAD);
    let Some(participant) = zone.join(&ticket, token, || Peer {
        connection: connection.clone(),
        notices,
    }) else {
        return connection.close(
            0u8.into(),
            b"the zone is full, or you have joined too often",
        );
    };
    let Ticket { name, fortress, .. } = &ticket;
    logging::note(
        zone.tick(),
        format_args!("{name} has joined fortress {fortress}"),
    );
    let Err(cause) = converse(zone, &connection, &ticket, participant, unread).await;
    let reason = format!("{:.200}", cause.to_string().escape_debug().to_string());
    connection.close(0u8.into(), reason.as_bytes());
    zone.leave(participant);
    logging::note(zone.tick(), format_args!("{name} has left: {reason}"));
}

async fn converse(
    zone: &Zone,
    connection: &Connection,
    ticket: &Ticket,
    participant: Participant,
    mut unread: mpsc::Receiver<Notice>,
) -> Result<Infallible> {
    let expires = Cell::new(ticket.expires);
    let talk = async {
        let (mut output, input) = connection.open_bi().await?.await?;
        let tell = async {
            loop {
                let notice = unread.recv().await.context("the player has joined again")?;
                notice::write(&mut output, &notice).await?;
            }
        };
        let renew = async {
            let (mut input, mut renewals) = (BufReader::new(input), TokenBucket::new(16.0, 2.0));
            loop {
                let fresh = zone.verify(&notice::read::<String>(&mut input).await?)?;
                ensure!(renewals.take(zone.tick()), "too many tickets");
                ensure!(
                    (fresh.fortress, &fresh.name) == (ticket.fortress, &ticket.name),
                    "the ticket is for another place"
                );
                expires.set(fresh.expires);
            }
        };
        tokio::select! { ended = tell => ended, ended = renew => ended }
    };
    let listen = async {
        // A client sends at most 130 a second, and 512 more at once if its script has queued them.
        let mut datagrams = TokenBucket::new(1000.0, 200.0);
        loop {
            let datagram = connection.receive_datagram().await?;
            ensure!(datagrams.take(zone.tick()), "too many datagrams");
            zone.handle_datagram(participant, &datagram);
        }
    };
    let expire = async {
        while unix_time().as_secs() < expires.get() {
            sleep(Duration::from_millis(250)).await;
        }
        bail!("the ticket has expired")
    };
    tokio::select! {
        biased;
        error = connection.closed() => Err(error.into()),
        ended = expire => ended,
        ended = talk => ended,
        ended = listen => ended,
    }
}
