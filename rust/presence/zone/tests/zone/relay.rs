//! A path for one client that counts what it carries, and may lose and reorder it.

use std::net::{SocketAddr, UdpSocket};
use std::sync::atomic::{AtomicU64, Ordering};
use std::sync::{Arc, Weak};
use std::thread;
use std::time::Duration;

use overseer_presence::ZoneOffer;
use rand::prelude::*;

use super::rig::LOOPBACK;

/// The headers of IPv4 and UDP.
const HEADERS: u64 = 28;

/// Points `offer` at a relay, which runs for as long as its count of bytes is kept. It loses the
/// share `faults` of the packets each way, and as many swap places with a later one.
pub fn interpose(offer: &mut ZoneOffer, faults: f64) -> Arc<AtomicU64> {
    let socket = UdpSocket::bind(LOOPBACK).expect("a socket");
    socket
        .set_read_timeout(Some(Duration::from_millis(200)))
        .expect("a timeout");
    let zone = SocketAddr::new(LOOPBACK.ip(), offer.port);
    offer.port = socket.local_addr().expect("an address").port();
    let bytes = Arc::new(AtomicU64::new(0));
    let count = Arc::downgrade(&bytes);
    thread::spawn(move || carry(&socket, zone, faults, &count));
    bytes
}

fn carry(socket: &UdpSocket, zone: SocketAddr, faults: f64, count: &Weak<AtomicU64>) {
    let (mut random, mut buffer) = (StdRng::seed_from_u64(20), [0; 2048]);
    let (mut client, mut held) = (zone, [None, None]);
    while let Some(count) = count.upgrade() {
        let Ok((length, from)) = socket.recv_from(&mut buffer) else {
            continue;
        };
        count.fetch_add(length as u64 + HEADERS, Ordering::Relaxed);
        let is_down = from == zone;
        client = if is_down { client } else { from };
        let (packet, held) = (buffer[..length].to_vec(), &mut held[usize::from(is_down)]);
        if random.random_bool(faults) {
            continue;
        } else if held.is_none() && random.random_bool(faults) {
            *held = Some(packet);
            continue;
        }
        for packet in [packet].into_iter().chain(held.take()) {
            let _ = socket.send_to(&packet, if is_down { client } else { zone });
        }
    }
}
