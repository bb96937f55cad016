//! The record's bytes, and a client with no network.

mod client;
mod records;
mod replica;

use std::time::Duration;

use glam::DVec3;
use overseer_presence::*;

const ID: i32 = 5_000_000;

/// The zone's record of a jellyfish at `x`, on its way to 100 at four nodes a second.
fn jellyfish(tick: u64, x: f64, flags: u8) -> Record {
    let head = Head {
        class: class::JELLYFISH,
        owner: 1,
        flags,
    };
    let mut record = Record::new(ID, DVec3::X * x, head);
    record.clock = Clock::new(tick, 0);
    record.set_motion(DVec3::X * 4.0, DVec3::ZERO);
    let mut status = Status::default();
    status.waypoint = DVec3::X * 100.0;
    status.write(&mut record);
    record
}
