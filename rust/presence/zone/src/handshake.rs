//! Who gets in: the handshake, and the ticket.

use std::cell::RefCell;
use std::net::IpAddr;
use std::rc::Rc;
use std::time::Duration;

use anyhow::{Result, bail};
use overseer_presence::{Ticket, transport};
use tokio::task::spawn_local;
use tokio::time::timeout;
use wtransport::endpoint::{IncomingSession, endpoint_side};
use wtransport::{Connection, Endpoint};

use crate::service::Zone;
use crate::{connection, logging};

const HANDSHAKE_TIME: Duration = Duration::from_secs(8);
/// Handshakes that are under way, in all and from one address.
const MAX_KNOCKING: usize = 256;
const MAX_KNOCKING_EACH: usize = 32;
/// Past this many, a caller must first show that its address is its own.
const CROWD: usize = 16;

pub async fn keep(endpoint: &Endpoint<endpoint_side::Server>, zone: &Rc<Zone>) {
    let knocking = Rc::new(RefCell::new(Vec::<IpAddr>::new()));
    loop {
        let incoming = endpoint.accept().await;
        let caller = incoming.remote_address().ip();
        let all = knocking.borrow().len();
        let own = knocking
            .borrow()
            .iter()
            .filter(|other| **other == caller)
            .count();
        if all >= CROWD && !incoming.remote_address_validated() {
            incoming.retry();
        } else if all >= MAX_KNOCKING || own >= MAX_KNOCKING_EACH {
            incoming.refuse();
        } else {
            knocking.borrow_mut().push(caller);
            let (zone, knocking) = (Rc::clone(zone), Rc::clone(&knocking));
            spawn_local(async move {
                let admitted = timeout(HANDSHAKE_TIME, admit(incoming, &zone)).await;
                let index = knocking.borrow().iter().position(|other| *other == caller);
                index.map(|index| knocking.borrow_mut().swap_remove(index));
                match admitted.unwrap_or_else(|late| Err(late.into())) {
                    Ok((connection, ticket, token)) => {
                        connection::serve(&zone, connection, ticket, token).await
                    }
                    Err(cause) => logging::note(
                        zone.tick(),
                        format_args!(
                            "Refused {caller}: {:.200}",
                            cause.to_string().escape_debug().to_string()
                        ),
                    ),
                }
            });
        }
    }
}

async fn admit(incoming: IncomingSession, zone: &Zone) -> Result<(Connection, Ticket, u64)> {
    let request = incoming.await?;
    if request.path() != transport::PATH {
        request.not_found().await;
        bail!("the path is not {}", transport::PATH);
    }
    let header = |name| request.headers().get(name).map_or("", String::as_str);
    let token = header(transport::TOKEN_HEADER).parse().unwrap_or(0);
    match zone.verify(header(transport::TICKET_HEADER)) {
        Ok(ticket) => Ok((request.accept().await?, ticket, token)),
        Err(error) => {
            request.forbidden().await;
            Err(error.into())
        }
    }
}
