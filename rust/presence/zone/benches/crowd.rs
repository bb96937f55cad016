//! A full fortress on a real zone: `cargo xtask bench zone`. `docs/zone.md` has the method.

#[path = "../tests/zone/relay.rs"]
mod relay;
#[path = "../tests/zone/rig.rs"]
mod rig;

use std::collections::BTreeMap;
use std::sync::atomic::Ordering;
use std::thread;
use std::time::{Duration, Instant};

use glam::{DVec3, dvec3};
use overseer_presence::{ClientThread, Intent, JELLYFISH_EXPIRY, Record, Request, TICK, ids};
use rand::prelude::*;

const CLIENTS: usize = 16;
const ENTITIES: usize = 1800;
const MEASURED: Duration = Duration::from_secs(30);

fn main() {
    let world = rig::world();
    let zone = rig::start(&world);
    let mut offers =
        Vec::from_iter((0..CLIENTS).map(|index| rig::offer(&world, 1, &format!("p{index}"), 280)));
    let carried = relay::interpose(&mut offers[0], 0.0);
    let links = Vec::from_iter(
        offers
            .into_iter()
            .enumerate()
            .map(|(index, offer)| rig::join(offer, place(index, 0.0))),
    );
    populate(&links);

    zone.take_tick_times();
    let (began, before) = (Instant::now(), carried.load(Ordering::Relaxed));
    let mut gaps = Gaps::default();
    while began.elapsed() < MEASURED {
        let seconds = began.elapsed().as_secs_f64();
        (links.iter().enumerate())
            .for_each(|(index, link)| rig::stand(link, place(index, seconds)));
        gaps.look(&links[0], place(0, seconds));
        thread::sleep(TICK);
    }
    let bits = (carried.load(Ordering::Relaxed) - before) as f64 * 8.0;
    let mut times = zone.take_tick_times();
    times.sort();
    gaps.near.sort();

    let ms = |sorted: &[Duration], share: f64| {
        sorted[((sorted.len() - 1) as f64 * share) as usize].as_secs_f64() * 1e3
    };
    let verdict = |is_met: bool| if is_met { "met" } else { "MISSED" };
    let (rate, p99) = (bits / began.elapsed().as_secs_f64() / 1e6, ms(&times, 0.99));
    let whole_zone = (ENTITIES * Record::SIZE * 8) as f64 / TICK.as_secs_f64() / 1e6;
    let fresh = gaps
        .near
        .iter()
        .filter(|gap| **gap < TICK.mul_f64(1.5))
        .count() as f64
        / gaps.near.len() as f64;
    println!(
        "{CLIENTS} clients, and {} entities that one of them always knew of",
        gaps.fewest.unwrap_or(0) + 1
    );
    println!(
        "A tick: median {:.2} ms, p99 {p99:.2} ms, most {:.2} ms, of {} (target 5 ms at p99: {})",
        ms(&times, 0.5),
        ms(&times, 1.0),
        times.len(),
        verdict(p99 <= 5.0)
    );
    println!(
        "A client, both ways with all headers: {rate:.3} Mbit/s (target 1.5: {}); the whole zone would be {whole_zone:.1}",
        verdict(rate < 1.5)
    );
    println!(
        "Age of the nearest 64: under a tick and a half in {:.1}% of looks, median {:.0} ms",
        fresh * 100.0,
        ms(&gaps.near, 0.5)
    );
    println!(
        "Age of any entity: at most {:.1?} (expiry {JELLYFISH_EXPIRY:?}: {})",
        gaps.oldest,
        verdict(gaps.oldest < JELLYFISH_EXPIRY)
    );
}

/// Each operator walks a circle of their own, at three nodes a second.
fn place(index: usize, seconds: f64) -> DVec3 {
    let angle = seconds * 0.15 + index as f64;
    dvec3(
        (index % 4) as f64 * 50.0 + 20.0 * angle.cos(),
        0.0,
        (index / 4) as f64 * 50.0 + 20.0 * angle.sin(),
    )
}

/// One jellyfish in eight follows an operator, and the rest patrol.
fn populate(links: &[ClientThread]) {
    let mut random = StdRng::seed_from_u64(1);
    let mut anywhere = || {
        dvec3(
            random.random_range(-30.0..180.0),
            random.random_range(-10.0..10.0),
            random.random_range(-30.0..180.0),
        )
    };
    let owners = Vec::from_iter(links.iter().map(|link| link.client().owner()));
    for index in 0..ENTITIES - CLIENTS {
        let (id, start) = (ids::JELLYFISH.start() + index as i32, anywhere());
        let intent = match index / CLIENTS % 8 {
            7 => Intent::Follow(owners[(index + 1) % CLIENTS]),
            _ => Intent::Patrol(Vec::from_iter((0..3).map(|_| start.lerp(anywhere(), 0.3)))),
        };
        for request in [Request::Spawn(start), Request::Direct(intent)] {
            let record = request.record(id, owners[index % CLIENTS]);
            links[index % CLIENTS].client().send(record).expect("sent");
        }
    }
    for index in 0..2 * (ENTITIES - CLIENTS) {
        let answer = rig::until("it is answered", || {
            links[index / 2 % CLIENTS].client().poll_answer()
        });
        assert_eq!(answer.refusal, None);
    }
    let count = || links[0].client().replica().entities(links[0].now()).count();
    rig::until("all are known", || (count() == ENTITIES - 1).then_some(()));
}

/// How old one client's news is.
#[derive(Default)]
struct Gaps {
    near: Vec<Duration>,
    oldest: Duration,
    fewest: Option<usize>,
}

impl Gaps {
    fn look(&mut self, link: &ClientThread, focus: DVec3) {
        let entities = Vec::from_iter(link.client().replica().entities(link.now()));
        let now = link.now();
        let ages = entities.iter().map(|it| {
            (
                (it.position.distance(focus).to_bits(), it.id),
                now - it.heard,
            )
        });
        let ages = BTreeMap::from_iter(ages);
        self.near.extend(ages.values().take(64));
        self.oldest = ages.into_values().fold(self.oldest, Duration::max);
        self.fewest = Some(self.fewest.unwrap_or(usize::MAX).min(entities.len()));
    }
}
