//! A real zone on loopback, with real clients. The benchmark uses it too.

use std::net::{Ipv4Addr, SocketAddr};
use std::time::{Duration, Instant, SystemTime};
use std::{fs, thread};

use glam::{DVec3, Quat, Vec3};
use overseer_presence::{ClientThread, Presence, ZoneOffer, ZoneStatus};
use overseer_zone::{DOMAIN, Service, Settings, read_domain};
use ring::hmac;
use tempfile::TempDir;

pub const LOOPBACK: SocketAddr = SocketAddr::new(std::net::IpAddr::V4(Ipv4Addr::LOCALHOST), 0);

pub fn world() -> TempDir {
    let world = TempDir::new().expect("a folder");
    fs::write(world.path().join("world.mt"), "").expect("a world");
    world
}

pub fn settings(world: &TempDir) -> Settings {
    Settings {
        world: world.path().into(),
        listen: LOOPBACK,
        public_address: String::new(),
        public_port: None,
        domain: read_domain(DOMAIN).expect("the built-in domain"),
    }
}

pub fn start(world: &TempDir) -> Service {
    Service::start(settings(world)).expect("a zone")
}

/// What the modpack would hand out, with a ticket that lasts this many more seconds.
pub fn offer(world: &TempDir, fortress: u32, name: &str, seconds: i64) -> ZoneOffer {
    let text = fs::read_to_string(world.path().join("overseer_zone/zone.json")).expect("a posting");
    let mut zone_file: serde_json::Value = serde_json::from_str(&text).expect("JSON");
    let now = SystemTime::UNIX_EPOCH
        .elapsed()
        .expect("the time")
        .as_secs();
    let claim = format!("1:{fortress}:{name}:{}", now.saturating_add_signed(seconds));
    let key = hmac::Key::new(
        hmac::HMAC_SHA256,
        zone_file["key"].as_str().expect("a key").as_bytes(),
    );
    zone_file["ticket"] = format!(
        "{claim}:{}",
        hex::encode(hmac::sign(&key, claim.as_bytes()))
    )
    .into();
    ZoneOffer::parse(&zone_file.to_string()).expect("an offer")
}

pub fn knock(offer: ZoneOffer) -> ClientThread {
    let link = ClientThread::start(LOOPBACK.ip(), |_, _| false).expect("a link");
    link.offer(Some(offer));
    link
}

pub fn join(offer: ZoneOffer, at: DVec3) -> ClientThread {
    let link = knock(offer);
    stand(&link, at);
    until("it joins", || {
        (*link.client().standing() == ZoneStatus::Joined).then_some(())
    });
    link
}

pub fn stand(link: &ClientThread, head: DVec3) {
    let presence = Presence {
        head,
        facing: Quat::IDENTITY,
        size: 1.0,
        hands: [None; 2],
        pointer: None,
        middle: Vec3::ZERO,
        is_embodied: false,
    };
    link.client().set_presence(Some(presence));
}

#[track_caller]
pub fn until<T>(what: &str, mut look: impl FnMut() -> Option<T>) -> T {
    let deadline = Instant::now() + Duration::from_secs(90);
    loop {
        if let Some(found) = look() {
            return found;
        }
        assert!(Instant::now() < deadline, "timed out until {what}");
        thread::sleep(Duration::from_millis(5));
    }
}
