use overseer_channel::{Event, Fault, PartError};
use serde_json::{Value, json};

use crate::rig::*;

fn halves(id: i64, rev: i64) -> [Value; 2] {
    let text = layer_at(1, rev, 0).to_string();
    parts(id, text.as_bytes(), text.len() / 2 + 1)
        .try_into()
        .unwrap()
}

/// The number of layers accepted, and the faults.
fn outcome(messages: &[&Value]) -> (u64, Vec<Fault>) {
    let mut rig = Rig::open();
    messages.iter().for_each(|message| rig.receive(message));
    (rig.client.stats().layers_accepted, rig.faults())
}

#[test]
fn parts_may_come_in_any_order_padded_or_not() {
    let first = json!({"v": 1, "t": "part", "id": 1, "i": 1, "n": 2,
        "data": "eyJ2IjoxLCJ0IjoibGF5ZXIiLCJzZXEiOjIsIg"});
    let second = json!({"v": 1, "t": "part", "id": 1.0, "i": 2.0, "n": 2.0,
        "data": "cmV2IjoxLCJ5Ijo5LCJlbXB0eSI6dHJ1ZX0="});
    let mut rig = Rig::open();
    rig.camera(|camera| camera.set_level(9));
    rig.receive(&second);
    rig.receive(&first);
    assert_eq!(
        (rig.client.stats().layers_accepted, rig.faults()),
        (1, vec![])
    );
}

#[test]
fn a_hello_may_be_cut_inside_a_character() {
    let name = "é".repeat(80);
    let text = set(hello(), "/capabilities/fortress", json!(name)).to_string();
    let mut rig = Rig::granted();
    parts(1, text.as_bytes(), 41)
        .iter()
        .for_each(|part| rig.receive(part));
    assert_eq!(rig.view().fortress().info().name, name);
}

#[test]
fn the_largest_layer_is_decoded_on_another_thread() {
    let mut rig = Rig::open();
    let packets: Vec<_> = parts(1, large_layer().to_string().as_bytes(), 30_000)
        .iter()
        .filter_map(|part| {
            rig.client
                .handle_message(rig.now, CHANNEL, "", part.to_string())
        })
        .collect();
    let mut decoder = std::mem::take(&mut rig.decoder);
    let worker = std::thread::spawn(move || {
        packets
            .into_iter()
            .map(|packet| decoder.decode(packet))
            .collect::<Vec<_>>()
    });
    for decoded in worker.join().unwrap() {
        rig.client.handle_decoded(rig.now, decoded);
    }
    assert_eq!(
        (rig.shown().slices().len(), rig.shown().columns().len()),
        (9, 63 * 63)
    );
}

#[test]
fn a_bad_part_is_dropped_and_its_set_survives() {
    let [first, second] = halves(1, 0);
    for (changes, error) in [
        (json!({"i": 0}), PartError::Numbering),
        (json!({"i": 3}), PartError::Numbering),
        (json!({"n": 36}), PartError::Numbering),
        (json!({"data": ""}), PartError::Length),
        (json!({"data": "A".repeat(40_004)}), PartError::Length),
        (json!({"data": "AAAAA"}), PartError::Base64),
        (json!({"data": "AA-_"}), PartError::Base64),
        (json!({"i": 1}), PartError::Repeated),
        (json!({"n": 3}), PartError::CountChanged),
    ] {
        let bad = with(second.clone(), changes);
        assert_eq!(outcome(&[&first, &bad, &second]), (1, vec![error.into()]));
    }
    let (accepted, faults) = outcome(&[&first, &without(second, &["id"])]);
    assert!(matches!(
        (accepted, &faults[..]),
        (0, [Fault::Malformed { what: "part", .. }])
    ));
}

#[test]
fn two_sets_may_be_open() {
    let ([a1, a2], [b1, b2], [c1, c2]) = (halves(1, 0), halves(2, 1), halves(3, 2));
    let refused = vec![PartError::TooManySets.into()];
    assert_eq!(outcome(&[&a1, &b1, &c1, &a2, &b2, &c2]), (2, refused));
}

#[test]
fn a_set_may_hold_a_mebibyte() {
    let too_long = vec![PartError::SetTooLong.into()];
    for (length, expected) in [(1 << 20, (1, vec![])), ((1 << 20) + 1, (0, too_long))] {
        let mut bytes = layer().to_string().into_bytes();
        bytes.resize(length, b' ');
        assert_eq!(
            outcome(&parts(1, &bytes, 30_000).iter().collect::<Vec<_>>()),
            expected
        );
    }
}

#[test]
fn an_unfinished_set_lasts_twelve_seconds() {
    for (delay, accepted) in [(5999, 1), (6000, 0)] {
        let (mut rig, [first, second]) = (Rig::open(), halves(1, 0));
        rig.receive(&first);
        rig.wait(6000);
        rig.receive(&json!({"v": 1, "t": "pong"}));
        rig.wait(delay);
        rig.receive(&second);
        assert_eq!(rig.client.stats().layers_accepted, accepted);
    }
}

#[test]
fn a_new_view_discards_unfinished_sets_without_blocking_new_ones() {
    let thirds = |id, seq| {
        let text = layer_at(seq, 0, -1).to_string();
        parts(id, text.as_bytes(), text.len() / 3 + 1)
    };
    let mut rig = Rig::open();
    let (a, b) = (thirds(1, 1), thirds(2, 1));
    [&a[0], &b[0]]
        .into_iter()
        .for_each(|part| rig.receive(part));
    rig.camera(|camera| camera.step_level(-1));
    [&a[1], &b[1]]
        .into_iter()
        .chain(&thirds(3, 2))
        .for_each(|part| rig.receive(part));
    assert_eq!(rig.client.stats().layers_accepted, 1);
    rig.receive(&a[2]);
    assert_eq!(rig.client.stats().layers_late, 0);

    // The server may give up on a set and use its id again.
    thirds(2, 1).iter().for_each(|part| rig.receive(part));
    assert_eq!((rig.client.stats().layers_late, rig.faults()), (1, vec![]));
}

#[test]
fn a_set_does_not_outlive_its_opening() {
    let text = hello().to_string();
    let pieces = parts(1, text.as_bytes(), text.len() - 1);
    let mut rig = Rig::granted();
    rig.receive(&pieces[0]);
    rig.revoke();
    rig.grant(CHANNEL);
    rig.receive(&pieces[1]);
    assert!(!rig.events().contains(&Event::Opened));
}

#[test]
fn other_messages_may_not_be_chunked() {
    let nested = parts(2, layer().to_string().as_bytes(), 30_000).remove(0);
    for message in [json!({"v": 1, "t": "bye"}), nested] {
        let part = parts(1, message.to_string().as_bytes(), 30_000).remove(0);
        assert_eq!(outcome(&[&part]), (0, vec![PartError::Contents.into()]));
    }
}
