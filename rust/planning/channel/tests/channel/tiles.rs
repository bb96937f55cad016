//! The tiled channel's faults and timing. Its cells are compared with a real server's in `tests/tiles_test.gd`.

use base64::Engine;
use base64::engine::general_purpose::STANDARD_NO_PAD;
use overseer_channel::{Event, Fault, Pos, Pose, Sight, Sign, TileError, Toggles};
use serde_json::{Value, json};

use crate::rig::{Rig, hello, with};

pub fn record(kind: u8, place: [i16; 3], body: &[u8]) -> Vec<u8> {
    let place = place.map(i16::to_le_bytes);
    [
        &[kind],
        place.as_flattened(),
        &(body.len() as u32).to_le_bytes(),
        body,
    ]
    .concat()
}

pub fn message(n: i64, bytes: &[u8]) -> Value {
    let data = STANDARD_NO_PAD.encode(zstd::bulk::compress(bytes, 1).unwrap());
    json!({"v": 1, "t": "tiles", "n": n, "data": data})
}

/// Stone at level 0 with air over it, all of it in sight, and a worker.
fn meadow(x: i16) -> Vec<u8> {
    let pattern: Vec<u8> = (0..16).flat_map(|y| [1 + u8::from(y > 0), 0]).collect();
    let terrain = [&[0; 257][..], &pattern, b"stone 0 3 0\nair 0 4 1"].concat();
    let marks = br#"[{"kind":"dig","state":"blocked","reason":"Why","cells":[18]}]"#;
    [
        record(b'T', [x, 0, 0], &terrain),
        record(b'S', [x, 0, 0], &[255; 512]),
        record(b'M', [x, 1, 0], marks),
        record(b'R', [x, 1, 0], &[1; 256]),
        record(b'W', [0; 3], &[3, 0, 1, 0, 4, 0]),
        record(b'?', [0; 3], b"a kind of the future"),
    ]
    .concat()
}

fn confirmation(seq: i64) -> Vec<u8> {
    record(b'F', [0, 1, 0], seq.to_string().as_bytes())
}

fn open() -> Rig {
    Rig::open_with(&with(hello(), json!({"tiles": 1, "y": 1})))
}

fn showing() -> Rig {
    let mut rig = open();
    rig.receive(&message(
        1,
        &[meadow(0), meadow(4), confirmation(1)].concat(),
    ));
    rig.wait(0);
    assert_eq!(rig.faults(), []);
    rig
}

fn sight(rig: &Rig, x: i32) -> Sight {
    rig.shown().sight(Pos::new(x, rig.shown().level(), 0))
}

#[test]
fn tiles_are_offered_only_when_asked_for_and_used_only_when_taken_up() {
    let mut rig = Rig::granted();
    assert_eq!(rig.sent_of("ready")[0].get("tiles"), None);
    rig.client.offer_tiles(true);
    rig.wait(500);
    assert_eq!(rig.sent_of("ready")[0]["tiles"], 1);
    for (tiles, is_tiled) in [(json!(null), false), (json!(2), false), (json!(1.0), true)] {
        let rig = Rig::open_with(&with(hello(), json!({"tiles": tiles})));
        assert_eq!(rig.view().tiles().is_some(), is_tiled);
    }
}

#[test]
fn records_may_be_cut_anywhere() {
    let (bytes, whole) = ([meadow(0), confirmation(1)].concat(), showing());
    let facts = whole.shown().inspect(2, 1);
    assert_eq!(
        (facts.node, facts.day, &*facts.floor.unwrap().name),
        (Some("air"), Some(4), "stone")
    );
    assert_eq!(facts.marks[0].reason, "Why");
    assert!(whole.shown().is_reachable(2, 1) && !whole.shown().is_reachable(-2, 1));
    assert_eq!(whole.view().tiles().unwrap().crew(), [Pos::new(3, 1, 4)]);
    for size in [7, 100, 1000] {
        let mut rig = open();
        (1..)
            .zip(bytes.chunks(size))
            .for_each(|(n, piece)| rig.receive(&message(n, piece)));
        rig.wait(0);
        assert_eq!(rig.shown(), whole.shown());
    }
}

#[test]
fn workers_are_put_together_at_a_confirmation_and_compose_no_layer() {
    let mut rig = showing();
    let (layer, members) = (rig.shown().clone(), |rig: &Rig| {
        rig.view().tiles().unwrap().members().to_vec()
    });
    assert_eq!(
        members(&rig),
        [],
        "an older server says only where they are"
    );
    let actions = [
        [8, 248, 0, 64, 2, 1, 1, 1],
        [0; 8],
        [0, 0, 0, 0, 99, 99, 0, 0],
    ];
    let records = [
        record(b'W', [0; 3], &[5, 0, 1, 0, 255, 255].repeat(4)),
        record(b'A', [0; 3], actions.as_flattened()),
        record(
            b'N',
            [0; 3],
            b"w1 #ff8000 Old Brok\nbroken\nw3 red \xff\nw4 #000000 Extra",
        ),
    ];
    rig.receive(&message(2, &records.concat()));
    assert_eq!(members(&rig), []);
    rig.receive(&message(3, &confirmation(1)));
    rig.wait(0);
    let [brok, odd] = &members(&rig)[..] else {
        panic!("{:?}", members(&rig));
    };
    assert_eq!(
        (&*brok.name, brok.colour, brok.place, brok.object),
        ("Old Brok", Some([255, 128, 0]), [5.5, 0.5, -1.0], Some(257))
    );
    assert_eq!((brok.sign, brok.pose), (Sign::Dig, Pose::Working));
    assert_eq!(
        (&*odd.id, odd.colour, odd.sign, odd.pose, odd.object),
        ("w3", None, Sign::Work, Pose::Standing, None)
    );
    assert!(rig.shown().shares_data(&layer));
}

#[test]
fn new_ground_is_only_remembered_until_the_server_confirms_it() {
    let mut rig = showing();
    assert!(rig.view().is_current(rig.shown()));
    rig.camera(|camera| camera.pan(40.0, 0.0));
    assert_eq!(
        [sight(&rig, 8), sight(&rig, 70)],
        [Sight::Visible, Sight::Remembered]
    );
    assert!(
        !rig.view().is_current(rig.shown())
            && !rig.shown().shows_actor([70.0, 1.0, 0.0], 0.0, |_| true)
    );
    rig.wait(200);
    rig.receive(&message(2, &confirmation(2)));
    rig.wait(0);
    assert!(
        rig.view().is_current(rig.shown())
            && rig.shown().shows_actor([70.0, 1.0, 0.0], 0.0, |_| true)
    );
}

#[test]
fn a_step_shows_at_once_and_an_old_confirmation_shows_no_actors() {
    let mut rig = showing();
    for levels in [1, -1] {
        rig.client
            .view_mut()
            .unwrap()
            .move_camera(|camera| camera.step_level(levels));
        assert_eq!(sight(&rig, 0), Sight::Remembered);
    }
    assert_eq!(rig.sent_of("view")[0]["seq"], 2);
    for (n, expected) in [(2, Sight::Remembered), (3, Sight::Visible)] {
        rig.receive(&message(n, &confirmation(n - 1)));
        rig.wait(0);
        assert_eq!(sight(&rig, 0), expected);
    }
}

#[test]
fn silence_leaves_the_terrain_as_remembered_and_closing_leaves_nothing() {
    let mut rig = showing();
    rig.wait(6000);
    assert_eq!(
        (rig.events(), sight(&rig, 0)),
        (vec![Event::Stale], Sight::Remembered)
    );
    rig.receive(&message(2, &confirmation(1)));
    rig.wait(0);
    assert_eq!(sight(&rig, 0), Sight::Visible);
    rig.revoke();
    rig.grant(crate::rig::OTHER_CHANNEL);
    for news in [
        with(hello(), json!({"tiles": 1})),
        message(3, &confirmation(2)),
    ] {
        rig.deliver(crate::rig::OTHER_CHANNEL, "", news.to_string().as_bytes());
        rig.wait(0);
    }
    assert!(rig.view().shown().is_none() && rig.view().tiles().unwrap().bounds().is_none());
}

#[test]
fn a_broken_stream_is_asked_for_afresh() {
    let vast = [&record(b'T', [0; 3], &[])[..7], &[255; 4]].concat();
    for (broken, error) in [
        (message(3, &[]), TileError::OutOfTurn(3)),
        (message(2, &[0; 40_001]), TileError::Packing),
        (
            with(message(2, &[]), json!({"data": "*"})),
            TileError::Packing,
        ),
        (message(2, &vast), TileError::TooLong(u32::MAX as usize)),
        (
            message(2, &record(b'S', [1, 2, 3], &[0; 511])),
            TileError::Record('S', [1, 2, 3]),
        ),
        (
            message(2, &record(b'T', [0; 3], &[1; 400])),
            TileError::Record('T', [0; 3]),
        ),
    ] {
        let mut rig = showing();
        rig.receive(&broken);
        assert_eq!(rig.faults(), [Fault::Tiles(error)]);
        assert_eq!(rig.sent_of("view")[0]["afresh"], true);
        rig.receive(&message(2, &confirmation(2)));
        assert_eq!(rig.sent_of("view"), Vec::<Value>::new(), "it is given time");
        rig.receive(&message(1, &[meadow(1), confirmation(2)].concat()));
        rig.wait(3000);
        assert_eq!(
            [sight(&rig, 0), sight(&rig, 16)],
            [Sight::Unexplored, Sight::Visible]
        );
        assert_eq!(rig.sent_of("view"), Vec::<Value>::new());
    }
}

#[test]
fn what_is_held_has_a_limit() {
    let (mut rig, reason) = (open(), "x".repeat(400));
    let marks = json!([{"reason": reason, "cells": vec![0; 1024]}]).to_string();
    for n in 1..=300 {
        rig.receive(&message(
            n,
            &record(b'M', [n as i16, 9, 0], marks.as_bytes()),
        ));
        if !rig.faults().is_empty() {
            break;
        }
    }
    assert_eq!(rig.faults(), [Fault::Tiles(TileError::Full)]);
}

#[test]
fn mangled_records_never_panic() {
    let (mut random, mut refused) = (fastrand::Rng::with_seed(1), 0);
    for _ in 0..150 {
        let (mut rig, mut bytes) = (open(), [meadow(0), confirmation(1)].concat());
        for _ in 0..4 {
            let at = random.usize(..bytes.len());
            bytes[at] = random.u8(..);
        }
        rig.receive(&message(1, &bytes));
        if let Some(packet) = rig.client.poll_packet(rig.now) {
            rig.client
                .handle_decoded(rig.now, rig.decoder.decode(packet));
        }
        refused += rig.faults().len();
    }
    assert!((30..150).contains(&refused), "{refused} were refused");
}

#[test]
fn the_rectangle_covers_the_window_up_to_its_limit() {
    let (mut rig, mut random) = (open(), fastrand::Rng::with_seed(2));
    for _ in 0..500 {
        rig.receive(&json!({"v": 1, "t": "pong"}));
        rig.wait(200);
        rig.camera(|camera| {
            camera.pan(random.i32(-60..60) as f32, random.i32(-60..60) as f32);
            camera.zoom(random.i32(-4..4) as f32);
        });
        let (camera, rect) = (rig.view().camera(), rig.view().requested().unwrap());
        let ((x, z), (width, depth)) = (camera.centre(), camera.window());
        assert!(
            rect.width() <= 256 && rect.depth() <= 256 && rig.view().claim().rect().encloses(&rect)
        );
        for side in [-0.5, 0.5] {
            let edge = |middle: f32, extent: f32| {
                Pos::node_at(middle + side * extent.min(224.0)).clamp(-500, 500)
            };
            assert!(
                rect.contains(edge(x, width), edge(z, depth)),
                "{rect:?} for {camera:?}"
            );
        }
    }
    rig.sent();
    rig.editor().toggles_mut().set(Toggles::REACH, true);
    assert_eq!(rig.sent_of("view")[0]["reach"], true);
}
