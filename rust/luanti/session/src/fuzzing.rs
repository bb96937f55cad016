//! Fuzzing entry points for the parsers that are otherwise reached only through a socket.

use std::time::{Duration, Instant};

use overseer_world::{Translations, Update};

use crate::decode::{Packet, decode};
use crate::transport::Transport;
use crate::{Event, Media, protocol, translation};

/// What one packet of the newest protocol does to a world.
pub fn updates_in(packet: &[u8]) -> impl Iterator<Item = Update> + use<> {
    let packets = decode(packet, *protocol::VERSIONS.end());
    packets.into_iter().filter_map(|packet| match packet {
        Packet::Event(Event::World(update)) => Some(update),
        _ => None,
    })
}

/// The packets that datagrams carry, when one comes every 50 ms.
pub fn packets_in<'a>(datagrams: impl Iterator<Item = &'a [u8]>) -> Vec<Vec<u8>> {
    let mut now = Instant::now();
    let mut transport = Transport::new(Duration::from_secs(30), now);
    for datagram in datagrams {
        now += Duration::from_millis(50);
        transport.handle_datagram(datagram, now);
        transport.poll_transmit(now);
    }
    std::iter::from_fn(|| transport.poll_message()).collect()
}

/// The translations among a server's files.
pub fn translations_in(mut media: Media) -> Translations {
    translation::take_from(&mut media).0
}
