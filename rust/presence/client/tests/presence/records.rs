use glam::{Quat, Vec3, dvec3};
use overseer_presence::datagram::{self, Channel};
use rand::prelude::*;

use super::*;

fn bytes(record: &Record) -> Vec<u8> {
    let mut bytes = Vec::new();
    record.write(&mut bytes);
    bytes
}

#[test]
fn the_published_vectors_are_met() {
    let a = Record {
        id: 7,
        position: dvec3(1.5, 2.0, -3.25),
        ..Record::default()
    };
    let mut b = Record::new(
        2_000_007,
        a.position,
        Head {
            class: 1,
            owner: 7,
            flags: 0,
        },
    );
    b.set_motion(dvec3(4.0, -12.0, -1.0), dvec3(0.0, -9.81, 0.0));
    b.clock = Clock::new(1200, 5);
    let mut c = Record {
        position: dvec3(-10.0, 0.5, 12.0),
        ..a
    };
    c.payload[..3].copy_from_slice(&[3, 0x0007_0001, 0xff80_00ff]);
    let place = "000000000000f83f00000000000000400000000000000ac0";
    for (record, start, crc) in [
        (a, format!("07000000{place}"), 0x4891_f3ef),
        (
            b,
            format!("87841e00{place}3233018034f30000ddfc000005b0040000070001"),
            0x0698_cc99,
        ),
        (
            c,
            format!(
                "0700000000000000000024c0000000000000e03f0000000000002840{:032}0300000001000700ff0080ff",
                0
            ),
            0x0fd9_12ce,
        ),
    ] {
        assert_eq!(hex::encode(bytes(&record)), format!("{start:0<200}"));
        assert_eq!(crc32fast::hash(&bytes(&record)), crc);
        assert_eq!(Record::read(&bytes(&record).try_into().unwrap()), record);
    }
    assert_eq!(
        datagram::write(Channel::Player, &[a])[..3],
        [0x07, 0x40, 0x64]
    );
    assert_eq!(
        datagram::write(Channel::Interest, &[b])[..3],
        [0x05, 0x40, 0x64]
    );
    assert_eq!(
        datagram::write(Channel::Interest, &[b; 11])[..3],
        [0x05, 0x44, 0x4c]
    );
}

#[test]
fn only_whole_records_of_the_right_channel_are_read() {
    let count = |datagram: &[u8]| datagram::read(Channel::Interest, datagram).count();
    let two = datagram::write(Channel::Interest, &[Record::default(); 2]);
    assert_eq!(count(&two), 2);
    assert_eq!(datagram::read(Channel::Player, &two).count(), 0);
    assert!((0..two.len()).all(|length| count(&two[..length]) == 0));
    assert_eq!(count(&[&[0x05, 0x40, 150], &two[3..153]].concat()), 1);
}

#[test]
fn a_pose_survives_to_a_third_of_a_degree_and_four_millimetres() {
    let mut random = StdRng::seed_from_u64(1);
    let mut number = || random.random_range(-1.0..1.0);
    for _ in 0..500 {
        let facing = Quat::from_array([(); 4].map(|()| number())).normalize();
        let offset = Vec3::from_array([(); 3].map(|()| number() * 2.0));
        let sent = Presence {
            head: dvec3(30_000.125, -5.0, 7.0),
            facing,
            size: 24.0,
            hands: [None, Some(Hand { offset, facing })],
            pointer: Some(dvec3(1.5, 2.0, 3.0)),
            middle: offset,
            is_embodied: false,
        };
        let got = Presence::read(&sent.record(3)).unwrap();
        let hand = got.hands[1].unwrap();
        assert!(got.facing.angle_between(facing).to_degrees() < 0.33 && hand.facing == got.facing);
        assert!(hand.offset.distance(offset) < 0.004);
        assert_eq!(
            Presence {
                facing,
                hands: [got.hands[0], sent.hands[1]],
                ..got
            },
            sent
        );
    }
}

#[test]
fn every_request_survives_and_bad_ones_are_named() {
    let places = Vec::from_iter((0..5).map(|at| dvec3(at.into(), -2.5, 9.0)));
    let read = |intent| Request::read(&Request::Direct(intent).record(ID, 1));
    for intent in [
        Intent::Stop,
        Intent::GoTo(places[1]),
        Intent::Patrol(places[..1].into()),
        Intent::Patrol(places[..4].into()),
        Intent::Follow(9),
        Intent::Gather(places[2]),
        Intent::HandOver(u16::MAX),
        Intent::Dismiss,
    ] {
        assert_eq!(read(intent.clone()), Ok(Request::Direct(intent)));
    }
    for bad in [DVec3::NAN, DVec3::INFINITY, DVec3::Y * 32_001.0] {
        assert!(
            read(Intent::GoTo(bad))
                .unwrap_err()
                .contains("not in the world")
        );
        assert!(read(Intent::Patrol(vec![DVec3::ZERO, bad])).is_err());
    }
    assert!(
        read(Intent::Patrol(places))
            .unwrap_err()
            .contains("one to four")
    );
}

#[test]
fn a_ticket_is_good_only_as_signed_and_in_its_time() {
    // From `openssl dgst -sha256 -hmac key`.
    let ticket = "1:3:ana:1030:4f9d193be1f5f48d5ce60f8c8202bc68b530da70a1e287ca1871e879ab333298";
    let ana = Ticket {
        fortress: 3,
        name: "ana".into(),
        expires: 1030,
    };
    assert_eq!(Ticket::verify(ticket, "key", 1000), Ok(ana));
    for (text, key, now, error) in [
        (ticket, "key", 1030, TicketError::Expired),
        (ticket, "key", 700, TicketError::TooLong),
        (ticket, "other", 1000, TicketError::Forged),
        (
            &ticket.replace("1:3:", "1:4:"),
            "key",
            1000,
            TicketError::Forged,
        ),
        (&ticket[..13], "key", 1000, TicketError::Forged),
        ("", "key", 1000, TicketError::Malformed),
    ] {
        assert_eq!(Ticket::verify(text, key, now), Err(error), "{text}");
    }
}
