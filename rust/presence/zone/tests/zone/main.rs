//! The zone, through real connections.

mod entry;
mod guards;
mod intents;
mod relay;
mod rig;
mod sharing;

use glam::{DVec3, dvec3};
use overseer_presence::*;
use rig::*;

const ID: i32 = 5_000_000;

fn owner(link: &ClientThread) -> u16 {
    link.client().owner()
}

fn send(link: &ClientThread, id: i32, request: Request) {
    let record = request.record(id, owner(link));
    link.client().send(record).expect("sent");
}

/// The refusal, or nothing.
fn answer(link: &ClientThread) -> String {
    until("there is an answer", || link.client().poll_answer())
        .refusal
        .unwrap_or_default()
}

fn spawn(link: &ClientThread, id: i32, place: DVec3) {
    send(link, id, Request::Spawn(place));
    assert_eq!(answer(link), "");
}

fn direct(link: &ClientThread, id: i32, intent: Intent) -> String {
    send(link, id, Request::Direct(intent));
    answer(link)
}

fn seen(link: &ClientThread) -> Vec<Entity> {
    link.client().replica().entities(link.now()).collect()
}

#[track_caller]
fn watch(link: &ClientThread, id: i32, what: &str, test: impl Fn(&Entity) -> bool) -> Entity {
    until(what, || {
        link.client().replica().entity(link.now(), id).filter(&test)
    })
}

fn status(entity: &Entity) -> Status {
    match entity.body {
        Payload::Jellyfish(status) => status,
        Payload::Operator(_) => panic!("{entity:?} is no jellyfish"),
    }
}

/// Why it is not in the zone, once that has this text in it.
#[track_caller]
fn turned_away(link: &ClientThread, text: &str) {
    until(text, || {
        matches!(link.client().standing(), ZoneStatus::Connecting(why) if why.contains(text))
            .then_some(())
    });
}

/// Ana at the origin and Ben ten nodes east, once each sees the other.
fn pair(world: &tempfile::TempDir) -> [ClientThread; 2] {
    let links = [("ana", 0.0), ("ben", 10.0)]
        .map(|(name, x)| join(offer(world, 1, name, 280), DVec3::X * x));
    for [one, other] in [[0, 1], [1, 0]] {
        watch(
            &links[one],
            ids::operator(owner(&links[other])),
            "they meet",
            |_| true,
        );
    }
    links
}
